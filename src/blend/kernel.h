/* The kernels, for the file of each instruction set to include once. */
#ifndef AG_BLEND_KERNEL_H
#define AG_BLEND_KERNEL_H

#include "blend/algorithms.h"

AG_INLINE void scale_weights(lanes it, wide centre) {
    const ag_tree_def *tree = it.tree;
    wide sum = lanes_weight(it, tree->motions.first);
    for (uint32_t i = 1; i < tree->motions.count; i++) sum = wide_add(sum, lanes_weight(it, tree->motions.first + i));
    sum = wide_add(sum, centre);
    centre = wide_add(centre, without_noise(wide_sub(wide_set(tree->floor), sum)));
    sum = wide_max(sum, wide_set(tree->floor));
    const wide own = tree->motion ? lanes_weight(it, tree->motion) : wide_set(1);
    for (uint32_t column = 0; column < tree->motions.count; column += lanes_step(it)) {
        const wide weight =
            wide_mul_add(centre, lanes_row(it, AG_ROW_SHARE, column), wide_load(lanes_column(it, column)));
        wide_store(lanes_column(it, column),
                   wide_above(wide_mul(wide_div(weight, sum), own), wide_set(AG_LEAST_WEIGHT)));
    }
}

AG_INLINE void weigh_tree(lanes it) {
    wide centre = wide_set(0);
    switch ((ag_algorithm)it.tree->algorithm) {
    case AG_BLEND_1D:
    case AG_BLEND_CARTESIAN: weigh_cartesian(it); break;
    case AG_BLEND_DIRECTIONAL: centre = weigh_directional(it); break;
    case AG_BLEND_SIMPLE: weigh_simple(it); break;
    case AG_BLEND_DIRECT: weigh_direct(it); break;
    }
    scale_weights(it, centre);
}

AG_INLINE void weigh_node(const ag_graph *graph, const ag_node_def *node, lanes it, float *frequencies, float *masks) {
    /* A tree comes before those inside it. */
    for (uint32_t i = 0; i < node->trees.count; i++) {
        it.tree = &ag_graph_trees(graph)[node->trees.first + i];
        it.rows = ag_graph_floats(graph) + it.tree->rows;
        it.links = ag_graph_links(graph) + it.tree->links;
        weigh_tree(it);
    }
    const ag_motion_def *motions = ag_graph_motions(graph) + node->motions.first;
    const wide zero = wide_set(0);
    wide sum = zero, seconds = zero, mask = zero;
    for (uint32_t i = 1; i < node->motions.count; i++) {
        if (motions[i].ids.clip == AG_NO_ID) continue;
        const wide weight = lanes_weight(it, i);
        sum = wide_add(sum, weight);
        seconds = wide_mul_add(weight, wide_set(motions[i].cycle), seconds);
        mask = wide_add(mask, wide_keep(wide_less(zero, weight), wide_set(motions[i].bit)));
    }
    const wide least = wide_set(1e-30F);
    wide_store(frequencies, wide_keep(wide_less(least, seconds), wide_div(sum, wide_max(seconds, least))));
    wide_store(masks, mask);
}

static void blend_one(const ag_graph *graph, const ag_node_def *node, const ag_slot *slots, float *weights,
                      ag_blend *blend) {
    float frequencies[WIDE_LANES], masks[WIDE_LANES];
    weigh_node(graph, node, (lanes){.across = false, .slots = &slots, .weights = weights}, frequencies, masks);
    *blend = (ag_blend){weights, 1, (uint32_t)masks[0], frequencies[0]};
}

static void blend_group(const ag_graph *graph, ag_group *group) {
    for (uint32_t lane = group->count; lane % WIDE_LANES; lane++) group->slots[lane] = group->slots[0];
    for (uint32_t lane = 0; lane < group->count; lane += WIDE_LANES) {
        const lanes it = {.across = true, .slots = group->slots + lane, .weights = group->weights + lane};
        weigh_node(graph, &ag_graph_nodes(graph)[group->node], it, group->frequencies + lane, group->masks + lane);
    }
}

#endif
