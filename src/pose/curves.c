/* Samples and blends curves. They are few and of any width, so they use their own keys and no SIMD. */
#include "base/float_mode.h"
#include "model/tracks.h"
#include "pose/pose.h"

#include <string.h>

static float weight_of(const ag_blend_weight *blend, ag_curve curve) {
    return blend->mask ? blend->weight * blend->mask->curves[curve] : blend->weight;
}

void ag_scale_down_curves(const ag_model *model, ag_joint_block *pose, const ag_joint_block *from,
                          const ag_blend_weight *blend) {
    float *values = ag_curves_of(model, pose);
    const float *old = ag_const_curves_of(model, from);
    for (ag_curve id = 0; id < model->counts[AG_MODEL_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++) *values++ = *old++ * (1 - weight_of(blend, id));
}

void ag_add_curves(const ag_model *model, ag_joint_block *pose, const ag_joint_block *added,
                   const ag_blend_weight *blend) {
    float *values = ag_curves_of(model, pose);
    const float *added_values = ag_const_curves_of(model, added);
    for (ag_curve id = 0; id < model->counts[AG_MODEL_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++) *values++ += *added_values++ * weight_of(blend, id);
}

void ag_sample_clip_curves(const ag_model *model, ag_joint_block *into, const ag_clip_sample *sample) {
    const float *fallback = ag_const_curves_of(model, sample->fallback ? sample->fallback : model->rest);
    float *values = memcpy(ag_curves_of(model, into), fallback, model->curve_value_count * sizeof(float));
    const ag_animation_def *animation = sample->clip->animation;
    for (uint32_t index = 0; index < animation->curve_track_count; index++) {
        const ag_curve_track *track = &animation->curve_tracks[index];
        const ag_key_pair keys = ag_find_keys(&track->keys, track->width, sample->time, AG_AFTER_JUMP);
        for (uint32_t i = 0, at = track->first; i < keys.width; i++, at++)
            values[sample->mirror ? sample->mirror->value_partners[at] : at] = (float)ag_interpolate_part(&keys, i);
    }
}

void ag_add_curve_difference(const ag_model *model, ag_joint_block *pose, const ag_joint_block *sample,
                             const ag_joint_block *reference, const ag_blend_weight *blend) {
    float *values = ag_curves_of(model, pose);
    const float *sample_values = ag_const_curves_of(model, sample),
                *reference_values = ag_const_curves_of(model, reference);
    for (ag_curve id = 0; id < model->counts[AG_MODEL_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++)
            *values++ += (*sample_values++ - *reference_values++) * weight_of(blend, id);
}

static void sample_curve(const ag_model *model, const ag_animation_def *animation, ag_curve id, float time,
                         float *values) {
    const ag_curve_def *curve = &model->curves[id];
    memcpy(values, ag_const_curves_of(model, model->rest) + curve->first, curve->width * sizeof *values);
    for (uint32_t index = 0; index < animation->curve_track_count; index++) {
        const ag_curve_track *track = &animation->curve_tracks[index];
        if (track->keys.target != id) continue;
        const ag_key_pair keys = ag_find_keys(&track->keys, track->width, time, AG_AFTER_JUMP);
        for (uint32_t i = 0; i < keys.width; i++)
            values[track->keys.first_part + i] = (float)ag_interpolate_part(&keys, i);
    }
}

ag_status ag_sample_curve(const ag_model *model, ag_animation animation, ag_curve curve, float time, float *values,
                          size_t capacity) {
    if (!model || !values) return AG_ERROR_ARGUMENT;
    if (animation >= ag_animation_count(model) || curve >= ag_curve_count(model)) return AG_ERROR_UNKNOWN_ID;
    if (!ag_is_finite(ag_bits_of(time))) return AG_ERROR_BAD_VALUE;
    if (capacity < model->curves[curve].width) return AG_ERROR_NO_ROOM;
    const ag_float_mode host = ag_enter_float_mode();
    sample_curve(model, &model->animations[animation], curve, ag_pin(time), values);
    ag_leave_float_mode(host);
    return AG_OK;
}
