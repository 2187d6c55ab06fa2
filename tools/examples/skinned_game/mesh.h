/* Triangles that follow bones. The character, the ground and the target are all meshes. */
#ifndef SKINNED_GAME_MESH_H
#define SKINNED_GAME_MESH_H

#include "maths.h"

enum { BONES_PER_VERTEX = 4 };

typedef struct vertex {
    vec3s position;
    vec3s normal; /* zero if the triangles are shaded flat */
    vec3s color;  /* linear */
    vec2s uv;
    uint32_t bones[BONES_PER_VERTEX];
    float weights[BONES_PER_VERTEX];
} vertex;

/* A skinned part has a bone for each of its joints. A rigid one, such as a sword, has a single bone. */
typedef struct bone {
    ag_joint joint;
    mat4s to_joint; /* from the vertices' space to the joint's: the inverse bind matrix */
} bone;

typedef struct material {
    vec4s color;           /* linear */
    unsigned char *pixels; /* sRGB and alpha, or NULL */
    int width, height;
    bool has_holes; /* nothing is drawn where alpha is low */
} material;

/* The triangles that are drawn with one material. */
typedef struct part {
    uint32_t first_index, index_count, material;
} part;

typedef struct mesh {
    vertex *vertices;
    uint32_t *indices;
    bone *bones;
    material *materials;
    part *parts;
    uint32_t vertex_count, index_count, bone_count, material_count, part_count;
} mesh;

/* Adds zeroed items to one of a mesh's arrays, and returns the first. The program ends if memory runs out. */
#define MESH_ADD(array, count, more) \
    ((array) = mesh_grow(array, sizeof *(array), count, more), (count) += (more), (array) + (count) - (more))
void *mesh_grow(void *array, size_t item_size, size_t count, size_t more);
void mesh_free(mesh *shape);

/* Where a bone takes its vertices in model space, given the matrices of all joints. */
mat4s bone_matrix(const bone *which, const ag_matrix *joints);
/* Does for one vertex what the vertex shader does. */
vec3s posed_position(const mesh *shape, const vertex *corner, const ag_matrix *joints);

/* mesh_file.c. Reads the meshes of the file that `model` was loaded from, except those whose nodes are named in
 * `hidden`, which ends with NULL. It says why if it fails. */
bool mesh_load(mesh *shape, const char *path, const ag_model *model, const char *const *hidden);
/* mesh_check.c. It says so if the file has vertices that Assimp would misread. */
bool mesh_check_floats(const char *path);

#endif
