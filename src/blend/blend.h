/* Computes the weights of a choice's motions, for one instance or for a group of them.
 *
 * At load, prepare.c turns each tree's thresholds into rows of coefficients (rows.h). In an update, kernel.h goes
 * through the node's trees, gets each one's raw weights from algorithms.h, and scales them. That code is written once,
 * over vectors of any width (lanes.h), and compiled once for each instruction set. */
#ifndef AG_BLEND_BLEND_H
#define AG_BLEND_BLEND_H

#include "blend/rows.h"
#include "graph/graph.h"

/* The weights of one playback. */
typedef struct ag_blend {
    const float *weights; /* a motion's is at its index times `stride` */
    uint32_t stride;
    uint32_t mask;   /* a bit for each clip motion that has weight, if the choice has at most AG_MASK_MOTIONS */
    float frequency; /* 1 / the seconds of the blend's cycle, or 0 if it has none */
} ag_blend;

AG_INLINE float ag_motion_weight(const ag_blend *blend, size_t motion) {
    return blend->weights[motion * blend->stride];
}

/* A group has a row for each motion's weight, and then these. */
enum {
    AG_ROW_OF_MASKS = AG_MASK_MOTIONS, /* as in ag_blend, but a float */
    AG_ROW_OF_FREQUENCIES,
    AG_ROW_OF_SAMPLE_COUNTS,
    /* A batch fills in the rest, if the choice follows sync points. */
    AG_ROW_OF_STAYS,   /* 1 if the playback has stayed between two of them, or else 0 */
    AG_ROWS_OF_PHASES, /* one for each motion, here and in the next: as ag_write_sample takes them */
    AG_ROWS_OF_MOVES = AG_ROWS_OF_PHASES + AG_MASK_MOTIONS,
    AG_GROUP_ROWS = AG_ROWS_OF_MOVES + AG_MASK_MOTIONS
};

/* Instances that play the same choice, each in a lane. The choice has at most AG_MASK_MOTIONS motions. */
typedef struct ag_group {
    float rows[AG_GROUP_ROWS * AG_GROUP_LANES];
    const ag_cell *cells[AG_GROUP_LANES];                    /* each instance's first cell */
    const double *from[AG_GROUP_LANES], *to[AG_GROUP_LANES]; /* for the batch: each playback's two positions */
    uint32_t choice, count;                                  /* `count` lanes are in use */
    uint32_t cell_stride;                                    /* from one of an instance's cells to its next */
    /* The group is full, and each lane's cells come right after those of the lane before. Then only the first of
     * `cells` is read. */
    bool is_side_by_side;
    bool is_blended;
    char padding[50]; /* keeps the rows on cache lines */
} ag_group;

/* `weights` points to a lane of a group's first row. */
AG_INLINE float ag_group_value(const float *weights, size_t row) { return weights[row * AG_GROUP_LANES]; }

AG_INLINE ag_blend ag_blend_in_group(const float *weights) {
    return (ag_blend){weights, AG_GROUP_LANES, (uint32_t)(int32_t)ag_group_value(weights, AG_ROW_OF_MASKS),
                      ag_group_value(weights, AG_ROW_OF_FREQUENCIES)};
}

/* Both need a choice that has trees, and they give the same bits. */
typedef struct ag_kernels {
    /* `weights` has room for the choice's motions and AG_GROUP_LANES more. Returns the frequency. */
    float (*blend_one)(const ag_graph *graph, const ag_choice_def *choice, const ag_cell *cells, float *weights,
                       uint32_t *mask);
    /* Fills the rows, up to the sample counts. */
    void (*blend_group)(const ag_graph *graph, ag_group *group);
    ag_isa isa;
} ag_kernels;

/* NULL if this machine lacks the instruction set. */
const ag_kernels *ag_find_kernels(ag_isa isa);

/* Each exists only on its own kind of processor. */
extern const ag_kernels ag_portable_kernels, ag_sse2_kernels, ag_avx2_kernels, ag_avx512_kernels, ag_neon_kernels,
    ag_simd128_kernels;

#endif
