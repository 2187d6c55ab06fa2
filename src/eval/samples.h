/* From a playback to its samples. */
#ifndef AG_EVAL_SAMPLES_H
#define AG_EVAL_SAMPLES_H

#include "eval/marks.h"
#include "eval/playback.h"

#include <string.h>

/* A playback after an update. */
typedef struct ag_sampling {
    const ag_node_def *node;
    ag_blend blend;
    double from, to; /* its positions before and after */
    double step;     /* signed cycles, also beyond a one-shot's end */
    float weight, layer_weight;
    uint32_t id;
} ag_sampling;

_Static_assert(sizeof(ag_sample) == offsetof(ag_sample, clip) + sizeof(ag_sample_ids), "a sample ends with its ids");

/* Below 1 even after rounding. */
AG_INLINE float ag_loop_phase(double position) {
    return ag_min_float((float)(position - ag_whole_cycles(position)), 0x1.fffffep-1F);
}

AG_INLINE void ag_write_sample(ag_sample *sample, const ag_sampling *it, const ag_motion_def *motion, float weight,
                               float phase, float moved) {
    sample->time = motion->start + phase * motion->span;
    sample->weight = weight * it->weight;
    sample->delta = moved * motion->span;
    sample->layer_weight = it->layer_weight;
    sample->playback = it->id;
    memcpy((char *)sample + offsetof(ag_sample, clip), &motion->ids, sizeof motion->ids);
}

/* For a node whose clips each have a phase of their own. Both return the end of what they wrote. */
ag_sample *ag_sample_each(const ag_graph *graph, const ag_sampling *it, ag_sample *samples);

AG_INLINE ag_sample *ag_sample_playback(const ag_graph *graph, const ag_sampling *it, ag_sample *samples) {
    const ag_node_def *node = it->node;
    if (!node->in_step) {
        const ag_sampling copy = *it; /* so that the common case can keep its own in registers */
        return ag_sample_each(graph, &copy, samples);
    }
    const ag_motion_def *motions = ag_graph_motions(graph) + node->motions.first;
    const float phase = node->loops ? ag_loop_phase(it->to) : (float)it->to;
    const float moved = (float)(node->loops ? it->step : it->to - it->from);
    for (uint32_t mask = it->blend.mask; mask; mask &= mask - 1) {
        const size_t i = ag_lowest_bit(mask);
        ag_write_sample(samples++, it, &motions[i], it->blend.weights[i * it->blend.stride], phase, moved);
    }
    return samples;
}

#endif
