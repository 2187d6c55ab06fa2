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
    const ag_rig_clip *clip = ag_clip_of(it->rig, sample->clip, sample->mirror);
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

static void add_pose(const ag_pose *pose, ag_block *into, const ag_block *added, const ag_share *share) {
    pose->kernels->add_pose(into, added, share);
    if (pose->model->curve_values) ag_add_curves_of_pose(pose->model, into, added, share);
}

static ag_lone_sample lone_sample_of(const blender *it, const ag_sample *sample, const ag_block *gaps) {
    return (ag_lone_sample){.clip = ag_clip_of(it->rig, sample->clip, sample->mirror),
                            .time = time_of(it, sample),
                            .mask = ag_mask_of(it->rig, sample->layer),
                            .mirror = sample->mirror ? it->rig->mirror : NULL,
                            .gaps = gaps};
}

/* ---- Additive layers ---- */

/* The reference of a mirrored sample is mirrored too. A clip that never moves would not differ from its own start. */
static const ag_block *find_reference(const blender *it, const ag_layer_def *layer, const ag_sample *sample) {
    const ag_model *model = it->pose->model;
    const bool is_named = layer->reference_clip != AG_NO_ID;
    ag_lone_sample reference = lone_sample_of(it, sample, NULL);
    if (is_named) reference.clip = ag_clip_of(it->rig, layer->reference_clip, sample->mirror);
    const ag_animation_def *animation = reference.clip->animation;
    if (layer->from_rest || !animation || (!is_named && !animation->moves)) return model->rest;
    reference.time = layer->reference_time * reference.clip->time_scale;
    return ag_sample_alone(it->pose, ag_nth_pose(model, it->pose->room, 1), &reference);
}

static void add_difference(const blender *it, const ag_sample *sample, const ag_share *share) {
    const ag_pose *pose = it->pose;
    const ag_layer_def *layer = &ag_graph_layers(it->rig->graph)[sample->layer];
    const ag_block *reference = find_reference(it, layer, sample);
    /* Where the clip has no track it adds nothing, whatever the reference clip does there. */
    const bool may_differ = layer->reference_clip != AG_NO_ID || sample->mirror;
    const ag_lone_sample own = lone_sample_of(it, sample, may_differ ? reference : NULL);
    ag_sample_alone(pose, pose->room, &own);
    pose->kernels->add_difference(it->into, pose->room, reference, share);
    ag_add_curve_difference(pose->model, it->into, pose->room, reference, share);
}

static void add_layer(const blender *it, const ag_layer_samples *samples, const ag_block *below) {
    ag_share share = ag_share_of(it->pose->model, ag_mask_of(it->rig, samples->layer), 0);
    make_room(it->pose, it->into, below, &share);
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++) {
        share.weight = sample->weight * samples->factor * samples->gain;
        if (it->rig->clips[sample->clip].animation && share.weight != 0) add_difference(it, sample, &share);
    }
}

/* ---- Other layers ---- */

/* Whether `below` may differ from the rest pose where the sample's clip has no track. A mirror moves joints that no
 * animation has a track for. */
static bool shows_below(const blender *it, const ag_sample *sample, const ag_block *below) {
    const ag_animation_def *animation = it->rig->clips[sample->clip].animation;
    return below != it->pose->model->rest && animation && (animation->has_gaps || it->rig->mirror);
}

static void mix_sample(const blender *it, const ag_sample *sample, float factor, const ag_block *below,
                       ag_share *share) {
    const ag_pose *pose = it->pose;
    const ag_rig_clip *clip = &it->rig->clips[sample->clip];
    share->weight = sample->weight * factor;
    if (!clip->animation || share->weight == 0) return;
    if (sample->mirror || shows_below(it, sample, below)) {
        const ag_lone_sample own = lone_sample_of(it, sample, below == pose->model->rest ? NULL : below);
        add_pose(pose, it->into, ag_sample_alone(pose, pose->room, &own), share);
    } else {
        const float time = time_of(it, sample);
        pose->kernels->add_strips(it->into, clip->strips, time, share);
        if (pose->model->curve_values) ag_add_curves(pose->model, it->into, clip->animation, time, share);
    }
    share->sum += share->weight;
}

/* Multiplies the pose's difference from `below`. */
static void amplify(const blender *it, const ag_layer_samples *samples, const ag_block *below) {
    ag_share share = ag_share_of(it->pose->model, ag_mask_of(it->rig, samples->layer), 1 - samples->gain);
    share.sum = samples->gain;
    make_room(it->pose, it->into, it->into, &share);
    add_pose(it->pose, it->into, below, &share);
}

/* The heaviest sample comes first, since the others may take the short way from it. */
static void mix_layer(const blender *it, const ag_layer_samples *samples, const ag_block *below) {
    const ag_model *model = it->pose->model;
    const ag_sample *heaviest = samples->first;
    bool reads_below_again = samples->gain > 1;
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++) {
        if (sample->weight > heaviest->weight) heaviest = sample;
        reads_below_again |= shows_below(it, sample, below);
    }
    if (reads_below_again && below == it->into) below = memcpy(it->pose->below, below, model->pose_bytes);

    ag_share share = ag_share_of(model, ag_mask_of(it->rig, samples->layer), samples->weight);
    make_room(it->pose, it->into, below, &share);
    share.sum = 1 - samples->weight;
    mix_sample(it, heaviest, samples->factor, below, &share);
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++)
        if (sample != heaviest) mix_sample(it, sample, samples->factor, below, &share);
    if (samples->gain > 1) amplify(it, samples, below);
}

static void blend_layer(const blender *it, const ag_layer_samples *samples, const ag_block *below) {
    (ag_graph_layers(it->rig->graph)[samples->layer].additive ? add_layer : mix_layer)(it, samples, below);
    it->pose->kernels->normalize(it->into, it->pose->model->block_count);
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
