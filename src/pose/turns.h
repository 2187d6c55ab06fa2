/* Vectors and rotations in single precision, for the code that works on one joint at a time in every frame.
 *
 * Each is one SIMD register. cglm's functions for four lanes give different bits on different platforms, and with its
 * scalar ones IK takes about a quarter longer. */
#ifndef AG_POSE_TURNS_H
#define AG_POSE_TURNS_H

#include "base/maths.h"
#include "base/quad.h"

typedef ag_quad ag_vec;  /* x, y, z and 0 */
typedef ag_quad ag_turn; /* a quaternion: x, y, z and w */

/* A vector whose squared length is below this has no direction. */
#define AG_NO_SQUARE 1e-30F
#define AG_NO_TURN ag_quad_of(0, 0, 0, 1)

/* ---- For both ---- */

AG_INLINE ag_quad ag_times(ag_quad a, float by) { return ag_quad_mul(a, ag_quad_all(by)); }
/* a + b * by. */
AG_INLINE ag_quad ag_add_times(ag_quad a, ag_quad b, float by) { return ag_quad_add(a, ag_times(b, by)); }
AG_INLINE ag_quad ag_lerp(ag_quad a, ag_quad b, float share) { return ag_add_times(ag_times(a, 1 - share), b, share); }

AG_INLINE float ag_dot4(ag_quad a, ag_quad b) {
    const ag_quad products = ag_quad_mul(a, b), pairs = ag_quad_add(products, ag_quad_pick(products, 2, 3, 0, 1));
    return ag_quad_lane(ag_quad_add(pairs, ag_quad_pick(pairs, 1, 0, 3, 2)), 0);
}

AG_INLINE float ag_square(ag_quad a) { return ag_dot4(a, a); }
AG_INLINE float ag_norm(ag_quad a) { return sqrtf(ag_square(a)); }

/* Two lanes whose sum is that of `a`, and then two for `b`. */
AG_INLINE ag_quad ag_add_halves(ag_quad a, ag_quad b) {
    return ag_quad_add(ag_quad_pick_two(a, 0, 1, b, 0, 1), ag_quad_pick_two(a, 2, 3, b, 2, 3));
}

/* The squares of all four, one in each lane. */
AG_INLINE ag_quad ag_squares(ag_quad a, ag_quad b, ag_quad c, ag_quad d) {
    const ag_quad ab = ag_add_halves(ag_quad_mul(a, a), ag_quad_mul(b, b)),
                  cd = ag_add_halves(ag_quad_mul(c, c), ag_quad_mul(d, d));
    return ag_quad_add(ag_quad_pick_two(ab, 0, 2, cd, 0, 2), ag_quad_pick_two(ab, 1, 3, cd, 1, 3));
}

/* `a` at length 1, or `fallback` if it has no direction. */
AG_INLINE ag_quad ag_unit_or(ag_quad a, ag_quad fallback) {
    const float square = ag_square(a);
    return AG_LIKELY(square > AG_NO_SQUARE) ? ag_quad_div(a, ag_quad_all(sqrtf(square))) : fallback;
}

/* The same, for one that is likely to have that length already. */
AG_INLINE ag_quad ag_still_unit_or(ag_quad a, ag_quad fallback) {
    return AG_LIKELY(fabsf(ag_square(a) - 1) < 1e-6F) ? a : ag_unit_or(a, fallback);
}

/* ---- Vectors ---- */

AG_INLINE ag_vec ag_vec3(float x, float y, float z) { return ag_quad_of(x, y, z, 0); }
AG_INLINE ag_vec ag_vec3_of(const float parts[3]) { return ag_vec3(parts[0], parts[1], parts[2]); }
AG_INLINE ag_vec ag_unit(ag_vec a) { return ag_unit_or(a, ag_quad_all(0)); }

AG_INLINE void ag_store_vec3(float parts[3], ag_vec a) {
    for (int i = 0; i < 3; i++) parts[i] = ag_quad_lane(a, i);
}

/* It ignores the fourth lanes. */
AG_INLINE ag_vec ag_cross3(ag_quad a, ag_quad b) {
    const ag_quad rotated =
        ag_quad_sub(ag_quad_mul(a, ag_quad_pick(b, 1, 2, 0, 3)), ag_quad_mul(ag_quad_pick(a, 1, 2, 0, 3), b));
    return ag_quad_pick(rotated, 1, 2, 0, 3);
}

/* The part of `a` that is perpendicular to a unit vector. */
AG_INLINE ag_vec ag_across(ag_vec a, ag_vec unit) { return ag_add_times(a, unit, -ag_dot4(a, unit)); }

