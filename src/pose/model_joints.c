/* Gets and sets a joint in model space. */
#include "pose/joint_path.h"

#include "base/float_mode.h"
#include "model/lanes.h"

#include <animgraph/ik.h>

/* The rotation and the scale of a space, seen from model space. The three scales have one sign. */
typedef struct space_axes {
    ag_turn rotation;
    ag_quad scale;
} space_axes;

/* Makes all three scales negative if together they reflect, and otherwise positive. */
static ag_quad with_one_sign(ag_quad scale) { return ag_turn_through_scale(scale, scale); }

static space_axes axes_of(const ag_joint_path *path, size_t space) {
    space_axes axes = {AG_NO_TURN, ag_quad_all(1)};
    for (const ag_path_link *link = path->links; link < path->links + space; link++) {
        axes.rotation = ag_after(axes.rotation, ag_with_turn_of_scale(link->rotation, link->scale));
        axes.scale = ag_quad_mul(axes.scale, with_one_sign(link->scale));
    }
    axes.rotation = ag_unit_turn(axes.rotation);
    return axes;
}

static ag_transform transform_of(ag_vec translation, ag_turn rotation, ag_quad scale) {
    ag_transform transform;
    ag_store_vec3(transform.translation, translation);
    ag_quad_store(transform.rotation, rotation);
    ag_store_vec3(transform.scale, scale);
    return transform;
}

static ag_transform to_model_space(const ag_pose *pose, ag_joint joint) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    const size_t space = ag_read_path(&path, joint);
    const ag_path_link *own = &path.links[space];
    const space_axes parent = axes_of(&path, space);
    return transform_of(ag_point_up(&path, own->translation, space, 0), ag_after(parent.rotation, own->rotation),
                        ag_quad_mul(parent.scale, own->scale));
}

static ag_transform to_local_space(const ag_pose *pose, ag_joint joint, const ag_transform *transform) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    const size_t space = ag_read_path(&path, joint);
    const space_axes parent = axes_of(&path, space);
    const ag_turn rotation = ag_quad_load(transform->rotation);
    return transform_of(ag_point_down(&path, ag_vec3_of(transform->translation), 0, space),
                        ag_after(ag_undone(parent.rotation), rotation),
                        ag_quad_div(ag_vec3_of(transform->scale), parent.scale));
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
