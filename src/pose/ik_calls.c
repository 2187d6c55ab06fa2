/* The public calls of the IK solvers, which check what the game gives them. */
#include "base/float_mode.h"
#include "model/hierarchy.h"
#include "pose/ik.h"

static bool are_known(const ag_pose *pose, const ag_joint *joints, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (joints[i] >= ag_joint_count(pose->model)) return false;
    return true;
}

static ag_status check_two_bone(const ag_pose *pose, const ag_two_bone_ik *ik) {
    if (!pose || !ik) return AG_ERROR_ARGUMENT;
    if (!are_known(pose, ik->joints, 3)) return AG_ERROR_UNKNOWN_ID;
    const bool is_valid = ag_is_limb(pose->model, ik->joints) && ag_are_finite(ik->target, 3) &&
                          (!ik->has_pole || ag_are_finite(ik->pole, 3));
    return is_valid ? AG_OK : AG_ERROR_BAD_VALUE;
}

static ag_status check_aim(const ag_pose *pose, const ag_aim_ik *ik) {
    if (!pose || !ik || !ik->joints || !ik->joint_count) return AG_ERROR_ARGUMENT;
    if (!are_known(pose, ik->joints, ik->joint_count)) return AG_ERROR_UNKNOWN_ID;
    for (uint32_t i = 1; i < ik->joint_count; i++)
        if (!ag_lies_below(pose->model, ik->joints[i], ik->joints[i - 1])) return AG_ERROR_BAD_VALUE;
    const bool is_valid = ag_are_finite(ik->target, 3) && ag_are_finite(ik->axis, 3) && ag_are_finite(ik->up, 3) &&
                          ag_are_finite(&ik->limit, 1) && ag_rank_of(ag_bits_of(ik->limit)) >= 0;
    return is_valid ? AG_OK : AG_ERROR_BAD_VALUE;
}

static ag_status check_feet(const ag_pose *pose, const ag_feet_ik *ik) {
    if (!pose || !ik || (!ik->legs && ik->leg_count)) return AG_ERROR_ARGUMENT;
    if (!are_known(pose, &ik->pelvis, 1)) return AG_ERROR_UNKNOWN_ID;
    for (uint32_t i = 0; i < ik->leg_count; i++) {
        const ag_leg_ik *leg = &ik->legs[i];
        if (!are_known(pose, leg->joints, 3)) return AG_ERROR_UNKNOWN_ID;
        const bool is_valid = ag_lies_below(pose->model, leg->joints[0], ik->pelvis) &&
                              ag_is_limb(pose->model, leg->joints) && ag_are_finite(&leg->ground, 1) &&
                              ag_are_finite(leg->normal, 3);
        if (!is_valid) return AG_ERROR_BAD_VALUE;
    }
    return ag_are_finite(ik->up, 3) ? AG_OK : AG_ERROR_BAD_VALUE;
}

static ag_status and_check_weight(ag_status status, float weight) {
    return status || ag_are_finite(&weight, 1) ? status : AG_ERROR_BAD_VALUE;
}

ag_status ag_pose_reach(ag_pose *pose, const ag_two_bone_ik *ik, float weight) {
    const ag_status status = and_check_weight(check_two_bone(pose, ik), weight);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    weight = ag_min_float(ag_pin(weight), 1);
    ag_joint_path path = ag_start_path(pose, pose->current);
    if (weight > 0) ag_solve_two_bone(pose, &path, ik, weight);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_pose_aim(ag_pose *pose, const ag_aim_ik *ik, float weight) {
    const ag_status status = and_check_weight(check_aim(pose, ik), weight);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    weight = ag_min_float(ag_pin(weight), 1);
    ag_aim_ik with_axis = *ik;
    if (ag_is_zero(ik->axis)) ag_store_vec3(with_axis.axis, ag_forward_axis(pose, ik->joints[ik->joint_count - 1]));
    ag_joint_path path = ag_start_path(pose, pose->current);
    if (weight > 0) ag_solve_aim(pose, &path, &with_axis, weight);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_pose_plant_feet(ag_pose *pose, const ag_feet_ik *ik, float weight) {
    const ag_status status = and_check_weight(check_feet(pose, ik), weight);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    weight = ag_min_float(ag_pin(weight), 1);
    ag_joint_path path = ag_start_path(pose, pose->current);
    if (weight > 0 && ik->leg_count) ag_solve_feet(pose, &path, ik, weight);
    ag_leave_float_mode(host);
    return AG_OK;
}
