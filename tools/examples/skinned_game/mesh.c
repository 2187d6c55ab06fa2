/* A mesh's memory, and skinning on the processor. */
#include "mesh.h"

#include <stb/stb_image.h>
#include <stdio.h>
#include <stdlib.h>

void *mesh_grow(void *array, size_t item_size, size_t count, size_t more) {
    if (!more) return array;
    char *grown = realloc(array, (count + more) * item_size);
    if (!grown) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    memset(grown + count * item_size, 0, more * item_size);
    return grown;
}

void mesh_free(mesh *shape) {
    for (uint32_t i = 0; i < shape->material_count; i++) stbi_image_free(shape->materials[i].pixels);
    free(shape->vertices);
    free(shape->indices);
    free(shape->bones);
    free(shape->materials);
    free(shape->parts);
    *shape = (mesh){0};
}

mat4s bone_matrix(const bone *which, const ag_matrix *joints) {
    return glms_mat4_mul(matrix_of(&joints[which->joint]), which->to_joint);
}

vec3s posed_position(const mesh *shape, const vertex *corner, const ag_matrix *joints) {
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < BONES_PER_VERTEX; i++) {
        const vec3s moved = move_point(bone_matrix(&shape->bones[corner->bones[i]], joints), corner->position);
        sum = glms_vec3_muladds(moved, corner->weights[i], sum);
    }
    return sum;
}
