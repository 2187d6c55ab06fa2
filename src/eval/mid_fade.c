#include "eval/mid_fade.h"

void ag_mark_mid_fade(const ag_instance *instance, const ag_layer_instance *layer, const ag_playback *playback,
                      const ag_sampling *sampling, ag_sample *first, const ag_sample *end) {
    const ag_graph *graph = instance->of.graph;
    const double rate =
        ag_rate_of(sampling->choice, instance->cells, sampling->blend.frequency) * (double)ag_playback_speed(playback);
    double cycles = ag_clamp(rate, -AG_FASTEST, AG_FASTEST) * (layer->duration / 2 - layer->elapsed);
    /* A one-shot that is over stands still, but the mark must stay what it was. */
    if (!sampling->choice->loops && playback->played > 1) cycles += copysign(playback->played - 1, rate);
    if (ag_is_reversed(sampling->motions)) cycles = -cycles;
    for (ag_sample *sample = first; sample < end; sample++) {
        const double duration = ag_graph_clips(graph)[sample->clip].duration;
        const double phase = (duration > 0 ? (double)sample->time / duration : 0) + cycles;
        /* Rounding to the nearest keeps a phase such as a half from flickering between two marks. */
        sample->mid_fade = (uint16_t)ag_clamp(AG_MID_FADE_ZERO + 0.5 + phase * AG_MID_FADE_PER_CYCLE, 1, UINT16_MAX);
    }
}
