/* The trigonometry of turns.h, from series that are as exact as a float. */
#include "pose/turns.h"

#include "blend/polar.h"

ag_turn ag_turn_about(vec3s axis, float angle) {
    /* Taylor's series for a quarter of the angle, which is at most pi / 4, and then the formulas for twice that. */
    const float x = angle / 4, x2 = x * x, x4 = x2 * x2;
    const float sine = x * ((1 - x2 * (1.0F / 6)) + x4 * ((1.0F / 120 - x2 * (1.0F / 5040)) + x4 * (1.0F / 362880)));
    const float cosine = (1 - x2 * 0.5F) + x4 * ((1.0F / 24 - x2 * (1.0F / 720)) + x4 * (1.0F / 40320));
    return (ag_turn){glms_vec3_scale(axis, 2 * sine * cosine), (cosine - sine) * (cosine + sine)};
}

ag_arc ag_arc_between(vec3s from, vec3s to) {
    const vec3s normal = glms_vec3_cross(from, to);
    const float square = glms_vec3_norm2(normal), length = sqrtf(square);
    return (ag_arc){glms_vec3_scale(normal, square > AG_NO_SQUARE ? 1 / length : 0),
                    polar_angle(glms_vec3_dot(from, to), length)};
}
