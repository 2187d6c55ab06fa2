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
static double last_passed(ag_layer_update *update, const ag_active_playback *active) {
    const double reach = ag_moved_by(active, update->dt + AG_LATE_END_SECONDS), played = active->playback.played;
    double last = ag_is_one_shot(active->node) && played + reach >= 1 ? ag_max(1 - played, 0) : 0;
    if (ag_awaits_cues(active)) {
        const double from = ag_along(active, active->playback.position);
        last = ag_max(last, ag_cue_up_to(update->graph, active, from + reach) - from);
    }
    if (active != ag_current_playback(update) || !active->node->has_exit_times) return last;
    ag_candidate_iterator sweep = {update->graph, active->node, 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&sweep));) {
        const double mark = mark_up_to(transition, played + reach);
        if (mark >= 0) last = ag_max(last, mark - played);
    }
    return last;
}

/* A playback that met a mark at the last instant stops exactly on it, so that later updates find it reached, and do not
 * meet it again. */
double ag_last_step(ag_layer_update *update, const ag_active_playback *active) {
    const double passed = last_passed(update, active);
    const bool stops_on_it =
        passed > AG_ROUNDING_CYCLES && passed >= ag_moved_by(active, update->dt - AG_SAME_INSTANT_SECONDS);
    const double cycles = stops_on_it ? passed : ag_moved_by(active, update->dt);
    return ag_is_backward(active) ? -cycles : cycles;
}

void ag_fold(const ag_graph *graph, ag_playback *playback) {
    if (fabs(playback->position) >= AG_FOLD_AT)
        playback->position = (playback->position < 0 ? -AG_FOLD_AT : AG_FOLD_AT) / 2 + ag_fraction(playback->position);
    if (playback->played >= graph->last_exit_time + AG_FOLD_AT)
        playback->played = floor(graph->last_exit_time) + AG_FOLD_AT / 2 + ag_fraction(playback->played);
    playback->played = ag_max(playback->played, 0);
}

/* Notes which conditions hold, and returns the cycles to the next mark of any transition. */
static double watch_candidates(ag_layer_update *update, const ag_active_playback *active) {
    const double played = active->playback.played;
    ag_layer_instance *layer = update->layer;
    double nearest = update->restless ? 0 : AG_NEVER;
    layer->condition_bits = 0;
    layer->recheck_mask = 0;
    ag_candidate_iterator sweep = {update->graph, active->node, 0};
    uint32_t bit = 1;
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&sweep)); bit <<= 1) {
        if (active->node->has_exit_times)
            nearest = ag_min(nearest, mark_after(transition, played + AG_ROUNDING_CYCLES) - played);
        if (!ag_condition_holds(update->graph, transition, update->instance->slots, update->index)) continue;
        layer->condition_bits |= bit;
        if (!bit) layer->recheck_mask |= transition->dirty_mask;
        if (!ag_can_be_current(&ag_graph_nodes(update->graph)[transition->to]))
            layer->recheck_mask |= ag_graph_layers(update->graph)[update->index].route_variables;
    }
    layer->dirty_mask = active->node->dirty_mask | layer->recheck_mask | AG_DIRTY_REQUEST;
    return nearest;
}

static float find_wake(ag_layer_update *update, const ag_active_playback *active) {
    const ag_playback *playback = &active->playback;
    double cycles =
        ag_min(AG_FOLD_AT - fabs(playback->position), update->graph->last_exit_time + AG_FOLD_AT - playback->played);
    cycles = ag_min(cycles, AG_FOLD_AT);
    if (ag_is_one_shot(active->node) && !(playback->flags & AG_PLAYBACK_OVER))
        cycles = ag_min(cycles, 1 - playback->played);
    if (ag_awaits_cues(active)) {
        const double place = ag_along(active, playback->position);
        cycles = ag_min(cycles, ag_cue_after(update->graph, active, place + AG_ROUNDING_CYCLES) - place);
    }
    if (active == ag_current_playback(update)) cycles = ag_min(cycles, watch_candidates(update, active));
    if (cycles <= 2 * AG_ROUNDING_CYCLES || (update->graph->has_opacity_timers && ag_ramp_is_moving(update, active)))
        return 0;
    /* Early rather than late: played and the position round apart as they go, and this is only a float. */
    return (float)ag_min((playback->played + cycles * (1 - 0x1p-14) - AG_ROUNDING_CYCLES) * (1 - 0x1p-23), 1e38);
}

/* A pose's is 0 times infinity. A quiet update moves too few cycles for either. */
void ag_keep_deltas_finite(ag_sample *sample, const ag_sample *end) {
    for (; sample < end; sample++)
        if (!isfinite(sample->delta)) sample->delta = isnan(sample->delta) ? 0 : copysignf(FLT_MAX, sample->delta);
}

void ag_settle(ag_layer_update *update) {
    ag_layer_instance *layer = update->layer;
    layer->is_fading_or_driven = layer->duration > 0 || ag_is_driven(update->playbacks[0].node);
    if (layer->duration > 0) layer->elapsed += update->dt - update->fade_start;
    if (update->graph->has_opacity_timers) ag_move_ramps(update, update->dt);
    const float faded = ag_shown_fade_share(update->graph, layer, layer->elapsed);
    ag_sampling it = {.layer_weight =
                          ag_layer_weight(&ag_graph_layers(update->graph)[update->index], update->instance->slots)};
    ag_sample *samples = update->output->samples + update->ends->samples;
    for (uint32_t i = 0; i < layer->count; i++) {
        ag_active_playback *active = &update->playbacks[i];
        ag_playback *playback = &active->playback;
        it.node = active->node;
        it.motions = ag_graph_motions(update->graph) + active->node->motions.first;
        it.blend = active->blend;
        it.from = active->jumped_from;
        const double driven_to = playback->position;
        ag_advance(playback, active->node, ag_last_step(update, active));
        if (ag_is_driven(active->node)) playback->position = driven_to;
        it.moved = playback->position - it.from;
        ag_fold(update->graph, playback);
        playback->next_event_at = find_wake(update, active);
        layer->playbacks[i] = *playback;
        ag_write_opacity_timer(update->graph, layer, i, active->opacity_timer);
        it.to = playback->position;
        it.weight = ag_weight_in_fade(playback, faded, i == layer->current);
        it.id = playback->id;
        if (it.weight > 0) samples = ag_sample_playback(update->graph, &it, samples);
    }
    ag_keep_deltas_finite(update->output->samples + update->ends->samples, samples);
    update->ends->samples = (uint32_t)(samples - update->output->samples);
}
