/* A playback's rate, and where it starts. */
#include "eval/run.h"
#include "eval/sync_points.h"

/* Cycles per second. Far beyond use, and low enough that no product with a time overflows. */
#define FASTEST 1e12

/* Returns whether its direction changed. */
static bool measure(const ag_layer_update *update, ag_active_playback *active) {
    const ag_slot *slots = update->instance->slots;
    active->node = &ag_graph_nodes(update->graph)[active->playback.node];
    active->blend = ag_blend_node(update->output, active->node, slots, active->room);
    const double rate = ag_rate_of(active->node, slots, active->blend.frequency);
    active->speed = ag_min(fabs(rate), FASTEST);
    active->start = update->now;
    active->loudest = AG_NONE;
    active->cue_time = AG_NEVER;
    const bool turned = rate != 0 && (rate < 0) != ag_is_backward(active);
    const unsigned flags =
        (active->playback.flags & ~(unsigned)AG_PLAYBACK_NO_CYCLE) ^ (turned ? AG_PLAYBACK_BACKWARD : 0U);
    active->playback.flags = (uint8_t)(flags | (active->blend.frequency == 0 ? AG_PLAYBACK_NO_CYCLE : 0U));
    return turned;
}

static double driven_position(const ag_layer_update *update, const ag_active_playback *active) {
    return ag_driven_position(update->graph, active->node, update->instance->slots);
}

void ag_continue_track(ag_layer_update *update, ag_active_playback *active, const ag_playback *playback) {
    active->playback = *playback;
    active->is_new = false;
    const bool turned = measure(update, active);
    const double place = ag_along(active, playback->position);
    active->jumped_from = playback->position;
    if (ag_is_driven(active->node)) active->playback.position = driven_position(update, active);
    if (turned && ag_is_one_shot(active->node)) {
        active->playback.played = place;
        active->playback.flags &= (uint8_t)~AG_PLAYBACK_OVER;
        if (place >= 1 - AG_ROUNDING_CYCLES) active->playback.flags |= AG_PLAYBACK_OVER;
    }
    ag_seat_cues(update, active, place, false);
}

void ag_ready_track(ag_layer_update *update, ag_active_playback *active, uint32_t node, uint32_t id) {
    active->playback = (ag_playback){.id = id, .node = (uint16_t)node};
    active->opacity_timer = (ag_opacity_timer){0, 0};
    measure(update, active);
}

void ag_start_track(ag_layer_update *update, ag_active_playback *active, double played) {
    active->playback.played = played;
    active->playback.position = ag_is_driven(active->node) ? driven_position(update, active) : ag_along(active, played);
    active->jumped_from = active->playback.position;
    active->is_new = true;
    ag_seat_cues(update, active, played, true);
}

/* A count of cycles that is whole at this instant is made exactly so, or its fraction might come out as almost 1. */
static double snapped(const ag_layer_update *update, const ag_active_playback *active, double cycles) {
    const double whole = floor(cycles + 0.5);
    return fabs(cycles - whole) <= active->speed * (update->horizon - update->now) + AG_ROUNDING_CYCLES ? whole
                                                                                                        : cycles;
}

void ag_resume_track(ag_layer_update *update, ag_active_playback *active) {
    active->playback.played -= floor(snapped(update, active, ag_played_at(active, update->now)));
    if (!(active->playback.flags & AG_PLAYBACK_CANCELLED)) return;
    active->playback.flags &= (uint8_t)~AG_PLAYBACK_CANCELLED;
    /* It was silent for the cues that it has reached, but is there for those of a new cycle. */
    const double moved = ag_moved_by(active, update->now), place = ag_along(active, active->playback.position) + moved;
    ag_seat_cues(update, active, snapped(update, active, place), moved > 0);
    ag_skip_cues(update, active);
}

/* The same place between like markers, or the same position if `to` has no such pair. */
static double match_marks(const ag_graph *graph, const ag_node_def *from, const ag_node_def *to, double position) {
    const ag_sync_position at = ag_locate_in_sync_points(graph, from, position + AG_ROUNDING_CYCLES);
    const ag_sync_point *source = ag_graph_sync_points(graph) + from->sync_points.first + at.segment;
    const uint32_t segments = to->sync_points.count - 1;
    for (uint32_t i = 0; i < segments; i++) {
        const ag_sync_point *mark = ag_graph_sync_points(graph) + to->sync_points.first + (at.segment + i) % segments;
        if (mark[0].name != source[0].name || mark[1].name != source[1].name) continue;
        const double share = ag_max(at.share - AG_ROUNDING_CYCLES * source->per_position, 0);
        const double place = mark[0].position + share * (mark[1].position - mark[0].position);
        return to->sync_points_loop ? ag_max(ag_fraction(place + AG_ROUNDING_CYCLES) - AG_ROUNDING_CYCLES, 0) : place;
    }
    return position;
}

double ag_played_in_sync(const ag_layer_update *update, const ag_active_playback *from, const ag_active_playback *to) {
    const double moved = ag_moved_by(from, update->now);
    double position = from->playback.position;
    if (!ag_is_driven(from->node)) position = snapped(update, from, position + (ag_is_backward(from) ? -moved : moved));
    position = from->node->loops ? ag_fraction(position) : ag_clamp(position, 0, 1);
    if (from->node->sync_points.count && to->node->sync_points.count)
        position = match_marks(update->graph, from->node, to->node, position);
    const double played = ag_along(to, position);
    return to->node->loops && played >= 1 ? 0 : played;
}
