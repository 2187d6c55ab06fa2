/* A playback's rate, and where it starts. */
#include "eval/marks.h"
#include "eval/run.h"

/* Cycles per second. Far beyond use, and low enough that no product with a time overflows. */
#define FASTEST 1e12

/* Returns whether its direction changed. */
static bool measure(const ag_run *run, ag_track *track) {
    const ag_slot *slots = run->instance->slots;
    track->node = &ag_graph_nodes(run->graph)[track->playback.node];
    track->blend = ag_blend_node(run->output, track->node, slots, track->room);
    const double rate = ag_rate_of(track->node, slots, track->blend.frequency);
    track->speed = ag_min(fabs(rate), FASTEST);
    track->start = run->now;
    track->loudest = AG_NONE;
    track->cue_time = AG_NEVER;
    const bool turned = rate != 0 && (rate < 0) != ag_is_backward(track);
    const unsigned flags = (track->playback.flags & ~(unsigned)AG_NO_CYCLE) ^ (turned ? AG_BACKWARD : 0U);
    track->playback.flags = (uint8_t)(flags | (track->blend.frequency == 0 ? AG_NO_CYCLE : 0U));
    return turned;
}

static double driven_position(const ag_run *run, const ag_track *track) {
    return ag_driven_position(run->graph, track->node, run->instance->slots);
}

void ag_continue_track(ag_run *run, ag_track *track, const ag_playback *playback) {
    track->playback = *playback;
    track->is_new = false;
    const bool turned = measure(run, track);
    const double place = ag_along(track, playback->position);
    track->jumped_from = playback->position;
    if (ag_is_driven(track->node)) track->playback.position = driven_position(run, track);
    if (turned && ag_is_one_shot(track->node)) {
        track->playback.played = place;
        track->playback.flags &= (uint8_t)~AG_OVER;
        if (place >= 1 - AG_ROUNDING) track->playback.flags |= AG_OVER;
    }
    ag_seat_cues(run, track, place, false);
}

void ag_ready_track(ag_run *run, ag_track *track, uint32_t node, uint32_t id) {
    track->playback = (ag_playback){.id = id, .node = (uint16_t)node};
    track->ramp = (ag_ramp){0, 0};
    measure(run, track);
}

void ag_start_track(ag_run *run, ag_track *track, double played) {
    track->playback.played = played;
    track->playback.position = ag_is_driven(track->node) ? driven_position(run, track) : ag_along(track, played);
    track->jumped_from = track->playback.position;
    track->is_new = true;
    ag_seat_cues(run, track, played, true);
}

/* A count of cycles that is whole at this instant is made exactly so, or its fraction might come out as almost 1. */
static double snapped(const ag_run *run, const ag_track *track, double cycles) {
    const double whole = floor(cycles + 0.5);
    return fabs(cycles - whole) <= track->speed * (run->horizon - run->now) + AG_ROUNDING ? whole : cycles;
}

void ag_resume_track(ag_run *run, ag_track *track) {
    track->playback.played -= floor(snapped(run, track, ag_played_at(track, run->now)));
    if (!(track->playback.flags & AG_CANCELLED)) return;
    track->playback.flags &= (uint8_t)~AG_CANCELLED;
    /* It was silent for the cues that it has reached, but is there for those of a new cycle. */
    const double moved = ag_moved_by(track, run->now), place = ag_along(track, track->playback.position) + moved;
    ag_seat_cues(run, track, snapped(run, track, place), moved > 0);
    ag_skip_cues(run, track);
}

/* The same place between like markers, or the same position if `to` has no such pair. */
static double match_marks(const ag_graph *graph, const ag_node_def *from, const ag_node_def *to, double position) {
    const ag_between at = ag_locate(graph, from, position + AG_ROUNDING);
    const ag_mark *source = ag_graph_marks(graph) + from->marks.first + at.segment;
    const uint32_t segments = to->marks.count - 1;
    for (uint32_t i = 0; i < segments; i++) {
        const ag_mark *mark = ag_graph_marks(graph) + to->marks.first + (at.segment + i) % segments;
        if (mark[0].name != source[0].name || mark[1].name != source[1].name) continue;
        const double share = ag_max(at.share - AG_ROUNDING * source->per_position, 0);
        const double place = mark[0].position + share * (mark[1].position - mark[0].position);
        return to->marks_loop ? ag_max(ag_fraction(place + AG_ROUNDING) - AG_ROUNDING, 0) : place;
    }
    return position;
}

double ag_played_in_sync(const ag_run *run, const ag_track *from, const ag_track *to) {
    const double moved = ag_moved_by(from, run->now);
    double position = from->playback.position;
    if (!ag_is_driven(from->node)) position = snapped(run, from, position + (ag_is_backward(from) ? -moved : moved));
    position = from->node->loops ? ag_fraction(position) : ag_clamp(position, 0, 1);
    if (from->node->marks.count && to->node->marks.count)
        position = match_marks(run->graph, from->node, to->node, position);
    const double played = ag_along(to, position);
    return to->node->loops && played >= 1 ? 0 : played;
}
