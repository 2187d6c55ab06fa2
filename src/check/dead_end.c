/* The warning dead-end, for two places where a character gets stuck:
 *
 * - the exit of a sub-graph, if a transition leads there and no hop can lead on;
 * - a one-shot that a trigger leads to, if it has no edge out, or only edges whose windows can all be missed. */
#include "check/checker.h"

static void check_sub_graph(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    const uint32_t to_exit = checker->node_info[id].reached_by; /* as a gateway, a sub-graph stands for its exit */
    if (to_exit == AG_NONE || checker->nodes[checker->transitions[to_exit].to].final) return;
    AG_EACH_EDGE (hop, checker, id)
        if (hop->route_flags) return;
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, node->metadata.place, "nothing leads on from the exit of '%s', %s",
                ag_node_path(checker->graph, id),
                node->outgoing.count ? "since no transition from it can hold by then"
                                     : "so the transitions to it are never taken");
    ag_relate(checker->reporter, checker->transitions[to_exit].metadata.place, "this leads to the exit");
    ag_attach_ids(checker->reporter, id, AG_NONE);
}

/* A restart from any only ends on the last frame again, so it counts only if it happens by itself. */
static bool may_lead_out(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    const ag_checked_transition *info = &checker->transition_info[edge->id];
    const bool restarts = edge->from_any && edge->transition->to == node;
    return !info->never_holds && !ag_is_skipped_at(checker, node, edge) && (!restarts || info->always_holds);
}

/* Assumes that the condition of each edge with a window fails until that has closed. Returns false if that cannot be,
 * or if an edge without a window may lead out. */
static bool assume_all_exits_missed(ag_checker *checker, uint32_t node, bool *has_window) {
    const bool has_cycle = checker->nodes[node].may_have_cycle; /* without one, no window ever closes */
    for (uint32_t source = node; source != AG_NO_ID; source = checker->nodes[source].any) {
        AG_EACH_EDGE (edge, checker, source) {
            checker->solver.steps++;
            if (ag_is_out_of_steps(&checker->solver)) return false;
            if (!may_lead_out(checker, node, edge)) continue;
            const bool closes = has_cycle && !isinf(edge->transition->until);
            if (!closes || !ag_assume(&checker->solver, edge->id, false)) return false;
            *has_window = true;
        }
    }
    return true;
}

/* `values` is working room for the solver. */
static void check_one_shot(ag_checker *checker, uint32_t id, double *values) {
    const ag_node_def *node = &checker->nodes[id];
    const uint32_t triggered = checker->node_info[id].triggered_route;
    if (triggered == AG_NONE || node->may_loop || node->driver != AG_NO_ID || !node->may_play_clips || node->speed == 0)
        return;

    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    ag_begin_query(checker);
    bool has_window = false;
    const bool can_get_stuck =
        assume_all_exits_missed(checker, id, &has_window) && (!has_window || ag_find_values(&checker->solver, values));
    ag_backtrack(&checker->solver, before);
    if (!can_get_stuck) {
        if (ag_is_out_of_steps(&checker->solver)) ag_note_unchecked(checker, node->metadata.place);
        return;
    }
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, node->metadata.place,
                "'%s' holds its last frame for good%s: give it a 'next', or 'meta: { final: true }' if that is meant",
                ag_node_path(checker->graph, id), has_window ? " once its windows have closed" : "");
    ag_relate(checker->reporter, checker->transitions[triggered].metadata.place, "a trigger leads there from here");
    ag_attach_ids(checker->reporter, id, AG_NONE);
}

void ag_check_dead_ends(ag_checker *checker) {
    double *values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    for (uint32_t id = 0; values && id < checker->graph->nodes.count; id++) {
        if (checker->nodes[id].final) continue;
        if (checker->nodes[id].kind == AG_NODE_SUB_GRAPH) check_sub_graph(checker, id);
        if (checker->nodes[id].kind == AG_NODE_PLAIN) check_one_shot(checker, id, values);
    }
}
