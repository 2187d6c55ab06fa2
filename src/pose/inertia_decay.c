/* Decides when each target's offset starts and ends, and applies what is left of it. */
#include "pose/inertia.h"

#include <string.h>

static bool mask_covers(const ag_model *model, const ag_mask *mask, uint32_t target) {
    const uint32_t joints = ag_joint_count(model);
    return !mask || (target < joints ? mask->joints[target] : mask->curves[target - joints]) > 0;
}

/* A layer has entered a node. An inertial transition restarts every target in the layer's mask. An offset
 * belongs to what its layer was playing, so any other transition restarts those that would outlast its fade, and a cut
 * ends them. Returns whether any target restarts. */
static bool handle_enter_event(ag_inertia *inertia, const ag_rig *rig, const ag_event *event, bool is_inertial) {
    const ag_mask *mask = ag_mask_of(rig, event->layer);
    const bool fades = event->fade > 0;
    bool restarts = false;
    ag_offset_decay *decay = ag_decays_of(inertia);
    for (uint32_t target = 0; target < ag_target_count(rig->model); target++, decay++) {
        const bool outlasts =
            decay->layer == event->layer && decay->duration - decay->elapsed > event->time + event->fade;
        if (!outlasts && !(is_inertial && mask_covers(rig->model, mask, target))) continue;
        *decay = (ag_offset_decay){.elapsed = -event->time,
                                   .duration = event->fade,
                                   .layer = (uint16_t)event->layer,
                                   .restarts = fades,
                                   .lacks_new_velocity = fades && inertia->history_count == AG_HISTORY_POSES};
        restarts |= fades;
    }
    return restarts;
}

/* Returns the time of the last event that restarts a target, or -1. A layer with no weight leaves no offset. */
static float handle_events(ag_inertia *inertia, const ag_rig *rig, const ag_rewind *update,
                           const uint32_t *weighted_layers) {
    float restart_time = -1;
    for (const ag_event *event = update->events; event < update->events + update->event_count; event++) {
        const uint32_t word = event->layer / 32,
                       has_weight = (weighted_layers[word] | inertia->weighted_layers[word]) >> event->layer % 32 & 1;
        const bool is_inertial = event->inertial && inertia->history_count && has_weight;
        inertia->is_decaying |= is_inertial;
        if (event->kind == AG_EVENT_ENTER && inertia->is_decaying &&
            handle_enter_event(inertia, rig, event, is_inertial))
            restart_time = event->time;
    }
    return restart_time;
}

/* One pose is sampled for all targets that restart, so all of them count from the last such transition. */
float ag_advance_decays(ag_inertia *inertia, const ag_rig *rig, const ag_rewind *update, const ag_sample *samples,
                        size_t count) {
    uint32_t weighted_layers[AG_LAYER_WORDS] = {0};
    for (size_t i = 0; i < count; i++)
        weighted_layers[samples[i].layer / 32] |= (uint32_t)(samples[i].layer_weight > 0) << samples[i].layer % 32;
    const float restart_time = handle_events(inertia, rig, update, weighted_layers);
    memcpy(inertia->weighted_layers, weighted_layers, sizeof weighted_layers);
    ag_offset_decay *decay = ag_decays_of(inertia),
                    *end = decay + (inertia->is_decaying ? ag_target_count(rig->model) : 0);
    for (inertia->is_decaying = inertia->lacks_new_velocity = false; decay < end; decay++) {
        if (decay->restarts) {
            decay->duration -= restart_time + decay->elapsed;
            decay->elapsed = -restart_time;
        }
        decay->elapsed = ag_max_float(decay->elapsed + update->dt, 0);
        if (decay->elapsed >= decay->duration) *decay = (ag_offset_decay){0};
        inertia->is_decaying |= decay->duration > 0;
        inertia->lacks_new_velocity |= decay->lacks_new_velocity;
    }
    return inertia->is_decaying ? restart_time : -1;
}

static double cubed(double number) { return number * number * number; }

/* Both factors are quintics in time. The offset's starts at 1, the velocity's starts at 0 with a slope of 1, and both
 * come to rest at 0 with no jump in acceleration. */
static void find_factors(const ag_offset_decay *decay, float *offset_factor, float *velocity_factor) {
    *offset_factor = *velocity_factor = 0;
    if (decay->duration == 0) return;
    const double elapsed = decay->elapsed, t = elapsed / (double)decay->duration;
    const double velocity_t = ag_min(elapsed / ag_min(decay->duration, AG_MAX_VELOCITY_SECONDS), 1);
    *offset_factor = (float)(cubed(1 - t) * (1 + 3 * t + 6 * t * t));
    *velocity_factor = (float)(cubed(1 - velocity_t) * (1 + 3 * velocity_t) * elapsed);
}

void ag_apply_offsets(ag_pose *pose, ag_inertia *inertia) {
    const ag_model *model = pose->model;
    const ag_offset_decay *decay = ag_decays_of(inertia);
    const size_t lanes = ag_lane_count(model);
    float *factors = memset(pose->scratch, 0, 2 * lanes * sizeof(float));
    for (ag_joint id = 0; id < ag_joint_count(model); id++) find_factors(decay++, &factors[id], &factors[lanes + id]);
    const ag_joint_block *offset = ag_inertia_pose(inertia, AG_OFFSET),
                         *velocity = ag_inertia_pose(inertia, AG_OFFSET_VELOCITY);
    pose->kernels->add_offset(pose->current, offset, velocity, factors, model->block_count);
    for (const ag_curve_def *curve = model->curves; curve < model->curves + ag_curve_count(model); curve++) {
        float offset_factor, velocity_factor;
        find_factors(decay++, &offset_factor, &velocity_factor);
        for (uint32_t i = curve->first; i < curve->first + curve->width; i++)
            ag_curves_of(model, pose->current)[i] += ag_const_curves_of(model, offset)[i] * offset_factor +
                                                     ag_const_curves_of(model, velocity)[i] * velocity_factor;
    }
}
