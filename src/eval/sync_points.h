/* Where a position lies between a node's sync points. */
#ifndef AG_EVAL_SYNC_POINTS_H
#define AG_EVAL_SYNC_POINTS_H

#include "base/maths.h"
#include "graph/graph.h"

typedef struct ag_sync_position {
    double cycle;     /* whole cycles since the first sync point */
    double share;     /* how far along the segment it is, from 0 to 1 */
    uint32_t segment; /* the index of the sync point before it */
} ag_sync_position;

/* Nearly floor(), which would be a library call where the build targets plain SSE2. A position that is within 2^-31
 * below a whole number counts as that number, so rounding never meets a tie. */
#define AG_FLOOR_OFFSET (0x1p-31 - 0.5)
AG_INLINE double ag_whole_cycles(double position) { return ag_nearest(position + AG_FLOOR_OFFSET); }

AG_INLINE ag_sync_position ag_locate_in_sync_points(const ag_graph *graph, const ag_choice_def *choice,
                                                    double position) {
    const ag_sync_point *points = ag_graph_sync_points(graph) + choice->sync_points.first;
    ag_sync_position found = {0, 0, 0};
    if (choice->sync_points_loop) found.cycle = ag_whole_cycles(position - points[0].position);
    position = choice->sync_points_loop ? position - found.cycle : ag_clamp(position, 0, 1);
    for (uint32_t i = 1; i + 1 < choice->sync_points.count; i++) found.segment += position >= points[i].position;
    found.share = ag_clamp((position - points[found.segment].position) * points[found.segment].per_position, 0, 1);
    return found;
}

#endif
