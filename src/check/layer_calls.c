/* The rule for `in()` and `tagged()`: one node of the layer must give all the results that are assumed.
 *
 * The layer's node is a variable, whose domain is a range of ids. The first id of the range is kept at a node that
 * gives those results. So most assumptions need only be tested at that node, and the range is empty once none is left.
 */
#include "base/maths.h"
#include "check/calls.h"

/* Whether the entry has a transition that is always taken at once. Only the first with no condition is followed. */
static bool is_left_at_once(const ag_graph *graph, const ag_node_def *entry) {
    for (uint32_t i = 0; i < entry->outgoing.count; i++) {
        const uint32_t id = ag_graph_indices(graph)[entry->outgoing.first + i];
        const ag_transition_def *transition = &ag_graph_transitions(graph)[id];
        if (transition->terms.count || !ag_is_lasting(transition)) continue;
        const ag_node_def *to = &ag_graph_nodes(graph)[transition->to];
        if (to->kind != AG_NODE_SUB_GRAPH) return ag_can_be_current(to);
        const bool leads_inwards = to->parent == entry->parent;
        return leads_inwards && is_left_at_once(graph, &ag_graph_nodes(graph)[to->entry]);
    }
    return false;
}

/* The game may play any plain node, and stop a layer, which takes it to its exit. */
void ag_find_visible_nodes(ag_solver *solver) {
    const ag_graph *graph = solver->graph;
    const ag_node_def *nodes = ag_graph_nodes(graph);
    for (uint32_t id = 0; id < graph->nodes.count; id++) solver->may_be_seen[id] = nodes[id].kind == AG_NODE_PLAIN;
    for (uint32_t layer = 0; layer < graph->layers.count; layer++) {
        const uint32_t entry = ag_graph_layers(graph)[layer].entry;
        solver->may_be_seen[entry] = !is_left_at_once(graph, &nodes[entry]);
        solver->may_be_seen[entry + AG_EXIT_AFTER_ENTRY] = true;
    }
    for (uint32_t id = 0; id < graph->transitions.count; id++) {
        const uint32_t to = ag_graph_transitions(graph)[id].to;
        solver->may_be_seen[to] = ag_can_be_current(&nodes[to]);
    }
}

/* A node has the tags of the sub-graphs around it too. */
static bool holds_at(ag_solver *solver, const ag_call *call, uint32_t node) {
    const ag_node_def *nodes = ag_graph_nodes(solver->graph);
    for (; node != AG_NO_ID; node = nodes[node].parent) {
        const ag_span tags = call->function == AG_FUNCTION_TAGGED ? nodes[node].tags : (ag_span){0, 0};
        solver->steps += 1 + tags.count;
        if (call->function == AG_FUNCTION_IN && node == call->arguments[1]) return true;
        for (uint32_t i = 0; i < tags.count; i++)
            if (ag_graph_indices(solver->graph)[tags.first + i] == call->arguments[1]) return true;
    }
    return false;
}

/* The nodes of a sub-graph have consecutive ids, from its entry on. */
static ag_value_range find_nodes_in(ag_solver *solver, const ag_call *call) {
    const ag_node_def *named = &ag_graph_nodes(solver->graph)[call->arguments[1]];
    if (named->kind != AG_NODE_SUB_GRAPH) return (ag_value_range){call->arguments[1], call->arguments[1]};
    uint32_t last = named->entry;
    while (last + 1 < solver->graph->nodes.count && holds_at(solver, call, last + 1)) last++;
    return (ag_value_range){named->entry, last};
}

static ag_value_range find_tagged_nodes(ag_solver *solver, const ag_call *call) {
    const uint32_t layer = call->arguments[0];
    uint32_t first = ag_graph_layers(solver->graph)[layer].entry, end = ag_layer_end(solver->graph, layer);
    while (first < end && !holds_at(solver, call, first)) first++;
    while (first < end && !holds_at(solver, call, end - 1)) end--;
    return (ag_value_range){first, end - 1};
}

static ag_value_range nodes_of_call(ag_solver *solver, uint32_t id) {
    const ag_call *call = ag_call_at(solver, id);
    ag_call_state *state = &solver->calls[id];
    if (!state->knows_nodes)
        state->nodes = call->function == AG_FUNCTION_IN ? find_nodes_in(solver, call) : find_tagged_nodes(solver, call);
    state->knows_nodes = true;
    return state->nodes;
}

/* The newest result comes first, since that is the likeliest to differ. */
static bool gives_all_results(ag_solver *solver, uint32_t layer, uint32_t node) {
    solver->steps++;
    if (!solver->may_be_seen[node]) return false;
    for (uint32_t i = solver->decided_calls.count; i-- > 0; solver->steps++) {
        const uint32_t id = AG_ITEMS(solver->decided_calls, uint32_t)[i];
        const ag_call *call = ag_call_at(solver, id);
        if (!ag_is_layer_call(call) || call->arguments[0] != layer) continue;
        if (holds_at(solver, call, node) != ag_is_assumed_true(solver, id)) return false;
    }
    return true;
}

bool ag_narrow_nodes(ag_solver *solver, uint32_t layer, ag_value_range nodes) {
    const uint32_t variable = ag_node_variable(solver, layer);
    const ag_value_range before = solver->domains[variable].value;
    const uint32_t last = (uint32_t)ag_min(nodes.high, before.high);
    uint32_t first = (uint32_t)ag_max(nodes.low, before.low);
    while (first <= last && !ag_is_out_of_steps(solver) && !gives_all_results(solver, layer, first)) first++;
    return first <= last && ag_narrow_variable(solver, variable, false, (ag_value_range){first, last});
}

bool ag_narrow_by_layer_call(ag_solver *solver, uint32_t call) {
    const uint32_t layer = ag_call_at(solver, call)->arguments[0];
    if (ag_is_assumed_true(solver, call)) return ag_narrow_nodes(solver, layer, nodes_of_call(solver, call));
    const ag_value_range nodes = solver->domains[ag_node_variable(solver, layer)].value;
    const uint32_t first = (uint32_t)nodes.low;
    const bool still_fits = solver->may_be_seen[first] && !holds_at(solver, ag_call_at(solver, call), first);
    return still_fits || ag_narrow_nodes(solver, layer, nodes);
}
