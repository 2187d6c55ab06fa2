#include "model/geometry.h"

double ag_sine(double angle) {
    double x = fabs(angle) > AG_PI ? fmod(angle, 2 * AG_PI) : angle;
    if (fabs(x) > AG_PI) x -= x < 0 ? -2 * AG_PI : 2 * AG_PI;
    if (fabs(x) > AG_PI / 2) x = (x < 0 ? -AG_PI : AG_PI) - x;
    static const double steps[] = {1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110,
                                   1.0 / 72,  1.0 / 42,  1.0 / 20,  1.0 / 6};
    double sum = 1; /* Taylor's series, which up to pi / 2 is good to 3e-16 */
    for (size_t i = 0; i < AG_COUNT(steps); i++) sum = 1 - x * x * steps[i] * sum;
    return x * sum;
}

/* On [0, 1]. Halving the angle twice leaves a tangent below 0.2, whose series is good to 2e-14. */
static double arc_tangent(double t) {
    for (int i = 0; i < 2; i++) t /= 1 + sqrt(1 + t * t);
    static const double terms[] = {1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1};
    double sum = 0;
    for (size_t i = 0; i < AG_COUNT(terms); i++) sum = terms[i] - t * t * sum;
    return 4 * t * sum;
}

double ag_angle_of(double x, double y) {
    const double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0) return 0;
    const double acute = up > across ? AG_PI / 2 - arc_tangent(across / up) : arc_tangent(up / across);
    const double angle = x < 0 ? AG_PI - acute : acute;
    return y < 0 ? -angle : angle;
}

ag_vector ag_cross(ag_vector a, ag_vector b) {
    return (ag_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ag_quaternion ag_product(ag_quaternion a, ag_quaternion b) {
    return (ag_quaternion){ag_plus(ag_plus(ag_cross(a.axis, b.axis), b.axis, a.w), a.axis, b.w),
                           a.w * b.w - ag_dot(a.axis, b.axis)};
}

ag_quaternion ag_unit(ag_quaternion a) {
    const double length = sqrt(ag_likeness(a, a));
    return length > 0 ? ag_times(a, 1 / length) : (ag_quaternion){.w = 1};
}

ag_quaternion ag_turn_about(ag_vector axis, double angle) {
    if (angle == 0) return (ag_quaternion){.w = 1};
    return (ag_quaternion){ag_scaled(axis, ag_sine(angle / 2)), ag_cosine(angle / 2)};
}

ag_vector ag_rotate(ag_quaternion rotation, ag_vector point) {
    const ag_vector twice = ag_scaled(ag_cross(rotation.axis, point), 2);
    return ag_plus(ag_plus(point, twice, rotation.w), ag_cross(rotation.axis, twice), 1);
}

ag_quaternion ag_slerp(ag_quaternion from, ag_quaternion to, double share) {
    const double likeness = ag_likeness(from, to), cosine = ag_min(fabs(likeness), 1), sine = sqrt(1 - cosine * cosine);
    double of_from = 1 - share, of_to = share;
    if (sine > 1e-6) {
        const double angle = ag_angle_of(cosine, sine);
        of_from = ag_sine(of_from * angle) / sine;
        of_to = ag_sine(of_to * angle) / sine;
    }
    if (likeness < 0) of_to = -of_to;
    return (ag_quaternion){ag_plus(ag_scaled(from.axis, of_from), to.axis, of_to), from.w * of_from + to.w * of_to};
}

void ag_store_vector(float parts[3], ag_vector a) {
    parts[0] = (float)a.x;
    parts[1] = (float)a.y;
    parts[2] = (float)a.z;
}

void ag_store_quaternion(float parts[4], ag_quaternion a) {
    ag_store_vector(parts, a.axis);
    parts[3] = (float)a.w;
}
