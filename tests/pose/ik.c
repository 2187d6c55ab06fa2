/* The graph's `ik`, and the solvers' hard cases and errors, on a small figure. */
#include "pose/chains.h"

#include "support/report_assert.h"

#include <float.h>
#include <string.h>

enum { ROOT, HIPS, CHEST, HEAD, THIGH_L, SHIN_L, FOOT_L, THIGH_R, SHIN_R, FOOT_R, CONTROL };

/* Its legs are straight. `control` is a foot that hangs on the root, at the end of the right shin. */
static void build(void) {
    add_joint("root", AG_NONE, 0, 0, 0);
    add_joint("hips", ROOT, 0, 1, 0);
    add_joint("head", add_joint("chest", HIPS, 0, 0.3F, 0), 0, 0.3F, 0);
    add_joint("foot.l", add_joint("shin.l", add_joint("thigh.l", HIPS, 0.1F, 0, 0), 0, -0.5F, 0), 0, -0.4F, 0);
    add_joint("foot.r", add_joint("shin.r", add_joint("thigh.r", HIPS, -0.1F, 0, 0), 0, -0.5F, 0), 0, -0.4F, 0);
    add_joint("control", ROOT, -0.1F, 0.1F, 0);
    add_animation("stand");
}

TestSuite(ik, .init = build, .fini = clear_fixture);

#define WITH_IK(variables, items) "{ variables: {" variables "}, nodes: { a: { motion: 'stand' } }, ik: [" items "] }"
#define LEFT_LEG "joints: ['thigh.l', 'shin.l', 'foot.l']"
#define RIGHT_LEG "joints: ['thigh.r', 'shin.r', 'foot.r']"
#define assert_place(joint, x, y, z) assert_vector(matrix_of(joint).m + 12, x, y, z, 1e-5)

static void solve(void) {
    advance(0);
    cr_assert_eq(ag_pose_apply_ik(fixture.pose, fixture.rig, hero.instance), AG_OK);
}

static double degrees_turned(const char *joint) {
    return angle_between((double[]){0, 0, 0, 1}, local_of(joint).rotation) * 180 / PI;
}

Test(ik, variables_drive_the_target_and_the_weight) {
    make_rig(WITH_IK("y: 0.4, on: 1", "{ type: 'two-bone', " LEFT_LEG ", target: [0.1, 'y', 0], weight: 'on' }"));
    cr_assert_str_eq(ag_report_text(hero.report), "");
    solve();
    assert_place("foot.l", 0.1, 0.4, 0);
    set_float("y", 0.5);
    set_float("on", 0.5);
    solve();
    assert_place("foot.l", 0.1, 0.3, 0);
    set_float("on", 7);
    solve();
    assert_place("foot.l", 0.1, 0.5, 0);
    set_float("on", -1);
    solve();
    assert_within(degrees_turned("shin.l"), 0, 0);
}

Test(ik, a_straight_limb_bends_forwards_unless_the_clips_or_a_pole_say_otherwise) {
    make_rig(WITH_IK("", "{ type: 'two-bone', " LEFT_LEG ", target: [0.1, 0.7, 0] }"));
    solve();
    assert_place("shin.l", 0.1, 0.7, 0.4);
    make_rig(WITH_IK("", "{ type: 'two-bone', " LEFT_LEG ", target: [0.1, 0.7, 0], pole: [5, 0, 0] }"));
    solve();
    assert_place("shin.l", 0.5, 0.7, 0);

    clear_fixture();
    build();
    add_animation("kick");
    HOLD(ROTATION, SHIN_L, ABOUT_X(-60));
    make_rig(WITH_IK("", "{ type: 'two-bone', " LEFT_LEG ", target: [0.1, 0.7, 0] }"));
    solve();
    assert_place("shin.l", 0.1, 0.7, -0.4);
}

