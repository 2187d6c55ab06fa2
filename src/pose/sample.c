/* One clip at one time, as a pose of its own: mirrored if need be, and with another pose where it has no track. */
#include "base/float_mode.h"
#include "pose/pose.h"

static bool is_tracked(const ag_strip *strips, ag_joint joint, ag_track_kind kind) {
    return strips[joint / AG_BLOCK_JOINTS * AG_BLOCK_STRIPS + kind].tracked >> joint % AG_BLOCK_JOINTS & 1;
}

static void copy_lane(float (*to)[AG_BLOCK_JOINTS], uint32_t to_lane, const float (*from)[AG_BLOCK_JOINTS],
                      uint32_t from_lane, size_t rows) {
    for (size_t row = 0; row < rows; row++) to[row][to_lane] = from[row][from_lane];
}

/* Each joint gets its partner's transform, which the kernel then reflects. */
static void swap_sides(const ag_model *model, const ag_mirror *mirror, ag_block *into, const ag_block *from) {
    for (ag_joint joint = 0; joint < model->block_count * AG_BLOCK_JOINTS; joint++) {
        const ag_mirror_joint it = mirror->joints[joint];
        const ag_block *source = &from[it.partner / AG_BLOCK_JOINTS];
        ag_block *target = &into[joint / AG_BLOCK_JOINTS];
        const uint32_t lane = joint % AG_BLOCK_JOINTS, source_lane = it.partner % AG_BLOCK_JOINTS;
        copy_lane(target->translation, lane, source->translation, source_lane, 3);
        copy_lane(target->rotation, lane, source->rotation, source_lane, 4);
        for (size_t axis = 0; axis < 3; axis++)
            target->scale[axis][lane] = source->scale[it.scale_axes[axis]][source_lane];
    }
}

static void fill_gaps(const ag_model *model, ag_block *into, const ag_lone_sample *sample) {
    const ag_strip *strips = sample->clip->strips;
    for (ag_joint joint = 0; joint < model->counts[AG_OUTLINE_JOINTS]; joint++) {
        const ag_joint source = sample->mirror ? sample->mirror->joints[joint].partner : joint;
        const ag_block *from = &sample->gaps[joint / AG_BLOCK_JOINTS];
        ag_block *to = &into[joint / AG_BLOCK_JOINTS];
        const uint32_t lane = joint % AG_BLOCK_JOINTS;
        if (!is_tracked(strips, source, AG_TRACK_TRANSLATION))
            copy_lane(to->translation, lane, from->translation, lane, 3);
        if (!is_tracked(strips, source, AG_TRACK_ROTATION)) copy_lane(to->rotation, lane, from->rotation, lane, 4);
        if (!is_tracked(strips, source, AG_TRACK_SCALE)) copy_lane(to->scale, lane, from->scale, lane, 3);
    }
}

const ag_block *ag_sample_alone(const ag_pose *pose, ag_block *into, const ag_lone_sample *sample) {
    const ag_model *model = pose->model;
    /* A mask speaks of the joints after mirroring, whose partners may lie outside it. */
    const ag_share whole = ag_share_of(model, sample->mirror ? NULL : sample->mask, 1);
    ag_block *sampled = sample->mirror ? pose->unmirrored : into;
    pose->kernels->make_room(sampled, model->rest, &whole);
    pose->kernels->add_strips(sampled, sample->clip->strips, sample->time, &whole);
    pose->kernels->normalize(sampled, model->block_count);
    if (sample->mirror) {
        swap_sides(model, sample->mirror, into, sampled);
        pose->kernels->reflect(into, sample->mirror->blocks, model->block_count);
    }
    if (sample->gaps) fill_gaps(model, into, sample);
    if (model->curve_values) ag_sample_curves_alone(model, into, sample);
    return into;
}

ag_status ag_pose_sample(ag_pose *pose, ag_animation animation, float time) {
    if (!pose) return AG_ERROR_ARGUMENT;
    if (animation >= ag_animation_count(pose->model)) return AG_ERROR_UNKNOWN_ID;
    if (!ag_is_finite(ag_bits_of(time))) return AG_ERROR_BAD_VALUE;
    const ag_animation_def *it = &pose->model->animations[animation];
    const ag_rig_clip clip = {.animation = it, .strips = it->strips};
    const ag_float_mode host = ag_enter_float_mode();
    ag_sample_alone(pose, pose->now, &(ag_lone_sample){.clip = &clip, .time = ag_pin(time)});
    ag_leave_float_mode(host);
    return AG_OK;
}
