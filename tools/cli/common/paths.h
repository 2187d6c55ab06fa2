/* Works with paths, above all with the relative path by which one file names another. A path that is returned is in the
 * lasting arena. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "console.h"
#include "json/json.h"

bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
/* Whether the path is standard input or a shell's pipe. Paths inside such a file are relative to the current folder. */
bool names_a_descriptor(const char *path);
/* Whether the path's extension, in any letter case, is in a list such as "json|json5". */
bool has_extension(const char *path, const char *extensions);
/* Turns each backslash into '/', and returns the path. */
char *with_slashes(char *path);
/* Returns a path that the user typed, with '/' for each separator. */
const char *typed_path(const char *path);
bool is_folder(const char *path);
/* Makes a folder and its parents. A failure shows when the first file is written. */
void make_folders(const char *path);
/* Whether both paths lead to one file that exists. Either may be NULL. */
bool is_same_file(const char *a, const char *b);
/* Sorts an array of `const char *` by their bytes. */
void sort_paths(ag_array *paths);
/* Returns the length of the leading "/", or on Windows of "C:/" or "//server/share/". It is 0 for a relative path. */
int root_length(const char *path);
/* Returns the length of `path` up to and including its last separator before the offset `end`. */
int folder_length(const char *path, int end);

/* Returns the result of real_path, or NULL if there is no such file. */
const char *resolve_links(const char *path);
/* Returns what follows `root` in the path, from the slash on, or NULL if the path is neither `root` nor below it. */
const char *part_below(const char *root, const char *path);

/* Resolves a path that is written in the file `neighbour`. The result leads from the current folder. */
const char *path_beside(const char *neighbour, const char *path);
/* Returns the relative path that leads to `path` from the folder of the file `viewer`. Neither has to exist. If
 * `viewer` is NULL, "-", a device or a pipe, the result leads from the current folder. */
const char *path_seen_from(const char *path, const char *viewer);
/* Sets a JSON string to the result of path_seen_from. */
void aim_path(ag_arena *arena, cJSON *value, const char *path, const char *viewer);
/* Rewrites a relative path from the file `from`, so that it leads to the same place from the file `to`. */
void move_path(ag_arena *arena, cJSON *value, const char *from, const char *to);

#endif
