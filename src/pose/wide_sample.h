/* Samples the tracks of a group side by side. */
#ifndef AG_POSE_WIDE_SAMPLE_H
#define AG_POSE_WIDE_SAMPLE_H

#include "base/quad.h"
#include "base/wide_packed.h"
#include "model/track_groups.h"
#include "model/tracks.h"
#include "pose/wide_rows.h"

enum { SLERP_TERMS = 5 };

/* Where a time lies on a timeline. */
typedef struct cursor {
    const ag_timeline *timeline;
    size_t frame;   /* of the key at or before the time */
    size_t next;    /* 1; or 0 outside the timeline, so that all frames that are read are that one */
    float fraction; /* of the way to the next key */
    /* A slerp's series for each of its ends; or, in the first row, the weights of a cubic's frames. */
    float terms[2][SLERP_TERMS];
} cursor;

/* sin(t a) / sin(a) as a series in cos(a) - 1, after D. Eberly, "A fast and accurate algorithm for computing SLERP".
 * The last term is enlarged to stand for the rest. Up to a quarter turn, the error is 3e-7 radians. */
AG_INLINE void find_slerp_terms(float t, float terms[SLERP_TERMS]) {
    /* Term k is the one before it times a factor, (t t - k k) / (k (2 k + 1)). The lanes are the terms 1 to 4, so each
     * quad has its factor in the lanes from k on, and 1 in those before. */
    const float last = 1.145F / 36;
    const ag_quad square = ag_quad_all(t * t);
    const ag_quad first = ag_quad_all((t * t - 1) * t * (1.0F / 3));
    const ag_quad second = ag_quad_mul_add(square, ag_quad_of(0, 0.1F, 0.1F, 0.1F), ag_quad_of(1, -0.4F, -0.4F, -0.4F));
    const ag_quad third =
        ag_quad_mul_add(square, ag_quad_of(0, 0, 1.0F / 21, 1.0F / 21), ag_quad_of(1, 1, -9.0F / 21, -9.0F / 21));
    const ag_quad fourth = ag_quad_mul_add(square, ag_quad_of(0, 0, 0, last), ag_quad_of(1, 1, 1, -16 * last));
    terms[0] = t;
    ag_quad_store(terms + 1, ag_quad_mul(first, ag_quad_mul(ag_quad_mul(second, third), fourth)));
}

/* The Lagrange weights of a cubic through four points at 0, 1/3, 2/3 and 1. */
AG_INLINE void find_cubic_weights(float t, float weights[4]) {
    const float a = 3 * t, b = a - 1, c = a - 2, d = a - 3;
    weights[0] = b * c * d / -6;
    weights[1] = a * c * d / 2;
    weights[2] = a * b * d / -2;
    weights[3] = a * b * c / 6;
}

/* The last of `count` keys that is at or before `time`, which the first must be. The steps do not branch on the times,
 * since the processor would guess half of those branches wrong. */
