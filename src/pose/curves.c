/* Curves are few and of any width, so they are sampled from their own keys, one at a time. */
#include "base/float_mode.h"
#include "pose/pose.h"
#include "pose/tracks.h"

static float weight_of(const ag_share *share, ag_curve curve) {
    return share->mask ? share->weight * share->mask->curves[curve] : share->weight;
}

void ag_make_room_in_curves(const ag_model *model, ag_block *pose, const ag_block *from, const ag_share *share) {
    float *values = ag_curves_of(model, pose);
    const float *old = ag_read_curves(model, from);
    for (ag_curve id = 0; id < model->counts[AG_OUTLINE_CURVES]; id++)
        for (uint32_t i = 0; i < model->curves[id].width; i++) *values++ = *old++ * (1 - weight_of(share, id));
}

/* `track` is NULL if the animation has none for it. */
static ag_key_pair find_keys(const ag_model *model, ag_curve id, const ag_track_source *track, float time) {
    const ag_curve_def *curve = &model->curves[id];
    const float *rest = ag_read_curves(model, model->rest) + curve->first;
    return track ? ag_find_keys(track, curve->width, time, AG_FROM_THEN_ON)
                 : (ag_key_pair){.from = rest, .to = rest, .width = curve->width};
}

void ag_add_curves(const ag_model *model, ag_block *pose, const ag_animation_def *animation, float time,
                   const ag_share *share) {
    const ag_track_source *track = animation->curve_tracks, *const end = track + animation->curve_track_count;
    for (ag_curve id = 0; id < model->counts[AG_OUTLINE_CURVES]; id++) {
        const ag_track_source *own = track < end && track->target == id ? track++ : NULL;
        const float weight = weight_of(share, id);
        if (weight == 0) continue;
        const ag_key_pair keys = find_keys(model, id, own, time);
        float *values = ag_curves_of(model, pose) + model->curves[id].first;
        for (uint32_t i = 0; i < keys.width; i++) values[i] += (float)ag_part_between(&keys, i) * weight;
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

static const ag_track_source *find_track(const ag_animation_def *animation, ag_curve curve) {
    for (uint32_t i = 0; i < animation->curve_track_count; i++)
        if (animation->curve_tracks[i].target == curve) return &animation->curve_tracks[i];
    return NULL;
}

ag_status ag_sample_curve(const ag_model *model, ag_animation animation, ag_curve curve, float time, float *values,
                          size_t capacity) {
    if (!model || !values) return AG_ERROR_ARGUMENT;
    if (animation >= ag_animation_count(model) || curve >= ag_curve_count(model)) return AG_ERROR_UNKNOWN_ID;
    if (!ag_is_finite(ag_bits_of(time))) return AG_ERROR_BAD_VALUE;
    if (capacity < model->curves[curve].width) return AG_ERROR_NO_ROOM;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_key_pair keys = find_keys(model, curve, find_track(&model->animations[animation], curve), ag_pin(time));
    for (uint32_t i = 0; i < keys.width; i++) values[i] = (float)ag_part_between(&keys, i);
    ag_leave_float_mode(host);
    return AG_OK;
}
