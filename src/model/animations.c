/* A model's animations: strips for the joints, and the curves' tracks as they are. */
#include "base/sort.h"
#include "model/build.h"
#include "model/tracks.h"

#include <string.h>

/* Among the values of all curves. */
static uint32_t first_value_of(const ag_model *model, const ag_track_source *track) {
    return model->curves[track->target].first + track->first_part;
}

static bool has_earlier_values(const void *a, const void *b) {
    return ((const ag_curve_track *)a)->first < ((const ag_curve_track *)b)->first;
}

static void copy_curve_tracks(ag_builder *builder, const ag_animation_source *from, ag_animation_def *animation) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->track_count; i++) count += from->tracks[i].kind == AG_TRACK_CURVE;
    ag_curve_track *tracks = AG_KEEP(builder, ag_curve_track, count);
    for (uint32_t i = 0; tracks && i < from->track_count; i++) {
        ag_track_source keys = from->tracks[i];
        if (keys.kind != AG_TRACK_CURVE) continue;
        const uint32_t width = ag_track_width(builder->source, &keys);
        const size_t size = keys.key_count * sizeof(float);
        animation->moves |= ag_track_moves(&keys, width);
        keys.times = ag_keep_copy(builder, keys.times, size, 1);
        keys.values = ag_keep_copy(builder, keys.values, size * ag_floats_per_key(&keys, width), 1);
        tracks[animation->curve_track_count++] = (ag_curve_track){keys, first_value_of(builder->model, &keys), width};
    }
    if (tracks) ag_sort(tracks, count, sizeof *tracks, has_earlier_values);
    animation->curve_tracks = tracks;
}

/* `lanes` has a track or NULL for each joint of each strip, and is left all NULL. */
static ag_strip *make_strips(ag_builder *builder, const ag_track_source **lanes) {
    static const ag_track_source *const none[AG_BLOCK_JOINTS] = {0};
    const uint32_t count = builder->model->block_count * AG_BLOCK_STRIPS;
    ag_strip *strips = AG_KEEP(builder, ag_strip, count);
    for (uint32_t i = 0; i < count && !ag_build_failed(builder); i++, lanes += AG_BLOCK_JOINTS) {
        if (builder->rest_strips && !memcmp(lanes, none, sizeof none)) {
            strips[i] = builder->rest_strips[i];
            continue;
        }
        strips[i] = ag_make_strip(builder, i / AG_BLOCK_STRIPS, (ag_track_kind)(i % AG_BLOCK_STRIPS), lanes, strips, i);
        memcpy(lanes, none, sizeof none);
    }
    return strips;
}

static void build_animation(ag_builder *builder, uint32_t id, const ag_track_source **lanes) {
    const ag_animation_source *from = &builder->source->animations[id];
    ag_animation_def *animation = &builder->model->animations[id];
    const size_t kept = builder->kept;
    float end = 0;
    for (uint32_t i = 0; i < from->track_count; i++) {
        const ag_track_source *track = &from->tracks[i];
        end = ag_max_float(track->times[track->key_count - 1], end);
        if (track->kind == AG_TRACK_CURVE) continue;
        const size_t strip = track->target / AG_BLOCK_JOINTS * AG_BLOCK_STRIPS + (size_t)track->kind;
        lanes[strip * AG_BLOCK_JOINTS + track->target % AG_BLOCK_JOINTS] = track;
        animation->moves |= ag_track_moves(track, ag_joint_track_width(track->kind));
    }
    builder->model->outline.durations[id] = from->duration > 0 ? from->duration : end;
    animation->strips = make_strips(builder, lanes);
    copy_curve_tracks(builder, from, animation);
    animation->bytes = builder->kept - kept;
}

/* A channel is a joint's translation, rotation or scale, or one value of a curve. Notes those that the animation has a
 * track for, and returns their number. `*new_count` grows by those that were not noted before. */
static uint32_t note_channels(const ag_builder *builder, uint32_t id, bool *noted, uint32_t *new_count) {
    const ag_model_source *source = builder->source;
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->animations[id].track_count; i++) {
        const ag_track_source *track = &source->animations[id].tracks[i];
        const bool is_curve = track->kind == AG_TRACK_CURVE;
        bool *channels = noted + (size_t)track->kind * source->joint_count +
                         (is_curve ? first_value_of(builder->model, track) : track->target);
        for (uint32_t part = 0; part < (is_curve ? ag_track_width(source, track) : 1); part++, count++) {
            *new_count += !channels[part];
            channels[part] = true;
        }
    }
    return count;
}

static void find_gaps(ag_builder *builder) {
    const ag_model_source *source = builder->source;
    bool *noted = AG_SCRATCH(builder, bool, source->joint_count *AG_BLOCK_STRIPS + builder->model->curve_values);
    uint32_t *counts = AG_SCRATCH(builder, uint32_t, source->animation_count), animated = 0;
    if (ag_build_failed(builder)) return;
    for (uint32_t id = 0; id < source->animation_count; id++) counts[id] = note_channels(builder, id, noted, &animated);
    for (uint32_t id = 0; id < source->animation_count; id++)
        builder->model->animations[id].has_gaps = counts[id] < animated;
}

void ag_build_animations(ag_builder *builder) {
    ag_model *model = builder->model;
    const uint32_t count = builder->source->animation_count;
    typedef const ag_track_source *lane;
    lane *lanes = AG_SCRATCH(builder, lane, model->block_count * AG_BLOCK_STRIPS * AG_BLOCK_JOINTS);
    model->animations = AG_KEEP(builder, ag_animation_def, count);
    model->outline.durations = AG_KEEP(builder, float, count);
    ag_find_centres(builder);
    if (!ag_build_failed(builder)) builder->rest_strips = make_strips(builder, lanes);
    for (uint32_t id = 0; id < count && !ag_build_failed(builder); id++) build_animation(builder, id, lanes);
    find_gaps(builder);
}
