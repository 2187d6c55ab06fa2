/* Samples a track from its own keys, by the formulas of glTF. That serves curves in every frame, and joints while
 * their track blocks are built. */
#ifndef AG_MODEL_TRACKS_H
#define AG_MODEL_TRACKS_H

#include "model/geometry.h"
#include "model/model.h"

/* Which value to take at the very time of a step, or of two keys with the same time. */
typedef enum ag_jump_side { AG_AFTER_JUMP, AG_BEFORE_JUMP } ag_jump_side;

/* The two keys that a time lies between. Outside the track, and at a step, both are the same key. */
typedef struct ag_key_pair {
    const float *from, *to; /* the keys' values */
    double fraction;        /* of the way from one to the other, from 0 to 1 */
    double seconds;         /* between them */
    uint32_t width;         /* numbers in a value */
    bool cubic;
} ag_key_pair;

ag_key_pair ag_find_keys(const ag_track_source *track, uint32_t width, double time, ag_jump_side side);
double ag_interpolate_part(const ag_key_pair *keys, uint32_t part);
/* A translation or a scale is returned in `xyz`. The keys of a rotation are normalised first, unless the track is a
 * spline. */
ag_quaternion ag_joint_track_value(const ag_track_source *track, double time, ag_jump_side side);

/* A filler is a track of one key that stands for a library's rest pose, where that is not the body's. It counts as
 * missing, so lower layers show through it. It is known by having these as its `times`. */
extern const float ag_filler_times[1];
static inline bool ag_is_filler(const ag_track_source *track) { return track->times == ag_filler_times; }

/* Whether any value differs from the first by more than rounding. */
bool ag_track_varies(const ag_track_source *track, uint32_t width);
/* Whether any value differs from the first by more than an exporter's noise. */
bool ag_track_moves(const ag_track_source *track, uint32_t width);

/* A spline's key is three values: the tangent in, the value and the tangent out. */
static inline size_t ag_floats_per_key(const ag_track_source *track, uint32_t width) {
    return (size_t)width * (track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
}

static inline const float *ag_key_value(const ag_track_source *track, uint32_t width, uint32_t key) {
    return track->values + key * ag_floats_per_key(track, width) +
           (track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? width : 0);
}

static inline uint32_t ag_joint_track_width(ag_track_kind kind) { return kind == AG_TRACK_ROTATION ? 4 : 3; }

/* How many numbers a track animates. */
static inline uint32_t ag_track_width(const ag_model_source *source, const ag_track_source *track) {
    if (track->kind != AG_TRACK_CURVE) return ag_joint_track_width(track->kind);
    return track->part_count ? track->part_count : source->curves[track->target].width;
}

/* It refers to the sorted `times`, of which there is at least one. */
ag_timeline ag_timeline_of(const float *times, uint32_t count, bool cubic);

/* Counts the sorted `times` that are before `time`, and with AG_AFTER_JUMP also those that equal it. */
AG_INLINE uint32_t ag_count_keys_passed(const float *times, uint32_t count, double time, ag_jump_side side) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (side == AG_AFTER_JUMP ? (double)times[middle] <= time : (double)times[middle] < time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#endif
