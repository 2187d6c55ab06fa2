/* A node's candidate transitions: its own, and those of each any over it. */
#ifndef AG_EVAL_CANDIDATES_H
#define AG_EVAL_CANDIDATES_H

#include "graph/graph.h"

/* List by list, for when the order does not matter. */
typedef struct ag_candidate_iterator {
    const ag_graph *graph;
    const ag_node_def *node;
    uint32_t index;
} ag_candidate_iterator;

/* NULL after the last. */
AG_INLINE const ag_transition_def *ag_next_candidate(ag_candidate_iterator *sweep) {
    while (sweep->index == sweep->node->outgoing.count) {
        if (sweep->node->any == AG_NO_ID) return NULL;
        sweep->node = &ag_graph_nodes(sweep->graph)[sweep->node->any];
        sweep->index = 0;
    }
    return &ag_graph_transitions(
        sweep->graph)[ag_graph_indices(sweep->graph)[sweep->node->outgoing.first + sweep->index++]];
}

/* In the order in which they are tried, which merges the lists by id. */
typedef struct ag_ordered_candidates {
    struct {
        const uint32_t *next, *end;
        uint32_t from;
    } lists[AG_MAX_SUB_GRAPH_DEPTH + 2];
    uint32_t count;
    uint32_t transition, from; /* the one found last */
} ag_ordered_candidates;

AG_INLINE void ag_order_candidates(ag_ordered_candidates *it, const ag_graph *graph, uint32_t node) {
    for (it->count = 0; node != AG_NO_ID; node = ag_graph_nodes(graph)[node].any, it->count++) {
        const ag_span exits = ag_graph_nodes(graph)[node].outgoing;
        it->lists[it->count].next = ag_graph_indices(graph) + exits.first;
        it->lists[it->count].end = it->lists[it->count].next + exits.count;
        it->lists[it->count].from = node;
    }
}

AG_INLINE bool ag_next_in_order(ag_ordered_candidates *it) {
    uint32_t first = 0;
    it->transition = AG_NONE;
    for (uint32_t i = 0; i < it->count; i++) {
        if (it->lists[i].next == it->lists[i].end || *it->lists[i].next >= it->transition) continue;
        it->transition = *it->lists[i].next;
        first = i;
    }
    if (it->transition == AG_NONE) return false;
    it->lists[first].next++;
    it->from = it->lists[first].from;
    return true;
}

#endif
