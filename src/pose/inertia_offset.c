/* Measures velocities, and the offset from a new pose to an old one. */
#include "model/lanes.h"
#include "pose/inertia.h"

/* Below this sine of half a rotation's angle, the sine stands for the half angle itself. */
#define SMALL_SINE 1e-3
/* A velocity that is more than this many times its neighbour is taken for a jump. */
#define MAX_SPEED_RATIO 2

/* A joint's lane of a pose, of an offset or of a velocity. */
typedef struct joint_lane {
    ag_vector translation;
    ag_quaternion rotation;
    ag_vector scale;
} joint_lane;

static joint_lane load_joint(const ag_joint_block *blocks, ag_joint joint) {
    const ag_transform lane = ag_get_lane(blocks, joint);
    return (joint_lane){ag_vector_of(lane.translation), ag_quaternion_of(lane.rotation), ag_vector_of(lane.scale)};
}

/* An absurd pose can give a number that no saved state may hold. It is dropped. */
static float bounded(double number) { return ag_is_sound_offset(number) ? (float)number : 0; }

static void store_joint(ag_joint_block *blocks, ag_joint joint, joint_lane lane) {
    const ag_vector move = lane.translation, axis = lane.rotation.xyz, scale = lane.scale;
    const ag_transform transform = {{bounded(move.x), bounded(move.y), bounded(move.z)},
                                    {bounded(axis.x), bounded(axis.y), bounded(axis.z), bounded(lane.rotation.w)},
                                    {bounded(scale.x), bounded(scale.y), bounded(scale.z)}};
    ag_set_lane(blocks, joint, &transform);
}

/* The rotation that takes `from` to `to`, the short way round. */
static ag_quaternion rotation_between(ag_quaternion from, ag_quaternion to) {
    const ag_quaternion turn = ag_product(to, ag_conjugate(from));
    return ag_quaternion_scaled(turn, turn.w < 0 ? -1 : 1);
}

/* ---- Velocities ---- */

static joint_lane velocity_between(joint_lane from, joint_lane to, double seconds) {
    AG_ASSERT(seconds != 0);
    const ag_quaternion turn = rotation_between(from.rotation, to.rotation);
    const double sine = ag_length(turn.xyz);
    const double half_angle_per_sine = sine > SMALL_SINE ? ag_polar_angle(turn.w, sine) / sine : 1;
    return (joint_lane){ag_scaled(ag_minus(to.translation, from.translation), 1 / seconds),
                        {ag_scaled(turn.xyz, half_angle_per_sine / seconds), 0},
                        ag_scaled(ag_minus(to.scale, from.scale), 1 / seconds)};
}

/* A cut, a step or the end of a loop would look like a great speed, and fling the joint. So a velocity is replaced by
 * that of the neighbouring span of time if it is much greater. */
static ag_vector without_jump(ag_vector velocity, ag_vector neighbour) {
    return ag_dot(velocity, velocity) > MAX_SPEED_RATIO * MAX_SPEED_RATIO * ag_dot(neighbour, neighbour) ? neighbour
                                                                                                         : velocity;
}

static joint_lane joint_velocity(const ag_pose_series *series, ag_joint joint) {
    const joint_lane middle = load_joint(series->poses[1], joint);
    const joint_lane nearest = velocity_between(load_joint(series->poses[0], joint), middle, series->seconds[0]);
    const joint_lane neighbour = velocity_between(middle, load_joint(series->poses[2], joint), series->seconds[1]);
    return (joint_lane){without_jump(nearest.translation, neighbour.translation),
                        {without_jump(nearest.rotation.xyz, neighbour.rotation.xyz), 0},
                        without_jump(nearest.scale, neighbour.scale)};
}

static double value_velocity(const ag_model *model, const ag_pose_series *series, uint32_t index) {
    ag_vector spans[AG_VELOCITY_POSES - 1];
    for (size_t i = 0; i < AG_COUNT(spans); i++) {
        const double from = ag_const_curves_of(model, series->poses[i])[index];
        spans[i] =
            (ag_vector){.x = (ag_const_curves_of(model, series->poses[i + 1])[index] - from) / series->seconds[i]};
    }
    return without_jump(spans[0], spans[1]).x;
}

void ag_measure_velocity(const ag_model *model, const ag_pose_series *series, ag_joint_block *velocity) {
    for (ag_joint id = 0; id < ag_joint_count(model); id++) store_joint(velocity, id, joint_velocity(series, id));
    for (uint32_t i = 0; i < model->curve_value_count; i++)
        ag_curves_of(model, velocity)[i] = bounded(value_velocity(model, series, i));
}

