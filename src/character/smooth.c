/* Smooths over a jump, with offsets from the character's pose to the one that was drawn before.
 *
 * They are added after IK, since its variables can jump too. An offset takes over the velocity of an earlier smoothing,
 * so that corrections in every frame still die away. The animation's own velocity is left alone. */
#include "base/float_mode.h"
#include "character/character.h"
#include "eval/playback.h"
#include "model/lanes.h"

#include <string.h>

/* The probes of the old character's workspace, and the one of the new character's. They may be one workspace. */
enum { DRAWN_POSE, DRAWN_VELOCITY, SPARE_POSE, NEW_POSE };

typedef struct smoothing_job {
    const ag_model *old_model, *model;
    ag_moving_pose old;
    const ag_joint_block *entered;   /* the new pose */
    ag_joint_block *pose, *velocity; /* receive `old` for the new model */
} smoothing_job;

static ag_joint_block *probe_of(const ag_pose *pose, size_t index) {
    return ag_nth_pose(pose->model, pose->probes, index);
}

/* Adds the running smoothing to the probe DRAWN_POSE, and measures how fast it moves that. */
static ag_moving_pose add_old_smoothing(const ag_pose *pose, const ag_offsets *smoothing) {
    if (!smoothing) return (ag_moving_pose){probe_of(pose, DRAWN_POSE), NULL};
    ag_pose_series series = {.seconds = {AG_NEAR_PROBE, AG_NEAR_PROBE}};
    for (size_t i = AG_VELOCITY_POSES; i--;) {
        if (i != DRAWN_POSE) memcpy(probe_of(pose, i), probe_of(pose, DRAWN_POSE), ag_used_pose_bytes(pose->model));
        ag_apply_offsets(probe_of(pose, i), pose, smoothing, (float)i * AG_NEAR_PROBE);
        series.poses[i] = probe_of(pose, i);
    }
    ag_measure_velocity(pose->model, &series, probe_of(pose, DRAWN_VELOCITY));
    return (ag_moving_pose){probe_of(pose, DRAWN_POSE), probe_of(pose, DRAWN_VELOCITY)};
}

/* ---- From the old model to the new one ---- */

static uint32_t find_old_target(const smoothing_job *job, uint32_t target) {
    if (job->old_model == job->model) return target;
    return ag_find_target(job->old_model, ag_target_name(job->model, target), target >= ag_joint_count(job->model));
}

/* What the old model lacks is taken from the new pose, and so gets no offset. */
static void carry_target(const smoothing_job *job, uint32_t target) {
    const uint32_t old_target = find_old_target(job, target);
    const ag_target_numbers to = ag_numbers_of(job->model, target);
    const ag_target_numbers from =
        old_target == AG_NONE ? (ag_target_numbers){0} : ag_numbers_of(job->old_model, old_target);
    for (uint32_t i = 0; i < to.width; i++) {
        const bool is_old = i < from.width;
        ag_set_number(job->pose, to, i,
                      is_old ? ag_get_number(job->old.pose, from, i) : ag_get_number(job->entered, to, i));
        ag_set_number(job->velocity, to, i,
                      is_old && job->old.velocity ? ag_get_number(job->old.velocity, from, i) : 0);
    }
}

/* The joint's transform in model space, which `placed` holds. Shear is lost. */
static ag_transform place_of(const ag_joint_block *placed, ag_joint joint) {
    return joint == AG_NONE ? (ag_transform){.rotation[3] = 1, .scale = {1, 1, 1}} : ag_get_lane(placed, joint);
}

static void place_joint(ag_joint_block *placed, const ag_joint_block *local, ag_joint_link link) {
    const ag_transform parent = place_of(placed, link.parent);
    const ag_quaternion rotation = ag_quaternion_of(parent.rotation);
    const ag_vector scale = ag_vector_of(parent.scale);
    ag_transform joint = ag_get_lane(local, link.joint);
    const ag_vector move = ag_rotate(rotation, ag_times_each(scale, ag_vector_of(joint.translation)));
    ag_store_vector(joint.translation, ag_plus(ag_vector_of(parent.translation), move));
    ag_store_quaternion(joint.rotation, ag_product(rotation, ag_quaternion_of(joint.rotation)));
    ag_store_vector(joint.scale, ag_times_each(scale, ag_vector_of(joint.scale)));
    ag_set_lane(placed, link.joint, &joint);
}

static double inverse_of(double scale) { return scale != 0 ? 1 / scale : 0; }

