/* Lets a kernel be written once for two uses of a vector. For one instance, the lanes hold consecutive motions of a
 * tree. For a group, they hold one motion of several instances. `is_group` is a constant in each use, so every choice
 * here is made by the compiler. A column is the index of a motion in its tree. */
#ifndef AG_BLEND_LANES_H
#define AG_BLEND_LANES_H

#include "base/wide.h"
#include "blend/blend.h"

/* A tree's arguments are clamped to this size, so that no product in a kernel overflows. */
#define AG_LARGEST_ARGUMENT 1e6F

/* A kernel's view of the choice, and of the tree that it is working on. */
typedef struct lanes {
    bool is_group;
    const ag_cell *const *cells;  /* each instance's variables */
    size_t cell_stride;           /* as in ag_group */
    bool is_side_by_side;         /* likewise */
    float *weights;               /* of the choice's motions */
    const ag_motion_def *motions; /* of the choice */
    ag_tree_def tree;             /* a copy, so that the compiler knows that no store of a weight changes it */
    const float *rows;            /* the tree's: see rows.h */
    const uint32_t *indices;      /* the tree's: see ag_tree_def */
} lanes;

/* How many of a tree's columns one vector covers. */
AG_INLINE uint32_t lanes_step(lanes view) { return view.is_group ? 1 : WIDE_LANES; }

AG_INLINE wide lanes_variable(lanes view, uint32_t cell) {
    if (!view.is_group) return wide_set(view.cells[0][cell].number);
    const size_t at = cell * view.cell_stride;
    if (view.is_side_by_side) return wide_load(&view.cells[0][at].number);
    float values[WIDE_LANES];
    for (uint32_t i = 0; i < WIDE_LANES; i++) values[i] = view.cells[i][at].number;
    return wide_load(values);
}

AG_INLINE wide lanes_argument(lanes view, uint32_t cell) {
    return wide_min(wide_max(lanes_variable(view, cell), wide_set(-AG_LARGEST_ARGUMENT)),
                    wide_set(AG_LARGEST_ARGUMENT));
}

AG_INLINE wide lanes_row(lanes view, size_t row, size_t column) {
    const float *at = view.rows + row * view.tree.stride + column;
    return view.is_group ? wide_set(*at) : wide_load(at);
}

/* Where the weights start from this motion of the choice on. */
AG_INLINE float *lanes_motion(lanes view, size_t motion) {
    return view.weights + motion * (view.is_group ? AG_GROUP_LANES : 1);
}

/* A store here may run past the tree's motions, into those of trees that are computed later. */
AG_INLINE float *lanes_column(lanes view, size_t column) {
    return lanes_motion(view, view.tree.motions.first + column);
}

/* One motion's weight, for each instance. Sums use this, a motion at a time, so that both uses round alike. */
AG_INLINE wide lanes_weight(lanes view, size_t motion) {
    return view.is_group ? wide_load(lanes_motion(view, motion)) : wide_set(*lanes_motion(view, motion));
}

/* Which clip motions have weight. */
typedef struct lanes_mask {
    wide sums;     /* for a group: in each lane, the sum of those motions' `bit` */
    wide counts;   /* and their number */
    uint32_t bits; /* for one instance */
} lanes_mask;

AG_INLINE void lanes_mark_weighted(lanes view, lanes_mask *mask, size_t column, wide_mask has_weight) {
    const size_t motion = view.tree.motions.first + column;
    if (view.is_group) {
        const wide bit = wide_keep(has_weight, wide_set(view.motions[motion].bit));
        mask->sums = wide_add(mask->sums, bit);
        mask->counts = wide_add(mask->counts, wide_min(bit, wide_set(1)));
    } else {
        mask->bits |= wide_bits(has_weight) << motion % 32 & view.tree.clip_mask;
    }
}

/* Completes a maximum over the columns, which for one instance is still spread over the lanes. */
AG_INLINE wide lanes_largest(lanes view, wide gathered) { return view.is_group ? gathered : wide_largest(gathered); }

#endif
