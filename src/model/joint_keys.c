/* Reads and replaces one joint's keys in an animation's track blocks. */
#include "model/joint_keys.h"

#include "model/lanes.h"
#include "model/tracks.h"

#include <string.h>

ag_joint_keys ag_read_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                 const ag_animation_def *animation, ag_joint joint, ag_track_kind kind) {
    (void)model;
    const ag_track_block *block = &animation->track_blocks[ag_track_block_index(joint, kind)];
    const uint32_t count = ag_frame_count(block->timeline);
    const ag_joint_keys keys = {block->timeline, AG_TAKE(memory, arena, ag_quaternion, count), kind};
    for (uint32_t i = 0; keys.frames && i < count; i++)
        keys.frames[i] =
            ag_get_frame_value(block->frames, kind, ag_is_cubic(block->timeline), i, joint % AG_BLOCK_JOINTS);
    return keys;
}

/* The cubic through four frames at 0, 1/3, 2/3 and 1. */
static ag_quaternion cubic_value(const ag_quaternion *frames, double fraction) {
    const double a = 3 * fraction, b = a - 1, c = a - 2, d = a - 3;
    const double weights[] = {b * c * d / -6, a * c * d / 2, a * b * d / -2, a * b * c / 6};
    ag_quaternion sum = {0};
    for (size_t i = 0; i < AG_COUNT(weights); i++) sum = ag_quaternion_plus_scaled(sum, frames[i], weights[i]);
    return sum;
}

static ag_quaternion value_after(const ag_joint_keys *keys, size_t frame, double fraction) {
    const ag_quaternion *from = &keys->frames[frame];
    const bool is_rotation = keys->kind == AG_TRACK_ROTATION;
    if (keys->timeline->cubic)
        return is_rotation ? ag_normalized(cubic_value(from, fraction)) : cubic_value(from, fraction);
    if (is_rotation) return ag_slerp(ag_normalized(from[0]), ag_normalized(from[1]), fraction);
    return (ag_quaternion){ag_plus_scaled(from->xyz, ag_minus(from[1].xyz, from->xyz), fraction), 0};
}

ag_key_sample ag_sample_joint_keys(const ag_joint_keys *keys, float time) {
    const ag_timeline *timeline = keys->timeline;
    const uint32_t passed = timeline ? ag_count_keys_passed(timeline->times, timeline->count, time, AG_AFTER_JUMP) : 0;
    if (!passed) return (ag_key_sample){keys->frames[0], 0, 0};
    const size_t frame = (size_t)(passed - 1) * ag_frames_per_key(timeline);
    if (passed == timeline->count) return (ag_key_sample){keys->frames[frame], frame, 0};
    const double start = timeline->times[passed - 1], fraction = (time - start) / (timeline->times[passed] - start);
    return (ag_key_sample){value_after(keys, frame, fraction), frame, fraction};
}

const ag_track_block *ag_replace_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                            const ag_track_block *track_blocks, ag_joint joint,
                                            const ag_joint_keys *keys) {
    const size_t block_count = (size_t)model->block_count * AG_JOINT_TRACK_KINDS;
    const bool cubic = ag_is_cubic(keys->timeline);
    const size_t count = ag_frame_count(keys->timeline), size = count * ag_frame_bytes(keys->kind, cubic);
    ag_track_block *copy = AG_TAKE(memory, arena, ag_track_block, block_count);
    void *frames = ag_take_aligned(memory, arena, size, AG_POSE_ALIGNMENT);
    if (!copy || !frames) return NULL;
    memcpy(copy, track_blocks, block_count * sizeof *copy);
    ag_track_block *block = &copy[ag_track_block_index(joint, keys->kind)];
    block->frames = memcpy(frames, block->frames, size);
    for (size_t i = 0; i < count; i++)
        ag_set_frame_value(frames, keys->kind, cubic, i, joint % AG_BLOCK_JOINTS, keys->frames[i]);
    return copy;
}
