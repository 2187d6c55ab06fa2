#include "model/lanes.h"

#include "model/tracks.h"

bool ag_are_numbers(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= 1e15F)) return false;
    return true;
}

bool ag_has_numbers(const ag_transform *transform) {
    return ag_are_numbers(transform->translation, 3) && ag_are_numbers(transform->rotation, 4) &&
           ag_are_numbers(transform->scale, 3);
}

bool ag_has_length(const float rotation[4]) {
    return ag_likeness(ag_quaternion_of(rotation), ag_quaternion_of(rotation)) > 1e-12;
}

ag_transform ag_get_lane(const ag_block *blocks, ag_joint joint) {
    const ag_block *block = &blocks[joint / AG_BLOCK_JOINTS];
    const size_t lane = joint % AG_BLOCK_JOINTS;
    return (ag_transform){
        {block->translation[0][lane], block->translation[1][lane], block->translation[2][lane]},
        {block->rotation[0][lane], block->rotation[1][lane], block->rotation[2][lane], block->rotation[3][lane]},
        {block->scale[0][lane], block->scale[1][lane], block->scale[2][lane]}};
}

void ag_set_lane(ag_block *blocks, ag_joint joint, const ag_transform *transform) {
    ag_block *block = &blocks[joint / AG_BLOCK_JOINTS];
    const size_t lane = joint % AG_BLOCK_JOINTS;
    for (size_t i = 0; i < 4; i++) block->rotation[i][lane] = transform->rotation[i];
    for (size_t i = 0; i < 3; i++) {
        block->translation[i][lane] = transform->translation[i];
        block->scale[i][lane] = transform->scale[i];
    }
}

static bool has_shorts(ag_track_kind kind, bool cubic) { return kind == AG_TRACK_ROTATION && !cubic; }

size_t ag_frame_bytes(ag_track_kind kind, bool cubic) {
    return ag_joint_track_width(kind) * AG_BLOCK_JOINTS * (has_shorts(kind, cubic) ? sizeof(int16_t) : sizeof(float));
}

ag_quaternion ag_get_in_frame(const void *frames, ag_track_kind kind, bool cubic, size_t frame, uint32_t lane) {
    const size_t width = ag_joint_track_width(kind);
    double parts[4] = {0};
    for (size_t i = 0, at = frame * width * AG_BLOCK_JOINTS + lane; i < width; i++, at += AG_BLOCK_JOINTS)
        parts[i] = has_shorts(kind, cubic) ? ((const int16_t *)frames)[at] / (double)AG_SHORT_ONE
                                           : (double)((const float *)frames)[at];
    return (ag_quaternion){{parts[0], parts[1], parts[2]}, parts[3]};
}

void ag_set_in_frame(void *frames, ag_track_kind kind, bool cubic, size_t frame, uint32_t lane, ag_quaternion value) {
    const size_t width = ag_joint_track_width(kind);
    const double parts[4] = {value.axis.x, value.axis.y, value.axis.z, value.w};
    for (size_t i = 0, at = frame * width * AG_BLOCK_JOINTS + lane; i < width; i++, at += AG_BLOCK_JOINTS) {
        if (has_shorts(kind, cubic))
            ((int16_t *)frames)[at] = (int16_t)ag_nearest(ag_clamp(parts[i], -1, 1) * (double)AG_SHORT_ONE);
        else /* a spline's tangents may swing it far out */
            ((float *)frames)[at] = (float)ag_clamp(parts[i], -1e17, 1e17);
    }
}
