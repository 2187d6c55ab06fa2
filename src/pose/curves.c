/* Curves are few and of any width, so they are sampled from their own keys, one at a time. */
#include "base/float_mode.h"
#include "pose/pose.h"
#include "model/tracks.h"

#include <string.h>

static float weight_of(const ag_share *share, ag_curve curve) {
    return share->mask ? share->weight * share->mask->curves[curve] : share->weight;
}

void ag_make_room_in_curves(const ag_model *model, ag_block *pose, const ag_block *from, const ag_share *share) {
    float *values = ag_curves_of(model, pose);
    const float *old = ag_read_curves(model, from);
    for (ag_curve id = 0; id < model->counts[AG_OUTLINE_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++) *values++ = *old++ * (1 - weight_of(share, id));
}

static ag_key_pair find_keys(const ag_curve_track *track, float time) {
    return ag_find_keys(&track->keys, track->width, time, AG_FROM_THEN_ON);
}

void ag_add_curves(const ag_model *model, ag_block *pose, const ag_animation_def *animation, float time,
                   const ag_share *share) {
    float *values = ag_curves_of(model, pose);
    const float *rest = ag_read_curves(model, model->rest);
    uint32_t at = 0, next_track = 0;
    for (ag_curve id = 0; id < model->counts[AG_OUTLINE_CURVES]; id++) {
        const float weight = weight_of(share, id);
        while (at < model->curves[id].first + model->curves[id].width) {
            if (next_track == animation->curve_track_count || animation->curve_tracks[next_track].first != at) {
                values[at] += rest[at] * weight;
                at++;
                continue;
            }
            const ag_key_pair keys = find_keys(&animation->curve_tracks[next_track++], time);
            for (uint32_t i = 0; i < keys.width; i++) values[at++] += (float)ag_part_between(&keys, i) * weight;
        }
    }
}

void ag_add_curves_of_pose(const ag_model *model, ag_block *pose, const ag_block *added, const ag_share *share) {
    float *values = ag_curves_of(model, pose);
    const float *own = ag_read_curves(model, added);
    for (ag_curve id = 0; id < model->counts[AG_OUTLINE_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++) *values++ += *own++ * weight_of(share, id);
}

void ag_sample_curves_alone(const ag_model *model, ag_block *into, const ag_lone_sample *sample) {
    const float *gaps = ag_read_curves(model, sample->gaps ? sample->gaps : model->rest);
    float *values = memcpy(ag_curves_of(model, into), gaps, model->curve_values * sizeof(float));
    const ag_animation_def *animation = sample->clip->animation;
    for (uint32_t index = 0; index < animation->curve_track_count; index++) {
        const ag_curve_track *track = &animation->curve_tracks[index];
        const ag_key_pair keys = find_keys(track, sample->time);
        for (uint32_t i = 0, at = track->first; i < keys.width; i++, at++)
            values[sample->mirror ? sample->mirror->values[at] : at] = (float)ag_part_between(&keys, i);
    }
}

void ag_add_curve_difference(const ag_model *model, ag_block *pose, const ag_block *of, const ag_block *from,
                             const ag_share *share) {
    float *values = ag_curves_of(model, pose);
    const float *own = ag_read_curves(model, of), *reference = ag_read_curves(model, from);
    for (ag_curve id = 0; id < model->counts[AG_OUTLINE_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++)
            *values++ += (*own++ - *reference++) * weight_of(share, id);
}

static void sample_curve(const ag_model *model, const ag_animation_def *animation, ag_curve id, float time,
                         float *values) {
    const ag_curve_def *curve = &model->curves[id];
    memcpy(values, ag_read_curves(model, model->rest) + curve->first, curve->width * sizeof *values);
    for (uint32_t index = 0; index < animation->curve_track_count; index++) {
        const ag_curve_track *track = &animation->curve_tracks[index];
        if (track->keys.target != id) continue;
        const ag_key_pair keys = find_keys(track, time);
        for (uint32_t i = 0; i < keys.width; i++) values[track->keys.first_part + i] = (float)ag_part_between(&keys, i);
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
