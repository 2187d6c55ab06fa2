#include "eval/interval.h"

#include "eval/end_update.h"
#include "eval/layer_update.h"
#include "eval/variants.h"

bool ag_interval_fades(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (ag_observes_layer(output->observer, i) && output->layer_updates[i].layer->duration > 0) return true;
    return ag_variants_fade(output->layer_updates[0].instance);
}

bool ag_interval_starts_with_cut(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (ag_observes_layer(output->observer, i) && output->layer_updates[i].has_cut) return true;
    return false;
}

static double fade_share_at(const ag_layer_update *update, double time) {
    return ag_shown_fade_share(update->graph, update->layer, update->layer->elapsed + (time - update->fade_time));
}

/* By Simpson's rule, which is exact for a linear fade and for a smooth one. */
static float mean_fade_share(const ag_layer_update *update, double from, double to) {
    return (
        float)((fade_share_at(update, from) + 4 * fade_share_at(update, (from + to) / 2) + fade_share_at(update, to)) /
               6);
}

/* This moves a playback as ag_end_layer_update does, so the next update's first interval starts exactly where this
 * update's last one ended. */
AG_NOINLINE static double position_at(ag_layer_update *update, const ag_active_playback *active, double time) {
    const double cycles = ag_cycles_by(active, ag_max(time, active->start));
    ag_playback playback = active->playback;
    ag_advance(&playback, active->choice,
               time == update->dt       ? ag_cycles_to_end(update, active)
               : ag_is_backward(active) ? -cycles
                                        : cycles);
    return playback.position;
}

static double folded(const ag_graph *graph, double position) {
    if (AG_LIKELY(fabs(position) < AG_FOLD_AT)) return position;
    ag_playback playback = {.position = position};
    ag_fold_cycles(graph, &playback);
    return playback.position;
}

/* Sets the sampling's `from`, `to` and `moved`. */
static void locate(ag_layer_update *update, const ag_active_playback *active, const ag_interval *interval,
                   ag_sampling *sampling) {
    const double first = active->start_position, last = active->playback.position;
    double from, to;
    if (ag_is_driven(active->choice)) {
        from = interval->from == 0 && !interval->is_cut ? first : last;
        to = last;
    } else if (update->output->observer->is_from_states) {
        from = interval->from > 0 ? first + (last - first) * (interval->from / update->dt) : first;
        to = interval->to < update->dt ? first + (last - first) * (interval->to / update->dt) : last;
    } else {
        from = position_at(update, active, interval->from);
        to = position_at(update, active, interval->to);
    }
    sampling->from = folded(update->graph, from);
    sampling->to = folded(update->graph, to);
    sampling->moved = to - from;
}

/* Notes each clip's time at the start of `sampling`. It uses `samples` as working memory. */
AG_NOINLINE static void note_starts(const ag_layer_update *update, ag_sampling sampling, float variants_left,
                                    ag_sample *samples) {
    sampling.to = sampling.from;
    sampling.moved = 0;
    const ag_sample *end = ag_sample_in_variants(update->instance, sampling, variants_left, samples);
    for (const ag_sample *start = samples; start < end; start++)
        update->output->start_times[start - update->output->interval_samples] = start->time;
}

static ag_sample *sample_playback(ag_layer_update *update, const ag_active_playback *active, float weight,
                                  const ag_interval *interval, ag_sample *samples) {
    const ag_graph *graph = update->graph;
    ag_sampling sampling = {.choice = active->choice,
                            .motions = ag_graph_motions(graph) + active->choice->motions.first,
                            .blend = active->blend,
                            .weight = weight,
                            .layer_weight =
                                ag_layer_weight(&ag_graph_layers(graph)[update->index], update->instance->cells)};
    locate(update, active, interval, &sampling);
    const float variants_left = ag_variants_fade(update->instance)
                                    ? ag_variant_fade_left(update->instance, (interval->from + interval->to) / 2)
                                    : 0;
    if (AG_UNLIKELY(update->output->observer->wants_starts)) note_starts(update, sampling, variants_left, samples);
    return AG_UNLIKELY(variants_left > 0) ? ag_sample_in_variants(update->instance, sampling, variants_left, samples)
                                          : ag_sample_playback(graph, &sampling, samples);
}

static ag_sample *sample_layer(ag_layer_update *update, const ag_interval *interval, ag_sample *samples) {
    const float fade_share = mean_fade_share(update, interval->from, interval->to);
    for (uint32_t i = 0; i < update->layer->count; i++) {
        const float weight = ag_weight_in_fade(&update->playbacks[i].playback, fade_share, i == update->layer->current);
        if (weight > 0) samples = sample_playback(update, &update->playbacks[i], weight, interval, samples);
    }
    return samples;
}

static ag_interval sample_layers(ag_output *output, double from, double to, bool is_cut) {
    const ag_interval times = {.from = from, .to = to, .is_cut = is_cut};
    ag_sample *const first = output->interval_samples, *end = first;
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (ag_observes_layer(output->observer, i)) end = sample_layer(&output->layer_updates[i], &times, end);
    ag_keep_deltas_finite(first, end);
    const float *starts = output->observer->wants_starts ? output->start_times : NULL;
    return (ag_interval){output, from, to, is_cut, first, starts, (size_t)(end - first)};
}

ag_interval ag_sample_interval(ag_output *output, double from, double to) {
    return sample_layers(output, from, to, false);
}

ag_interval ag_sample_cuts(ag_output *output, double time) { return sample_layers(output, time, time, true); }

size_t ag_list_handovers(const ag_interval *interval, uint32_t layer, ag_handover handovers[AG_MAX_PLAYBACKS]) {
    const ag_layer_update *update = &interval->output->layer_updates[layer];
    if (!interval->is_cut && update->layer->count == 1) return 0;
    const ag_played_clip to = ag_heaviest_clip(update->graph, &update->playbacks[update->layer->current]);
    if (interval->is_cut) {
        if (update->has_cut) handovers[0] = (ag_handover){update->cut_from, to, 1};
        return update->has_cut;
    }
    const double fade_share = fade_share_at(update, interval->to) - fade_share_at(update, interval->from);
    size_t count = 0;
    for (uint32_t i = 0; i < update->layer->count; i++) {
        const ag_active_playback *active = &update->playbacks[i];
        if (i != update->layer->current)
            handovers[count++] = (ag_handover){ag_heaviest_clip(update->graph, active), to,
                                               fade_share * (double)active->playback.weight};
    }
    return count;
}
