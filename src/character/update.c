/* Advances a character, and poses it. */
#include "base/float_mode.h"
#include "character/character.h"
#include "eval/playback.h"

/* ---- Advancing ---- */

static ag_frame frame_of_update(const ag_output *output) {
    ag_frame frame = {.root_motion.rotation[3] = 1, .output = output};
    frame.events = ag_events(output, 0, &frame.event_count);
    frame.samples = ag_samples(output, 0, &frame.sample_count);
    return frame;
}

/* Only a transition that starts an offset has to blend any pose. */
static void follow_update(ag_character *character, const ag_workspace *workspace, float dt) {
    const ag_rig *rig = character->rig;
    ag_inertial_update update = ag_read_inertial_update(workspace->pose, rig, workspace->output, 0, dt);
    ag_offsets *offsets = ag_edit_offsets(character, AG_TRANSITION_OFFSETS);
    if (offsets) {
        if (character->history.count && ag_needs_old_pose(offsets, &update)) ag_find_old_pose(character, &update);
        ag_follow_transitions(offsets, &update);
        ag_decay_offsets(rig->model, ag_edit_offsets(character, AG_SMOOTHING_OFFSETS), dt);
    }
    ag_record_update(character, &update);
}

ag_status ag_character_advance(ag_character *character, float dt, ag_frame *frame) {
    if (!character) return AG_ERROR_ARGUMENT;
    if (!ag_is_valid_seconds(dt)) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_rig *rig = character->rig;
    ag_workspace *workspace = ag_workspace_of(character);
    ag_instance *instance = ag_edit_instance(character);
    /* After a restore of the instance alone, a transition in this update still needs a pose to start from. */
    if (!character->history.count && ag_count_started_layers(instance)) ag_align_history(character, workspace->output);
    ag_root_motion motion = {.rotation[3] = 1};
    const ag_status status = rig->root.joint == AG_NONE
                                 ? ag_update(instance, dt, workspace->output)
                                 : ag_update_with_root_motion(instance, dt, workspace->output, rig, &motion);
    if (!status && rig->model) follow_update(character, workspace, ag_pin(dt));
    if (!status && frame) {
        *frame = frame_of_update(workspace->output);
        frame->root_motion = motion;
    }
    workspace->posed = NULL;
    ag_leave_float_mode(host);
    return status;
}

/* ---- Posing ---- */

static void pose_samples(ag_joint_block *into, const ag_character *character, const ag_workspace *workspace,
                         const ag_sample *samples, size_t count) {
    const ag_offsets *offsets = ag_running_offsets(character, AG_TRANSITION_OFFSETS);
    ag_pose pose = *workspace->pose;
    pose.current = into;
    ag_blend_into(into, &pose, character->rig, samples, count, NULL);
    if (offsets) ag_show_transitions(&pose, character->rig, offsets);
    ag_pose_apply_ik(&pose, character->rig, ag_read_instance(character));
}

static void pose_as_it_stands(ag_joint_block *into, const ag_character *character, ag_workspace *workspace) {
    size_t count;
    ag_resample(ag_read_instance(character), workspace->output);
    const ag_sample *samples = ag_samples(workspace->output, 0, &count);
    pose_samples(into, character, workspace, samples, count);
}

void ag_pose_unsmoothed(ag_joint_block *into, const ag_character *character, ag_workspace *workspace) {
    const ag_history *history = &character->history;
    if (history->count)
        pose_samples(into, character, workspace, ag_read_past_samples(character, 0), history->updates[0].sample_count);
    else
        pose_as_it_stands(into, character, workspace);
}

typedef void unsmoothed_poser(ag_joint_block *into, const ag_character *character, ag_workspace *workspace);

static void make_local_pose(const ag_character *character, ag_workspace *workspace, unsmoothed_poser *make) {
    workspace->posed = character;
    if (!workspace->pose) return;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_offsets *smoothing = ag_running_offsets(character, AG_SMOOTHING_OFFSETS);
    make(workspace->pose->current, character, workspace);
    if (smoothing) ag_apply_offsets(workspace->pose->current, workspace->pose, smoothing, 0);
    ag_leave_float_mode(host);
}

/* Gives the frame the local pose, and no matrices. */
static void give_local_pose(const ag_workspace *workspace, ag_frame *frame) {
    frame->pose = workspace->pose;
    frame->curves = workspace->curves;
    frame->curve_count = ag_curve_count(workspace->rig->model);
    frame->joints = NULL;
    frame->skins = NULL;
    frame->joint_count = frame->skin_count = 0;
    frame->skinning = (ag_skinning){0};
}

static void give_matrices(const ag_workspace *workspace, ag_frame *frame) {
    give_local_pose(workspace, frame);
    if (!workspace->pose) return;
    frame->joints = workspace->joints;
    frame->joint_count = ag_joint_count(workspace->rig->model);
    frame->skins = workspace->skins;
    frame->skin_count = ag_skin_count(workspace->rig->model);
    if (frame->skin_count) frame->skinning = frame->skins[0];
    ag_pose_matrices(workspace->pose, workspace->joints, frame->joint_count);
    ag_matrix *skinning = workspace->skinning;
    for (ag_skin id = 0; id < frame->skin_count; skinning += frame->skins[id++].count)
        ag_pose_skin(workspace->pose, id, workspace->joints, skinning, frame->skins[id].count);
}

ag_status ag_character_begin_pose(ag_character *character, ag_frame *frame) {
    if (!character || !frame) return AG_ERROR_ARGUMENT;
    ag_workspace *workspace = ag_workspace_of(character);
    make_local_pose(character, workspace, ag_pose_unsmoothed);
    give_local_pose(workspace, frame);
    return AG_OK;
}

ag_status ag_character_end_pose(ag_character *character, ag_frame *frame) {
    if (!character || !frame) return AG_ERROR_ARGUMENT;
    const ag_workspace *workspace = ag_workspace_of(character);
    if (workspace->posed != character) return AG_ERROR_ARGUMENT;
    give_matrices(workspace, frame);
    return AG_OK;
}

ag_status ag_character_pose(ag_character *character, ag_frame *frame) {
    const ag_status status = ag_character_begin_pose(character, frame);
    return status ? status : ag_character_end_pose(character, frame);
}

ag_status ag_character_update(ag_character *character, float dt, ag_frame *frame) {
    const ag_status status = frame ? ag_character_advance(character, dt, frame) : AG_ERROR_ARGUMENT;
    return status ? status : ag_character_pose(character, frame);
}

ag_status ag_character_resample(ag_character *character, ag_frame *frame) {
    if (!character || !frame) return AG_ERROR_ARGUMENT;
    ag_workspace *workspace = ag_workspace_of(character);
    if (!workspace->pose) ag_resample(ag_read_instance(character), workspace->output);
    make_local_pose(character, workspace, pose_as_it_stands);
    *frame = frame_of_update(workspace->output);
    give_matrices(workspace, frame);
    return AG_OK;
}
