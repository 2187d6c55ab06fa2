/* How a playback moves and what it weighs. The fast path and the full path share this, and so give the same bits.
 *
 * A cycle is one pass through a node's motion. Four quantities say where a playback is:
 *
 *   position  Cycles, with a sign. It falls while the node plays backwards. In a loop it counts on past 1 or below 0.
 *             In a one-shot it stays between them. A driven node takes it from a variable, and not from time.
 *   played    Cycles gone by in either direction, so time only adds to it. Exit times are compared with this.
 *   along     The position as counted in the direction of play, so `1 - position` going backwards. It finds events.
 *   phase     Where one clip is, from 0 to 1 of its duration. It follows from the fraction of the position. */
#ifndef AG_EVAL_PLAYBACK_H
#define AG_EVAL_PLAYBACK_H

#include "base/maths.h"
#include "eval/output.h"

#include <float.h>

/* The tolerances around an update's end, in microseconds after `dt`:
 *
 *   -1 to +10  is the update's last instant. The playbacks then stop exactly on what they have reached.
 *   up to +20  must be free of anything that happens, or else the full path runs (AG_FAST_PATH_MARGIN_SECONDS). */

/* Two times that are this close are one instant. */
#define AG_SAME_INSTANT_SECONDS 1e-6
/* An instant that falls up to this far after an update's end counts as the end. So a clip of 0.05 s lasts exactly three
 * updates at 60 Hz, however those round. */
#define AG_LATE_END_SECONDS 1e-5
/* How far rounding may put a position from the event or exit time that it stands on. */
#define AG_ROUNDING_CYCLES 1e-9
/* A variable drives a node at most this many cycles from 0, which keeps it below AG_FOLD_AT. */
#define AG_MOST_DRIVEN_CYCLES 1e6

/* Cycles per second. It is far beyond any use, and low enough that no product with a time overflows. */
#define AG_FASTEST 1e12

/* For choosing what to drop from a fade. Moving an instant to an update's end changes a weight slightly, so weights
 * within a thousandth of each other count as equal. Otherwise the frame rate would decide. */
AG_INLINE bool ag_is_lighter(float weight, float than) { return weight < than * 0.999F; }

/* Whether it is finite and not negative. This compares bits, so it works before the floating-point mode is set. */
AG_INLINE bool ag_is_valid_seconds(float seconds) {
    const uint32_t bits = ag_bits_of(seconds);
    return AG_LIKELY(bits <= ag_bits_of(FLT_MAX)) || bits == ag_bits_of(-0.0F);
}

/* Stands in for the blend of a choice that has no trees. */
AG_INLINE ag_blend ag_blend_without_trees(const ag_choice_def *choice) {
    static const float whole = 1;
    return (ag_blend){&whole, 1, choice->clip_mask, choice->frequency};
}

/* The weights of a choice's motions. If it has trees they are written to `weights`, which the result then points to. */
AG_INLINE ag_blend ag_blend_node(const ag_output *output, const ag_choice_def *choice, const ag_cell *cells,
                                 float *weights) {
    if (!choice->trees.count) return ag_blend_without_trees(choice);
    uint32_t mask;
    const float frequency = output->kernels.blend_one(output->graph, choice, cells, weights, &mask);
    return (ag_blend){weights, 1, mask, frequency};
}

/* The index in the choice of its heaviest clip, or AG_NONE if no clip has any weight. */
static inline uint32_t ag_heaviest_motion(const ag_graph *graph, const ag_choice_def *choice, const ag_blend *blend) {
    const ag_motion_def *motions = ag_graph_motions(graph) + choice->motions.first;
    uint32_t heaviest = AG_NONE;
    float most = 0;
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        if (motions[i].kind != AG_MOTION_CLIP || ag_motion_weight(blend, i) <= most) continue;
        most = ag_motion_weight(blend, i);
        heaviest = i;
    }
    return heaviest;
}

/* Signed cycles per second. `frequency` is the blend's. */
AG_INLINE double ag_rate_of(const ag_choice_def *choice, const ag_cell *cells, float frequency) {
    return choice->rate * (double)cells[choice->multiplier_cell].number * (double)frequency;
}

/* `cycles` is negative going backwards. */
AG_INLINE void ag_advance(ag_playback *playback, const ag_choice_def *choice, double cycles) {
    playback->position = ag_clamp(playback->position + cycles, choice->least, choice->most);
    playback->played += fabs(cycles);
}

/* Where this value of its variable puts a driven node. Adding 0 turns -0 into 0. */
AG_INLINE double ag_position_for(const ag_choice_def *choice, double value) {
    return ag_clamp(value, ag_max(choice->least, -AG_MOST_DRIVEN_CYCLES), ag_min(choice->most, AG_MOST_DRIVEN_CYCLES)) +
           0.0;
}

AG_INLINE double ag_driven_position(const ag_graph *graph, const ag_choice_def *choice, const ag_cell *cells) {
    AG_ASSERT(ag_is_driven(choice));
    return ag_position_for(choice, cells[ag_variable_at(graph, choice->driver)->cell].number);
}

/* Cycles by which a driven position may fall short of what the game meant, since it comes as a float: 0.7F is to reach
 * an event at 0.7. That is two of the float's last places, and a millionth for positions near 0. */
AG_INLINE double ag_driven_slack(double position) { return 1e-6 + fabs(position) * 2 * (double)FLT_EPSILON; }

/* What the layer's `needs_long_way` must be. `choice` is its first playback's. */
AG_INLINE bool ag_needs_long_way(const ag_instance *instance, const ag_layer_instance *layer,
                                 const ag_choice_def *choice) {
    return layer->duration > 0 || ag_is_driven(choice) || choice->has_paces ||
           ag_read_counters(instance->of.graph, layer).fast_until_waited > 0 || ag_variants_fade(instance);
}

/* For a layer whose current playback has been made its first, and is to be the only one. */
AG_INLINE void ag_clear_fade(ag_layer_instance *layer) {
    layer->count = 1;
    layer->current = 0;
    layer->elapsed = layer->duration = 0;
    layer->interruptible = AG_INTERRUPTED_BY_ALL;
    layer->smooth = false;
}

/* The share of the weight that the layer's fade has handed to the current playback after `elapsed` seconds. */
AG_INLINE float ag_fade_share(const ag_layer_instance *layer, double elapsed) {
    if (layer->duration <= 0) return 0;
    const double t = ag_clamp(elapsed / layer->duration, 0, 1);
    return (float)(layer->smooth ? t * t * (3 - 2 * t) : t);
}

/* The fade's share as samples and events show it. With `max_playbacks` 1 the game has asked for cuts, so the current
 * playback has all the weight at once, although the fade still holds transitions back. */
AG_INLINE float ag_shown_fade_share(const ag_graph *graph, const ag_layer_instance *layer, double elapsed) {
    return graph->shows_cuts ? 1 : ag_fade_share(layer, elapsed);
}

/* A weight that is too small to matter becomes 0. */
AG_INLINE float ag_weight_in_fade(const ag_playback *playback, float fade_share, bool is_current) {
    const float weight = ag_min_float(playback->weight * (1 - fade_share) + (is_current ? fade_share : 0), 1);
    return weight > AG_LEAST_WEIGHT ? weight : 0;
}

AG_INLINE float ag_layer_weight(const ag_layer_def *layer, const ag_cell *cells) {
    return ag_clamp_float(layer->weight * cells[layer->weight_cell].number, 0, 1);
}

#endif
