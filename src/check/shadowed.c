/* The warning shadowed-transition: whenever a transition holds, an earlier one is taken in its place.
 *
 * precedence.c is asked about each edge at its source, or for an edge from any at each node under it. The warning needs
 * all of a transition's edges to be impossible at all those nodes. Unreachable nodes count too, since the game may play
 * any node. */
#include "check/checker.h"

/* What all the edges of one transition have shown. */
typedef struct finding {
    ag_shadow shadow;
    bool possible, out_of_steps;
} finding;

static void merge_shadows(ag_shadow *total, ag_shadow added) {
    if (!total->count)
        *total = added;
    else if (added.count > 1 || (added.count && added.example != total->example))
        total->count++;
}

/* Adds to `total`. That may be NULL, and AG_IMPOSSIBLE is then no proof. */
static ag_answer try_at(ag_checker *checker, uint32_t node, const ag_edge *edge, ag_shadow *total) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    ag_shadow shadow = {AG_NONE, 0};
    const ag_answer answer = ag_assume_taken(checker, node, edge, total ? &shadow : NULL);
    if (total) merge_shadows(total, shadow);
    ag_backtrack(&checker->solver, before);
    return answer;
}

/* Assumes that no transition holds from this any, or from those over it. Returns whether that can be. */
static bool assume_any_fails(ag_checker *checker, uint32_t any) {
    ag_begin_query(checker);
    for (; any != AG_NO_ID; any = checker->nodes[any].any)
        AG_EACH_EDGE (edge, checker, any)
            if (ag_is_out_of_steps(&checker->solver) || !ag_assume(&checker->solver, edge->id, false)) return false;
    return ag_commit_to_solution(&checker->solver);
}

/* A short cut. Most edges can be taken while no transition from any holds, and to assume that once for all the nodes
 * under an any is much cheaper than to do so for each edge. */
static void mark_easy_edges(ag_checker *checker) {
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    uint32_t any = AG_NO_ID;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++) {
        const ag_node_def *node = &checker->nodes[id];
        if (!ag_can_be_current(node) || node->any == AG_NO_ID || !node->outgoing.count) continue;
        if (node->any != any) {
            ag_backtrack(&checker->solver, before);
            any = node->any;
            checker->any_assumed_to_fail = assume_any_fails(checker, any);
        }
        if (!checker->any_assumed_to_fail) continue;
        AG_EACH_EDGE (edge, checker, id) {
            if (checker->solver.tested[edge->id].windows) continue; /* the solution may not fit this node's windows */
            ag_begin_query(checker);
            edge->may_be_taken =
                !checker->transition_info[edge->id].never_holds && try_at(checker, id, edge, NULL) == AG_POSSIBLE;
        }
    }
    ag_backtrack(&checker->solver, before);
    checker->any_assumed_to_fail = false;
}

static ag_answer try_under_any(ag_checker *checker, const ag_edge *edge, ag_shadow *total) {
    for (uint32_t id = edge->from - AG_ANY_AFTER_ENTRY; ag_is_under(checker->graph, id, &checker->nodes[edge->from]);
         id++) {
        const ag_node_def *node = &checker->nodes[id];
        checker->solver.steps++;
        if (ag_is_out_of_steps(&checker->solver)) return AG_OUT_OF_STEPS;
        if (!ag_can_be_current(node) || node->kind == AG_NODE_EXIT || ag_is_skipped_at(checker, id, edge)) continue;
        const ag_answer answer = try_at(checker, id, edge, total);
        if (answer != AG_IMPOSSIBLE) return answer;
    }
    return AG_IMPOSSIBLE;
}

static void check_edge(ag_checker *checker, ag_edge *edge, finding *found) {
    ag_begin_query(checker);
    const ag_answer answer = edge->may_be_taken ? AG_POSSIBLE
                             : edge->from_any   ? try_under_any(checker, edge, &found->shadow)
                                                : try_at(checker, edge->from, edge, &found->shadow);
    edge->may_be_taken = answer != AG_IMPOSSIBLE;
    found->possible |= answer == AG_POSSIBLE;
    found->out_of_steps |= answer == AG_OUT_OF_STEPS;
}

static void report(const ag_checker *checker, uint32_t id, ag_shadow shadow) {
    const ag_transition_def *transition = &checker->transitions[id], *earlier = &checker->transitions[shadow.example];
    ag_diagnose(checker->reporter, AG_CODE_SHADOWED_TRANSITION, transition->metadata.place,
                "the transition to '%s' is never taken: whenever it holds, so does %s to '%s'",
                ag_node_path(checker->graph, transition->to),
                shadow.count == 1 ? "the earlier one" : "an earlier one, such as that",
                ag_node_path(checker->graph, earlier->to));
    ag_relate(checker->reporter, earlier->metadata.place, "this is tried first");
    ag_attach_ids(checker->reporter, AG_NONE, id);
    checker->transition_info[id].reported = true;
}

void ag_check_shadowed(ag_checker *checker) {
    ag_gather_node_info(checker);
    ag_index_edges(checker);
    finding *findings = AG_TAKE(checker->memory, &checker->arena, finding, checker->graph->transitions.count);
    if (checker->memory->failed) return;
    mark_easy_edges(checker);
    for (ag_edge *edge = checker->edges; edge < checker->edges + checker->edge_count; edge++)
        if (!checker->transition_info[edge->id].never_holds) check_edge(checker, edge, &findings[edge->id]);
    for (uint32_t id = 0; id < checker->graph->transitions.count; id++) {
        const ag_transition_def *transition = &checker->transitions[id];
        const bool is_default_start = transition->implied && transition->exit_time < 0; /* the file does not show it */
        const bool is_shadowed = findings[id].shadow.count && !findings[id].possible;
        if (findings[id].out_of_steps)
            ag_note_unchecked(checker, transition->metadata.place);
        else if (is_shadowed && !checker->transition_info[id].reported && !is_default_start)
            report(checker, id, findings[id].shadow);
    }
}
