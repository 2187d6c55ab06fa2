/* Plants feet on uneven ground. Each leg is shortened by how much higher its ground is than the lowest, and then the
 * pelvis is lowered to that. So no leg is stretched further than the pose had it. */
#include "pose/ik.h"

/* Model units. Higher ground is out of any leg's reach, and lower would leave the pelvis no precision. */
#define FARTHEST_GROUND 1e9F

static float ground_of(const ag_leg_ik *leg, float weight) {
    return ag_clamp_float(leg->ground, -FARTHEST_GROUND, FARTHEST_GROUND) * weight;
}

/* In model space. Ground that overhangs tilts the foot less and less, so that the tilt never flips. */
static ag_turn find_tilt(ag_vec up, const ag_leg_ik *leg, float weight) {
    const ag_vec normal = ag_unit_or(ag_tamed(leg->normal), up);
    const float share = weight * ag_min_float(1 + ag_dot4(up, normal), 1);
    return ag_part_of_turn(ag_turn_between(up, normal, AG_NO_TURN), share);
}

static void lower_joint(ag_pose *pose, ag_joint joint, ag_vec up, float drop) {
    ag_write_translation(pose->current, joint, ag_add_times(ag_read_link(pose->current, joint).translation, up, drop));
}

/* `rise` is in `space`, and `tilt` in model space. */
static void raise_foot(ag_pose *pose, ag_joint_path *path, size_t space, const ag_leg_ik *leg, ag_vec rise,
                       const ag_turn *tilt) {
    ag_limb limb;
    ag_find_limb(&limb, path, leg->joints);
    const ag_turn foot_turn = tilt ? ag_into_limb(&limb, ag_turn_down(path, *tilt, 0, limb.first)) : AG_NO_TURN;
    ag_solve_limb(&limb, ag_quad_add(ag_quad_add(limb.upper, limb.lower),
                                     ag_into_limb(&limb, ag_vector_down(path, rise, space, limb.first))));
    ag_pose_limb(pose, &limb, &foot_turn);
}

static void tilt_foot(ag_pose *pose, ag_joint_path *path, const ag_leg_ik *leg, ag_turn tilt) {
    const ag_joint foot = leg->joints[2];
    const size_t depth = ag_read_path(path, foot);
    ag_forget_from(path, depth);
    ag_write_rotation(pose->current, foot,
                      ag_after(ag_turn_down(path, tilt, 0, depth), ag_read_rotation(pose->current, foot)));
}

void ag_solve_feet(ag_pose *pose, ag_joint_path *path, const ag_feet_ik *ik, float weight) {
    float drop = 0;
    for (size_t i = 0; i < ik->leg_count; i++) drop = ag_min_float(drop, ground_of(&ik->legs[i], weight));
    const ag_vec up = ag_still_unit_or(ag_tamed(ik->up), ag_vec3(0, 1, 0));

    const size_t pelvis = ag_read_path(path, ik->pelvis);
    const ag_vec up_above_pelvis = ag_vector_down(path, up, 0, pelvis),
                 up_below_pelvis = ag_vector_down(path, up_above_pelvis, pelvis, pelvis + 1);
    for (const ag_leg_ik *leg = ik->legs; leg < ik->legs + ik->leg_count; leg++) {
        const float rise = ground_of(leg, weight) - drop;
        const bool tilts = !ag_is_zero(leg->normal);
        const ag_turn tilt = tilts ? find_tilt(up, leg, weight) : AG_NO_TURN;
        if (rise > 0)
            raise_foot(pose, path, pelvis + 1, leg, ag_times(up_below_pelvis, rise), tilts ? &tilt : NULL);
        else if (tilts)
            tilt_foot(pose, path, leg, tilt);
        const size_t foot = ag_depth_of(path, leg->joints[2]);
        /* The pelvis does not take a foot along that hangs above it. */
        if (AG_UNLIKELY(foot <= pelvis)) lower_joint(pose, leg->joints[2], ag_vector_down(path, up, 0, foot), drop);
    }
    lower_joint(pose, ik->pelvis, up_above_pelvis, drop);
    ag_forget_from(path, pelvis);
}
