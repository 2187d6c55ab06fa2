/* Sines, arc tangents and quaternions in double precision, with the same bits everywhere. */
#ifndef AG_MODEL_GEOMETRY_H
#define AG_MODEL_GEOMETRY_H

#include "base/maths.h"

double ag_sine(double angle);
static inline double ag_cosine(double angle) { return ag_sine(angle + AG_PI / 2); }
/* In [-pi, pi]; 0 for (0, 0). */
double ag_angle_of(double x, double y);

typedef struct ag_vector {
    double x, y, z;
} ag_vector;

typedef struct ag_quaternion {
    ag_vector axis;
    double w;
} ag_quaternion;

static inline ag_vector ag_vector_of(const float parts[3]) { return (ag_vector){parts[0], parts[1], parts[2]}; }
static inline ag_quaternion ag_quaternion_of(const float parts[4]) {
    return (ag_quaternion){ag_vector_of(parts), parts[3]};
}
static inline double ag_dot(ag_vector a, ag_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline ag_vector ag_scaled(ag_vector a, double by) { return (ag_vector){a.x * by, a.y * by, a.z * by}; }
/* a + b * times. */
static inline ag_vector ag_plus(ag_vector a, ag_vector b, double times) {
    return (ag_vector){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}
static inline double ag_length(ag_vector a) { return sqrt(ag_dot(a, a)); }
static inline double ag_distance(ag_vector a, ag_vector b) { return ag_length(ag_plus(a, b, -1)); }
/* In the plane through the origin that has this unit normal. */
static inline ag_vector ag_reflected(ag_vector a, ag_vector normal) {
    return ag_plus(a, normal, -2 * ag_dot(a, normal));
}
static inline ag_vector ag_unit_or(ag_vector a, ag_vector fallback) {
    const double length = ag_length(a);
    return length > 0 && isfinite(length) ? ag_scaled(a, 1 / length) : fallback;
}
static inline double ag_likeness(ag_quaternion a, ag_quaternion b) { return ag_dot(a.axis, b.axis) + a.w * b.w; }
static inline ag_quaternion ag_times(ag_quaternion a, double by) {
    return (ag_quaternion){ag_scaled(a.axis, by), a.w * by};
}
static inline ag_quaternion ag_inverse(ag_quaternion a) { return (ag_quaternion){ag_scaled(a.axis, -1), a.w}; }

ag_vector ag_cross(ag_vector a, ag_vector b);
/* `b`, and then `a`. */
ag_quaternion ag_product(ag_quaternion a, ag_quaternion b);
/* No rotation if `a` has no length. */
ag_quaternion ag_unit(ag_quaternion a);
ag_quaternion ag_turn_about(ag_vector axis, double angle);
ag_vector ag_rotate(ag_quaternion rotation, ag_vector point);
/* Of unit quaternions, the short way. */
ag_quaternion ag_slerp(ag_quaternion from, ag_quaternion to, double share);

void ag_store_vector(float parts[3], ag_vector a);
void ag_store_quaternion(float parts[4], ag_quaternion a);

#endif
