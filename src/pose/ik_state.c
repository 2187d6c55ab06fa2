/* Measures how near an item of the graph's `ik` has brought a pose to what it was asked for. */
#include "base/float_mode.h"
#include "graph/instance.h"
#include "pose/ik.h"

static double find_distance(const ag_pose *pose, ag_joint joint, const float target[3]) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    float place[3];
    ag_store_vec3(place, ag_point_up(&path, ag_vec3(0, 0, 0), ag_read_path(&path, joint) + 1, 0));
    return ag_distance(ag_vector_of(place), ag_vector_of(target));
}

static double find_degrees(const ag_pose *pose, ag_joint joint, const float own_axis[3], const float target[3]) {
    ag_joint_path path = ag_start_path(pose, pose->current);
    const size_t own_space = ag_read_path(&path, joint) + 1;
    const ag_vec axis = ag_unit(ag_vector_up(&path, ag_tamed(own_axis), own_space, 0)),
                 way = ag_unit(ag_quad_sub(ag_tamed(target), ag_point_up(&path, ag_vec3(0, 0, 0), own_space, 0)));
    return ag_polar_angle(ag_dot4(axis, way), ag_norm(ag_cross3(axis, way))) * 180 / AG_PI;
}

static ag_ik_state measure(const ag_pose *pose, const ag_rig *rig, const ag_cell *cells, size_t ik) {
    const ag_ik_def *def = &ag_graph_iks(rig->graph)[ik];
    const ag_joint last = rig->ik_joints[def->joints.first + def->joints.count - 1];
    ag_ik_state state = {.weight = ag_clamp_float(ag_ik_value(def->weight, cells), 0, 1)};
    float axis[3];
    ag_read_ik_vector(def->target, cells, state.target);
    ag_read_ik_vector(def->axis, cells, axis);
    if (def->type == AG_IK_TWO_BONE) state.distance = find_distance(pose, last, state.target);
    if (def->type == AG_IK_AIM)
        state.degrees = find_degrees(pose, last, ag_is_zero(axis) ? rig->forward_axes + 3 * ik : axis, state.target);
    const ag_leg_def *legs = ag_graph_ik_legs(rig->graph) + def->legs.first;
    for (uint32_t i = 0; i < def->legs.count; i++)
        state.drop = ag_max(-ag_ik_value(legs[i].ground, cells) * state.weight, state.drop);
    return state;
}

ag_status ag_get_ik(ag_pose *pose, const ag_rig *rig, const ag_instance *instance, uint32_t ik, ag_ik_state *state) {
    const ag_status status = instance && state ? ag_check_blend(pose, rig) : AG_ERROR_ARGUMENT;
    if (status) return status;
    if (instance->of.graph != rig->graph) return AG_ERROR_WRONG_GRAPH;
    if (ik >= rig->graph->iks.count) return AG_ERROR_UNKNOWN_ID;
    const ag_float_mode host = ag_enter_float_mode();
    *state = measure(pose, rig, instance->cells, ik);
    ag_leave_float_mode(host);
    return AG_OK;
}
