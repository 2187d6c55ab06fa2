/* Why a candidate transition is not taken at this instant. Choosing and explaining both ask here. */
#include "eval/condition.h"
#include "eval/run.h"

void ag_begin_scan(ag_layer_update *update, ag_transition_scan *scan, bool thorough) {
    const ag_active_playback *current = ag_current_playback(update);
    ag_order_candidates(&scan->candidates, update->graph, current->playback.node);
    scan->blocker = AG_NONE;
    scan->thorough = thorough;
    scan->has_held_back = false;
    ag_forget_routes(&update->output->router, update->graph);
    /* Marks that went by between instants are gone. */
    update->judged =
        ag_max(update->judged, ag_played_at(current, update->now - AG_SAME_INSTANT_SECONDS) - AG_ROUNDING_CYCLES);
}

static uint32_t judge_time(ag_layer_update *update, const ag_transition_def *transition, double *due) {
    const ag_active_playback *current = ag_current_playback(update);
    const double mark = transition->every_loop ? ag_loop_mark_after(transition, update->judged) : transition->exit_time;
    *due = current->playback.flags & AG_PLAYBACK_NO_CYCLE ? update->now : ag_time_of_played(current, mark);
    uint32_t reasons = *due > update->horizon ? AG_REASON_EXIT_TIME : 0;
    if (transition->until < AG_NEVER && ag_time_of_played(current, transition->until) <= update->horizon)
        reasons |= AG_REASON_WINDOW_CLOSED;
    return reasons;
}

static uint32_t judge_from_any(ag_layer_update *update, ag_transition_scan *scan, const ag_transition_def *transition) {
    const ag_node_def *nodes = ag_graph_nodes(update->graph);
    const uint32_t current = ag_current_playback(update)->playback.node;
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
    for (uint32_t i = 0; i < update->entered; i++)
        if (update->output->entered[i] == node) return true;
    return false;
}

/* Such a transition cannot be taken twice at one instant, so it may lead into a node that was just entered. */
static bool bars_itself(const ag_layer_update *update, const ag_transition_def *transition, bool from_any) {
    const bool is_barred = transition->interruptible == AG_INTERRUPTED_BY_NONE ||
                           (transition->interruptible == AG_INTERRUPTED_FROM_ANY && !from_any);
    return is_barred && ag_fade_of(&update->playbacks[update->layer->current], transition) > AG_SAME_INSTANT_SECONDS;
}

static void judge(ag_layer_update *update, ag_transition_scan *scan) {
    const ag_transition_def *transition = &ag_graph_transitions(update->graph)[scan->candidates.transition];
    scan->reasons =
        ag_condition_holds(update->graph, transition, update->instance->slots, update->index) ? 0 : AG_REASON_CONDITION;
    if (scan->reasons && !scan->thorough) return;

    const bool from_any = scan->candidates.from != ag_current_playback(update)->playback.node;
    scan->reasons |= judge_time(update, transition, &scan->due);
    if (update->layer->interruptible == AG_INTERRUPTED_BY_NONE ||
        (update->layer->interruptible == AG_INTERRUPTED_FROM_ANY && !from_any))
        scan->reasons |= AG_REASON_FADE;
    scan->to = ag_find_route(&update->output->router, update->instance, update->index, transition->to);
    if (scan->to == AG_NO_ID) scan->reasons |= AG_REASON_NO_ROUTE;
    if (from_any) scan->reasons |= judge_from_any(update, scan, transition);
    if (scan->reasons || !was_just_entered(update, scan->to)) return;
    if (scan->has_held_back || !bars_itself(update, transition, from_any)) scan->reasons = AG_REASON_JUST_ENTERED;
    scan->has_held_back = true;
}

bool ag_scan_next(ag_layer_update *update, ag_transition_scan *scan) {
    if (!ag_next_in_order(&scan->candidates)) return false;
    judge(update, scan);
    return true;
}
