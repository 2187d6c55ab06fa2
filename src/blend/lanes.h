/* Lets a kernel be written once for two uses of a vector: one instance with its motions in the lanes, or one motion
 * with a group's instances in them. `across` is a constant in each use, so every choice here is made when compiling. */
#ifndef AG_BLEND_LANES_H
#define AG_BLEND_LANES_H

#include "base/wide.h"
#include "blend/blend.h"

typedef struct lanes {
    bool across;                  /* instances are in the lanes */
    const ag_slot *const *slots;  /* of each instance */
    float *weights;               /* of the node's motions */
    const ag_motion_def *motions; /* of the node */
    ag_tree_def tree;             /* a copy, which stores of weights cannot touch */
    const float *rows;
    const uint32_t *indices;
} lanes;

/* How many of a tree's columns one vector covers. */
AG_INLINE uint32_t lanes_step(lanes it) { return it.across ? 1 : WIDE_LANES; }

AG_INLINE wide lanes_variable(lanes it, uint32_t slot) {
    if (!it.across) return wide_set(it.slots[0][slot].number);
    float values[WIDE_LANES];
    for (uint32_t i = 0; i < WIDE_LANES; i++) values[i] = it.slots[i][slot].number;
    return wide_load(values);
}

AG_INLINE wide lanes_argument(lanes it, uint32_t slot) {
    return wide_min(wide_max(lanes_variable(it, slot), wide_set(-1e6F)), wide_set(1e6F));
}

AG_INLINE wide lanes_row(lanes it, size_t row, size_t column) {
    const float *at = it.rows + row * it.tree.stride + column;
    return it.across ? wide_set(*at) : wide_load(at);
}

AG_INLINE float *lanes_motion(lanes it, size_t motion) {
    return it.weights + motion * (it.across ? AG_GROUP_LANES : 1);
}

/* A store here may run past the tree's motions, into those of trees that are computed later. */
AG_INLINE float *lanes_column(lanes it, size_t column) { return lanes_motion(it, it.tree.motions.first + column); }

/* One motion's weight, for each instance. Sums go through this, a motion at a time, to have one order in both uses. */
AG_INLINE wide lanes_weight(lanes it, size_t motion) {
    return it.across ? wide_load(lanes_motion(it, motion)) : wide_set(*lanes_motion(it, motion));
}

/* Which state motions have weight: for a group as a sum of floats, and for one instance as bits. */
typedef struct lanes_mask {
    wide sums;
    uint32_t bits;
} lanes_mask;

AG_INLINE void lanes_note(lanes it, lanes_mask *mask, size_t column, wide_mask has_weight) {
    const size_t motion = it.tree.motions.first + column;
    if (it.across)
        mask->sums = wide_add(mask->sums, wide_keep(has_weight, wide_set(it.motions[motion].bit)));
    else
        mask->bits |= wide_bits(has_weight) << motion % 32 & it.tree.clip_mask;
}

/* For each instance, the largest of what was gathered over the columns. */
AG_INLINE wide lanes_largest(lanes it, wide gathered) { return it.across ? gathered : wide_largest(gathered); }

#endif
