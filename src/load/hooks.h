/* What the loader needs to know of a model. The pose module hands it in, so that the loader links none of that. */
#ifndef AG_LOAD_HOOKS_H
#define AG_LOAD_HOOKS_H

#include "base/names.h"
#include "json/json.h"

enum { AG_OUTLINE_JOINTS, AG_OUTLINE_SKINS, AG_OUTLINE_CURVES, AG_OUTLINE_ANIMATIONS, AG_OUTLINE_SPACES };

typedef struct ag_outline {
    ag_names names;
    float *durations; /* of the animations */
} ag_outline;

/* The first member of whatever else its functions need. They report what goes wrong. */
typedef struct ag_load_hooks ag_load_hooks;
struct ag_load_hooks {
    bool (*read_file)(ag_load_hooks *hooks, ag_reporter *reporter, const char *path, size_t most, ag_text *contents);
    /* `path` is the graph's `model`, or NULL. Returns NULL if there is no model.
     * What it keeps must not come from the reporter's allocator, which here is a quota that ends with the load. */
    const ag_outline *(*find_model)(ag_load_hooks *hooks, ag_reporter *reporter, const cJSON *root, const cJSON *path);
    /* The last step before the report is made. The graph is still destroyed if that has an error. */
    void (*use_graph)(ag_load_hooks *hooks, ag_reporter *reporter, const ag_graph *graph);
};

/* The text comes from `path` if that is not NULL. `hooks` may be NULL. */
ag_graph *ag_load_graph(const char *path, const char *text, size_t size, const ag_load_options *options,
                        ag_load_hooks *hooks, ag_report **report);

#endif
