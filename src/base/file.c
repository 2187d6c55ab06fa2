#include "base/file.h"

#include "base/utf8.h"

#include <errno.h>
#include <string.h>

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

#if defined(_WIN32)

#include <sys/stat.h>
#include <wchar.h>

/* `wide` has room for a unit for each byte, and the end. Returns false if the path is not UTF-8. */
static bool widen(const char *path, size_t size, wchar_t *wide) {
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character;
        length = ag_utf8_decode(path + at, size - at, &character);
        if (!length) return false;
        if (character > 0xFFFF) *wide++ = (wchar_t)(0xD800 + ((character - 0x10000) >> 10));
        *wide++ = (wchar_t)(character > 0xFFFF ? 0xDC00 + (character & 0x3FF) : character);
    }
    *wide = 0;
    return true;
}

/* Windows says of a folder that permission is denied. */
static FILE *open_wide(const wchar_t *path, int *error) {
    FILE *file = _wfopen(path, L"rb");
    *error = errno;
    struct _stat64 about;
    if (!file && !_wstat64(path, &about) && about.st_mode & _S_IFDIR) *error = EISDIR;
    return file;
}

#endif

/* On Windows fopen takes the system's code page, so it gets only a path that cannot be UTF-8. */
static FILE *open_file(ag_memory *memory, const char *path, int *error) {
#if defined(_WIN32)
    const size_t size = strlen(path), room = (size + 1) * sizeof(wchar_t);
    wchar_t *wide = ag_allocate(memory, room);
    if (!wide) return NULL;
    const bool is_utf8 = widen(path, size, wide);
    FILE *found = is_utf8 ? open_wide(wide, error) : NULL;
    ag_release(memory, wide, room);
    if (is_utf8) return found;
#endif
    (void)memory;
    FILE *file = fopen(path, "rb");
    *error = errno;
    return file;
}

static bool refuse(ag_reporter *reporter, int error) {
    ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE, "cannot read the file: %s", cause(error));
    return false;
}

bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t most, ag_text *contents) {
    char part[2048];
    size_t size;
    while (contents->bytes.count <= most && !contents->memory->failed && (size = fread(part, 1, sizeof part, stream)))
        ag_text_append(contents, part, size);
    return ferror(stream) ? refuse(reporter, errno) : !contents->memory->failed;
}

bool ag_read_file(ag_reporter *reporter, const char *path, size_t most, ag_text *contents) {
    int error = 0;
    FILE *file = open_file(contents->memory, path, &error);
    if (!file) return !contents->memory->failed && refuse(reporter, error);
    const bool is_read = ag_read_stream(reporter, file, most, contents);
    fclose(file);
    return is_read;
}
