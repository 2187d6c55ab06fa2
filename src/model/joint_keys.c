/* Reads and replaces one joint's keys in an animation's track blocks. */
#include "model/joint_keys.h"

#include "model/lanes.h"
#include "model/track_groups.h"

#include <string.h>

ag_joint_keys ag_read_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                 const ag_track_block *track_blocks, ag_joint joint, ag_track_kind kind) {
    const ag_track_group *group = track_blocks ? ag_find_group(track_blocks, joint, kind) : NULL;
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

ag_key_sample ag_sample_joint_keys(const ag_joint_keys *keys, float time, ag_jump_side side) {
    const ag_timeline *timeline = keys->timeline;
    uint32_t passed = timeline ? ag_count_keys_passed(timeline->times, timeline->count, time, side) : 0;
    const bool is_before_jump = timeline && passed < timeline->count && timeline->times[passed] == time;
    passed += is_before_jump;
    if (!passed) return (ag_key_sample){keys->frames[0], 0, 0};
    const size_t frame = (size_t)(passed - 1) * ag_frames_per_key(timeline);
    if (passed == timeline->count || is_before_jump) return (ag_key_sample){keys->frames[frame], frame, 0};
    const double start = timeline->times[passed - 1], fraction = (time - start) / (timeline->times[passed] - start);
    return (ag_key_sample){value_after(keys, frame, fraction), frame, fraction};
}

/* ---- Replacing ---- */

/* A copy of a track block that is being changed. Its array of groups has room for SPARE_GROUPS more. */
typedef struct block_editor {
    ag_memory *memory;
    ag_arena *arena;
    ag_track_block *block;
    ag_track_group *groups;
} block_editor;

enum { SPARE_GROUPS = 2 };

static uint8_t count_joints(uint64_t joints) {
    uint8_t count = 0;
    for (; joints; joints &= joints - 1) count++;
    return count;
}

static void write_floats(const ag_track_group *group, uint8_t *data, ag_joint joint, size_t frame,
                         ag_quaternion value) {
    static const ag_track_coding floats = {.format = AG_FORMAT_FLOATS};
    ag_write_frame(group, data, ag_lane_in_group(group, joint), frame, &floats,
                   ag_frame_of((ag_track_kind)group->kind, value));
}

/* Makes `group` one of these joints, with data of its own in floats. Those that it had before keep their frames.
 * Returns the data, or NULL if memory runs out. */
static uint8_t *regroup(const block_editor *editor, ag_track_group *group, uint64_t joints) {
    const ag_track_group old = *group;
    group->joints = joints;
    group->count = count_joints(joints);
    group->format = AG_FORMAT_FLOATS;
    uint8_t *data = ag_arena_take(editor->memory, editor->arena, (size_t)ag_group_bytes(group) + 2 * AG_GROUP_PADDING);
    if (!data) return NULL;
    group->data = data += AG_GROUP_PADDING;
    for (ag_joint joint = 0; joint < AG_TRACK_BLOCK_JOINTS; joint++) {
        if (!(joints & old.joints & ag_joint_bit(joint))) continue;
        for (uint32_t i = 0; i < ag_frame_count(old.timeline); i++)
            write_floats(group, data, joint, i, ag_read_frame(&old, ag_lane_in_group(&old, joint), i));
    }
    return data;
}

/* Makes room for a group at `index`, which starts with no joints. */
static ag_track_group *insert_group(const block_editor *editor, size_t index, ag_track_kind kind) {
    ag_track_group *group = &editor->groups[index];
    uint8_t *first_groups = editor->block->first_groups;
    memmove(group + 1, group, (first_groups[AG_JOINT_TRACK_KINDS] - index) * sizeof *group);
    for (size_t later = (size_t)kind + 1; later <= AG_JOINT_TRACK_KINDS; later++) first_groups[later]++;
    *group = (ag_track_group){.kind = (uint8_t)kind};
    return group;
}

static ag_track_group *group_of_constants(const block_editor *editor, ag_track_kind kind) {
    const size_t first = editor->block->first_groups[kind];
    const bool exists = first < editor->block->first_groups[kind + 1] && !editor->groups[first].timeline;
    return exists ? &editor->groups[first] : insert_group(editor, first, kind);
}

/* Moving tracks lie in the order of their joints. So those after a new one move up by one place, and a group that has
 * joints on both sides of it is cut in two. */
static void make_place_among_moving(const block_editor *editor, ag_joint joint, ag_track_kind kind) {
    ag_track_block *block = editor->block;
    const uint64_t earlier = ag_joint_bit(joint) - 1;
    block->moving[kind] |= ag_joint_bit(joint);
    for (size_t i = block->first_groups[kind]; i < block->first_groups[kind + 1]; i++) {
        ag_track_group *group = &editor->groups[i];
        if (!group->timeline || !(group->joints & ~earlier)) continue;
        if (!(group->joints & earlier)) {
            group->first++;
            continue;
        }
        ag_track_group *later = insert_group(editor, i + 1, kind);
        *later = *group;
        regroup(editor, group, group->joints & earlier);
        regroup(editor, later, later->joints & ~earlier);
        later->first += group->count;
    }
}

/* An empty group for the joint alone. It replaces an earlier one of that sort, or else comes last and so overrides the
 * joint's track in any other. */
static ag_track_group *group_for_moving(const block_editor *editor, ag_joint joint, const ag_joint_keys *keys) {
    ag_track_block *block = editor->block;
    const ag_track_kind kind = keys->kind;
    if (!(block->moving[kind] & ag_joint_bit(joint))) make_place_among_moving(editor, joint, kind);
    if (!block->timeline) block->timeline = keys->timeline;
    const ag_track_group *old = ag_find_group(block, joint % AG_TRACK_BLOCK_JOINTS, kind);
    ag_track_group *group = old && old->timeline && old->count == 1
                                ? &editor->groups[old - editor->groups]
                                : insert_group(editor, block->first_groups[kind + 1], kind);
    *group = (ag_track_group){.timeline = keys->timeline,
                              .first = count_joints(block->moving[kind] & (ag_joint_bit(joint) - 1)),
                              .kind = (uint8_t)kind};
    return group;
}

const ag_track_block *ag_replace_joint_keys(ag_memory *memory, ag_arena *arena, const ag_model *model,
                                            const ag_track_block *track_blocks, ag_joint joint,
                                            const ag_joint_keys *keys) {
    const size_t group_count = track_blocks[joint / AG_TRACK_BLOCK_JOINTS].first_groups[AG_JOINT_TRACK_KINDS];
    AG_ASSERT(group_count + SPARE_GROUPS <= UINT8_MAX);
    ag_track_block *copy = AG_TAKE(memory, arena, ag_track_block, ag_track_block_count(model));
    ag_track_group *groups = AG_TAKE(memory, arena, ag_track_group, group_count + SPARE_GROUPS);
    if (!copy || !groups) return NULL;
    memcpy(copy, track_blocks, ag_track_block_count(model) * sizeof *copy);
    const block_editor editor = {memory, arena, &copy[joint / AG_TRACK_BLOCK_JOINTS], groups};
    editor.block->groups = memcpy(groups, editor.block->groups, group_count * sizeof *groups);
    ag_track_group *group =
        keys->timeline ? group_for_moving(&editor, joint, keys) : group_of_constants(&editor, keys->kind);
    uint8_t *data = regroup(&editor, group, group->joints | ag_joint_bit(joint));
    if (memory->failed) return NULL;
    for (uint32_t i = 0; i < ag_frame_count(keys->timeline); i++) write_floats(group, data, joint, i, keys->frames[i]);
    return copy;
}
