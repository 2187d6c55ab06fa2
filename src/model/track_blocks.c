/* Puts the tracks of a block on one timeline, so that a sample needs one search and no gathering.
 *
 * That loses nothing: part of a line is a line, part of an arc an arc, and part of a spline the cubic through four of
 * its points. A step becomes two frames at one time. */
#include "base/sort.h"
#include "model/lanes.h"
#include "model/build.h"
#include "model/tracks.h"

#include <string.h>

/* The kernel's slerp holds its bound up to a quarter turn, where this is the likeness of the two ends. */
#define LEAST_LIKENESS 0.7071

enum { MOST_TIMELINES_TRIED = 6 };

typedef struct frame {
    ag_quaternion lanes[AG_BLOCK_JOINTS];
} frame;

typedef struct maker {
    ag_builder *builder;
    const ag_track_source *moving[AG_BLOCK_JOINTS];
    frame still;   /* what the other lanes hold */
    frame last;    /* the one added last */
    ag_array keys; /* the times of all moving tracks */
    ag_track_kind kind;
    bool cubic;
} maker;

static ag_quaternion value_at(const ag_track_source *track, double time, ag_side side) {
    const ag_key_pair keys = ag_find_keys(track, ag_joint_track_width(track->kind), time, side);
    if (track->kind == AG_TRACK_ROTATION) return ag_rotation_between(&keys);
    return (ag_quaternion){{ag_part_between(&keys, 0), ag_part_between(&keys, 1), ag_part_between(&keys, 2)}, 0};
}

static bool is_arc(const maker *it, uint32_t lane) {
    return it->kind == AG_TRACK_ROTATION && it->moving[lane] &&
           it->moving[lane]->interpolation != AG_INTERPOLATION_CUBIC_SPLINE;
}

/* Of a rotation's two quaternions, an arc takes the one nearer to the last frame. */
static void find_frame(const maker *it, double time, ag_side side, frame *found) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        ag_quaternion value = it->moving[lane] ? value_at(it->moving[lane], time, side) : it->still.lanes[lane];
        if (is_arc(it, lane) && ag_likeness(value, it->last.lanes[lane]) < 0) value = ag_times(value, -1);
        found->lanes[lane] = value;
    }
}

static void add_frame(maker *it, const frame *added) {
    ag_builder *builder = it->builder;
    const size_t size = ag_frame_bytes(it->kind, it->cubic);
    if (!ag_within_budget(builder, (uint64_t)builder->kept + builder->frames.count + size)) return;
    void *room = AG_APPEND(builder->reporter->memory, &builder->frames, char, size);
    for (uint32_t lane = 0; room && lane < AG_BLOCK_JOINTS; lane++)
        ag_set_in_frame(room, it->kind, it->cubic, 0, lane, added->lanes[lane]);
    it->last = *added;
}

static void add_time(maker *it, float time, ag_side side) {
    ag_array *times = &it->builder->times;
    const double before = times->count ? AG_ITEMS(*times, float)[times->count - 1] : 0;
    frame found;
    for (int third = it->cubic && times->count ? 1 : 3; third <= 3; third++) {
        find_frame(it, third == 3 ? (double)time : before + ((double)time - before) * third / 3, side, &found);
        add_frame(it, &found);
    }
    float *added = AG_APPEND(it->builder->reporter->memory, times, float, 1);
    if (added) *added = time;
}

static bool turns_far(const maker *it, float time) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++)
        if (is_arc(it, lane) &&
            fabs(ag_likeness(value_at(it->moving[lane], time, AG_UP_TO_THEN), it->last.lanes[lane])) < LEAST_LIKENESS)
            return true;
    return false;
}

static bool jumps(const maker *it, float time) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        if (!it->moving[lane]) continue;
        const uint32_t width = ag_joint_track_width(it->kind);
        const ag_key_pair before = ag_find_keys(it->moving[lane], width, time, AG_UP_TO_THEN);
        if (memcmp(before.from, ag_find_keys(it->moving[lane], width, time, AG_FROM_THEN_ON).from,
                   width * sizeof(float)) != 0)
            return true;
    }
    return false;
}

