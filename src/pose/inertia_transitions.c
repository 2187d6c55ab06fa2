/* Starts and ends offsets at the transitions of an update. */
#include "pose/inertia.h"

ag_layer_set ag_find_weighted_layers(const ag_sample *samples, size_t count) {
    ag_layer_set layers = {{0}};
    for (size_t i = 0; i < count; i++)
        layers.words[samples[i].layer / 32] |= (uint32_t)(samples[i].layer_weight > 0) << samples[i].layer % 32;
    return layers;
}

static bool has_layer(const ag_layer_set *layers, ag_layer layer) {
    return layers->words[layer / 32] >> layer % 32 & 1;
}

ag_inertial_update ag_read_inertial_update(const ag_pose *pose, const ag_rig *rig, const ag_output *output,
                                           size_t index, float dt) {
    ag_inertial_update update = {.pose = pose, .rig = rig, .rewind.dt = dt};
    update.samples = ag_samples(output, index, &update.count);
    update.rewind.events = ag_events(output, index, &update.rewind.event_count);
    return update;
}

bool ag_needs_old_pose(const ag_offsets *offsets, const ag_inertial_update *update) {
    for (size_t i = 0; i < update->rewind.event_count; i++) {
        const ag_event *event = &update->rewind.events[i];
        if (event->kind == AG_EVENT_ENTER && event->fade > 0 && (event->inertial || offsets->is_decaying)) return true;
    }
    return false;
}

/* Blends an anchored pose into one of the probes, and returns that. `seconds` count back from the update's end. */
static ag_joint_block *blend_probe(const ag_inertial_update *update, size_t probe, float seconds) {
    ag_joint_block *into = ag_nth_pose(update->rig->model, update->pose->probes, probe);
    ag_rewind rewind = update->rewind;
    rewind.seconds = seconds;
    ag_blend_into(into, update->pose, update->rig, update->samples, update->count, &rewind);
    ag_anchor_pose(update->rig, into);
    return into;
}

/* A layer has entered a node. An inertial transition restarts every target that it changes. An offset
 * belongs to what its layer was playing, so any other transition restarts those that would outlast its fade, and a cut
 * ends them. Returns whether any target restarts. */
static bool handle_enter_event(ag_offsets *offsets, const ag_inertial_update *update, const ag_event *event,
                               bool is_inertial) {
    const ag_model *model = update->rig->model;
    const bool may_be_hidden = is_inertial && update->count && update->samples[update->count - 1].layer > event->layer;
    const ag_joint_block *now = may_be_hidden ? blend_probe(update, AG_PROBE_POSES - 1, 0) : NULL;
    bool restarts = false;
    ag_offset_decay *decay = ag_edit_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++, decay++) {
        const bool outlasts =
            decay->layer == event->layer && decay->duration - decay->elapsed > event->time + event->fade;
        if (!outlasts && !(is_inertial && ag_transition_changes(update, now, event->layer, target))) continue;
        if (event->fade > 0 && update->old.pose) {
            *decay = (ag_offset_decay){.elapsed = -event->time,
                                       .duration = event->fade,
                                       .layer = (uint16_t)event->layer,
                                       .restarts = true,
                                       .lacks_new_velocity = update->old.velocity != NULL};
            restarts = true;
        } else {
            ag_end_offset(model, offsets, target);
        }
    }
    return restarts;
}

/* Returns the time of the last event that restarts a target, or -1. A layer with no weight leaves no offset. */
static float handle_events(ag_offsets *offsets, const ag_inertial_update *update) {
    const ag_layer_set new_layers = ag_find_weighted_layers(update->samples, update->count);
    float restart_time = -1;
    for (size_t i = 0; i < update->rewind.event_count; i++) {
        const ag_event *event = &update->rewind.events[i];
        if (event->kind != AG_EVENT_ENTER) continue;
        const bool has_weight = has_layer(&new_layers, event->layer) || has_layer(&update->old_layers, event->layer);
        const bool is_inertial = event->inertial && update->old.pose && has_weight;
        if (is_inertial) ag_open_offsets(update->rig->model, offsets);
        if (offsets->is_decaying && handle_enter_event(offsets, update, event, is_inertial)) restart_time = event->time;
    }
    return restart_time;
}

/* One pose is sampled for all targets that restart, so all of them count from the last such transition. */
static void align_restarts(const ag_model *model, ag_offsets *offsets, float restart_time) {
    ag_offset_decay *decay = ag_edit_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++, decay++) {
        if (!decay->restarts) continue;
        decay->duration -= restart_time + decay->elapsed;
        decay->elapsed = -restart_time;
    }
}

/* The new pose's velocity is sampled ahead, at times that do not depend on the frame rate. */
static void measure_new_velocity(ag_offsets *offsets, const ag_inertial_update *update, const ag_joint_block *entered,
                                 float seconds) {
    ag_joint_block *soon = blend_probe(update, 0, seconds - AG_NEAR_PROBE);
    const ag_pose_series ahead = {{entered, soon, blend_probe(update, 1, seconds - AG_FAR_PROBE)},
                                  {AG_NEAR_PROBE, AG_FAR_PROBE - AG_NEAR_PROBE}};
    ag_measure_velocity(update->rig->model, &ahead, soon);
    ag_subtract_new_velocity(update->rig->model, offsets, soon);
}

void ag_follow_transitions(ag_offsets *offsets, const ag_inertial_update *update) {
    if (!offsets->is_decaying && !update->old.pose) return;
    const ag_model *model = update->rig->model;
    const float restart_time = handle_events(offsets, update);
    if (restart_time >= 0) align_restarts(model, offsets, restart_time);
    ag_decay_offsets(model, offsets, update->rewind.dt);

    const bool restarts = restart_time >= 0 && offsets->is_decaying;
    const float seconds = ag_max_float(update->rewind.dt - ag_max_float(restart_time, 0), 0);
    const bool can_measure = offsets->lacks_new_velocity && seconds >= AG_MIN_STEP;
    if (!restarts && !can_measure) return;
    const ag_joint_block *entered = blend_probe(update, AG_PROBE_POSES - 1, seconds);
    if (restarts) {
        ag_capture_offsets(model, offsets, update->old, entered, restart_time);
        ag_steer_anchors(update->rig, offsets, entered);
        ag_end_capture(model, offsets);
    }
    if (can_measure) measure_new_velocity(offsets, update, entered, seconds);
}

void ag_show_transitions(const ag_pose *pose, const ag_rig *rig, const ag_offsets *offsets) {
    if (!offsets->is_decaying) return;
    ag_anchor_pose(rig, pose->current);
    ag_apply_offsets(pose->current, pose, offsets, 0);
    ag_unanchor_pose(rig, pose->current);
}
