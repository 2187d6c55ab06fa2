/* Reads whole files and streams, and reports why that fails. */
#ifndef AG_BASE_FILE_H
#define AG_BASE_FILE_H

#include "base/report.h"

#include <stdio.h>

/* Whether a path may have a drive and backslashes. The command for Node defines this as a question to its host. */
#if !defined(AG_HAS_WINDOWS_PATHS) && defined(_WIN32)
#define AG_HAS_WINDOWS_PATHS true
#elif !defined(AG_HAS_WINDOWS_PATHS)
#define AG_HAS_WINDOWS_PATHS false
#endif

static inline bool ag_is_separator(char character) {
    return character == '/' || ((character == '\\' || character == ':') && AG_HAS_WINDOWS_PATHS);
}

/* Appends a file to `contents`. One that is not regular, or has more than `limit` bytes, is reported and not opened. */
bool ag_read_file(ag_reporter *reporter, const char *path, size_t limit, ag_text *contents);
/* Stops a little past `limit` bytes, so the caller must check the size. That goes for a file that grows, too. */
bool ag_read_stream(ag_reporter *reporter, FILE *stream, size_t limit, ag_text *contents);

/* The contents of an open file. */
typedef struct ag_file_bytes {
    const void *bytes;
    size_t size;
    const ag_file_system *files; /* the file system that must close them, or NULL */
    ag_text contents;            /* owns the bytes if they came from the disk */
} ag_file_bytes;

/* Opens a file through the game's `files`, or from the disk if that is NULL or has no `open`. If the file cannot be
 * read, the cause is reported and `bytes` is NULL. The caller must check `size`, since the game's file system may give
 * more than `most` bytes. Either way the report lists the file. */
ag_file_bytes ag_open_file(ag_reporter *reporter, const ag_file_system *files, const char *path, size_t most);
void ag_close_file(ag_file_bytes *file);
/* Appends `relative`, resolved against the folder of `file`, which may be NULL. */
void ag_add_path_beside(ag_text *path, const char *file, const char *relative);

#endif
