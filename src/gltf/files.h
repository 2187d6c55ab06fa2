/* A file's bytes, from the game's file system or from the disk. */
#ifndef AG_GLTF_FILES_H
#define AG_GLTF_FILES_H

#include "base/report.h"

#include <animgraph/pose.h>

typedef struct ag_opened {
    const void *bytes;
    size_t size;
    const ag_file_system *files; /* that lent them, or NULL */
    ag_text contents;
} ag_opened;

/* `bytes` is NULL, and the cause reported, if it cannot be read. The caller checks `size`, since the game's file
 * system may give more than `most` bytes. */
ag_opened ag_open_file(ag_reporter *reporter, const ag_file_system *files, const char *path, size_t most);
void ag_close_file(ag_opened *file);
/* Appends the path of what the file at `file`, which may be NULL, calls `relative`. */
void ag_add_path_beside(ag_text *path, const char *file, const char *relative);

#endif
