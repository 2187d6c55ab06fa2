/* What the entry points of an update share: ag_update, the batches, and updates with root motion. */
#ifndef AG_EVAL_UPDATE_H
#define AG_EVAL_UPDATE_H

#include "eval/playback.h"

AG_INLINE ag_status ag_check_update(const ag_instance *instance, float dt, const ag_output *output) {
    if (!instance || !output) return AG_ERROR_ARGUMENT;
    if (instance->of.graph != output->graph) return AG_ERROR_WRONG_GRAPH;
    return ag_is_valid_seconds(dt) ? AG_OK : AG_ERROR_BAD_VALUE;
}

/* The range of `dt` in which it is taken for a frame's exact length. */
#define AG_SHORTEST_FRAME_SECONDS 1e-4F
#define AG_LONGEST_FRAME_SECONDS 8

/* No float is exactly 1/50, and an hour of the nearest one is 80 microseconds short. So a float that is the nearest to
 * 1/n s, or to whole milliseconds, stands for exactly that. Games at different frame rates then stay in step. */
AG_INLINE double ag_exact_seconds(ag_output *output, float dt) {
    if (AG_LIKELY(dt == output->last_dt)) return output->last_seconds;
    double seconds = dt;
    if (dt >= AG_SHORTEST_FRAME_SECONDS && dt <= AG_LONGEST_FRAME_SECONDS) {
        const double period = 1 / ag_max(ag_nearest(1 / seconds), 1), decimal = ag_nearest(seconds * 1000) / 1000;
        seconds = (float)period == dt ? period : (float)decimal == dt ? decimal : seconds;
    }
    output->last_dt = dt;
    return output->last_seconds = seconds;
}

/* What an update of one instance does before its layers. Returns the seconds that the update lasts. Damping takes `dt`
 * as it was given, since its rounding does not add up over time as that of a playback would. */
AG_INLINE double ag_begin_update(ag_instance *instance, float dt, ag_output *output) {
    if (output->graph->damped.count) ag_damp(instance, dt, output->decays);
    output->count = 1;
    return ag_exact_seconds(output, dt);
}

/* The first layer that the fast path has refused. */
typedef struct ag_first_layer {
    uint32_t index;
    uint32_t dirty;    /* the instance's, before the update */
    bool is_unchanged; /* what the game has changed has no effect on it */
} ag_first_layer;

/* Updates that layer and all later ones, with as little of the full path as their notes allow. */
void ag_update_other_layers(ag_instance *instance, ag_first_layer first, double dt, ag_output *output,
                            ag_result_ends *ends);

/* The full path. It updates the instance's layers from `first_layer` on, and appends their results at `ends`. */
void ag_update_in_full(ag_instance *instance, uint32_t first_layer, double dt, ag_output *output, ag_result_ends *ends);

#endif
