/* The parts of `animgraph view`. Most write a part of the page's data, whose shape is in tools/web/page/types.d.ts. */
#ifndef CLI_VIEW_VIEW_H
#define CLI_VIEW_VIEW_H

#include "common/input/input.h"

extern const cli_option allow_path_option;

/* Paths are those that a load asks for: relative to the graph's folder, unless the graph gives an absolute one. */
typedef struct side_file {
    const char *uri, *path;
    bool is_image; /* or else a buffer */
} side_file;

typedef struct model_files {
    const char *path; /* NULL if the graph has no model */
    side_file *side_files;
    uint32_t side_file_count;
} model_files;

model_files find_model_files(const input *file);
/* Returns whether every file that the page would hold is in the project or allowed. It reports each that is not. */
bool check_allowed_files(const command_line *line, const input *file, const model_files *model);
/* Returns each sheet's image path, which is NULL if it has none or it is never shown. NULL if memory runs out. */
const char **list_images(const input *file);
/* Returns the start of an image's data URL, or NULL unless the bytes are an image that browsers show. */
const char *image_url_prefix(const ag_text *bytes);

/* These two return false, after an error message, if the files are too large for a page. */
bool add_page(ag_text *html, const input *file, const model_files *model);
bool add_files(ag_text *json, const input *file, const model_files *model);

void add_graph_text(ag_text *json, const input *file);
void add_images(ag_text *json, const input *file);
void add_checked_steps(ag_text *json, const input *file);
/* Leaves out the folders, since a page is passed around. */
const char *shown_name_of(const char *path);
/* Adds a string of `prefix` followed by the bytes in base64. */
void json_base64(ag_text *json, const char *key, const char *prefix, const void *bytes, size_t size);

#endif