/* ---- Offsets ---- */

typedef struct offset_capture {
    ag_joint_block *offset, *velocity;
    ag_moving_pose old;
    const ag_joint_block *entered;
    double seconds;
} offset_capture;

static void capture_joint(const offset_capture *job, ag_joint joint) {
    const joint_lane old = load_joint(job->old.pose, joint), entered = load_joint(job->entered, joint);
    const joint_lane velocity = job->old.velocity ? load_joint(job->old.velocity, joint) : (joint_lane){0};
    const double spin = ag_length(velocity.rotation.xyz);
    const ag_quaternion extrapolation =
        ag_axis_angle(ag_scaled(velocity.rotation.xyz, spin > 0 ? 1 / spin : 0), 2 * spin * job->seconds);
    const ag_quaternion turn = rotation_between(entered.rotation, ag_product(extrapolation, old.rotation));
    const joint_lane offset = {
        ag_plus_scaled(ag_minus(old.translation, entered.translation), velocity.translation, job->seconds),
        {turn.xyz, turn.w - 1},
        ag_plus_scaled(ag_minus(old.scale, entered.scale), velocity.scale, job->seconds)};
    store_joint(job->offset, joint, offset);
    store_joint(job->velocity, joint,
                (joint_lane){velocity.translation, ag_product(velocity.rotation, turn), velocity.scale});
}

static void capture_curve(const offset_capture *job, ag_target_numbers numbers) {
    for (uint32_t i = 0; i < numbers.width; i++) {
        const double old = ag_get_number(job->old.pose, numbers, i), entered = ag_get_number(job->entered, numbers, i);
        const float velocity = job->old.velocity ? ag_get_number(job->old.velocity, numbers, i) : 0;
        ag_set_number(job->offset, numbers, i, bounded(old - entered + velocity * job->seconds));
        ag_set_number(job->velocity, numbers, i, velocity);
    }
}

void ag_capture_offsets(const ag_model *model, ag_offsets *offsets, ag_moving_pose old, const ag_joint_block *entered,
                        double seconds) {
    const offset_capture job = {.offset = ag_edit_offset_pose(model, offsets, AG_OFFSET),
                                .velocity = ag_edit_offset_pose(model, offsets, AG_OFFSET_VELOCITY),
                                .old = old,
                                .entered = entered,
                                .seconds = ag_min(seconds, AG_MAX_VELOCITY_SECONDS)};
    ag_offset_decay *decay = ag_edit_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++, decay++) {
        if (!decay->restarts) continue;
        decay->restarts = false;
        if (target < ag_joint_count(model))
            capture_joint(&job, target);
        else
            capture_curve(&job, ag_numbers_of(model, target));
    }
}

static void subtract_from_joint(const ag_model *model, ag_offsets *offsets, joint_lane entered, ag_joint joint) {
    ag_joint_block *velocities = ag_edit_offset_pose(model, offsets, AG_OFFSET_VELOCITY);
    const joint_lane old = load_joint(velocities, joint);
    ag_quaternion turn = load_joint(ag_read_offset_pose(model, offsets, AG_OFFSET), joint).rotation;
    turn.w += 1;
    store_joint(velocities, joint,
                (joint_lane){ag_minus(old.translation, entered.translation),
                             ag_quaternion_plus_scaled(old.rotation, ag_product(turn, entered.rotation), -1),
                             ag_minus(old.scale, entered.scale)});
}

static void subtract_from_curve(ag_joint_block *velocities, const ag_joint_block *entered, ag_target_numbers numbers) {
    for (uint32_t i = 0; i < numbers.width; i++)
        ag_set_number(velocities, numbers, i,
                      bounded(ag_get_number(velocities, numbers, i) - ag_get_number(entered, numbers, i)));
}

void ag_subtract_new_velocity(const ag_model *model, ag_offsets *offsets, const ag_joint_block *velocity) {
    ag_offset_decay *decay = ag_edit_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++, decay++) {
        if (!decay->lacks_new_velocity) continue;
        decay->lacks_new_velocity = false;
        if (target < ag_joint_count(model))
            subtract_from_joint(model, offsets, load_joint(velocity, target), target);
        else
            subtract_from_curve(ag_edit_offset_pose(model, offsets, AG_OFFSET_VELOCITY), velocity,
                                ag_numbers_of(model, target));
    }
    offsets->lacks_new_velocity = false;
}
