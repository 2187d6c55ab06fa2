/* Vectors and quaternions of several joints at once, a joint to a lane. In memory, components are a row apart. */
#ifndef AG_POSE_WIDE_ROWS_H
#define AG_POSE_WIDE_ROWS_H

#include "base/wide.h"
#include "model/model.h"

enum { ROW = AG_BLOCK_JOINTS };
#define NEGLIGIBLE_SQUARE 1e-24F

typedef struct wide3 {
    wide x, y, z;
} wide3;

typedef struct wide4 {
    wide x, y, z, w;
} wide4;

AG_INLINE wide3 load3(const float *at) { return (wide3){wide_load(at), wide_load(at + ROW), wide_load(at + 2 * ROW)}; }

AG_INLINE wide4 load4(const float *at) {
    return (wide4){wide_load(at), wide_load(at + ROW), wide_load(at + 2 * ROW), wide_load(at + 3 * ROW)};
}

AG_INLINE void store3(float *at, wide3 a) {
    wide_store(at, a.x);
    wide_store(at + ROW, a.y);
    wide_store(at + 2 * ROW, a.z);
}

AG_INLINE void store4(float *at, wide4 a) {
    store3(at, (wide3){a.x, a.y, a.z});
    wide_store(at + 3 * ROW, a.w);
}

AG_INLINE wide3 times3(wide3 a, wide by) { return (wide3){wide_mul(a.x, by), wide_mul(a.y, by), wide_mul(a.z, by)}; }
AG_INLINE wide3 minus3(wide3 a, wide3 b) { return (wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)}; }

AG_INLINE wide4 times4(wide4 a, wide by) {
    return (wide4){wide_mul(a.x, by), wide_mul(a.y, by), wide_mul(a.z, by), wide_mul(a.w, by)};
}

/* a + b * by. */
AG_INLINE wide3 plus3(wide3 a, wide3 b, wide by) {
    return (wide3){wide_mul_add(b.x, by, a.x), wide_mul_add(b.y, by, a.y), wide_mul_add(b.z, by, a.z)};
}

AG_INLINE wide4 plus4(wide4 a, wide4 b, wide by) {
    return (wide4){wide_mul_add(b.x, by, a.x), wide_mul_add(b.y, by, a.y), wide_mul_add(b.z, by, a.z),
                   wide_mul_add(b.w, by, a.w)};
}

AG_INLINE wide dot4(wide4 a, wide4 b) {
    return wide_add(wide_mul_add(a.x, b.x, wide_mul(a.y, b.y)), wide_mul_add(a.z, b.z, wide_mul(a.w, b.w)));
}

/* `a`, negated where `value` is below `limit`. */
AG_INLINE wide negated_below(wide a, wide value, wide limit) {
    return wide_select(wide_less(value, limit), wide_sub(wide_set(0), a), a);
}

/* Gives the identity where `a` has no length. */
AG_INLINE wide4 unit4(wide4 a) {
    const wide least = wide_set(NEGLIGIBLE_SQUARE), square = dot4(a, a);
    const wide_mask has_length = wide_less(least, square);
    a = times4(a, wide_keep(has_length, wide_div(wide_set(1), wide_sqrt(wide_max(square, least)))));
    a.w = wide_select(has_length, a.w, wide_set(1));
    return a;
}

AG_INLINE wide cross_term(wide a, wide b, wide c, wide d) { return wide_sub(wide_mul(a, b), wide_mul(c, d)); }

/* The rotation by `b`, and then by `a`. */
AG_INLINE wide4 product4(wide4 a, wide4 b) {
    return (wide4){wide_add(wide_mul_add(a.w, b.x, wide_mul(a.x, b.w)), cross_term(a.y, b.z, a.z, b.y)),
                   wide_add(wide_mul_add(a.w, b.y, wide_mul(a.y, b.w)), cross_term(a.z, b.x, a.x, b.z)),
                   wide_add(wide_mul_add(a.w, b.z, wide_mul(a.z, b.w)), cross_term(a.x, b.y, a.y, b.x)),
                   wide_sub(cross_term(a.w, b.w, a.x, b.x), wide_mul_add(a.y, b.y, wide_mul(a.z, b.z)))};
}

#endif
