/* dead-end: where a character gets stuck. */
#include "check/checker.h"

static void check_sub_graph(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    const uint32_t arrival = checker->node_facts[id].arrival;
    if (arrival == AG_NONE || checker->nodes[checker->transitions[arrival].to].final) return;
    for (uint32_t i = 0; i < node->outgoing.count; i++)
        if (checker->way_facts[node->outgoing.first + i].arrivals) return;
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, node->metadata.place, "nothing leads on from the exit of '%s', %s",
                ag_path_of(checker, id),
                node->outgoing.count ? "since no transition from it can hold by then"
                                     : "so the transitions to it are never taken");
    ag_relate(checker->reporter, checker->transitions[arrival].metadata.place, "this leads to the exit");
    ag_concern(checker->reporter, id, AG_NONE);
}

/* A restart from any only leads to the last frame again, unless it comes by itself. */
static bool may_help(const ag_checker *checker, uint32_t id, ag_way way) {
    const ag_transition_facts *facts = &checker->transition_facts[way.transition];
    const bool restarts = ag_is_from_any(checker, way) && checker->transitions[way.transition].to == id;
    return !facts->never && !ag_is_passed_over(checker, id, way) && (!restarts || facts->always);
}

/* Supposes that every window is missed. Returns whether a way out is left even so, or may be. */
static bool has_way_out(ag_checker *checker, uint32_t id, bool *has_window) {
    for (uint32_t source = id; source != AG_NO_ID; source = checker->nodes[source].any) {
        for (uint32_t i = 0; i < checker->nodes[source].outgoing.count; i++) {
            const ag_way way = ag_way_from(checker, source, i);
            const ag_transition_def *it = &checker->transitions[way.transition];
            checker->solver.steps++;
            if (ag_is_spent(&checker->solver)) return true;
            if (!may_help(checker, id, way)) continue;
            const bool closes = !isinf(it->until) && checker->nodes[id].frequency != 0; /* a pose stands still */
            if (!closes || !ag_suppose(&checker->solver, way.transition, false)) return true;
            *has_window = true;
        }
    }
    return false;
}

static bool can_get_stuck(ag_checker *checker, uint32_t id, double *values, bool *has_window) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    ag_begin_question(checker);
    const bool stuck =
        !has_way_out(checker, id, has_window) && (!*has_window || ag_find_values(&checker->solver, values));
    ag_go_back(&checker->solver, before);
    if (!stuck && ag_is_spent(&checker->solver)) ag_leave_unchecked(checker, checker->nodes[id].metadata.place);
    return stuck;
}

static void check_one_shot(ag_checker *checker, uint32_t id, double *values) {
    const ag_node_def *node = &checker->nodes[id];
    const uint32_t trigger_way = checker->node_facts[id].trigger_way;
    bool has_window = false;
    if (trigger_way == AG_NONE || !ag_is_one_shot(node) || !node->motions.count || node->speed == 0) return;
    if (!can_get_stuck(checker, id, values, &has_window)) return;
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, node->metadata.place,
                "'%s' holds its last frame for good%s: give it a 'next', or 'meta: { final: true }' if that is meant",
                ag_path_of(checker, id), has_window ? " once its windows have closed" : "");
    ag_relate(checker->reporter, checker->transitions[trigger_way].metadata.place, "a trigger leads there from here");
    ag_concern(checker->reporter, id, AG_NONE);
}

void ag_check_dead_ends(ag_checker *checker) {
    double *values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    for (uint32_t id = 0; values && id < checker->graph->nodes.count; id++) {
        if (checker->nodes[id].final) continue;
        if (checker->nodes[id].kind == AG_NODE_SUB_GRAPH) check_sub_graph(checker, id);
        if (checker->nodes[id].kind == AG_NODE_PLAIN) check_one_shot(checker, id, values);
    }
}
