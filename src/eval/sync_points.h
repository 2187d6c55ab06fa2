/* Where a position lies between a node's marks. */
#ifndef AG_EVAL_MARKS_H
#define AG_EVAL_MARKS_H

#include "base/maths.h"
#include "graph/graph.h"

typedef struct ag_sync_position {
    double cycle; /* whole ones since the first mark */
    double share; /* of the segment */
    uint32_t segment;
} ag_sync_position;

/* floor(), which is a call where the build targets plain SSE2. What is within 2^-31 below a whole number counts as
 * that. */
AG_INLINE double ag_whole_cycles(double position) { return ag_nearest(position + (0x1p-31 - 0.5)); }

AG_INLINE ag_sync_position ag_locate_in_sync_points(const ag_graph *graph, const ag_node_def *node, double position) {
    const ag_sync_point *marks = ag_graph_sync_points(graph) + node->sync_points.first;
    ag_sync_position it = {0, 0, 0};
    if (node->sync_points_loop) it.cycle = ag_whole_cycles(position - marks[0].position);
    position = node->sync_points_loop ? position - it.cycle : ag_clamp(position, 0, 1);
    for (uint32_t i = 1; i + 1 < node->sync_points.count; i++) it.segment += position >= marks[i].position;
    it.share = ag_clamp((position - marks[it.segment].position) * marks[it.segment].per_position, 0, 1);
    return it;
}

#endif