/* Undoes place_joint. */
static ag_transform relative_to(ag_transform joint, ag_transform parent) {
    const ag_quaternion back = ag_conjugate(ag_quaternion_of(parent.rotation));
    const ag_vector shrink = {inverse_of(parent.scale[0]), inverse_of(parent.scale[1]), inverse_of(parent.scale[2])};
    const ag_vector move = ag_minus(ag_vector_of(joint.translation), ag_vector_of(parent.translation));
    ag_store_vector(joint.translation, ag_times_each(shrink, ag_rotate(back, move)));
    ag_store_quaternion(joint.rotation, ag_normalized(ag_product(back, ag_quaternion_of(joint.rotation))));
    ag_store_vector(joint.scale, ag_times_each(shrink, ag_vector_of(joint.scale)));
    return joint;
}

static bool has_same_parent(const smoothing_job *job, ag_joint_link link, ag_joint old_joint) {
    const ag_joint old_parent = job->old_model->joints[old_joint].parent;
    if (old_parent == AG_NONE || link.parent == AG_NONE) return old_parent == link.parent;
    return old_parent == find_old_target(job, link.parent);
}

/* A joint that has a new parent starts from where it was in model space. */
static void place_reparented_joints(const smoothing_job *job, ag_joint_block *old_placed, ag_joint_block *placed) {
    for (uint32_t i = 0; i < ag_joint_count(job->old_model); i++)
        place_joint(old_placed, job->old.pose, job->old_model->links[i]);
    for (uint32_t i = 0; i < ag_joint_count(job->model); i++) {
        const ag_joint_link link = job->model->links[i];
        const ag_joint old_joint = find_old_target(job, link.joint);
        if (old_joint != AG_NONE && !has_same_parent(job, link, old_joint)) {
            const ag_transform local = relative_to(place_of(old_placed, old_joint), place_of(placed, link.parent));
            ag_set_lane(job->pose, link.joint, &local);
        }
        place_joint(placed, job->pose, link);
    }
}

/* ---- Starting the offsets ---- */

/* Both poses have their probes filled. The old pose is gathered in the offsets' own two poses, and captured there. */
static void start_smoothing(ag_offsets *offsets, const ag_pose *pose, const ag_pose *old_pose,
                            const ag_offsets *old_smoothing, float seconds) {
    const ag_model *model = pose->model;
    ag_open_offsets(model, offsets);
    const smoothing_job job = {.old_model = old_pose->model,
                               .model = model,
                               .old = add_old_smoothing(old_pose, old_smoothing),
                               .entered = probe_of(pose, NEW_POSE),
                               .pose = ag_edit_offset_pose(model, offsets, AG_OFFSET),
                               .velocity = ag_edit_offset_pose(model, offsets, AG_OFFSET_VELOCITY)};
    for (uint32_t target = 0; target < ag_target_count(model); target++) {
        carry_target(&job, target);
        ag_edit_decays(model, offsets)[target] =
            (ag_offset_decay){.duration = seconds, .layer = AG_NO_ID, .restarts = true};
    }
    if (job.old_model != model)
        place_reparented_joints(&job, probe_of(old_pose, SPARE_POSE), probe_of(pose, SPARE_POSE));
    ag_capture_offsets(model, offsets, (ag_moving_pose){job.pose, job.velocity}, job.entered, 0);
    ag_end_capture(model, offsets);
    ag_decay_offsets(model, offsets, 0);
}

/* If nothing has jumped, any earlier smoothing just runs on. */
static void smooth_from(ag_character *character, ag_offsets *offsets, ag_character *before, float seconds) {
    ag_workspace *workspace = ag_workspace_of(character);
    ag_workspace *old_workspace = before->rig == character->rig ? workspace : ag_workspace_of(before);
    const ag_pose *pose = workspace->pose, *old_pose = old_workspace->pose;
    ag_align_history(character, workspace->output);
    ag_pose_unsmoothed(probe_of(pose, NEW_POSE), character, workspace);
    ag_pose_unsmoothed(probe_of(old_pose, DRAWN_POSE), before, old_workspace);
    const bool is_same =
        pose->model == old_pose->model &&
        !memcmp(probe_of(pose, NEW_POSE), probe_of(old_pose, DRAWN_POSE), ag_used_pose_bytes(pose->model));
    if (is_same)
        ag_copy_offsets(character, before, AG_SMOOTHING_OFFSETS);
    else
        start_smoothing(offsets, pose, old_pose, ag_running_offsets(before, AG_SMOOTHING_OFFSETS), seconds);
}

ag_status ag_character_smooth(ag_character *character, ag_character *before, float seconds) {
    if (!character || !before || character == before) return AG_ERROR_ARGUMENT;
    if (!ag_is_valid_seconds(seconds)) return AG_ERROR_BAD_VALUE;
    ag_offsets *offsets = ag_edit_offsets(character, AG_SMOOTHING_OFFSETS);
    if (!offsets) return AG_OK;
    const ag_float_mode host = ag_enter_float_mode();
    *offsets = (ag_offsets){0};
    seconds = ag_pin(seconds);
    if (seconds > 0 && before->rig->model) smooth_from(character, offsets, before, seconds);
    ag_leave_float_mode(host);
    return AG_OK;
}
