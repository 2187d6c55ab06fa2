/* Two-bone IK: a limb reaches for a target, and then swivels about the line to it, towards a pole. */
#include "pose/ik.h"

/* The sine of 3 degrees. A pole that is nearer than this to the line to the target hardly says which side is meant. */
#define POLE_FADE 0.05F

/* Moves the end part of the way to the target. One that is out of reach counts from where the limb gets to, so that the
 * weight means the same for a far target as for a near one. */
static vec3s weigh_reach(const ag_limb *limb, vec3s reach, float weight) {
    if (weight == 1) return reach;
    const float longest = glms_vec3_norm(limb->upper) + glms_vec3_norm(limb->lower), distance = glms_vec3_norm(reach);
    if (distance > longest) reach = glms_vec3_scale(reach, longest / distance);
    return glms_vec3_muladds(reach, weight, glms_vec3_scale(glms_vec3_add(limb->upper, limb->lower), 1 - weight));
}

/* `pole` counts from the limb's first joint. The side to which the middle joint sticks out is found from the hinge,
 * since at full stretch it does not stick out at all. */
static ag_turn find_swivel(const ag_limb *limb, vec3s pole, float weight) {
    const vec3s end = glms_vec3_add(limb->upper, ag_turned(limb->bend, limb->lower));
    const vec3s line = ag_turned(limb->swing, ag_unit(end));
    const vec3s side = glms_vec3_cross(line, ag_turned(limb->swing, limb->hinge));
    const vec3s wanted = ag_across(ag_unit(pole), line);
    const float doubt = ag_max_float(POLE_FADE - glms_vec3_norm(wanted), 0);
    ag_turn swivel = ag_turn_between(side, ag_unit(glms_vec3_muladds(side, doubt, wanted)), line);
    /* Near half a turn, rounding tilts the axis, which would take the end off its target. */
    swivel.xyz = glms_vec3_scale(line, glms_vec3_dot(swivel.xyz, line));
    return ag_part_of_turn(swivel, weight);
}

void ag_solve_two_bone(ag_pose *pose, const ag_two_bone_ik *ik, float weight) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    ag_limb limb = ag_find_limb(&path, ik->joints);
    const vec3s origin = path.links[limb.first].translation;
    const vec3s target = ag_point_down(&path, ag_tamed(ik->target), 0, limb.first);
    ag_solve_limb(&limb, weigh_reach(&limb, glms_vec3_sub(target, origin), weight));
    if (ik->has_pole) {
        const vec3s pole = ag_point_down(&path, ag_tamed(ik->pole), 0, limb.first);
        limb.swing = ag_after(find_swivel(&limb, glms_vec3_sub(pole, origin), weight), limb.swing);
    }
    ag_pose_limb(pose, &limb, NULL);
}
