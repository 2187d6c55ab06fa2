/* Two-bone IK: a limb reaches for a target, and then swivels about the line to it, towards a pole. */
#include "pose/ik.h"

/* The sine of 3 degrees. A pole that is nearer than this to the line to the target hardly says which side is meant. */
#define POLE_FADE 0.05F

/* Moves the end part of the way to the target. One that is out of reach counts from where the limb gets to, so that the
 * weight means the same for a far target as for a near one. */
static ag_vec weigh_reach(const ag_limb *limb, ag_vec reach, float weight) {
    if (weight == 1) return reach;
    const float longest = ag_norm(limb->upper) + ag_norm(limb->lower), distance = ag_norm(reach);
    if (distance > longest) reach = ag_times(reach, longest / distance);
    return ag_lerp(ag_quad_add(limb->upper, limb->lower), reach, weight);
}

/* `pole` counts from the limb's first joint. The side to which the middle joint sticks out is found from the hinge,
 * since at full stretch it does not stick out at all. */
static ag_turn find_swivel(const ag_limb *limb, ag_vec pole, float weight) {
    const ag_vec line = ag_turned(limb->swing, ag_unit(ag_bent_end(limb)));
    const ag_vec side = ag_cross3(line, ag_turned(limb->swing, limb->hinge));
    const ag_vec wanted = ag_across(ag_unit(pole), line);
    const float doubt = ag_max_float(POLE_FADE - ag_norm(wanted), 0);
    return ag_part_of_turn(ag_turn_around(line, side, ag_unit(ag_add_times(wanted, side, doubt))), weight);
}

void ag_solve_two_bone(ag_pose *pose, ag_joint_path *path, const ag_two_bone_ik *ik, float weight) {
    ag_limb limb;
    ag_find_limb(&limb, path, ik->joints);
    ag_solve_limb(&limb, weigh_reach(&limb, ag_way_from_limb(&limb, ag_tamed(ik->target), 0), weight));
    if (ik->has_pole)
        limb.swing = ag_after(find_swivel(&limb, ag_way_from_limb(&limb, ag_tamed(ik->pole), 0), weight), limb.swing);
    ag_pose_limb(pose, &limb, NULL);
}
