/* Measures, at load, how far one animation has moved and turned the root joint by a given time. */
#include "pose/root_keys.h"

/* The squared cosine of half the tilt from up, below which a joint is too near upside down to have a heading. */
#define MIN_UPRIGHTNESS 0.1

ag_vector ag_in_ground_axes(const ag_root *root, ag_vector a) {
    return (ag_vector){ag_dot(a, root->across), ag_dot(a, root->up), ag_dot(a, root->ahead)};
}

static ag_vector scale_and_rotate(const ag_transform *transform, ag_vector a) {
    return ag_rotate(ag_quaternion_of(transform->rotation), ag_times_each(a, ag_vector_of(transform->scale)));
}

ag_root_parent ag_measure_root_parent(const ag_rig *rig, ag_joint child) {
    const ag_model *model = rig->model;
    const ag_root *root = &rig->root;
    ag_root_parent parent = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .handedness = 1};
    for (ag_joint joint = model->joints[child].parent; joint != AG_NONE; joint = model->joints[joint].parent) {
        const ag_transform *rest = &model->joints[joint].rest;
        parent.origin = ag_plus(scale_and_rotate(rest, parent.origin), ag_vector_of(rest->translation));
        for (size_t i = 0; i < 3; i++) {
            parent.axes[i] = scale_and_rotate(rest, parent.axes[i]);
            if (rest->scale[i] < 0) parent.handedness = -parent.handedness;
        }
    }
    parent.origin = ag_in_ground_axes(root, parent.origin);
    for (size_t i = 0; i < 3; i++) parent.axes[i] = ag_in_ground_axes(root, parent.axes[i]);
    parent.local_up = ag_direction_or((ag_vector){parent.axes[0].y, parent.axes[1].y, parent.axes[2].y}, root->up);
    return parent;
}

ag_vector ag_root_position(const ag_root_parent *parent, ag_vector translation) {
    ag_vector position = ag_plus_scaled(parent->origin, parent->axes[0], translation.x);
    position = ag_plus_scaled(position, parent->axes[1], translation.y);
    return ag_plus_scaled(position, parent->axes[2], translation.z);
}

ag_vector ag_taken_travel(ag_root_parts parts, ag_vector change) {
    return (ag_vector){parts.travel ? change.x : 0, parts.vertical ? change.y : 0, parts.travel ? change.z : 0};
}

double ag_twist_of(const ag_root_parent *parent, ag_quaternion rotation, double expected) {
    const double turn = 2 * ag_polar_angle(rotation.w, ag_dot(rotation.xyz, parent->local_up));
    return turn - 2 * AG_PI * ag_nearest((turn - expected) / (2 * AG_PI));
}

/* ---- Turns ---- */

static ag_quaternion rotation_since(const ag_root_keys *keys, size_t frame, ag_quaternion rotation) {
    return ag_product(rotation, ag_conjugate(keys->rotations.frames[frame]));
}

/* A heading that is measured from the first frame swings round when a flip passes upside down. So turns are summed
 * from key to key. That sum strays from the true heading at the end, and the difference is spread over the clip as
 * `drift`, unless the clip ends upside down. */
static void measure_turns(ag_root_keys *keys) {
    const ag_timeline *timeline = keys->rotations.timeline;
    const size_t last = ag_frame_count(timeline) - 1, step = ag_frames_per_key(timeline);
    double *turns = keys->turns;
    for (size_t i = 1; i <= last; i++) {
        const size_t key = (i - 1) / step * step;
        const ag_quaternion change = rotation_since(keys, key, keys->rotations.frames[i]);
        turns[i] = turns[key] + ag_twist_of(keys->parent, change, turns[i - 1] - turns[key]);
    }
    const ag_quaternion whole = ag_normalized(rotation_since(keys, 0, keys->rotations.frames[last]));
    const double along = ag_dot(whole.xyz, keys->parent->local_up);
    const double seconds = (double)timeline->times[last / step] - timeline->times[0];
    if (whole.w * whole.w + along * along > MIN_UPRIGHTNESS && seconds > 0)
        keys->drift = (ag_twist_of(keys->parent, whole, turns[last]) - turns[last]) / seconds;
}

