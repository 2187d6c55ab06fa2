/* The viewer's page for one graph or scenario. tools/web/page/types.js has the shape of its data. */
#ifndef CLI_VIEWING_PAGE_H
#define CLI_VIEWING_PAGE_H

#include "common/input/input.h"

/* Returns false, after an error message, if the model has become unreadable. */
bool add_page(ag_text *html, const input *file);

/* The rest is shared by the files that write the parts of the data. */

void json_base64(ag_text *json, const char *key, const char *prefix, const void *bytes, size_t size);
/* graph_copy.c: the graph as a text that needs no other file. */
void add_graph_copy(ag_text *json, const cached_graph *graph);
/* model_copy.c */
bool add_model_copy(ag_text *json, const cached_graph *graph);
/* images.c: for each sheet the path of its image, or NULL if it has none or no clip shows it. NULL without memory. */
const char **list_images(ag_arena *arena, const input *file);
void add_images(ag_text *json, const input *file);
/* steps.c: each step, with the differences that `animgraph test` finds. */
void add_judged_steps(ag_text *json, const input *file);

#endif
