/* A playback's rate for this update, and where a new one starts. */
#include "eval/node_events.h"
#include "eval/sync_points.h"

AG_NOINLINE static void set_up_pace(const ag_layer_update *update, ag_active_playback *active) {
    active->pace = ag_pace_of_blend(update->instance, active->choice, &active->blend);
    active->speed = ag_min(active->speed / active->pace.length, AG_FASTEST);
}

double ag_even_to_cycles(const ag_active_playback *active, double even_cycles) {
    const double sign = ag_is_backward(active) ? -1 : 1;
    return sign * ag_from_even_cycles(&active->pace, active->playback.position, sign * even_cycles);
}

double ag_cycles_to_even(const ag_active_playback *active, double cycles) {
    return fabs(ag_to_even_cycles(&active->pace, active->playback.position, ag_is_backward(active) ? -cycles : cycles));
}

/* Sets the playback up for the rest of this update: its blend, speed and direction, from now on. Returns whether the
 * direction has changed. */
static bool set_up_rate(const ag_layer_update *update, ag_active_playback *active) {
    const ag_cell *cells = update->instance->cells;
    active->choice = &ag_graph_choices(update->graph)[active->playback.choice];
    active->blend = ag_blend_node(update->output, active->choice, cells, active->weights);
    const double rate =
        ag_rate_of(active->choice, cells, active->blend.frequency) * (double)ag_playback_speed(&active->playback);
    active->speed = ag_min(fabs(rate), AG_FASTEST);
    active->pace.starts = NULL;
    if (AG_UNLIKELY(active->choice->has_paces)) set_up_pace(update, active);
    active->start = update->now;
    active->has_stale_windows = active->open != NULL;
    active->event_source = AG_NONE;
    active->event_time = AG_NEVER;

    const bool has_turned = rate != 0 && (rate < 0) != ag_is_backward(active);
    if (has_turned) active->playback.flags ^= AG_PLAYBACK_BACKWARD;
    active->playback.flags &= (uint8_t)~AG_PLAYBACK_NO_CYCLE;
    if (active->blend.frequency == 0) active->playback.flags |= AG_PLAYBACK_NO_CYCLE;
    return has_turned;
}

/* Its played count and its flags must be final. */
static void find_finish_time(ag_active_playback *active) {
    if (!ag_is_one_shot(active->choice) || active->playback.flags & AG_PLAYBACK_OVER)
        active->finish_time = AG_NEVER;
    else
        active->finish_time =
            active->playback.flags & AG_PLAYBACK_NO_CYCLE ? active->start : ag_time_of_played(active, 1);
}

static double driven_position(const ag_layer_update *update, const ag_active_playback *active) {
    return ag_driven_position(update->graph, active->choice, update->instance->cells);
}

void ag_continue_playback(ag_layer_update *update, ag_active_playback *active, const ag_playback *playback) {
    active->playback = *playback;
    active->is_new = false;
    const bool has_turned = set_up_rate(update, active);
    const double along = ag_along_play(active, playback->position);
    active->start_position = playback->position;
    if (ag_is_driven(active->choice)) active->playback.position = driven_position(update, active);
    /* A one-shot that turns round, as a door does, counts what it has played from its other end. */
    if (has_turned && ag_is_one_shot(active->choice)) {
        active->playback.played = along;
        active->playback.flags &= (uint8_t)~AG_PLAYBACK_OVER;
        if (along >= 1 - AG_ROUNDING_CYCLES) active->playback.flags |= AG_PLAYBACK_OVER;
    }
    find_finish_time(active);
    ag_seek_events(update, active, along, false);
}

void ag_prepare_playback(ag_layer_update *update, ag_active_playback *active, uint32_t choice, float speed,
                         uint32_t id) {
    active->playback = (ag_playback){.id = id, .choice = (uint16_t)choice};
    ag_set_playback_speed(&active->playback, speed);
    if (active->open) active->open->count = 0;
    active->opacity_timer = (ag_opacity_timer){0, 0};
    set_up_rate(update, active);
}

