#include "eval/node_events.h"

/* Limits the work that one update spends on skipping events. Only the heaviest motion of a blend reports its events,
 * and the others may have millions, in every cycle. */
enum { MOST_SKIPPED_EVENTS = 1 << 25 };

/* ---- Where the events lie. An `index` counts within a cycle, in the direction of play. ---- */

static const ag_node_event *event_at(const ag_graph *graph, const ag_active_playback *active, uint32_t index) {
    AG_ASSERT(index < active->node->node_events.count);
    const ag_node_event *events = ag_graph_node_events(graph) + active->node->node_events.first;
    return &events[ag_is_backward(active) ? events[index].reverse : index];
}

static double position_of_event(const ag_graph *graph, const ag_active_playback *active, double cycle, uint32_t index) {
    return cycle + ag_along_play(active, event_at(graph, active, index)->phase);
}

static double cycle_of(const ag_active_playback *active, double along) {
    return active->node->loops ? floor(along) : 0;
}

/* The cycle's first event beyond `along`; the number of events if there is none. */
static uint32_t index_after(const ag_graph *graph, const ag_active_playback *active, double cycle, double along) {
    uint32_t low = 0, high = active->node->node_events.count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (position_of_event(graph, active, cycle, middle) > along)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

double ag_first_event_after(const ag_graph *graph, const ag_active_playback *active, double along) {
    const double cycle = cycle_of(active, along);
    const uint32_t index = index_after(graph, active, cycle, along), count = active->node->node_events.count;
    if (index < count) return position_of_event(graph, active, cycle, index);
    return count && active->node->loops ? position_of_event(graph, active, cycle + 1, 0) : AG_NEVER;
}

double ag_last_event_up_to(const ag_graph *graph, const ag_active_playback *active, double along) {
    const double cycle = cycle_of(active, along);
    const uint32_t index = index_after(graph, active, cycle, along), count = active->node->node_events.count;
    if (index) return position_of_event(graph, active, cycle, index - 1);
    return count && active->node->loops ? position_of_event(graph, active, cycle - 1, count - 1) : -AG_NEVER;
}

/* ---- Which of them are reported ---- */

/* The heaviest motion whose clip has events, and of equals the first in the file. */
static uint32_t find_event_source(const ag_graph *graph, const ag_active_playback *active) {
    const ag_node_event *events = ag_graph_node_events(graph) + active->node->node_events.first;
    const ag_node_event *end = events + active->node->node_events.count + active->node->zero_length_event_count;
    float most = 0;
    for (const ag_node_event *event = events; event < end; event++)
        most = ag_max_float(most, ag_motion_weight(&active->blend, event->motion));
    const float enough = most * (1 - AG_EQUAL_WEIGHTS);
    const ag_node_event *first = NULL;
    for (const ag_node_event *event = events; event < end; event++)
        if (ag_motion_weight(&active->blend, event->motion) >= enough && (!first || event->order < first->order))
            first = event;
    return first ? first->motion : 0;
}

static ag_clip clip_of(const ag_graph *graph, const ag_active_playback *active, const ag_node_event *event) {
    return ag_graph_motions(graph)[active->node->motions.first + event->motion].sample.clip;
}

/* A clip that plays once may share a looping node. It moves only in the node's cycle 0. */
static bool is_reported(const ag_graph *graph, ag_active_playback *active, const ag_node_event *event, double cycle) {
    if (ag_motion_weight(&active->blend, event->motion) == 0) return false;
    if (cycle != 0 && !ag_graph_clips(graph)[clip_of(graph, active, event)].loop) return false;
    if (active->node->all_events) return true;
    if (active->event_source == AG_NONE) active->event_source = find_event_source(graph, active);
    return event->motion == active->event_source;
}

static void count_skipped(const ag_layer_update *update) {
    if (++update->output->skipped_events > MOST_SKIPPED_EVENTS) update->ends->overflow |= AG_OVERFLOW_EVENTS;
}

/* Moves the cursor on, if need be, to an event that this update reports, and sets `event_time`. */
static void find_next_reported(const ag_layer_update *update, ag_active_playback *active) {
    const ag_graph *graph = update->graph;
    const uint32_t count = active->node->node_events.count;
    const double from = ag_along_play(active, active->playback.position);
    active->event_time = AG_NEVER;
    for (uint32_t skipped = 0; !ag_events_are_full(update); skipped++, active->event_index++) {
        if (active->event_index == count) {
            if (!active->node->loops) return;
            active->event_index = 0;
            active->event_cycle++;
        }
        /* Once a whole cycle has had nothing to report, no other will, except perhaps cycle 0, where clips that play
         * once have their events. Cycle 0 may lie ahead if the node has played backwards past its start and then
         * turned. */
        if (skipped >= count && active->event_cycle > 0) return;
        if (skipped >= count && active->event_cycle < 0) {
            active->event_cycle = 0;
            active->event_index = 0;
        }
        const double time =
            ag_time_after(active, position_of_event(graph, active, active->event_cycle, active->event_index) - from);
        if (time > update->dt + AG_LATE_END_SECONDS) return;
        if (is_reported(graph, active, event_at(graph, active, active->event_index), active->event_cycle)) {
            active->event_time = time;
            return;
        }
        count_skipped(update);
    }
}

void ag_seek_events(ag_layer_update *update, ag_active_playback *active, double along, bool inclusive) {
    if (!ag_awaits_events(active)) return;
    active->event_cycle = cycle_of(active, along + AG_ROUNDING_CYCLES);
    /* A start that comes from `sync` is only as exact as an instant. */
    const double behind = AG_ROUNDING_CYCLES + active->speed * AG_SAME_INSTANT_SECONDS;
    active->event_index =
        index_after(update->graph, active, active->event_cycle, along + (inclusive ? -behind : AG_ROUNDING_CYCLES));
    find_next_reported(update, active);
}

/* ---- Reporting ---- */

static void report(ag_layer_update *update, const ag_active_playback *active, const ag_node_event *node_event) {
    ag_event *event = ag_record_event(update, active, AG_EVENT_CLIP);
    if (!event) return;
    const ag_clip_event *clip_event = &ag_graph_clip_events(update->graph)[node_event->clip_event];
    event->name = ag_event_name_text(update->graph, clip_event->name);
    event->name_id = clip_event->name;
    event->clip = clip_of(update->graph, active, node_event);
    event->value = clip_event->value;
    const float fade_share = ag_shown_fade_share(update->graph, update->layer, ag_fade_elapsed(update));
    event->weight = ag_motion_weight(&active->blend, node_event->motion) *
                    ag_weight_in_fade(&active->playback, fade_share, active == ag_current_playback(update));
}

static bool is_due(const ag_layer_update *update, const ag_active_playback *active, ag_due_events which) {
    if (active->event_time > update->instant_end) return false;
    return which == AG_NEW_CYCLE_TOO || position_of_event(update->graph, active, 0, active->event_index) > 0;
}

void ag_report_due_events(ag_layer_update *update, ag_active_playback *active, ag_due_events which) {
    while (is_due(update, active, which) && !ag_events_are_full(update)) {
        report(update, active, event_at(update->graph, active, active->event_index));
        active->event_index++;
        find_next_reported(update, active);
    }
}

void ag_skip_due_events(ag_layer_update *update, ag_active_playback *active) {
    for (uint32_t left = active->node->node_events.count; left && is_due(update, active, AG_THIS_CYCLE_ONLY); left--) {
        active->event_index++;
        find_next_reported(update, active);
    }
}

void ag_report_zero_length_events(ag_layer_update *update, ag_active_playback *active) {
    const ag_node_def *node = active->node;
    const ag_node_event *events =
        ag_graph_node_events(update->graph) + node->node_events.first + node->node_events.count;
    for (uint32_t i = 0; i < node->zero_length_event_count && !(active->playback.flags & AG_PLAYBACK_CANCELLED); i++)
        if (is_reported(update->graph, active, &events[i], 0)) report(update, active, &events[i]);
}

void ag_report_driven_events(ag_layer_update *update, const ag_active_playback *active) {
    const ag_graph *graph = update->graph;
    if (!active->node->node_events.count || active->playback.flags & AG_PLAYBACK_CANCELLED) return;
    /* This copy has the direction of the jump, which need not be that of the node's rate. */
    ag_active_playback jump = *active;
    jump.playback.flags = active->playback.position < active->start_position ? AG_PLAYBACK_BACKWARD : 0;
    /* An event right at the start was reported by the last update, unless the playback is new. */
    const double from = ag_along_play(&jump, active->start_position) +
                        (active->is_new ? -1 : 1) * ag_driven_slack(active->start_position);
    const double to = ag_along_play(&jump, active->playback.position) + ag_driven_slack(active->playback.position);
    double cycle = cycle_of(&jump, active->is_new ? to : from);
    for (uint32_t index = index_after(graph, &jump, cycle, from); !ag_events_are_full(update); index++) {
        if (index == active->node->node_events.count) {
            if (!active->node->loops) return;
            index = 0;
            cycle++;
        }
        if (position_of_event(graph, &jump, cycle, index) > to) return;
        if (is_reported(graph, &jump, event_at(graph, &jump, index), cycle))
            report(update, active, event_at(graph, &jump, index));
        else
            count_skipped(update);
    }
}
