/* Why a candidate transition is not taken at this instant. Choosing and explaining both ask here. */
#include "eval/condition.h"
#include "eval/run.h"

void ag_open_hearing(ag_run *run, ag_hearing *hearing, bool thorough) {
    const ag_track *current = ag_current_track(run);
    ag_list_candidates(&hearing->candidates, run->graph, current->playback.node);
    hearing->blocker = AG_NONE;
    hearing->thorough = thorough;
    hearing->has_held_back = false;
    ag_forget_routes(&run->output->router, run->graph);
    /* Marks that went by between instants are gone. */
    run->judged = ag_max(run->judged, ag_played_at(current, run->now - AG_SAME_INSTANT) - AG_ROUNDING);
}

static uint32_t judge_time(ag_run *run, const ag_transition_def *transition, double *due) {
    const ag_track *current = ag_current_track(run);
    const double mark = transition->every_loop ? ag_loop_mark_after(transition, run->judged) : transition->exit_time;
    *due = current->playback.flags & AG_NO_CYCLE ? run->now : ag_time_of_played(current, mark);
    uint32_t reasons = *due > run->horizon ? AG_REASON_EXIT_TIME : 0;
    if (transition->until < AG_NEVER && ag_time_of_played(current, transition->until) <= run->horizon)
        reasons |= AG_REASON_WINDOW_CLOSED;
    return reasons;
}

static uint32_t judge_from_any(ag_run *run, ag_hearing *hearing, const ag_transition_def *transition) {
    const ag_node_def *nodes = ag_graph_nodes(run->graph);
    const uint32_t current = ag_current_track(run)->playback.node;
    if (hearing->blocker != AG_NONE && ag_graph_transitions(run->graph)[hearing->blocker].list == transition->list)
        return AG_REASON_EARLIER;
    if (!transition->self && (hearing->to == current || ag_holds_node(nodes, transition->to, current))) {
        if (ag_is_lasting(transition) && !(hearing->reasons & AG_REASON_CONDITION))
            hearing->blocker = hearing->candidates.transition;
        return AG_REASON_ALREADY_THERE;
    }
    return hearing->to != AG_NO_ID && nodes[hearing->to].priority < nodes[current].priority ? AG_REASON_PRIORITY : 0;
}

static bool was_just_entered(const ag_run *run, uint32_t node) {
    for (uint32_t i = 0; i < run->entered; i++)
        if (run->output->entered[i] == node) return true;
    return false;
}

/* Such a transition cannot be taken twice at one instant, so it may lead into a node that was just entered. */
static bool bars_itself(const ag_run *run, const ag_transition_def *transition, bool from_any) {
    const bool is_barred = transition->gate == AG_GATE_SHUT || (transition->gate == AG_GATE_ANY && !from_any);
    return is_barred && ag_fade_of(&run->tracks[run->layer->current], transition) > AG_SAME_INSTANT;
}

static void judge(ag_run *run, ag_hearing *hearing) {
    const ag_transition_def *transition = &ag_graph_transitions(run->graph)[hearing->candidates.transition];
    hearing->reasons =
        ag_condition_holds(run->graph, transition, run->instance->slots, run->index) ? 0 : AG_REASON_CONDITION;
    if (hearing->reasons && !hearing->thorough) return;

    const bool from_any = hearing->candidates.from != ag_current_track(run)->playback.node;
    hearing->reasons |= judge_time(run, transition, &hearing->due);
    if (run->layer->gate == AG_GATE_SHUT || (run->layer->gate == AG_GATE_ANY && !from_any))
        hearing->reasons |= AG_REASON_FADE;
    hearing->to = ag_find_route(&run->output->router, run->instance, run->index, transition->to);
    if (hearing->to == AG_NO_ID) hearing->reasons |= AG_REASON_NO_ROUTE;
    if (from_any) hearing->reasons |= judge_from_any(run, hearing, transition);
    if (hearing->reasons || !was_just_entered(run, hearing->to)) return;
    if (hearing->has_held_back || !bars_itself(run, transition, from_any)) hearing->reasons = AG_REASON_JUST_ENTERED;
    hearing->has_held_back = true;
}

bool ag_judge_next(ag_run *run, ag_hearing *hearing) {
    if (!ag_next_candidate(&hearing->candidates)) return false;
    judge(run, hearing);
    return true;
}
