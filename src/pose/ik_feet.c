/* Plants feet on uneven ground. Each leg is shortened by how much higher its ground is than the lowest, and then the
 * pelvis is lowered to that. So no leg is stretched further than the pose had it. */
#include "pose/ik.h"

/* Model units. Higher ground is out of any leg's reach, and lower would leave the pelvis no precision. */
#define FARTHEST_GROUND 1e9F

static float ground_of(const ag_leg_ik *leg, float weight) {
    return ag_clamp_float(leg->ground, -FARTHEST_GROUND, FARTHEST_GROUND) * weight;
}

/* In model space. Ground that overhangs tilts the foot less and less, so that the tilt never flips. */
static ag_turn find_tilt(vec3s up, const ag_leg_ik *leg, float weight) {
    const vec3s normal = ag_unit(ag_tamed(leg->normal));
    if (ag_is_zero(normal)) return AG_NO_TURN;
    const float share = weight * ag_min_float(1 + glms_vec3_dot(up, normal), 1);
    const ag_turn tilt = ag_turn_between(up, normal, glms_vec3_zero());
    return share == 1 ? tilt : ag_part_of_turn(tilt, share);
}

static void lower_joint(ag_pose *pose, ag_joint joint, vec3s up, float drop) {
    ag_write_translation(pose->current, joint,
                         glms_vec3_muladds(up, drop, ag_read_link(pose->current, joint).translation));
}

void ag_solve_feet(ag_pose *pose, const ag_feet_ik *ik, float weight) {
    float drop = 0;
    for (uint32_t i = 0; i < ik->leg_count; i++) drop = ag_min_float(drop, ground_of(&ik->legs[i], weight));
    vec3s up = ag_unit(ag_tamed(ik->up));
    if (ag_is_zero(up)) up = ag_vec3(0, 1, 0);

    ag_joint_path path = ag_start_path(pose, pose->current);
    const uint32_t pelvis = ag_extend_path(&path, ik->pelvis);
    const vec3s up_above_pelvis = ag_vector_down(&path, up, 0, pelvis),
                up_below_pelvis = ag_vector_down(&path, up_above_pelvis, pelvis, pelvis + 1);
    for (const ag_leg_ik *leg = ik->legs; leg < ik->legs + ik->leg_count; leg++) {
        path.count = pelvis + 1;
        ag_limb limb = ag_find_limb(&path, leg->joints);
        const vec3s own_up = ag_vector_down(&path, up_below_pelvis, pelvis + 1, limb.first);
        const ag_turn tilt = ag_turn_down(&path, find_tilt(up, leg, weight), 0, limb.first);
        const float rise = ground_of(leg, weight) - drop;
        if (rise > 0) ag_solve_limb(&limb, glms_vec3_muladds(own_up, rise, glms_vec3_add(limb.upper, limb.lower)));
        ag_pose_limb(pose, &limb, &tilt);
        /* The pelvis does not take a foot along that hangs above it. */
        if (limb.end_space <= pelvis) lower_joint(pose, limb.end, ag_vector_down(&path, up, 0, limb.end_space), drop);
    }
    lower_joint(pose, ik->pelvis, up_above_pelvis, drop);
}
