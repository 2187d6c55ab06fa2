/* Aim IK. From the top of the chain down, each joint makes an equal share of the turn that is still needed. A turn also
 * moves the joints below, so the rest is measured again each time, and the last joint ends exactly on the target. */
#include "pose/ik.h"

/* As a share of the last joint's distance from its parent: a target that is nearer than this turns the chain less. */
#define NEAR_SHARE 0.2F

vec3s ag_forward_axis(const ag_pose *pose, ag_joint joint) {
    ag_joint_path path = ag_start_path(pose, pose->model->rest);
    const uint32_t last = ag_extend_path(&path, joint);
    return ag_unit(ag_vector_down(&path, ag_vec3_of(pose->model->forward), 0, last + 1));
}

static uint32_t find_link(const ag_joint_path *path, uint32_t from, ag_joint joint) {
    while (path->links[from].joint != joint) from++;
    return from;
}

/* A target on the joint has no direction, so the turn fades as it gets there. `offset` leads from the joint to it. */
static float fade_near(const ag_path_link *last, vec3s offset) {
    const float near = NEAR_SHARE * NEAR_SHARE * glms_vec3_norm2(last->translation), square = glms_vec3_norm2(offset);
    return AG_LIKELY(square >= near) ? 1 : sqrtf(square / near);
}

void ag_solve_aim(ag_pose *pose, const ag_aim_ik *ik, float weight) {
    const ag_joint last_joint = ik->joints[ik->joint_count - 1];
    vec3s axis = ag_tamed(ik->axis);
    if (ag_is_zero(axis)) axis = ag_forward_axis(pose, last_joint);
    ag_joint_path path = ag_start_path(pose, pose->current);
    const uint32_t last = ag_extend_path(&path, last_joint);
    const ag_path_link *end = &path.links[last];
    /* Turns are measured in the space of the last joint, where its axis stays as it is until that joint turns. */
    axis = ag_vector_up(&path, ag_unit(axis), last + 1, last);

    const float limit = ik->limit > 0 ? ag_min_float(ik->limit, AG_PI_FLOAT) : AG_PI_FLOAT;
    float allowed = limit;
    vec3s target = ag_tamed(ik->target);
    for (uint32_t i = 0, space = 0; i < ik->joint_count; i++) {
        const uint32_t index = find_link(&path, space, ik->joints[i]);
        target = ag_point_down(&path, target, space, index);
        space = index;
        const vec3s offset = glms_vec3_sub(ag_point_down(&path, target, space, last), end->translation);
        const ag_arc needed = ag_arc_between(axis, offset);
        allowed = ag_min_float(allowed, limit * ag_fade_behind(needed.angle) * fade_near(end, offset));
        if (ag_is_zero(needed.axis)) continue;
        const float angle = ag_min_float(needed.angle, allowed) / (float)(ik->joint_count - i);
        allowed -= angle;

        /* The path gets the whole turn and the pose only its weight, or later joints would make up for the weight. */
        ag_path_link *link = &path.links[index];
        const vec3s about = ag_turn_up(&path, (ag_turn){needed.axis, 0}, last, space).xyz;
        const ag_turn before = link->rotation;
        link->rotation = ag_after(ag_turn_about(about, angle), before);
        ag_write_rotation(pose->current, link->joint,
                          weight == 1 ? link->rotation : ag_after(ag_turn_about(about, angle * weight), before));
    }
}