Test(ik, an_aim_shares_its_turn_and_faces_the_way_of_the_model_by_default) {
    memcpy(fixture.joints[HEAD].rest.rotation, FLOATS(ABOUT_Y(90)), sizeof(float[4]));
    make_rig(WITH_IK("most: 180", "{ type: 'aim', joints: ['chest', 'head'], target: [9, 1.6, 9], limit: 'most' }"));
    solve();
    assert_rotation("chest", ABOUT_Y(22.5));
    assert_rotation("head", ABOUT_Y(112.5));
    set_float("most", 20);
    solve();
    assert_rotation("chest", ABOUT_Y(10));
    set_float("most", 0);
    solve();
    assert_rotation("chest", ABOUT_Y(0));
    make_rig(WITH_IK("", "{ type: 'aim', joints: ['head'], axis: [0, 0, 1], target: [0, 1.6, 9] }"));
    solve();
    assert_rotation("head", ABOUT_Y(0));
}

Test(ik, a_level_aim_does_not_tilt_the_head) {
    make_rig(WITH_IK("", "{ type: 'aim', joints: ['chest', 'head'], target: [5, -2, 3] }"));
    solve();
    cr_assert_gt(fabsf(matrix_of("head").m[1]), 0.2F);
    make_rig(WITH_IK("", "{ type: 'aim', joints: ['chest', 'head'], target: [5, -2, 3], level: true }"));
    solve();
    assert_within(matrix_of("head").m[1], 0, 1e-5);
}

Test(ik, an_aim_leaves_the_pose_for_a_target_on_the_joint_or_straight_behind) {
    make_rig(WITH_IK("z: 0", "{ type: 'aim', joints: ['chest', 'head'], target: [0, 1.6, 'z'] }"));
    for (int i = 0; i < 2; i++) {
        set_float("z", -3 * i);
        solve();
        assert_within(degrees_turned("chest"), 0, 0.01);
        assert_within(degrees_turned("head"), 0, 0.01);
    }
}

#define FEET(right_leg)                                                               \
    WITH_IK("left: 0, right: 0", "{ type: 'feet', pelvis: 'hips', legs: [{ " LEFT_LEG \
                                 ", ground: 'left' }, { " right_leg ", ground: 'right', normal: [0, 1, 1] }] }")

Test(ik, the_pelvis_goes_down_with_the_lowest_foot_but_never_up) {
    make_rig(FEET(RIGHT_LEG));
    set_float("left", -0.1);
    set_float("right", 0.2);
    solve();
    assert_place("hips", 0, 0.9, 0);
    assert_place("foot.l", 0.1, 0, 0);
    assert_place("foot.r", -0.1, 0.3, 0);
    assert_vector(matrix_of("foot.l").m + 4, 0, 1, 0, 1e-5);
    assert_vector(matrix_of("foot.r").m + 4, 0, sqrt(0.5), sqrt(0.5), 1e-5);
    set_float("left", 0.1);
    solve();
    assert_place("hips", 0, 1, 0);
    assert_place("foot.l", 0.1, 0.2, 0);
}

Test(ik, a_foot_that_hangs_on_the_root_stays_at_the_end_of_its_leg) {
    make_rig(FEET("joints: ['thigh.r', 'shin.r', 'control']"));
    set_float("left", -0.1);
    set_float("right", 0.2);
    solve();
    assert_place("control", -0.1, 0.3, 0);
    assert_place("foot.r", -0.1, 0.3, 0);
    assert_vector(matrix_of("control").m + 4, 0, sqrt(0.5), sqrt(0.5), 1e-5);
    make_rig(WITH_IK("", "{ type: 'two-bone', joints: ['thigh.r', 'shin.r', 'control'], target: [0, 0.6, 0.4] }"));
    solve();
    assert_place("control", 0, 0.6, 0.4);
    for (size_t i = 0; i < 16; i++) assert_within(matrix_of("control").m[i], matrix_of("foot.r").m[i], 1e-5);
}

Test(ik, later_items_see_what_earlier_ones_did) {
    make_rig(WITH_IK("", "{ type: 'aim', joints: ['hips'], target: [1, 2, 1] },"
                         "{ type: 'two-bone', " LEFT_LEG ", target: [0.1, 0.5, 0] }"));
    solve();
    cr_assert_gt(degrees_turned("hips"), 50);
    assert_place("foot.l", 0.1, 0.5, 0);
}

