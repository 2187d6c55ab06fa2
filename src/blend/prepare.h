/* From a tree's thresholds to its rows. */
#ifndef AG_BLEND_PREPARE_H
#define AG_BLEND_PREPARE_H

#include "blend/rows.h"
#include "graph/graph.h"

#include <cglm/types.h>

enum { AG_MAX_2D_MOTIONS = 64, AG_MAX_TREE_MOTIONS = 1024 };

/* Within these no product in a kernel overflows. */
#define AG_LARGEST_THRESHOLD 1e15
#define AG_STEEPEST_BAND 1e15

typedef struct ag_point {
    vec2 at;             /* in a 1d tree y is 0; in a direct one, x is the variable's slot */
    float length, angle; /* filled in by ag_order_tree */
    uint16_t variable;   /* in a direct tree */
    uint32_t listed;     /* its place in the file's list */
} ag_point;

typedef struct ag_tree_job {
    ag_memory *memory;
    ag_array *floats, *indices;
    ag_tree_def *tree; /* with its algorithm and number of motions */
    ag_point *points;
    double angle_scale;
    bool normalize;
    uint32_t clash[2]; /* on failure, two motions as listed that cannot be told apart */
} ag_tree_job;

/* Sorts the points into the order in which the motions are stored. */
void ag_order_tree(ag_tree_def *tree, ag_point *points);
/* Then appends the rows. Returns false on a clash, or if memory runs out. */
bool ag_prepare_tree(ag_tree_job *job);

/* A motion's part of what the centre gets, once the tree is in order. */
static inline float ag_centre_share(const ag_tree_def *tree, uint32_t motion) {
    if (tree->algorithm == AG_BLEND_DIRECT) return 0;
    return tree->has_origin ? (float)(motion == 0) : 1 / (float)tree->motions.count;
}

/* For the algorithms. */
bool ag_prepare_bands(ag_tree_job *job);
bool ag_prepare_sectors(ag_tree_job *job);
bool ag_add_rows(ag_tree_job *job, uint32_t count);
bool ag_report_clash(ag_tree_job *job, uint32_t a, uint32_t b);

static inline float *ag_row(const ag_tree_job *job, uint32_t row) {
    return AG_ITEMS(*job->floats, float) + job->tree->rows + (size_t)row * job->tree->stride;
}

/* Angles that differ from a half turn by less than this are opposite. */
#define AG_NEARLY_OPPOSITE (AG_PI - 1e-4)

#endif
