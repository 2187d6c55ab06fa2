/* Reads files from the disk, on Windows and on POSIX systems, or through the game's file system. */
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64 /* Without this, stat fails on a 32-bit system for a large file or disk. */
#endif

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* This replaces strerror, which is not thread-safe and follows the host's locale. */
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

static bool refuse(ag_reporter *reporter, const char *why) {
    return ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE, "cannot read the file: %s", why);
}

/* This is checked before the file is opened, because opening a named pipe would wait for a writer. */
static bool may_open(ag_reporter *reporter, bool is_regular, bool is_folder, uint64_t size, size_t limit) {
    if (is_folder) return refuse(reporter, cause(EISDIR));
    if (!is_regular) return refuse(reporter, "it is a pipe, a device or a socket, and not a regular file");
    if (size <= limit) return true;
    return ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "the file is larger than the limit of %zu MiB",
                       limit >> 20);
}

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <wchar.h>
#include <windows.h>

static FILE *open_wide(ag_reporter *reporter, const wchar_t *path, size_t limit) {
    struct _stat64 status;
    const bool exists = !_wstat64(path, &status);
    const unsigned kind = exists ? status.st_mode & _S_IFMT : 0;
    if (exists && !may_open(reporter, kind == _S_IFREG, kind == _S_IFDIR, (uint64_t)status.st_size, limit)) return NULL;
    FILE *file = exists ? _wfopen(path, L"rb") : NULL;
    if (!file) refuse(reporter, cause(errno));
    return file;
}

/* A path is UTF-8, but the narrow calls of Windows would take it to be in the system's code page. */
static FILE *open_file(ag_reporter *reporter, const char *path, size_t limit) {
    const size_t units = strlen(path) + 1, room = units * sizeof(wchar_t);
    wchar_t *wide = ag_allocate(reporter->memory, room);
    if (!wide) return NULL;
    const bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, (int)units) > 0;
    FILE *file = is_utf8 ? open_wide(reporter, wide, limit) : NULL;
    if (!is_utf8) refuse(reporter, cause(EILSEQ));
    ag_release(reporter->memory, wide, room);
    return file;
}

#else

static FILE *open_file(ag_reporter *reporter, const char *path, size_t limit) {
    struct stat status;
    const bool exists = !stat(path, &status);
    if (exists &&
        !may_open(reporter, S_ISREG(status.st_mode), S_ISDIR(status.st_mode), (uint64_t)status.st_size, limit))
        return NULL;
    FILE *file = exists ? fopen(path, "rb") : NULL;
    if (!file) refuse(reporter, cause(errno));
    return file;
}

#endif

bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t limit, ag_text *contents) {
    char part[2048];
    size_t size;
    while (contents->bytes.count <= limit && !contents->memory->failed && (size = fread(part, 1, sizeof part, stream)))
        ag_text_append(contents, part, size);
    return ferror(stream) ? refuse(reporter, cause(errno)) : !contents->memory->failed;
}

bool ag_read_file(ag_reporter *reporter, const char *path, size_t limit, ag_text *contents) {
    FILE *file = open_file(reporter, path, limit);
    if (!file) return false;
    const bool is_read = ag_read_stream(reporter, file, limit, contents);
    fclose(file);
    return is_read;
}

ag_file_bytes ag_open_file(ag_reporter *reporter, const ag_file_system *files, const char *path, size_t most) {
    ag_file_bytes file = {.contents.memory = reporter->memory};
    ag_note_file(reporter, path);
    if (!files || !files->open) {
        if (ag_read_file(reporter, path, most, &file.contents))
            return (ag_file_bytes){ag_text_string(&file.contents), file.contents.bytes.count, NULL, file.contents};
        ag_text_free(&file.contents);
    } else if (files->open(path, &file.bytes, &file.size, files->user) && (file.bytes || !file.size)) {
        if (file.bytes) file.files = files;
        if (!file.bytes) file.bytes = "";
        return file;
    } else {
        ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE, "cannot read the file: there is no such file");
    }
    return (ag_file_bytes){.contents.memory = reporter->memory};
}

void ag_close_file(ag_file_bytes *file) {
    if (file->files && file->files->close) file->files->close(file->bytes, file->size, file->files->user);
    if (file->contents.memory) ag_text_free(&file->contents);
    *file = (ag_file_bytes){0};
}

void ag_add_path_beside(ag_text *path, const char *file, const char *relative) {
    const bool is_absolute =
        ag_is_separator(relative[0]) || (AG_HAS_WINDOWS_PATHS && relative[0] && relative[1] == ':');
    size_t folder = file && !is_absolute ? strlen(file) : 0;
    while (folder && !ag_is_separator(file[folder - 1])) folder--;
    if (folder) ag_text_append(path, file, folder);
    ag_text_add(path, relative);
}
