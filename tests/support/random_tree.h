/* Random blend trees, as numbers and as text. */
#ifndef TESTS_SUPPORT_RANDOM_TREE_H
#define TESTS_SUPPORT_RANDOM_TREE_H

#include "support/buffer.h"
#include "support/dice.h"

typedef enum blend_algorithm {
    BLEND_1D,
    BLEND_DIRECT,
    BLEND_CARTESIAN,
    BLEND_DIRECTIONAL,
    BLEND_SIMPLE,
    BLEND_ALGORITHMS
} blend_algorithm;

enum { MAX_TREE_MOTIONS = 64, TREE_VARIABLES = 4 };

typedef struct point {
    double x, y;
} point;

/* Its arguments are the variables f0 to f3. */
typedef struct tree {
    blend_algorithm algorithm;
    unsigned count;
    point thresholds[MAX_TREE_MOTIONS];   /* eighths, so that a float holds them exactly */
    unsigned arguments[MAX_TREE_MOTIONS]; /* as many as the algorithm takes */
    double angle_scale;
    bool normalize;
} tree;

tree random_tree(dice *random, blend_algorithm algorithm, unsigned count);
/* Mostly a few motions; with `wide`, often more than the lanes of a vector or the bits of a word. */
unsigned random_motion_count(dice *random, bool wide);
/* Writes every key but `motions`. `order` lists the motions as they stand in the file. */
void write_tree_keys(buffer *text, const tree *written, const unsigned *order);
/* Fills `order` with 0 to count - 1, shuffled unless `random` is NULL. */
void order_motions(unsigned *order, unsigned count, dice *random);

#endif
