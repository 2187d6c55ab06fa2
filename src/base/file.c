/* On a 32-bit system stat otherwise fails for a large file, and for any file on a large disk. */
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* strerror is not safe to call from several threads, and speaks the host's language. */
static const char *cause(int error) {
    switch (error) {
    case ENOENT:
    case ENOTDIR: return "there is no such file";
    case EACCES: return "permission is denied";
    case EISDIR: return "it is a folder";
    case ENAMETOOLONG: return "its name is too long";
    case EILSEQ: return "its name is not UTF-8";
    case EMFILE: return "too many files are open";
    default: return "the system reports an error";
    }
}

static bool refuse(ag_reporter *reporter, int error) {
    ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE, "cannot read the file: %s", cause(error));
    return false;
}

/* It is asked before the file is opened, since opening a named pipe waits for a writer. */
static bool may_open(ag_reporter *reporter, bool is_regular, bool is_folder, uint64_t size, size_t most) {
    if (is_folder) return refuse(reporter, EISDIR);
    if (!is_regular)
        ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE,
                    "cannot read the file: it is a pipe, a device or a socket, and not a regular file");
    else if (size > most)
        ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "the file is larger than the limit of %zu MiB", most >> 20);
    return is_regular && size <= most;
}

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <wchar.h>
#include <windows.h>

static FILE *open_wide(ag_reporter *reporter, const wchar_t *path, size_t most) {
    struct _stat64 about;
    const bool exists = !_wstat64(path, &about);
    const unsigned kind = exists ? about.st_mode & _S_IFMT : 0;
    if (exists && !may_open(reporter, kind == _S_IFREG, kind == _S_IFDIR, (uint64_t)about.st_size, most)) return NULL;
    FILE *file = exists ? _wfopen(path, L"rb") : NULL;
    if (!file) refuse(reporter, errno);
    return file;
}

/* A path is UTF-8, but the narrow calls of Windows would take it to be in the system's code page. */
static FILE *open_file(ag_reporter *reporter, const char *path, size_t most) {
    const size_t units = strlen(path) + 1, room = units * sizeof(wchar_t);
    wchar_t *wide = ag_allocate(reporter->memory, room);
    if (!wide) return NULL;
    const bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, (int)units) > 0;
    FILE *file = is_utf8 ? open_wide(reporter, wide, most) : NULL;
    if (!is_utf8) refuse(reporter, EILSEQ);
    ag_release(reporter->memory, wide, room);
    return file;
}

#else

static FILE *open_file(ag_reporter *reporter, const char *path, size_t most) {
    struct stat about;
    const bool exists = !stat(path, &about);
    if (exists && !may_open(reporter, S_ISREG(about.st_mode), S_ISDIR(about.st_mode), (uint64_t)about.st_size, most))
        return NULL;
    FILE *file = exists ? fopen(path, "rb") : NULL;
    if (!file) refuse(reporter, errno);
    return file;
}

#endif

bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t most, ag_text *contents) {
    char part[2048];
    size_t size;
    while (contents->bytes.count <= most && !contents->memory->failed && (size = fread(part, 1, sizeof part, stream)))
        ag_text_append(contents, part, size);
    return ferror(stream) ? refuse(reporter, errno) : !contents->memory->failed;
}

bool ag_read_file(ag_reporter *reporter, const char *path, size_t most, ag_text *contents) {
    FILE *file = open_file(reporter, path, most);
    if (!file) return false;
    const bool is_read = ag_read_stream(reporter, file, most, contents);
    fclose(file);
    return is_read;
}
