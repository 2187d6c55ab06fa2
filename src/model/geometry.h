/* Trigonometry, vectors and quaternions in double precision, with the same bits on every platform. libm's sin and
 * atan2 differ between platforms, and cglm has only floats. */
#ifndef AG_MODEL_GEOMETRY_H
#define AG_MODEL_GEOMETRY_H

#include "base/maths.h"

#include <animgraph/pose.h>

double ag_sine(double angle);
static inline double ag_cosine(double angle) { return ag_sine(angle + AG_PI / 2); }
/* atan2(y, x), in [-pi, pi]. It is 0 for (0, 0). */
double ag_polar_angle(double x, double y);

typedef struct ag_vector {
    double x, y, z;
} ag_vector;

typedef struct ag_quaternion {
    ag_vector xyz;
    double w;
} ag_quaternion;

static inline ag_vector ag_vector_of(const float parts[3]) { return (ag_vector){parts[0], parts[1], parts[2]}; }
static inline ag_quaternion ag_quaternion_of(const float parts[4]) {
    return (ag_quaternion){ag_vector_of(parts), parts[3]};
}
static inline double ag_dot(ag_vector a, ag_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline ag_vector ag_scaled(ag_vector a, double by) { return (ag_vector){a.x * by, a.y * by, a.z * by}; }
static inline ag_vector ag_times_each(ag_vector a, ag_vector b) { return (ag_vector){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline ag_vector ag_plus(ag_vector a, ag_vector b) { return (ag_vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline ag_vector ag_minus(ag_vector a, ag_vector b) { return (ag_vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline ag_vector ag_plus_scaled(ag_vector a, ag_vector b, double by) { return ag_plus(a, ag_scaled(b, by)); }
/* X, Y or Z, for 0, 1 or 2. */
static inline ag_vector ag_unit_axis(size_t axis) { return (ag_vector){axis == 0, axis == 1, axis == 2}; }
static inline ag_vector ag_position_of(const ag_matrix *matrix) { return ag_vector_of(matrix->m + 12); }
static inline double ag_length(ag_vector a) { return sqrt(ag_dot(a, a)); }
static inline double ag_distance(ag_vector a, ag_vector b) { return ag_length(ag_minus(a, b)); }
/* Reflects `a` in the plane through the origin that has this unit normal. */
static inline ag_vector ag_reflected(ag_vector a, ag_vector normal) {
    return ag_plus_scaled(a, normal, -2 * ag_dot(a, normal));
}
/* `a` at length 1, or `fallback` if its length is 0 or not finite. */
static inline ag_vector ag_direction_or(ag_vector a, ag_vector fallback) {
    const double length = ag_length(a);
    return length > 0 && isfinite(length) ? ag_scaled(a, 1 / length) : fallback;
}
static inline double ag_quaternion_dot(ag_quaternion a, ag_quaternion b) { return ag_dot(a.xyz, b.xyz) + a.w * b.w; }
static inline ag_quaternion ag_quaternion_scaled(ag_quaternion a, double by) {
    return (ag_quaternion){ag_scaled(a.xyz, by), a.w * by};
}
static inline ag_quaternion ag_quaternion_plus_scaled(ag_quaternion a, ag_quaternion b, double by) {
    return (ag_quaternion){ag_plus_scaled(a.xyz, b.xyz, by), a.w + b.w * by};
}
static inline ag_quaternion ag_conjugate(ag_quaternion a) { return (ag_quaternion){ag_scaled(a.xyz, -1), a.w}; }

ag_vector ag_cross(ag_vector a, ag_vector b);
/* The rotation by `b`, and then by `a`. */
ag_quaternion ag_product(ag_quaternion a, ag_quaternion b);
/* Gives the identity if `a` has no length. */
ag_quaternion ag_normalized(ag_quaternion a);
/* Exporters leave parts such as 1e-20 in a quaternion. This makes them 0, since their products would be denormal, and
 * most processors are many times slower with those. */
ag_quaternion ag_without_specks(ag_quaternion a);
ag_quaternion ag_axis_angle(ag_vector axis, double angle);
ag_vector ag_rotate(ag_quaternion rotation, ag_vector point);
/* Interpolates between unit quaternions, the short way round. */
ag_quaternion ag_slerp(ag_quaternion from, ag_quaternion to, double fraction);
/* Whether two rotations are within 0.02 degrees, which covers the rounding to 16 bits. */
bool ag_is_same_rotation(ag_quaternion a, ag_quaternion b);

void ag_store_vector(float parts[3], ag_vector a);
void ag_store_quaternion(float parts[4], ag_quaternion a);

#endif
