/* Random chains of joints, and measurements of them. */
#include "pose/chains.h"

snapshot take_snapshot(void) {
    snapshot taken = {0};
    cr_assert_eq(ag_pose_matrices(fixture.pose, taken.joints, COUNT(taken.joints)), AG_OK);
    return taken;
}

ag_vector axis_of(const snapshot *taken, ag_joint joint, ag_vector axis) {
    const float *m = taken->joints[joint].m;
    ag_vector sum = ag_scaled(ag_vector_of(m), axis.x);
    sum = ag_plus_scaled(ag_plus_scaled(sum, ag_vector_of(m + 4), axis.y), ag_vector_of(m + 8), axis.z);
    return ag_scaled(sum, 1 / ag_length(sum));
}

double degrees_apart(ag_vector a, ag_vector b) { return atan2(ag_length(ag_cross(a, b)), ag_dot(a, b)) * 180 / PI; }

/* Unlike fmax, this keeps a NaN. */
static double larger(double a, double b) { return isnan(a) || a > b ? a : b; }

double largest_move(const snapshot *a, const snapshot *b) {
    double largest = 0;
    for (ag_joint joint = 0; joint < fixture.source.joint_count; joint++)
        largest = larger(largest, ag_distance(place_of(a, joint), place_of(b, joint)));
    return largest;
}

double largest_turn(const snapshot *a, const snapshot *b) {
    double largest = 0;
    for (ag_joint joint = 0; joint < fixture.source.joint_count; joint++)
        for (size_t i = 0; i < 3; i++)
            largest =
                larger(largest, degrees_apart(axis_of(a, joint, ag_unit_axis(i)), axis_of(b, joint, ag_unit_axis(i))));
    return largest;
}

ag_vector roll_direction(dice *random) {
    const double z = roll_between(random, -1, 1), angle = roll_between(random, 0, 2 * PI), across = sqrt(1 - z * z);
    return (ag_vector){across * cos(angle), across * sin(angle), z};
}

ag_joint add_random_joint(dice *random, ag_joint parent) {
    const ag_joint joint = add_joint(NULL, parent, 0, 0, 0);
    ag_transform *rest = &fixture.joints[joint].rest;
    const double length = roll_between(random, 0.1, 0.5), angle = roll_between(random, 0, 2 * PI);
    ag_store_vector(rest->translation, ag_scaled(roll_direction(random), length));
    ag_store_quaternion(rest->rotation, ag_axis_angle(roll_direction(random), angle));
    const float size = roll_percent(random, 30) ? (float)roll_between(random, 0.7, 1.4) : 1;
    for (size_t i = 0; i < 3; i++) rest->scale[i] = roll_percent(random, 8) ? -size : size;
    return joint;
}

void add_random_limb(dice *random, ag_joint parent, ag_joint limb[3]) {
    for (size_t i = 0; i < 3; i++) {
        if (roll_percent(random, 25)) parent = add_random_joint(random, parent);
        parent = limb[i] = add_random_joint(random, parent);
    }
}

void make_still_model(void) {
    add_animation("still");
    make_model();
    return_to_rest();
}

void return_to_rest(void) { cr_assert_eq(ag_pose_sample(fixture.pose, 0, 0), AG_OK); }
