/* Lengths and angles (in radians), over the wide type. Thresholds and inputs go through the same code, so that an input
 * on a threshold gets exactly that threshold's length and angle. */
#ifndef AG_BLEND_POLAR_H
#define AG_BLEND_POLAR_H

#include "base/wide.h"

/* The powers of a smaller tangent would be denormal, and so slow. */
#define AG_LEAST_TANGENT 1e-4F
/* It keeps the angle of (0, 0) from dividing by 0. */
#define AG_LEAST_SIDE 1e-30F

AG_INLINE wide polar_length(wide x, wide y) { return wide_sqrt(wide_mul_add(x, x, wide_mul(y, y))); }

AG_INLINE wide polar_pair(wide s, float low, float high) { return wide_mul_add(s, wide_set(high), wide_set(low)); }

/* The arc tangent on [0, 1], by Abramowitz and Stegun 4.4.49. Its terms are summed in pairs, which lets
 * the processor overlap the work. */
AG_INLINE wide polar_arc_tangent(wide t) {
    const wide least = wide_max(t, wide_set(AG_LEAST_TANGENT));
    const wide s = wide_mul(least, least), s2 = wide_mul(s, s), s4 = wide_mul(s2, s2);
    const wide low = wide_mul_add(s2, polar_pair(s, 0.1999355085F, -0.1420889944F), polar_pair(s, 1, -0.3333314528F));
    const wide high =
        wide_mul_add(s2, polar_pair(s, 0.0429096138F, -0.0161657367F), polar_pair(s, 0.1065626393F, -0.0752896400F));
    return wide_mul(t, wide_mul_add(s4, wide_mul_add(s4, wide_set(0.0028662257F), high), low));
}

/* As atan2(y, x). */
AG_INLINE wide polar_angle(wide x, wide y) {
    const wide zero = wide_set(0), across = wide_abs(x), up = wide_abs(y);
    wide angle =
        polar_arc_tangent(wide_div(wide_min(across, up), wide_max(wide_max(across, up), wide_set(AG_LEAST_SIDE))));
    angle = wide_select(wide_less(across, up), wide_sub(wide_set(AG_PI_FLOAT / 2), angle), angle);
    angle = wide_select(wide_less(x, zero), wide_sub(wide_set(AG_PI_FLOAT), angle), angle);
    return wide_select(wide_less(y, zero), wide_sub(zero, angle), angle);
}

/* The signed angle between two angles, in [-pi, pi]. */
AG_INLINE wide polar_turn(wide from, wide to) {
    const wide turn = wide_sub(to, from), circle = wide_set(2 * AG_PI_FLOAT);
    return wide_add(wide_sub(turn, wide_keep(wide_less(wide_set(AG_PI_FLOAT), turn), circle)),
                    wide_keep(wide_less(turn, wide_set(-AG_PI_FLOAT)), circle));
}

#endif
