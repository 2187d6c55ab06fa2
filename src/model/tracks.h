/* A track's value at a time, by the formulas of glTF. Curves are sampled so, and the strips of joints are made so. */
#ifndef AG_MODEL_TRACKS_H
#define AG_MODEL_TRACKS_H

#include "model/geometry.h"
#include "model/model.h"

/* At a jump, the value that leads up to it, or the one that holds from then on. */
typedef enum ag_side { AG_FROM_THEN_ON, AG_UP_TO_THEN } ag_side;

/* Where a time lies in a track. */
typedef struct ag_key_pair {
    const float *from, *to; /* the keys' values */
    double share, seconds;  /* of the way between them, and its length */
    uint32_t width;
    bool cubic;
} ag_key_pair;

ag_key_pair ag_find_keys(const ag_track_source *track, uint32_t width, double time, ag_side side);
double ag_part_between(const ag_key_pair *keys, uint32_t part);
/* That of a spline is not normalised. */
ag_quaternion ag_rotation_between(const ag_key_pair *keys);

/* Whether any value differs from the first by more than rounding. */
bool ag_track_varies(const ag_track_source *track, uint32_t width);
/* The same, by more than an exporter's noise. */
bool ag_track_moves(const ag_track_source *track, uint32_t width);

static inline size_t ag_floats_per_key(const ag_track_source *track, uint32_t width) {
    return (size_t)width * (track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
}

static inline const float *ag_key_value(const ag_track_source *track, uint32_t width, uint32_t key) {
    return track->values + key * ag_floats_per_key(track, width) +
           (track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE ? width : 0);
}

static inline uint32_t ag_joint_track_width(ag_track_kind kind) { return kind == AG_TRACK_ROTATION ? 4 : 3; }

/* How many numbers a track moves. */
static inline uint32_t ag_track_width(const ag_model_source *source, const ag_track_source *track) {
    if (track->kind != AG_TRACK_CURVE) return ag_joint_track_width(track->kind);
    return track->part_count ? track->part_count : source->curves[track->target].width;
}

/* How many of some times in order come before `time`, or are at it if `side` is AG_FROM_THEN_ON. */
AG_INLINE uint32_t ag_count_passed(const float *times, uint32_t count, double time, ag_side side) {
    uint32_t low = 0;
    while (low < count) {
        const uint32_t middle = low + (count - low) / 2;
        if (side == AG_FROM_THEN_ON ? (double)times[middle] <= time : (double)times[middle] < time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#endif
