/* Samples one clip into a pose of its own, for what a blend cannot add directly: a mirrored clip, an additive one,
 * or one whose missing tracks show the layers below. */
#include "base/float_mode.h"
#include "pose/pose.h"

static void copy_lane(float (*to)[AG_BLOCK_JOINTS], uint32_t to_lane, const float (*from)[AG_BLOCK_JOINTS],
                      uint32_t from_lane, size_t rows) {
    for (size_t row = 0; row < rows; row++) to[row][to_lane] = from[row][from_lane];
}

/* Each joint gets its partner's transform, which the kernel then reflects. */
static void swap_sides(const ag_model *model, const ag_mirror *mirror, ag_joint_block *into,
                       const ag_joint_block *from) {
    for (ag_joint joint = 0; joint < ag_lane_count(model); joint++) {
        const ag_mirror_joint mirrored = mirror->joints[joint];
        const ag_joint_block *source = &from[mirrored.partner / AG_BLOCK_JOINTS];
        ag_joint_block *target = &into[joint / AG_BLOCK_JOINTS];
        const uint32_t lane = joint % AG_BLOCK_JOINTS, source_lane = mirrored.partner % AG_BLOCK_JOINTS;
        copy_lane(target->translation, lane, source->translation, source_lane, 3);
        copy_lane(target->rotation, lane, source->rotation, source_lane, 4);
        for (size_t axis = 0; axis < 3; axis++)
            target->scale[axis][lane] = source->scale[mirrored.scale_axes[axis]][source_lane];
    }
}

static void fill_missing_tracks(const ag_model *model, ag_joint_block *into, const ag_clip_sample *sample) {
    const ag_track_block *track_blocks = sample->clip->track_blocks;
    for (ag_joint joint = 0; joint < model->counts[AG_MODEL_JOINTS]; joint++) {
        const ag_joint source = sample->mirror ? sample->mirror->joints[joint].partner : joint;
        const ag_joint_block *from = &sample->fallback[joint / AG_BLOCK_JOINTS];
        ag_joint_block *to = &into[joint / AG_BLOCK_JOINTS];
        const uint32_t lane = joint % AG_BLOCK_JOINTS;
        if (!ag_has_track(track_blocks, source, AG_TRACK_TRANSLATION))
            copy_lane(to->translation, lane, from->translation, lane, 3);
        if (!ag_has_track(track_blocks, source, AG_TRACK_ROTATION))
            copy_lane(to->rotation, lane, from->rotation, lane, 4);
        if (!ag_has_track(track_blocks, source, AG_TRACK_SCALE)) copy_lane(to->scale, lane, from->scale, lane, 3);
    }
}

const ag_joint_block *ag_sample_clip(const ag_pose *pose, ag_joint_block *into, const ag_clip_sample *sample) {
    AG_ASSERT(sample->clip->animation);
    const ag_model *model = pose->model;
    /* A mask applies after mirroring, and the partners of its joints may lie outside it. So a mirror samples all. */
    const ag_blend_weight whole = ag_blend_weight_of(model, sample->mirror ? NULL : sample->mask, 1);
    ag_joint_block *sampled = sample->mirror ? pose->unmirrored : into;
    pose->kernels->sample_track_blocks(sampled, sample->clip->track_blocks, sample->time, &whole);
    pose->kernels->normalize(sampled, model->block_count);
    if (sample->mirror) {
        swap_sides(model, sample->mirror, into, sampled);
        pose->kernels->reflect(into, sample->mirror->blocks, model->block_count);
    }
    if (sample->fallback) fill_missing_tracks(model, into, sample);
    if (model->curve_value_count) ag_sample_clip_curves(model, into, sample);
    return into;
}

ag_status ag_pose_sample(ag_pose *pose, ag_animation animation, float time) {
    if (!pose) return AG_ERROR_ARGUMENT;
    if (animation >= ag_animation_count(pose->model)) return AG_ERROR_UNKNOWN_ID;
    if (!ag_is_finite(ag_bits_of(time))) return AG_ERROR_BAD_VALUE;
    const ag_animation_def *def = &pose->model->animations[animation];
    const ag_rig_clip clip = {.animation = def, .track_blocks = def->track_blocks};
    const ag_float_mode host = ag_enter_float_mode();
    ag_sample_clip(pose, pose->current, &(ag_clip_sample){.clip = &clip, .time = ag_pin(time)});
    ag_leave_float_mode(host);
    return AG_OK;
}
