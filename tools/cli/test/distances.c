/* Measures how next each node is from the goal, by a breadth-first search backwards. */
#include "analysis.h"
#include "base/assert.h"
#include "describe.h"

typedef struct search {
    const ag_graph *graph;
    uint32_t *distances;
    uint32_t *first_in, *next_in;       /* linked lists of the transitions that lead to each node */
    uint32_t *first_child, *next_child; /* linked lists of the nodes that each sub-graph holds */
    bool *is_expanded;
    ag_array current, next; /* of ag_node: those at the current distance, and at the next */
} search;

/* Returns an array that is filled with AG_NONE. */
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
        it->next_child[node] = it->first_child[info.sub_graph];
        it->first_child[info.sub_graph] = node;
    }
}

/* Pushes a sub-graph's nodes of one kind. Plain nodes are pushed from any depth. */
static void push_children(search *it, ag_array *nodes, ag_node sub_graph, ag_node_kind kind) {
    for (ag_node child = it->first_child[sub_graph]; child != AG_NONE; child = it->next_child[child]) {
        if (node_info(it->graph, child).kind == kind) CONSOLE_PUSH(nodes, ag_node, child);
        if (kind == AG_NODE_PLAIN) push_children(it, nodes, child, kind);
    }
}

/* Queues the nodes from which a transition with this source can be taken. The root's `any` needs none, since its
 * transitions are candidates everywhere. */
static void step_back(search *it, ag_node source) {
    const ag_node_info info = node_info(it->graph, source);
    if (it->is_expanded[source]) return;
    it->is_expanded[source] = true;
    if (info.kind == AG_NODE_SUB_GRAPH) push_children(it, &it->current, source, AG_NODE_EXIT);
    if (info.kind == AG_NODE_ENTRY && info.sub_graph != AG_NONE) CONSOLE_PUSH(&it->current, ag_node, info.sub_graph);
    if (info.kind == AG_NODE_PLAIN) CONSOLE_PUSH(&it->next, ag_node, source);
    if (info.kind == AG_NODE_ANY && info.sub_graph != AG_NONE)
        push_children(it, &it->next, info.sub_graph, AG_NODE_PLAIN);
}

static void settle(search *it, ag_node node, uint32_t distance) {
    if (it->distances[node] != AG_NONE) return;
    it->distances[node] = distance;
    for (ag_transition id = it->first_in[node]; id != AG_NONE; id = it->next_in[id])
        for (uint32_t i = 0, source; (source = ag_transition_source(it->graph, id, i)) != AG_NONE; i++)
            step_back(it, source);
}

static void spread(search *it, ag_node goal) {
    CONSOLE_PUSH(&it->current, ag_node, goal);
    for (uint32_t distance = 0; it->current.count; distance++) {
        while (it->current.count) settle(it, AG_ITEMS(it->current, ag_node)[--it->current.count], distance);
        const ag_array emptied = it->current;
        it->current = it->next;
        it->next = emptied;
    }
    ag_array_free(console_memory(), &it->current);
    ag_array_free(console_memory(), &it->next);
}

const uint32_t *distances_to(const ag_graph *graph, ag_node goal, ag_arena *arena) {
    AG_ASSERT(goal < ag_node_count(graph));
    search it = {.graph = graph,
                 .distances = take_ids(arena, ag_node_count(graph)),
                 .first_in = take_ids(arena, ag_node_count(graph)),
                 .next_in = take_ids(arena, ag_transition_count(graph)),
                 .first_child = take_ids(arena, ag_node_count(graph)),
                 .next_child = take_ids(arena, ag_node_count(graph)),
                 .is_expanded = ag_arena_take(console_memory(), arena, ag_node_count(graph) * sizeof(bool))};
    if (!it.distances || !it.first_in || !it.next_in || !it.first_child || !it.next_child || !it.is_expanded)
        return NULL;
    index_graph(&it);
    spread(&it, goal);
    return it.distances;
}
