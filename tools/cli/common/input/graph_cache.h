/* The graphs that a command has loaded. Each graph and each model is loaded once, however many files name it and by
 * whatever paths. */
#ifndef CLI_GRAPH_CACHE_H
#define CLI_GRAPH_CACHE_H

#include "base/names.h"
#include "common/console.h"
#include "common/system.h"
#include "source.h"

#include <animgraph/debug.h>

typedef struct cached_graph {
    ag_rig *rig;           /* NULL if the graph has errors */
    const ag_graph *graph; /* the rig's graph */
    source_file source;    /* the `place` of a node or a transition is an offset into this text */
    bool *reached;         /* for coverage: a flag for each node, then each transition, then each variant */
} cached_graph;

/* A zeroed cache is empty. */
typedef struct graph_cache {
    ag_load_options options;
    const char *root_joint; /* for root motion, or NULL */
    ag_array graphs;        /* of cached_graph * */
    ag_model_cache *models; /* NULL until a graph is loaded */
    ag_names indices;       /* from a file's identity to its index in `graphs` */
    ag_text other_files;    /* the paths of the models and assets that were read, each followed by a NUL */
    ag_text images;         /* likewise, of the images that were checked, whether or not they are there */
    uint32_t file_count;    /* the graphs that have a file of their own, and are not inside a scenario */
} graph_cache;

/* Loads a graph whose diagnostics are to name `path`. Returns NULL if memory runs out. */
const cached_graph *cache_graph_text(graph_cache *cache, const char *path, const ag_text *bytes, ag_report **report);
/* Does the same for a whole file, which find_cached_graph then finds. */
const cached_graph *cache_graph_file(graph_cache *cache, const char *path, const ag_text *bytes, ag_report **report);
/* Loads a graph of the cache again, with another root joint. Its ids stay the same. Destroy the rig before the cache.
 */
ag_rig *load_with_root_joint(graph_cache *cache, const cached_graph *graph, const char *joint, ag_report **report);
/* Both return NULL if there is no such graph. */
const cached_graph *find_cached_graph(const graph_cache *cache, const char *path);
const cached_graph *cached_graph_at(const graph_cache *cache, uint32_t index);
void graph_cache_free(graph_cache *cache);

/* Checks a model that the command line names. It is not kept. */
bool check_lone_model(graph_cache *cache, const char *path, const ag_text *bytes, ag_report **report);
void note_file_read(graph_cache *cache, const char *path);
/* These iterate over `other_files` and `images`. Start with a NULL path. They return NULL after the last. */
const char *next_file_read(const graph_cache *cache, const char *path);
const char *next_image_checked(const graph_cache *cache, const char *path);

#endif
