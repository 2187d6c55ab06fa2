/* The warning instant-loop, for a final node that is left and entered again at one instant, as when a corpse attacks
 * and then dies a second time. Such a loop needs a trigger or a wait, so it goes round only once, and instant_loop.c
 * does not look for it.
 *
 * Each edge that can leave the node is paired with each that leads straight back. The solver finds values for the two,
 * and loop_report.c tries them on the evaluator. */
#include "check/checker.h"

/* Whether the edge leads to the node, or to a sub-graph around it. */
static bool leads_to(const ag_checker *checker, const ag_edge *edge, uint32_t node) {
    return edge->transition->to == node || ag_contains_node(checker->nodes, edge->transition->to, node);
}

static bool may_be_taken_on_entry(const ag_checker *checker, uint32_t node, const ag_edge *edge) {
    return edge->may_be_taken && ag_may_be_due_at_start(checker, node, edge) && !ag_is_skipped_at(checker, node, edge);
}

/* Assumes that `back` is taken as its node is entered. The triggers have been used up by then. */
static bool assume_way_back(ag_checker *checker, ag_loop_edge back) {
    ag_solver *solver = &checker->solver;
    if (!ag_assume_in_view(solver, ag_view_on_entry(back.node), back.edge->id, true)) return false;
    AG_EACH_CANDIDATE (edge, checker, back.node) {
        solver->steps++;
        const bool comes_first = edge->id < back.edge->id && !edge->transition->has_trigger &&
                                 may_be_taken_on_entry(checker, back.node, edge);
        if (comes_first && !ag_assume_in_view(solver, ag_view_on_entry(back.node), edge->id, false)) return false;
    }
    return true;
}

/* These three return whether they warned. */
static bool try_ways_back(ag_loop_reporter *reporter, ag_loop_edge out, uint32_t from) {
    ag_checker *checker = reporter->checker;
    AG_EACH_CANDIDATE (edge, checker, from) {
        checker->solver.steps++;
        if (ag_is_out_of_steps(&checker->solver)) return false;
        /* A game that fires a second trigger to get back means what happens. */
        if (edge->transition->has_trigger) continue;
        if (!leads_to(checker, edge, out.node) || !may_be_taken_on_entry(checker, from, edge)) continue;
        const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
        const ag_loop_edge loop[] = {out, {from, edge}};
        const bool warned = assume_way_back(checker, loop[1]) && ag_report_restart(reporter, loop, 2);
        ag_backtrack(&checker->solver, before);
        if (warned) return true;
    }
    return false;
}

static bool try_way_out(ag_loop_reporter *reporter, ag_loop_edge out) {
    ag_checker *checker = reporter->checker;
    if (ag_assume_taken(checker, out.node, out.edge, NULL) != AG_POSSIBLE) return false;
    /* A transition that names the node at both its ends is meant to restart it. */
    if (leads_to(checker, out.edge, out.node)) return out.edge->from_any && ag_report_restart(reporter, &out, 1);
    const ag_destinations *found = ag_destinations_of(checker, out.edge);
    for (uint32_t i = 0; i < found->count; i++)
        if (try_ways_back(reporter, out, found->nodes[i])) return true;
    return false;
}

static bool try_each_way_out(ag_loop_reporter *reporter, uint32_t node) {
    ag_checker *checker = reporter->checker;
    AG_EACH_CANDIDATE (edge, checker, node) {
        checker->solver.steps++;
        if (ag_is_out_of_steps(&checker->solver)) return false;
        const bool goes_round_once = edge->transition->has_trigger || ag_waits(edge->transition);
        if (!goes_round_once || !edge->may_be_taken || ag_is_skipped_at(checker, node, edge)) continue;
        const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
        const bool warned = try_way_out(reporter, (ag_loop_edge){node, edge});
        ag_backtrack(&checker->solver, before);
        if (warned) return true;
    }
    return false;
}

void ag_check_final_restarts(ag_checker *checker) {
    if (checker->reporter->allowed & ag_code_bit(AG_CODE_INSTANT_LOOP)) return;
    ag_loop_reporter reporter = {.checker = checker};
    for (uint32_t id = 0; id < checker->graph->nodes.count && !checker->memory->failed; id++) {
        const ag_node_def *node = &checker->nodes[id];
        if (node->kind != AG_NODE_PLAIN || !ag_is_final(checker->nodes, id) || !checker->node_info[id].reached)
            continue;
        ag_begin_query(checker);
        if (!try_each_way_out(&reporter, id) && ag_is_out_of_steps(&checker->solver))
            ag_note_unchecked(checker, node->metadata.place);
    }
    ag_output_destroy(reporter.output);
}
