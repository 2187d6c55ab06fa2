/* Reads and replaces one joint's keys in an animation's track blocks. */
#include "model/joint_keys.h"

#include "model/lanes.h"
#include "model/track_groups.h"
#include "model/tracks.h"

#include <string.h>

ag_joint_keys ag_read_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                 const ag_animation_def *animation, ag_joint joint, ag_track_kind kind) {
    const ag_track_group *group = ag_find_group(animation->track_blocks, joint, kind);
    const ag_timeline *timeline = group ? group->timeline : NULL;
    const ag_joint_keys keys = {timeline, AG_TAKE(memory, arena, ag_quaternion, ag_frame_count(timeline)), kind};
    if (!keys.frames) return keys;
    if (!group) keys.frames[0] = ag_transform_part(&model->joints[joint].rest, kind);
    const uint32_t lane = group ? ag_lane_in_group(group, joint) : 0;
    for (uint32_t i = 0; group && i < ag_frame_count(timeline); i++) keys.frames[i] = ag_read_frame(group, lane, i);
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

/* Gives the group data of its own, in floats, with a frame of the joint's for each of `keys`. Its other joints, which
 * only constants have, keep their values from `old`. Returns false if memory runs out. */
static bool fill_group(ag_memory *memory, ag_arena *arena, ag_track_group *group, const ag_track_group *old,
                       ag_joint joint, const ag_joint_keys *keys) {
    static const ag_track_coding floats = {.format = AG_FORMAT_FLOATS};
    uint8_t *data = ag_arena_take(memory, arena, (size_t)ag_group_bytes(group) + 2 * AG_GROUP_PADDING);
    if (!data) return false;
    data += AG_GROUP_PADDING;
    for (uint32_t i = 0; i < ag_frame_count(keys->timeline); i++)
        ag_write_frame(group, data, ag_lane_in_group(group, joint), i, &floats,
                       ag_frame_of(keys->kind, keys->frames[i]));
    for (ag_joint other = 0; other < AG_TRACK_BLOCK_JOINTS; other++) {
        if (!(group->joints & ~ag_joint_bit(joint) & ag_joint_bit(other))) continue;
        const ag_quaternion value = ag_read_frame(old, ag_lane_in_group(old, other), 0);
        ag_write_frame(group, data, ag_lane_in_group(group, other), 0, &floats, ag_frame_of(keys->kind, value));
    }
    group->data = data;
    return true;
}

/* Makes room for a group at `index`, in an array that has a spare item. */
static void insert_group(ag_track_block *block, ag_track_group *groups, size_t index, ag_track_kind kind) {
    memmove(groups + index + 1, groups + index, (block->first_groups[AG_JOINT_TRACK_KINDS] - index) * sizeof *groups);
    for (size_t later = (size_t)kind + 1; later <= AG_JOINT_TRACK_KINDS; later++) block->first_groups[later]++;
    groups[index] = (ag_track_group){.kind = (uint8_t)kind, .format = AG_FORMAT_FLOATS};
}

/* The group of constants, with the joint among them. */
static ag_track_group *make_room_for_constant(ag_track_block *block, ag_track_group *groups, ag_joint joint,
                                              ag_track_kind kind, ag_track_group *old) {
    ag_track_group *group = &groups[block->first_groups[kind]];
    if (block->first_groups[kind] == block->first_groups[kind + 1] || group->timeline)
        insert_group(block, groups, block->first_groups[kind], kind);
    *old = *group;
    if (!(group->joints & ag_joint_bit(joint))) group->count++;
    group->joints |= ag_joint_bit(joint);
    return group;
}

/* A group of the joint alone. It replaces the `old` one, or else overrides the joint's lane there. */
static ag_track_group *make_room_for_moving(ag_track_block *block, ag_track_group *groups, ag_joint joint,
                                            const ag_track_group *old) {
    const size_t index = old->count == 1 ? (size_t)(old - block->groups) : block->first_groups[old->kind + 1];
    if (old->count > 1) insert_group(block, groups, index, (ag_track_kind)old->kind);
    const uint8_t first = (uint8_t)(old->first + ag_lane_in_group(old, joint));
    groups[index] = (ag_track_group){NULL, old->timeline, ag_joint_bit(joint), 1, first, old->kind, AG_FORMAT_FLOATS};
    return &groups[index];
}

const ag_track_block *ag_replace_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                            const ag_track_block *track_blocks, ag_joint joint,
                                            const ag_joint_keys *keys) {
    const size_t group_count = track_blocks[joint / AG_TRACK_BLOCK_JOINTS].first_groups[AG_JOINT_TRACK_KINDS];
    ag_track_block *copy = AG_TAKE(memory, arena, ag_track_block, ag_track_block_count(model));
    ag_track_group *groups = AG_TAKE(memory, arena, ag_track_group, group_count + 1);
    if (!copy || !groups) return NULL;
    memcpy(copy, track_blocks, ag_track_block_count(model) * sizeof *copy);
    ag_track_block *block = &copy[joint / AG_TRACK_BLOCK_JOINTS];
    memcpy(groups, block->groups, group_count * sizeof *groups);
    ag_track_group old_constants = {0};
    ag_track_group *group = keys->timeline
                                ? make_room_for_moving(block, groups, joint, ag_find_group(copy, joint, keys->kind))
                                : make_room_for_constant(block, groups, joint, keys->kind, &old_constants);
    block->groups = groups;
    return fill_group(memory, arena, group, &old_constants, joint, keys) ? copy : NULL;
}
