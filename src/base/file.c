/* On a 32-bit system stat otherwise fails for a large file, and for any file on a large disk. */
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "base/file.h"

#include "base/utf8.h"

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

/* The narrow calls take the system's code page, so they get only a path that cannot be UTF-8. Then `wide` is NULL. */
static FILE *open_either(ag_reporter *reporter, const char *path, const wchar_t *wide, size_t most) {
    struct _stat64 about;
    const bool exists = !(wide ? _wstat64(wide, &about) : _stat64(path, &about));
    const unsigned kind = exists ? about.st_mode & _S_IFMT : 0;
    if (exists && !may_open(reporter, kind == _S_IFREG, kind == _S_IFDIR, (uint64_t)about.st_size, most)) return NULL;
    FILE *file = !exists ? NULL : wide ? _wfopen(wide, L"rb") : fopen(path, "rb");
    if (!file) refuse(reporter, errno);
    return file;
}

static FILE *open_file(ag_reporter *reporter, const char *path, size_t most) {
    const size_t size = strlen(path), room = (size + 1) * sizeof(wchar_t);
    wchar_t *wide = ag_allocate(reporter->memory, room);
    if (!wide) return NULL;
    FILE *file = open_either(reporter, path, widen(path, size, wide) ? wide : NULL, most);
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
