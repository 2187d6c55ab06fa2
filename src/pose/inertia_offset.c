/* Measures the offset from the new pose to the old one at an inertial transition, and its velocity. */
#include "model/lanes.h"
#include "pose/inertia.h"

/* Below this sine of half a rotation's angle, the sine stands for the half angle itself. */
#define SMALL_SINE 1e-3
/* A velocity that is more than this many times its neighbour is taken for a jump. */
#define MAX_SPEED_RATIO 2

/* Per second. `spin` is the axis of rotation times half the angle. */
typedef struct joint_velocity {
    ag_vector translation, spin, scale;
} joint_velocity;

static ag_vector difference(const float from[3], const float to[3]) {
    return ag_minus(ag_vector_of(to), ag_vector_of(from));
}

/* The rotation that takes `from` to `to`, the short way round. */
static ag_quaternion rotation_between(ag_quaternion from, ag_quaternion to) {
    const ag_quaternion turn = ag_product(to, ag_conjugate(from));
    return ag_quaternion_scaled(turn, turn.w < 0 ? -1 : 1);
}

static joint_velocity velocity_between(const ag_joint_block *before, const ag_joint_block *after, ag_joint joint,
                                       double seconds) {
    AG_ASSERT(seconds > 0);
    const ag_transform from = ag_get_lane(before, joint), to = ag_get_lane(after, joint);
    const ag_quaternion turn = rotation_between(ag_quaternion_of(from.rotation), ag_quaternion_of(to.rotation));
    const double sine = ag_length(turn.xyz);
    return (joint_velocity){
        ag_scaled(difference(from.translation, to.translation), 1 / seconds),
        ag_scaled(turn.xyz, (sine > SMALL_SINE ? ag_polar_angle(turn.w, sine) / sine : 1) / seconds),
        ag_scaled(difference(from.scale, to.scale), 1 / seconds)};
}

/* A cut, a step or the end of a loop would look like a great speed, and fling the joint. So a velocity is replaced by
 * that of the neighbouring span of time if it is much greater. */
static ag_vector without_jump(ag_vector velocity, ag_vector neighbour) {
    return ag_dot(velocity, velocity) > MAX_SPEED_RATIO * MAX_SPEED_RATIO * ag_dot(neighbour, neighbour) ? neighbour
                                                                                                         : velocity;
}

static joint_velocity without_jumps(joint_velocity measured, joint_velocity neighbour) {
    return (joint_velocity){without_jump(measured.translation, neighbour.translation),
                            without_jump(measured.spin, neighbour.spin), without_jump(measured.scale, neighbour.scale)};
}

static joint_velocity history_velocity(ag_inertia *inertia, ag_joint joint) {
    if (inertia->history_count < AG_HISTORY_POSES) return (joint_velocity){0};
    return without_jumps(
        velocity_between(ag_history_pose(inertia, 1), ag_history_pose(inertia, 0), joint, inertia->history_dt[0]),
        velocity_between(ag_history_pose(inertia, 2), ag_history_pose(inertia, 1), joint, inertia->history_dt[1]));
}

static void store_joint(ag_joint_block *blocks, ag_joint joint, ag_vector translation, ag_quaternion rotation,
                        ag_vector scale) {
    ag_transform transform;
    ag_store_vector(transform.translation, translation);
    ag_store_quaternion(transform.rotation, rotation);
    ag_store_vector(transform.scale, scale);
    ag_set_lane(blocks, joint, &transform);
}

static void capture_joint(ag_inertia *inertia, const ag_joint_block *entered, ag_joint joint, double seconds) {
    const ag_transform old = ag_get_lane(ag_history_pose(inertia, 0), joint), incoming = ag_get_lane(entered, joint);
    const joint_velocity velocity = history_velocity(inertia, joint);
    const double spin = ag_length(velocity.spin);
    const ag_quaternion extrapolation =
        ag_axis_angle(ag_scaled(velocity.spin, spin > 0 ? 1 / spin : 0), 2 * spin * seconds);
    const ag_quaternion turn = rotation_between(ag_quaternion_of(incoming.rotation),
                                                ag_product(extrapolation, ag_quaternion_of(old.rotation)));
    store_joint(ag_inertia_pose(inertia, AG_OFFSET), joint,
                ag_plus_scaled(difference(incoming.translation, old.translation), velocity.translation, seconds),
                (ag_quaternion){turn.xyz, turn.w - 1},
                ag_plus_scaled(difference(incoming.scale, old.scale), velocity.scale, seconds));
    store_joint(ag_inertia_pose(inertia, AG_OFFSET_VELOCITY), joint, velocity.translation,
                ag_product((ag_quaternion){velocity.spin, 0}, turn), velocity.scale);
}

