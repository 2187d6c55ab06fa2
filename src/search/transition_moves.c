/* The moves that set variables so that a transition is taken, or so that none is. The solver finds their values.
 *
 * The conditions of the transition and of its route must hold. Its rivals should fail: those are the transitions that
 * are tried before it, and those that would leave its destination at once. Few of them hold by chance, so a rival is
 * assumed to fail only once it is seen to hold. One that cannot fail is let be, since its exit time may keep it back.
 */
#include "eval/candidates.h"
#include "search/searcher.h"

#include <string.h>

/* These bound the work on one candidate. */
enum { MOST_HOPS = 16, MOST_ROUTES = 64, MOST_SOLVER_STEPS = 200000 };

typedef struct move_finder {
    ag_searcher *searcher;
    ag_merged *merged;
    ag_solver *solver;
    ag_array rivals; /* of merged conditions */
    double *wanted;  /* the values to keep where the conditions allow it */
    double *trial;
    uint32_t graph, layer, condition; /* of the candidate in hand */
    uint32_t routes;                  /* that it has had */
    bool at_boundaries;
} move_finder;

static size_t size_of_values(const move_finder *finder) {
    return finder->merged->graph->variables.count * sizeof(double);
}

static void add_rival(move_finder *finder, uint32_t graph, uint32_t transition) {
    const uint32_t condition = ag_merged_condition(finder->merged, graph, transition);
    if (ag_graph_transitions(finder->merged->graph)[condition].terms.count)
        AG_PUSH(finder->searcher->memory, &finder->rivals, condition);
}

/* Adds the node's candidates that come before the transition `end`, either those that wait or the others. */
static void add_some_rivals(move_finder *finder, uint32_t graph, uint32_t node, uint32_t end, bool waiting) {
    const ag_graph *source = finder->merged->sources[graph];
    ag_candidate_iterator candidates = {source, &ag_graph_nodes(source)[node], 0};
    for (const ag_transition_def *rival; (rival = ag_next_candidate(&candidates)); finder->solver->steps++) {
        const uint32_t id = (uint32_t)(rival - ag_graph_transitions(source));
        if (id < end && ag_waits(rival) == waiting) add_rival(finder, graph, id);
    }
}

/* Where not all can fail, those that need no wait matter most. */
static void add_rivals(move_finder *finder, uint32_t graph, uint32_t node, uint32_t end) {
    add_some_rivals(finder, graph, node, end, false);
    add_some_rivals(finder, graph, node, end, true);
}

/* If there is a solution, it becomes the searcher's `values`. */
static bool solve(move_finder *finder) {
    ag_prefer_values(finder->merged, finder->wanted);
    const bool is_solved = ag_find_values(finder->solver, finder->trial);
    if (is_solved) memcpy(finder->searcher->values, finder->trial, size_of_values(finder));
    ag_prefer_values(finder->merged, finder->searcher->values);
    return is_solved;
}

/* The solver would as soon change the result of a call as a variable, but a move cannot. */
static void keep_results_of_calls(move_finder *finder) {
    for (uint32_t id = finder->merged->input_count; id < finder->merged->graph->variables.count; id++) {
        const ag_checkpoint before = ag_checkpoint_of(finder->solver);
        if (ag_assume_value(finder->solver, id, finder->wanted[id]) && ag_solve(finder->solver) != AG_POSSIBLE)
            ag_backtrack(finder->solver, before);
    }
}

/* Finds values for what is assumed, with as many rivals failing as can. The caller must backtrack. */
static bool solve_against_rivals(move_finder *finder) {
    keep_results_of_calls(finder);
    if (!solve(finder)) return false;
    const uint32_t *rivals = finder->rivals.items;
    for (bool has_changed = true; has_changed && !ag_is_out_of_steps(finder->solver);) {
        has_changed = false;
        for (uint32_t i = 0; i < finder->rivals.count; i++) {
            if (!ag_merged_holds(finder->merged, rivals[i])) continue;
            const ag_checkpoint before = ag_checkpoint_of(finder->solver);
            if (ag_assume(finder->solver, rivals[i], false) && solve(finder))
                has_changed = true;
            else
                ag_backtrack(finder->solver, before);
        }
    }
    return true;
}

static void try_values(move_finder *finder, ag_wait_detail detail) {
    ag_begin_move(finder->searcher);
    ag_try_move(finder->searcher, finder->layer, detail);
}

static void try_boundaries_of(move_finder *finder, const ag_term *test, uint32_t variable) {
    double *value = &finder->searcher->values[variable];
    const ag_variable_def *def = ag_variable_at(finder->merged->graph, variable);
    const double kept = *value, number = test->left.kind == AG_OPERAND_NUMBER ? test->left.number : test->right.number;
    const double tried[] = {ag_fit_value(def, number), ag_neighbour_of(def, number, false),
                            ag_neighbour_of(def, number, true), ag_fit_value(def, -kept)};
    for (size_t i = 0; i < AG_COUNT(tried); i++) {
        *value = tried[i];
        try_values(finder, AG_WAIT_TO_INSTANTS);
    }
    *value = kept;
}

