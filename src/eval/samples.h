/* From a playback to its samples. */
#ifndef AG_EVAL_SAMPLES_H
#define AG_EVAL_SAMPLES_H

#include "base/quad.h"
#include "eval/playback.h"
#include "eval/sync_points.h"

/* A playback after an update. */
typedef struct ag_sampling {
    const ag_node_def *node;
    const ag_motion_def *motions; /* the node's */
    ag_blend blend;
    double from, to; /* its positions before and after */
    double moved;    /* their difference, had no whole cycles been taken off */
    float weight, layer_weight;
    uint32_t id;
} ag_sampling;

_Static_assert(offsetof(ag_sample, playback) == sizeof(ag_quad) && sizeof(ag_sample) == 2 * sizeof(ag_quad),
               "a sample is four floats, and then its ids");

/* Takes off the whole cycles, if `wraps` is 1. */
AG_INLINE float ag_phase_of(double position, double wraps, float last_phase) {
    return ag_min_float(fabsf((float)(position - ag_whole_cycles(position) * wraps)), last_phase);
}

AG_INLINE void ag_write_sample(ag_sample *sample, const ag_sampling *it, size_t index, float phase, float moved) {
    const ag_motion_def *motion = &it->motions[index];
    const ag_quad per_unit = ag_quad_with_first(ag_quad_load(motion->per_unit), ag_motion_weight(&it->blend, index));
    const ag_quad units = ag_quad_of(it->weight, phase, moved, it->layer_weight);
    const char *blank = (const char *)&motion->sample;
    ag_quad_store(sample, ag_quad_mul_add(per_unit, units, ag_quad_load(blank)));
    ag_quad_store((char *)sample + sizeof(ag_quad),
                  ag_quad_with_first_bits(ag_quad_load(blank + sizeof(ag_quad)), it->id));
}

/* How many samples there are is hard to predict, so they are written in pairs, and a spare one is not counted. */
enum { AG_SPARE_SAMPLES = 2 };

/* How many of two masks are not 0. Written with `!=`, it is compiled to branches. */
AG_INLINE uint32_t ag_count_pair(uint32_t first, uint32_t second) {
    return ((0U - first) >> 31) + ((0U - second) >> 31);
}

/* samples.c. Like the functions below, they return the end of what they wrote. */
ag_sample *ag_sample_warped(const ag_graph *graph, const ag_sampling *it, ag_sample *samples);
ag_sample *ag_sample_assorted(const ag_graph *graph, const ag_sampling *it, ag_sample *samples);

AG_INLINE ag_sample *ag_sample_pair(const ag_sampling *it, uint32_t *mask, float phase, float moved,
                                    ag_sample *samples) {
    const uint32_t first = *mask, second = first & (first - 1);
    ag_write_sample(samples, it, ag_lowest_bit_or_zero(first), phase, moved);
    ag_write_sample(samples + 1, it, ag_lowest_bit_or_zero(second), phase, moved);
    *mask = second & (second - 1);
    return samples + ag_count_pair(first, second);
}

/* The cycle seldom changes, and the old one is known before the new position is. */
AG_INLINE float ag_phase_in_step(const ag_sampling *it) {
    const ag_node_def *node = it->node;
    const float phase = (float)(it->to - ag_whole_cycles(it->from) * node->wraps);
    return AG_LIKELY(phase >= 0 && phase <= node->last_phase) ? phase
                                                              : ag_phase_of(it->to, node->wraps, node->last_phase);
}

/* Of a node that is in step and has no trees. */
AG_INLINE ag_sample *ag_sample_lone_clip(const ag_sampling *it, ag_sample *samples) {
    ag_write_sample(samples, it, 0, ag_phase_in_step(it), (float)it->moved);
    return samples + it->blend.mask;
}

AG_INLINE ag_sample *ag_sample_playback(const ag_graph *graph, const ag_sampling *it, ag_sample *samples) {
    const ag_node_def *node = it->node;
    if (node->sampler != AG_SAMPLER_IN_PHASE) {
        const ag_sampling copy = *it; /* so that the common case can keep its own in registers */
        return (node->sampler == AG_SAMPLER_SYNCED ? ag_sample_warped : ag_sample_assorted)(graph, &copy, samples);
    }
    const float phase = ag_phase_in_step(it), moved = (float)it->moved;
    uint32_t mask = it->blend.mask;
    samples = ag_sample_pair(it, &mask, phase, moved, samples);
    if (!node->many_samples) return samples;
    do samples = ag_sample_pair(it, &mask, phase, moved, samples);
    while (mask);
    return samples;
}

#endif
