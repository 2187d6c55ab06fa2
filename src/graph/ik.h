/* The graph's `ik`. Joints are kept by name, and a rig binds them to its model. */
#ifndef AG_GRAPH_IK_H
#define AG_GRAPH_IK_H

#include "graph/variables.h"

/* A number that the file gives, or a float variable. Its value is `factor` times the value in `cell`, so zeroed it is
 * 0. */
typedef struct ag_ik_number {
    float factor;      /* 1 for a variable */
    uint16_t cell;     /* AG_CELL_OF_ONE for a number */
    uint16_t variable; /* only if it has another cell */
} ag_ik_number;

static inline float ag_ik_value(ag_ik_number number, const ag_cell *cells) {
    return number.factor * cells[number.cell].number;
}

static inline void ag_read_ik_vector(const ag_ik_number numbers[3], const ag_cell *cells, float vector[3]) {
    for (size_t i = 0; i < 3; i++) vector[i] = ag_ik_value(numbers[i], cells);
}

/* A vector that the file leaves out is zero, which the solvers take for its default. */
typedef struct ag_leg_def {
    ag_ik_number ground, normal[3];
} ag_leg_def;

typedef struct ag_ik_def {
    ag_ik_type type;
    /* Of `ik_joints`, which are offsets into `strings`. Feet have the pelvis, and then three joints for each leg. */
    ag_span joints;
    ag_span legs;
    ag_ik_number weight, target[3], pole[3], axis[3], up[3];
    ag_ik_number limit; /* degrees */
    bool has_pole, is_level;
    ag_metadata metadata;
} ag_ik_def;

#endif
