/* Mixes two poses for the game, by the same kernels as a layer. */
#include "base/float_mode.h"
#include "pose/pose.h"

#include <animgraph/ik.h>
#include <string.h>

static bool are_weights(const float *weights, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(weights[i] >= 0 && weights[i] <= 1)) return false;
    return true;
}

/* The mask lies in the pose's scratch memory, which has 20 floats for each lane and 2 for each value of a curve. */
static ag_mask make_mask(const ag_pose *pose, const float *joint_weights) {
    const ag_model *model = pose->model;
    ag_mask mask = {.joints = (float *)pose->scratch};
    mask.curves = mask.joints + ag_lane_count(model);
    mask.blocks = (bool *)(mask.curves + ag_curve_count(model));
    for (ag_joint id = 0; id < ag_lane_count(model); id++)
        mask.joints[id] = id < ag_joint_count(model) ? joint_weights[id] : 0;
    for (ag_curve id = 0; id < ag_curve_count(model); id++)
        mask.curves[id] = model->curves[id].joint == AG_NONE ? 1 : joint_weights[model->curves[id].joint];
    for (uint32_t block = 0; block < model->block_count; block++) mask.blocks[block] = true;
    return mask;
}

static void mix(ag_pose *pose, const ag_pose *other, float weight, const ag_mask *mask) {
    const ag_model *model = pose->model;
    if (weight <= 0 || pose == other) return;
    if (weight >= 1 && !mask) {
        memcpy(pose->current, other->current, model->pose_bytes);
        return;
    }
    ag_blend_weight blend = ag_blend_weight_of(model, mask, ag_min_float(weight, 1));
    /* The game may have set either pose's quaternions with any sign, so limits of 0 send each the short way. */
    blend.flip_limits = memset(pose->below, 0, ag_lane_count(model) * sizeof(float));
    pose->kernels->scale_down(pose->current, pose->current, &blend);
    pose->kernels->add_pose(pose->current, other->current, &blend);
    pose->kernels->normalize(pose->current, model->block_count);
    ag_scale_down_curves(model, pose->current, pose->current, &blend);
    ag_add_curves(model, pose->current, other->current, &blend);
}

ag_status ag_pose_mix(ag_pose *pose, const ag_pose *other, float weight, const float *joint_weights) {
    if (!pose || !other) return AG_ERROR_ARGUMENT;
    if (pose->model != other->model) return AG_ERROR_WRONG_GRAPH;
    if (!ag_is_finite(ag_bits_of(weight))) return AG_ERROR_BAD_VALUE;
    const ag_float_mode host = ag_enter_float_mode();
    const bool is_valid = !joint_weights || are_weights(joint_weights, ag_joint_count(pose->model));
    if (is_valid) {
        const ag_mask mask = joint_weights ? make_mask(pose, joint_weights) : (ag_mask){0};
        mix(pose, other, ag_pin(weight), joint_weights ? &mask : NULL);
    }
    ag_leave_float_mode(host);
    return is_valid ? AG_OK : AG_ERROR_BAD_VALUE;
}
