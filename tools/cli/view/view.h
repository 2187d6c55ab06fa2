/* The parts of `animgraph view`. Most write a part of the page's data, whose shape is in tools/web/page/types.d.ts. */
#ifndef CLI_VIEW_VIEW_H
#define CLI_VIEW_VIEW_H

#include "common/input/input.h"

extern const cli_option allow_path_option;

/* Returns whether every file that the page would hold is in the project or allowed. It reports each that is not. */
bool check_allowed_files(const command_line *line, const input *file);
/* Returns each sheet's image path, which is NULL if it has none or it is never shown. NULL if memory runs out. */
const char **list_images(const input *file);

/* These two return false, after an error message, if the model can no longer be read. */
bool add_page(ag_text *html, const input *file);
bool add_model_copy(ag_text *json, const cached_graph *graph);

/* Moves the keys that make the model out of the graph's tree. Returns a graph of only those, which refers to that tree.
 */
cJSON *take_model_keys(cJSON *root, const cached_graph *graph);
void add_graph_copy(ag_text *json, const input *file);
void add_atlases(ag_text *json, const input *file, const ag_text *graph_copy);
void add_graph_text(ag_text *json, const input *file);
void add_images(ag_text *json, const input *file);
void add_checked_steps(ag_text *json, const input *file);
/* Leaves out the folders, since a page is passed around. */
const char *shown_name_of(const char *path);
/* Adds a string of `prefix` followed by the bytes in base64. */
void json_base64(ag_text *json, const char *key, const char *prefix, const void *bytes, size_t size);

#endif
