/* Blends samples into local transforms, a layer at a time from the base up. */
#include "base/float_mode.h"
#include "pose/model_space.h"
#include "pose/spins.h"

#include <string.h>

/* Seconds. A playback that has run for less has no speed that could be rewound. */
#define MIN_PLAYED 1e-6F
/* Seconds. A rewound time that is no further than this outside a loop is clamped, and not wrapped. */
#define LOOP_TOLERANCE 1e-5
/* A layer with less weight is blended in local space. It is too faint to see, and dividing by its weight could
 * overflow. */
#define MIN_MODEL_SPACE_WEIGHT 1e-12F

typedef struct blend_job {
    const ag_pose *pose;
    const ag_rig *rig;
    const ag_rewind *rewind; /* or NULL */
    ag_joint_block *into;
    const ag_mask *mask;                     /* of the layer that is being blended, or NULL */
    const ag_model_space_layer *model_space; /* NULL unless that layer is additive and in model space */
    bool layer_spins, below_spins; /* whether that layer, and any below it, has a sample of a clip that spins */
} blend_job;

/* The time in the animation's own seconds. To rewind, it assumes that the playback moved evenly through its `delta`,
 * which covers the whole update, or only the part since the playback was entered. */
static float animation_time(const blend_job *job, const ag_sample *sample) {
    const ag_rig_clip *clip = ag_clip_of(job->rig, sample->clip, sample->mirror);
    const ag_rewind *rewind = job->rewind;
    if (!rewind || clip->time_scale == 0 || !isfinite(sample->delta)) return sample->time * clip->time_scale;
    float seconds = rewind->dt;
    for (const ag_event *event = rewind->events; event < rewind->events + rewind->event_count; event++)
        if (event->kind == AG_EVENT_ENTER && event->playback == sample->playback && event->layer == sample->layer)
            seconds = rewind->dt - event->time;
    const double duration = clip->duration;
    double time =
        sample->time - (double)sample->delta * (seconds > MIN_PLAYED ? ag_min_float(rewind->seconds / seconds, 1) : 0);
    if (clip->loop && !sample->once && (time < -LOOP_TOLERANCE || time > duration + LOOP_TOLERANCE))
        time -= floor(time / duration) * duration;
    return (float)ag_clamp(time, 0, duration) * clip->time_scale;
}

static void scale_down(const ag_pose *pose, ag_joint_block *into, const ag_joint_block *from,
                       const ag_blend_weight *blend) {
    pose->kernels->scale_down(into, from, blend);
    if (pose->model->curve_value_count) ag_scale_down_curves(pose->model, into, from, blend);
}

static void add_pose(const ag_pose *pose, ag_joint_block *into, const ag_joint_block *added,
                     const ag_blend_weight *blend) {
    pose->kernels->add_pose(into, added, blend);
    if (pose->model->curve_value_count) ag_add_curves(pose->model, into, added, blend);
}

static const ag_mask *solid_mask(const blend_job *job) { return job->mask ? job->mask->solid : NULL; }

/* In model space the ancestors of the mask's joints count too, so all are sampled. */
static ag_clip_sample clip_sample_of(const blend_job *job, const ag_sample *sample, const ag_joint_block *fallback) {
    return (ag_clip_sample){.clip = ag_clip_of(job->rig, sample->clip, sample->mirror),
                            .time = animation_time(job, sample),
                            .mask = job->model_space ? NULL : solid_mask(job),
                            .mirror = sample->mirror ? job->rig->mirror : NULL,
                            .fallback = fallback};
}

/* ---- Additive layers ---- */

/* A variant may replace the layer's reference clip too. */
static ag_clip reference_clip(const blend_job *job, const ag_layer_def *layer, const ag_sample *sample) {
    const ag_clip replacement = ag_variant_clip(job->rig->graph, sample->variant_number - 1U, layer->reference_clip);
    return replacement == AG_NONE ? layer->reference_clip : replacement;
}

