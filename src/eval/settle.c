/* The end of an update in which something happened. */
#include "eval/condition.h"
#include "eval/run.h"
#include "eval/samples.h"

/* The last of a transition's marks up to `played`; negative if there is none. */
static double mark_up_to(const ag_transition_def *transition, double played) {
    const double until = transition->until <= played ? transition->until : -1;
    if (transition->exit_time > played) return until;
    return ag_max(until, transition->every_loop ? ag_loop_mark_after(transition, played) - 1 : transition->exit_time);
}

static double mark_after(const ag_transition_def *transition, double played) {
    const double until = transition->until > played ? transition->until : AG_NEVER;
    if (!transition->every_loop && transition->exit_time <= played) return until;
    return ag_min(until, ag_loop_mark_after(transition, played));
}

/* The cycles from its start to the last cue, finish or transition's mark that this update meets, or else 0. */
static double last_passed(ag_run *run, const ag_track *track) {
    const double reach = ag_moved_by(track, run->dt + AG_LATE_END), played = track->playback.played;
    double last = ag_is_one_shot(track->node) && played + reach >= 1 ? ag_max(1 - played, 0) : 0;
    if (ag_awaits_cues(track)) {
        const double from = ag_along(track, track->playback.position);
        last = ag_max(last, ag_cue_up_to(run->graph, track, from + reach) - from);
    }
    if (track != ag_current_track(run) || !track->node->timed) return last;
    ag_sweep sweep = {run->graph, track->node, 0};
    for (const ag_transition_def *transition; (transition = ag_sweep_next(&sweep));) {
        const double mark = mark_up_to(transition, played + reach);
        if (mark >= 0) last = ag_max(last, mark - played);
    }
    return last;
}

/* A playback that met a mark at the last instant stops exactly on it, so that later updates find it reached, and do not
 * meet it again. */
double ag_last_step(ag_run *run, const ag_track *track) {
    const double passed = last_passed(run, track);
    const bool stops_on_it = passed > AG_ROUNDING && passed >= ag_moved_by(track, run->dt - AG_SAME_INSTANT);
    const double cycles = stops_on_it ? passed : ag_moved_by(track, run->dt);
    return ag_is_backward(track) ? -cycles : cycles;
}

void ag_fold(const ag_graph *graph, ag_playback *playback) {
    if (fabs(playback->position) >= AG_FOLD_AT)
        playback->position = (playback->position < 0 ? -AG_FOLD_AT : AG_FOLD_AT) / 2 + ag_fraction(playback->position);
    if (playback->played >= graph->last_mark + AG_FOLD_AT)
        playback->played = floor(graph->last_mark) + AG_FOLD_AT / 2 + ag_fraction(playback->played);
    playback->played = ag_max(playback->played, 0);
}

/* Notes which conditions hold, and returns the cycles to the next mark of any transition. */
static double watch_candidates(ag_run *run, const ag_track *track) {
    const double played = track->playback.played;
    ag_layer_now *layer = run->layer;
    double nearest = run->restless ? 0 : AG_NEVER;
    layer->truths = 0;
    layer->doubts = 0;
    ag_sweep sweep = {run->graph, track->node, 0};
    uint32_t bit = 1;
    for (const ag_transition_def *transition; (transition = ag_sweep_next(&sweep)); bit <<= 1) {
        if (track->node->timed) nearest = ag_min(nearest, mark_after(transition, played + AG_ROUNDING) - played);
        if (!ag_condition_holds(run->graph, transition, run->instance->slots, run->index)) continue;
        layer->truths |= bit;
        if (!bit) layer->doubts |= transition->watch;
        if (!ag_can_be_current(&ag_graph_nodes(run->graph)[transition->to]))
            layer->doubts |= ag_graph_layers(run->graph)[run->index].hop_watch;
    }
    layer->watch = track->node->watch | layer->doubts | AG_DIRTY_REQUEST;
    return nearest;
}

static float find_wake(ag_run *run, const ag_track *track) {
    const ag_playback *playback = &track->playback;
    double cycles =
        ag_min(AG_FOLD_AT - fabs(playback->position), run->graph->last_mark + AG_FOLD_AT - playback->played);
    cycles = ag_min(cycles, run->graph->has_vast_clips ? 0 : AG_FOLD_AT);
    if (ag_is_one_shot(track->node) && !(playback->flags & AG_OVER)) cycles = ag_min(cycles, 1 - playback->played);
    if (ag_awaits_cues(track)) {
        const double place = ag_along(track, playback->position);
        cycles = ag_min(cycles, ag_cue_after(run->graph, track, place + AG_ROUNDING) - place);
    }
    if (track == ag_current_track(run)) cycles = ag_min(cycles, watch_candidates(run, track));
    if (cycles <= 2 * AG_ROUNDING || (run->graph->has_ramps && ag_ramp_is_moving(run, track))) return 0;
    /* Early rather than late: played and the position round apart as they go, and this is only a float. */
    return (float)ag_min((playback->played + cycles * (1 - 0x1p-14) - AG_ROUNDING) * (1 - 0x1p-23), 1e38);
}

/* A pose's is 0 times infinity. A quiet update moves too few cycles for either. */
void ag_keep_deltas_finite(ag_sample *sample, const ag_sample *end) {
    for (; sample < end; sample++)
        if (!isfinite(sample->delta)) sample->delta = isnan(sample->delta) ? 0 : copysignf(FLT_MAX, sample->delta);
}

void ag_settle(ag_run *run) {
    ag_layer_now *layer = run->layer;
    layer->involved = layer->duration > 0 || ag_is_driven(run->tracks[0].node);
    if (layer->duration > 0) layer->elapsed += run->dt - run->fade_start;
    if (run->graph->has_ramps) ag_move_ramps(run, run->dt);
    const float faded = ag_shown_fade(run->graph, layer, layer->elapsed);
    ag_sampling it = {.layer_weight = ag_layer_weight(&ag_graph_layers(run->graph)[run->index], run->instance->slots)};
    ag_sample *samples = run->output->samples + run->ends->samples;
    for (uint32_t i = 0; i < layer->count; i++) {
        ag_track *track = &run->tracks[i];
        ag_playback *playback = &track->playback;
        it.node = track->node;
        it.motions = ag_graph_motions(run->graph) + track->node->motions.first;
        it.blend = track->blend;
        it.from = track->jumped_from;
        const double driven_to = playback->position;
        ag_advance(playback, track->node, ag_last_step(run, track));
        if (ag_is_driven(track->node)) playback->position = driven_to;
        it.moved = playback->position - it.from;
        ag_fold(run->graph, playback);
        playback->wake = find_wake(run, track);
        layer->playbacks[i] = *playback;
        ag_write_ramp(run->graph, layer, i, track->ramp);
        it.to = playback->position;
        it.weight = ag_weight_in_fade(playback, faded, i == layer->current);
        it.id = playback->id;
        if (it.weight > 0) samples = ag_sample_playback(run->graph, &it, samples);
    }
    ag_keep_deltas_finite(run->output->samples + run->ends->samples, samples);
    run->ends->samples = (uint32_t)(samples - run->output->samples);
}