static void add_keys(maker *it) {
    const float *keys = it->keys.items;
    for (uint32_t i = 0; i < it->keys.count && !ag_build_failed(it->builder); i++) {
        if (i && keys[i] == keys[i - 1]) continue;
        if (i && turns_far(it, keys[i])) add_time(it, keys[i - 1] + (keys[i] - keys[i - 1]) / 2, AG_UP_TO_THEN);
        add_time(it, keys[i], AG_UP_TO_THEN);
        if (jumps(it, keys[i])) add_time(it, keys[i], AG_FROM_THEN_ON);
    }
}

static bool is_earlier(const void *a, const void *b) { return *(const float *)a < *(const float *)b; }

/* Most tracks have the times of the one before. */
static void gather_keys(maker *it) {
    const ag_track_source *before = NULL;
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        const ag_track_source *track = it->moving[lane];
        if (!track) continue;
        it->cubic |= track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
        const size_t size = track->key_count * sizeof(float);
        if (before && before->key_count == track->key_count && !memcmp(before->times, track->times, size)) continue;
        float *room = AG_APPEND(it->builder->reporter->memory, &it->keys, float, track->key_count);
        if (room) memcpy(room, track->times, size);
        before = track;
    }
    if (before && before->key_count < it->keys.count)
        ag_sort(it->keys.items, it->keys.count, sizeof(float), is_earlier);
}

/* A sample searches a timeline only if the strip before had another. */
static const ag_timeline *keep_timeline(maker *it, const ag_strip *earlier, uint32_t earlier_count) {
    const float *times = it->builder->times.items;
    const uint32_t count = it->builder->times.count;
    for (uint32_t i = 0; i < earlier_count && i < MOST_TIMELINES_TRIED; i++) {
        const ag_timeline *other = earlier[earlier_count - 1 - i].timeline;
        if (other && other->count == count && other->cubic == it->cubic &&
            !memcmp(other->times, times, count * sizeof *times))
            return other;
    }
    const ag_timeline timeline = {ag_keep_copy(it->builder, times, count * sizeof *times, 1), count,
                                  (float)(count - 1) / ag_max_float(times[count - 1] - times[0], 1e-9F), it->cubic};
    return ag_keep_copy(it->builder, &timeline, sizeof timeline, 1);
}

static void sort_lanes(maker *it, uint32_t block, const ag_track_source *const *tracks) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        const ag_transform rest = ag_get_lane(it->builder->model->rest + block, lane);
        ag_quaternion *still = &it->still.lanes[lane];
        if (tracks[lane] && ag_track_varies(tracks[lane], ag_joint_track_width(it->kind)))
            it->moving[lane] = tracks[lane];
        else if (it->kind == AG_TRACK_ROTATION)
            *still = ag_unit(tracks[lane] ? value_at(tracks[lane], 0, AG_UP_TO_THEN) : ag_quaternion_of(rest.rotation));
        else if (tracks[lane])
            *still = value_at(tracks[lane], 0, AG_UP_TO_THEN);
        else
            still->axis = ag_vector_of(it->kind == AG_TRACK_SCALE ? rest.scale : rest.translation);
    }
}

ag_strip ag_make_strip(ag_builder *builder, uint32_t block, ag_track_kind kind, const ag_track_source *const *tracks,
                       const ag_strip *earlier, uint32_t earlier_count) {
    maker it = {.builder = builder, .kind = kind};
    builder->times.count = builder->frames.count = 0;
    sort_lanes(&it, block, tracks);
    gather_keys(&it);
    if (it.keys.count)
        add_keys(&it);
    else
        add_frame(&it, &it.still);
    ag_array_free(builder->reporter->memory, &it.keys);
    if (ag_build_failed(builder)) return (ag_strip){0};
    if (kind == AG_TRACK_ROTATION) ag_orient_frames(builder, block, it.cubic);
    ag_strip strip = {.timeline = builder->times.count ? keep_timeline(&it, earlier, earlier_count) : NULL};
    strip.frames = ag_keep_copy(builder, builder->frames.items, builder->frames.count, AG_POSE_ALIGNMENT);
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++)
        if (tracks[lane]) strip.tracked |= (uint16_t)(1U << lane);
    return strip;
}
