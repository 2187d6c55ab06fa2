#include "eval/node_events.h"

#include "eval/event_source.h"
#include "eval/windows.h"

/* Limits the work that one update spends on skipping events. Only the heaviest motion of a blend reports its events,
 * and the others may have millions, in every cycle. */
enum { MOST_SKIPPED_EVENTS = 1 << 25 };

/* ---- Where the events lie. An `index` counts within a cycle, in the direction of play. ---- */

static const ag_node_event *event_at(const ag_graph *graph, const ag_active_playback *active, uint32_t index) {
    AG_ASSERT(index < active->choice->node_events.count);
    const ag_node_event *events = ag_graph_node_events(graph) + active->choice->node_events.first;
    return &events[ag_is_backward(active) ? events[index].reverse : index];
}

static double position_of_event(const ag_graph *graph, const ag_active_playback *active, double cycle, uint32_t index) {
    return cycle + ag_along_play(active, event_at(graph, active, index)->phase);
}

static double cycle_of(const ag_active_playback *active, double along) {
    return active->choice->loops ? floor(along) : 0;
}

/* The cycle's first event beyond `along`; the number of events if there is none. */
static uint32_t index_after(const ag_graph *graph, const ag_active_playback *active, double cycle, double along) {
    uint32_t low = 0, high = active->choice->node_events.count;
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
    const uint32_t index = index_after(graph, active, cycle, along), count = active->choice->node_events.count;
    if (index < count) return position_of_event(graph, active, cycle, index);
    return count && active->choice->loops ? position_of_event(graph, active, cycle + 1, 0) : AG_NEVER;
}

double ag_last_event_up_to(const ag_graph *graph, const ag_active_playback *active, double along) {
    const double cycle = cycle_of(active, along);
    const uint32_t index = index_after(graph, active, cycle, along), count = active->choice->node_events.count;
    if (index) return position_of_event(graph, active, cycle, index - 1);
    return count && active->choice->loops ? position_of_event(graph, active, cycle - 1, count - 1) : -AG_NEVER;
}

/* ---- Which of them are reported ---- */

static const ag_sample *blank_sample_of(const ag_graph *graph, const ag_active_playback *active,
                                        const ag_node_event *event) {
    return &ag_graph_motions(graph)[active->choice->motions.first + event->motion].sample;
}

static ag_event_name name_of(const ag_graph *graph, const ag_node_event *event) {
    return ag_graph_clip_events(graph)[event->clip_event].name;
}

/* A clip that plays once may share a looping node. It moves only in the node's cycle 0. A window's edge does not count
 * where another window of its name goes on. */
static bool is_reported(const ag_graph *graph, ag_active_playback *active, const ag_node_event *event, double cycle) {
    if (cycle != 0 && !ag_sample_loops(graph, blank_sample_of(graph, active, event))) return false;
    if (!ag_motion_reports(graph, active, event->motion)) return false;
    return event->kind == AG_PLAIN_EVENT ||
           ag_windows_change_at(graph, active, name_of(graph, event), cycle + ag_along_play(active, event->phase));
}

/* To skip a window's edge may take a look at all the windows. */
static void count_skipped(const ag_layer_update *update, const ag_active_playback *active, const ag_node_event *event) {
    update->output->skipped_events += event->kind == AG_PLAIN_EVENT ? 1 : 1 + active->choice->windows.count;
    if (update->output->skipped_events > MOST_SKIPPED_EVENTS) update->ends->overflow |= AG_OVERFLOW_EVENTS;
}