static void try_boundaries(move_finder *finder) {
    const ag_span span = ag_graph_transitions(finder->merged->graph)[finder->condition].terms;
    for (uint32_t i = 0; i < span.count && !ag_is_search_over(finder->searcher); i++) {
        const ag_term *test = &ag_graph_terms(finder->merged->graph)[span.first + i];
        uint32_t variables[4];
        const uint32_t count = ag_variables_of_term(finder->merged->graph, test, variables);
        for (uint32_t k = 0; k < count; k++)
            if (variables[k] < finder->merged->input_count) try_boundaries_of(finder, test, variables[k]);
    }
}

/* Whether one of the node's own transitions leaves it at once, with the values that were found last. */
static bool is_passed_through(move_finder *finder, uint32_t node) {
    const ag_graph *graph = finder->merged->sources[finder->graph];
    const ag_node_def *def = &ag_graph_nodes(graph)[node];
    for (uint32_t i = 0; i < def->outgoing.count; i++) {
        const uint32_t id = ag_graph_indices(graph)[def->outgoing.first + i];
        const ag_transition_def *transition = &ag_graph_transitions(graph)[id];
        if (ag_waits(transition) && (def->may_have_cycle || transition->after[0] > 0)) continue;
        if (ag_merged_holds(finder->merged, ag_merged_condition(finder->merged, finder->graph, id))) return true;
    }
    return false;
}

/* At the boundaries the destination's own transitions are let be, so that it is also passed through. Returns whether
 * the layer cannot rest there. No state is then at that node, so this move must also try its transitions. */
static bool try_destination(move_finder *finder, uint32_t node) {
    const ag_checkpoint before = ag_checkpoint_of(finder->solver);
    const uint32_t rival_count = finder->rivals.count;
    finder->routes++;
    if (!finder->at_boundaries) add_rivals(finder, finder->graph, node, AG_NONE);
    const bool is_solved = solve_against_rivals(finder);
    const bool goes_on = is_solved && !finder->at_boundaries && is_passed_through(finder, node);
    if (is_solved) try_values(finder, finder->at_boundaries ? AG_WAIT_AROUND_INSTANTS : AG_WAIT_TO_INSTANTS);
    if (is_solved && finder->at_boundaries) try_boundaries(finder);
    finder->rivals.count = rival_count;
    ag_backtrack(finder->solver, before);
    return goes_on;
}

/* Assumes that the transition is taken from the node, and tries each route on from there. */
static void try_routes(move_finder *finder, uint32_t node, uint32_t transition, unsigned hops) {
    const ag_graph *graph = finder->merged->sources[finder->graph];
    const ag_checkpoint before = ag_checkpoint_of(finder->solver);
    const uint32_t rival_count = finder->rivals.count, to = ag_graph_transitions(graph)[transition].to;
    const bool may_go_on = hops < MOST_HOPS && finder->routes < MOST_ROUTES && !ag_is_out_of_steps(finder->solver);
    if (may_go_on && ag_assume(finder->solver, ag_merged_condition(finder->merged, finder->graph, transition), true)) {
        add_rivals(finder, finder->graph, node, transition);
        const bool is_gateway = !ag_can_be_current(&ag_graph_nodes(graph)[to]);
        const uint32_t next = is_gateway ? ag_gateway_of(&ag_graph_nodes(graph)[to]) : to;
        const ag_span outgoing = ag_graph_nodes(graph)[next].outgoing;
        const bool goes_on = is_gateway || try_destination(finder, to);
        for (uint32_t i = 0; goes_on && i < outgoing.count; i++)
            try_routes(finder, next, ag_graph_indices(graph)[outgoing.first + i], hops + 1);
    }
    finder->rivals.count = rival_count;
    ag_backtrack(finder->solver, before);
}

/* Charges the solver's work so far to the search, and gives it steps for one more candidate. */
static void renew_steps(move_finder *finder) {
    finder->searcher->game.steps += finder->solver->steps;
    finder->solver->steps = 0;
    finder->solver->step_limit = MOST_SOLVER_STEPS;
}

static uint32_t node_at_state(const move_finder *finder, uint32_t graph, uint32_t layer) {
    const ag_instance *instance = ag_instance_at(finder->searcher, graph);
    return ag_current_node_of(instance->of.graph, ag_read_layer(instance, layer));
}

static void try_candidates(move_finder *finder) {
    const ag_graph *graph = finder->merged->sources[finder->graph];
    const uint32_t node = node_at_state(finder, finder->graph, finder->layer);
    ag_candidate_iterator candidates = {graph, &ag_graph_nodes(graph)[node], 0};
    for (const ag_transition_def *next;
         !ag_is_search_over(finder->searcher) && (next = ag_next_candidate(&candidates));) {
        const uint32_t id = (uint32_t)(next - ag_graph_transitions(graph));
        finder->condition = ag_merged_condition(finder->merged, finder->graph, id);
        finder->routes = 0;
        renew_steps(finder);
        try_routes(finder, node, id, 0);
    }
}

