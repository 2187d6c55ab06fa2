/* From a playback to its samples. Every function that takes `samples` writes there, and returns the end of what it
 * wrote. */
#ifndef AG_EVAL_SAMPLES_H
#define AG_EVAL_SAMPLES_H

#include "base/quad.h"
#include "eval/playback.h"
#include "eval/sync_points.h"

/* What sampling needs to know of a playback after an update. */
typedef struct ag_sampling {
    const ag_choice_def *choice;
    const ag_motion_def *motions; /* the choice's */
    ag_blend blend;
    double from, to; /* its positions before and after the update, in cycles */
    double moved;    /* signed cycles: `to - from`, as that was before any were folded away */
    float weight, layer_weight;
    uint32_t id;
} ag_sampling;

_Static_assert(offsetof(ag_sample, playback) == sizeof(ag_quad) && sizeof(ag_sample) == 2 * sizeof(ag_quad),
               "a sample is four floats, and then its ids");

/* The phase of a clip at a position. `wraps` and `last_phase` are as in ag_choice_def. */
AG_INLINE float ag_phase_of(double position, double wraps, float last_phase) {
    return ag_min_float(fabsf((float)(position - ag_whole_cycles(position) * wraps)), last_phase);
}

/* Writes the sample of the choice's motion `index`, in two vector stores. The motion holds a blank sample and a factor
 * for each of its four floats, which become:
 *
 *   weight        the playback's weight, times the motion's weight in the blend
 *   time          `phase` times the clip's duration; a reversed motion counts back from the clip's end
 *   delta         `moved` cycles times the clip's duration; a reversed motion has the opposite sign
 *   layer_weight  the layer's weight */
AG_INLINE void ag_write_sample(ag_sample *sample, const ag_sampling *sampling, size_t index, float phase, float moved) {
    const ag_motion_def *motion = &sampling->motions[index];
    const ag_quad per_unit =
        ag_quad_with_first(ag_quad_load(motion->per_unit), ag_motion_weight(&sampling->blend, index));
    const ag_quad units = ag_quad_of(sampling->weight, phase, moved, sampling->layer_weight);
    const char *blank = (const char *)&motion->sample;
    ag_quad_store(sample, ag_quad_mul_add(per_unit, units, ag_quad_load(blank)));
    ag_quad_store((char *)sample + sizeof(ag_quad),
                  ag_quad_with_first_bits(ag_quad_load(blank + sizeof(ag_quad)), sampling->id));
}

/* The number of samples is hard to predict for a branch. So they are always written in pairs, and those that were not
 * needed are not counted. The array has room for this many beyond its last. */
enum { AG_SPARE_SAMPLES = 2 };

/* How many of the two masks are not 0. Each must be below 2^31. With `!=`, the compiler would make branches. */
AG_INLINE uint32_t ag_count_pair(uint32_t first, uint32_t second) {
    return ((0U - first) >> 31) + ((0U - second) >> 31);
}

ag_sample *ag_sample_synced(const ag_graph *graph, const ag_sampling *sampling, ag_sample *samples);
ag_sample *ag_sample_general(const ag_graph *graph, const ag_sampling *sampling, ag_sample *samples);

/* Samples the two lowest motions of `*mask`, and takes them out of it. */
AG_INLINE ag_sample *ag_sample_pair(const ag_sampling *sampling, uint32_t *mask, float phase, float moved,
                                    ag_sample *samples) {
    const uint32_t first = *mask, second = first & (first - 1);
    ag_write_sample(samples, sampling, ag_lowest_bit_or_zero(first), phase, moved);
    ag_write_sample(samples + 1, sampling, ag_lowest_bit_or_zero(second), phase, moved);
    *mask = second & (second - 1);
    return samples + ag_count_pair(first, second);
}

/* The phase of all clips of a choice that is AG_SAMPLER_IN_PHASE. It first tries the cycle that the playback was in
 * before, which seldom changes and which the processor can work out early. */
AG_INLINE float ag_shared_phase(const ag_sampling *sampling) {
    const ag_choice_def *choice = sampling->choice;
    const float phase = (float)(sampling->to - ag_whole_cycles(sampling->from) * choice->wraps);
    return AG_LIKELY(phase >= 0 && phase <= choice->last_phase)
               ? phase
               : ag_phase_of(sampling->to, choice->wraps, choice->last_phase);
}

/* For a choice that is AG_SAMPLER_IN_PHASE and has no trees. Its mask is 1, or 0 if it has no motion. */
AG_INLINE ag_sample *ag_sample_single_clip(const ag_sampling *sampling, ag_sample *samples) {
    ag_write_sample(samples, sampling, 0, ag_shared_phase(sampling), (float)sampling->moved);
    return samples + sampling->blend.mask;
}

AG_INLINE ag_sample *ag_sample_playback(const ag_graph *graph, const ag_sampling *sampling, ag_sample *samples) {
    const ag_choice_def *choice = sampling->choice;
    if (choice->sampler != AG_SAMPLER_IN_PHASE) {
        const ag_sampling copy = *sampling; /* if the original's address were passed, it could not stay in registers */
        return (choice->sampler == AG_SAMPLER_SYNCED ? ag_sample_synced : ag_sample_general)(graph, &copy, samples);
    }
    const float phase = ag_shared_phase(sampling), moved = (float)sampling->moved;
    uint32_t mask = sampling->blend.mask;
    samples = ag_sample_pair(sampling, &mask, phase, moved, samples);
    if (!choice->many_samples) return samples;
    do samples = ag_sample_pair(sampling, &mask, phase, moved, samples);
    while (mask);
    return samples;
}

#endif
