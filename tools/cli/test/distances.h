/* How far each node is from one that a test expected, whatever the conditions on the way. */
#ifndef CLI_TESTING_ROUTES_H
#define CLI_TESTING_ROUTES_H

#include "base/memory.h"

/* For each node: the transitions that must be taken from it, hops aside, or AG_NONE if none leads there. For a
 * sub-graph, that is from its entry. NULL if memory runs out. */
const uint32_t *distances_to(const ag_graph *graph, ag_node goal, ag_arena *arena);

#endif
