/* Opens a file through the game's file system, or else from the disk. */
#ifndef AG_GLTF_FILES_H
#define AG_GLTF_FILES_H

#include "base/report.h"

#include <animgraph/pose.h>

typedef struct ag_file_bytes {
    const void *bytes;
    size_t size;
    const ag_file_system *files; /* the file system that must close them, or NULL */
    ag_text contents;            /* owns the bytes if they came from the disk */
} ag_file_bytes;

/* If the file cannot be read, the cause is reported and `bytes` is NULL. The caller must check `size`, since the
 * game's file system may give more than `most` bytes. */
ag_file_bytes ag_open_file(ag_reporter *reporter, const ag_file_system *files, const char *path, size_t most);
void ag_close_file(ag_file_bytes *file);
/* Appends `relative`, resolved against the folder of `file`, which may be NULL. */
void ag_add_path_beside(ag_text *path, const char *file, const char *relative);

#endif
