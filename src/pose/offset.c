/* The difference between the old pose and the new one at an inertial transition, and how fast it changes. */
#include "pose/blocks.h"
#include "pose/inertia.h"

/* Per second. A spin is its axis times half its angle. */
typedef struct rates {
    ag_vector translation, spin, scale;
} rates;

static ag_vector rate_between(const float from[3], const float to[3], double seconds) {
    return ag_scaled(ag_plus(ag_vector_of(to), ag_vector_of(from), -1), 1 / seconds);
}

/* The short way. */
static ag_quaternion turn_between(ag_quaternion from, ag_quaternion to) {
    const ag_quaternion turn = ag_product(to, ag_inverse(from));
    return ag_times(turn, turn.w < 0 ? -1 : 1);
}

static rates rates_between(const ag_block *before, const ag_block *after, ag_joint joint, double seconds) {
    const ag_transform from = ag_get_lane(before, joint), to = ag_get_lane(after, joint);
    const ag_quaternion turn = turn_between(ag_quaternion_of(from.rotation), ag_quaternion_of(to.rotation));
    const double sine = sqrt(ag_dot(turn.axis, turn.axis));
    return (rates){rate_between(from.translation, to.translation, seconds),
                   ag_scaled(turn.axis, (sine > 1e-3 ? ag_angle_of(turn.w, sine) / sine : 1) / seconds),
                   rate_between(from.scale, to.scale, seconds)};
}

/* A cut or a step in the last update would look like a great speed, and fling the joint. */
static ag_vector believable(ag_vector rate, ag_vector before) {
    const double square = ag_dot(rate, rate), most = 4 * ag_dot(before, before);
    return square > most ? ag_scaled(rate, sqrt(most / square)) : rate;
}

static rates shown_rates(ag_inertia *inertia, ag_joint joint) {
    if (inertia->known < 2) return (rates){0};
    const rates last = rates_between(ag_shown_pose(inertia, 1), ag_shown_pose(inertia, 0), joint, inertia->steps[0]);
    if (inertia->known < 3) return last;
    const rates before = rates_between(ag_shown_pose(inertia, 2), ag_shown_pose(inertia, 1), joint, inertia->steps[1]);
    return (rates){believable(last.translation, before.translation), believable(last.spin, before.spin),
                   believable(last.scale, before.scale)};
}

static void put(ag_block *blocks, ag_joint joint, ag_vector translation, ag_quaternion rotation, ag_vector scale) {
    ag_transform it;
    ag_store_vector(it.translation, translation);
    ag_store_quaternion(it.rotation, rotation);
    ag_store_vector(it.scale, scale);
    ag_set_lane(blocks, joint, &it);
}

static void capture_joint(ag_inertia *inertia, const ag_block *entered, ag_joint joint, double seconds) {
    const ag_transform old = ag_get_lane(ag_shown_pose(inertia, 0), joint), fresh = ag_get_lane(entered, joint);
    const rates rate = shown_rates(inertia, joint);
    const double spin = sqrt(ag_dot(rate.spin, rate.spin));
    const ag_quaternion on = ag_turn_about(ag_scaled(rate.spin, spin > 0 ? 1 / spin : 0), 2 * spin * seconds);
    const ag_quaternion turn =
        turn_between(ag_quaternion_of(fresh.rotation), ag_product(on, ag_quaternion_of(old.rotation)));
    put(ag_held_pose(inertia, AG_OFFSET), joint,
        ag_plus(rate_between(fresh.translation, old.translation, 1), rate.translation, seconds),
        (ag_quaternion){turn.axis, turn.w - 1}, ag_plus(rate_between(fresh.scale, old.scale, 1), rate.scale, seconds));
    put(ag_held_pose(inertia, AG_OFFSET_RATE), joint, rate.translation, ag_product((ag_quaternion){rate.spin, 0}, turn),
        rate.scale);
}

static double shown_curve(ag_inertia *inertia, size_t age, uint32_t index) {
    return ag_read_curves(inertia->of.model, ag_shown_pose(inertia, age))[index];
}

static double shown_curve_rate(ag_inertia *inertia, uint32_t index) {
    if (inertia->known < 2) return 0;
    const double last = (shown_curve(inertia, 0, index) - shown_curve(inertia, 1, index)) / (double)inertia->steps[0];
    if (inertia->known < 3) return last;
    const double before = (shown_curve(inertia, 1, index) - shown_curve(inertia, 2, index)) / (double)inertia->steps[1];
    return believable((ag_vector){.x = last}, (ag_vector){.x = before}).x;
}

void ag_capture_offset(ag_inertia *inertia, const ag_block *entered, double seconds) {
    const ag_model *model = inertia->of.model;
    for (ag_joint joint = 0; joint < ag_joint_count(model); joint++) capture_joint(inertia, entered, joint, seconds);
    for (uint32_t i = 0; i < model->curve_values; i++) {
        const double rate = shown_curve_rate(inertia, i), old = shown_curve(inertia, 0, i) + rate * seconds;
        ag_curves_of(model, ag_held_pose(inertia, AG_OFFSET))[i] =
            (float)(old - (double)ag_read_curves(model, entered)[i]);
        ag_curves_of(model, ag_held_pose(inertia, AG_OFFSET_RATE))[i] = (float)rate;
    }
}

void ag_take_off_new_rate(ag_inertia *inertia, const ag_block *entered, const ag_block *later, double seconds) {
    const ag_model *model = inertia->of.model;
    ag_block *rates_held = ag_held_pose(inertia, AG_OFFSET_RATE);
    for (ag_joint joint = 0; joint < ag_joint_count(model); joint++) {
        const rates fresh = rates_between(entered, later, joint, seconds);
        const ag_transform old = ag_get_lane(rates_held, joint);
        ag_quaternion turn = ag_quaternion_of(ag_get_lane(ag_held_pose(inertia, AG_OFFSET), joint).rotation);
        turn.w += 1;
        const ag_quaternion spin = ag_product(turn, (ag_quaternion){fresh.spin, 0}),
                            held = ag_quaternion_of(old.rotation);
        put(rates_held, joint, ag_plus(ag_vector_of(old.translation), fresh.translation, -1),
            (ag_quaternion){ag_plus(held.axis, spin.axis, -1), held.w - spin.w},
            ag_plus(ag_vector_of(old.scale), fresh.scale, -1));
    }
    for (uint32_t i = 0; i < model->curve_values; i++)
        ag_curves_of(model, rates_held)[i] -=
            (ag_read_curves(model, later)[i] - ag_read_curves(model, entered)[i]) / (float)seconds;
}
