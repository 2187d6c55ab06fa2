/* Paths that one file holds of another. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "console.h"
#include "json/json.h"

/* Whether it is standard input or a shell's pipe. The paths in such a file lead from the current folder. */
bool names_a_descriptor(const char *path);
bool ends_with(const char *text, const char *end);
bool is_folder(const char *path);
/* Of const char *, by their bytes. */
void sort_paths(ag_array *paths);
/* Of the "/", or on Windows the "C:/" or "//server/share/", that a path starts with; 0 if it is relative. */
int root_length(const char *path);
/* Of the start of `path`, up to its last separator before `end`. */
int folder_length(const char *path, int end);

/* Where a path that stands in the file `neighbour` leads, from the current folder. */
const char *path_beside(ag_arena *arena, const char *neighbour, const char *path);
/* The relative path that leads to `path` from the folder of the file `viewer`. Neither has to exist. If `viewer` is
 * NULL, "-", a device or a pipe, the path leads from the current folder. */
ag_text path_seen_from(const char *path, const char *viewer);

/* Sets a JSON text to that relative path. */
void aim_path(ag_arena *arena, cJSON *value, const char *path, const char *viewer);
/* Makes a path that stood in the file `from` lead to the same place from the file `to`. */
void move_path(ag_arena *arena, cJSON *value, const char *from, const char *to);

#endif
