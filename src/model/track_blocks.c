/* Resamples the tracks of 16 joints onto one timeline, so that sampling needs one search and then only straight loads.
 *
 * Nothing is lost by the extra keys: part of a line is a line, part of a slerp is a slerp, and part of a spline is
 * the cubic through four of its points. A step becomes two frames at one time. */
#include "base/sort.h"
#include "model/build.h"

#include <string.h>

/* The dot product of rotations a quarter turn apart. The kernel's slerp is accurate only up to there, so a longer
 * arc gets a key in its middle. */
#define MIN_SLERP_DOT 0.7071

/* Seconds. It keeps `keys_per_second` finite when all keys have one time. */
#define MIN_TIMELINE_LENGTH 1e-9F
/* How many of the preceding track blocks are searched for an equal timeline. */
enum { MAX_TIMELINES_TRIED = 6 };

typedef struct frame {
    ag_quaternion lanes[AG_BLOCK_JOINTS];
} frame;

typedef struct resampler {
    ag_model_builder *builder;
    const ag_track_source *moving[AG_BLOCK_JOINTS]; /* NULL for a lane that is constant */
    frame constant;                                 /* the values of the constant lanes */
    frame last;                                     /* the frame that was added last */
    ag_array key_times;                             /* floats: those of all moving tracks, sorted, with repeats */
    ag_track_kind kind;
    bool may_jump; /* some moving track has steps, or two keys at one time */
    bool cubic;    /* some moving track is a spline */
} resampler;

static ag_quaternion value_at(const resampler *job, const ag_track_source *track, double time, ag_jump_side side) {
    return ag_joint_track_value(track, time, side, job->builder->has_unit_rotations);
}

static bool is_slerped(const resampler *job, uint32_t lane) {
    return job->kind == AG_TRACK_ROTATION && job->moving[lane] &&
           job->moving[lane]->interpolation != AG_INTERPOLATION_CUBIC_SPLINE;
}

/* Of the two quaternions of a rotation, a slerped lane takes the one that is nearer to the last frame's. */
static void find_frame(const resampler *job, double time, ag_jump_side side, frame *found) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        ag_quaternion value =
            job->moving[lane] ? value_at(job, job->moving[lane], time, side) : job->constant.lanes[lane];
        if (is_slerped(job, lane) && ag_quaternion_dot(value, job->last.lanes[lane]) < 0)
            value = ag_quaternion_scaled(value, -1);
        found->lanes[lane] = value;
    }
}

static void add_frame(resampler *job, const frame *added) {
    ag_model_builder *builder = job->builder;
    const size_t size = ag_frame_bytes(job->kind, job->cubic);
    if (!ag_within_budget(builder, (uint64_t)builder->bytes_taken + builder->frames.count + size)) return;
    void *appended = AG_APPEND(builder->reporter->memory, &builder->frames, char, size);
    for (uint32_t lane = 0; appended && lane < AG_BLOCK_JOINTS; lane++)
        ag_set_frame_value(appended, job->kind, job->cubic, 0, lane, added->lanes[lane]);
    job->last = *added;
}

/* Adds a key with its frame. On a cubic timeline, the two frames since the previous key come first. */
static void add_time(resampler *job, float time, ag_jump_side side) {
    ag_array *times = &job->builder->times;
    const double before = times->count ? AG_ITEMS(*times, float)[times->count - 1] : 0;
    frame found;
    for (int third = job->cubic && times->count ? 1 : 3; third <= 3; third++) {
        find_frame(job, third == 3 ? (double)time : before + ((double)time - before) * third / 3, side, &found);
        add_frame(job, &found);
    }
    AG_PUSH(job->builder->reporter->memory, times, time);
}

static bool has_long_arc(const resampler *job, float time) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++)
        if (is_slerped(job, lane) && fabs(ag_quaternion_dot(value_at(job, job->moving[lane], time, AG_BEFORE_JUMP),
                                                            job->last.lanes[lane])) < MIN_SLERP_DOT)
            return true;
    return false;
}

static bool has_jump(const resampler *job, float time) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        if (!job->moving[lane]) continue;
        const uint32_t width = ag_joint_track_width(job->kind);
        const ag_key_pair before = ag_find_keys(job->moving[lane], width, time, AG_BEFORE_JUMP);
        if (memcmp(before.from, ag_find_keys(job->moving[lane], width, time, AG_AFTER_JUMP).from,
                   width * sizeof(float)) != 0)
            return true;
    }
    return false;
}

