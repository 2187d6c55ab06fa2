/* Where a position lies between a node's marks. */
#ifndef AG_EVAL_MARKS_H
#define AG_EVAL_MARKS_H

#include "base/maths.h"
#include "graph/graph.h"

typedef struct ag_between {
    double cycle; /* whole ones since the first mark */
    double share; /* of the segment */
    uint32_t segment;
} ag_between;

/* floor(), which is a call where the build targets plain SSE2. What is within 2^-31 below a whole number counts as
 * that. */
AG_INLINE double ag_whole_cycles(double position) { return ag_nearest(position + (0x1p-31 - 0.5)); }

AG_INLINE ag_between ag_locate(const ag_graph *graph, const ag_node_def *node, double position) {
    const ag_mark *marks = ag_graph_marks(graph) + node->marks.first;
    ag_between it = {0, 0, 0};
    if (node->marks_loop) it.cycle = ag_whole_cycles(position - marks[0].position);
    position = node->marks_loop ? position - it.cycle : ag_clamp(position, 0, 1);
    for (uint32_t i = 1; i + 1 < node->marks.count; i++) it.segment += position >= marks[i].position;
    it.share = ag_clamp((position - marks[it.segment].position) * marks[it.segment].per_position, 0, 1);
    return it;
}

#endif
