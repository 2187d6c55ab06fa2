/* Measures velocities, and the offset from a new pose to an old one. */
#include "pose/inertia.h"
#include "pose/joint_path.h"

#include <float.h>

/* A velocity that is more than this many times its neighbour is taken for a jump. */
#define MAX_SPEED_RATIO 2

/* A joint's lane of a pose, of an offset or of a velocity. */
typedef struct joint_lane {
    ag_vec translation;
    ag_quad rotation;
    ag_vec scale;
} joint_lane;

AG_INLINE joint_lane load_joint(const ag_joint_block *blocks, ag_joint joint) {
    const ag_joint_block *block = &blocks[joint / AG_BLOCK_JOINTS];
    return (joint_lane){ag_read_lane(block->translation, joint, 0), ag_read_rotation(blocks, joint),
                        ag_read_lane(block->scale, joint, 0)};
}

/* An absurd pose can give numbers that no saved state may hold. These two drop them. */
static float bounded(double number) { return ag_is_sound_offset(number) ? (float)number : 0; }
AG_INLINE ag_quad bounded_quad(ag_quad numbers) { return ag_square(numbers) <= FLT_MAX ? numbers : ag_quad_all(0); }

AG_INLINE void store_joint(ag_joint_block *blocks, ag_joint joint, joint_lane lane) {
    ag_joint_block *block = &blocks[joint / AG_BLOCK_JOINTS];
    ag_write_lane(block->translation, 3, joint, bounded_quad(lane.translation));
    ag_write_lane(block->rotation, 4, joint, bounded_quad(lane.rotation));
    ag_write_lane(block->scale, 3, joint, bounded_quad(lane.scale));
}

/* The rotation that takes `from` to `to`, the short way round. */
AG_INLINE ag_turn rotation_between(ag_turn from, ag_turn to) {
    const ag_turn turn = ag_after(to, ag_undone(from));
    return ag_quad_flip(turn, ag_quad_pick(turn, 3, 3, 3, 3));
}

/* ---- Velocities ---- */

/* The axis of a turn times half its angle, by Euler's continued fraction for the arc tangent. That is as exact as a
 * float up to 70 degrees, and errs by a thousandth at half a turn. */
AG_INLINE ag_vec half_angle_of(ag_turn turn) {
    const ag_vec tangent = ag_times(ag_quad_mul(turn, ag_vec3(1, 1, 1)), 1 / (1 + ag_quad_lane(turn, 3)));
    const float square = ag_square(tangent); /* of the tangent of a quarter of the angle */
    return ag_times(tangent, 2 * (105 + 55 * square) / (105 + (90 + 9 * square) * square));
}

AG_INLINE joint_lane velocity_between(joint_lane from, joint_lane to, float seconds) {
    AG_ASSERT(seconds != 0);
    const float rate = 1 / seconds;
    return (joint_lane){ag_times(ag_quad_sub(to.translation, from.translation), rate),
                        ag_times(half_angle_of(rotation_between(from.rotation, to.rotation)), rate),
                        ag_times(ag_quad_sub(to.scale, from.scale), rate)};
}

/* A cut, a step or the end of a loop would look like a great speed, and fling the joint. So a velocity is replaced by
 * that of the neighbouring span of time if it is much greater. */
AG_INLINE ag_vec without_jump(ag_vec velocity, ag_vec neighbour) {
    return ag_square(velocity) > MAX_SPEED_RATIO * MAX_SPEED_RATIO * ag_square(neighbour) ? neighbour : velocity;
}

AG_INLINE joint_lane joint_velocity(const ag_pose_series *series, ag_joint joint) {
    const joint_lane middle = load_joint(series->poses[1], joint);
    const joint_lane nearest = velocity_between(load_joint(series->poses[0], joint), middle, series->seconds[0]);
    const joint_lane neighbour = velocity_between(middle, load_joint(series->poses[2], joint), series->seconds[1]);
    return (joint_lane){without_jump(nearest.translation, neighbour.translation),
                        without_jump(nearest.rotation, neighbour.rotation),
                        without_jump(nearest.scale, neighbour.scale)};
}