static void add_keys(resampler *job) {
    const float *keys = job->key_times.items;
    for (uint32_t i = 0; i < job->key_times.count && !ag_build_failed(job->builder); i++) {
        if (i && keys[i] == keys[i - 1]) continue;
        if (i && has_long_arc(job, keys[i])) add_time(job, keys[i - 1] + (keys[i] - keys[i - 1]) / 2, AG_BEFORE_JUMP);
        add_time(job, keys[i], AG_BEFORE_JUMP);
        if (job->may_jump && has_jump(job, keys[i])) add_time(job, keys[i], AG_AFTER_JUMP);
    }
}

static bool is_earlier(const void *a, const void *b) { return *(const float *)a < *(const float *)b; }

/* Most tracks have the same times as the track before, and are skipped. */
static void collect_key_times(resampler *job) {
    const ag_track_source *before = NULL;
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        const ag_track_source *track = job->moving[lane];
        if (!track) continue;
        job->cubic |= track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
        job->may_jump |= track->interpolation == AG_INTERPOLATION_STEP;
        const size_t size = track->key_count * sizeof(float);
        if (before && before->key_count == track->key_count && !memcmp(before->times, track->times, size)) continue;
        ag_array_extend(job->builder->reporter->memory, &job->key_times, track->times, sizeof(float), track->key_count);
        for (uint32_t key = 1; key < track->key_count; key++)
            job->may_jump |= track->times[key] == track->times[key - 1];
        before = track;
    }
    if (before && before->key_count < job->key_times.count)
        ag_sort(job->key_times.items, job->key_times.count, sizeof(float), is_earlier);
}

/* Sharing saves time as well as memory: sampling searches a timeline only if the previous track block had another. */
static const ag_timeline *share_or_copy_timeline(resampler *job, const ag_track_block *earlier,
                                                 uint32_t earlier_count) {
    const float *times = job->builder->times.items;
    const uint32_t count = job->builder->times.count;
    for (uint32_t i = 0; i < earlier_count && i < MAX_TIMELINES_TRIED; i++) {
        const ag_timeline *other = earlier[earlier_count - 1 - i].timeline;
        if (other && other->count == count && other->cubic == job->cubic &&
            !memcmp(other->times, times, count * sizeof *times))
            return other;
    }
    const ag_timeline timeline = {ag_model_copy(job->builder, times, count * sizeof *times, 1), count,
                                  (float)(count - 1) / ag_max_float(times[count - 1] - times[0], MIN_TIMELINE_LENGTH),
                                  job->cubic};
    return ag_model_copy(job->builder, &timeline, sizeof timeline, 1);
}

static ag_quaternion constant_value(const resampler *job, ag_joint joint, const ag_track_source *track) {
    const ag_transform rest = ag_get_lane(job->builder->model->rest, joint);
    const ag_quaternion value = track ? value_at(job, track, 0, AG_BEFORE_JUMP) : ag_transform_part(&rest, job->kind);
    const bool is_unit =
        job->builder->has_unit_rotations && track && track->interpolation != AG_INTERPOLATION_CUBIC_SPLINE;
    return job->kind == AG_TRACK_ROTATION && !is_unit ? ag_normalized(value) : value;
}

static void classify_lanes(resampler *job, uint32_t block, const ag_track_source *const *tracks) {
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++) {
        if (tracks[lane] && ag_track_varies(tracks[lane], ag_joint_track_width(job->kind)))
            job->moving[lane] = tracks[lane];
        else
            job->constant.lanes[lane] = constant_value(job, block * AG_BLOCK_JOINTS + lane, tracks[lane]);
    }
}

ag_track_block ag_build_track_block(ag_model_builder *builder, uint32_t block, ag_track_kind kind,
                                    const ag_track_source *const *tracks, const ag_track_block *earlier,
                                    uint32_t earlier_count) {
    resampler job = {.builder = builder, .kind = kind};
    builder->times.count = builder->frames.count = 0;
    classify_lanes(&job, block, tracks);
    collect_key_times(&job);
    if (job.key_times.count)
        add_keys(&job);
    else
        add_frame(&job, &job.constant);
    ag_array_free(builder->reporter->memory, &job.key_times);
    if (ag_build_failed(builder)) return (ag_track_block){0};
    if (kind == AG_TRACK_ROTATION) ag_orient_frames(builder, block, job.cubic);
    ag_track_block track_block = {
        .timeline = builder->times.count ? share_or_copy_timeline(&job, earlier, earlier_count) : NULL};
    track_block.frames = ag_model_copy(builder, builder->frames.items, builder->frames.count, AG_POSE_ALIGNMENT);
    AG_ASSERT(ag_build_failed(builder) ||
              builder->frames.count == ag_frame_count(track_block.timeline) * ag_frame_bytes(kind, job.cubic));
    for (uint32_t lane = 0; lane < AG_BLOCK_JOINTS; lane++)
        if (tracks[lane] && !ag_is_filler(tracks[lane])) track_block.track_bits |= (uint16_t)(1U << lane);
    return track_block;
}
