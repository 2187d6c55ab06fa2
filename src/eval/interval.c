#include "eval/interval.h"

#include "base/float_mode.h"
#include "eval/run.h"
#include "eval/samples.h"

/* It does without the quiet path, which only ever saves time. */
ag_status ag_update_observed(ag_instance *instance, float dt, ag_output *output, ag_observer *observer) {
    const ag_status status = ag_check_update(instance, dt, output);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    const double seconds = ag_begin_update(instance, ag_pin(dt), output);
    output->ends[1] = (ag_result_ends){0};
    output->observer = observer;
    instance->dirty = 0;
    ag_run_layers(instance, 0, seconds, output, output->ends + 1);
    output->observer = NULL;
    ag_leave_float_mode(host);
    return AG_OK;
}

bool ag_interval_fades(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (output->layer_updates[i].layer->duration > 0) return true;
    return false;
}

bool ag_interval_starts_with_cut(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (output->layer_updates[i].has_cut) return true;
    return false;
}

static double faded_at(const ag_layer_update *update, double time) {
    return ag_shown_fade_share(update->graph, update->layer, update->layer->elapsed + (time - update->fade_start));
}

/* Simpson's rule, which is exact for both curves. */
static float mean_faded(const ag_layer_update *update, double from, double to) {
    return (float)((faded_at(update, from) + 4 * faded_at(update, (from + to) / 2) + faded_at(update, to)) / 6);
}

/* By the arithmetic of ag_settle, so that each stretch starts exactly where the last one ended, in any update. */
static double position_at(ag_layer_update *update, const ag_active_playback *active, double time) {
    const double cycles = ag_moved_by(active, ag_max(time, active->start));
    ag_playback playback = active->playback;
    ag_advance(&playback, active->node,
               time == update->dt       ? ag_last_step(update, active)
               : ag_is_backward(active) ? -cycles
                                        : cycles);
    return playback.position;
}

static double folded(const ag_graph *graph, double position) {
    ag_playback playback = {.position = position};
    ag_fold(graph, &playback);
    return playback.position;
}

static ag_sample *sample_track(ag_layer_update *update, const ag_active_playback *active, float weight,
                               const ag_interval *interval, ag_sample *samples) {
    const ag_graph *graph = update->graph;
    double from = position_at(update, active, interval->from), to = position_at(update, active, interval->to);
    if (ag_is_driven(active->node)) {
        to = active->playback.position;
        from = interval->from == 0 && !interval->is_cut ? active->jumped_from : to;
    }
    ag_sampling it = {.node = active->node,
                      .motions = ag_graph_motions(graph) + active->node->motions.first,
                      .blend = active->blend,
                      .weight = weight,
                      .layer_weight = ag_layer_weight(&ag_graph_layers(graph)[update->index], update->instance->slots)};
    it.from = it.to = folded(graph, from);
    const ag_sample *end = ag_sample_playback(graph, &it, samples);
    for (const ag_sample *start = samples; start < end; start++)
        update->output->starts[start - update->output->samples] = start->time;
    it.to = folded(graph, to);
    it.moved = to - from;
    return ag_sample_playback(graph, &it, samples);
}

static ag_sample *sample_layer(ag_layer_update *update, const ag_interval *interval, ag_sample *samples) {
    const float faded = mean_faded(update, interval->from, interval->to);
    for (uint32_t i = 0; i < update->layer->count; i++) {
        const float weight = ag_weight_in_fade(&update->playbacks[i].playback, faded, i == update->layer->current);
        if (weight > 0) samples = sample_track(update, &update->playbacks[i], weight, interval, samples);
    }
    return samples;
}

static ag_interval sample_layers(ag_output *output, ag_interval interval) {
    ag_sample *end = output->samples;
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        end = sample_layer(&output->layer_updates[i], &interval, end);
    ag_keep_deltas_finite(output->samples, end);
    interval.output = output;
    interval.samples = output->samples;
    interval.starts = output->starts;
    interval.count = (size_t)(end - output->samples);
    return interval;
}

ag_interval ag_sample_interval(ag_output *output, double from, double to) {
    return sample_layers(output, (ag_interval){.from = from, .to = to});
}

ag_interval ag_sample_cuts(ag_output *output, double time) {
    return sample_layers(output, (ag_interval){.from = time, .to = time, .is_cut = true});
}

ag_played_clip ag_heaviest_clip(const ag_graph *graph, const ag_active_playback *active) {
    const ag_motion_def *motions = ag_graph_motions(graph) + active->node->motions.first;
    ag_played_clip heaviest = {.clip = AG_NO_ID};
    float most = 0;
    for (uint32_t i = 0; i < active->node->motions.count; i++) {
        const ag_sample *blank = &motions[i].sample;
        if (motions[i].kind != AG_MOTION_CLIP || ag_motion_weight(&active->blend, i) <= most) continue;
        most = ag_motion_weight(&active->blend, i);
        heaviest = (ag_played_clip){blank->clip, blank->mirror, ag_is_reversed(&motions[i]) != ag_is_backward(active)};
    }
    return heaviest;
}

size_t ag_list_handovers(const ag_interval *interval, uint32_t layer, ag_handover handovers[AG_MAX_PLAYBACKS]) {
    const ag_layer_update *update = &interval->output->layer_updates[layer];
    const ag_played_clip to = ag_heaviest_clip(update->graph, &update->playbacks[update->layer->current]);
    if (interval->is_cut) {
        if (update->has_cut) handovers[0] = (ag_handover){update->cut_from, to, 1};
        return update->has_cut;
    }
    if (update->layer->count == 1) return 0;
    const double faded = faded_at(update, interval->to) - faded_at(update, interval->from);
    size_t count = 0;
    for (uint32_t i = 0; i < update->layer->count; i++) {
        const ag_active_playback *active = &update->playbacks[i];
        if (i != update->layer->current)
            handovers[count++] =
                (ag_handover){ag_heaviest_clip(update->graph, active), to, faded * (double)active->playback.weight};
    }
    return count;
}
