/* A graph of one node, for reading the weights of a random tree. Each state motion has a clip of its own. */
#ifndef TESTS_PROPERTY_SCALES_H
#define TESTS_PROPERTY_SCALES_H

#include "support/random_tree.h"
#include "support/trial.h"

enum { MOST_BRANCHES = 3, MOST_LEAVES = (1 + MOST_BRANCHES) * MOST_MOTIONS };

/* The first motions of the trunk are the branches. Motion i of the trunk is leaf i, and motion i of branch b is leaf
 * (b + 1) * MOST_MOTIONS + i. */
typedef struct nested_tree {
    tree trunk, branches[MOST_BRANCHES];
    unsigned branch_count;
} nested_tree;

typedef struct scales {
    trial running;
    ag_instance *instance;
    ag_output *output;
} scales;

nested_tree random_nested_tree(dice *random, blend_algorithm algorithm, bool nests);
/* Sets f0 to f3: anywhere, on or beside a threshold, opposite one, at or near the origin, or far away. */
void random_arguments(dice *random, const tree *blend, float *variables);

/* With `shuffle`, the motions of each tree stand in a random order. */
scales scales_start(unsigned seed, const nested_tree *weighed, dice *shuffle);
/* Fills MOST_LEAVES weights. */
void scales_read(const scales *open, const float *variables, float *weights);
void scales_end(scales *ended);

#endif