/* Moves the cursor on, if need be, to an event that this update reports, and sets `event_time`. */
static void find_next_reported(const ag_layer_update *update, ag_active_playback *active) {
    const ag_graph *graph = update->graph;
    const uint32_t count = active->choice->node_events.count;
    const double from = ag_along_play(active, active->playback.position);
    active->event_time = AG_NEVER;
    for (uint32_t skipped = 0; !ag_events_are_full(update); skipped++, active->event_index++) {
        if (active->event_index == count) {
            if (!active->choice->loops) return;
            active->event_index = 0;
            active->event_cycle++;
        }
        /* In cycle 0 and at its end, a window of a clip that plays once may hide edges that later cycles have. */
        if (active->choice->windows.count && (active->event_cycle == 0 || active->event_cycle == 1)) skipped = 0;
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
        const ag_node_event *event = event_at(graph, active, active->event_index);
        if (is_reported(graph, active, event, active->event_cycle)) {
            active->event_time = time;
            return;
        }
        count_skipped(update, active, event);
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

static void report(ag_layer_update *update, ag_active_playback *active, const ag_node_event *node_event, double cycle) {
    if (node_event->kind != AG_PLAIN_EVENT) {
        /* Of several like edges at one place, only the first has something to report. */
        const uint32_t open_before = active->open->count;
        ag_pass_window_edge(update, active, name_of(update->graph, node_event),
                            cycle + ag_along_play(active, node_event->phase));
        if (active->open->count == open_before) count_skipped(update, active, node_event);
        return;
    }
    ag_event *event = ag_record_clip_event(update, active, AG_EVENT_CLIP, node_event->clip_event,
                                           blank_sample_of(update->graph, active, node_event)->clip);
    if (event) event->weight = ag_motion_weight(&active->blend, node_event->motion) * ag_weight_now(update, active);
}

static bool is_due(const ag_layer_update *update, const ag_active_playback *active, ag_due_events which) {
    if (active->event_time > update->instant_end) return false;
    return which == AG_NEW_CYCLE_TOO || position_of_event(update->graph, active, 0, active->event_index) > 0;
}

void ag_report_due_events(ag_layer_update *update, ag_active_playback *active, ag_due_events which) {
    while (is_due(update, active, which) && !ag_events_are_full(update)) {
        report(update, active, event_at(update->graph, active, active->event_index), active->event_cycle);
        active->event_index++;
        find_next_reported(update, active);
    }
}

void ag_skip_due_events(ag_layer_update *update, ag_active_playback *active) {
    for (uint32_t left = active->choice->node_events.count; left && is_due(update, active, AG_THIS_CYCLE_ONLY);
         left--) {
        active->event_index++;
        find_next_reported(update, active);
    }
}

void ag_report_zero_length_events(ag_layer_update *update, ag_active_playback *active) {
    const ag_choice_def *choice = active->choice;
    const ag_node_event *events =
        ag_graph_node_events(update->graph) + choice->node_events.first + choice->node_events.count;
    for (uint32_t i = 0; i < choice->zero_length_event_count && !(active->playback.flags & AG_PLAYBACK_CANCELLED); i++)
        if (is_reported(update->graph, active, &events[i], 0)) report(update, active, &events[i], 0);
}

/* Reports the events between two places of a jump, in the direction that the playback's flags give. The edges of
 * windows from `settled_from` on are left out, since the playback's windows are settled where it lands. */
static void report_jump(ag_layer_update *update, ag_active_playback *active, double from, double to,
                        double settled_from) {
    const ag_graph *graph = update->graph;
    double cycle = cycle_of(active, active->is_new ? to : from);
    for (uint32_t index = index_after(graph, active, cycle, from); !ag_events_are_full(update); index++) {
        if (index == active->choice->node_events.count) {
            if (!active->choice->loops) return;
            index = 0;
            cycle++;
        }
        const double along = position_of_event(graph, active, cycle, index);
        const ag_node_event *event = event_at(graph, active, index);
        if (along > to) return;
        if ((event->kind == AG_PLAIN_EVENT || along < settled_from) && is_reported(graph, active, event, cycle))
            report(update, active, event, cycle);
        else
            count_skipped(update, active, event);
    }
}

void ag_report_driven_events(ag_layer_update *update, ag_active_playback *active) {
    const uint8_t flags = active->playback.flags;
    if (!active->choice->node_events.count || flags & AG_PLAYBACK_CANCELLED) return;
    /* For now the playback has the direction of the jump, which need not be that of its rate. */
    active->playback.flags = active->playback.position < active->start_position ? AG_PLAYBACK_BACKWARD : 0;
    const double end = ag_along_play(active, active->playback.position),
                 slack = ag_driven_slack(active->playback.position);
    /* An event right at the start was reported by the last update, unless the playback is new. */
    const double from = ag_along_play(active, active->start_position) +
                        (active->is_new ? -1 : 1) * ag_driven_slack(active->start_position);
    const double settled_from = end - 2 * slack;
    if (active->open && from < settled_from) ag_settle_windows_at(update, active, from);
    report_jump(update, active, from, end + slack, settled_from);
    active->playback.flags = flags;
}
