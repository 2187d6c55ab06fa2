/* Reads input files, and loads graphs and models while listing the other files that they lead to. Only a path on the
 * command line may be a pipe, since any other pipe could block for ever. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "json/json.h"

#include <animgraph/pose.h>

/* Empty in a build without meshoptimizer. */
extern const ag_meshopt_decoder meshopt_decoder;

/* Reads a file from the command line or a folder. The size limit is a graph's, or a model's if it is one. */
bool read_input(ag_reporter *reporter, const char *path, ag_text *bytes);
/* Reads a whole regular file of at most `most` bytes. It reports nothing. */
bool read_quietly(const char *path, size_t most, ag_text *contents);
/* Appends the start of a regular file, stopping a little past `most` bytes. It reports nothing. */
bool peek_file(const char *path, size_t most, ag_text *contents);
/* Returns the same start after decode_quietly, or nothing if it cannot be read. */
ag_text peek_text(const char *path, size_t most);

/* `bytes` is the content of the file `path`. The path of each further file that is read is appended to `read`, followed
 * by a NUL. Neither searches for warnings. */
ag_rig *load_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read, ag_report **report);
ag_model *load_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report);
/* Unless the options skip the checks, this searches the graph and its art for warnings. The path of each image that it
 * looks for is appended to `images`. */
ag_rig *load_and_check_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read,
                           ag_text *images, ag_report **report);

/* The path in an item of a valid graph's `animations`. */
cJSON *animation_file_path(cJSON *item);

#endif
