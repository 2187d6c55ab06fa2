/* Clip events: a cursor that walks a node's cues in the direction of play, cycle after cycle. */
#include "eval/run.h"

/* In one update. A blend may hold millions for each one that it reports, cycle after cycle. */
enum { MOST_SILENT_CUES = 1 << 25 };

static const ag_node_event *cue_at(const ag_graph *graph, const ag_active_playback *active, uint32_t rank) {
    const ag_node_event *cues = ag_graph_node_events(graph) + active->node->node_events.first;
    return &cues[ag_is_backward(active) ? cues[rank].reverse : rank];
}

static double place_of(const ag_graph *graph, const ag_active_playback *active, double cycle, uint32_t rank) {
    return cycle + ag_along(active, cue_at(graph, active, rank)->phase);
}

static double cycle_of(const ag_active_playback *active, double place) {
    return active->node->loops ? floor(place) : 0;
}

/* The rank of the cycle's first cue beyond `place`; the number of cues if there is none. */
static uint32_t rank_after(const ag_graph *graph, const ag_active_playback *active, double cycle, double place) {
    uint32_t low = 0, high = active->node->node_events.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (place_of(graph, active, cycle, middle) > place)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

double ag_cue_after(const ag_graph *graph, const ag_active_playback *active, double place) {
    const double cycle = cycle_of(active, place);
    const uint32_t rank = rank_after(graph, active, cycle, place), count = active->node->node_events.count;
    if (rank < count) return place_of(graph, active, cycle, rank);
    return count && active->node->loops ? place_of(graph, active, cycle + 1, 0) : AG_NEVER;
}

double ag_cue_up_to(const ag_graph *graph, const ag_active_playback *active, double place) {
    const double cycle = cycle_of(active, place);
    const uint32_t rank = rank_after(graph, active, cycle, place), count = active->node->node_events.count;
    if (rank) return place_of(graph, active, cycle, rank - 1);
    return count && active->node->loops ? place_of(graph, active, cycle - 1, count - 1) : -AG_NEVER;
}

/* The heaviest state motion whose clip has events, and of equals the first in the file. */
static uint32_t find_loudest(const ag_graph *graph, const ag_active_playback *active) {
    const ag_node_event *cues = ag_graph_node_events(graph) + active->node->node_events.first,
                        *end = cues + active->node->node_events.count + active->node->pose_event_count;
    float most = 0;
    for (const ag_node_event *cue = cues; cue < end; cue++)
        most = ag_max_float(most, ag_motion_weight(&active->blend, cue->motion));
    const float enough = most * (1 - AG_EQUAL_WEIGHTS);
    const ag_node_event *first = NULL;
    for (const ag_node_event *cue = cues; cue < end; cue++)
        if (ag_motion_weight(&active->blend, cue->motion) >= enough && (!first || cue->order < first->order))
            first = cue;
    return first ? first->motion : 0;
}

static const ag_motion_def *motion_of(const ag_graph *graph, const ag_active_playback *active,
                                      const ag_node_event *cue) {
    return &ag_graph_motions(graph)[active->node->motions.first + cue->motion];
}

static bool is_heard(const ag_graph *graph, ag_active_playback *active, const ag_node_event *cue, double cycle) {
    if (ag_motion_weight(&active->blend, cue->motion) == 0) return false;
    if (cycle != 0 && !ag_graph_clips(graph)[motion_of(graph, active, cue)->sample.clip].loop) return false;
    if (active->node->all_events) return true;
    if (active->loudest == AG_NONE) active->loudest = find_loudest(graph, active);
    return cue->motion == active->loudest;
}

/* Moves the cursor on, if need be, to a cue that this update reports. */
static void find_heard(const ag_layer_update *update, ag_active_playback *active) {
    const uint32_t count = active->node->node_events.count;
    const double from = ag_along(active, active->playback.position);
    active->cue_time = AG_NEVER;
    for (uint32_t silent = 0; !ag_events_are_full(update); silent++, active->cue_rank++) {
        if (active->cue_rank == count) {
            if (!active->node->loops) return;
            active->cue_rank = 0;
            active->cue_cycle++;
        }
        /* After a silent cycle only cycle 0 can differ: there the clips that do not loop move too. */
        if (silent >= count && active->cue_cycle > 0) return;
        if (silent >= count && active->cue_cycle < 0) {
            active->cue_cycle = 0;
            active->cue_rank = 0;
        }
        const double time =
            ag_time_after(active, place_of(update->graph, active, active->cue_cycle, active->cue_rank) - from);
        if (time > update->dt + AG_LATE_END_SECONDS) return;
        if (is_heard(update->graph, active, cue_at(update->graph, active, active->cue_rank), active->cue_cycle)) {
            active->cue_time = time;
            return;
        }
        if (++update->output->silent_cues > MOST_SILENT_CUES) update->ends->overflow |= AG_OVERFLOW_EVENTS;
    }
}

void ag_seat_cues(ag_layer_update *update, ag_active_playback *active, double place, bool from_place_on) {
    if (!ag_awaits_cues(active)) return;
    active->cue_cycle = cycle_of(active, place + AG_ROUNDING_CYCLES);
    const double behind =
        AG_ROUNDING_CYCLES + active->speed * AG_SAME_INSTANT_SECONDS; /* a place from `sync` is no more exact */
    active->cue_rank =
        rank_after(update->graph, active, active->cue_cycle, place + (from_place_on ? -behind : AG_ROUNDING_CYCLES));
    find_heard(update, active);
}

static void record(ag_layer_update *update, const ag_active_playback *active, const ag_node_event *cue) {
    ag_event *event = ag_record_event(update, active, AG_EVENT_CLIP);
    if (!event) return;
    const ag_clip_event *moment = &ag_graph_clip_events(update->graph)[cue->clip_event];
    event->name = ag_event_name_text(update->graph, moment->name);
    event->name_id = moment->name;
    event->clip = motion_of(update->graph, active, cue)->sample.clip;
    event->value = moment->value;
    const float faded = ag_shown_fade_share(update->graph, update->layer, ag_fade_elapsed(update));
    event->weight = ag_motion_weight(&active->blend, cue->motion) *
                    ag_weight_in_fade(&active->playback, faded, active == ag_current_playback(update));
}

static bool is_due(const ag_layer_update *update, const ag_active_playback *active, bool new_cycle_too) {
    if (active->cue_time > update->horizon) return false;
    return new_cycle_too || place_of(update->graph, active, 0, active->cue_rank) > 0;
}

void ag_report_cues(ag_layer_update *update, ag_active_playback *active, bool new_cycle_too) {
    while (is_due(update, active, new_cycle_too) && !ag_events_are_full(update)) {
        record(update, active, cue_at(update->graph, active, active->cue_rank));
        active->cue_rank++;
        find_heard(update, active);
    }
}

void ag_report_poses(ag_layer_update *update, ag_active_playback *active) {
    const ag_node_event *cues =
        ag_graph_node_events(update->graph) + active->node->node_events.first + active->node->node_events.count;
    for (uint32_t i = 0; i < active->node->pose_event_count && !(active->playback.flags & AG_PLAYBACK_CANCELLED); i++)
        if (is_heard(update->graph, active, &cues[i], 0)) record(update, active, &cues[i]);
}

void ag_report_jump(ag_layer_update *update, const ag_active_playback *active) {
    ag_active_playback jump = *active;
    jump.playback.flags = active->playback.position < active->jumped_from ? AG_PLAYBACK_BACKWARD : 0;
    const double from =
        ag_along(&jump, active->jumped_from) + (active->is_new ? -1 : 1) * ag_driven_slack(active->jumped_from);
    const double to = ag_along(&jump, active->playback.position) + ag_driven_slack(active->playback.position);
    if (!active->node->node_events.count || active->playback.flags & AG_PLAYBACK_CANCELLED) return;
    double cycle = cycle_of(&jump, active->is_new ? to : from);
    for (uint32_t rank = rank_after(update->graph, &jump, cycle, from); !ag_events_are_full(update); rank++) {
        if (rank == active->node->node_events.count) {
            if (!active->node->loops) return;
            rank = 0;
            cycle++;
        }
        if (place_of(update->graph, &jump, cycle, rank) > to) return;
        if (is_heard(update->graph, &jump, cue_at(update->graph, &jump, rank), cycle))
            record(update, active, cue_at(update->graph, &jump, rank));
        else if (++update->output->silent_cues > MOST_SILENT_CUES)
            update->ends->overflow |= AG_OVERFLOW_EVENTS;
    }
}

void ag_skip_cues(ag_layer_update *update, ag_active_playback *active) {
    for (uint32_t left = active->node->node_events.count; left && is_due(update, active, false); left--) {
        active->cue_rank++;
        find_heard(update, active);
    }
}
