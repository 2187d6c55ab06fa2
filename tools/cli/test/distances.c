/* A search backwards from the goal, breadth first. */
#include "distances.h"

#include "common/console.h"
#include "describe.h"

#include <string.h>

typedef struct search {
    const ag_graph *graph;
    uint32_t *distances;
    uint32_t *first_in, *next_in;     /* lists of the transitions that lead to each node */
    uint32_t *first_part, *next_part; /* lists of the nodes that each sub-graph holds */
    bool *has_been_source;
    ag_array near, far; /* nodes at the present distance, and at the next */
} search;

/* Filled with AG_NONE. */
static uint32_t *take_ids(ag_arena *arena, size_t count) {
    uint32_t *ids = ag_arena_take(console_memory(), arena, (count + 1) * sizeof *ids);
    return ids ? memset(ids, 0xFF, count * sizeof *ids) : NULL;
}

static void index_graph(search *it) {
    for (ag_transition id = 0; id < ag_transition_count(it->graph); id++) {
        const ag_node to = transition_info(it->graph, id).to;
        it->next_in[id] = it->first_in[to];
        it->first_in[to] = id;
    }
    for (ag_node node = 0; node < ag_node_count(it->graph); node++) {
        const ag_node_info info = node_info(it->graph, node);
        if (info.sub_graph == AG_NONE) continue;
        it->next_part[node] = it->first_part[info.sub_graph];
        it->first_part[info.sub_graph] = node;
    }
}

static void push(ag_array *nodes, ag_node node) {
    ag_node *added = node == AG_NONE ? NULL : AG_APPEND(console_memory(), nodes, ag_node, 1);
    if (added) *added = node;
}

/* Its parts of one kind; plain nodes at any depth. */
static void push_parts(search *it, ag_array *nodes, ag_node sub_graph, ag_node_kind kind) {
    for (ag_node part = it->first_part[sub_graph]; part != AG_NONE; part = it->next_part[part]) {
        if (node_info(it->graph, part).kind == kind) push(nodes, part);
        if (kind == AG_NODE_PLAIN) push_parts(it, nodes, part, kind);
    }
}

/* The root's `any` needs no distance, since its transitions are candidates wherever the layer is. */
static void step_back(search *it, ag_node source) {
    const ag_node_info info = node_info(it->graph, source);
    if (it->has_been_source[source]) return;
    it->has_been_source[source] = true;
    if (info.kind == AG_NODE_SUB_GRAPH) push_parts(it, &it->near, source, AG_NODE_EXIT);
    if (info.kind == AG_NODE_ENTRY) push(&it->near, info.sub_graph);
    if (info.kind == AG_NODE_PLAIN) push(&it->far, source);
    if (info.kind == AG_NODE_ANY && info.sub_graph != AG_NONE) push_parts(it, &it->far, info.sub_graph, AG_NODE_PLAIN);
}

static void settle(search *it, ag_node node, uint32_t distance) {
    if (it->distances[node] != AG_NONE) return;
    it->distances[node] = distance;
    for (ag_transition id = it->first_in[node]; id != AG_NONE; id = it->next_in[id])
        for (uint32_t i = 0, source; (source = ag_transition_source(it->graph, id, i)) != AG_NONE; i++)
            step_back(it, source);
}

static void spread(search *it, ag_node goal) {
    push(&it->near, goal);
    for (uint32_t distance = 0; it->near.count; distance++) {
        while (it->near.count) settle(it, AG_ITEMS(it->near, ag_node)[--it->near.count], distance);
        const ag_array emptied = it->near;
        it->near = it->far;
        it->far = emptied;
    }
    ag_array_free(console_memory(), &it->near);
    ag_array_free(console_memory(), &it->far);
}

const uint32_t *distances_to(const ag_graph *graph, ag_node goal, ag_arena *arena) {
    search it = {.graph = graph,
                 .distances = take_ids(arena, ag_node_count(graph)),
                 .first_in = take_ids(arena, ag_node_count(graph)),
                 .next_in = take_ids(arena, ag_transition_count(graph)),
                 .first_part = take_ids(arena, ag_node_count(graph)),
                 .next_part = take_ids(arena, ag_node_count(graph)),
                 .has_been_source = ag_arena_take(console_memory(), arena, ag_node_count(graph) * sizeof(bool))};
    if (!it.distances || !it.first_in || !it.next_in || !it.first_part || !it.next_part || !it.has_been_source)
        return NULL;
    index_graph(&it);
    spread(&it, goal);
    return it.distances;
}
