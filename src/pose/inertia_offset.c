/* The difference between the old pose and the new one at an inertial transition, and how fast it changes. */
#include "model/lanes.h"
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

/* A cut, a step or the end of a loop would look like a great speed, and fling the joint. So a rate counts only as far
 * as one from beside it bears it out. */
static ag_vector believable(ag_vector rate, ag_vector beside) {
    return ag_dot(rate, rate) > 4 * ag_dot(beside, beside) ? beside : rate;
}

static rates believable_rates(rates it, rates beside) {
    return (rates){believable(it.translation, beside.translation), believable(it.spin, beside.spin),
                   believable(it.scale, beside.scale)};
}

static rates shown_rates(ag_inertia *inertia, ag_joint joint) {
    if (inertia->known < AG_SHOWN) return (rates){0};
    return believable_rates(
        rates_between(ag_shown_pose(inertia, 1), ag_shown_pose(inertia, 0), joint, inertia->steps[0]),
        rates_between(ag_shown_pose(inertia, 2), ag_shown_pose(inertia, 1), joint, inertia->steps[1]));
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

static ag_vector curve_rate(const ag_model *model, const ag_block *before, const ag_block *after, uint32_t index,
                            double seconds) {
    return (ag_vector){.x = ((double)ag_read_curves(model, after)[index] - ag_read_curves(model, before)[index]) /
                            seconds};
}

static void capture_value(ag_inertia *inertia, const ag_block *entered, uint32_t index, double seconds) {
    const ag_model *model = inertia->of.model;
    const ag_block *shown[] = {ag_shown_pose(inertia, 0), ag_shown_pose(inertia, 1), ag_shown_pose(inertia, 2)};
    double rate = 0;
    if (inertia->known == AG_SHOWN)
        rate = believable(curve_rate(model, shown[1], shown[0], index, inertia->steps[0]),
                          curve_rate(model, shown[2], shown[1], index, inertia->steps[1]))
                   .x;
    ag_curves_of(model, ag_held_pose(inertia, AG_OFFSET))[index] =
        (float)(curve_rate(model, entered, shown[0], index, 1).x + rate * seconds);
    ag_curves_of(model, ag_held_pose(inertia, AG_OFFSET_RATE))[index] = (float)rate;
}

void ag_capture_offset(ag_inertia *inertia, const ag_block *entered, double seconds) {
    const ag_model *model = inertia->of.model;
    const uint32_t joints = ag_joint_count(model);
    seconds = ag_min(seconds, AG_LONGEST_SWING);
    for (uint32_t part = 0; part < ag_part_count(model); part++) {
        if (!ag_decays_of(inertia)[part].restarts) continue;
        ag_decays_of(inertia)[part].restarts = false;
        if (part < joints) capture_joint(inertia, entered, part, seconds);
        for (uint32_t i = 0; part >= joints && i < model->curves[part - joints].width; i++)
            capture_value(inertia, entered, model->curves[part - joints].first + i, seconds);
    }
}

static void take_off_of_joint(ag_inertia *inertia, ag_block *const probes[3], ag_joint joint) {
    const rates fresh = believable_rates(rates_between(probes[0], probes[1], joint, AG_NEAR_PROBE),
                                         rates_between(probes[1], probes[2], joint, AG_FAR_PROBE - AG_NEAR_PROBE));
    ag_block *rates_held = ag_held_pose(inertia, AG_OFFSET_RATE);
    const ag_transform old = ag_get_lane(rates_held, joint);
    ag_quaternion turn = ag_quaternion_of(ag_get_lane(ag_held_pose(inertia, AG_OFFSET), joint).rotation);
    turn.w += 1;
    const ag_quaternion spin = ag_product(turn, (ag_quaternion){fresh.spin, 0}), held = ag_quaternion_of(old.rotation);
    put(rates_held, joint, ag_plus(ag_vector_of(old.translation), fresh.translation, -1),
        (ag_quaternion){ag_plus(held.axis, spin.axis, -1), held.w - spin.w},
        ag_plus(ag_vector_of(old.scale), fresh.scale, -1));
}

static void take_off_of_curve(ag_inertia *inertia, ag_block *const probes[3], const ag_curve_def *curve) {
    const ag_model *model = inertia->of.model;
    for (uint32_t i = curve->first; i < curve->first + curve->width; i++)
        ag_curves_of(model, ag_held_pose(inertia, AG_OFFSET_RATE))[i] -=
            (float)believable(curve_rate(model, probes[0], probes[1], i, AG_NEAR_PROBE),
                              curve_rate(model, probes[1], probes[2], i, AG_FAR_PROBE - AG_NEAR_PROBE))
                .x;
}

void ag_take_off_new_rate(ag_inertia *inertia, ag_block *const probes[3]) {
    const ag_model *model = inertia->of.model;
    const uint32_t joints = ag_joint_count(model);
    for (uint32_t part = 0; part < ag_part_count(model); part++) {
        if (!ag_decays_of(inertia)[part].lacks_new_rate) continue;
        ag_decays_of(inertia)[part].lacks_new_rate = false;
        if (part < joints)
            take_off_of_joint(inertia, probes, part);
        else
            take_off_of_curve(inertia, probes, &model->curves[part - joints]);
    }
}
