/* Finds the facing that a sprite clip shows at an angle. */
#ifndef AG_GRAPH_FACINGS_H
#define AG_GRAPH_FACINGS_H

#include "base/maths.h"
#include "graph/graph.h"

/* Returns the index of the last of `count` rising starts that the value has reached. A branch on the length of this
 * binary search would be hard to predict, so every search takes as many rounds as one among `max_count` starts. */
AG_INLINE uint32_t ag_find_start(const double *starts, uint32_t count, uint32_t max_count, double value) {
    uint32_t found = 0;
    for (; max_count > 1; max_count -= max_count / 2, count -= count / 2)
        found += count / 2 & (0U - (starts[found + count / 2] <= value));
    return found;
}

AG_INLINE uint32_t ag_find_facing(const ag_graph *graph, const ag_flipbook *flipbook, double degrees) {
    const uint64_t turn = UINT64_C(1) << AG_TURN_BITS;
    const double most_degrees = 1e5; /* keeps the conversion below precise; fmod is exact */
    if (AG_UNLIKELY(fabs(degrees) > most_degrees)) degrees = fmod(degrees, 360);
    const uint64_t parts = (uint64_t)(int64_t)(degrees * ((double)turn / 360));
    if (AG_LIKELY(flipbook->limits == AG_NONE))
        return (uint32_t)((parts + flipbook->half_facing[parts >> (AG_TURN_BITS - 2) & 1]) % turn * flipbook->facings /
                          turn);
    const double angle = (double)((parts + AG_TURN_ROUNDING) % turn) * (360 / (double)turn);
    const uint32_t count = flipbook->facings + 1;
    return ag_find_start(ag_graph_bounds(graph) + flipbook->limits, count, count, angle) % flipbook->facings;
}

#endif
