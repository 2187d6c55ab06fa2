/* Puts the tracks that move on shared timelines, so that sampling needs one search and then only straight loads.
 *
 * Nothing is lost by the extra keys: part of a line is a line, part of a slerp is a slerp, and part of a spline is
 * the cubic through four of its points. A step becomes two frames at one time. */
#include "model/packer.h"

#include <string.h>

/* The dot product of rotations a quarter turn apart. The kernels' slerp is accurate only up to there, so a longer arc
 * gets a key in its middle. */
#define MIN_SLERP_DOT 0.7071

/* Each timeline costs a pose some time. So tracks share one unless that multiplies their keys by more than this. */
#define MOST_GROWTH 8.0
/* The same for tracks that come out of another model, where they have grown once already. */
#define MOST_REGROWTH 1.25
/* A timeline may add this many keys in any case. */
enum { FREE_KEYS = 256 };

/* Sorted seconds. Two that are equal make a jump. */
typedef struct time_list {
    float *times;
    uint32_t count;
} time_list;

static bool is_spline(const ag_track_source *track) { return track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE; }

/* ---- The times that one track needs ---- */

static bool ends_long_arc(const ag_track_source *track, uint32_t key) {
    if (!key || track->kind != AG_TRACK_ROTATION || track->interpolation != AG_INTERPOLATION_LINEAR) return false;
    const ag_quaternion from = ag_quaternion_of(ag_key_value(track, 4, key - 1)),
                        to = ag_quaternion_of(ag_key_value(track, 4, key));
    const double dot = fabs(ag_quaternion_dot(from, to)),
                 lengths = sqrt(ag_quaternion_dot(from, from) * ag_quaternion_dot(to, to));
    return dot < MIN_SLERP_DOT * lengths;
}

static bool jumps_at(const ag_track_source *track, uint32_t key) {
    const float time = track->times[key];
    const bool is_repeated = key + 1 < track->key_count && track->times[key + 1] == time;
    if (track->interpolation != AG_INTERPOLATION_STEP && !is_repeated) return false;
    const uint32_t width = ag_joint_track_width(track->kind);
    return memcmp(ag_find_keys(track, width, time, AG_BEFORE_JUMP).from,
                  ag_find_keys(track, width, time, AG_AFTER_JUMP).from, width * sizeof(float)) != 0;
}

/* `list` has room for 3 times a key. */
static void list_times(const ag_track_source *track, time_list *list) {
    list->count = 0;
    for (uint32_t key = 0; key < track->key_count; key++) {
        const float time = track->times[key], before = key ? track->times[key - 1] : time;
        if (key && time == before) continue;
        const float middle = before + (time - before) / 2;
        if (middle > before && middle < time && ends_long_arc(track, key)) list->times[list->count++] = middle;
        list->times[list->count++] = time;
        if (jumps_at(track, key)) list->times[list->count++] = time;
    }
}

/* ---- Sharing timelines ---- */

/* Returns how many times the two have together, and writes those unless `into` is NULL. */
static uint32_t merge_times(const ag_timeline *timeline, const time_list *own, float *into) {
    uint32_t count = 0;
    for (uint32_t i = 0, k = 0; i < timeline->count || k < own->count; count++) {
        const float shared_time = i < timeline->count ? timeline->times[i] : INFINITY;
        const float own_time = k < own->count ? own->times[k] : INFINITY;
        if (into) into[count] = ag_min_float(shared_time, own_time);
        i += shared_time <= own_time;
        k += own_time <= shared_time;
    }
    return count;
}

static bool try_to_join(ag_packer *packer, ag_packed_track *track, const time_list *own, ag_shared_times *shared) {
    ag_timeline *timeline = &shared->timeline;
    if (timeline->cubic != is_spline(track->source)) return false;
    const uint32_t count = merge_times(timeline, own, NULL);
    const double growth = packer->builder->inherited ? MOST_REGROWTH : MOST_GROWTH;
    if ((double)count * (shared->track_count + 1) > growth * (double)(shared->own_keys + own->count) + FREE_KEYS)
        return false;
    if (count > timeline->count) {
        float *times = AG_POOL_TAKE(&packer->pool, float, count);
        if (!times) return false;
        merge_times(timeline, own, times);
        *timeline = ag_timeline_of(times, count, timeline->cubic);
    }
    shared->track_count++;
    shared->own_keys += own->count;
    track->times = shared;
    return true;
}

