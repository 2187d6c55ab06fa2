/* Samples a track block, several lanes at once. */
#ifndef AG_POSE_WIDE_SAMPLE_H
#define AG_POSE_WIDE_SAMPLE_H

#include "model/tracks.h"
#include "pose/wide_rows.h"

/* Where a time lies on a timeline. */
typedef struct cursor {
    const ag_timeline *timeline;
    size_t frame;   /* of the key at or before the time */
    size_t next;    /* 1; or 0 outside the timeline, so that all frames that are read are that one */
    float fraction; /* of the way to the next key */
    /* A slerp's series for each of its ends; or, in the first row, the weights of a cubic's frames. */
    float terms[2][4];
} cursor;

/* sin(t a) / sin(a) as a series in cos(a) - 1, after D. Eberly, "A fast and accurate algorithm for computing SLERP". */
AG_INLINE void find_slerp_terms(float t, float terms[4]) {
    terms[0] = t * (1 / AG_SHORT_ONE);
    terms[1] = terms[0] * ((t * t - 1) * (1.0F / 3));
    terms[2] = terms[1] * ((t * t - 4) * (1.0F / 10));
    terms[3] = terms[2] * ((t * t - 9) * (1.0F / 21));
}

/* The Lagrange weights of a cubic through four points at 0, 1/3, 2/3 and 1. */
AG_INLINE void find_cubic_weights(float t, float weights[4]) {
    const float a = 3 * t, b = a - 1, c = a - 2, d = a - 3;
    weights[0] = b * c * d / -6;
    weights[1] = a * c * d / 2;
    weights[2] = a * b * d / -2;
    weights[3] = a * b * c / 6;
}

/* Keys are mostly evenly spaced, so a guess usually spares the binary search. */
AG_INLINE void seek(cursor *at, const ag_timeline *timeline, float time) {
    const float *times = timeline->times;
    const uint32_t last = timeline->count - 1;
    uint32_t key = time < times[0] ? 0 : last;
    at->timeline = timeline;
    at->next = time >= times[0] && time < times[last];
    at->fraction = 0;
    if (AG_LIKELY(at->next)) {
        key = (uint32_t)ag_min_float((time - times[0]) * timeline->keys_per_second, (float)last);
        if (AG_UNLIKELY(key >= last || time < times[key] || time >= times[key + 1]))
            key = ag_count_keys_passed(times, last, time, AG_AFTER_JUMP) - 1;
        AG_ASSERT(key < last);
        at->fraction = (time - times[key]) / (times[key + 1] - times[key]);
    }
    at->frame = timeline->cubic ? (size_t)key * AG_CUBIC_FRAMES_PER_KEY : key;
    if (timeline->cubic) {
        find_cubic_weights(at->fraction, at->terms[0]);
    } else {
        find_slerp_terms(1 - at->fraction, at->terms[0]);
        find_slerp_terms(at->fraction, at->terms[1]);
    }
}

AG_INLINE void seek_track_block(cursor *at, const ag_track_block *track_block, float time) {
    if (track_block->timeline && track_block->timeline != at->timeline) seek(at, track_block->timeline, time);
}

/* This and read_rotation need a cursor that seek_track_block has moved for the same track block. */
AG_INLINE wide3 read_vector(const ag_track_block *track_block, const cursor *at, size_t lane) {
    const float *frame = (const float *)track_block->frames + lane;
    if (!track_block->timeline) return load3(frame);
    const size_t step = at->next * 3 * ROW;
    frame += at->frame * 3 * ROW;
    const wide3 from = load3(frame);
    if (AG_LIKELY(!track_block->timeline->cubic))
        return plus3(from, minus3(load3(frame + step), from), wide_set(at->fraction));
    wide3 sum = from;
    for (size_t i = 1; i < 4; i++) sum = plus3(sum, minus3(load3(frame + i * step), from), wide_set(at->terms[0][i]));
    return sum;
}

/* `x` is the cosine of the angle between the two quaternions, less 1. The weight also scales 16-bit values to 1. */
AG_INLINE wide slerp_weight(const float terms[4], wide x) {
    const wide high = wide_mul_add(wide_mul_add(wide_set(terms[3]), x, wide_set(terms[2])), x, wide_set(terms[1]));
    return wide_mul_add(high, x, wide_set(terms[0]));
}

AG_INLINE wide4 read_rotation(const ag_track_block *track_block, const cursor *at, size_t lane) {
    const int16_t *shorts = (const int16_t *)track_block->frames + lane;
    if (!track_block->timeline) return times4(load4_shorts(shorts), wide_set(1 / AG_SHORT_ONE));
    const size_t first = at->frame * 4 * ROW, step = at->next * 4 * ROW;
    if (AG_LIKELY(!track_block->timeline->cubic)) {
        const wide4 from = load4_shorts(shorts + first), to = load4_shorts(shorts + first + step);
        const wide x = wide_mul_add(dot4(from, to), wide_set(1 / (AG_SHORT_ONE * AG_SHORT_ONE)), wide_set(-1));
        return plus4(times4(from, slerp_weight(at->terms[0], x)), to, slerp_weight(at->terms[1], x));
    }
    const float *frame = (const float *)track_block->frames + lane + first;
    wide4 sum = times4(load4(frame), wide_set(at->terms[0][0]));
    for (size_t i = 1; i < 4; i++) sum = plus4(sum, load4(frame + i * step), wide_set(at->terms[0][i]));
    return unit4(sum);
}

#endif
