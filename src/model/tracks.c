/* Interpolates a track's keys, and tells whether a track is constant. */
#include "model/tracks.h"

/* The relative ones are fractions of the largest number in a track's first key. */
#define RELATIVE_ROUNDING 1e-6F
#define RELATIVE_NOISE 1e-5F
#define ABSOLUTE_NOISE 1e-4F
/* A tangent is noise if it takes 0.01 s or more to move the value by the noise. */
#define NOISE_PER_SECOND 100
/* Seconds. It keeps `keys_per_second` finite when all keys have one time. */
#define MIN_TIMELINE_LENGTH 1e-9F

const float ag_filler_times[1] = {0};

ag_timeline ag_timeline_of(const float *times, uint32_t count, bool cubic) {
    const float length = ag_max_float(times[count - 1] - times[0], MIN_TIMELINE_LENGTH);
    return (ag_timeline){times, count, (float)(count - 1) / length, cubic};
}

ag_key_pair ag_find_keys(const ag_track_source *track, uint32_t width, double time, ag_jump_side side) {
    AG_ASSERT(track->key_count > 0);
    const uint32_t passed = ag_count_keys_passed(track->times, track->key_count, time, side),
                   key = passed ? passed - 1 : 0;
    const float *value = ag_key_value(track, width, key);
    const bool cubic = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
    if (!passed || passed == track->key_count || track->interpolation == AG_INTERPOLATION_STEP)
        return (ag_key_pair){value, value, 0, 0, width, cubic};
    const float *next = ag_key_value(track, width, passed);
    const double start = track->times[key], end = track->times[passed];
    if (time == end) return (ag_key_pair){next, next, 0, 0, width, cubic};
    return (ag_key_pair){value, next, (time - start) / (end - start), end - start, width, cubic};
}

double ag_interpolate_part(const ag_key_pair *keys, uint32_t part) {
    const double from = keys->from[part], to = keys->to[part], t = keys->fraction;
    if (!keys->cubic) return from + (to - from) * t;
    const double out = keys->from[keys->width + part], in = (keys->to - keys->width)[part];
    return from + (to - from) * t * t * (3 - 2 * t) + keys->seconds * t * (1 - t) * (out * (1 - t) - in * t);
}

ag_quaternion ag_joint_track_value(const ag_track_source *track, double time, ag_jump_side side) {
    const ag_key_pair keys = ag_find_keys(track, ag_joint_track_width(track->kind), time, side);
    const bool is_rotation = track->kind == AG_TRACK_ROTATION;
    if (is_rotation && !keys.cubic) {
        const ag_quaternion from = ag_quaternion_of(keys.from), to = ag_quaternion_of(keys.to);
        if (keys.fraction == 0) return ag_normalized(from);
        return ag_slerp(ag_normalized(from), ag_normalized(to), keys.fraction);
    }
    return (ag_quaternion){
        {ag_interpolate_part(&keys, 0), ag_interpolate_part(&keys, 1), ag_interpolate_part(&keys, 2)},
        is_rotation ? ag_interpolate_part(&keys, 3) : 0};
}

static float first_key_magnitude(const ag_track_source *track, uint32_t width) {
    float size = 0;
    for (uint32_t i = 0; i < width; i++) size = ag_max_float(size, fabsf(ag_key_value(track, width, 0)[i]));
    return size;
}

static bool leaves_first_value(const ag_track_source *track, uint32_t width, float tolerance, float slope_tolerance) {
    const float *first = ag_key_value(track, width, 0);
    const bool has_tangents = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
    for (uint32_t key = 1; key < track->key_count; key++) {
        const float *value = ag_key_value(track, width, key), *before = ag_key_value(track, width, key - 1);
        for (uint32_t i = 0; i < width; i++) {
            if (fabsf(value[i] - first[i]) > tolerance) return true;
            if (has_tangents && ag_max_float(fabsf(before[width + i]), fabsf((value - width)[i])) > slope_tolerance)
                return true;
        }
    }
    return false;
}

bool ag_track_varies(const ag_track_source *track, uint32_t width) {
    return leaves_first_value(track, width, first_key_magnitude(track, width) * RELATIVE_ROUNDING, 0);
}

bool ag_track_moves(const ag_track_source *track, uint32_t width) {
    const float tolerance = ABSOLUTE_NOISE + first_key_magnitude(track, width) * RELATIVE_NOISE;
    return leaves_first_value(track, width, tolerance, tolerance * NOISE_PER_SECOND);
}
