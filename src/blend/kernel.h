/* The kernels, for the file of each instruction set to include once. */
#ifndef AG_BLEND_KERNEL_H
#define AG_BLEND_KERNEL_H

#include "blend/algorithms.h"

/* Weights, and weights times cycles. */
typedef struct totals {
    wide weight, seconds;
} totals;

AG_INLINE void add_motion(lanes it, totals *sums, size_t motion) {
    const wide weight = lanes_weight(it, motion);
    sums->weight = wide_add(sums->weight, weight);
    sums->seconds = wide_mul_add(weight, wide_set(it.motions[motion].cycle), sums->seconds);
}

/* Returns the totals from before the scaling, which need not wait for it and have the same ratio. */
AG_INLINE totals scale_weights(lanes it, wide centre, lanes_mask *mask) {
    const ag_tree_def *tree = &it.tree;
    totals sums = {wide_set(0), wide_set(0)};
    for (uint32_t i = 0; i < tree->motions.count; i++) add_motion(it, &sums, tree->motions.first + i);
    const wide given = wide_add(sums.weight, centre);
    const wide scale = AG_UNLIKELY(tree->adds_up) ? wide_set(1) : wide_max(given, wide_set(tree->floor));
    if (wide_bits(wide_less(given, wide_set(tree->floor))))
        centre = wide_add(centre, without_noise(wide_sub(wide_set(tree->floor), given)));
    const wide own = lanes_weight(it, tree->motion);
    for (size_t column = 0; column < tree->motions.count; column += lanes_step(it)) {
        wide weight = wide_mul_add(centre, lanes_row(it, AG_ROW_SHARE, column), wide_load(lanes_column(it, column)));
        weight = wide_mul(wide_div(weight, scale), own);
        const wide_mask has_weight = wide_less(wide_set(AG_LEAST_WEIGHT), weight);
        wide_store(lanes_column(it, column), wide_keep(has_weight, weight));
        lanes_note(it, mask, column, has_weight);
    }
    if (tree->algorithm == AG_BLEND_DIRECT) return sums; /* it has no centre */
    return (totals){wide_add(sums.weight, centre), wide_mul_add(centre, wide_set(tree->centre_cycle), sums.seconds)};
}

AG_INLINE totals weigh_tree(lanes it, lanes_mask *mask) {
    wide centre = wide_set(0);
    switch ((ag_algorithm)it.tree.algorithm) {
    case AG_BLEND_1D:
    case AG_BLEND_CARTESIAN: weigh_cartesian(it); break;
    case AG_BLEND_DIRECTIONAL: centre = weigh_directional(it); break;
    case AG_BLEND_SIMPLE: weigh_simple(it); break;
    case AG_BLEND_DIRECT: weigh_direct(it); break;
    }
    return scale_weights(it, centre, mask);
}

/* Returns the frequency. */
AG_INLINE wide weigh_node(const ag_graph *graph, const ag_node_def *node, lanes it, lanes_mask *mask) {
    const totals none = {wide_set(0), wide_set(0)};
    totals sums = none;
    it.motions = ag_graph_motions(graph) + node->motions.first;
    wide_store(lanes_motion(it, 0), wide_set(1));
    /* A tree comes before those inside it. */
    for (uint32_t i = 0; i < node->trees.count; i++) {
        it.tree = ag_graph_trees(graph)[node->trees.first + i];
        it.rows = ag_graph_floats(graph) + it.tree.rows;
        it.indices = ag_graph_indices(graph) + it.tree.indices;
        sums = weigh_tree(it, mask);
    }
    if (node->trees.count > 1) {
        sums = none;
        for (uint32_t i = 1; i < node->motions.count; i++)
            if (it.motions[i].kind == AG_MOTION_CLIP) add_motion(it, &sums, i);
    }
    const wide least = wide_mul_add(sums.weight, wide_set(1e-18F), wide_set(1e-37F));
    return wide_keep(wide_less(least, sums.seconds), wide_div(sums.weight, wide_max(sums.seconds, least)));
}

static float blend_one(const ag_graph *graph, const ag_node_def *node, const ag_slot *slots, float *weights,
                       uint32_t *bits) {
    float frequencies[WIDE_LANES];
    lanes_mask mask = {wide_set(0), 0};
    wide_store(frequencies, weigh_node(graph, node, (lanes){.slots = &slots, .weights = weights}, &mask));
    *bits = mask.bits;
    return frequencies[0];
}

static void blend_group(const ag_graph *graph, ag_group *group) {
    for (uint32_t lane = group->count; lane % WIDE_LANES; lane++) group->slots[lane] = group->slots[0];
    for (uint32_t lane = 0; lane < group->count; lane += WIDE_LANES) {
        const lanes it = {.across = true, .slots = group->slots + lane, .weights = group->weights + lane};
        lanes_mask mask = {wide_set(0), 0};
        wide_store(group->frequencies + lane, weigh_node(graph, &ag_graph_nodes(graph)[group->node], it, &mask));
        wide_store(group->masks + lane, mask.sums);
    }
}

#endif
