/* Turns the track blocks of a model's animation back into tracks. Building those again gives the same frames. */
#include "model/combiner.h"

/* One lane of a track block. */
typedef struct block_lane {
    const ag_track_block *block;
    ag_joint joint;
    ag_track_kind kind;
} block_lane;

static ag_quaternion frame_value(const block_lane *lane, size_t frame) {
    return ag_get_frame_value(lane->block->frames, lane->kind, ag_is_cubic(lane->block->timeline), frame,
                              lane->joint % AG_BLOCK_JOINTS);
}

static bool is_same_value(ag_quaternion a, ag_quaternion b) {
    return a.xyz.x == b.xyz.x && a.xyz.y == b.xyz.y && a.xyz.z == b.xyz.z && a.w == b.w;
}

static bool is_constant_lane(const block_lane *lane) {
    const ag_quaternion first = frame_value(lane, 0);
    for (uint32_t frame = 1; frame < ag_frame_count(lane->block->timeline); frame++)
        if (!is_same_value(frame_value(lane, frame), first)) return false;
    return true;
}

/* A lane without a track holds a filler if it is not at rest. A rotation has been rounded, and may be negated. */
static bool holds_filler(const ag_model *model, const block_lane *lane) {
    const ag_quaternion rest = ag_transform_part(&model->joints[lane->joint].rest, lane->kind);
    const ag_quaternion value = frame_value(lane, 0);
    return lane->kind == AG_TRACK_ROTATION ? !ag_is_same_rotation(ag_normalized(value), rest)
                                           : !is_same_value(value, rest);
}

void ag_add_constant_track(ag_pool *pool, ag_track_list *list, ag_joint joint, ag_track_kind kind, ag_quaternion value,
                           bool is_filler) {
    float *time_and_key = AG_POOL_TAKE(pool, float, 1 + ag_joint_track_width(kind));
    if (!time_and_key) return;
    ag_store_key(time_and_key + 1, kind, value);
    list->tracks[list->count++] = (ag_track_source){.times = is_filler ? ag_filler_times : time_and_key,
                                                    .values = time_and_key + 1,
                                                    .key_count = 1,
                                                    .target = joint,
                                                    .kind = kind};
}

/* The slope, per second, at one end of the cubic through the four frames from `key` to its neighbour. */
static ag_quaternion end_slope(const block_lane *lane, uint32_t key, uint32_t neighbour) {
    static const double weights[] = {-5.5, 9, -4.5, 1};
    const double seconds = (double)lane->block->timeline->times[neighbour] - (double)lane->block->timeline->times[key];
    ag_quaternion sum = {0};
    if (seconds == 0) return sum;
    const size_t first = (size_t)key * AG_CUBIC_FRAMES_PER_KEY;
    for (size_t i = 0; i < AG_COUNT(weights); i++)
        sum = ag_quaternion_plus_scaled(sum, frame_value(lane, neighbour > key ? first + i : first - i), weights[i]);
    return ag_quaternion_scaled(sum, 1 / seconds);
}

static void store_spline_key(const block_lane *lane, uint32_t key, float *into) {
    const size_t width = ag_joint_track_width(lane->kind);
    if (key > 0) ag_store_key(into, lane->kind, end_slope(lane, key, key - 1));
    ag_store_key(into + width, lane->kind, frame_value(lane, (size_t)key * AG_CUBIC_FRAMES_PER_KEY));
    if (key + 1 < lane->block->timeline->count)
        ag_store_key(into + 2 * width, lane->kind, end_slope(lane, key, key + 1));
}

static void add_moving_track(ag_pool *pool, ag_track_list *list, const block_lane *lane) {
    const ag_timeline *timeline = lane->block->timeline;
    ag_track_source track = {.times = timeline->times,
                             .key_count = timeline->count,
                             .target = lane->joint,
                             .kind = lane->kind,
                             .interpolation =
                                 timeline->cubic ? AG_INTERPOLATION_CUBIC_SPLINE : AG_INTERPOLATION_LINEAR};
    const size_t floats = ag_floats_per_key(&track, ag_joint_track_width(lane->kind));
    float *values = AG_POOL_TAKE(pool, float, (uint64_t)floats * timeline->count);
    if (!values) return;
    for (uint32_t key = 0; key < timeline->count; key++) {
        if (timeline->cubic)
            store_spline_key(lane, key, values + key * floats);
        else
            ag_store_key(values + key * floats, lane->kind, frame_value(lane, key));
    }
    track.values = values;
    list->tracks[list->count++] = track;
}

static void add_lane(ag_pool *pool, ag_track_list *list, const ag_model *model, const block_lane *lane) {
    const bool has_track = lane->block->track_bits >> lane->joint % AG_BLOCK_JOINTS & 1;
    if (has_track && !is_constant_lane(lane))
        add_moving_track(pool, list, lane);
    else if (has_track || holds_filler(model, lane))
        ag_add_constant_track(pool, list, lane->joint, lane->kind, frame_value(lane, 0), !has_track);
}

ag_animation_source ag_unpack_animation(ag_pool *pool, const ag_model *model, ag_animation animation) {
    const ag_animation_def *def = &model->animations[animation];
    const uint32_t joint_count = model->counts[AG_MODEL_JOINTS];
    ag_track_list list = {
        AG_POOL_TAKE(pool, ag_track_source, joint_count * AG_JOINT_TRACK_KINDS + def->curve_track_count), 0};
    for (ag_joint joint = 0; list.tracks && joint < joint_count; joint++) {
        for (uint32_t i = 0; i < AG_JOINT_TRACK_KINDS; i++) {
            const ag_track_kind kind = (ag_track_kind)i;
            add_lane(pool, &list, model,
                     &(block_lane){&def->track_blocks[ag_track_block_index(joint, kind)], joint, kind});
        }
    }
    for (uint32_t i = 0; list.tracks && i < def->curve_track_count; i++)
        list.tracks[list.count++] = def->curve_tracks[i].keys;
    return (ag_animation_source){ag_model_name(model, AG_MODEL_ANIMATIONS, animation), list.tracks, list.count,
                                 def->duration};
}
