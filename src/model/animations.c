/* Builds a model's animations: track blocks for the joints, and plain copies of the curves' tracks. */
#include "model/packer.h"

/* What a joint counts for against the budget, in each animation. */
enum { BYTES_PER_WALKED_JOINT = 4 };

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

/* The joints' tracks go through these steps, each of which runs only if those before it reported no error. */
static void pack_tracks(ag_packer *packer, ag_animation id) {
    static void (*const steps[])(ag_packer *) = {ag_weigh_tracks, ag_share_timelines, ag_choose_formats,
                                                 ag_write_track_blocks};
    packer->id = id;
    for (size_t i = 0; i < AG_COUNT(steps) && !ag_build_failed(packer->builder); i++) steps[i](packer);
    ag_pool_clear(&packer->pool);
}

static void build_animation(ag_model_builder *builder, ag_packer *packer, ag_animation id) {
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
        animation->moves |= ag_track_moves(track, ag_joint_track_width(track->kind));
    }
    animation->duration = from->duration > 0 ? from->duration : end;
    /* No two of its tracks share a channel, so counting them is enough. */
    animation->lacks_tracks = channels < builder->animated_channels;
    pack_tracks(packer, id);
    copy_curve_tracks(builder, from, animation);
    animation->bytes = sizeof *animation + builder->bytes_taken - bytes_before;
}

void ag_build_animations(ag_model_builder *builder) {
    const uint32_t count = builder->source->animation_count;
    builder->model->animations = AG_MODEL_TAKE(builder, ag_animation_def, count);
    /* Time is bounded as memory is: each animation walks the whole skeleton, however few its tracks. */
    if (!count || !ag_within_budget(builder, (uint64_t)count * builder->source->joint_count * BYTES_PER_WALKED_JOINT))
        return;
    ag_packer packer = {.builder = builder,
                        .figures = ag_measure_figures(builder),
                        .pool = {.reporter = builder->reporter, .budget = builder->budget}};
    for (ag_animation id = 0; id < count && !ag_build_failed(builder); id++) build_animation(builder, &packer, id);
}
