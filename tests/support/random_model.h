/* Random models with every kind of track. Their numbers come from exact operations, so that no floating-point mode
 * changes them. */
#ifndef TESTS_SUPPORT_RANDOM_MODEL_H
#define TESTS_SUPPORT_RANDOM_MODEL_H

#include "support/buffer.h"
#include "support/dice.h"

#include <animgraph/pose.h>

enum { DRAWN_JOINTS = 37, DRAWN_CURVES = 2, DRAWN_ANIMATIONS = 4, DRAWN_KEYS = 9 };
enum { DRAWN_TRACKS = DRAWN_JOINTS * 3 + DRAWN_CURVES };

/* Nothing in it has a name, and every number of a translation, a scale or a curve is within 2 of 0. */
typedef struct drawn_model {
    ag_model_source source;
    ag_joint_source joints[DRAWN_JOINTS];
    ag_joint skinned[DRAWN_JOINTS];
    ag_matrix inverse_binds[DRAWN_JOINTS];
    ag_skin_source skin;
    ag_curve_source curves[DRAWN_CURVES];
    ag_animation_source animations[DRAWN_ANIMATIONS];
    ag_track_source tracks[DRAWN_ANIMATIONS][DRAWN_TRACKS];
    float times[DRAWN_ANIMATIONS][DRAWN_TRACKS][DRAWN_KEYS];
    float values[DRAWN_ANIMATIONS][DRAWN_TRACKS][DRAWN_KEYS * 12];
} drawn_model;

/* Free it afterwards. It has at least 3 joints. */
drawn_model *draw_model(dice *random);

/* A graph for any of them, with masked, override and additive layers and inertial transitions. Its variables are the
 * floats x and y and the trigger go, in that order. */
extern const char drawn_model_graph[];
/* A graph with the same variables for this model, with masks that have weights, layers in model space, and each type of
 * IK solver that its joints allow. */
buffer draw_ik_graph(dice *random, const drawn_model *model);

#endif