/* In the animation's own seconds. A replacement is taken at the same fraction of its duration. */
static float reference_time(const blend_job *job, const ag_layer_def *layer, const ag_rig_clip *clip) {
    const float original = job->rig->clips[layer->reference_clip].duration;
    const float stretch = original > 0 && original != clip->duration ? clip->duration / original : 1;
    return layer->reference_time * stretch * clip->time_scale;
}

/* The pose that an additive sample is measured from, mirrored if the sample is. By default that is the clip's own
 * start, except for a clip that never moves: it would add nothing, so it is measured from the rest pose. */
static const ag_joint_block *find_reference(const blend_job *job, const ag_layer_def *layer, const ag_sample *sample) {
    const ag_model *model = job->pose->model;
    const bool is_named = layer->reference_clip != AG_NO_ID;
    ag_clip_sample reference = clip_sample_of(job, sample, NULL);
    if (is_named) reference.clip = ag_clip_of(job->rig, reference_clip(job, layer, sample), sample->mirror);
    const ag_animation_def *animation = reference.clip->animation;
    if (layer->from_rest || !animation || (!is_named && !animation->moves)) return model->rest;
    reference.time = is_named ? reference_time(job, layer, reference.clip) : 0;
    return ag_sample_clip(job->pose, ag_nth_pose(model, job->pose->scratch, 1), &reference);
}

static void add_difference(const blend_job *job, const ag_sample *sample, const ag_blend_weight *blend) {
    const ag_pose *pose = job->pose;
    const ag_layer_def *layer = &ag_graph_layers(job->rig->graph)[sample->layer];
    const ag_joint_block *reference = find_reference(job, layer, sample);
    /* Where the clip has no track it adds nothing, whatever the reference clip does there. */
    const bool may_differ = layer->reference_clip != AG_NO_ID || sample->mirror;
    const ag_clip_sample sampled = clip_sample_of(job, sample, may_differ ? reference : NULL);
    ag_sample_clip(pose, pose->scratch, &sampled);
    pose->kernels->add_difference(job->into, pose->scratch, reference, blend);
    ag_add_curve_difference(pose->model, job->into, pose->scratch, reference, blend);
    if (job->model_space) ag_add_orientations(job->model_space, pose->scratch, reference, blend->weight);
}

static void blend_additive_layer(const blend_job *job, const ag_layer_samples *samples, const ag_joint_block *below) {
    ag_blend_weight blend = ag_blend_weight_of(job->pose->model, job->mask, 0);
    scale_down(job->pose, job->into, below, &blend);
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++) {
        blend.weight = sample->weight * samples->factor * samples->gain;
        if (job->rig->clips[sample->clip].animation && blend.weight != 0) add_difference(job, sample, &blend);
    }
}

/* ---- Override layers ---- */

/* Whether `below` may differ from the rest pose where the sample's clip has no track. With a mirror that is always
 * possible, since mirroring moves joints that no animation has a track for. */
static bool needs_fallback(const blend_job *job, const ag_sample *sample, const ag_joint_block *below) {
    const ag_animation_def *animation = job->rig->clips[sample->clip].animation;
    return below != job->pose->model->rest && animation && (animation->lacks_tracks || job->rig->mirror);
}

static bool changes_scales(const blend_job *job, const ag_sample *sample) {
    const ag_animation_def *animation = job->rig->clips[sample->clip].animation;
    return !animation || animation->changes_scales || sample->mirror;
}

/* Whether the sample can go straight into a blend, with no pose of its own. */
static bool is_plain(const blend_job *job, const ag_sample *sample, const ag_joint_block *below) {
    return !sample->mirror && !needs_fallback(job, sample, below);
}

