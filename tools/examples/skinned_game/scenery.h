/* The hills, and the meshes that the game makes itself. Each of those has one bone, which places it. */
#ifndef SKINNED_GAME_SCENERY_H
#define SKINNED_GAME_SCENERY_H

#include "mesh.h"

/* The nearest point from which the fog still hides the ground's edge. */
vec3s keep_in_field(vec3s point);

/* These look straight down from `point`, as a ray cast would in a game with physics. */
float ground_height(vec3s point);
vec3s ground_normal(vec3s point);

mesh make_ground(void);
/* It is white, with a radius of 1. */
mesh make_ball(void);

#endif
