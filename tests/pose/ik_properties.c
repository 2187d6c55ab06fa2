/* What the IK solvers promise, on random chains with any bone axes, scales and reflections. Lengths are in metres. */
#include "pose/chains.h"

#include <string.h>

enum { SEEDS = 300, SWEEP_STEPS = 400 };
#define MILLIMETRE 1e-3

TestSuite(ik_properties, .fini = clear_fixture);

static void expect_same_bones(const snapshot *before, const snapshot *after, ag_joint except, unsigned seed) {
    for (ag_joint joint = 1; joint < fixture.source.joint_count; joint++) {
        const ag_joint parent = fixture.joints[joint].parent;
        if (joint == except) continue;
        const double change = ag_distance(place_of(before, joint), place_of(before, parent)) -
                              ag_distance(place_of(after, joint), place_of(after, parent));
        cr_assert_lt(fabs(change), 1e-5, "seed %u: the bone of joint %u changes by %g", seed, joint, change);
    }
}

/* ---- Two bones ---- */

typedef struct arm {
    ag_two_bone_ik ik;
    snapshot rest;
    ag_vector shoulder, pointing; /* from the shoulder to the hand, at length 1 */
    double shortest, longest;
} arm;

static arm make_arm(dice *random) {
    clear_fixture();
    arm made = {0};
    add_random_limb(random, add_random_joint(random, add_random_joint(random, AG_NONE)), made.ik.joints);
    /* A third of the arms are straight, or so nearly that only noise bends them. */
    if (roll_percent(random, 33)) {
        for (ag_joint joint = made.ik.joints[0] + 1; joint <= made.ik.joints[2]; joint++) {
            const float noise = roll_percent(random, 50) ? 0 : (float)roll_between(random, -1e-3, 1e-3);
            fixture.joints[joint].rest =
                (ag_transform){{noise, (float)roll_between(random, 0.1, 0.5), 0}, {0, 0, 0, 1}, {1, 1, 1}};
        }
    }
    make_still_model();
    made.rest = take_snapshot();
    made.shoulder = place_of(&made.rest, made.ik.joints[0]);
    const ag_vector elbow = place_of(&made.rest, made.ik.joints[1]), hand = place_of(&made.rest, made.ik.joints[2]);
    made.pointing = ag_direction_or(ag_minus(hand, made.shoulder), ag_unit_axis(0));
    made.shortest = fabs(ag_distance(made.shoulder, elbow) - ag_distance(elbow, hand));
    made.longest = ag_distance(made.shoulder, elbow) + ag_distance(elbow, hand);
    return made;
}

static snapshot reach(arm *limb, ag_vector direction, double distance, float weight) {
    return_to_rest();
    ag_store_vector(limb->ik.target, ag_plus_scaled(limb->shoulder, direction, distance));
    cr_assert_eq(ag_pose_reach(fixture.pose, &limb->ik, weight), AG_OK);
    return take_snapshot();
}

static void maybe_add_pole(dice *random, arm *limb) {
    limb->ik.has_pole = roll_percent(random, 50);
    ag_store_vector(limb->ik.pole, ag_plus(limb->shoulder, roll_direction(random)));
}

Test(ik_properties, a_limb_gets_to_its_target_or_as_near_as_it_can_and_keeps_its_bones) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        arm limb = make_arm(&random);
        for (int i = 0; i < 20; i++) {
            maybe_add_pole(&random, &limb);
            /* The first targets lie straight ahead and straight behind. */
            const ag_vector direction = i < 2 ? ag_scaled(limb.pointing, i ? -1 : 1) : roll_direction(&random);
            const double distance = roll_between(&random, limb.shortest / 2 + 2 * MILLIMETRE, limb.longest * 1.5);
            const snapshot solved = reach(&limb, direction, distance, 1);
            const ag_vector nearest =
                ag_plus_scaled(limb.shoulder, direction, ag_clamp(distance, limb.shortest, limb.longest));
            const double miss = ag_distance(place_of(&solved, limb.ik.joints[2]), nearest);
            cr_assert_lt(miss, MILLIMETRE / 10, "seed %u, target %d: it misses by %g", seed, i, miss);
            expect_same_bones(&limb.rest, &solved, AG_NONE, seed);
        }
    }
}

Test(ik_properties, a_limb_that_is_on_its_target_stays_as_it_is) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        arm limb = make_arm(&random);
        const double distance = ag_distance(limb.shoulder, place_of(&limb.rest, limb.ik.joints[2]));
        const snapshot solved = reach(&limb, limb.pointing, distance, 1);
        /* A limb that is within half a degree of straight may bend that much to its usual side. */
        const bool is_straight = distance > limb.longest * (1 - 2e-5);
        cr_assert_lt(largest_move(&limb.rest, &solved), is_straight ? limb.longest / 200 : MILLIMETRE / 10, "seed %u",
                     seed);
        cr_assert_lt(largest_turn(&limb.rest, &solved), is_straight ? 1 : 0.05, "seed %u", seed);
    }
}