/* With `replaces`, a plain sample's joints replace the pose's. */
static void blend_override_sample(const blend_job *job, const ag_sample *sample, float factor,
                                  const ag_joint_block *below, ag_blend_weight *blend, bool replaces) {
    const ag_pose *pose = job->pose;
    const ag_rig_clip *clip = &job->rig->clips[sample->clip];
    blend->weight = sample->weight * factor;
    if (!clip->animation || (blend->weight == 0 && !replaces)) return;
    if (!is_plain(job, sample, below)) {
        const ag_clip_sample sampled = clip_sample_of(job, sample, below == pose->model->rest ? NULL : below);
        add_pose(pose, job->into, ag_sample_clip(pose, pose->scratch, &sampled), blend);
    } else {
        const float time = animation_time(job, sample);
        (replaces ? pose->kernels->sample_track_blocks : pose->kernels->add_track_blocks)(job->into, clip->track_blocks,
                                                                                          time, blend);
        if (pose->model->curve_value_count) {
            ag_sample_clip_curves(pose->model, pose->scratch, &(ag_clip_sample){.clip = clip, .time = time});
            ag_add_curves(pose->model, job->into, pose->scratch, blend);
        }
    }
    blend->sum += blend->weight;
}

/* Multiplies the pose's difference from `below` by the layer's gain. */
static void apply_gain(const blend_job *job, const ag_layer_samples *samples, const ag_joint_block *below) {
    ag_blend_weight blend = ag_blend_weight_of(job->pose->model, solid_mask(job), 1 - samples->gain);
    blend.sum = samples->gain;
    scale_down(job->pose, job->into, job->into, &blend);
    add_pose(job->pose, job->into, below, &blend);
}

/* The heaviest sample is added first, since the signs of the others' quaternions are chosen to match it. */
static void blend_override_layer(const blend_job *job, const ag_layer_samples *samples, const ag_joint_block *below) {
    const ag_model *model = job->pose->model;
    const ag_sample *heaviest = samples->first;
    bool reads_below_again = samples->gain > 1, keeps_scales = below == model->rest;
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++) {
        if (sample->weight > heaviest->weight) heaviest = sample;
        reads_below_again |= needs_fallback(job, sample, below);
        keeps_scales &= !changes_scales(job, sample);
    }
    if (reads_below_again && below == job->into) below = memcpy(job->pose->below, below, model->pose_bytes);

    ag_blend_weight blend = ag_blend_weight_of(model, job->mask, samples->weight);
    blend.keeps_scales = keeps_scales;
    /* Where nothing of `below` is left, the first sample need not be added to zeros. */
    const bool replaces = samples->weight == 1 && !job->mask && job->rig->clips[heaviest->clip].animation &&
                          is_plain(job, heaviest, below);
    if (!replaces) job->pose->kernels->scale_down(job->into, below, &blend);
    if (model->curve_value_count) ag_scale_down_curves(model, job->into, below, &blend);
    blend.sum = 1 - samples->weight;
    blend_override_sample(job, heaviest, samples->factor, below, &blend, replaces);
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++)
        if (sample != heaviest) blend_override_sample(job, sample, samples->factor, below, &blend, false);
    if (samples->gain > 1) apply_gain(job, samples, below);
}

/* ---- Layers ---- */

static void blend_in_kernels(const blend_job *job, const ag_layer_samples *samples, const ag_joint_block *below) {
    (ag_graph_layers(job->rig->graph)[samples->layer].additive ? blend_additive_layer
                                                               : blend_override_layer)(job, samples, below);
    job->pose->kernels->normalize(job->into, job->pose->model->block_count);
}

static bool has_spinning_clip(const ag_rig *rig, const ag_layer_samples *samples) {
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++)
        if (rig->clips[sample->clip].spins) return true;
    return false;
}

static AG_NOINLINE void blend_with_spins(const blend_job *job, const ag_layer_samples *samples,
                                         const ag_joint_block *below) {
    const ag_joint_block *fallback = below == job->pose->model->rest ? NULL : below;
    ag_spin_blend spins = ag_start_spin_blend(job->pose, job->rig, job->mask);
    for (const ag_sample *sample = samples->first; sample < samples->end; sample++) {
        const float weight = sample->weight * samples->factor;
        if (job->rig->clips[sample->clip].animation && weight > 0)
            ag_add_to_spin_blend(&spins, sample, clip_sample_of(job, sample, fallback), weight);
    }
    /* Where a spin below is halfway through this layer's fade is not known. */
    const float remainder = job->below_spins ? 0 : ag_max_float(samples->first->layer_weight - samples->weight, 0);
    ag_end_spin_blend(&spins, below, remainder);
    blend_in_kernels(job, samples, below);
    ag_store_spin_blend(&spins, job->into);
}

