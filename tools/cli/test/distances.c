/* Measures how far each node is from the goal, by a breadth-first search backwards. */
#include "analysis.h"
#include "base/assert.h"
#include "describe.h"

typedef struct distance_search {
    const ag_graph *graph;
    uint32_t *distances;
    uint32_t *first_in, *next_in; /* linked lists of the transitions that lead to each node */
    bool *is_expanded;
    ag_array current, next; /* of ag_node: those at the current distance, and at the next */
} distance_search;

/* Returns an array that is filled with AG_NONE. */
static uint32_t *take_ids(ag_arena *arena, size_t count) {
    uint32_t *ids = ag_arena_take(console_memory(), arena, (count + 1) * sizeof *ids);
    return ids ? memset(ids, 0xFF, count * sizeof *ids) : NULL;
}

static void index_transitions(distance_search *search) {
    for (ag_transition id = 0; id < ag_transition_count(search->graph); id++) {
        const ag_node to = transition_info(search->graph, id).to;
        search->next_in[id] = search->first_in[to];
        search->first_in[to] = id;
    }
}

/* Pushes a sub-graph's nodes of one kind. Plain nodes are pushed from any depth. A sub-graph's contents have the ids
 * that follow its own. */
static void push_children(distance_search *search, ag_array *nodes, ag_node sub_graph, ag_node_kind kind) {
    for (ag_node child = sub_graph + 1;; child++) {
        const ag_node_info info = node_info(search->graph, child);
        if (info.sub_graph == AG_NONE || info.sub_graph < sub_graph) return;
        if (info.kind == kind && (kind == AG_NODE_PLAIN || info.sub_graph == sub_graph))
            CONSOLE_PUSH(nodes, ag_node, child);
    }
}

/* Queues the nodes from which a transition with this source can be taken. The root's `any` needs none, since its
 * transitions are candidates everywhere. */
static void step_back(distance_search *search, ag_node source) {
    const ag_node_info info = node_info(search->graph, source);
    if (search->is_expanded[source]) return;
    search->is_expanded[source] = true;
    if (info.kind == AG_NODE_SUB_GRAPH) push_children(search, &search->current, source, AG_NODE_EXIT);
    if (info.kind == AG_NODE_ENTRY && info.sub_graph != AG_NONE)
        CONSOLE_PUSH(&search->current, ag_node, info.sub_graph);
    if (info.kind == AG_NODE_PLAIN) CONSOLE_PUSH(&search->next, ag_node, source);
    if (info.kind == AG_NODE_ANY && info.sub_graph != AG_NONE)
        push_children(search, &search->next, info.sub_graph, AG_NODE_PLAIN);
}

static void settle(distance_search *search, ag_node node, uint32_t distance) {
    if (search->distances[node] != AG_NONE) return;
    search->distances[node] = distance;
    for (ag_transition id = search->first_in[node]; id != AG_NONE; id = search->next_in[id])
        for (uint32_t i = 0, source; (source = ag_transition_source(search->graph, id, i)) != AG_NONE; i++)
            step_back(search, source);
}

static void spread(distance_search *search, ag_node goal) {
    CONSOLE_PUSH(&search->current, ag_node, goal);
    for (uint32_t distance = 0; search->current.count; distance++) {
        while (search->current.count)
            settle(search, AG_ITEMS(search->current, ag_node)[--search->current.count], distance);
        const ag_array emptied = search->current;
        search->current = search->next;
        search->next = emptied;
    }
    ag_array_free(console_memory(), &search->current);
    ag_array_free(console_memory(), &search->next);
}

const uint32_t *distances_to(const ag_graph *graph, ag_node goal, ag_arena *arena) {
    AG_ASSERT(goal < ag_node_count(graph));
    distance_search search = {.graph = graph,
                              .distances = take_ids(arena, ag_node_count(graph)),
                              .first_in = take_ids(arena, ag_node_count(graph)),
                              .next_in = take_ids(arena, ag_transition_count(graph)),
                              .is_expanded = AG_TAKE(console_memory(), arena, bool, ag_node_count(graph))};
    if (!search.distances || !search.first_in || !search.next_in || !search.is_expanded) return NULL;
    index_transitions(&search);
    spread(&search, goal);
    return search.distances;
}
