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

typedef struct ag_candidate_list {
    const uint32_t *next, *end; /* transition ids, in rising order */
    uint32_t from;              /* the node or any that the list belongs to */
} ag_candidate_list;

/* Goes through them in the order in which they are tried, by merging those lists by transition id. */
typedef struct ag_ordered_candidates {
    ag_candidate_list lists[AG_MAX_SUB_GRAPH_DEPTH + 2];
    uint32_t count;
    uint32_t transition, from; /* the candidate that was found last, and whose it is */
} ag_ordered_candidates;

AG_INLINE void ag_order_candidates(ag_ordered_candidates *candidates, const ag_graph *graph, uint32_t node) {
    const ag_node_def *nodes = ag_graph_nodes(graph);
    const uint32_t *indices = ag_graph_indices(graph);
    uint32_t count = 0;
    for (; node != AG_NO_ID; node = nodes[node].any) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): an assertion that is off stands in a sizeof
        AG_ASSERT(count < AG_COUNT(candidates->lists));
        const uint32_t *first = indices + nodes[node].outgoing.first;
        candidates->lists[count++] = (ag_candidate_list){first, first + nodes[node].outgoing.count, node};
    }
    candidates->count = count;
}

/* Returns the list whose next candidate comes first, or NULL after the last. Its candidates are in turn until one has
 * the id `limit` or a higher one. */
AG_INLINE ag_candidate_list *ag_first_list(ag_ordered_candidates *candidates, uint32_t *limit) {
    ag_candidate_list *first = NULL;
    uint32_t least = *limit = AG_NONE;
    for (ag_candidate_list *list = candidates->lists; list < candidates->lists + candidates->count; list++) {
        const uint32_t id = list->next == list->end ? AG_NONE : *list->next;
        if (id < least) {
            *limit = least;
            least = id;
            first = list;
        } else if (id < *limit) {
            *limit = id;
        }
    }
    return first;
}

#endif