static void blend_layer(const blend_job *job, const ag_layer_samples *samples, const ag_joint_block *below) {
    if (AG_UNLIKELY(job->layer_spins || job->below_spins) && samples->gain == 1 &&
        !ag_graph_layers(job->rig->graph)[samples->layer].additive &&
        ag_mixes_spinning_joints(job->rig, samples, job->mask))
        blend_with_spins(job, samples, below);
    else
        blend_in_kernels(job, samples, below);
}

/* The pose that a layer's clips make at full weight, on all joints. Where they have no track, the layers below
 * show within the mask. Outside it the rest pose does, or else the hips below would turn the layer after all. */
static const ag_joint_block *blend_alone(blend_job job, ag_layer_samples samples, const ag_joint_block *below) {
    const ag_model *model = job.pose->model;
    const ag_blend_weight within_mask = ag_blend_weight_of(model, solid_mask(&job), 1);
    job.into = job.pose->layer_alone;
    scale_down(job.pose, job.into, model->rest, &within_mask);
    add_pose(job.pose, job.into, below, &within_mask);
    job.mask = NULL;
    samples.factor /= samples.weight;
    samples.weight = samples.gain = 1;
    blend_layer(&job, &samples, job.into);
    return job.into;
}

/* Lays what blend_alone has made over the layers below, which spares sampling the clips again. */
static void blend_own_pose(const blend_job *job, const ag_joint_block *own, float weight, const ag_joint_block *below) {
    ag_blend_weight blend = ag_blend_weight_of(job->pose->model, job->mask, weight);
    blend.sum = 1 - weight;
    scale_down(job->pose, job->into, below, &blend);
    add_pose(job->pose, job->into, own, &blend);
    job->pose->kernels->normalize(job->into, job->pose->model->block_count);
}

static void blend_model_space_layer(blend_job job, const ag_layer_samples *samples, const ag_joint_block *below) {
    const bool is_additive = ag_graph_layers(job.rig->graph)[samples->layer].additive;
    const float weight = samples->weight * samples->gain;
    const ag_model_space_joints *joints = &job.rig->model_space_joints[samples->layer];
    const ag_model_space_layer layer = {job.pose, job.mask, weight == 1 && !is_additive ? joints->edge : joints->all};
    ag_find_orientations(&layer, AG_ORIENTATIONS_RESULT, below);
    const ag_joint_block *own = is_additive ? NULL : blend_alone(job, *samples, below);
    if (own)
        ag_override_orientations(&layer, below, own, weight);
    else
        job.model_space = &layer;
    if (own && samples->gain == 1)
        blend_own_pose(&job, own, weight, below);
    else
        blend_layer(&job, samples, below);
    ag_store_orientations(&layer, job.into);
}

void ag_blend_into(ag_joint_block *into, const ag_pose *pose, const ag_rig *rig, const ag_sample *samples, size_t count,
                   const ag_rewind *rewind) {
    AG_ASSERT(pose->model == rig->model);
    blend_job job = {.pose = pose, .rig = rig, .rewind = rewind, .into = into};
    const ag_joint_block *below = pose->model->rest;
    for (ag_layer_samples layer = {.end = samples}; count && ag_next_layer(rig, samples + count, &layer);
         below = into) {
        job.mask = ag_mask_of(rig, layer.layer);
        job.below_spins |= job.layer_spins;
        job.layer_spins = rig->spinning_joint_count && has_spinning_clip(rig, &layer);
        if (ag_graph_layers(rig->graph)[layer.layer].model_space && layer.weight >= MIN_MODEL_SPACE_WEIGHT)
            blend_model_space_layer(job, &layer, below);
        else
            blend_layer(&job, &layer, below);
    }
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
    if (!status) ag_blend_into(pose->current, pose, rig, samples, count, NULL);
    ag_leave_float_mode(host);
    return status;
}
