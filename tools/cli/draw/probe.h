/* Asks the evaluator for one tree's weights. The tree is loaded as a graph of its own, in which each motion is a clip
 * and each argument a free float, so that nested trees, repeated clips and shared variables can be told apart. */
#ifndef DRAW_PROBE_H
#define DRAW_PROBE_H

#include <animgraph/debug.h>

enum { MOST_TREE_MOTIONS = 1024 };

/* One of a node's trees, with its own motions. */
typedef struct blend_tree {
    ag_motion_info info;
    ag_motion_info motions[MOST_TREE_MOTIONS];
    uint32_t motion_count;
} blend_tree;

static inline bool is_direct(const blend_tree *tree) { return tree->info.arguments[0] == AG_NONE; }
static inline bool is_planar(const blend_tree *tree) { return tree->info.arguments[1] != AG_NONE; }

typedef struct probe {
    ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
} probe;

/* Returns false if memory runs out. The probe is to be freed either way. */
bool probe_start(probe *it, const blend_tree *tree);
void probe_free(probe *it);

/* `argument` counts the tree's arguments, which in a direct tree are one for each motion. */
void probe_set(const probe *it, uint32_t argument, double value);
/* Gives a weight for each of the tree's motions. */
void probe_weigh(const probe *it, float *weights);

#endif
