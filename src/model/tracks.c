#include "model/tracks.h"

ag_key_pair ag_find_keys(const ag_track_source *track, uint32_t width, double time, ag_side side) {
    const uint32_t passed = ag_count_passed(track->times, track->key_count, time, side), key = passed ? passed - 1 : 0;
    const float *value = ag_key_value(track, width, key);
    const bool cubic = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
    if (!passed || passed == track->key_count || track->interpolation == AG_INTERPOLATION_STEP)
        return (ag_key_pair){value, value, 0, 0, width, cubic};
    const float *next = ag_key_value(track, width, passed);
    const double start = track->times[key], end = track->times[passed];
    if (time == end) return (ag_key_pair){next, next, 0, 0, width, cubic};
    return (ag_key_pair){value, next, (time - start) / (end - start), end - start, width, cubic};
}

double ag_part_between(const ag_key_pair *keys, uint32_t part) {
    const double from = keys->from[part], to = keys->to[part], t = keys->share;
    if (!keys->cubic) return from + (to - from) * t;
    const double out = keys->from[keys->width + part], in = (keys->to - keys->width)[part];
    return from + (to - from) * t * t * (3 - 2 * t) + keys->seconds * t * (1 - t) * (out * (1 - t) - in * t);
}

ag_quaternion ag_rotation_between(const ag_key_pair *keys) {
    if (keys->cubic)
        return (ag_quaternion){{ag_part_between(keys, 0), ag_part_between(keys, 1), ag_part_between(keys, 2)},
                               ag_part_between(keys, 3)};
    const ag_quaternion from = ag_quaternion_of(keys->from);
    return keys->share == 0 ? ag_unit(from) : ag_slerp(ag_unit(from), ag_unit(ag_quaternion_of(keys->to)), keys->share);
}

static float size_of(const ag_track_source *track, uint32_t width) {
    float size = 0;
    for (uint32_t i = 0; i < width; i++) size = ag_max_float(size, fabsf(ag_key_value(track, width, 0)[i]));
    return size;
}

static bool strays(const ag_track_source *track, uint32_t width, float most, float most_slope) {
    const float *first = ag_key_value(track, width, 0);
    const bool has_tangents = track->interpolation == AG_INTERPOLATION_CUBIC_SPLINE;
    for (uint32_t key = 1; key < track->key_count; key++) {
        const float *value = ag_key_value(track, width, key), *before = ag_key_value(track, width, key - 1);
        for (uint32_t i = 0; i < width; i++) {
            if (fabsf(value[i] - first[i]) > most) return true;
            if (has_tangents && ag_max_float(fabsf(before[width + i]), fabsf((value - width)[i])) > most_slope)
                return true;
        }
    }
    return false;
}

bool ag_track_varies(const ag_track_source *track, uint32_t width) {
    return strays(track, width, size_of(track, width) * 1e-6F, 0);
}

bool ag_track_moves(const ag_track_source *track, uint32_t width) {
    const float most = 1e-4F + size_of(track, width) * 1e-5F;
    return strays(track, width, most, most * 100);
}