Test(ik_properties, the_middle_joint_points_at_the_pole) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        arm limb = make_arm(&random);
        const ag_vector direction = roll_direction(&random), to_pole = roll_direction(&random);
        if (fabs(ag_dot(direction, to_pole)) > 0.99) continue;
        limb.ik.has_pole = true;
        ag_store_vector(limb.ik.pole, ag_plus(limb.shoulder, to_pole));
        const snapshot solved = reach(&limb, direction, (limb.shortest + limb.longest) / 2, 1);
        const ag_vector upper = ag_minus(place_of(&solved, limb.ik.joints[1]), limb.shoulder);
        cr_assert_lt(degrees_apart(ag_cross(direction, upper), ag_cross(direction, to_pole)), 0.05, "seed %u", seed);
    }
}

/* Near full stretch the middle joint moves as the square root of the target's step, which gives this bound. */
Test(ik_properties, a_limb_moves_continuously_through_and_past_full_stretch) {
    for (unsigned seed = 0; seed < SEEDS / 3; seed++) {
        dice random = {seed};
        arm limb = make_arm(&random);
        maybe_add_pole(&random, &limb);
        const ag_vector direction = roll_direction(&random);
        const double step = 1e-5 * limb.longest, shorter_bone = (limb.longest - limb.shortest) / 2;
        snapshot last = reach(&limb, direction, limb.longest - step * SWEEP_STEPS / 2, 1);
        for (int i = 1 - SWEEP_STEPS / 2; i < SWEEP_STEPS / 2; i++) {
            const snapshot next = reach(&limb, direction, limb.longest + step * i, 1);
            cr_assert_lt(largest_move(&last, &next), 2 * sqrt(step * limb.longest), "seed %u, step %d", seed, i);
            cr_assert_lt(largest_turn(&last, &next), 2 * sqrt(step / shorter_bone) * 180 / PI, "seed %u, step %d", seed,
                         i);
            last = next;
        }
    }
}

Test(ik_properties, a_limb_moves_continuously_as_its_target_passes_through_its_first_joint) {
    for (unsigned seed = 0; seed < SEEDS / 3; seed++) {
        dice random = {seed};
        arm limb = make_arm(&random);
        const ag_vector direction = roll_direction(&random);
        const double step = fmax(limb.shortest, 2e-3 * limb.longest) * 2 / SWEEP_STEPS;
        snapshot last = reach(&limb, direction, -step * SWEEP_STEPS / 2, 1);
        for (int i = 1 - SWEEP_STEPS / 2; i < SWEEP_STEPS / 2; i++) {
            const snapshot next = reach(&limb, direction, step * i, 1);
            cr_assert_lt(largest_turn(&last, &next), 6, "seed %u, step %d", seed, i);
            last = next;
        }
    }
}

Test(ik_properties, the_weight_moves_the_end_along_a_line) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        arm limb = make_arm(&random);
        maybe_add_pole(&random, &limb);
        const ag_vector direction = roll_direction(&random), start = place_of(&limb.rest, limb.ik.joints[2]);
        const float weight = (float)roll_between(&random, 0, 1);
        const ag_vector goal = ag_plus_scaled(limb.shoulder, direction, limb.longest),
                        expected = ag_plus_scaled(start, ag_minus(goal, start), weight);
        if (ag_distance(expected, limb.shoulder) < limb.shortest + 2 * MILLIMETRE) continue;
        const snapshot solved = reach(&limb, direction, 50, weight);
        cr_assert_lt(ag_distance(place_of(&solved, limb.ik.joints[2]), expected), MILLIMETRE / 10, "seed %u", seed);
    }
}

/* ---- Aims ---- */

typedef struct neck {
    ag_joint joints[4];
    ag_aim_ik ik;
    snapshot rest;
    ag_joint head;
    ag_vector axis, ahead, side; /* `ahead` is the axis in model space, and `side` is perpendicular to it */
} neck;

static void make_neck(dice *random, neck *made) {
    clear_fixture();
    made->ik = (ag_aim_ik){.joints = made->joints, .joint_count = 1 + roll_below(random, COUNT(made->joints))};
    made->head = add_random_joint(random, AG_NONE);
    for (uint32_t i = 0; i < made->ik.joint_count; i++) {
        if (roll_percent(random, 25)) made->head = add_random_joint(random, made->head);
        made->head = made->joints[i] = add_random_joint(random, made->head);
    }
    make_still_model();
    made->rest = take_snapshot();
    made->axis = roll_direction(random);
    ag_store_vector(made->ik.axis, ag_scaled(made->axis, 3));
    made->ahead = axis_of(&made->rest, made->head, made->axis);
    made->side = ag_direction_or(ag_cross(made->ahead, roll_direction(random)), made->ahead);
}

