/* Random figures with one smooth animation, whose tracks are long and quiet enough to be stored in few bits. Every
 * platform draws the same in the default floating-point mode. */
#ifndef TESTS_SUPPORT_RANDOM_FIGURE_H
#define TESTS_SUPPORT_RANDOM_FIGURE_H

#include "support/dice.h"

#include <animgraph/pose.h>

enum { FIGURE_JOINTS = 150, FIGURE_KEYS = 48 };

/* Joint 0 is the root, and parents come before their children. The animation is called "move", and lasts 2 s. */
typedef struct drawn_figure {
    ag_model_source source;
    ag_animation_source animation;
    ag_joint_source joints[FIGURE_JOINTS];
    ag_track_source tracks[FIGURE_JOINTS * 3];
    float times[FIGURE_JOINTS * 3][FIGURE_KEYS];
    float values[FIGURE_JOINTS * 3][FIGURE_KEYS * 12];
} drawn_figure;

/* Free it afterwards. It may be one chain or a bush, have any units and scaled joints, and travel far. */
drawn_figure *draw_figure(dice *random);
/* Figures of at most 2 m, which stand `spacing` apart under one root. All their tracks are linear. */
drawn_figure *draw_crowd(dice *random, uint32_t count, float spacing);

#endif
