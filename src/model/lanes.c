/* Reads and writes single lanes of poses and frames. */
#include "model/lanes.h"

#include "model/tracks.h"

#define MAX_INPUT 1e15F
/* A spline's tangents may swing it far beyond its keys. */
#define MAX_FRAME_VALUE 1e17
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

static bool is_16_bit(ag_track_kind kind, bool cubic) { return kind == AG_TRACK_ROTATION && !cubic; }

size_t ag_frame_bytes(ag_track_kind kind, bool cubic) {
    return ag_joint_track_width(kind) * AG_BLOCK_JOINTS * (is_16_bit(kind, cubic) ? sizeof(int16_t) : sizeof(float));
}

ag_quaternion ag_get_frame_value(const void *frames, ag_track_kind kind, bool cubic, size_t frame, uint32_t lane) {
    const size_t width = ag_joint_track_width(kind);
    double parts[4] = {0};
    for (size_t i = 0, at = frame * width * AG_BLOCK_JOINTS + lane; i < width; i++, at += AG_BLOCK_JOINTS)
        parts[i] = is_16_bit(kind, cubic) ? ((const int16_t *)frames)[at] / (double)AG_SHORT_ONE
                                          : (double)((const float *)frames)[at];
    return (ag_quaternion){{parts[0], parts[1], parts[2]}, parts[3]};
}

void ag_set_frame_value(void *frames, ag_track_kind kind, bool cubic, size_t frame, uint32_t lane,
                        ag_quaternion value) {
    AG_ASSERT(lane < AG_BLOCK_JOINTS);
    const size_t width = ag_joint_track_width(kind);
    const double parts[4] = {value.xyz.x, value.xyz.y, value.xyz.z, value.w};
    for (size_t i = 0, at = frame * width * AG_BLOCK_JOINTS + lane; i < width; i++, at += AG_BLOCK_JOINTS) {
        if (is_16_bit(kind, cubic))
            ((int16_t *)frames)[at] = (int16_t)ag_nearest(ag_clamp(parts[i], -1, 1) * (double)AG_SHORT_ONE);
        else
            ((float *)frames)[at] = (float)ag_clamp(parts[i], -MAX_FRAME_VALUE, MAX_FRAME_VALUE);
    }
}

void *ag_take_aligned(ag_memory *memory, ag_arena *arena, size_t size, size_t alignment) {
    char *bytes = ag_arena_take(memory, arena, size + alignment - 1);
    return bytes ? bytes + (ag_round_up((uintptr_t)bytes, alignment) - (uintptr_t)bytes) : NULL;
}
