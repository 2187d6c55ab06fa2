/* Composes placements, and finds the rotations between directions. */
#include "model/placement.h"

/* Below this, 1 plus the cosine between two directions says that they are opposite. */
#define OPPOSITE 1e-12
/* The sine of 15 degrees. A direction that is nearer than that to an axis says too little about a twist. */
#define MIN_TWIST_SINE 0.26

static double divided(double a, double b) { return b != 0 ? a / b : 0; }

ag_quaternion ag_turn_of_scale(ag_vector scale) {
    const bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    if (x == y && y == z) return (ag_quaternion){.w = 1};
    return (ag_quaternion){{y == z, x == z, x == y}, 0};
}

ag_placement ag_make_placement(ag_vector translation, ag_quaternion rotation, ag_vector scale) {
    if (scale.x >= 0 && scale.y >= 0 && scale.z >= 0) return (ag_placement){rotation, translation, scale};
    const bool reflects = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0);
    return (ag_placement){ag_product(rotation, ag_turn_of_scale(scale)), translation,
                          ag_scaled((ag_vector){fabs(scale.x), fabs(scale.y), fabs(scale.z)}, reflects ? -1 : 1)};
}

ag_placement ag_placement_of(const ag_transform *transform) {
    return ag_make_placement(ag_vector_of(transform->translation), ag_normalized(ag_quaternion_of(transform->rotation)),
                             ag_vector_of(transform->scale));
}

ag_placement ag_compose(const ag_placement *parent, const ag_placement *child) {
    return (ag_placement){ag_product(parent->rotation, child->rotation),
                          ag_plus(parent->position, ag_offset_from(parent, child->position)),
                          ag_times_each(parent->scale, child->scale)};
}

ag_vector ag_offset_from(const ag_placement *joint, ag_vector offset) {
    return ag_rotate(joint->rotation, ag_times_each(joint->scale, offset));
}

ag_vector ag_offset_into(const ag_placement *joint, ag_vector offset) {
    const ag_vector turned = ag_rotate(ag_conjugate(joint->rotation), offset);
    return (ag_vector){divided(turned.x, joint->scale.x), divided(turned.y, joint->scale.y),
                       divided(turned.z, joint->scale.z)};
}

ag_quaternion ag_swing(ag_vector from, ag_vector to) {
    const double lengths = sqrt(ag_dot(from, from) * ag_dot(to, to));
    if (!(lengths > 0 && isfinite(lengths))) return (ag_quaternion){.w = 1};
    const double w = lengths + ag_dot(from, to);
    if (w > OPPOSITE * lengths) return ag_normalized((ag_quaternion){ag_cross(from, to), w});
    const ag_vector not_parallel = ag_unit_axis(fabs(from.z) > fabs(from.x) ? 0 : 2);
    return ag_normalized((ag_quaternion){ag_cross(from, not_parallel), 0});
}

ag_quaternion ag_twist(ag_vector axis, ag_vector from, ag_vector to) {
    const ag_vector none = {0}, unit = ag_direction_or(axis, none);
    const ag_vector a = ag_cross(unit, ag_direction_or(from, none)), b = ag_cross(unit, ag_direction_or(to, none));
    if (ag_length(a) < MIN_TWIST_SINE || ag_length(b) < MIN_TWIST_SINE) return (ag_quaternion){.w = 1};
    return ag_axis_angle(unit, ag_polar_angle(ag_dot(a, b), ag_dot(ag_cross(a, b), unit)));
}

ag_quaternion ag_cube_rotation(uint32_t index) {
    enum { QUARTER_TURNS = 4 };
    const uint32_t face = index / QUARTER_TURNS;
    const ag_quaternion tilt = face < QUARTER_TURNS
                                   ? ag_axis_angle(ag_unit_axis(0), face * AG_PI / 2)
                                   : ag_axis_angle(ag_unit_axis(2), face == QUARTER_TURNS ? AG_PI / 2 : -AG_PI / 2);
    return ag_product(tilt, ag_axis_angle(ag_unit_axis(1), index % QUARTER_TURNS * AG_PI / 2));
}

ag_vector ag_nearest_axis(ag_vector direction) {
    const double x = fabs(direction.x), y = fabs(direction.y), z = fabs(direction.z);
    const ag_vector axis = ag_unit_axis(y >= x && y >= z ? 1 : x > z ? 0 : 2);
    return ag_scaled(axis, ag_dot(direction, axis) < 0 ? -1 : 1);
}
