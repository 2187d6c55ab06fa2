#include "eval/end_update.h"

#include "eval/calls.h"
#include "eval/condition.h"
#include "eval/mid_fade.h"
#include "eval/node_events.h"
#include "eval/transition_scan.h"
#include "eval/variants.h"
#include "eval/waits.h"
#include "eval/windows.h"

#include <string.h>

/* `fast_until_played` must err on the early side, so it is made smaller in two ways. Rounding makes a playback's
 * position and its played count drift apart, by far less than this share of the cycles that it plays. */
#define DRIFT_SHARE 0x1p-14
/* Storing the result as a float may round it up by this share. */
#define FLOAT_ROUNDING_SHARE 0x1p-23
#define LARGE_FLOAT 1e38

/* ---- A transition's bounds: the played counts at which it starts or stops holding ---- */

static bool has_bounds(const ag_transition_def *transition) {
    return transition->exit_time >= 0 || transition->until < AG_NEVER;
}

/* Negative if there is none. */
static double last_bound_up_to(const ag_transition_def *transition, double played) {
    const double until = transition->until <= played ? transition->until : -1;
    if (transition->exit_time > played) return until;
    return ag_max(until,
                  transition->every_loop ? ag_next_loop_exit_time(transition, played) - 1 : transition->exit_time);
}

/* Infinite if there is none. */
static double first_bound_after(const ag_transition_def *transition, double played) {
    const double until = transition->until > played ? transition->until : AG_NEVER;
    if (!transition->every_loop && transition->exit_time <= played) return until;
    return ag_min(until, ag_next_loop_exit_time(transition, played));
}

/* ---- Moving a playback ---- */

/* The cycles from its start to the last event, one-shot's end or transition's bound that this update reaches; or 0. */
static double cycles_to_last_reached(ag_layer_update *update, const ag_active_playback *active) {
    const double reach = ag_cycles_by(active, update->dt + AG_LATE_END_SECONDS), played = active->playback.played;
    double last = ag_is_one_shot(active->choice) && played + reach >= 1 ? ag_max(1 - played, 0) : 0;
    if (ag_awaits_events(active)) {
        const double from = ag_along_play(active, active->playback.position);
        last = ag_max(last, ag_last_event_up_to(update->graph, active, from + reach) - from);
    }
    if (active != ag_current_playback(update) || !ag_node_of(update, active)->has_exit_times) return last;
    ag_candidate_iterator candidates = {update->graph, ag_node_of(update, active), 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates));) {
        if (!has_bounds(transition)) continue;
        const double bound = last_bound_up_to(transition, played + reach);
        if (bound >= 0) last = ag_max(last, bound - played);
    }
    return last;
}

/* The update's last instant may have reached something that lies slightly beyond `dt`. The playback then stops exactly
 * on it, so that the next update finds it passed and does not report it again. */
double ag_cycles_to_end(ag_layer_update *update, const ag_active_playback *active) {
    const double reached = cycles_to_last_reached(update, active);
    const bool stops_there =
        reached > AG_ROUNDING_CYCLES && reached >= ag_cycles_by(active, update->dt - AG_SAME_INSTANT_SECONDS);
    const double cycles = stops_there ? reached : ag_cycles_by(active, update->dt);
    return ag_is_backward(active) ? -cycles : cycles;
}

/* The position and the played count keep their fractions. The position stays far from cycle 0, in which a clip that
 * plays once would play again. The played count stays beyond every exit time. */
void ag_fold_cycles(const ag_graph *graph, ag_playback *playback) {
    if (fabs(playback->position) >= AG_FOLD_AT)
        playback->position = (playback->position < 0 ? -AG_FOLD_AT : AG_FOLD_AT) / 2 + ag_fraction(playback->position);
    if (playback->played >= graph->last_exit_time + AG_FOLD_AT)
        playback->played = floor(graph->last_exit_time) + AG_FOLD_AT / 2 + ag_fraction(playback->played);
    playback->played = ag_max(playback->played, 0);
}

