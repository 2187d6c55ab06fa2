/* Finds one blend tree's weights with the library's own evaluator. The tree is loaded as a graph of its own, in which
 * each motion is a separate clip and each argument a float without limits. So nested trees, repeated clips and shared
 * variables can be told apart. */
#ifndef DRAW_BLEND_TREE_H
#define DRAW_BLEND_TREE_H

#include <animgraph/debug.h>

/* This is the format's limit on the motions of one tree. */
enum { MOST_TREE_MOTIONS = 1024 };

/* Whether the node's motion, or one of its options, is a tree. Otherwise each of those is a single motion. */
static inline bool has_blend_tree(const ag_node_info *node) {
    return node->motion_count > (node->option_count ? node->option_count : 1);
}

/* One of a node's trees, with the motions that are directly in it. */
typedef struct blend_tree {
    ag_motion_info info;
    ag_motion_info motions[MOST_TREE_MOTIONS];
    uint32_t motion_count;
} blend_tree;

/* `index` is the tree's own, as for ag_describe_motion. */
void read_blend_tree(blend_tree *tree, const ag_graph *graph, ag_node node, uint32_t index);

static inline bool is_direct(const blend_tree *tree) { return tree->info.arguments[0] == AG_NONE; }
static inline bool is_planar(const blend_tree *tree) { return tree->info.arguments[1] != AG_NONE; }

typedef struct tree_evaluator {
    ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
} tree_evaluator;

/* Returns false if memory runs out. Free the evaluator either way. */
bool evaluator_start(tree_evaluator *evaluator, const blend_tree *tree);
void evaluator_free(tree_evaluator *evaluator);

/* `argument` is 0 for x and 1 for y. In a direct tree, it is the index of the motion whose variable is set. */
void evaluator_set(const tree_evaluator *evaluator, uint32_t argument, double value);
/* Gives a weight for each of the tree's motions. */
void evaluator_get_weights(const tree_evaluator *evaluator, float *weights);

#endif
