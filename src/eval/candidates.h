/* A node's candidate transitions: its own, and those of each any over it. */
#ifndef AG_EVAL_CANDIDATES_H
#define AG_EVAL_CANDIDATES_H

#include "graph/graph.h"

/* Goes through the node's own transitions and then each any's. This is quick, but not the order in which they are
 * tried. Start it as {graph, node, 0}. */
typedef struct ag_candidate_iterator {
    const ag_graph *graph;
    const ag_node_def *node;
    uint32_t index;
} ag_candidate_iterator;

/* NULL after the last. */
AG_INLINE const ag_transition_def *ag_next_candidate(ag_candidate_iterator *iterator) {
    while (iterator->index == iterator->node->outgoing.count) {
        if (iterator->node->any == AG_NO_ID) return NULL;
        iterator->node = &ag_graph_nodes(iterator->graph)[iterator->node->any];
        iterator->index = 0;
    }
    return &ag_graph_transitions(
        iterator->graph)[ag_graph_indices(iterator->graph)[iterator->node->outgoing.first + iterator->index++]];
}

/* Goes through them in the order in which they are tried, by merging those lists by transition id. */
typedef struct ag_ordered_candidates {
    struct {
        const uint32_t *next, *end;
        uint32_t from; /* the node or any that the list belongs to */
    } lists[AG_MAX_SUB_GRAPH_DEPTH + 2];
    uint32_t count;
    uint32_t transition, from; /* the candidate that was found last, and whose it is */
} ag_ordered_candidates;

AG_INLINE void ag_order_candidates(ag_ordered_candidates *candidates, const ag_graph *graph, uint32_t node) {
    for (candidates->count = 0; node != AG_NO_ID; node = ag_graph_nodes(graph)[node].any, candidates->count++) {
        AG_ASSERT(candidates->count < AG_COUNT(candidates->lists));
        const ag_span outgoing = ag_graph_nodes(graph)[node].outgoing;
        candidates->lists[candidates->count].next = ag_graph_indices(graph) + outgoing.first;
        candidates->lists[candidates->count].end = candidates->lists[candidates->count].next + outgoing.count;
        candidates->lists[candidates->count].from = node;
    }
}

AG_INLINE bool ag_next_in_order(ag_ordered_candidates *candidates) {
    uint32_t first = 0;
    candidates->transition = AG_NONE;
    for (uint32_t i = 0; i < candidates->count; i++) {
        if (candidates->lists[i].next == candidates->lists[i].end ||
            *candidates->lists[i].next >= candidates->transition)
            continue;
        candidates->transition = *candidates->lists[i].next;
        first = i;
    }
    if (candidates->transition == AG_NONE) return false;
    candidates->lists[first].next++;
    candidates->from = candidates->lists[first].from;
    return true;
}

#endif
