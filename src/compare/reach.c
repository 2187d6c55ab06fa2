/* Finds the edges that may be taken and the nodes that may be reached, by the analyses that the warnings use. */
#include "compare/proof.h"

void ag_find_takeable_edges(ag_checker *checker, uint64_t max_steps) {
    void (*const analyses[])(ag_checker *) = {ag_check_never_true, ag_check_shadowed};
    checker->analysis_steps = max_steps / AG_COUNT(analyses);
    for (size_t i = 0; i < AG_COUNT(analyses) && !checker->memory->failed; i++) {
        checker->solver.steps = 0;
        analyses[i](checker);
    }
}

/* The game may stop any layer, and ask for the nodes that are meant to be played. A way out marks such a node as a
 * `next` does: that is how the states look that a Unity game plays from code. */
static bool is_start(const ag_graph *graph, uint32_t id) {
    const ag_node_def *node = &ag_graph_nodes(graph)[id];
    if (node->kind != AG_NODE_PLAIN) return ag_can_be_current(node);
    return node->for_play || node->outgoing.count || !ag_graph_layers(graph)[node->layer].lists_transitions;
}

static void reach(const ag_checker *checker, bool *is_reached, ag_array *stack, uint32_t node) {
    if (node == AG_NO_ID || is_reached[node]) return;
    is_reached[node] = true;
    AG_PUSH(checker->memory, stack, node);
}

void ag_mark_reached_nodes(const ag_checker *checker, bool *is_reached) {
    ag_array stack = {0};
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++)
        if (is_start(checker->graph, id)) reach(checker, is_reached, &stack, id);
    while (stack.count) {
        const uint32_t node = AG_ITEMS(stack, uint32_t)[--stack.count];
        reach(checker, is_reached, &stack, checker->nodes[node].any);
        AG_EACH_EDGE (edge, checker, node)
            if (edge->may_be_taken) reach(checker, is_reached, &stack, edge->to);
    }
    ag_array_free(checker->memory, &stack);
}