AG_INLINE uint32_t search_keys(const float *times, uint32_t count, float time) {
    uint32_t key = 0;
    for (; count > 1; count -= count / 2) key = times[key + count / 2] <= time ? key + count / 2 : key;
    return key;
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
            key = search_keys(times, last, time);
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

/* ---- Decoding ---- */

/* As many tracks of a group as a vector holds. The format and the kind are constants, so that branches on them fold. */
typedef struct slice {
    const ag_track_group *group;
    ag_key_format format;
    ag_track_kind kind;  /* a scale counts as a translation */
    size_t count, first; /* the group's tracks, and the first of the slice */
    wide_mask is_used;
} slice;

AG_INLINE bool has_several_slices(void) { return (int)WIDE_LANES < (int)AG_GROUP_TRACKS; }
AG_INLINE bool has_four_parts(const slice *of) { return ag_stored_parts(of->format, of->kind) == 4; }

/* The lanes past the group's end are cleared. They hold other data, which as floats could be slow to compute with. */
AG_INLINE wide4 load_float_rows(const slice *of, const void *rows) {
    const float *at = (const float *)rows + of->first;
    return (wide4){wide_keep(of->is_used, wide_load(at)), wide_keep(of->is_used, wide_load(at + of->count)),
                   wide_keep(of->is_used, wide_load(at + 2 * of->count)),
                   has_four_parts(of) ? wide_keep(of->is_used, wide_load(at + 3 * of->count)) : wide_set(0)};
}

AG_INLINE wide load_number_row(const slice *of, const void *rows, size_t row) {
    const size_t at = row * of->count + of->first;
    if (of->format == AG_FORMAT_11_BITS)
        return wide_load_field((const uint32_t *)rows + of->first, (int)row * AG_FIELD_BITS, (1 << AG_FIELD_BITS) - 1);
    return of->format == AG_FORMAT_8_BITS ? wide_load_bytes((const uint8_t *)rows + at)
                                          : wide_load_halves((const uint16_t *)rows + at);
}

AG_INLINE wide4 load_numbers(const slice *of, size_t frame) {
    const void *rows = of->group->data + ag_frame_offset(of->format, of->kind, of->count, frame);
    if (of->format == AG_FORMAT_FLOATS) return load_float_rows(of, rows);
    return (wide4){load_number_row(of, rows, 0), load_number_row(of, rows, 1), load_number_row(of, rows, 2),
                   has_four_parts(of) ? load_number_row(of, rows, 3) : wide_set(0)};
}

AG_INLINE wide4 parts_of(const slice *of, wide4 numbers) {
    if (of->format == AG_FORMAT_FLOATS) return numbers;
    const uint8_t *ranges = of->group->data;
    const wide4 steps = load_float_rows(of, ranges),
                bases = load_float_rows(of, ranges + of->count * ag_range_bytes(of->format, of->kind) / 2);
    return (wide4){wide_mul_add(numbers.x, steps.x, bases.x), wide_mul_add(numbers.y, steps.y, bases.y),
                   wide_mul_add(numbers.z, steps.z, bases.z), wide_mul_add(numbers.w, steps.w, bases.w)};
}

AG_INLINE wide4 minus4(wide4 a, wide4 b) {
    return (wide4){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z), wide_sub(a.w, b.w)};
}

AG_INLINE wide4 sample_line(const slice *of, const cursor *at) {
    const wide4 from = load_numbers(of, at->frame);
    return parts_of(of, plus4(from, minus4(load_numbers(of, at->frame + at->next), from), wide_set(at->fraction)));
}

AG_INLINE wide4 sample_cubic(const slice *of, const cursor *at) {
    const wide4 from = load_numbers(of, at->frame);
    wide4 sum = from;
    for (size_t i = 1; i < 4; i++)
        sum = plus4(sum, minus4(load_numbers(of, at->frame + i * at->next), from), wide_set(at->terms[0][i]));
    return of->kind == AG_TRACK_ROTATION ? unit4(parts_of(of, sum)) : parts_of(of, sum);
}

/* The first three terms. `x` is the cosine of the angle between the two quaternions, less 1. */
AG_INLINE wide short_slerp_weight(const float terms[SLERP_TERMS], wide x) {
    return wide_mul_add(wide_set(terms[2]), wide_mul(x, x), wide_mul_add(wide_set(terms[1]), x, wide_set(terms[0])));
}

/* All the terms, in an order that lets the processor work on several at once. */
AG_INLINE wide slerp_weight(const float terms[SLERP_TERMS], wide x) {
    const wide square = wide_mul(x, x);
    const wide high = wide_mul_add(wide_set(terms[4]), square, wide_mul_add(wide_set(terms[3]), x, wide_set(terms[2])));
    return wide_mul_add(high, square, wide_mul_add(wide_set(terms[1]), x, wide_set(terms[0])));
}

AG_INLINE wide4 sample_slerp(const slice *of, const cursor *at) {
    const wide4 from = parts_of(of, load_numbers(of, at->frame)),
                to = parts_of(of, load_numbers(of, at->frame + at->next));
    const wide x = wide_sub(dot4(from, to), wide_set(1));
    return plus4(times4(from, slerp_weight(at->terms[0], x)), to, slerp_weight(at->terms[1], x));
}

