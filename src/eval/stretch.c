#include "eval/stretch.h"

#include "base/float_mode.h"
#include "eval/run.h"
#include "eval/samples.h"

/* It does without the quiet path, which only ever saves time. */
ag_status ag_update_watched(ag_instance *instance, float dt, ag_output *output, ag_watcher *watcher) {
    const ag_status status = ag_check_update(instance, dt, output);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    dt = ag_pin(dt);
    if (output->graph->damped.count) ag_damp(instance, dt, output->decays);
    output->count = 1;
    output->ends[1] = (ag_ends){0};
    output->watcher = watcher;
    instance->dirty = 0;
    ag_run_layers(instance, 0, ag_seconds_of(output, dt), output, output->ends + 1);
    output->watcher = NULL;
    ag_leave_float_mode(host);
    return AG_OK;
}

bool ag_stretch_fades(const ag_output *output) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++)
        if (output->runs[i].layer->duration > 0) return true;
    return false;
}

static double faded_at(const ag_run *run, double time) {
    return ag_faded(run->layer, run->layer->elapsed + (time - run->fade_start));
}

/* Simpson's rule, which is exact for both curves. */
static float mean_faded(const ag_run *run, double from, double to) {
    return (float)((faded_at(run, from) + 4 * faded_at(run, (from + to) / 2) + faded_at(run, to)) / 6);
}

/* Returns how far its position moved. */
static double move_on(const ag_run *run, const ag_track *track, ag_playback *playback, double seconds) {
    const double before = playback->position, cycles = track->speed * seconds;
    ag_advance(playback, track->node, ag_is_backward(track) ? -cycles : cycles);
    const double moved = playback->position - before;
    ag_fold(run->graph, playback);
    return moved;
}

static ag_sample *sample_layer(const ag_run *run, double from, double to, ag_sample *samples) {
    const float faded = mean_faded(run, from, to);
    ag_sampling it = {.layer_weight = ag_layer_weight(&ag_graph_layers(run->graph)[run->index], run->instance->slots)};
    for (uint32_t i = 0; i < run->layer->count; i++) {
        const ag_track *track = &run->tracks[i];
        const double start = ag_max(from, track->start);
        ag_playback playback = track->playback;
        move_on(run, track, &playback, start - track->start);
        it.from = playback.position;
        it.moved = move_on(run, track, &playback, ag_max(to - start, 0));
        it.to = playback.position;
        it.node = track->node;
        it.motions = ag_graph_motions(run->graph) + track->node->motions.first;
        it.blend = track->blend;
        it.weight = ag_weight_in_fade(&playback, faded, i == run->layer->current);
        if (it.weight > 0) samples = ag_sample_playback(run->graph, &it, samples);
    }
    return samples;
}

size_t ag_sample_stretch(ag_output *output, double from, double to) {
    ag_sample *end = output->samples;
    for (uint32_t i = 0; i < output->graph->layers.count; i++) end = sample_layer(&output->runs[i], from, to, end);
    ag_keep_deltas_finite(output->samples, end);
    return (size_t)(end - output->samples);
}
