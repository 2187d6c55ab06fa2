/* Gives a clip a copy of its track blocks in which the root joint stays in place. Taking the motion out therefore costs
 * nothing in a frame, and happens before clips with different headings blend. */
#include "pose/root_keys.h"

/* Axes that span a smaller volume than this cannot be inverted. */
#define MIN_VOLUME 1e-200

/* Each costs a pose some time. The root joint makes up for the motion of any others. */
enum { MOST_HELD_ANCESTORS = 8 };

typedef struct holder {
    const ag_root_keys *keys;
    ag_vector centre;
    ag_root_delta undo_lead_in;
} holder;

/* Takes a direction from ground axes to the parent's, by Cramer's rule. Zero if the parent has a scale of 0. */
static ag_vector to_local(const ag_root_parent *parent, ag_vector change) {
    const ag_vector *axes = parent->axes;
    const ag_vector rows[] = {ag_cross(axes[1], axes[2]), ag_cross(axes[2], axes[0]), ag_cross(axes[0], axes[1])};
    const double volume = ag_dot(axes[0], rows[0]);
    const ag_vector local = {ag_dot(change, rows[0]), ag_dot(change, rows[1]), ag_dot(change, rows[2])};
    return ag_scaled(local, fabs(volume) > MIN_VOLUME ? 1 / volume : 0);
}

/* How far the character has turned by one frame of the translations. */
static double turn_at_translation(const ag_root_keys *keys, size_t frame) {
    const ag_timeline *timeline = keys->translations.timeline;
    if (!timeline) return 0;
    const size_t step = ag_frames_per_key(timeline), key = frame / step;
    const double start = timeline->times[key], end = timeline->times[key + (key + 1 < timeline->count)];
    const bool jump_follows = key + 1 < timeline->count && end == start;
    const double time = start + (end - start) * (double)(frame % step) / AG_CUBIC_FRAMES_PER_KEY;
    return ag_taken_motion(keys, (float)time, jump_follows ? AG_BEFORE_JUMP : AG_AFTER_JUMP).turn;
}

/* Travel that stays in the pose is turned back by as much as the character has turned, so that it keeps its way. */
static ag_quaternion held_translation(const holder *job, size_t frame) {
    const ag_root_keys *keys = job->keys;
    const ag_vector authored = keys->translations.frames[frame].xyz;
    const ag_vector position = ag_root_position(keys->parent, authored);
    ag_vector held = ag_minus(position, ag_taken_travel(keys->parts, ag_minus(position, keys->start)));
    if (!keys->parts.travel && keys->turns)
        held = ag_plus(job->centre, ag_turned(ag_minus(held, job->centre), -turn_at_translation(keys, frame)));
    held = ag_compose(job->undo_lead_in, (ag_root_delta){held, 0}).translation;
    return (ag_quaternion){ag_plus(authored, to_local(keys->parent, ag_minus(held, position))), 0};
}

static ag_quaternion held_rotation(const holder *job, size_t frame) {
    const ag_root_keys *keys = job->keys;
    const double turn = job->undo_lead_in.turn * keys->parent->handedness - ag_turn_at_frame(keys, frame);
    return ag_product(ag_axis_angle(keys->parent->local_up, turn), keys->rotations.frames[frame]);
}

static void replace_keys(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, const holder *job, ag_joint_keys keys) {
    const size_t count = ag_frame_count(keys.timeline);
    ag_arena scratch = {0};
    keys.frames = AG_TAKE(memory, &scratch, ag_quaternion, count);
    for (size_t i = 0; keys.frames && i < count; i++)
        keys.frames[i] = keys.kind == AG_TRACK_ROTATION ? held_rotation(job, i) : held_translation(job, i);
    if (!memory->failed && job->keys->moved_ancestors)
        ag_remove_motion_of_ancestors(job->keys, memory, rig->model, clip->track_blocks, &keys);
    if (!memory->failed)
        clip->track_blocks =
            ag_replace_joint_keys(memory, &rig->arena, rig->model, clip->track_blocks, job->keys->joint, &keys);
    ag_arena_free(memory, &scratch);
}

/* In a clip that has a lead-in, an ancestor's share of that is its whole offset from its rest pose. */
static ag_root_delta share_of_lead_in(const ag_rig *rig, const ag_root_keys *ancestor, ag_root_delta lead_in) {
    const ag_root_parts parts = {.travel = lead_in.translation.x != 0 || lead_in.translation.z != 0,
                                 .turn = lead_in.turn != 0,
                                 .vertical = lead_in.translation.y != 0};
    const ag_root_delta offset = ag_offset_from_rest(rig, ancestor, parts, 0);
    const ag_vector at_rest = ag_minus(ancestor->start, offset.translation);
    return (ag_root_delta){ag_minus(ancestor->start, ag_turned(at_rest, offset.turn)), offset.turn};
}

/* Takes the ancestor's own motion out of it. The root joint alone could undo that, but would then move far from its
 * parent, which blends badly, and the ancestor's other children would run ahead of the character. */
static void hold_ancestor(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, const holder *root, ag_joint joint) {
    const ag_root_parent parent = ag_measure_root_parent(rig, joint);
    ag_root_keys keys = {.joint = joint, .parent = &parent, .parts = root->keys->parts};
    ag_arena scratch = {0};
    ag_read_root_keys(&keys, memory, &scratch, rig, clip->animation);
    if (!memory->failed) {
        const ag_root_delta lead_in = share_of_lead_in(rig, &keys, root->undo_lead_in);
        const holder job = {&keys, root->centre, ag_inverse_delta(lead_in)};
        if (keys.translations.timeline || !ag_is_zero_delta(lead_in))
            replace_keys(rig, memory, clip, &job, keys.translations);
        if (keys.turns || lead_in.turn != 0) replace_keys(rig, memory, clip, &job, keys.rotations);
    }
    ag_arena_free(memory, &scratch);
}

static void hold_ancestors(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, const holder *root) {
    ag_joint joint = root->keys->joint;
    for (uint32_t i = 0, held = 0; i < root->keys->moved_ancestors && held < MOST_HELD_ANCESTORS; i++) {
        joint = rig->model->joints[joint].parent;
        if (!ag_leaves_rest(rig, clip->animation->track_blocks, joint)) continue;
        hold_ancestor(rig, memory, clip, root, joint);
        held++;
    }
}

void ag_hold_root_in_place(ag_rig *rig, ag_memory *memory, ag_rig_clip *clip, const ag_root_keys *keys,
                           ag_vector centre, ag_root_delta lead_in) {
    const holder job = {keys, centre, ag_inverse_delta(lead_in)};
    const ag_root_table *table = &clip->root.table;
    if (!table->count && ag_is_zero_delta(lead_in)) return;
    hold_ancestors(rig, memory, clip, &job);
    if (keys->translations.timeline || !ag_is_zero_delta(lead_in) || keys->moved_ancestors)
        replace_keys(rig, memory, clip, &job, keys->translations);
    if (table->turns || lead_in.turn != 0 || keys->moved_ancestors)
        replace_keys(rig, memory, clip, &job, keys->rotations);
}
