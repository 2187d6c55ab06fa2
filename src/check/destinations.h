/* Finds the nodes at which the routes of a transition can end, whatever the conditions of their hops say. */
#ifndef AG_CHECK_DESTINATIONS_H
#define AG_CHECK_DESTINATIONS_H

#include "base/memory.h"
#include "graph/graph.h"

/* The result of the last search, and working room for the next. */
typedef struct ag_destinations {
    const ag_graph *graph;
    uint32_t *nodes, count; /* each can be current, and is listed once */
    uint32_t steps;         /* that the search took */
    uint32_t *gateways;     /* its queue */
    uint32_t *marks;        /* for each node: the serial of the last search that came there */
    uint32_t serial;
} ag_destinations;

/* Whether the node, or a sub-graph around it, is meant to be a dead end. */
static inline bool ag_is_final(const ag_node_def *nodes, uint32_t node) {
    while (node != AG_NO_ID && !nodes[node].final) node = nodes[node].parent;
    return node != AG_NO_ID;
}

/* Whether `id` is a node under this any. Those have consecutive ids, from the entry beside the any on. */
static inline bool ag_is_under(const ag_graph *graph, uint32_t id, const ag_node_def *any) {
    const ag_node_def *nodes = ag_graph_nodes(graph);
    return id < graph->nodes.count && nodes[id].layer == any->layer &&
           (any->parent == AG_NO_ID || ag_contains_node(nodes, any->parent, id));
}

/* The caller must check `memory->failed`. */
ag_destinations ag_start_destinations(const ag_graph *graph, ag_memory *memory, ag_arena *arena);
void ag_find_destinations(ag_destinations *found, const ag_transition_def *transition);

#endif