/* A figure without a size gives no measure for its errors, so there only rounding is ignored. */
static bool holds_still(const ag_packer *packer, ag_packed_track *track) {
    const ag_track_source *source = track->source;
    if (packer->figures[source->target].size == 0 && !ag_track_varies(source, ag_joint_track_width(source->kind)))
        track->spread = 0;
    return !track->moves && ag_is_negligible(packer, track, track->spread);
}

/* `lanes` is the 64 of one kind in one track block. A group's tracks are consecutive, so a timeline's are too. */
static void share_in_block(ag_packer *packer, ag_packed_track *const *lanes, time_list *own) {
    ag_shared_times *shared = NULL;
    for (size_t lane = 0; lane < AG_TRACK_BLOCK_JOINTS; lane++) {
        ag_packed_track *track = lanes[lane];
        if (!track || holds_still(packer, track)) continue;
        list_times(track->source, own);
        if (shared && try_to_join(packer, track, own, shared)) continue;
        shared = AG_POOL_TAKE(&packer->pool, ag_shared_times, 1);
        if (!shared) return;
        shared->timeline.cubic = is_spline(track->source);
        try_to_join(packer, track, own, shared);
    }
}

static uint32_t count_most_keys(const ag_packer *packer) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < packer->track_count; i++)
        if (packer->tracks[i].source->key_count > most) most = packer->tracks[i].source->key_count;
    return most;
}

static uint32_t count_frames(const ag_packed_track *track) {
    return track->times ? ag_frame_count(&track->times->timeline) : 1;
}

void ag_share_timelines(ag_packer *packer) {
    time_list own = {AG_POOL_TAKE(&packer->pool, float, (uint64_t)count_most_keys(packer) * 3), 0};
    const size_t rows = (size_t)ag_track_block_count(packer->builder->model) * AG_JOINT_TRACK_KINDS;
    for (size_t row = 0; row < rows && !ag_build_failed(packer->builder); row++)
        share_in_block(packer, packer->lanes + row * AG_TRACK_BLOCK_JOINTS, &own);
    if (ag_build_failed(packer->builder)) return;
    uint32_t most_frames = 0;
    for (uint32_t i = 0; i < packer->track_count; i++)
        if (count_frames(&packer->tracks[i]) > most_frames) most_frames = count_frames(&packer->tracks[i]);
    packer->frames = AG_POOL_TAKE(&packer->pool, ag_frame, most_frames);
}

/* ---- Frames ---- */

static ag_quaternion value_at_frame(const ag_track_source *track, const ag_timeline *timeline, uint32_t frame) {
    const uint32_t key = frame / ag_frames_per_key(timeline), third = frame % ag_frames_per_key(timeline);
    const double time = timeline->times[key];
    if (third) return ag_joint_track_value(track, time + (timeline->times[key + 1] - time) * third / 3, AG_AFTER_JUMP);
    return ag_joint_track_value(track, time, key && timeline->times[key - 1] == time ? AG_AFTER_JUMP : AG_BEFORE_JUMP);
}

/* Of the two quaternions of a rotation, a slerp takes the one that is nearer to the last frame's. */
static void resample(const ag_track_source *track, const ag_timeline *timeline, ag_frame *frames) {
    const bool is_slerped = track->kind == AG_TRACK_ROTATION && !is_spline(track);
    ag_quaternion last = {0};
    for (uint32_t i = 0; i < ag_frame_count(timeline); i++) {
        const ag_quaternion value = value_at_frame(track, timeline, i);
        last = is_slerped && ag_quaternion_dot(value, last) < 0 ? ag_quaternion_scaled(value, -1) : value;
        frames[i] = ag_frame_of(track->kind, last);
    }
}

ag_frame_list ag_find_frames(const ag_packer *packer, const ag_packed_track *track) {
    const ag_track_source *source = track->source;
    const ag_frame_list frames = {packer->frames, count_frames(track)};
    if (track->times) {
        resample(source, &track->times->timeline, frames.items);
    } else {
        const ag_quaternion value = ag_joint_track_value(source, source->times[0], AG_BEFORE_JUMP);
        frames.items[0] = ag_frame_of(source->kind, source->kind == AG_TRACK_ROTATION ? ag_normalized(value) : value);
    }
    if (source->kind == AG_TRACK_ROTATION)
        ag_orient_frames(packer->builder, source->target, frames.items, frames.count);
    return frames;
}
