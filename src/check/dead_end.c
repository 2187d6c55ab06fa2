/* The warning dead-end, for two places where a character gets stuck:
 *
 * - the exit of a sub-graph, if a transition leads there and no hop can lead on;
 * - a one-shot that a trigger leads to, if it has no edge out, or only edges that can all be missed, since each has
 *   an `until` or needs a window. It is enough that one option of the node gets stuck, or one variant. */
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

/* The ways in which edges can be missed. */
enum { MISSED_UNTIL = 1, MISSED_WINDOW = 2 };

/* Whether the edge is of no use after the choice has ended: MISSED_UNTIL, MISSED_WINDOW or 0. */
static unsigned how_it_is_missed(ag_checker *checker, const ag_choice_def *choice, const ag_edge *edge) {
    const bool has_cycle = choice->frequency > 0; /* without one, no `until` ever passes */
    if (has_cycle && !isinf(edge->transition->until)) return MISSED_UNTIL;
    if (!checker->solver.tests_windows[edge->id]) return 0;
    const bool needs_window =
        ag_solve_in_view(&checker->solver, (ag_view){AG_VIEW_OVER, 0}, edge->id, true) == AG_IMPOSSIBLE;
    return needs_window ? MISSED_WINDOW : 0;
}

/* A restart from any only ends on the last frame again, so it counts only if it may happen by itself. */
static bool is_mere_restart(ag_checker *checker, uint32_t choice, const ag_edge *edge) {
    if (!edge->from_any || edge->transition->to != ag_graph_choices(checker->graph)[choice].node) return false;
    if (!checker->solver.tests_windows[edge->id]) return !checker->transition_info[edge->id].always_holds;
    return ag_solve_in_view(&checker->solver, (ag_view){AG_VIEW_THROUGHOUT, (uint16_t)choice}, edge->id, false) ==
           AG_POSSIBLE;
}

/* Pushes the edges out of the choice's node onto the edge stack, and adds to `missed` how they can be missed. Returns
 * false if one of them is still of use after the end. */
static bool push_missable_edges(ag_checker *checker, uint32_t id, unsigned *missed) {
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
    for (uint32_t source = choice->node; source != AG_NO_ID; source = checker->nodes[source].any) {
        AG_EACH_EDGE (edge, checker, source) {
            checker->solver.steps++;
            if (ag_is_out_of_steps(&checker->solver)) return false;
            if (checker->transition_info[edge->id].never_holds || ag_is_skipped_at(checker, choice->node, edge) ||
                is_mere_restart(checker, id, edge))
                continue;
            const unsigned how = how_it_is_missed(checker, choice, edge);
            if (!how) return false;
            *missed |= how;
            ag_push_edge(checker, edge);
        }
    }
    return true;
}

/* Whether some values make all edges out fail for as long as they are of use. `values` is working room. */
static bool can_get_stuck(ag_checker *checker, uint32_t choice, unsigned *missed, double *values) {
    ag_solver *solver = &checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    const ag_view throughout = {AG_VIEW_THROUGHOUT, (uint16_t)choice};
    const uint32_t first = checker->edge_stack.count;
    bool stuck = push_missable_edges(checker, choice, missed);
    for (uint32_t i = first; stuck && i < checker->edge_stack.count; i++)
        stuck = ag_assume_in_view(solver, throughout, ag_edge_stack(checker)[i]->id, false);
    stuck = stuck && (!*missed || ag_find_values(solver, values));
    checker->edge_stack.count = first;
    ag_backtrack(solver, before);
    return stuck;
}

/* Says which option and which variant the choice is, where the node has others. */
static void write_choice(const ag_checker *checker, uint32_t id, ag_text *text) {
    const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
    const ag_node_def *node = &checker->nodes[choice->node];
    if (node->is_random)
        ag_text_printf(text, " if it draws option %u of %u", (unsigned)(choice->original - node->choices.first + 1),
                       (unsigned)node->choices.count);
    if (choice->original == id) return;
    uint32_t variant = 0;
    while (ag_choice_in_variant(checker->graph, choice->original, variant + 1) != id) variant++;
    ag_text_printf(text, " in the variant '%s'", ag_variant_name(checker->graph, variant));
}

static void report_one_shot(const ag_checker *checker, uint32_t choice, unsigned missed) {
    static const char *const since[] = {"", " once each 'until' has passed", " once its windows have closed",
                                        " once its windows have closed and each 'until' has passed"};
    const uint32_t node = ag_graph_choices(checker->graph)[choice].node;
    ag_text which = {checker->memory, {0}};
    write_choice(checker, choice, &which);
    ag_diagnose(checker->reporter, AG_CODE_DEAD_END, checker->nodes[node].metadata.place,
                "'%s' holds its last frame for good%s%s: give it a 'next', or 'meta: { final: true }' if that is meant",
                ag_node_path(checker->graph, node), ag_text_string(&which), since[missed]);
    ag_relate(checker->reporter, checker->transitions[checker->node_info[node].triggered_route].metadata.place,
              "a trigger leads there from here");
    ag_attach_ids(checker->reporter, node, AG_NONE);
    ag_text_free(&which);
}

static void check_one_shot(ag_checker *checker, uint32_t node, double *values) {
    if (checker->node_info[node].triggered_route == AG_NONE || checker->nodes[node].speed == 0) return;
    ag_begin_query(checker);
    AG_EACH_CHOICE (id, checker->solver.choice_lists, node) {
        const ag_choice_def *choice = &ag_graph_choices(checker->graph)[id];
        if (!ag_is_own_choice(choice) || !ag_is_one_shot(choice) || !choice->motions.count) continue;
        unsigned missed = 0;
        if (can_get_stuck(checker, id, &missed, values)) {
            report_one_shot(checker, id, missed);
            return;
        }
        if (ag_is_out_of_steps(&checker->solver)) {
            ag_note_unchecked(checker, checker->nodes[node].metadata.place);
            return;
        }
    }
}

void ag_check_dead_ends(ag_checker *checker) {
    double *values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    for (uint32_t id = 0; values && id < checker->graph->nodes.count; id++) {
        if (checker->nodes[id].final) continue;
        if (checker->nodes[id].kind == AG_NODE_SUB_GRAPH) check_sub_graph(checker, id);
        if (checker->nodes[id].kind == AG_NODE_PLAIN) check_one_shot(checker, id, values);
    }
}
