/* The WebAssembly side of the page: the library, one character, and functions that JavaScript can call.
 * page/engine.js is its only caller. Texts and lists that it returns last until the next call. */
#ifndef VIEWER_MODULE_MODULE_H
#define VIEWER_MODULE_MODULE_H

#include "common/console.h"

#include <animgraph/debug.h>
#include <animgraph/pose.h>

#define EXPORT __attribute__((visibility("default")))

typedef struct character {
    ag_rig *rig;
    const ag_graph *graph;
    const ag_model *model; /* or NULL */
    ag_pose *pose;
    ag_matrix *matrices;
    ag_output *output;
    /* These two lie in one block, which is a snapshot. */
    ag_instance *instance;
    ag_inertia *inertia;
    size_t state_size;
} character;

extern character shown;

/* model.c: before the graph, if there is a model. Returns the errors, or an empty text. */
EXPORT const char *view_load_model(const char *outline, const float *floats);

/* character.c. Loading returns the errors, or an empty text. */
EXPORT const char *view_load(const char *graph);
EXPORT void *view_state(void);
EXPORT size_t view_state_size(void);
EXPORT void view_set(ag_variable variable, double value);
EXPORT void view_play(ag_node node, float fade, bool restart, bool force, bool inertial);
EXPORT void view_update(float dt);
EXPORT void view_resample(void);

/* record.c: the inputs of each step, and then its updates. */
EXPORT void view_record_set(ag_variable variable, double value);
EXPORT void view_record_play(ag_node node, float fade, bool restart, bool force, bool inertial);
EXPORT void view_record_updates(double dt, uint32_t count);
/* `graph` is JSON: a path, or the graph itself. Returns the scenario, or an empty text if it is too large. */
EXPORT const char *view_record_finish(const char *graph);

/* answers.c: room for what JavaScript passes in, zeroed and with a NUL after it. */
EXPORT void *view_allocate(size_t size);
EXPORT void view_release(void *bytes);
/* A list starts with its length. */
void start_list(void);
void tell(double number);
const double *finish_list(void);
ag_text *start_text(void);

/* frame.c: the last update. */
EXPORT const double *view_frame(void);
EXPORT const double *view_variables(void);
EXPORT const double *view_sprites(void);
EXPORT const double *view_joints(void);

/* describe.c and why.c give JSON. */
EXPORT const char *view_describe(void);
EXPORT const char *view_candidates(ag_layer layer);
/* Its condition's tests, whether or not it is a candidate. */
EXPORT const char *view_tests(ag_transition transition);

/* ranges.c: for each variable, the least and the most that the graph tells apart. NULL if memory runs out. */
typedef struct range {
    double least, most;
} range;
range *find_ranges(ag_arena *arena);

/* weights.c: for each point of a grid, from the top left, the weight of each of a 2D tree's motions. */
EXPORT const double *view_weights(ag_node node, uint32_t tree, uint32_t cells, double left, double top, double step_x,
                                  double step_y);

#endif
