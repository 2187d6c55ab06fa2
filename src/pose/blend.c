/* From samples to local transforms, a layer at a time. */
#include "base/float_mode.h"
#include "pose/pose.h"

#include <string.h>

typedef struct blender {
    const ag_pose *pose;
    const ag_rig *rig;
    const ag_rewind *rewind;
    ag_block *into;
} blender;

/* A playback's delta covers the time since it was entered. */
static float time_of(const blender *it, const ag_sample *sample) {
    const ag_rig_clip *clip = &it->rig->clips[sample->clip];
    const ag_rewind *rewind = it->rewind;
    if (!rewind || clip->time_scale == 0 || !isfinite(sample->delta)) return sample->time * clip->time_scale;
    float seconds = rewind->dt;
    for (const ag_event *event = rewind->events; event < rewind->events + rewind->event_count; event++)
        if (event->kind == AG_EVENT_ENTER && event->playback == sample->playback && event->layer == sample->layer)
            seconds = rewind->dt - event->time;
    const double duration = clip->duration;
    double time =
        sample->time - (double)sample->delta * (seconds > 1e-6F ? ag_min_float(rewind->seconds / seconds, 1) : 0);
    if (clip->loop && (time < -1e-5 || time > duration + 1e-5)) time -= floor(time / duration) * duration;
    return (float)ag_clamp(time, 0, duration) * clip->time_scale;
}

static void make_room(const ag_pose *pose, ag_block *into, const ag_block *from, const ag_share *share) {
    pose->kernels->make_room(into, from, share);
    if (pose->model->curve_values) ag_make_room_in_curves(pose->model, into, from, share);
}

static void add(const ag_pose *pose, ag_block *into, const ag_rig_clip *clip, float time, const ag_share *share) {
    pose->kernels->add_strips(into, clip->strips, time, share);
    if (pose->model->curve_values) ag_add_curves(pose->model, into, clip->animation, time, share);
}

static const ag_block *sample_alone(const ag_pose *pose, ag_block *into, const ag_rig_clip *clip, float time,
                                    const ag_mask *mask) {
    const ag_share whole = {mask, pose->model->block_count, 1};
    make_room(pose, into, pose->model->rest, &whole);
    add(pose, into, clip, time, &whole);
    pose->kernels->normalize(into, whole.block_count);
    return into;
}

/* A clip that never moves would not differ from its own start. */
static const ag_block *find_reference(const blender *it, const ag_layer_def *layer, const ag_rig_clip *clip,
                                      const ag_mask *mask) {
    const bool is_named = layer->reference_clip != AG_NO_ID;
    if (is_named) clip = &it->rig->clips[layer->reference_clip];
    if (layer->from_rest || !clip->animation || (!is_named && !clip->animation->moves)) return it->pose->model->rest;
    ag_block *room = ag_nth_pose(it->pose->model, it->pose->room, 1);
    return sample_alone(it->pose, room, clip, layer->reference_time * clip->time_scale, mask);
}

static void add_difference(const blender *it, const ag_layer_def *layer, const ag_sample *sample,
                           const ag_share *share) {
    const ag_pose *pose = it->pose;
    const ag_rig_clip *clip = &it->rig->clips[sample->clip];
    const ag_block *own = sample_alone(pose, pose->room, clip, time_of(it, sample), share->mask);
    const ag_block *reference = find_reference(it, layer, clip, share->mask);
    pose->kernels->add_difference(it->into, own, reference, share);
    ag_add_curve_difference(pose->model, it->into, own, reference, share);
}

static void blend_layer(const blender *it, const ag_layer_samples *samples, const ag_block *below) {
    const ag_layer_def *layer = &ag_graph_layers(it->rig->graph)[samples->layer];
    ag_share share = {ag_mask_of(it->rig, samples->layer), it->pose->model->block_count,
                      layer->additive ? 0 : samples->weight};
    make_room(it->pose, it->into, below, &share);
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++) {
        const ag_rig_clip *clip = &it->rig->clips[sample->clip];
        share.weight = sample->weight * samples->factor;
        if (!clip->animation || share.weight == 0) continue;
        if (layer->additive)
            add_difference(it, layer, sample, &share);
        else
            add(it->pose, it->into, clip, time_of(it, sample), &share);
    }
    it->pose->kernels->normalize(it->into, share.block_count);
}

void ag_blend_into(ag_block *into, const ag_pose *pose, const ag_rig *rig, const ag_sample *samples, size_t count,
                   const ag_rewind *rewind) {
    const blender it = {pose, rig, rewind, into};
    const ag_block *below = pose->model->rest;
    for (ag_layer_samples layer = {.end = samples}; count && ag_next_layer(rig, samples + count, &layer); below = into)
        blend_layer(&it, &layer, below);
    if (below != into) memcpy(into, below, pose->model->pose_bytes);
}

ag_status ag_check_blend(const ag_pose *pose, const ag_rig *rig) {
    return !pose || !rig ? AG_ERROR_ARGUMENT : pose->model == rig->model ? AG_OK : AG_ERROR_WRONG_GRAPH;
}

ag_status ag_pose_blend(ag_pose *pose, const ag_rig *rig, const ag_sample *samples, size_t count) {
    ag_status status = ag_check_blend(pose, rig);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    status = ag_check_samples(rig, samples, count);
    if (!status) ag_blend_into(pose->now, pose, rig, samples, count, NULL);
    ag_leave_float_mode(host);
    return status;
}

ag_status ag_pose_sample(ag_pose *pose, ag_animation animation, float time) {
    if (!pose) return AG_ERROR_ARGUMENT;
    if (animation >= ag_animation_count(pose->model)) return AG_ERROR_UNKNOWN_ID;
    if (!ag_is_finite(ag_bits_of(time))) return AG_ERROR_BAD_VALUE;
    const ag_animation_def *it = &pose->model->animations[animation];
    const ag_float_mode host = ag_enter_float_mode();
    sample_alone(pose, pose->now, &(ag_rig_clip){.animation = it, .strips = it->strips}, ag_pin(time), NULL);
    ag_leave_float_mode(host);
    return AG_OK;
}
