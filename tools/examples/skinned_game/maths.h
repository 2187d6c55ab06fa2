/* cglm's vectors and matrices, and the way from animgraph's to them. The world is in metres, with +Y up. */
#ifndef SKINNED_GAME_MATHS_H
#define SKINNED_GAME_MATHS_H

#define CGLM_ALL_UNALIGNED
#include <animgraph/pose.h>
#include <cglm/struct.h>
#include <string.h>

static inline vec3s xyz(float x, float y, float z) { return (vec3s){{x, y, z}}; }
static inline vec3s move_point(mat4s matrix, vec3s point) { return glms_mat4_mulv3(matrix, point, 1); }
static inline vec3s move_direction(mat4s matrix, vec3s direction) { return glms_mat4_mulv3(matrix, direction, 0); }
static inline vec3s position_of(const ag_matrix *joint) { return xyz(joint->m[12], joint->m[13], joint->m[14]); }

/* Both are stored column by column. */
static inline mat4s matrix_of(const ag_matrix *joint) {
    mat4s matrix;
    memcpy(&matrix, joint, sizeof matrix);
    return matrix;
}

#endif
