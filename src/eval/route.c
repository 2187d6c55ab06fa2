#include "eval/route.h"

#include "eval/condition.h"

#include <string.h>

void ag_forget_dead_ends(ag_router *router, const ag_graph *graph) {
    if (++router->visit) return;
    memset(router->visits, 0, graph->nodes.count * sizeof *router->visits);
    router->visit = 1;
}

static void hop_through(ag_router *router, const ag_node_def *nodes, uint32_t to) {
    if (router->visits[to] == router->visit) return;
    router->visits[to] = router->visit;
    router->hops[router->length++].left = nodes[ag_gateway_of(&nodes[to])].outgoing;
}

/* The search is depth first. It uses `hops` as its stack, since a route may pass thousands of sub-graphs. */
uint32_t ag_find_route(ag_router *router, const ag_instance *instance, uint32_t layer, uint32_t to) {
    const ag_graph *graph = instance->of.graph;
    const ag_node_def *nodes = ag_graph_nodes(graph);
    router->length = 0;
    if (ag_can_be_current(&nodes[to])) return to;
    hop_through(router, nodes, to);
    while (router->length) {
        ag_hop *hop = &router->hops[router->length - 1];
        if (!hop->left.count) {
            router->length--;
            continue;
        }
        hop->left.count--;
        hop->transition = ag_graph_indices(graph)[hop->left.first++];
        const ag_transition_def *transition = &ag_graph_transitions(graph)[hop->transition];
        if (!ag_condition_holds(graph, transition, instance->cells, layer)) continue;
        if (ag_can_be_current(&nodes[transition->to])) {
            ag_forget_dead_ends(router, graph); /* this route's gateways are marked too, but are not dead ends */
            return transition->to;
        }
        hop_through(router, nodes, transition->to);
    }
    return AG_NO_ID;
}
