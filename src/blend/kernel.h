/* The two blend kernels, which weigh all the trees of a choice. The file of each instruction set includes this once. */
#ifndef AG_BLEND_KERNEL_H
#define AG_BLEND_KERNEL_H

#include "blend/algorithms.h"

/* Seconds. A blend with a shorter cycle has frequency 0. */
#define AG_LEAST_CYCLE 1e-18F
/* About the smallest normal float. It keeps a divisor from being 0. */
#define AG_LEAST_DIVISOR 1e-37F

/* Sums over motions. Their ratio is the blend's cycle. */
typedef struct totals {
    wide weight;
    wide seconds; /* each weight times its motion's cycle */
} totals;

AG_INLINE void add_motion(lanes view, totals *sums, size_t motion) {
    const wide weight = lanes_weight(view, motion);
    sums->weight = wide_add(sums->weight, weight);
    sums->seconds = wide_mul_add(weight, wide_set(view.motions[motion].cycle), sums->seconds);
}

/* Shares out the centre's weight, which also gets any shortfall below the tree's `floor`. Then it scales the raw
 * weights to the tree's own weight. It returns the raw totals, which have the same ratio and need not wait for the
 * division. */
AG_INLINE totals scale_weights(lanes view, wide centre, lanes_mask *mask) {
    const ag_tree_def *tree = &view.tree;
    totals sums = {wide_set(0), wide_set(0)};
    for (uint32_t i = 0; i < tree->motions.count; i++) add_motion(view, &sums, tree->motions.first + i);
    const wide raw_sum = wide_add(sums.weight, centre);
    const wide scale = AG_UNLIKELY(tree->adds_up) ? wide_set(1) : wide_max(raw_sum, wide_set(tree->floor));
    if (wide_bits(wide_less(raw_sum, wide_set(tree->floor))))
        centre = wide_add(centre, without_noise(wide_sub(wide_set(tree->floor), raw_sum)));
    const wide tree_weight = lanes_weight(view, tree->motion);
    for (size_t column = 0; column < tree->motions.count; column += lanes_step(view)) {
        wide weight = wide_load(lanes_column(view, column));
        /* A group can spare itself the steps that would add 0 or multiply by 1. */
        if (!view.is_group || !tree->has_origin || column == 0)
            weight = wide_mul_add(centre, lanes_row(view, AG_ROW_SHARE, column), weight);
        weight = wide_div(weight, scale);
        if (!view.is_group || tree->motion != 0) weight = wide_mul(weight, tree_weight);
        const wide_mask has_weight = wide_less(wide_set(AG_LEAST_WEIGHT), weight);
        wide_store(lanes_column(view, column), wide_keep(has_weight, weight));
        lanes_mark_weighted(view, mask, column, has_weight);
    }
    if (tree->algorithm == AG_BLEND_DIRECT) return sums; /* it has no centre */
    return (totals){wide_add(sums.weight, centre), wide_mul_add(centre, wide_set(tree->centre_cycle), sums.seconds)};
}

AG_INLINE totals weigh_tree(lanes view, lanes_mask *mask) {
    wide centre = wide_set(0);
    switch ((ag_algorithm)view.tree.algorithm) {
    case AG_BLEND_1D:
    case AG_BLEND_CARTESIAN: weigh_cartesian(view); break;
    case AG_BLEND_DIRECTIONAL: centre = weigh_directional(view); break;
    case AG_BLEND_SIMPLE: weigh_simple(view); break;
    case AG_BLEND_DIRECT: weigh_direct(view); break;
    }
    return scale_weights(view, centre, mask);
}

/* Returns the blend's frequency. */
AG_INLINE wide weigh_node(const ag_graph *graph, const ag_choice_def *choice, lanes view, lanes_mask *mask) {
    const totals none = {wide_set(0), wide_set(0)};
    totals sums = none;
    view.motions = ag_graph_motions(graph) + choice->motions.first;
    wide_store(lanes_motion(view, 0), wide_set(1));
    AG_ASSERT(choice->trees.count);
    /* A tree comes before those inside it, so its own weight is known by then. */
    for (uint32_t i = 0; i < choice->trees.count; i++) {
        view.tree = ag_graph_trees(graph)[choice->trees.first + i];
        view.rows = ag_graph_floats(graph) + view.tree.rows;
        view.indices = ag_graph_indices(graph) + view.tree.indices;
        sums = weigh_tree(view, mask);
    }
    if (choice->trees.count > 1) {
        sums = none;
        for (uint32_t i = 1; i < choice->motions.count; i++)
            if (view.motions[i].kind == AG_MOTION_CLIP) add_motion(view, &sums, i);
    }
    const wide least = wide_mul_add(sums.weight, wide_set(AG_LEAST_CYCLE), wide_set(AG_LEAST_DIVISOR));
    return wide_keep(wide_less(least, sums.seconds), wide_div(sums.weight, wide_max(sums.seconds, least)));
}

static float blend_one(const ag_graph *graph, const ag_choice_def *choice, const ag_cell *cells, float *weights,
                       uint32_t *bits) {
    float frequencies[WIDE_LANES];
    lanes_mask mask = {wide_set(0), wide_set(0), 0};
    wide_store(frequencies, weigh_node(graph, choice, (lanes){.cells = &cells, .weights = weights}, &mask));
    *bits = mask.bits;
    return frequencies[0];
}

static void blend_group(const ag_graph *graph, ag_group *group) {
    AG_ASSERT(group->count <= AG_GROUP_LANES);
    AG_ASSERT(ag_graph_choices(graph)[group->choice].motions.count <= AG_MASK_MOTIONS);
    /* The spare lanes of the last vector repeat the first instance. */
    for (uint32_t lane = group->count; lane % WIDE_LANES; lane++) group->cells[lane] = group->cells[0];
    for (uint32_t lane = 0; lane < group->count; lane += WIDE_LANES) {
        const ag_cell *in_line = group->is_side_by_side ? group->cells[0] + lane : NULL;
        const lanes view = {.is_group = true,
                            .cells = in_line ? &in_line : group->cells + lane,
                            .cell_stride = group->cell_stride,
                            .is_side_by_side = group->is_side_by_side,
                            .weights = group->rows + lane};
        lanes_mask mask = {wide_set(0), wide_set(0), 0};
        const wide frequency = weigh_node(graph, &ag_graph_choices(graph)[group->choice], view, &mask);
        wide_store(lanes_motion(view, AG_ROW_OF_FREQUENCIES), frequency);
        wide_store(lanes_motion(view, AG_ROW_OF_MASKS), mask.sums);
        wide_store(lanes_motion(view, AG_ROW_OF_SAMPLE_COUNTS), mask.counts);
    }
}

#endif
