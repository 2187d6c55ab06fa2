/* Counts the transitions from each node to the nearest target, by a breadth-first search against their direction. */
#include "search/search.h"

/* One way from a node to another, in a list of those that lead to the same node. */
typedef struct way {
    uint32_t from, next;
    bool is_transition; /* or else it costs nothing: from a node to the any over it, or through a gateway */
} way;

typedef struct distance_finder {
    ag_memory *memory;
    ag_array ways;
    uint32_t *first_ways; /* for each node: the first that leads to it, or AG_NONE */
    uint32_t *distances;
    ag_array queue; /* of node ids, in the order of their distances */
} distance_finder;

static void add_way(distance_finder *finder, uint32_t from, uint32_t to, bool is_transition) {
    if (AG_PUSH(finder->memory, &finder->ways, (way){from, finder->first_ways[to], is_transition}))
        finder->first_ways[to] = finder->ways.count - 1;
}

static void list_ways(distance_finder *finder, const ag_graph *graph) {
    const ag_node_def *nodes = ag_graph_nodes(graph);
    for (uint32_t id = 0; id < graph->nodes.count; id++) finder->first_ways[id] = AG_NONE;
    for (uint32_t id = 0; id < graph->nodes.count; id++) {
        const ag_node_def *node = &nodes[id];
        const bool is_current = ag_can_be_current(node), is_any = node->kind == AG_NODE_ANY;
        if (node->any != AG_NO_ID && (is_current || is_any)) add_way(finder, id, node->any, false);
        for (uint32_t i = 0; i < node->outgoing.count; i++) {
            const uint32_t to = ag_graph_transitions(graph)[ag_graph_indices(graph)[node->outgoing.first + i]].to;
            add_way(finder, id, ag_can_be_current(&nodes[to]) ? to : ag_gateway_of(&nodes[to]), is_current || is_any);
        }
    }
}

static void reach(distance_finder *finder, uint32_t node, uint32_t distance) {
    if (finder->distances[node] != AG_NONE) return;
    finder->distances[node] = distance;
    AG_PUSH(finder->memory, &finder->queue, node);
}

/* Follows one kind of way back from the queue's items, from `first` up to `*end`, which may grow meanwhile. */
static void follow_ways(distance_finder *finder, uint32_t first, const uint32_t *end, bool transitions) {
    const way *ways = finder->ways.items;
    for (uint32_t i = first; i < *end; i++) {
        const uint32_t node = AG_ITEMS(finder->queue, uint32_t)[i];
        for (uint32_t id = finder->first_ways[node]; id != AG_NONE; id = ways[id].next)
            if (ways[id].is_transition == transitions)
                reach(finder, ways[id].from, finder->distances[node] + transitions);
    }
}

void ag_find_distances(const ag_graph *graph, const bool *is_target, uint32_t *distances, ag_memory *memory) {
    ag_arena arena = {0};
    distance_finder finder = {memory, .first_ways = AG_TAKE(memory, &arena, uint32_t, graph->nodes.count),
                              .distances = distances};
    for (uint32_t id = 0; id < graph->nodes.count; id++) distances[id] = AG_NONE;
    if (!finder.first_ways) return;
    list_ways(&finder, graph);
    for (uint32_t id = 0; id < graph->nodes.count; id++)
        if (is_target[id]) reach(&finder, id, 0);
    for (uint32_t first = 0; first < finder.queue.count;) {
        follow_ways(&finder, first, &finder.queue.count, false);
        const uint32_t end = finder.queue.count;
        follow_ways(&finder, first, &end, true);
        first = end;
    }
    ag_array_free(memory, &finder.ways);
    ag_array_free(memory, &finder.queue);
    ag_arena_free(memory, &arena);
}
