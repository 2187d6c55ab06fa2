/* Sines and arc tangents from series, and the quaternion operations that are too long to inline. */
#include "model/geometry.h"

/* Below this sine of the angle between two quaternions, a slerp would divide by almost 0, and a lerp is as good. */
#define MIN_SLERP_SINE 1e-6
/* The sine of half of 0.02 degrees. */
#define SAME_ROTATION_SINE 1.75e-4
/* A fraction of a quaternion's length that is well below a float's rounding. */
#define SPECK 1e-8

double ag_sine(double angle) {
    double x = fabs(angle) > AG_PI ? fmod(angle, 2 * AG_PI) : angle;
    if (fabs(x) > AG_PI) x -= x < 0 ? -2 * AG_PI : 2 * AG_PI;
    if (fabs(x) > AG_PI / 2) x = (x < 0 ? -AG_PI : AG_PI) - x;
    static const double term_ratios[] = {1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110,
                                         1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    double sum = 1; /* Taylor's series, whose error up to pi / 2 is below 3e-16 */
    for (size_t i = 0; i < AG_COUNT(term_ratios); i++) sum = 1 - x * x * term_ratios[i] * sum;
    return x * sum;
}

/* For `t` in [0, 1]. Halving the angle twice leaves a tangent below 0.2, where the series errs by less than 2e-14. */
static double arc_tangent(double t) {
    for (int i = 0; i < 2; i++) t /= 1 + sqrt(1 + t * t);
    static const double terms[] = {1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1};
    double sum = 0;
    for (size_t i = 0; i < AG_COUNT(terms); i++) sum = terms[i] - t * t * sum;
    return 4 * t * sum;
}

double ag_polar_angle(double x, double y) {
    const double abs_x = fabs(x), abs_y = fabs(y);
    if (abs_x == 0 && abs_y == 0) return 0;
    const double acute = abs_y > abs_x ? AG_PI / 2 - arc_tangent(abs_x / abs_y) : arc_tangent(abs_y / abs_x);
    const double angle = x < 0 ? AG_PI - acute : acute;
    return y < 0 ? -angle : angle;
}

ag_vector ag_cross(ag_vector a, ag_vector b) {
    return (ag_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ag_quaternion ag_product(ag_quaternion a, ag_quaternion b) {
    return (ag_quaternion){ag_plus_scaled(ag_plus_scaled(ag_cross(a.xyz, b.xyz), b.xyz, a.w), a.xyz, b.w),
                           a.w * b.w - ag_dot(a.xyz, b.xyz)};
}

ag_quaternion ag_normalized(ag_quaternion a) {
    const double length = sqrt(ag_quaternion_dot(a, a));
    return length > 0 ? ag_quaternion_scaled(a, 1 / length) : (ag_quaternion){.w = 1};
}

ag_quaternion ag_without_specks(ag_quaternion a) {
    const double least = SPECK * sqrt(ag_quaternion_dot(a, a));
    double *const parts[] = {&a.xyz.x, &a.xyz.y, &a.xyz.z, &a.w};
    for (size_t i = 0; i < AG_COUNT(parts); i++)
        if (fabs(*parts[i]) < least) *parts[i] = 0;
    return a;
}

ag_quaternion ag_axis_angle(ag_vector axis, double angle) {
    if (angle == 0) return (ag_quaternion){.w = 1};
    return (ag_quaternion){ag_scaled(axis, ag_sine(angle / 2)), ag_cosine(angle / 2)};
}

ag_vector ag_rotate(ag_quaternion rotation, ag_vector point) {
    const ag_vector twice = ag_scaled(ag_cross(rotation.xyz, point), 2);
    return ag_plus(ag_plus_scaled(point, twice, rotation.w), ag_cross(rotation.xyz, twice));
}

ag_quaternion ag_slerp(ag_quaternion from, ag_quaternion to, double fraction) {
    const double dot = ag_quaternion_dot(from, to), cosine = ag_min(fabs(dot), 1), sine = sqrt(1 - cosine * cosine);
    double from_weight = 1 - fraction, to_weight = fraction;
    if (sine > MIN_SLERP_SINE) {
        const double angle = ag_polar_angle(cosine, sine);
        from_weight = ag_sine(from_weight * angle) / sine;
        to_weight = ag_sine(to_weight * angle) / sine;
    }
    if (dot < 0) to_weight = -to_weight;
    return (ag_quaternion){ag_plus_scaled(ag_scaled(from.xyz, from_weight), to.xyz, to_weight),
                           from.w * from_weight + to.w * to_weight};
}

bool ag_is_same_rotation(ag_quaternion a, ag_quaternion b) {
    return ag_length(ag_product(a, ag_conjugate(b)).xyz) < SAME_ROTATION_SINE;
}

void ag_store_vector(float parts[3], ag_vector a) {
    parts[0] = (float)a.x;
    parts[1] = (float)a.y;
    parts[2] = (float)a.z;
}

void ag_store_quaternion(float parts[4], ag_quaternion a) {
    ag_store_vector(parts, a.xyz);
    parts[3] = (float)a.w;
}
