/* Turns a blend tree's thresholds into the rows that the kernels read. The loader calls this. */
#ifndef AG_BLEND_PREPARE_H
#define AG_BLEND_PREPARE_H

#include "blend/rows.h"
#include "graph/graph.h"

#include <cglm/types.h>

enum { AG_MAX_2D_MOTIONS = 64, AG_MAX_TREE_MOTIONS = 1024 };

/* Within this no product in a kernel overflows. */
#define AG_LARGEST_THRESHOLD 1e15

/* The threshold of one motion. */
typedef struct ag_point {
    vec2 at;             /* in a 1d tree y is 0; in a direct one, x is the variable's cell */
    float length, angle; /* of `at`, in a directional tree. ag_order_tree sets them */
    uint16_t variable;   /* in a direct tree */
    uint32_t listed;     /* its index in the file's list */
} ag_point;

typedef struct ag_tree_job {
    ag_memory *memory;
    ag_array *floats, *indices; /* the graph's tables of those names */
    ag_tree_def *tree;          /* with its algorithm and number of motions set */
    ag_point *points;           /* for each motion, as ag_order_tree left them */
    double angle_scale;
    bool normalize;
    uint32_t clash[2]; /* on failure: the `listed` of two thresholds that cannot be told apart, the lower first */
} ag_tree_job;

/* Sorts the points into the order in which the motions are stored, so that not even rounding depends on the file's. */
void ag_order_tree(ag_tree_def *tree, ag_point *points);
/* Appends the tree's rows and indices. Returns false if two thresholds clash, or if memory runs out. */
bool ag_prepare_tree(ag_tree_job *job);

/* The value of AG_ROW_SHARE for a motion, once the tree is in order. */
static inline float ag_centre_share(const ag_tree_def *tree, uint32_t motion) {
    if (tree->algorithm == AG_BLEND_DIRECT) return 0;
    return tree->has_origin ? (float)(motion == 0) : 1 / (float)tree->motions.count;
}

#endif
