#include "base/file.h"

#include <errno.h>
#include <stdio.h>

/* strerror is not safe to call from several threads, and speaks the host's language. */
static const char *cause(int error) {
    switch (error) {
    case ENOENT:
    case ENOTDIR: return "there is no such file";
    case EACCES: return "permission is denied";
    case EISDIR: return "it is a folder";
    case ENAMETOOLONG: return "its name is too long";
    case EMFILE: return "too many files are open";
    default: return "the system reports an error";
    }
}

bool ag_read_file(ag_reporter *reporter, const char *path, size_t most, ag_text *contents) {
    FILE *file = fopen(path, "rb");
    int error = errno;
    bool read = file != NULL;
    if (file) {
        char part[2048];
        size_t size;
        while (contents->bytes.count <= most && !contents->memory->failed && (size = fread(part, 1, sizeof part, file)))
            ag_text_append(contents, part, size);
        error = errno;
        read = !ferror(file);
        fclose(file);
    }
    if (!read) ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE, "cannot read the file: %s", cause(error));
    return read && !contents->memory->failed;
}
