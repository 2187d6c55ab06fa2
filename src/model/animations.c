/* Builds a model's animations: track blocks for the joints, and plain copies of the curves' tracks. */
#include "model/build.h"

#include <string.h>

static void copy_curve_tracks(ag_model_builder *builder, const ag_animation_source *from, ag_animation_def *animation) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->track_count; i++) count += from->tracks[i].kind == AG_TRACK_CURVE;
    ag_curve_track *tracks = AG_MODEL_TAKE(builder, ag_curve_track, count);
    for (uint32_t i = 0; tracks && i < from->track_count; i++) {
        ag_track_source keys = from->tracks[i];
        if (keys.kind != AG_TRACK_CURVE) continue;
        const uint32_t width = ag_track_width(builder->source, &keys);
        const size_t size = keys.key_count * sizeof(float);
        animation->moves |= ag_track_moves(&keys, width);
        keys.times = ag_model_copy(builder, keys.times, size, 1);
        keys.values = ag_model_copy(builder, keys.values, size * ag_floats_per_key(&keys, width), 1);
        const uint32_t first = builder->model->curves[keys.target].first + keys.first_part;
        tracks[animation->curve_track_count++] = (ag_curve_track){keys, first, width};
    }
    animation->curve_tracks = tracks;
}

/* `lanes` has a track or NULL for each lane of each track block. It is left all NULL, for the next animation. */
static ag_track_block *build_track_blocks(ag_model_builder *builder, const ag_track_source **lanes) {
    static const ag_track_source *const none[AG_BLOCK_JOINTS] = {0};
    const uint32_t count = builder->model->block_count * AG_JOINT_TRACK_KINDS;
    ag_track_block *track_blocks = AG_MODEL_TAKE(builder, ag_track_block, count);
    for (uint32_t i = 0; i < count && !ag_build_failed(builder); i++, lanes += AG_BLOCK_JOINTS) {
        if (builder->rest_track_blocks && !memcmp(lanes, none, sizeof none)) {
            track_blocks[i] = builder->rest_track_blocks[i];
            continue;
        }
        track_blocks[i] = ag_build_track_block(builder, i / AG_JOINT_TRACK_KINDS,
                                               (ag_track_kind)(i % AG_JOINT_TRACK_KINDS), lanes, track_blocks, i);
        memcpy(lanes, none, sizeof none);
    }
    return track_blocks;
}

static void build_animation(ag_model_builder *builder, uint32_t id, const ag_track_source **lanes) {
    const ag_animation_source *from = &builder->source->animations[id];
    ag_animation_def *animation = &builder->model->animations[id];
    const size_t bytes_before = builder->bytes_taken;
    float end = 0;
    uint32_t channels = 0;
    for (uint32_t i = 0; i < from->track_count; i++) {
        const ag_track_source *track = &from->tracks[i];
        end = ag_max_float(track->times[track->key_count - 1], end);
        if (!ag_is_filler(track)) channels += ag_channels_of(builder, track).count;
        if (track->kind == AG_TRACK_CURVE) continue;
        lanes[ag_track_block_index(track->target, track->kind) * AG_BLOCK_JOINTS + track->target % AG_BLOCK_JOINTS] =
            track;
        animation->moves |= ag_track_moves(track, ag_joint_track_width(track->kind));
    }
    animation->duration = from->duration > 0 ? from->duration : end;
    /* No two of its tracks share a channel, so counting them is enough. */
    animation->lacks_tracks = channels < builder->animated_channels;
    animation->track_blocks = build_track_blocks(builder, lanes);
    copy_curve_tracks(builder, from, animation);
    animation->bytes = builder->bytes_taken - bytes_before;
}

void ag_build_animations(ag_model_builder *builder) {
    ag_model *model = builder->model;
    const uint32_t count = builder->source->animation_count;
    typedef const ag_track_source *lane;
    lane *lanes = AG_SCRATCH(builder, lane, model->block_count * AG_JOINT_TRACK_KINDS * AG_BLOCK_JOINTS);
    model->animations = AG_MODEL_TAKE(builder, ag_animation_def, count);
    if (!ag_build_failed(builder)) builder->rest_track_blocks = build_track_blocks(builder, lanes);
    for (uint32_t id = 0; id < count && !ag_build_failed(builder); id++) build_animation(builder, id, lanes);
}