/* ---- Turns ---- */

AG_INLINE ag_turn ag_turn_of(ag_vec xyz, float w) { return ag_add_times(xyz, AG_NO_TURN, w); }
AG_INLINE ag_turn ag_unit_turn(ag_turn a) { return ag_unit_or(a, AG_NO_TURN); }
AG_INLINE ag_turn ag_undone(ag_turn a) { return ag_quad_flip(a, ag_quad_of(-1, -1, -1, 1)); }

/* The product of the quaternions. It turns by `first`, and then by `second`. */
AG_INLINE ag_turn ag_after(ag_turn second, ag_turn first) {
    const ag_quad a = ag_quad_mul(ag_quad_pick(second, 3, 3, 3, 3), first),
                  b = ag_quad_mul(ag_quad_pick(second, 2, 0, 1, 2), ag_quad_pick(first, 1, 2, 0, 2)),
                  c = ag_quad_mul(ag_quad_pick(second, 0, 1, 2, 0), ag_quad_pick(first, 3, 3, 3, 0)),
                  d = ag_quad_mul(ag_quad_pick(second, 1, 2, 0, 1), ag_quad_pick(first, 2, 0, 1, 1));
    return ag_quad_add(ag_quad_sub(a, b), ag_quad_flip(ag_quad_add(c, d), ag_quad_of(1, 1, 1, -1)));
}

/* Turns a vector, or the axis of another turn. It goes by the turn's matrix, taken as three diagonals. That has more
 * steps than two cross products, but only three of them wait for `a`, which mostly comes last. */
AG_INLINE ag_quad ag_turned(ag_turn turn, ag_quad a) {
    const ag_quad twice = ag_quad_add(turn, turn), twice_w = ag_quad_pick(twice, 3, 3, 3, 3);
    const ag_quad next = ag_quad_pick(turn, 1, 2, 0, 3), previous = ag_quad_pick(turn, 2, 0, 1, 3);
    const ag_quad of_next = ag_quad_sub(ag_quad_mul(twice, next), ag_quad_mul(twice_w, previous));
    const ag_quad of_previous = ag_quad_mul_add(twice, previous, ag_quad_mul(twice_w, next));
    const ag_quad lost = ag_quad_mul_add(next, next, ag_quad_mul(previous, previous));
    const ag_quad of_own = ag_quad_sub(ag_quad_all(1), ag_quad_add(lost, lost));
    return ag_quad_mul_add(of_next, ag_quad_pick(a, 1, 2, 0, 3),
                           ag_quad_mul_add(of_previous, ag_quad_pick(a, 2, 0, 1, 3), ag_quad_mul(of_own, a)));
}

/* A part of a turn, from none at a weight of 0 to all at 1. */
AG_INLINE ag_turn ag_part_of_turn(ag_turn turn, float weight) {
    return weight == 1 ? turn : ag_unit_turn(ag_lerp(AG_NO_TURN, turn, weight));
}

/* Two unit vectors count as opposite if the square of their sum is below this. The turns below work from that sum,
 * because one plus their dot product would lose its precision there. */
#define AG_OPPOSITE_SQUARE 1e-10F

/* The shortest turn between two unit vectors. Between opposite ones it is half a turn about `spare_axis`, a unit vector
 * that is perpendicular to them. */
AG_INLINE ag_turn ag_turn_between(ag_vec from, ag_vec to, ag_vec spare_axis) {
    const ag_vec halfway = ag_quad_add(from, to);
    const float square = ag_square(halfway);
    if (AG_UNLIKELY(square < AG_OPPOSITE_SQUARE)) return spare_axis;
    const ag_turn turn = ag_add_times(ag_cross3(from, halfway), ag_quad_of(0, 0, 0, 0.5F), square);
    /* It is as long as `halfway`, but for rounding, which matters only where the two are nearly opposite. */
    return AG_LIKELY(square > 1) ? ag_quad_div(turn, ag_quad_all(sqrtf(square))) : ag_unit_turn(turn);
}

/* For unit vectors that are both perpendicular to `axis`. Rounding cannot tilt this turn, even if they are opposite. */
AG_INLINE ag_turn ag_turn_around(ag_vec axis, ag_vec from, ag_vec to) {
    const ag_vec halfway = ag_quad_add(from, to);
    const float square = ag_square(halfway);
    if (AG_UNLIKELY(square < AG_OPPOSITE_SQUARE)) return axis;
    return ag_unit_turn(ag_turn_of(ag_times(axis, ag_dot4(ag_cross3(from, halfway), axis)), square / 2));
}

#endif