void ag_keep_deltas_finite(ag_sample *sample, const ag_sample *end) {
    for (; sample < end; sample++)
        if (!isfinite(sample->delta)) sample->delta = isnan(sample->delta) ? 0 : copysignf(FLT_MAX, sample->delta);
}

/* ---- What the next fast path needs. The playbacks have been moved to the update's end. ---- */

/* Sets the layer's `condition_bits`, `recheck_mask` and `dirty_mask`. Returns the cycles from the current playback to
 * the next bound of any candidate. */
static double note_candidates(ag_layer_update *update, const ag_active_playback *current) {
    const ag_graph *graph = update->graph;
    const ag_node_def *node = ag_node_of(update, current);
    const double played = current->playback.played;
    ag_layer_instance *layer = update->layer;
    double nearest = update->has_deferred ? 0 : AG_NEVER;
    uint32_t condition_bits = 0, recheck_mask = 0;
    const uint32_t may_hold = update->may_hold;
    ag_candidate_iterator candidates = {graph, node, 0};
    uint32_t bit = 1; /* becomes 0 after the first 32 candidates */
    const bool has_work = may_hold || node->has_exit_times;
    for (const ag_transition_def *transition; has_work && (transition = ag_next_candidate(&candidates)); bit <<= 1) {
        if (has_bounds(transition))
            nearest = ag_min(nearest, first_bound_after(transition, played + AG_ROUNDING_CYCLES) - played);
        const uint32_t id = (uint32_t)(transition - ag_graph_transitions(graph));
        if (!(may_hold >> id % 32 & 1) ||
            !ag_condition_holds(graph, transition, update->instance->cells, update->index))
            continue;
        condition_bits |= bit;
        if (!bit) recheck_mask |= transition->dirty_mask;
        if (!ag_can_be_current(&ag_graph_nodes(graph)[transition->to]))
            recheck_mask |= ag_graph_layers(graph)[update->index].route_variables;
    }
    layer->condition_bits = condition_bits;
    layer->recheck_mask = recheck_mask;
    layer->dirty_mask = node->dirty_mask | recheck_mask | AG_DIRTY_REQUEST;
    return nearest;
}

/* The fast path does not advance opacity timers. */
static bool opacity_is_changing(ag_layer_update *update, const ag_active_playback *active) {
    const double away_at_rest = active == ag_current_playback(update) ? 0 : (double)active->choice->fade_out;
    return active->opacity_timer.age < (double)active->choice->fade_in || active->opacity_timer.away != away_at_rest;
}

/* Whether the next update has work that the fast path does not do, whatever its `dt`. */
static bool needs_full_path(ag_layer_update *update, const ag_active_playback *active) {
    if (update->graph->has_opacity_timers && opacity_is_changing(update, active)) return true;
    if (ag_needs_mid_fade(update->graph, update->layer, active->choice)) return true;
    return active->choice->windows.count &&
           (ag_events_are_full(update) || ag_windows_depend_on_blend(update->graph, active));
}

/* `cycles_to_bound` is the distance to the next exit time or `until` that concerns this playback. */
static float find_fast_until_played(ag_layer_update *update, const ag_active_playback *active, double cycles_to_bound) {
    const ag_playback *playback = &active->playback;
    /* The fast path does not fold cycles either. */
    double cycles =
        ag_min(AG_FOLD_AT - fabs(playback->position), update->graph->last_exit_time + AG_FOLD_AT - playback->played);
    if (ag_is_one_shot(active->choice) && !(playback->flags & AG_PLAYBACK_OVER))
        cycles = ag_min(cycles, 1 - playback->played);
    if (ag_awaits_events(active)) {
        const double along = ag_along_play(active, playback->position);
        cycles = ag_min(cycles, ag_first_event_after(update->graph, active, along + AG_ROUNDING_CYCLES) - along);
    }
    cycles = ag_min(cycles, cycles_to_bound);
    if (cycles <= 2 * AG_ROUNDING_CYCLES || needs_full_path(update, active)) return 0;
    const double played = playback->played + cycles * (1 - DRIFT_SHARE) - AG_ROUNDING_CYCLES;
    return (float)ag_min(played * (1 - FLOAT_ROUNDING_SHARE), LARGE_FLOAT);
}

