/* Turns the track blocks of a model's animation back into tracks. */
#include "model/combiner.h"

/* One track of a group. */
typedef struct group_lane {
    const ag_track_group *group;
    uint32_t index;
    ag_joint joint;
    ag_track_kind kind;
} group_lane;

static ag_quaternion frame_value(const group_lane *lane, size_t frame) {
    return ag_read_frame(lane->group, lane->index, frame);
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
static ag_quaternion end_slope(const group_lane *lane, uint32_t key, uint32_t neighbour) {
    static const double weights[] = {-5.5, 9, -4.5, 1};
    const double seconds = (double)lane->group->timeline->times[neighbour] - (double)lane->group->timeline->times[key];
    ag_quaternion sum = {0};
    if (seconds == 0) return sum;
    const size_t first = (size_t)key * AG_CUBIC_FRAMES_PER_KEY;
    for (size_t i = 0; i < AG_COUNT(weights); i++)
        sum = ag_quaternion_plus_scaled(sum, frame_value(lane, neighbour > key ? first + i : first - i), weights[i]);
    return ag_quaternion_scaled(sum, 1 / seconds);
}

static void store_spline_key(const group_lane *lane, uint32_t key, float *into) {
    const size_t width = ag_joint_track_width(lane->kind);
    if (key > 0) ag_store_key(into, lane->kind, end_slope(lane, key, key - 1));
    ag_store_key(into + width, lane->kind, frame_value(lane, (size_t)key * AG_CUBIC_FRAMES_PER_KEY));
    if (key + 1 < lane->group->timeline->count)
        ag_store_key(into + 2 * width, lane->kind, end_slope(lane, key, key + 1));
}

static void add_moving_track(ag_pool *pool, ag_track_list *list, const group_lane *lane) {
    const ag_timeline *timeline = lane->group->timeline;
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

/* A track that holds its joint at rest is in no group, and a group's lane that has no track is a filler. */
static void add_track(ag_pool *pool, ag_track_list *list, const ag_model *model, const ag_animation_def *animation,
                      ag_joint joint, ag_track_kind kind) {
    const ag_track_group *group = ag_find_group(animation->track_blocks, joint, kind);
    const bool has_track = ag_has_track(animation->track_blocks, joint, kind);
    if (group && group->timeline)
        add_moving_track(pool, list, &(group_lane){group, ag_lane_in_group(group, joint), joint, kind});
    else if (group)
        ag_add_constant_track(pool, list, joint, kind, ag_read_frame(group, ag_lane_in_group(group, joint), 0),
                              !has_track);
    else if (has_track)
        ag_add_constant_track(pool, list, joint, kind, ag_transform_part(&model->joints[joint].rest, kind), false);
}

ag_animation_source ag_unpack_animation(ag_pool *pool, const ag_model *model, ag_animation animation) {
    const ag_animation_def *def = &model->animations[animation];
    const uint32_t joint_count = model->counts[AG_MODEL_JOINTS];
    ag_track_list list = {
        AG_POOL_TAKE(pool, ag_track_source, joint_count * AG_JOINT_TRACK_KINDS + def->curve_track_count), 0};
    for (ag_joint joint = 0; list.tracks && joint < joint_count; joint++)
        for (uint32_t kind = 0; kind < AG_JOINT_TRACK_KINDS; kind++)
            add_track(pool, &list, model, def, joint, (ag_track_kind)kind);
    for (uint32_t i = 0; list.tracks && i < def->curve_track_count; i++)
        list.tracks[list.count++] = def->curve_tracks[i].keys;
    return (ag_animation_source){ag_model_name(model, AG_MODEL_ANIMATIONS, animation), list.tracks, list.count,
                                 def->duration};
}
