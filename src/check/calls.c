/* Sets up the solver's variables for calls, and picks the rule for each change. */
#include "check/calls.h"

#include "base/maths.h"

#include <float.h>

/* Two lengths that share a variable can shave one float at a time off it. So after this many changes in a row, lengths
 * no longer narrow their arguments. */
enum { MAX_CHANGES_BOTH_WAYS = 32 };

static ag_domain domain_between(double low, double high, bool whole) {
    return (ag_domain){{low, high}, {low, high}, whole};
}

static void prepare_layer(ag_solver *solver, uint32_t layer) {
    const ag_graph *graph = solver->graph;
    const ag_layer_def *def = &ag_graph_layers(graph)[layer];
    solver->domains[ag_node_variable(solver, layer)] = domain_between(def->entry, ag_layer_end(graph, layer) - 1, true);
    for (uint32_t i = 0; i < def->calls.count; i++) solver->calls[def->calls.first + i].layer = layer;
}

static void prepare_call(ag_solver *solver, uint32_t call) {
    const bool is_length = ag_call_at(solver, call)->function == AG_FUNCTION_LENGTH;
    solver->domains[ag_result_variable(solver, call)] = domain_between(0, is_length ? (double)FLT_MAX : 1, !is_length);
    if (is_length) ag_link_length(solver, call);
}

static ag_tested find_tests(const ag_graph *graph, ag_span terms) {
    ag_tested tested = {0};
    for (uint32_t i = 0; i < terms.count; i++) {
        const ag_term *term = &ag_graph_terms(graph)[terms.first + i];
        if (term->kind == AG_TERM_ALL || term->kind == AG_TERM_ANY) continue;
        const ag_call_def *def = ag_call_of(graph, &term->left);
        if (def && def->call.function == AG_FUNCTION_WINDOW)
            tested.windows = true;
        else if (def && ag_is_layer_call(&def->call))
            tested.layers = true;
        else
            tested.variables = true;
    }
    return tested;
}

void ag_prepare_calls(ag_solver *solver, ag_arena *arena) {
    const ag_graph *graph = solver->graph;
    solver->calls = AG_TAKE(solver->memory, arena, ag_call_state, graph->calls.count);
    solver->first_lengths = AG_TAKE(solver->memory, arena, uint32_t, graph->variables.count);
    solver->may_be_seen = AG_TAKE(solver->memory, arena, bool, graph->nodes.count);
    if (solver->memory->failed) return;
    for (uint32_t id = 0; id < graph->variables.count; id++) solver->first_lengths[id] = AG_NONE;
    for (uint32_t call = 0; call < graph->calls.count; call++) prepare_call(solver, call);
    for (uint32_t layer = 0; layer < graph->layers.count; layer++) prepare_layer(solver, layer);
    solver->domains[ag_played_variable(solver)] = domain_between(0, (double)INFINITY, false);
    for (uint32_t id = 0; id < graph->transitions.count; id++)
        solver->tested[id] = find_tests(graph, ag_graph_transitions(graph)[id].terms);
    ag_find_visible_nodes(solver);
}

static bool apply_rule(ag_solver *solver, uint32_t variable, bool both_ways) {
    if (variable < solver->graph->variables.count) return ag_narrow_lengths_of(solver, variable, both_ways);
    const uint32_t call = variable - solver->graph->variables.count;
    if (call >= solver->graph->calls.count) return true;
    const ag_function function = ag_call_at(solver, call)->function;
    if (function == AG_FUNCTION_LENGTH) return ag_narrow_by_length(solver, call, both_ways);
    if (!AG_PUSH(solver->memory, &solver->decided_calls, call)) return false;
    return function == AG_FUNCTION_WINDOW ? ag_windows_fit_source(solver, solver->calls[call].layer)
                                          : ag_narrow_by_layer_call(solver, call);
}

bool ag_apply_call_rules(ag_solver *solver, uint32_t first) {
    for (uint32_t i = first; i < solver->undo_log.count && !ag_is_out_of_steps(solver); i++)
        if (!apply_rule(solver, AG_ITEMS(solver->undo_log, ag_undo)[i].variable, i - first < MAX_CHANGES_BOTH_WAYS))
            return false;
    return true;
}

bool ag_assume_node(ag_solver *solver, uint32_t node) {
    return ag_narrow_nodes(solver, ag_graph_nodes(solver->graph)[node].layer, (ag_value_range){node, node});
}

bool ag_assume_source(ag_solver *solver, uint32_t node, const ag_transition_def *transition) {
    const uint32_t layer = ag_graph_nodes(solver->graph)[node].layer;
    if (!ag_graph_layers(solver->graph)[layer].reads_windows) return true;
    const ag_domain played = domain_between(ag_max(transition->exit_time, 0), transition->until, false);
    return ag_set_domain(solver, ag_node_variable(solver, layer), domain_between(node, node, true)) &&
           ag_set_domain(solver, ag_played_variable(solver), played) && ag_windows_fit_source(solver, layer);
}
