/* The graphs that a command has loaded. A graph or a model is loaded once, however many files name it and by whatever
 * path. */
#ifndef CLI_READING_SHELF_H
#define CLI_READING_SHELF_H

#include "base/names.h"
#include "common/console.h"
#include "common/system.h"
#include "model.h"
#include "source.h"

typedef struct cached_graph {
    ag_rig *rig;            /* NULL if it has errors */
    const ag_graph *graph;  /* the rig's */
    source_file source;     /* what the places of its nodes and transitions count in */
    const char *model_path; /* from the current folder, or NULL */
    ag_arena arena;
    uint32_t index; /* on the shelf */
} cached_graph;

/* Zeroed, it is empty. */
typedef struct graph_cache {
    ag_load_options options;
    const char *root_joint; /* for root motion, or NULL */
    ag_array graphs;        /* pointers */
    ag_names files;
    model_cache models;
    ag_text other_files; /* models and assets that were read, each path followed by a NUL */
    uint32_t file_count; /* the other graphs stand in scenarios */
} graph_cache;

/* Loads a graph whose diagnostics are to name `path`. NULL if memory runs out. */
const cached_graph *cache_graph_text(graph_cache *it, const char *path, const ag_text *bytes, ag_report **report);
/* The same for a whole file, which find_cached_graph then knows. */
const cached_graph *cache_graph_file(graph_cache *it, const char *path, const ag_text *bytes, ag_report **report);
/* Checks a model that is named by itself. It is not kept. */
bool check_lone_model(graph_cache *it, const char *path, const ag_text *bytes, ag_report **report);
void note_file_read(graph_cache *it, const char *path);
/* The one of `other_files` after `path`, or the first if that is NULL. NULL past the last. */
const char *next_file_read(const graph_cache *it, const char *path);
const cached_graph *find_cached_graph(const graph_cache *it, const char *path);
/* NULL past the last. */
const cached_graph *cached_graph_at(const graph_cache *it, uint32_t index);
void graph_cache_free(graph_cache *it);

#endif
