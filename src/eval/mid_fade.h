/* A sample's `mid_fade`, which tells the pose where a spinning clip is halfway through a cross-fade: see pose/spins.c.
 * It is a phase that counts from the start of the sample's own cycle, in fixed point. */
#ifndef AG_EVAL_MID_FADE_H
#define AG_EVAL_MID_FADE_H

#include "eval/samples.h"

enum { AG_MID_FADE_ZERO = 32768, AG_MID_FADE_PER_CYCLE = 8192 };

static inline double ag_mid_fade_phase(const ag_sample *sample) {
    return (double)(sample->mid_fade - AG_MID_FADE_ZERO) / AG_MID_FADE_PER_CYCLE;
}

/* Whether a playback of the choice has its samples marked. Only the full path does that. */
AG_INLINE bool ag_needs_mid_fade(const ag_graph *graph, const ag_layer_instance *layer, const ag_choice_def *choice) {
    if (AG_LIKELY(layer->count == 1) || choice->motions.count != 1 || ag_is_driven(choice)) return false;
    const ag_motion_def *motion = &ag_graph_motions(graph)[choice->motions.first];
    return motion->kind == AG_MOTION_CLIP && ag_graph_clips(graph)[motion->sample.clip].spins;
}

/* Marks the samples from `first` up to `end`, which are those of one playback. */
void ag_mark_mid_fade(const ag_instance *instance, const ag_layer_instance *layer, const ag_playback *playback,
                      const ag_sampling *sampling, ag_sample *first, const ag_sample *end);

#endif