/* Applies the items to the fixture's pose. */
static void apply_items(const char *first, const char *second) {
    buffer text = {0};
    buffer_printf(&text, WITH_IK("", "%s, %s"), first, second);
    ag_rig *rig = ag_rig_load_memory(text.bytes, text.size, &(ag_rig_options){.model = fixture.model}, NULL);
    ag_instance *instance = ag_instance_create(ag_rig_graph(rig));
    cr_assert_eq(ag_pose_apply_ik(fixture.pose, rig, instance), AG_OK, "%s", text.bytes);
    ag_instance_destroy(instance);
    ag_rig_destroy(rig);
    buffer_free(&text);
}

/* The items of one graph share the joints that they have read. */
Test(ik, any_two_items_give_the_same_together_as_one_after_the_other) {
    static const char *const items[] = {"{ type: 'aim', joints: ['hips', 'head'], target: [1, 2, 1], weight: 0.5 }",
                                        "{ type: 'aim', joints: ['head'], target: [-1, 0, 1], level: true }",
                                        "{ type: 'aim', joints: ['foot.l'], target: [1, 0, 1] }",
                                        "{ type: 'two-bone', " LEFT_LEG ", target: [0.3, 0.5, 0] }",
                                        "{ type: 'feet', pelvis: 'hips', legs: [{ " RIGHT_LEG
                                        ", ground: 0.1 }, { " LEFT_LEG ", ground: -0.1, normal: [1, 3, 0] }] }",
                                        "{ type: 'feet', pelvis: 'hips', legs: [{ joints: ['thigh.r', 'shin.r', "
                                        "'control'], ground: -0.2, normal: [1, 3, 0] }, { " LEFT_LEG
                                        ", ground: 0 }] }"};
    make_rig(WITH_IK("", ""));
    for (size_t i = 0; i < COUNT(items) * COUNT(items); i++) {
        const char *first = items[i / COUNT(items)], *second = items[i % COUNT(items)];
        return_to_rest();
        apply_items(first, second);
        const snapshot together = take_snapshot();
        return_to_rest();
        apply_items(first, "");
        apply_items(second, "");
        const snapshot in_turn = take_snapshot();
        cr_assert(!memcmp(together.joints, in_turn.joints, (CONTROL + 1) * sizeof(ag_matrix)), "%s, %s", first, second);
    }
}

Test(ik, a_target_is_reached_in_other_units_and_under_an_uneven_scale) {
    memcpy(fixture.joints[ROOT].rest.scale, FLOATS(130, 80, -100), sizeof(float[3]));
    make_rig(WITH_IK("", "{ type: 'two-bone', " LEFT_LEG ", target: [20, 40, 30] },"
                         "{ type: 'aim', joints: ['chest', 'head'], target: [300, 0, 200] }"));
    solve();
    assert_vector(matrix_of("foot.l").m + 12, 20, 40, 30, 1e-3);
    const snapshot solved = take_snapshot();
    assert_within(degrees_apart(axis_of(&solved, HEAD, (ag_vector){0, 0, -1}),
                                ag_minus((ag_vector){300, 0, 200}, place_of(&solved, HEAD))),
                  0, 0.01);
}

#define ALL_SOLVERS                                                                                                 \
    WITH_IK("x: 0, y: 0", "{ type: 'two-bone', " LEFT_LEG ", target: ['x', 'y', 0], pole: ['x', 'y', 0] },"         \
                          "{ type: 'aim', joints: ['chest', 'head'], axis: ['y', 0, 'x'], target: ['x', 'y', 0] }," \
                          "{ type: 'feet', pelvis: 'hips', up: ['x', 0, 'y'],"                                      \
                          "  legs: [{ " RIGHT_LEG ", ground: 'x', normal: ['y', 'x', 0] }] }")

