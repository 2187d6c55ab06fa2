/* Paths that one file holds of another. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "console.h"

/* The relative path that leads to `path` from the folder of the file `viewer`. Neither has to exist. If `viewer` is
 * NULL, "-", a device or a pipe, the path leads from the current folder. */
ag_text path_seen_from(const char *path, const char *viewer);

#endif