/* It is returned in `x`, so that curves can use without_jump too. */
static ag_vector curve_velocity(const ag_model *model, const ag_joint_block *before, const ag_joint_block *after,
                                uint32_t index, double seconds) {
    return (ag_vector){
        .x = ((double)ag_const_curves_of(model, after)[index] - ag_const_curves_of(model, before)[index]) / seconds};
}

static void capture_value(ag_inertia *inertia, const ag_joint_block *entered, uint32_t index, double seconds) {
    const ag_model *model = inertia->model;
    const ag_joint_block *history[] = {ag_history_pose(inertia, 0), ag_history_pose(inertia, 1),
                                       ag_history_pose(inertia, 2)};
    double velocity = 0;
    if (inertia->history_count == AG_HISTORY_POSES)
        velocity = without_jump(curve_velocity(model, history[1], history[0], index, inertia->history_dt[0]),
                                curve_velocity(model, history[2], history[1], index, inertia->history_dt[1]))
                       .x;
    ag_curves_of(model, ag_inertia_pose(inertia, AG_OFFSET))[index] =
        (float)(curve_velocity(model, entered, history[0], index, 1).x + velocity * seconds);
    ag_curves_of(model, ag_inertia_pose(inertia, AG_OFFSET_VELOCITY))[index] = (float)velocity;
}

void ag_capture_offset(ag_inertia *inertia, const ag_joint_block *entered, double seconds) {
    const ag_model *model = inertia->model;
    const uint32_t joints = ag_joint_count(model);
    seconds = ag_min(seconds, AG_MAX_VELOCITY_SECONDS);
    for (uint32_t target = 0; target < ag_target_count(model); target++) {
        if (!ag_decays_of(inertia)[target].restarts) continue;
        ag_decays_of(inertia)[target].restarts = false;
        if (target < joints) capture_joint(inertia, entered, target, seconds);
        for (uint32_t i = 0; target >= joints && i < model->curves[target - joints].width; i++)
            capture_value(inertia, entered, model->curves[target - joints].first + i, seconds);
    }
}

static void subtract_from_joint(ag_inertia *inertia, ag_joint_block *const probes[3], ag_joint joint) {
    const joint_velocity incoming =
        without_jumps(velocity_between(probes[0], probes[1], joint, AG_NEAR_PROBE),
                      velocity_between(probes[1], probes[2], joint, AG_FAR_PROBE - AG_NEAR_PROBE));
    ag_joint_block *velocities = ag_inertia_pose(inertia, AG_OFFSET_VELOCITY);
    const ag_transform old = ag_get_lane(velocities, joint);
    ag_quaternion turn = ag_quaternion_of(ag_get_lane(ag_inertia_pose(inertia, AG_OFFSET), joint).rotation);
    turn.w += 1;
    const ag_quaternion spin = ag_product(turn, (ag_quaternion){incoming.spin, 0}),
                        old_spin = ag_quaternion_of(old.rotation);
    store_joint(velocities, joint, ag_minus(ag_vector_of(old.translation), incoming.translation),
                (ag_quaternion){ag_minus(old_spin.xyz, spin.xyz), old_spin.w - spin.w},
                ag_minus(ag_vector_of(old.scale), incoming.scale));
}

static void subtract_from_curve(ag_inertia *inertia, ag_joint_block *const probes[3], const ag_curve_def *curve) {
    const ag_model *model = inertia->model;
    for (uint32_t i = curve->first; i < curve->first + curve->width; i++)
        ag_curves_of(model, ag_inertia_pose(inertia, AG_OFFSET_VELOCITY))[i] -=
            (float)without_jump(curve_velocity(model, probes[0], probes[1], i, AG_NEAR_PROBE),
                                curve_velocity(model, probes[1], probes[2], i, AG_FAR_PROBE - AG_NEAR_PROBE))
                .x;
}

void ag_subtract_new_velocity(ag_inertia *inertia, ag_joint_block *const probes[3]) {
    const ag_model *model = inertia->model;
    const uint32_t joints = ag_joint_count(model);
    for (uint32_t target = 0; target < ag_target_count(model); target++) {
        if (!ag_decays_of(inertia)[target].lacks_new_velocity) continue;
        ag_decays_of(inertia)[target].lacks_new_velocity = false;
        if (target < joints)
            subtract_from_joint(inertia, probes, target);
        else
            subtract_from_curve(inertia, probes, &model->curves[target - joints]);
    }
}