static snapshot look(neck *chain, double degrees, double distance, float weight) {
    return_to_rest();
    const ag_vector direction =
        ag_plus_scaled(ag_scaled(chain->ahead, cos(degrees * PI / 180)), chain->side, sin(degrees * PI / 180));
    ag_store_vector(chain->ik.target, ag_plus_scaled(place_of(&chain->rest, chain->head), direction, distance));
    cr_assert_eq(ag_pose_aim(fixture.pose, &chain->ik, weight), AG_OK);
    return take_snapshot();
}

Test(ik_properties, an_aim_points_at_its_target_and_keeps_its_bones) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        neck chain;
        make_neck(&random, &chain);
        const snapshot solved = look(&chain, roll_between(&random, 0, 120), roll_between(&random, 5, 20), 1);
        const ag_vector to_target = ag_minus(ag_vector_of(chain.ik.target), place_of(&solved, chain.head));
        cr_assert_lt(degrees_apart(axis_of(&solved, chain.head, chain.axis), to_target), 0.002, "seed %u", seed);
        expect_same_bones(&chain.rest, &solved, AG_NONE, seed);
    }
}

Test(ik_properties, with_up_an_aim_keeps_a_level_side_level) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        neck chain;
        make_neck(&random, &chain);
        const ag_vector level = ag_direction_or(ag_cross(chain.axis, roll_direction(&random)), chain.axis),
                        up = ag_cross(chain.ahead, axis_of(&chain.rest, chain.head, level));
        ag_store_vector(chain.ik.up, up);
        const snapshot solved = look(&chain, roll_between(&random, 0, 70), 50, 1);
        const ag_vector to_target = ag_minus(ag_vector_of(chain.ik.target), place_of(&solved, chain.head));
        cr_assert_lt(degrees_apart(axis_of(&solved, chain.head, chain.axis), to_target), 0.002, "seed %u", seed);
        assert_within(degrees_apart(axis_of(&solved, chain.head, level), up), 90, 0.002);
    }
}

Test(ik_properties, an_aim_turns_by_its_weight_times_at_most_its_limit) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        neck chain;
        make_neck(&random, &chain);
        const double limit = roll_between(&random, 5, 120), degrees = roll_between(&random, 0, 150);
        const float weight = seed % 2 ? 1 : (float)roll_between(&random, 0, 1);
        chain.ik.limit = (float)(limit * PI / 180);
        const snapshot far = look(&chain, degrees, 1e6, weight);
        assert_within(degrees_apart(axis_of(&far, chain.head, chain.axis), chain.ahead),
                      (double)weight * fmin(limit, degrees), weight == 1 ? 0.01 : 0.1);
        const snapshot near = look(&chain, degrees, roll_between(&random, 0, 1), 1);
        cr_assert_lt(degrees_apart(axis_of(&near, chain.head, chain.axis), chain.ahead), limit + 0.01, "seed %u", seed);
    }
}

/* A target, by its angle from straight ahead and its distance. */
typedef struct bearing {
    double degrees, distance;
} bearing;

/* A jump, unlike a quick turn, does not shrink as the step is halved. */
static bool is_continuous(neck *chain, bearing from, bearing to, int halvings_left) {
    const snapshot start = look(chain, from.degrees, from.distance, 1), end = look(chain, to.degrees, to.distance, 1);
    if (largest_turn(&start, &end) < 8) return true;
    const bearing middle = {(from.degrees + to.degrees) / 2, (from.distance + to.distance) / 2};
    return halvings_left && is_continuous(chain, from, middle, halvings_left - 1) &&
           is_continuous(chain, middle, to, halvings_left - 1);
}

Test(ik_properties, an_aim_moves_continuously_as_its_target_circles_it_or_passes_through_it) {
    for (unsigned seed = 0; seed < SEEDS / 3; seed++) {
        dice random = {seed};
        neck chain;
        make_neck(&random, &chain);
        chain.ik.limit = seed % 2 ? 0 : 1.2F;
        const bool is_level = seed % 3 == 0;
        if (is_level) ag_store_vector(chain.ik.up, roll_direction(&random));
        /* So no step of half a degree, or of 0.05 mm, turns a joint by 8 degrees. Keeping level may be quicker near
         * `up`. */
        const int halvings = is_level ? 7 : 3;
        const double degrees = roll_between(&random, 0, 180);
        for (int i = 0; i < 90; i++) {
            cr_assert(is_continuous(&chain, (bearing){4 * i, 8}, (bearing){4 * i + 4, 8}, halvings), "seed %u, step %d",
                      seed, i);
            const bearing near = {degrees, 4e-4 * (i - 45)}, next = {degrees, near.distance + 4e-4};
            cr_assert(is_continuous(&chain, near, next, halvings), "seed %u, step %d", seed, i);
        }
    }
}