void ag_start_playback(ag_layer_update *update, ag_active_playback *active, double played) {
    active->playback.played = played;
    active->playback.position =
        ag_is_driven(active->choice) ? driven_position(update, active) : ag_along_play(active, played);
    active->start_position = active->playback.position;
    active->is_new = true;
    find_finish_time(active);
    ag_seek_events(update, active, played, true);
}

/* A count of cycles that is whole at this instant is made exactly so. Otherwise its fraction could be almost 1. */
static double snap_to_whole(const ag_layer_update *update, const ag_active_playback *active, double cycles) {
    const double whole = floor(cycles + 0.5);
    const double tolerance = active->speed * (update->instant_end - update->now) + AG_ROUNDING_CYCLES;
    return fabs(cycles - whole) <= tolerance ? whole : cycles;
}

void ag_resume_playback(ag_layer_update *update, ag_active_playback *active) {
    AG_ASSERT(active->choice->loops);
    active->playback.played -= floor(snap_to_whole(update, active, ag_played_at(active, update->now)));
    if (!(active->playback.flags & AG_PLAYBACK_CANCELLED)) return;
    active->playback.flags &= (uint8_t)~AG_PLAYBACK_CANCELLED;
    active->has_stale_windows = active->open != NULL;
    /* It reports events again from here on. Those of this instant come before the transition, when it was still
     * cancelled, so they are skipped. An event at the start of a new cycle comes after the transition, and is kept. If
     * the playback has not moved in this update, though, that event belonged to the last one. */
    const double moved = ag_cycles_by(active, update->now);
    const double along = ag_along_play(active, active->playback.position) + moved;
    ag_seek_events(update, active, snap_to_whole(update, active, along), moved > 0);
    ag_skip_due_events(update, active);
}

/* The position in `to` that lies between the same two markers as `position` does in `from`, and as far between them.
 * It is the same position if `to` has no such pair of markers. */
static double match_sync_points(const ag_graph *graph, const ag_choice_def *from, const ag_choice_def *to,
                                double position) {
    const ag_sync_position at = ag_locate_in_sync_points(graph, from, position + AG_ROUNDING_CYCLES);
    const ag_sync_point *source = ag_graph_sync_points(graph) + from->sync_points.first + at.segment;
    const uint32_t segments = to->sync_points.count - 1;
    for (uint32_t i = 0; i < segments; i++) {
        const ag_sync_point *point = ag_graph_sync_points(graph) + to->sync_points.first + (at.segment + i) % segments;
        if (point[0].name != source[0].name || point[1].name != source[1].name) continue;
        const double share = ag_max(at.share - AG_ROUNDING_CYCLES * source->per_position, 0);
        const double matched = point[0].position + share * (point[1].position - point[0].position);
        return to->sync_points_loop ? ag_max(ag_fraction(matched + AG_ROUNDING_CYCLES) - AG_ROUNDING_CYCLES, 0)
                                    : matched;
    }
    return position;
}

double ag_played_in_sync(const ag_layer_update *update, const ag_active_playback *from, const ag_active_playback *to) {
    const double moved = ag_cycles_by(from, update->now);
    double position = from->playback.position;
    if (!ag_is_driven(from->choice))
        position = snap_to_whole(update, from, position + (ag_is_backward(from) ? -moved : moved));
    position = from->choice->loops ? ag_fraction(position) : ag_clamp(position, 0, 1);
    if (from->choice->sync_points.count && to->choice->sync_points.count)
        position = match_sync_points(update->graph, from->choice, to->choice, position);
    const double played = ag_along_play(to, position);
    return to->choice->loops && played >= 1 - AG_ROUNDING_CYCLES ? 0 : played;
}

ag_played_clip ag_heaviest_clip(const ag_graph *graph, const ag_active_playback *active) {
    const uint32_t index = ag_heaviest_motion(graph, active->choice, &active->blend);
    if (index == AG_NONE) return (ag_played_clip){.clip = AG_NO_ID};
    const ag_motion_def *motion = &ag_graph_motions(graph)[active->choice->motions.first + index];
    return (ag_played_clip){motion->sample.clip, motion->sample.mirror,
                            ag_is_reversed(motion) != ag_is_backward(active)};
}
