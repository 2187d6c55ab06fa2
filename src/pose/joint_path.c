/* Builds a joint's path, and with it gets and sets a joint in model space. */
#include "pose/joint_path.h"

#include "base/float_mode.h"
#include "model/lanes.h"

#include <animgraph/ik.h>

uint32_t ag_extend_path(ag_joint_path *path, ag_joint joint) {
    const ag_joint_def *joints = path->model->joints;
    const uint32_t first = path->count;
    const ag_joint last = first ? path->links[first - 1].joint : AG_NONE;
    uint32_t count = first;
    for (ag_joint above = joint; above != last; above = joints[above].parent) {
        AG_ASSERT(above != AG_NONE);
        count++;
    }
    for (uint32_t index = count; index > first; index--, joint = joints[joint].parent)
        path->links[index - 1] = ag_read_link(path->source, joint);
    path->count = count;
    return count - 1;
}

/* The rotation and the scale of a space, seen from model space. The three scales have one sign. */
typedef struct space_axes {
    ag_turn rotation;
    vec3s scale;
} space_axes;

static vec3s with_one_sign(vec3s scale) {
    const bool is_reflected = ((scale.raw[0] < 0) != (scale.raw[1] < 0)) != (scale.raw[2] < 0);
    return glms_vec3_scale(glms_vec3_abs(scale), is_reflected ? -1.0F : 1.0F);
}

static space_axes axes_of(const ag_joint_path *path, uint32_t space) {
    space_axes axes = {AG_NO_TURN, {{1, 1, 1}}};
    for (const ag_path_link *link = path->links; link < path->links + space; link++) {
        axes.rotation = ag_after(axes.rotation, ag_with_turn_of_scale(link->rotation, link->scale));
        axes.scale = glms_vec3_mul(axes.scale, with_one_sign(link->scale));
    }
    axes.rotation = ag_unit_turn(axes.rotation);
    return axes;
}

static ag_transform transform_of(vec3s translation, ag_turn rotation, vec3s scale) {
    return (ag_transform){{translation.raw[0], translation.raw[1], translation.raw[2]},
                          {rotation.xyz.raw[0], rotation.xyz.raw[1], rotation.xyz.raw[2], rotation.w},
                          {scale.raw[0], scale.raw[1], scale.raw[2]}};
}

static ag_transform to_model_space(const ag_pose *pose, ag_joint joint) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    const uint32_t space = ag_extend_path(&path, joint);
    const ag_path_link *own = &path.links[space];
    const space_axes parent = axes_of(&path, space);
    return transform_of(ag_point_up(&path, own->translation, space, 0), ag_after(parent.rotation, own->rotation),
                        glms_vec3_mul(parent.scale, own->scale));
}

static ag_transform to_local_space(const ag_pose *pose, ag_joint joint, const ag_transform *transform) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    const uint32_t space = ag_extend_path(&path, joint);
    const space_axes parent = axes_of(&path, space);
    const ag_turn rotation = {ag_vec3_of(transform->rotation), transform->rotation[3]};
    return transform_of(ag_point_down(&path, ag_vec3_of(transform->translation), 0, space),
                        ag_after(ag_undone(parent.rotation), rotation),
                        glms_vec3_div(ag_vec3_of(transform->scale), parent.scale));
}

ag_status ag_pose_get_model_joint(ag_pose *pose, ag_joint joint, ag_transform *transform) {
    const ag_status status = ag_check_pose_joint(pose, joint, transform);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    *transform = to_model_space(pose, joint);
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_pose_set_model_joint(ag_pose *pose, ag_joint joint, const ag_transform *transform) {
    ag_status status = ag_check_pose_joint(pose, joint, transform);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_transform local = to_local_space(pose, joint, transform);
    status = ag_pose_set_joint(pose, joint, &local);
    ag_leave_float_mode(host);
    return status;
}
