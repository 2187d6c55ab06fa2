/* A strip's value at a time, over the wide type. */
#ifndef AG_POSE_WIDE_SAMPLE_H
#define AG_POSE_WIDE_SAMPLE_H

#include "model/tracks.h"
#include "pose/wide_rows.h"

/* Where a time lies on a timeline. */
typedef struct cursor {
    const ag_timeline *timeline;
    size_t frame, next; /* `next` is 1, or 0 outside the timeline */
    float share;
    float terms[2][4]; /* of a slerp, for each end; or in the first row the weights of a cubic's four frames */
} cursor;

/* sin(t a) / sin(a) as a series in cos(a) - 1, after D. Eberly, "A fast and accurate algorithm for computing SLERP". */
AG_INLINE void find_slerp_terms(float t, float terms[4]) {
    terms[0] = t * (1 / AG_SHORT_ONE);
    terms[1] = terms[0] * ((t * t - 1) * (1.0F / 3));
    terms[2] = terms[1] * ((t * t - 4) * (1.0F / 10));
    terms[3] = terms[2] * ((t * t - 9) * (1.0F / 21));
}

/* Lagrange's, for points at the thirds. */
AG_INLINE void find_cubic_weights(float t, float weights[4]) {
    const float a = 3 * t, b = a - 1, c = a - 2, d = a - 3;
    weights[0] = b * c * d / -6;
    weights[1] = a * c * d / 2;
    weights[2] = a * b * d / -2;
    weights[3] = a * b * c / 6;
}

/* Keys are mostly even, so a guess spares the search. */
AG_INLINE void seek(cursor *at, const ag_timeline *timeline, float time) {
    const float *times = timeline->times;
    const uint32_t last = timeline->count - 1;
    uint32_t key = time < times[0] ? 0 : last;
    at->timeline = timeline;
    at->next = time >= times[0] && time < times[last];
    at->share = 0;
    if (AG_LIKELY(at->next)) {
        key = (uint32_t)ag_min_float((time - times[0]) * timeline->per_second, (float)last);
        if (AG_UNLIKELY(key >= last || time < times[key] || time >= times[key + 1]))
            key = ag_count_passed(times, last, time, AG_FROM_THEN_ON) - 1;
        at->share = (time - times[key]) / (times[key + 1] - times[key]);
    }
    at->frame = timeline->cubic ? (size_t)key * 3 : key;
    if (timeline->cubic) {
        find_cubic_weights(at->share, at->terms[0]);
    } else {
        find_slerp_terms(1 - at->share, at->terms[0]);
        find_slerp_terms(at->share, at->terms[1]);
    }
}

AG_INLINE void follow(cursor *at, const ag_strip *strip, float time) {
    if (strip->timeline && strip->timeline != at->timeline) seek(at, strip->timeline, time);
}

/* Both read where `follow` has put the cursor. */
AG_INLINE wide3 read_vector(const ag_strip *strip, const cursor *at, size_t lane) {
    const float *frame = (const float *)strip->frames + lane;
    if (!strip->timeline) return load3(frame);
    const size_t step = at->next * 3 * ROW;
    frame += at->frame * 3 * ROW;
    const wide3 from = load3(frame);
    if (AG_LIKELY(!strip->timeline->cubic)) return plus3(from, minus3(load3(frame + step), from), wide_set(at->share));
    wide3 sum = from;
    for (size_t i = 1; i < 4; i++) sum = plus3(sum, minus3(load3(frame + i * step), from), wide_set(at->terms[0][i]));
    return sum;
}

AG_INLINE wide slerp_weight(const float terms[4], wide x) {
    const wide high = wide_mul_add(wide_mul_add(wide_set(terms[3]), x, wide_set(terms[2])), x, wide_set(terms[1]));
    return wide_mul_add(high, x, wide_set(terms[0]));
}

AG_INLINE wide4 read_rotation(const ag_strip *strip, const cursor *at, size_t lane) {
    const int16_t *shorts = (const int16_t *)strip->frames + lane;
    if (!strip->timeline) return times4(load4_shorts(shorts), wide_set(1 / AG_SHORT_ONE));
    const size_t first = at->frame * 4 * ROW, step = at->next * 4 * ROW;
    if (AG_LIKELY(!strip->timeline->cubic)) {
        const wide4 from = load4_shorts(shorts + first), to = load4_shorts(shorts + first + step);
        const wide x = wide_mul_add(dot4(from, to), wide_set(1 / (AG_SHORT_ONE * AG_SHORT_ONE)), wide_set(-1));
        return plus4(times4(from, slerp_weight(at->terms[0], x)), to, slerp_weight(at->terms[1], x));
    }
    const float *frame = (const float *)strip->frames + lane + first;
    wide4 sum = times4(load4(frame), wide_set(at->terms[0][0]));
    for (size_t i = 1; i < 4; i++) sum = plus4(sum, load4(frame + i * step), wide_set(at->terms[0][i]));
    return unit4(sum);
}

#endif
