/* An index that finds the edges of a node whose conditions may hold, without asking the solver about each. Without it,
 * each of `state == 1` to `state == 10000` would be tried against all the others.
 *
 * An edge's key is one variable, with the interval that the condition requires of it. A node's keys are grouped by
 * variable, and sorted by the interval's low end. A look-up finds those that overlap the variable's present domain. */
#include "base/maths.h"
#include "base/sort.h"
#include "check/checker.h"

typedef struct ag_edge_key {
    ag_value_range required;
    double highest; /* the highest `required.high` in its group, up to and including this key */
    const ag_edge *edge;
    uint32_t variable;   /* AG_NONE if the condition narrows none */
    uint32_t group_size; /* in the first key of a group: how many keys the group has */
} ag_edge_key;

/* The node that a layer is at counts as a number, so `in(base, a)` to `in(base, z)` are told apart as values are. */
static bool is_number(const ag_graph *graph, uint32_t id) {
    if (id < graph->variables.count) return ag_is_numeric(ag_variable_at(graph, id)->type);
    const uint32_t call = id - graph->variables.count;
    return call >= graph->calls.count || ag_graph_calls(graph)[call].call.function == AG_FUNCTION_LENGTH;
}

/* Whether key `a` is likely to tell more edges apart than `b`. A number beats a bool, and a narrow interval a wide one.
 * Of two that are as wide, the higher is the rarer. */
static bool is_more_selective(const ag_checker *checker, ag_edge_key a, ag_edge_key b) {
    if (b.variable == AG_NONE) return true;
    const bool numeric = is_number(checker->graph, a.variable);
    if (numeric != is_number(checker->graph, b.variable)) return numeric;
    const double a_width = a.required.high - a.required.low, b_width = b.required.high - b.required.low;
    return a_width != b_width ? a_width < b_width : a.required.low > b.required.low;
}

/* Assumes that the condition holds, and reads from the undo log which domains that narrows. */
static ag_edge_key find_key(ag_checker *checker, uint32_t transition) {
    ag_solver *solver = &checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    ag_edge_key best = {.variable = AG_NONE};
    ag_begin_query(checker);
    const bool possible = ag_assume(solver, transition, true);
    for (uint32_t i = before.undo_log; possible && i < solver->undo_log.count; i++) {
        const ag_undo *undo = &AG_ITEMS(solver->undo_log, ag_undo)[i];
        if (undo->byte) continue;
        const ag_edge_key key = {solver->domains[undo->variable].value, .variable = undo->variable};
        if (is_more_selective(checker, key, best)) best = key;
    }
    ag_backtrack(solver, before);
    return best;
}

static bool key_before(const void *first, const void *second) {
    const ag_edge_key *a = first, *b = second;
    if (a->variable != b->variable) return a->variable < b->variable;
    return a->required.low != b->required.low ? a->required.low < b->required.low : a->edge < b->edge;
}

static void group_keys(ag_edge_key *keys, uint32_t count) {
    ag_sort(keys, count, sizeof *keys, key_before);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        if (keys[i].variable != keys[first].variable) first = i;
        keys[i].highest = i == first ? keys[i].required.high : ag_max(keys[i - 1].highest, keys[i].required.high);
        keys[first].group_size++;
    }
}

/* A node's keys have the same range of indices as its edges. */
static ag_edge_key *keys_of(const ag_checker *checker, uint32_t node) {
    return checker->edge_keys + (checker->node_info[node].edges - checker->edges);
}

void ag_index_edges(ag_checker *checker) {
    const ag_graph *graph = checker->graph;
    ag_edge_key *transition_keys = AG_TAKE(checker->memory, &checker->arena, ag_edge_key, graph->transitions.count);
    checker->edge_keys = AG_TAKE(checker->memory, &checker->arena, ag_edge_key, checker->edge_count);
    if (checker->memory->failed) return;
    for (uint32_t id = 0; id < graph->transitions.count; id++) transition_keys[id] = find_key(checker, id);
    for (uint32_t i = 0; i < checker->edge_count; i++) {
        checker->edge_keys[i] = transition_keys[checker->edges[i].id];
        checker->edge_keys[i].edge = &checker->edges[i];
    }
    for (uint32_t id = 0; id < graph->nodes.count; id++)
        group_keys(keys_of(checker, id), checker->nodes[id].outgoing.count);
}

void ag_push_edge(ag_checker *checker, const ag_edge *edge) {
    ag_array_extend(checker->memory, &checker->edge_stack, &edge, sizeof(ag_edge *), 1);
}

static void push_overlapping(ag_checker *checker, const ag_edge_key *group, uint32_t before) {
    const ag_value_range domain =
        group->variable == AG_NONE ? group->required : checker->solver.domains[group->variable].value;
    uint32_t end = 0; /* by bisection: the first key that starts above the domain */
    for (uint32_t above = group->group_size; end < above;) {
        const uint32_t middle = end + (above - end) / 2;
        if (group[middle].required.low <= domain.high)
            end = middle + 1;
        else
            above = middle;
    }
    checker->solver.steps++;
    for (uint32_t i = end; i-- > 0 && group[i].highest >= domain.low; checker->solver.steps++) {
        const ag_edge *edge = group[i].edge;
        if (edge->id < before && group[i].required.high >= domain.low &&
            !checker->transition_info[edge->id].never_holds)
            ag_push_edge(checker, edge);
    }
}

ag_span ag_push_candidates(ag_checker *checker, uint32_t node, uint32_t before) {
    const uint32_t first = checker->edge_stack.count;
    const uint32_t end = checker->any_assumed_to_fail ? checker->nodes[node].any : AG_NO_ID;
    for (uint32_t source = node; source != end; source = checker->nodes[source].any) {
        const uint32_t count = checker->nodes[source].outgoing.count;
        if (!count || checker->node_info[source].edges[0].id >= before) continue;
        const ag_edge_key *keys = keys_of(checker, source);
        for (uint32_t i = 0; i < count; i += keys[i].group_size) push_overlapping(checker, &keys[i], before);
    }
    return (ag_span){first, checker->edge_stack.count - first};
}
