#include "eval/transition_scan.h"

#include "eval/calls.h"
#include "eval/condition.h"
#include "eval/waits.h"

void ag_begin_scan(ag_layer_update *update, ag_transition_scan *scan, bool finds_all_reasons) {
    const ag_active_playback *current = ag_current_playback(update);
    if (update->graph->calls.count) ag_evaluate_calls(update);
    ag_order_candidates(&scan->candidates, update->graph,
                        update->may_hold || finds_all_reasons ? current->choice->node : AG_NO_ID);
    scan->blocker = AG_NONE;
    scan->finds_all_reasons = finds_all_reasons;
    scan->met_just_entered = false;
    ag_forget_dead_ends(&update->output->router, update->graph);
    /* An `everyLoop` exit time that went by since the last scan has missed its turn. */
    const double before_now = ag_played_at(current, update->now - AG_SAME_INSTANT_SECONDS) - AG_ROUNDING_CYCLES;
    update->scanned_until = ag_max(update->scanned_until, before_now);
}

/* When the exit time comes. A transition without one has a negative exit time, which is always due. With `everyLoop`
 * it is the first that has not had its turn, and that does not come before `not_before`. */
static double time_of_exit(ag_layer_update *update, const ag_transition_def *transition, double not_before) {
    const ag_active_playback *current = ag_current_playback(update);
    if (current->playback.flags & AG_PLAYBACK_NO_CYCLE) return update->now;
    if (!transition->every_loop) return ag_time_of_played(current, transition->exit_time);
    double passed = update->scanned_until;
    if (not_before > update->instant_end)
        passed = ag_max(passed, ag_played_at(current, not_before - AG_SAME_INSTANT_SECONDS) - AG_ROUNDING_CYCLES);
    return ag_time_of_played(current, ag_next_loop_exit_time(transition, passed));
}

/* Sets `due` to when both the exit time and the `after` have come. */
static uint32_t find_timing_reasons(ag_layer_update *update, const ag_transition_def *transition, double *due) {
    const ag_active_playback *current = ag_current_playback(update);
    const double after = transition->after[0] < 0 ? 0 : ag_time_of_after(update, transition);
    const double exit = time_of_exit(update, transition, after);
    *due = ag_max(exit, after);
    uint32_t reasons = exit > update->instant_end ? AG_REASON_EXIT_TIME : 0;
    if (after > update->instant_end) reasons |= AG_REASON_AFTER;
    if (transition->until < AG_NEVER && ag_time_of_played(current, transition->until) <= update->instant_end)
        reasons |= AG_REASON_WINDOW_CLOSED;
    return reasons;
}

/* The reasons that apply only to a transition from any. */
static uint32_t find_any_reasons(ag_layer_update *update, ag_transition_scan *scan,
                                 const ag_transition_def *transition) {
    const ag_node_def *nodes = ag_graph_nodes(update->graph);
    const uint32_t current = ag_current_playback(update)->choice->node;
    if (scan->blocker != AG_NONE && ag_graph_transitions(update->graph)[scan->blocker].list == transition->list)
        return AG_REASON_EARLIER;
    if (!transition->self && (scan->to == current || ag_contains_node(nodes, transition->to, current))) {
        if (ag_is_lasting(transition) && !(scan->reasons & AG_REASON_CONDITION))
            scan->blocker = scan->candidates.transition;
        return AG_REASON_ALREADY_THERE;
    }
    return scan->to != AG_NO_ID && nodes[scan->to].priority < nodes[current].priority ? AG_REASON_PRIORITY : 0;
}

static bool was_just_entered(const ag_layer_update *update, uint32_t node) {
    for (uint32_t i = 0; i < update->entered_count; i++)
        if (update->output->entered[i] == node) return true;
    return false;
}

/* Adds the reasons other than the condition. Most candidates fail by that, so this stays out of the scan's loop. */
AG_NOINLINE static void find_other_reasons(ag_layer_update *update, ag_transition_scan *scan,
                                           const ag_transition_def *transition) {
    const ag_active_playback *current = ag_current_playback(update);
    const bool is_from_any = scan->candidates.from != current->choice->node;
    scan->reasons |= find_timing_reasons(update, transition, &scan->due);
    if (ag_fade_holds_back(update->layer->interruptible, is_from_any)) scan->reasons |= AG_REASON_FADE;
    scan->to = ag_find_route(&update->output->router, update->instance, update->index, transition->to);
    if (scan->to == AG_NO_ID) scan->reasons |= AG_REASON_NO_ROUTE;
    if (is_from_any) scan->reasons |= find_any_reasons(update, scan, transition);
    if (scan->reasons || !was_just_entered(update, scan->to)) return;

    /* If a -> b and b -> a both hold, the layer would go round for ever. So it enters a node only once at an instant,
     * and defers a second entry. A transition whose fade cannot be interrupted ends such a loop by itself, so it may
     * enter the node again. But it may not overtake an earlier candidate that has been deferred. */
    const bool cannot_loop = ag_fade_holds_back(transition->interruptible, is_from_any) &&
                             ag_fade_seconds(current, transition) > AG_SAME_INSTANT_SECONDS;
    if (!cannot_loop || scan->met_just_entered) scan->reasons = AG_REASON_JUST_ENTERED;
    scan->met_just_entered = true;
}

bool ag_scan_next(ag_layer_update *update, ag_transition_scan *scan) {
    const ag_graph *graph = update->graph;
    const ag_transition_def *transitions = ag_graph_transitions(graph);
    const ag_cell *cells = update->instance->cells;
    uint32_t limit;
    for (ag_candidate_list *list; (list = ag_first_list(&scan->candidates, &limit));) {
        do {
            const uint32_t id = *list->next++;
            const bool holds =
                update->may_hold >> id % 32 & 1 && ag_condition_holds(graph, &transitions[id], cells, update->index);
            if (!holds && !scan->finds_all_reasons) continue;
            scan->candidates.transition = id;
            scan->candidates.from = list->from;
            scan->reasons = holds ? 0 : AG_REASON_CONDITION;
            find_other_reasons(update, scan, &transitions[id]);
            return true;
        } while (list->next != list->end && *list->next < limit);
    }
    return false;
}
