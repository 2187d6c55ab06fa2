/* Lets offsets decay, and applies what is left of them. */
#include "pose/inertia.h"

#include <string.h>

const char *ag_target_name(const ag_model *model, uint32_t target) {
    const uint32_t joints = ag_joint_count(model);
    return target < joints ? ag_model_name(model, AG_MODEL_JOINTS, target)
                           : ag_model_name(model, AG_MODEL_CURVES, target - joints);
}

uint32_t ag_find_target(const ag_model *model, const char *name, bool is_curve) {
    if (!is_curve) return ag_find_joint(model, name);
    const ag_curve curve = ag_find_curve(model, name);
    return curve == AG_NONE ? AG_NONE : ag_joint_count(model) + curve;
}

ag_target_numbers ag_numbers_of(const ag_model *model, uint32_t target) {
    const size_t block_numbers = sizeof(ag_joint_block) / sizeof(float);
    if (target < ag_joint_count(model))
        return (ag_target_numbers){target / AG_BLOCK_JOINTS * block_numbers + target % AG_BLOCK_JOINTS, AG_BLOCK_JOINTS,
                                   AG_JOINT_WIDTH};
    const ag_curve_def *curve = &model->curves[target - ag_joint_count(model)];
    return (ag_target_numbers){model->block_count * block_numbers + curve->first, 1, curve->width};
}

void ag_open_offsets(const ag_model *model, ag_offsets *offsets) {
    if (!offsets->is_decaying) memset(offsets, 0, ag_offsets_size(model));
    offsets->is_decaying = true;
}

/* A stale number could still change the sign of a 0 in the pose, and saved states hold none. */
void ag_end_offset(const ag_model *model, ag_offsets *offsets, uint32_t target) {
    const ag_target_numbers numbers = ag_numbers_of(model, target);
    for (size_t pose = 0; pose < AG_OFFSET_POSES; pose++)
        for (uint32_t i = 0; i < numbers.width; i++)
            ag_set_number(ag_edit_offset_pose(model, offsets, pose), numbers, i, 0);
    ag_edit_decays(model, offsets)[target] = (ag_offset_decay){0};
}

void ag_decay_offsets(const ag_model *model, ag_offsets *offsets, float dt) {
    if (!offsets->is_decaying) return;
    *offsets = (ag_offsets){0};
    ag_offset_decay *decay = ag_edit_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++, decay++) {
        if (decay->duration == 0 && !decay->restarts) continue;
        decay->elapsed = ag_max_float(decay->elapsed + dt, 0);
        if (decay->elapsed >= decay->duration) ag_end_offset(model, offsets, target);
        offsets->is_decaying |= decay->duration > 0;
        offsets->lacks_new_velocity |= decay->lacks_new_velocity;
    }
}

static double cubed(double number) { return number * number * number; }

/* What an offset and its velocity are multiplied by, at one point of a decay. */
typedef struct decay_factors {
    float elapsed, duration;
    float offset, velocity;
} decay_factors;

/* Both factors are quintics in time. The offset's starts at 1, the velocity's starts at 0 with a slope of 1, and both
 * come to rest at 0 with no jump in acceleration. Most targets decay together, so `factors` is often right already. */
static void find_factors(decay_factors *factors, const ag_offset_decay *decay, float seconds) {
    if (decay->elapsed == factors->elapsed && decay->duration == factors->duration) return;
    *factors = (decay_factors){.elapsed = decay->elapsed, .duration = decay->duration};
    if (decay->duration == 0) return;
    const double elapsed = ag_clamp((double)decay->elapsed + seconds, 0, decay->duration);
    const double t = elapsed / (double)decay->duration;
    const double velocity_t = ag_min(elapsed / ag_min(decay->duration, AG_MAX_VELOCITY_SECONDS), 1);
    factors->offset = (float)(cubed(1 - t) * (1 + 3 * t + 6 * t * t));
    factors->velocity = (float)(cubed(1 - velocity_t) * (1 + 3 * velocity_t) * elapsed);
}

void ag_apply_offsets(ag_joint_block *into, const ag_pose *pose, const ag_offsets *offsets, float seconds) {
    if (!offsets->is_decaying) return;
    const ag_model *model = pose->model;
    const ag_offset_decay *decay = ag_read_decays(model, offsets);
    const ag_joint_block *offset = ag_read_offset_pose(model, offsets, AG_OFFSET),
                         *velocity = ag_read_offset_pose(model, offsets, AG_OFFSET_VELOCITY);
    const size_t lanes = ag_lane_count(model);
    float *by_lane = memset(pose->scratch, 0, 2 * lanes * sizeof(float));
    decay_factors factors = {0};
    for (ag_joint id = 0; id < model->counts[AG_MODEL_JOINTS]; id++) {
        find_factors(&factors, decay++, seconds);
        by_lane[id] = factors.offset;
        by_lane[lanes + id] = factors.velocity;
    }
    pose->kernels->add_offset(into, offset, velocity, by_lane, model->block_count);
    for (const ag_curve_def *curve = model->curves; curve < model->curves + ag_curve_count(model); curve++) {
        find_factors(&factors, decay++, seconds);
        for (uint32_t i = curve->first; i < curve->first + curve->width; i++)
            ag_curves_of(model, into)[i] += ag_const_curves_of(model, offset)[i] * factors.offset +
                                            ag_const_curves_of(model, velocity)[i] * factors.velocity;
    }
}