static float value_velocity(const ag_model *model, const ag_pose_series *series, uint32_t index) {
    ag_vec spans[AG_VELOCITY_POSES - 1];
    for (size_t i = 0; i < AG_COUNT(spans); i++) {
        const float from = ag_const_curves_of(model, series->poses[i])[index],
                    to = ag_const_curves_of(model, series->poses[i + 1])[index];
        spans[i] = ag_vec3((to - from) / series->seconds[i], 0, 0);
    }
    return ag_quad_lane(without_jump(spans[0], spans[1]), 0);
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
    float seconds;
} offset_capture;

/* Turns a rotation on for some time. */
static ag_turn extrapolate(ag_turn rotation, ag_vec velocity, float seconds) {
    const float speed = seconds > 0 ? ag_norm(velocity) : 0;
    if (speed == 0) return rotation;
    const double half_angle = (double)speed * seconds;
    return ag_after(ag_turn_of(ag_times(velocity, (float)ag_sine(half_angle) / speed), (float)ag_cosine(half_angle)),
                    rotation);
}

static void capture_joint(const offset_capture *job, ag_joint joint) {
    const joint_lane old = load_joint(job->old.pose, joint), entered = load_joint(job->entered, joint);
    const joint_lane velocity = job->old.velocity ? load_joint(job->old.velocity, joint) : (joint_lane){0};
    const ag_turn turn = rotation_between(entered.rotation, extrapolate(old.rotation, velocity.rotation, job->seconds));
    const joint_lane offset = {
        ag_add_times(ag_quad_sub(old.translation, entered.translation), velocity.translation, job->seconds),
        ag_quad_sub(turn, AG_NO_TURN),
        ag_add_times(ag_quad_sub(old.scale, entered.scale), velocity.scale, job->seconds)};
    store_joint(job->offset, joint, offset);
    store_joint(job->velocity, joint,
                (joint_lane){velocity.translation, ag_after(velocity.rotation, turn), velocity.scale});
}

static void capture_curve(const offset_capture *job, ag_target_numbers numbers) {
    for (uint32_t i = 0; i < numbers.width; i++) {
        const double old = ag_get_number(job->old.pose, numbers, i), entered = ag_get_number(job->entered, numbers, i);
        const float velocity = job->old.velocity ? ag_get_number(job->old.velocity, numbers, i) : 0;
        ag_set_number(job->offset, numbers, i, bounded(old - entered + (double)velocity * job->seconds));
        ag_set_number(job->velocity, numbers, i, velocity);
    }
}

void ag_capture_offsets(const ag_model *model, ag_offsets *offsets, ag_moving_pose old, const ag_joint_block *entered,
                        double seconds) {
    const offset_capture job = {.offset = ag_edit_offset_pose(model, offsets, AG_OFFSET),
                                .velocity = ag_edit_offset_pose(model, offsets, AG_OFFSET_VELOCITY),
                                .old = old,
                                .entered = entered,
                                .seconds = (float)ag_min(seconds, AG_MAX_VELOCITY_SECONDS)};
    const ag_offset_decay *decay = ag_read_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++, decay++) {
        if (!decay->restarts) continue;
        if (target < ag_joint_count(model))
            capture_joint(&job, target);
        else
            capture_curve(&job, ag_numbers_of(model, target));
    }
}

void ag_end_capture(const ag_model *model, ag_offsets *offsets) {
    ag_offset_decay *decays = ag_edit_decays(model, offsets);
    for (uint32_t target = 0; target < ag_target_count(model); target++) decays[target].restarts = false;
}

static void subtract_from_joint(const ag_model *model, ag_offsets *offsets, joint_lane entered, ag_joint joint) {
    ag_joint_block *velocities = ag_edit_offset_pose(model, offsets, AG_OFFSET_VELOCITY);
    const joint_lane old = load_joint(velocities, joint);
    const ag_turn turn =
        ag_quad_add(ag_read_rotation(ag_read_offset_pose(model, offsets, AG_OFFSET), joint), AG_NO_TURN);
    store_joint(velocities, joint,
                (joint_lane){ag_quad_sub(old.translation, entered.translation),
                             ag_quad_sub(old.rotation, ag_after(turn, entered.rotation)),
                             ag_quad_sub(old.scale, entered.scale)});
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
