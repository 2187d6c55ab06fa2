/* The weights of a node's motions, for one instance or for a group of them. */
#ifndef AG_BLEND_BLEND_H
#define AG_BLEND_BLEND_H

#include "blend/rows.h"
#include "graph/graph.h"

typedef struct ag_blend {
    const float *weights; /* a motion's is at its index times `stride` */
    uint32_t stride;
    uint32_t mask;   /* the state motions that have weight, if the node has at most AG_MASK_MOTIONS */
    float frequency; /* 1 / the cycle, or 0 */
} ag_blend;

AG_INLINE float ag_motion_weight(const ag_blend *blend, size_t motion) {
    return blend->weights[motion * blend->stride];
}

/* Instances that play the same node, of at most AG_MASK_MOTIONS. */
typedef struct ag_group {
    float weights[AG_MASK_MOTIONS * AG_GROUP_LANES];
    float frequencies[AG_GROUP_LANES], masks[AG_GROUP_LANES];
    const ag_slot *slots[AG_GROUP_LANES];
    uint32_t node, count;
    char unused[248]; /* a power of two is quicker to index, and keeps the rows on cache lines */
} ag_group;

/* Both serve nodes that have trees, and give the same bits. */
typedef struct ag_kernels {
    /* `weights` has room for the node's motions and AG_GROUP_LANES more. Returns the frequency. */
    float (*blend_one)(const ag_graph *graph, const ag_node_def *node, const ag_slot *slots, float *weights,
                       uint32_t *mask);
    void (*blend_group)(const ag_graph *graph, ag_group *group);
    ag_isa isa;
} ag_kernels;

/* NULL if this machine lacks the instruction set. */
const ag_kernels *ag_find_kernels(ag_isa isa);

const ag_kernels *ag_portable_kernels(void);
const ag_kernels *ag_sse2_kernels(void);
const ag_kernels *ag_avx2_kernels(void);
const ag_kernels *ag_avx512_kernels(void);
const ag_kernels *ag_neon_kernels(void);

#endif