/* Gives a multiple of the quaternion, and its length. Its w still lacks the track's sign. */
AG_INLINE wide4 load_projected(const slice *of, size_t frame, wide *length) {
    wide4 q = parts_of(of, load_numbers(of, frame));
    *length = wide_add(wide_mul_add(q.x, q.x, wide_mul(q.y, q.y)), wide_mul_add(q.z, q.z, wide_set(0.25F)));
    q.w = wide_sub(wide_set(0.5F), *length);
    return q;
}

/* One division normalises both ends. The series is cut short, and model/formats.c counts the error of that. */
AG_INLINE wide4 sample_projected_slerp(const slice *of, const cursor *at) {
    wide from_length, to_length;
    const wide4 from = load_projected(of, at->frame, &from_length),
                to = load_projected(of, at->frame + at->next, &to_length);
    const wide lengths = wide_mul(from_length, to_length), inverse = wide_div(wide_set(1), lengths);
    const wide x = wide_mul(wide_sub(dot4(from, to), lengths), inverse);
    const wide from_weight = wide_mul(short_slerp_weight(at->terms[0], x), wide_mul(to_length, inverse));
    const wide to_weight = wide_mul(short_slerp_weight(at->terms[1], x), wide_mul(from_length, inverse));
    wide4 q = plus4(times4(from, from_weight), to, to_weight);
    const wide first_step = load_float_rows(of, of->group->data).x;
    q.w = negated_below(q.w, first_step, wide_set(0));
    return q;
}

AG_INLINE wide4 sample_slice(const slice *of, const cursor *at) {
    const bool may_be_cubic = of->kind != AG_TRACK_ROTATION || has_four_parts(of);
    if (may_be_cubic && AG_UNLIKELY(of->group->timeline->cubic)) return sample_cubic(of, at);
    if (of->kind != AG_TRACK_ROTATION) return sample_line(of, at);
    return has_four_parts(of) ? sample_slerp(of, at) : sample_projected_slerp(of, at);
}

/* ---- A whole group ---- */

/* A row has a float for each moving track of one kind in a track block, and then room for a vector. */
enum { PACKED_ROW = AG_TRACK_BLOCK_JOINTS + AG_GROUP_TRACKS };

/* A whole vector spills into the places of later tracks, which their own groups then fill. But a group that overrides
 * one track comes last, so it must store only its own float. */
AG_INLINE void store_row(const slice *of, float *at, wide values) {
    if (of->format == AG_FORMAT_FLOATS && of->count == 1)
        memcpy(at, &values, sizeof *at);
    else
        wide_store(at, values);
}

AG_INLINE void sample_group_as(ag_key_format format, ag_track_kind kind, const ag_track_group *given, const cursor *at,
                               float *rows) {
    const ag_track_group group = *given; /* a local copy need not be read again after every store */
    size_t first = 0;
    do {
        const slice part = {&group, format, kind, group.count, first, wide_first_lanes(group.count - first)};
        const wide4 values = sample_slice(&part, at);
        float *into = rows + group.first + first;
        store_row(&part, into, values.x);
        store_row(&part, into + PACKED_ROW, values.y);
        store_row(&part, into + 2 * PACKED_ROW, values.z);
        if (kind == AG_TRACK_ROTATION) store_row(&part, into + 3 * PACKED_ROW, values.w);
        first += WIDE_LANES;
    } while (has_several_slices() && first < group.count);
}

AG_INLINE void sample_group(ag_track_kind kind, const ag_track_group *group, const cursor *at, float *rows) {
    if (group->format == AG_FORMAT_16_BITS)
        sample_group_as(AG_FORMAT_16_BITS, kind, group, at, rows);
    else if (group->format == AG_FORMAT_FLOATS)
        sample_group_as(AG_FORMAT_FLOATS, kind, group, at, rows);
    else if (group->format == AG_FORMAT_11_BITS)
        sample_group_as(AG_FORMAT_11_BITS, kind, group, at, rows);
    else if (group->format == AG_FORMAT_8_BITS)
        sample_group_as(AG_FORMAT_8_BITS, kind, group, at, rows);
    else if (kind == AG_TRACK_ROTATION)
        sample_group_as(AG_FORMAT_WHOLE_16_BITS, kind, group, at, rows);
}

#endif
