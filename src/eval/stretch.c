#include "eval/stretch.h"

#include "base/float_mode.h"
#include "eval/run.h"
#include "eval/samples.h"

/* It does without the quiet path, which only ever saves time. */
ag_status ag_update_watched(ag_instance *instance, float dt, ag_output *output, ag_watcher *watcher) {
    const ag_status status = ag_check_update(instance, dt, output);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    const double seconds = ag_begin_update(instance, ag_pin(dt), output);
    output->ends[1] = (ag_ends){0};
    output->watcher = watcher;
    instance->dirty = 0;
    ag_run_layers(instance, 0, seconds, output, output->ends + 1);
    output->watcher = NULL;
    ag_leave_float_mode(host);
    return AG_OK;
}

bool ag_stretch_fades(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (output->runs[i].layer->duration > 0) return true;
    return false;
}

bool ag_stretch_starts_with_cut(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (output->runs[i].has_cut) return true;
    return false;
}

static double faded_at(const ag_run *run, double time) {
    return ag_shown_fade(run->graph, run->layer, run->layer->elapsed + (time - run->fade_start));
}

/* Simpson's rule, which is exact for both curves. */
static float mean_faded(const ag_run *run, double from, double to) {
    return (float)((faded_at(run, from) + 4 * faded_at(run, (from + to) / 2) + faded_at(run, to)) / 6);
}

/* By the arithmetic of ag_settle, so that each stretch starts exactly where the last one ended, in any update. */
static double position_at(ag_run *run, const ag_track *track, double time) {
    const double cycles = ag_moved_by(track, ag_max(time, track->start));
    ag_playback playback = track->playback;
    ag_advance(&playback, track->node,
               time == run->dt         ? ag_last_step(run, track)
               : ag_is_backward(track) ? -cycles
                                       : cycles);
    return playback.position;
}

static double folded(const ag_graph *graph, double position) {
    ag_playback playback = {.position = position};
    ag_fold(graph, &playback);
    return playback.position;
}

static ag_sample *sample_track(ag_run *run, const ag_track *track, float weight, const ag_stretch *stretch,
                               ag_sample *samples) {
    const ag_graph *graph = run->graph;
    double from = position_at(run, track, stretch->from), to = position_at(run, track, stretch->to);
    if (ag_is_driven(track->node)) {
        to = track->playback.position;
        from = stretch->from == 0 && !stretch->is_cut ? track->jumped_from : to;
    }
    ag_sampling it = {.node = track->node,
                      .motions = ag_graph_motions(graph) + track->node->motions.first,
                      .blend = track->blend,
                      .weight = weight,
                      .layer_weight = ag_layer_weight(&ag_graph_layers(graph)[run->index], run->instance->slots)};
    it.from = it.to = folded(graph, from);
    const ag_sample *end = ag_sample_playback(graph, &it, samples);
    for (const ag_sample *start = samples; start < end; start++)
        run->output->starts[start - run->output->samples] = start->time;
    it.to = folded(graph, to);
    it.moved = to - from;
    return ag_sample_playback(graph, &it, samples);
}

static ag_sample *sample_layer(ag_run *run, const ag_stretch *stretch, ag_sample *samples) {
    const float faded = mean_faded(run, stretch->from, stretch->to);
    for (uint32_t i = 0; i < run->layer->count; i++) {
        const float weight = ag_weight_in_fade(&run->tracks[i].playback, faded, i == run->layer->current);
        if (weight > 0) samples = sample_track(run, &run->tracks[i], weight, stretch, samples);
    }
    return samples;
}

static ag_stretch sample_layers(ag_output *output, ag_stretch stretch) {
    ag_sample *end = output->samples;
    for (uint32_t i = 0; i < output->graph->layers.count; i++) end = sample_layer(&output->runs[i], &stretch, end);
    ag_keep_deltas_finite(output->samples, end);
    stretch.output = output;
    stretch.samples = output->samples;
    stretch.starts = output->starts;
    stretch.count = (size_t)(end - output->samples);
    return stretch;
}

ag_stretch ag_sample_stretch(ag_output *output, double from, double to) {
    return sample_layers(output, (ag_stretch){.from = from, .to = to});
}

ag_stretch ag_sample_cuts(ag_output *output, double time) {
    return sample_layers(output, (ag_stretch){.from = time, .to = time, .is_cut = true});
}

ag_played_clip ag_heaviest_clip(const ag_graph *graph, const ag_track *track) {
    const ag_motion_def *motions = ag_graph_motions(graph) + track->node->motions.first;
    ag_played_clip heaviest = {.clip = AG_NO_ID};
    float most = 0;
    for (uint32_t i = 0; i < track->node->motions.count; i++) {
        const ag_sample *blank = &motions[i].sample;
        if (blank->clip == AG_NO_ID || ag_motion_weight(&track->blend, i) <= most) continue;
        most = ag_motion_weight(&track->blend, i);
        heaviest = (ag_played_clip){blank->clip, blank->mirror, ag_is_reversed(&motions[i]) != ag_is_backward(track)};
    }
    return heaviest;
}

size_t ag_list_handovers(const ag_stretch *stretch, uint32_t layer, ag_handover handovers[AG_MAX_PLAYBACKS]) {
    const ag_run *run = &stretch->output->runs[layer];
    const ag_played_clip to = ag_heaviest_clip(run->graph, &run->tracks[run->layer->current]);
    if (stretch->is_cut) {
        if (run->has_cut) handovers[0] = (ag_handover){run->cut_from, to, 1};
        return run->has_cut;
    }
    if (run->layer->count == 1) return 0;
    const double faded = faded_at(run, stretch->to) - faded_at(run, stretch->from);
    size_t count = 0;
    for (uint32_t i = 0; i < run->layer->count; i++) {
        const ag_track *track = &run->tracks[i];
        if (i != run->layer->current)
            handovers[count++] =
                (ag_handover){ag_heaviest_clip(run->graph, track), to, faded * (double)track->playback.weight};
    }
    return count;
}