static double drift_at(const ag_root_keys *keys, size_t key, double fraction) {
    const float *times = keys->rotations.timeline->times;
    const double time = times[key], next = fraction > 0 ? times[key + 1] : time;
    return keys->drift * (time + (next - time) * fraction - times[0]);
}

double ag_turn_at_frame(const ag_root_keys *keys, size_t frame) {
    if (!keys->turns) return 0;
    const size_t step = ag_frames_per_key(keys->rotations.timeline);
    return keys->turns[frame] + drift_at(keys, frame / step, (double)(frame % step) / AG_CUBIC_FRAMES_PER_KEY) -
           keys->start_turn;
}

/* Radians about the local up since time 0. */
static double turn_at(const ag_root_keys *keys, float time, ag_jump_side side) {
    if (!keys->turns) return 0;
    const ag_key_sample at = ag_sample_joint_keys(&keys->rotations, time, side);
    if (at.fraction == 0) return ag_turn_at_frame(keys, at.frame);
    const size_t step = ag_frames_per_key(keys->rotations.timeline);
    const double before = keys->turns[at.frame];
    const double expected = keys->turns[at.frame + (size_t)(at.fraction * (double)step)] - before;
    return before + ag_twist_of(keys->parent, rotation_since(keys, at.frame, at.value), expected) +
           drift_at(keys, at.frame / step, at.fraction) - keys->start_turn;
}

/* ---- Both ---- */

static ag_vector position_at(const ag_root_keys *keys, float time, ag_jump_side side) {
    return ag_root_position(keys->parent, ag_sample_joint_keys(&keys->translations, time, side).value.xyz);
}

ag_root_delta ag_taken_motion(const ag_root_keys *keys, float time, ag_jump_side side) {
    return (ag_root_delta){ag_taken_travel(keys->parts, ag_minus(position_at(keys, time, side), keys->start)),
                           keys->parent->handedness * turn_at(keys, time, side)};
}

ag_root_delta ag_offset_from_rest(const ag_rig *rig, const ag_root_keys *keys, ag_root_parts parts, float time) {
    const ag_transform *rest = &rig->model->joints[keys->joint].rest;
    const ag_vector moved = ag_minus(position_at(keys, time, AG_AFTER_JUMP),
                                     ag_root_position(keys->parent, ag_vector_of(rest->translation)));
    const ag_quaternion turned = ag_product(ag_sample_joint_keys(&keys->rotations, time, AG_AFTER_JUMP).value,
                                            ag_conjugate(ag_quaternion_of(rest->rotation)));
    return (ag_root_delta){ag_taken_travel(parts, moved),
                           parts.turn ? keys->parent->handedness * ag_twist_of(keys->parent, turned, 0) : 0};
}

void ag_read_root_keys(ag_root_keys *keys, ag_memory *memory, ag_arena *arena, ag_rig *rig,
                       const ag_animation_def *animation) {
    const ag_track_block *tracks = animation->track_blocks;
    keys->duration = animation->duration;
    keys->translations = ag_read_joint_keys(memory, arena, rig->model, tracks, keys->joint, AG_TRACK_TRANSLATION);
    keys->rotations = ag_read_joint_keys(memory, arena, rig->model, tracks, keys->joint, AG_TRACK_ROTATION);
    if (keys->moved_ancestors) ag_add_motion_of_ancestors(keys, memory, arena, rig, tracks);
    const ag_timeline *turning = keys->parts.turn ? keys->rotations.timeline : NULL;
    keys->turns = turning ? AG_TAKE(memory, arena, double, ag_frame_count(turning)) : NULL;
    if (memory->failed) return;
    if (keys->turns) measure_turns(keys);
    keys->start = position_at(keys, 0, AG_AFTER_JUMP);
    keys->start_turn = turn_at(keys, 0, AG_AFTER_JUMP);
}
