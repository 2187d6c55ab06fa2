/* Measures the game from its matrices and its pixels, and not from what it told the graph. */
#ifndef SKINNED_GAME_TEST_MEASURES_H
#define SKINNED_GAME_TEST_MEASURES_H

#include "../game.h"

/* Metres from the ground up to a joint, less its height at rest. */
float lift_of(const game *play, const char *joint);
/* Metres from the ground up to the lowest vertex that a joint or its descendants carry. */
float sole_clearance(const game *play, const char *joint);
/* Where a joint now points a direction of the upright rest pose, in the world. */
vec3s turned_by(const game *play, const char *joint, vec3s direction);
float degrees_between(vec3s a, vec3s b);

/* Draws a frame, and gives its red, green and blue at a point of the world, each from 0 to 1. */
vec3s color_at(game *play, vec3s point);

/* How a frame differs from one without the hero. */
typedef struct outline {
    float covered; /* the share of the triangles, as skinned on the processor, whose middle pixel differs */
    int darker;    /* pixels outside the hero's bounds: its shadow */
    int brighter;  /* likewise: stray triangles */
} outline;

outline find_outline(game *play);

#endif
