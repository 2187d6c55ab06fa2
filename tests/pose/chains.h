/* Random chains of joints for the tests of IK, and measurements of them from the pose's matrices. */
#ifndef TESTS_POSE_CHAINS_H
#define TESTS_POSE_CHAINS_H

#include "model/geometry.h"
#include "pose/fixture.h"
#include "support/dice.h"

#include <animgraph/ik.h>

/* Where every joint is, and where its axes point, in model space. */
typedef struct snapshot {
    ag_matrix joints[MAX_FIXTURE_ITEMS];
} snapshot;

snapshot take_snapshot(void);
static inline ag_vector place_of(const snapshot *taken, ag_joint joint) {
    return ag_position_of(&taken->joints[joint]);
}
/* An axis of the joint in model space, at length 1. */
ag_vector axis_of(const snapshot *taken, ag_joint joint, ag_vector axis);
double degrees_apart(ag_vector a, ag_vector b);
/* The farthest that a joint has moved, and the most degrees that an axis of one has turned. */
double largest_move(const snapshot *a, const snapshot *b);
double largest_turn(const snapshot *a, const snapshot *b);

ag_vector roll_direction(dice *random);
/* Adds a joint from 0.1 to 0.5 away, turned at random. Its scale is often not 1, and may be negative, but is even. */
ag_joint add_random_joint(dice *random, ag_joint parent);
/* Adds three joints below `parent`, now and then with another between them. */
void add_random_limb(dice *random, ag_joint parent, ag_joint limb[3]);
/* Makes the model with one animation that has no track, and poses it. */
void make_still_model(void);
void return_to_rest(void);

#endif
