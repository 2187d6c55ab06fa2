/* The arithmetic that quiet updates share with all others, so that both give the same bits. */
#ifndef AG_EVAL_PLAYBACK_H
#define AG_EVAL_PLAYBACK_H

#include "base/maths.h"
#include "eval/output.h"

#include <float.h>

/* Seconds: instants this close are one, and one this far past an update's end counts as the end. */
#define AG_SAME_INSTANT_SECONDS 1e-6
#define AG_LATE_END_SECONDS 1e-5
/* An update is quiet only if nothing happens for this long after it either. */
#define AG_QUIET_MARGIN 2e-5
/* Cycles: what rounding may put between a position and the mark that it stands on. */
#define AG_ROUNDING_CYCLES 1e-9

/* Finite, and not negative; in any floating-point mode. */
AG_INLINE bool ag_is_valid_seconds(float seconds) {
    const uint32_t bits = ag_bits_of(seconds);
    return AG_LIKELY(bits <= ag_bits_of(FLT_MAX)) || bits == ag_bits_of(-0.0F);
}

AG_INLINE ag_status ag_check_update(const ag_instance *instance, float dt, const ag_output *output) {
    if (!instance || !output) return AG_ERROR_ARGUMENT;
    if (instance->of.graph != output->graph) return AG_ERROR_WRONG_GRAPH;
    return ag_is_valid_seconds(dt) ? AG_OK : AG_ERROR_BAD_VALUE;
}

/* No float is 1/50, and an hour of the nearest one is 80 microseconds short. So a float that is the nearest to 1/n s,
 * or to whole milliseconds, stands for exactly that, and games at different rates stay in step. */
AG_INLINE double ag_seconds_of(ag_output *output, float dt) {
    if (AG_LIKELY(dt == output->last_dt)) return output->last_seconds;
    double seconds = dt;
    if (dt >= 1e-4F && dt <= 8) {
        const double period = 1 / ag_max(ag_nearest(1 / seconds), 1), decimal = ag_nearest(seconds * 1000) / 1000;
        seconds = (float)period == dt ? period : (float)decimal == dt ? decimal : seconds;
    }
    output->last_dt = dt;
    return output->last_seconds = seconds;
}

/* What an update of one instance does before its layers. Returns the seconds that it lasts. */
AG_INLINE double ag_begin_update(ag_instance *instance, float dt, ag_output *output) {
    if (output->graph->damped.count) ag_damp(instance, dt, output->decays);
    output->count = 1;
    return ag_seconds_of(output, dt);
}

/* Of a node that has no trees. */
AG_INLINE ag_blend ag_lone_blend(const ag_node_def *node) {
    static const float whole = 1;
    return (ag_blend){&whole, 1, node->clip_mask, node->frequency};
}

/* Computes the weights of a node's motions into `room`, if it has trees. */
AG_INLINE ag_blend ag_blend_node(const ag_output *output, const ag_node_def *node, const ag_slot *slots, float *room) {
    if (!node->trees.count) return ag_lone_blend(node);
    uint32_t mask;
    const float frequency = output->kernels.blend_one(output->graph, node, slots, room, &mask);
    return (ag_blend){room, 1, mask, frequency};
}

/* Cycles per second. */
AG_INLINE double ag_rate_of(const ag_node_def *node, const ag_slot *slots, float frequency) {
    return node->rate * (double)slots[node->multiplier_slot].number * (double)frequency;
}

/* `step` is signed cycles. */
AG_INLINE void ag_advance(ag_playback *playback, const ag_node_def *node, double step) {
    playback->position = ag_clamp(playback->position + step, node->least, node->most);
    playback->played += fabs(step);
}

/* Where its variable puts a driven node. The bound keeps the position from being folded. */
AG_INLINE double ag_driven_position(const ag_graph *graph, const ag_node_def *node, const ag_slot *slots) {
    const double value = slots[ag_variable_at(graph, node->driver)->slot].number;
    return ag_clamp(value, ag_max(node->least, -1e6), ag_min(node->most, 1e6)) + 0.0;
}

/* Cycles: how far a float, such as a frame's index over their number, may fall short of what the game meant by it. */
AG_INLINE double ag_driven_slack(double position) { return 1e-6 + fabs(position) * 2 * (double)FLT_EPSILON; }

/* The share of the weight that the fade has given to the current playback. */
AG_INLINE float ag_fade_share(const ag_layer_instance *layer, double elapsed) {
    if (layer->duration <= 0) return 0;
    const double t = ag_clamp(elapsed / layer->duration, 0, 1);
    return (float)(layer->smooth ? t * t * (3 - 2 * t) : t);
}

/* The same as the game gets to see it. */
AG_INLINE float ag_shown_fade_share(const ag_graph *graph, const ag_layer_instance *layer, double elapsed) {
    return graph->shows_cuts ? 1 : ag_fade_share(layer, elapsed);
}

AG_INLINE float ag_weight_in_fade(const ag_playback *playback, float faded, bool is_current) {
    const float weight = ag_min_float(playback->weight * (1 - faded) + (is_current ? faded : 0), 1);
    return weight > AG_LEAST_WEIGHT ? weight : 0;
}

AG_INLINE float ag_layer_weight(const ag_layer_def *layer, const ag_slot *slots) {
    return ag_clamp_float(layer->weight * slots[layer->weight_slot].number, 0, 1);
}

#endif
