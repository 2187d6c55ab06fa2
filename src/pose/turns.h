/* Rotations in single precision, for the code that works on one joint at a time in every frame. cglm does the vectors.
 * Its quaternion functions give different bits on different platforms, so those are written here. */
#ifndef AG_POSE_TURNS_H
#define AG_POSE_TURNS_H

#include "base/maths.h"

#include <cglm/struct/vec3.h>

/* A vector whose squared length is below this has no direction. */
#define AG_NO_SQUARE 1e-30F

/* A quaternion. */
typedef struct ag_turn {
    vec3s xyz;
    float w;
} ag_turn;

#define AG_NO_TURN ((ag_turn){.w = 1})

AG_INLINE vec3s ag_vec3(float x, float y, float z) { return (vec3s){{x, y, z}}; }
AG_INLINE vec3s ag_vec3_of(const float parts[3]) { return ag_vec3(parts[0], parts[1], parts[2]); }
AG_INLINE bool ag_is_zero(vec3s a) { return a.raw[0] == 0 && a.raw[1] == 0 && a.raw[2] == 0; }

/* `a` at length 1, or zero if it has no direction. */
AG_INLINE vec3s ag_unit(vec3s a) {
    const float square = glms_vec3_norm2(a);
    return glms_vec3_scale(a, square > AG_NO_SQUARE ? 1 / sqrtf(square) : 0);
}

/* The part of `a` that is perpendicular to a unit vector. */
AG_INLINE vec3s ag_across(vec3s a, vec3s unit) { return glms_vec3_muladds(unit, -glms_vec3_dot(a, unit), a); }

AG_INLINE float ag_turn_dot(ag_turn a, ag_turn b) { return glms_vec3_dot(a.xyz, b.xyz) + a.w * b.w; }
AG_INLINE ag_turn ag_turn_scaled(ag_turn a, float by) { return (ag_turn){glms_vec3_scale(a.xyz, by), a.w * by}; }
AG_INLINE ag_turn ag_undone(ag_turn a) { return (ag_turn){glms_vec3_negate(a.xyz), a.w}; }

/* a * a_weight + b * b_weight, which is not of length 1. */
AG_INLINE ag_turn ag_turn_sum(ag_turn a, float a_weight, ag_turn b, float b_weight) {
    return (ag_turn){glms_vec3_muladds(b.xyz, b_weight, glms_vec3_scale(a.xyz, a_weight)),
                     a.w * a_weight + b.w * b_weight};
}

/* Gives no turn if `a` has no length. */
AG_INLINE ag_turn ag_unit_turn(ag_turn a) {
    const float square = ag_turn_dot(a, a);
    return square > AG_NO_SQUARE ? ag_turn_scaled(a, 1 / sqrtf(square)) : AG_NO_TURN;
}

/* The turn by `second`, after that by `first`. */
AG_INLINE ag_turn ag_after(ag_turn second, ag_turn first) {
    const vec3s sum = glms_vec3_muladds(first.xyz, second.w, glms_vec3_scale(second.xyz, first.w));
    return (ag_turn){glms_vec3_add(sum, glms_vec3_cross(second.xyz, first.xyz)),
                     second.w * first.w - glms_vec3_dot(second.xyz, first.xyz)};
}

AG_INLINE vec3s ag_turned(ag_turn turn, vec3s a) {
    const vec3s twice = glms_vec3_cross(glms_vec3_add(turn.xyz, turn.xyz), a);
    return glms_vec3_add(glms_vec3_muladds(twice, turn.w, a), glms_vec3_cross(turn.xyz, twice));
}

/* A part of a turn, from none at a weight of 0 to all at 1. */
AG_INLINE ag_turn ag_part_of_turn(ag_turn turn, float weight) {
    return ag_unit_turn(ag_turn_sum(AG_NO_TURN, 1 - weight, turn, weight));
}

/* For a unit axis, and an angle from 0 to pi. */
ag_turn ag_turn_about(vec3s axis, float angle);

/* The shortest way from one direction to another. */
typedef struct ag_arc {
    vec3s axis;  /* of length 1; or zero if the directions lie on one line, or one is missing */
    float angle; /* from 0 to pi */
} ag_arc;

ag_arc ag_arc_between(vec3s from, vec3s to);

/* The same as a turn, for unit vectors. Between opposite ones it is half a turn about `spare_axis`, a unit vector that
 * is perpendicular to them. */
AG_INLINE ag_turn ag_turn_between(vec3s from, vec3s to, vec3s spare_axis) {
    /* Unlike 1 + from . to, the halfway vector keeps its precision for directions that are nearly opposite. */
    const vec3s halfway = glms_vec3_add(from, to);
    const float square = glms_vec3_norm2(halfway);
    if (square < 1e-10F) return (ag_turn){spare_axis, 0};
    return ag_unit_turn((ag_turn){glms_vec3_cross(from, halfway), square / 2});
}

#endif