/* ---- Feet ---- */

static bool can_reach(const snapshot *rest, const ag_joint leg[3], ag_vector move) {
    const ag_vector hip = place_of(rest, leg[0]), knee = place_of(rest, leg[1]), foot = place_of(rest, leg[2]);
    const double thigh = ag_distance(hip, knee), shin = ag_distance(knee, foot),
                 distance = ag_distance(hip, ag_plus(foot, move));
    return distance > fabs(thigh - shin) + 2 * MILLIMETRE && distance <= thigh + shin;
}

Test(ik_properties, feet_rise_by_their_ground_and_tilt_to_its_normal) {
    unsigned checked = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        clear_fixture();
        ag_leg_ik legs[4];
        ag_feet_ik ik = {legs, 1 + roll_below(&random, COUNT(legs)), add_random_joint(&random, AG_NONE), {0}};
        ik.pelvis = add_random_joint(&random, ik.pelvis);
        const ag_vector up = roll_direction(&random);
        ag_store_vector(ik.up, up);
        double drop = 0;
        for (ag_leg_ik *leg = legs; leg < legs + ik.leg_count; leg++) {
            add_random_limb(&random, ik.pelvis, leg->joints);
            leg->ground = (float)roll_between(&random, -0.1, 0.1);
            ag_store_vector(leg->normal, ag_plus_scaled(up, roll_direction(&random), 0.7));
            drop = fmin(drop, leg->ground);
        }
        make_still_model();
        const snapshot rest = take_snapshot();
        cr_assert_eq(ag_pose_plant_feet(fixture.pose, &ik, 1), AG_OK);
        const snapshot solved = take_snapshot();
        expect_same_bones(&rest, &solved, ik.pelvis, seed);
        cr_assert_lt(ag_distance(place_of(&solved, ik.pelvis), ag_plus_scaled(place_of(&rest, ik.pelvis), up, drop)),
                     1e-5);
        for (const ag_leg_ik *leg = legs; leg < legs + ik.leg_count; leg++) {
            const ag_joint foot = leg->joints[2];
            const ag_vector normal = ag_vector_of(leg->normal), across = ag_cross(up, normal);
            const ag_quaternion tilt = ag_axis_angle(ag_direction_or(across, up), degrees_apart(up, normal) * PI / 180);
            for (size_t i = 0; i < 3; i++)
                cr_assert_lt(degrees_apart(axis_of(&solved, foot, ag_unit_axis(i)),
                                           ag_rotate(tilt, axis_of(&rest, foot, ag_unit_axis(i)))),
                             0.01, "seed %u", seed);
            if (!can_reach(&rest, leg->joints, ag_scaled(up, leg->ground - drop))) continue;
            cr_assert_lt(ag_distance(place_of(&solved, foot), ag_plus_scaled(place_of(&rest, foot), up, leg->ground)),
                         MILLIMETRE / 10, "seed %u", seed);
            checked++;
        }
    }
    cr_assert_gt(checked, SEEDS);
}

/* ---- Joints in model space ---- */

Test(ik_properties, a_joint_in_model_space_agrees_with_its_matrix_and_can_be_set) {
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        dice random = {seed};
        const arm limb = make_arm(&random);
        const ag_joint elbow = limb.ik.joints[1], hand = limb.ik.joints[2];
        ag_transform got;
        cr_assert_eq(ag_pose_get_model_joint(fixture.pose, elbow, &got), AG_OK);
        cr_assert_lt(ag_distance(ag_vector_of(got.translation), place_of(&limb.rest, elbow)), 1e-5);
        for (size_t i = 0; i < 3; i++) {
            const ag_vector axis = ag_rotate(ag_quaternion_of(got.rotation), ag_scaled(ag_unit_axis(i), got.scale[i]));
            cr_assert_lt(ag_distance(axis, ag_vector_of(limb.rest.joints[elbow].m + 4 * i)), 1e-5, "seed %u", seed);
        }
        cr_assert_eq(ag_pose_set_model_joint(fixture.pose, hand, &got), AG_OK);
        const snapshot set = take_snapshot();
        for (size_t i = 0; i < 16; i++) assert_within(set.joints[hand].m[i], limb.rest.joints[elbow].m[i], 1e-5);
    }
}