/* ---- The layer ---- */

/* Moves a playback to the update's end, and stores it in the instance. Returns the signed cycles that it moved. */
static double store_playback(ag_layer_update *update, uint32_t index) {
    ag_active_playback *active = &update->playbacks[index];
    ag_playback *playback = &active->playback;
    const double driven_to = playback->position;
    ag_advance(playback, active->choice, ag_cycles_to_end(update, active));
    if (ag_is_driven(active->choice)) playback->position = driven_to; /* time moves only its played count */
    const double moved = playback->position - active->start_position;
    ag_fold_cycles(update->graph, playback);
    const double cycles_to_bound = index == update->layer->current ? note_candidates(update, active) : AG_NEVER;
    ag_playback *stored = &update->layer->playbacks[index];
    *stored = *playback;
    if (!playback->speed_sign) stored->fast_until_played = find_fast_until_played(update, active, cycles_to_bound);
    ag_write_opacity_timer(update->graph, update->layer, index, active->opacity_timer);
    if (active->open)
        memcpy(ag_edit_open_windows(update->graph, update->layer, index), active->open,
               ag_open_windows_size(update->graph));
    return moved;
}

/* What must see the playbacks at the update's last instant, before they are moved there. If the output is full, the
 * edges of windows have gone unreported, and those that have been left are closed now. */
static void look_at_last_instant(ag_layer_update *update) {
    ag_move_to_instant(update, update->dt);
    /* A result that no scan has seen leaves a scan for the next update. */
    if (update->graph->calls.count && ag_evaluate_calls(update)) update->has_deferred = true;
    for (uint32_t i = 0; update->graph->most_open_windows && ag_events_are_full(update) && i < update->layer->count;
         i++)
        ag_settle_windows(update, &update->playbacks[i]);
}

void ag_end_layer_update(ag_layer_update *update) {
    const ag_graph *graph = update->graph;
    ag_layer_instance *layer = update->layer;
    AG_ASSERT(layer->count == 1 || layer->duration > 0);
    if (graph->calls.count || graph->most_open_windows) look_at_last_instant(update);
    ag_layer_counters *counters = ag_edit_counters(graph, layer);
    if (counters) ag_store_wait(update, counters);
    layer->needs_long_way = ag_needs_long_way(update->instance, layer, update->playbacks[0].choice);
    if (layer->duration > 0) layer->elapsed += update->dt - update->fade_time;
    if (graph->has_opacity_timers) ag_advance_opacity_timers(update, update->dt);

    const float fade_share = ag_shown_fade_share(graph, layer, layer->elapsed);
    const float layer_weight = ag_layer_weight(&ag_graph_layers(graph)[update->index], update->instance->cells);
    const float variants_left = graph->variants.count ? ag_variant_fade_left(update->instance, 0) : 0;
    ag_sample *const first = update->output->samples + update->ends->samples, *end = first;
    for (uint32_t i = 0; i < layer->count; i++) {
        const double moved = store_playback(update, i);
        const ag_active_playback *active = &update->playbacks[i];
        const ag_sampling sampling = {.choice = active->choice,
                                      .motions = ag_graph_motions(graph) + active->choice->motions.first,
                                      .blend = active->blend,
                                      .from = active->start_position,
                                      .to = active->playback.position,
                                      .moved = moved,
                                      .weight = ag_weight_in_fade(&active->playback, fade_share, i == layer->current),
                                      .layer_weight = layer_weight,
                                      .id = active->playback.id};
        ag_sample *const own = end;
        if (AG_UNLIKELY(variants_left > 0))
            end = ag_sample_in_variants(update->instance, sampling, variants_left, end);
        else if (sampling.weight > 0)
            end = ag_sample_playback(graph, &sampling, end);
        if (ag_needs_mid_fade(graph, layer, active->choice))
            ag_mark_mid_fade(update->instance, layer, &active->playback, &sampling, own, end);
    }
    ag_keep_deltas_finite(first, end);
    update->ends->samples = (uint32_t)(end - update->output->samples);
    AG_ASSERT(update->ends->samples - update->ends[-1].samples <= graph->max_samples);
}