static void expect_finite_for_any_numbers(void) {
    static const float numbers[] = {0, 1e-42F, 1e-20F, 0.1F, 1, -1, 1e19F, FLT_MAX, -FLT_MAX};
    make_rig(ALL_SOLVERS);
    for (size_t i = 0; i < COUNT(numbers) * COUNT(numbers); i++) {
        set_float("x", numbers[i % COUNT(numbers)]);
        set_float("y", numbers[i / COUNT(numbers)]);
        solve();
        const snapshot solved = take_snapshot();
        for (ag_joint joint = 0; joint <= CONTROL; joint++)
            for (size_t k = 0; k < 16; k++) cr_assert(isfinite(solved.joints[joint].m[k]), "case %zu", i);
    }
}

Test(ik, any_numbers_give_a_finite_pose) { expect_finite_for_any_numbers(); }

Test(ik, so_do_bones_of_no_length) {
    fixture.joints[SHIN_L].rest.translation[1] = fixture.joints[FOOT_R].rest.translation[1] = 0;
    fixture.joints[HEAD].rest.translation[1] = 0;
    expect_finite_for_any_numbers();
}

Test(ik, so_does_a_scale_of_0) {
    fixture.joints[HIPS].rest.scale[1] = 0;
    expect_finite_for_any_numbers();
}

Test(ik, a_limb_points_at_the_farthest_target) {
    make_rig(WITH_IK("", "{ type: 'two-bone', " LEFT_LEG ", target: [3e38, 0, 0] }"));
    solve();
    assert_place("foot.l", 1, 1, 0);
}

Test(ik, a_call_that_fails_changes_nothing) {
    make_rig(WITH_IK("", ""));
    const snapshot before = take_snapshot();
    ag_pose *pose = fixture.pose;
    const ag_two_bone_ik leg = {{THIGH_L, SHIN_L, FOOT_L}, .target = {1}};
    cr_expect_eq(ag_pose_reach(NULL, &leg, 1), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_pose_reach(pose, NULL, 1), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_pose_reach(pose, &leg, NAN), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_reach(pose, &(ag_two_bone_ik){.joints = {THIGH_L, SHIN_L, AG_NONE}}, 1), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_pose_reach(pose, &(ag_two_bone_ik){.joints = {THIGH_L, SHIN_L, FOOT_R}}, 1), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_reach(pose, &(ag_two_bone_ik){.joints = {THIGH_L, SHIN_L, HIPS}}, 1), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_reach(pose, &(ag_two_bone_ik){{THIGH_L, SHIN_L, FOOT_L}, .target = {INFINITY}}, 1),
                 AG_ERROR_BAD_VALUE);

    const ag_joint down[] = {CHEST, HEAD}, upwards[] = {HEAD, CHEST}, unknown[] = {99};
    cr_expect_eq(ag_pose_aim(pose, &(ag_aim_ik){.joints = down}, 1), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_pose_aim(pose, &(ag_aim_ik){unknown, 1, .target = {1}}, 1), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_pose_aim(pose, &(ag_aim_ik){upwards, 2, .target = {1}}, 1), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_aim(pose, &(ag_aim_ik){down, 2, .limit = -1}, 1), AG_ERROR_BAD_VALUE);

    const ag_leg_ik legs[] = {{{THIGH_L, SHIN_L, FOOT_L}, .ground = 0.2F}, {{THIGH_R, SHIN_R, FOOT_R}, .ground = NAN}};
    cr_expect_eq(ag_pose_plant_feet(pose, &(ag_feet_ik){legs, 2, .pelvis = HIPS}, 1), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_plant_feet(pose, &(ag_feet_ik){legs, 1, .pelvis = CHEST}, 1), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_plant_feet(pose, &(ag_feet_ik){legs, 1, .pelvis = AG_NONE}, 1), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_pose_plant_feet(pose, &(ag_feet_ik){NULL, 1, .pelvis = HIPS}, 1), AG_ERROR_ARGUMENT);

    cr_expect_eq(ag_pose_set_model_joint(pose, HEAD, &(ag_transform){.scale = {1, 1, 1}}), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_get_model_joint(pose, 99, &(ag_transform){0}), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_pose_apply_ik(pose, fixture.rig, NULL), AG_ERROR_ARGUMENT);
    const snapshot after = take_snapshot();
    cr_expect_eq(largest_move(&before, &after), 0);
    cr_expect_eq(largest_turn(&before, &after), 0);
}