/* Calls the function with `graph` and `layer` set to each layer that is searched. */
static void for_each_layer(move_finder *finder, void (*visit)(move_finder *finder)) {
    for (finder->graph = 0; finder->graph < finder->searcher->game.graph_count; finder->graph++)
        for (finder->layer = 0; finder->layer < finder->merged->sources[finder->graph]->layers.count; finder->layer++)
            if (finder->searcher->is_searched[finder->layer]) visit(finder);
    finder->layer = AG_NONE;
}

static void add_all_rivals(move_finder *finder) {
    add_rivals(finder, finder->graph, node_at_state(finder, finder->graph, finder->layer), AG_NONE);
}

static bool find_rest(move_finder *finder) {
    const ag_checkpoint before = ag_checkpoint_of(finder->solver);
    renew_steps(finder);
    for_each_layer(finder, add_all_rivals);
    const bool is_solved = solve_against_rivals(finder);
    finder->rivals.count = 0;
    ag_backtrack(finder->solver, before);
    return is_solved;
}

/* A node whose multiplier is 0 would never come to an exit time. */
static void want_time_to_pass(move_finder *finder) {
    const ag_graph *graph = finder->merged->sources[finder->graph];
    const uint32_t multiplier = ag_graph_nodes(graph)[node_at_state(finder, finder->graph, finder->layer)].multiplier;
    if (multiplier == AG_NO_ID) return;
    const uint32_t id = finder->merged->merged_ids[finder->graph][multiplier];
    if (finder->wanted[id] == 0) finder->wanted[id] = ag_fit_value(ag_variable_at(finder->merged->graph, id), 1);
}

static move_finder start_finder(ag_searcher *searcher) {
    move_finder finder = {searcher, &searcher->merged, &searcher->merged.solver, .wanted = searcher->scratch[0],
                          .trial = searcher->scratch[1]};
    memcpy(finder.wanted, searcher->present, size_of_values(&finder));
    memcpy(searcher->values, searcher->present, size_of_values(&finder));
    for_each_layer(&finder, want_time_to_pass);
    return finder;
}

static void end_finder(move_finder *finder) {
    renew_steps(finder);
    ag_array_free(finder->searcher->memory, &finder->rivals);
}

static bool is_named_by_aim(const move_finder *finder, uint32_t first_condition, uint32_t variable) {
    for (uint32_t i = 0; i < AG_MAX_AIM_CONDITIONS; i++)
        if (ag_condition_names(finder->merged, first_condition + i, variable)) return true;
    return false;
}

static void keep_other_variables(move_finder *finder, uint32_t first_condition) {
    for (uint32_t id = 0; id < finder->merged->input_count; id++)
        if (!is_named_by_aim(finder, first_condition, id))
            ag_assume_value(finder->solver, id, finder->searcher->present[id]);
}

static bool assume_aim(move_finder *finder, uint32_t index) {
    const ag_aim *aim = &finder->searcher->options->aims[index];
    const uint32_t first = finder->merged->first_aim_condition + index * AG_MAX_AIM_CONDITIONS;
    renew_steps(finder);
    finder->solver->steps++;
    if (aim->node != AG_NONE &&
        aim->node != node_at_state(finder, 0, ag_graph_nodes(finder->merged->sources[0])[aim->node].layer))
        return false;
    if (aim->is_alone) keep_other_variables(finder, first);
    for (uint32_t i = 0; i < aim->count; i++)
        if (!ag_assume(finder->solver, first + i, aim->conditions[i].holds)) return false;
    return true;
}

static void try_all(move_finder *finder) {
    if (!finder->at_boundaries && find_rest(finder)) try_values(finder, AG_WAIT_AROUND_INSTANTS);
    for_each_layer(finder, try_candidates);
}

void ag_try_transitions(ag_searcher *searcher, bool at_boundaries) {
    move_finder finder = start_finder(searcher);
    finder.at_boundaries = at_boundaries;
    if (!at_boundaries) try_values(&finder, AG_WAIT_TO_INSTANTS);
    try_all(&finder);
    for (uint32_t i = 0; i < searcher->options->aim_count && !ag_is_search_over(searcher); i++) {
        const ag_checkpoint before = ag_checkpoint_of(finder.solver);
        if (assume_aim(&finder, i)) try_all(&finder);
        ag_backtrack(finder.solver, before);
    }
    end_finder(&finder);
}

void ag_find_resting_values(ag_searcher *searcher) {
    move_finder finder = start_finder(searcher);
    find_rest(&finder);
    end_finder(&finder);
}

void ag_find_values_to_stay_at(ag_searcher *searcher, uint32_t graph, uint32_t node, uint32_t aim) {
    move_finder finder = start_finder(searcher);
    const ag_checkpoint before = ag_checkpoint_of(finder.solver);
    renew_steps(&finder);
    add_rivals(&finder, graph, node, AG_NONE);
    if (aim == AG_NONE || assume_aim(&finder, aim)) solve_against_rivals(&finder);
    ag_backtrack(finder.solver, before);
    end_finder(&finder);
}
