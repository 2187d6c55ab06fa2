/* What the game takes from a character's file: its skeleton, its mesh, and how to stand it on the ground. */
#ifndef SKINNED_GAME_BODY_H
#define SKINNED_GAME_BODY_H

#include "mesh.h"

#define BODY_HEIGHT 1.8F

typedef struct body {
    ag_model *model;
    mesh shape;
    vec3s up;    /* in model space */
    float scale; /* metres in a unit of model space */
    /* From model space to one in which the body stands on the origin, faces +Z and is BODY_HEIGHT tall. */
    mat4s upright;
} body;

/* It says why if it fails. Free the body either way. `hidden` is as for mesh_load. */
bool body_load(body *figure, const char *path, const char *const *hidden);
void body_free(body *figure);

#endif
