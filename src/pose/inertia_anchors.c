/* Keeps inertial transitions from disturbing a layer in model space.
 *
 * An anchor is a joint at which such a layer takes over fully, as the chest does in an upper body. Its offset is
 * between orientations in model space, so the offsets of the hips do not turn it. In an anchored pose, each anchor has
 * its orientation in place of its local rotation. */
#include "pose/inertia.h"
#include "pose/joint_path.h"

/* The cosine of half of 120 degrees. An offset that is smaller always decays the short way. */
#define SHORT_OFFSET 0.5F

/* The joint's ancestors must have their local rotations. */
static ag_turn orientation_above(const ag_model *model, const ag_joint_block *pose, ag_joint joint) {
    ag_turn orientation = AG_NO_TURN;
    while ((joint = model->joints[joint].parent) != AG_NONE) {
        const ag_path_link link = ag_read_link(pose, joint);
        orientation = ag_after(ag_with_turn_of_scale(link.rotation, link.scale), orientation);
    }
    return orientation;
}

static void turn_joint(ag_joint_block *pose, ag_joint joint, ag_turn turn) {
    ag_write_rotation(pose, joint, ag_unit_turn(ag_after(turn, ag_read_rotation(pose, joint))));
}

void ag_anchor_pose(const ag_rig *rig, ag_joint_block *pose) {
    for (uint32_t i = rig->anchors.count; i--;) {
        const ag_joint joint = rig->anchors.links[i].joint;
        turn_joint(pose, joint, orientation_above(rig->model, pose, joint));
    }
}

void ag_unanchor_pose(const ag_rig *rig, ag_joint_block *pose) {
    for (uint32_t i = 0; i < rig->anchors.count; i++) {
        const ag_joint joint = rig->anchors.links[i].joint;
        turn_joint(pose, joint, ag_undone(orientation_above(rig->model, pose, joint)));
    }
}

/* ---- Which way round ---- */

bool ag_is_anchor(const ag_rig *rig, ag_joint joint) {
    for (uint32_t i = 0; i < rig->anchors.count; i++)
        if (rig->anchors.links[i].joint == joint) return true;
    return false;
}

static ag_turn read_offset(const ag_joint_block *offsets, ag_joint joint) {
    return ag_quad_add(ag_read_rotation(offsets, joint), AG_NO_TURN);
}

/* How the offsets turn the joint's parent in model space. Its sign says which way round they do. */
static ag_turn offset_above(const ag_rig *rig, const ag_joint_block *offsets, const ag_joint_block *entered,
                            ag_joint joint) {
    ag_turn with = AG_NO_TURN, without = AG_NO_TURN;
    while ((joint = rig->model->joints[joint].parent) != AG_NONE) {
        const ag_turn rotation = ag_read_rotation(entered, joint);
        with = ag_after(ag_after(read_offset(offsets, joint), rotation), with);
        without = ag_after(rotation, without);
        if (ag_is_anchor(rig, joint)) break;
    }
    return ag_after(with, ag_undone(without));
}

static void store_rotation(ag_joint_block *pose, ag_joint joint, ag_quad value) {
    ag_write_lane(pose[joint / AG_BLOCK_JOINTS].rotation, 4, joint, value);
}

void ag_steer_anchors(const ag_rig *rig, ag_offsets *offsets, const ag_joint_block *entered) {
    ag_joint_block *turns = ag_edit_offset_pose(rig->model, offsets, AG_OFFSET),
                   *velocities = ag_edit_offset_pose(rig->model, offsets, AG_OFFSET_VELOCITY);
    for (uint32_t i = 0; i < rig->anchors.count; i++) {
        const ag_joint joint = rig->anchors.links[i].joint;
        const ag_turn turn = read_offset(turns, joint);
        if (!ag_read_decays(rig->model, offsets)[joint].restarts || ag_quad_lane(turn, 3) > SHORT_OFFSET) continue;
        if (ag_dot4(turn, offset_above(rig, turns, entered, joint)) >= 0) continue;
        store_rotation(turns, joint, ag_quad_sub(ag_times(turn, -1), AG_NO_TURN));
        store_rotation(velocities, joint, ag_times(ag_read_rotation(velocities, joint), -1));
    }
}
