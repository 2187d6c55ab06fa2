/* The hooks by which rig.c takes part in loading a graph. They are function pointers, so that a game that loads only
 * graphs links no code for models or poses. */
#ifndef AG_LOAD_HOOKS_H
#define AG_LOAD_HOOKS_H

#include "model/model.h"
#include "json/json.h"

/* An item of the graph's `animations`. */
typedef struct ag_animation_file {
    const cJSON *path;
    const cJSON *prefix, *joints; /* or NULL */
} ag_animation_file;

/* A clip that differs from the model's animation of its name. */
typedef struct ag_clip_part {
    const cJSON *clip;                    /* its member of `clips` */
    const cJSON *animation, *start, *end; /* or NULL */
    bool ping_pong;
} ag_clip_part;

/* What a graph says about its model. Every value has been checked. */
typedef struct ag_model_request {
    const cJSON *root;
    const cJSON *path;      /* its `model`, or NULL */
    ag_array files;         /* of ag_animation_file */
    ag_array parts;         /* of ag_clip_part */
    const char *root_joint; /* the game's, or else the graph's, or NULL */
    float max_error_mm;     /* the graph's, or 0 */
} ag_model_request;

/* Make this the first member of a struct that holds the hooks' own data. Each hook reports its own errors. */
typedef struct ag_load_hooks ag_load_hooks;
struct ag_load_hooks {
    const ag_file_system *files; /* through which the graph's own file is opened */
    const char *root_joint;      /* that the game names in place of the graph's, or NULL */
    /* Returns a model that has an animation for each of the request's parts, under the clip's name; or else NULL.
     * Nothing that outlives the load may come from the reporter's allocator, which at this point is a quota that ends
     * with the load. */
    const ag_model *(*find_model)(ag_load_hooks *hooks, ag_reporter *reporter, const ag_model_request *request);
    /* Called last, before the report is made. If it reports an error, the graph is destroyed. */
    void (*use_graph)(ag_load_hooks *hooks, ag_reporter *reporter, ag_graph *graph);
};

/* The text comes from `path` if that is not NULL. `hooks` may be NULL. */
ag_graph *ag_load_graph(const char *path, const char *text, size_t size, const ag_load_options *options,
                        ag_load_hooks *hooks, ag_report **report);

#endif
