/* Reads and writes single lanes of poses. */
#include "model/lanes.h"

#define MAX_INPUT 1e15F
#define MIN_SQUARED_LENGTH 1e-12

bool ag_are_in_range(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= MAX_INPUT)) return false;
    return true;
}

bool ag_transform_is_in_range(const ag_transform *transform) {
    return ag_are_in_range(transform->translation, 3) && ag_are_in_range(transform->rotation, 4) &&
           ag_are_in_range(transform->scale, 3);
}

bool ag_has_length(const float rotation[4]) {
    return ag_quaternion_dot(ag_quaternion_of(rotation), ag_quaternion_of(rotation)) > MIN_SQUARED_LENGTH;
}

ag_transform ag_get_lane(const ag_joint_block *blocks, ag_joint joint) {
    const ag_joint_block *block = &blocks[joint / AG_BLOCK_JOINTS];
    const size_t lane = joint % AG_BLOCK_JOINTS;
    return (ag_transform){
        {block->translation[0][lane], block->translation[1][lane], block->translation[2][lane]},
        {block->rotation[0][lane], block->rotation[1][lane], block->rotation[2][lane], block->rotation[3][lane]},
        {block->scale[0][lane], block->scale[1][lane], block->scale[2][lane]}};
}

void ag_set_lane(ag_joint_block *blocks, ag_joint joint, const ag_transform *transform) {
    ag_joint_block *block = &blocks[joint / AG_BLOCK_JOINTS];
    const size_t lane = joint % AG_BLOCK_JOINTS;
    for (size_t i = 0; i < 4; i++) block->rotation[i][lane] = transform->rotation[i];
    for (size_t i = 0; i < 3; i++) {
        block->translation[i][lane] = transform->translation[i];
        block->scale[i][lane] = transform->scale[i];
    }
}

ag_quaternion ag_transform_part(const ag_transform *transform, ag_track_kind kind) {
    if (kind == AG_TRACK_ROTATION) return ag_quaternion_of(transform->rotation);
    return (ag_quaternion){ag_vector_of(kind == AG_TRACK_SCALE ? transform->scale : transform->translation), 0};
}

void ag_store_key(float *key, ag_track_kind kind, ag_quaternion value) {
    ag_store_vector(key, value.xyz);
    if (kind == AG_TRACK_ROTATION) key[3] = (float)value.w;
}

void *ag_take_aligned(ag_memory *memory, ag_arena *arena, size_t size, size_t alignment) {
    char *bytes = ag_arena_take(memory, arena, size + alignment - 1);
    return bytes ? bytes + (ag_round_up((uintptr_t)bytes, alignment) - (uintptr_t)bytes) : NULL;
}
