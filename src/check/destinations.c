#include "check/destinations.h"

ag_destinations ag_start_destinations(const ag_graph *graph, ag_memory *memory, ag_arena *arena) {
    ag_destinations found = {.graph = graph};
    found.nodes = AG_TAKE(memory, arena, uint32_t, graph->nodes.count);
    found.gateways = AG_TAKE(memory, arena, uint32_t, graph->nodes.count);
    found.marks = AG_TAKE(memory, arena, uint32_t, graph->nodes.count);
    return found;
}

static void follow(ag_destinations *found, const ag_transition_def *transition, uint32_t *queued) {
    const ag_node_def *to = &ag_graph_nodes(found->graph)[transition->to];
    const uint32_t id = ag_can_be_current(to) ? transition->to : ag_gateway_of(to);
    found->steps++;
    if (found->marks[id] == found->serial) return;
    found->marks[id] = found->serial;
    if (ag_can_be_current(to))
        found->nodes[found->count++] = id;
    else
        found->gateways[(*queued)++] = id;
}

void ag_find_destinations(ag_destinations *found, const ag_transition_def *transition) {
    const ag_graph *graph = found->graph;
    uint32_t queued = 0;
    found->count = found->steps = 0;
    found->serial++;
    follow(found, transition, &queued);
    for (uint32_t i = 0; i < queued; i++) {
        const ag_span hops = ag_graph_nodes(graph)[found->gateways[i]].outgoing;
        for (uint32_t hop = hops.first; hop < hops.first + hops.count; hop++)
            follow(found, &ag_graph_transitions(graph)[ag_graph_indices(graph)[hop]], &queued);
    }
}
