/* Numbers for a diagram's arrows. Of two that a node may take, the one with the lower number is tried first. */
#ifndef DRAW_ORDER_H
#define DRAW_ORDER_H

#include "common/console.h"

#include <animgraph/debug.h>

/* More sources than this share one caption, and so one number. */
enum { MOST_SEPARATE_SOURCES = 4 };

/* For each source of a transition. 0 for the only arrow of its node, if nothing is tried after it. */
typedef struct arrow_numbers {
    uint32_t of_source[MOST_SEPARATE_SOURCES];
} arrow_numbers;

/* Where a source's number is, in `of_source`. */
static inline uint32_t place_of_source(const ag_transition_info *transition, uint32_t source) {
    return transition->source_count > MOST_SEPARATE_SOURCES ? 0 : source;
}

/* Indexed by transition. NULL if memory runs out. */
const arrow_numbers *number_arrows(ag_arena *arena, const ag_graph *graph);

#endif
