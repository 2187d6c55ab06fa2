/* A graph of one node, for reading the weights of a random tree. Each leaf has a clip of its own. */
#ifndef TESTS_PROPERTY_TREE_FIXTURE_H
#define TESTS_PROPERTY_TREE_FIXTURE_H

#include "support/random_tree.h"
#include "support/trial.h"

enum { MAX_BRANCHES = 3, MAX_LEAVES = (1 + MAX_BRANCHES) * MAX_TREE_MOTIONS };

/* The first motions of the root are the branches. Motion i of the root is leaf i, and motion i of branch b is leaf
 * (b + 1) * MAX_TREE_MOTIONS + i. */
typedef struct nested_tree {
    tree root, branches[MAX_BRANCHES];
    unsigned branch_count;
} nested_tree;

typedef struct tree_fixture {
    trial running;
    ag_instance *instance;
    ag_output *output;
} tree_fixture;

nested_tree random_nested_tree(dice *random, blend_algorithm algorithm, bool nests);
/* Sets f0 to f3: anywhere, on or beside a threshold, opposite one, at or near the origin, or far away. */
void random_arguments(dice *random, const tree *blend, float *variables);

/* With `shuffle`, the motions of each tree stand in a random order. */
tree_fixture tree_fixture_start(unsigned seed, const nested_tree *nested, dice *shuffle);
/* Fills MAX_LEAVES weights. */
void read_weights(const tree_fixture *fixture, const float *variables, float *weights);
void tree_fixture_end(tree_fixture *ended);

#endif