Test(ik, the_items_are_described) {
    make_rig(FEET(RIGHT_LEG));
    ag_ik_info info;
    ag_leg_info leg;
    cr_assert_eq(ag_ik_count(hero.graph), 1);
    cr_assert_eq(ag_describe_ik(hero.graph, 0, &info), AG_OK);
    cr_expect_eq(info.type, AG_IK_FEET);
    cr_expect_eq(info.joint_count, 7);
    cr_expect_eq(info.leg_count, 2);
    cr_expect_eq(info.weight.variable, AG_NONE);
    cr_expect_eq(info.weight.number, 1);
    cr_expect_str_eq(ag_ik_joint(hero.graph, 0, 4), "thigh.r");
    cr_expect_null(ag_ik_joint(hero.graph, 0, 7));
    cr_assert_eq(ag_describe_leg(hero.graph, 0, 1, &leg), AG_OK);
    cr_expect_eq(leg.ground.variable, variable_id("right"));
    cr_expect_eq(leg.normal[2].number, 1);
    cr_expect_eq(ag_describe_leg(hero.graph, 0, 2, &leg), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_describe_ik(hero.graph, 1, &info), AG_ERROR_UNKNOWN_ID);
}

Test(ik, mistakes_in_the_text_are_reported_without_a_model) {
    static const mistake mistakes[] = {
        {WITH_IK("", "^5"), "wrong-type", "an item of 'ik' must be an object"},
        {WITH_IK("", "^{ joints: [] }"), "missing-key", "'two-bone', 'aim' or 'feet'"},
        {WITH_IK("", "{ type: ^'twobone' }"), "out-of-range", "did you mean 'two-bone'"},
        {WITH_IK("", "^{ type: 'aim', joints: ['a'] }"), "missing-key", "'target'"},
        {WITH_IK("", "{ type: 'aim', joints: ^[], target: [0, 0, 1] }"), "bad-chain", "at least one"},
        {WITH_IK("", "{ type: 'aim', joints: ['a', ^'a'], target: [0, 0, 1] }"), "bad-chain", NULL},
        {WITH_IK("", "{ type: 'aim', joints: [^1], target: [0, 0, 1] }"), "wrong-type", "a joint's name"},
        {WITH_IK("", "{ type: 'aim', joints: ['a'], target: ^[0, 1] }"), "wrong-type", "x, y and z"},
        {WITH_IK("", "{ type: 'aim', joints: ['a'], target: [0, ^true, ^1e39] }"), "wrong-type out-of-range", NULL},
        {WITH_IK("", "{ type: 'aim', joints: ['a'], target: [0, 0, ^'z'] }"), "unknown-variable", NULL},
        {WITH_IK("on: true", "{ type: 'aim', joints: ['a'], target: [0, 0, 1], weight: ^'on' }"), "wrong-type",
         "float"},
        {WITH_IK("", "{ type: 'aim', joints: ['a'], target: [0, 0, 1], axis: ^[0, 0, 0] }"), "out-of-range",
         "direction"},
        {WITH_IK("", "{ type: 'aim', joints: ['a'], target: [0, 0, 1], limit: ^-1 }"), "out-of-range", NULL},
        {WITH_IK("", "{ type: 'aim', joints: ['a'], target: [0, 0, 1], ^pole: [0, 0, 1] }"), "unknown-key", "an aim"},
        {WITH_IK("", "{ type: 'two-bone', joints: ^['a', 'b'], target: [0, 0, 1] }"), "bad-chain", "3 joints, not 2"},
        {WITH_IK("", "{ type: 'two-bone', " LEFT_LEG ", target: [0, 0, 1], ^hint: 1 }"), "unknown-key", "'pole'"},
        {WITH_IK("", "{ type: 'feet', pelvis: 'a', legs: ^[] }"), "bad-chain", "at least one leg"},
        {WITH_IK("", "{ type: 'feet', pelvis: 'a', legs: [^{ " LEFT_LEG " }] }"), "missing-key", "'ground'"},
        {WITH_IK("x: 0", "{ type: 'feet', pelvis: 'a', legs: [{ " LEFT_LEG ", ground: 'x' }] }"), "", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(ik, chains_are_checked_against_the_model) {
    static const mistake mistakes[] = {
        {WITH_IK("", "{ type: 'aim', joints: [^'Head'], target: [0, 0, 1] }"), "unknown-joint", "did you mean 'head'"},
        {WITH_IK("", "{ type: 'aim', joints: ['head', ^'chest'], target: [0, 0, 1] }"), "bad-chain",
         "'chest' does not lie below 'head'"},
        {WITH_IK("", "{ type: 'two-bone', joints: ['foot.l', ^'shin.l', 'thigh.l'], target: [0, 0, 1] }"), "bad-chain",
         NULL},
        {WITH_IK("", "{ type: 'two-bone', joints: ['thigh.l', 'shin.l', ^'foot.r'], target: [0, 0, 1] }"), "bad-chain",
         NULL},
        {WITH_IK("", "{ type: 'two-bone', joints: ['thigh.l', 'shin.l', ^'chest'], target: [0, 0, 1] }"), "bad-chain",
         "'chest' does not lie below 'shin.l'"},
        {WITH_IK("", "{ type: 'two-bone', joints: ['thigh.l', 'shin.l', ^'thigh.r'], target: [0, 0, 1] }"), "bad-chain",
         NULL},
        {WITH_IK("",
                 "{ type: 'feet', pelvis: 'chest', legs: [{ joints: [^'thigh.l', 'shin.l', 'foot.l'], ground: 0 }] }"),
         "bad-chain", "'pelvis'"},
    };
    make_model();
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        buffer text = without_marks(mistakes[i].marked);
        ag_report *report;
        cr_expect_null(ag_rig_load_memory(text.bytes, text.size, &(ag_rig_options){.model = fixture.model}, &report));
        expect_report(report, &mistakes[i]);
        ag_report_destroy(report);
        buffer_free(&text);
    }
}

/* Turns the left shin about X, and then raises the foot by IK. */
static ag_vector knee_after_raising(double degrees, double rise) {
    const ag_transform shin = {
        {0, -0.5F, 0}, {(float)sin(degrees * PI / 360), 0, 0, (float)cos(degrees * PI / 360)}, {1, 1, 1}};
    advance(0);
    cr_assert_eq(ag_pose_set_joint(fixture.pose, SHIN_L, &shin), AG_OK);
    const ag_leg_ik leg = {{THIGH_L, SHIN_L, FOOT_L}, (float)rise, {0}};
    cr_assert_eq(ag_pose_plant_feet(fixture.pose, &(ag_feet_ik){&leg, 1, HIPS, {0}}, 1), AG_OK);
    const ag_matrix knee = matrix_of("shin.l");
    return ag_position_of(&knee);
}

Test(ik, a_raised_knee_stays_in_front_while_the_pose_stretches_it_a_little_too_far) {
    add_animation("kneel");
    HOLD(ROTATION, SHIN_L, ABOUT_X(100));
    make_rig(WITH_IK("", ""));
    for (int degrees = 30; degrees >= -5; degrees--) cr_assert_gt(knee_after_raising(degrees, 0.2).z, 0.15);
}

Test(ik, a_knee_that_the_pose_bends_backwards_moves_continuously_with_the_ground_and_with_the_pose) {
    add_animation("kneel");
    HOLD(ROTATION, SHIN_L, ABOUT_X(100));
    make_rig(WITH_IK("", ""));
    for (int step = 0; step < 1000; step++) {
        const double rise = 1e-7 * step * step, next_rise = 1e-7 * (step + 1) * (step + 1), degrees = 10 - 0.05 * step;
        cr_assert_lt(ag_distance(knee_after_raising(-4, rise), knee_after_raising(-4, next_rise)), 0.003);
        cr_assert_lt(ag_distance(knee_after_raising(degrees, 0.1), knee_after_raising(degrees - 0.05, 0.1)), 0.02);
    }
}
