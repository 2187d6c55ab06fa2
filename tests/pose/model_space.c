/* Masks with weights, layers in model space, and mixing two poses. */
#include "pose/chains.h"

#include "support/report_assert.h"

#include <string.h>

enum { HIPS, SPINE, CHEST, ARM, HAND };

/* Every rotation is about Y, so that angles add up along the chain. */
static void build(void) {
    static const char *const names[] = {"hips", "spine", "chest", "arm", "hand"};
    for (ag_joint joint = HIPS; joint <= HAND; joint++) add_joint(names[joint], joint - 1, 0, 1, 0);
    const ag_curve grip = add_curve("grip", 1, NULL);
    fixture.curves[grip].joint = HAND;
    fixture.curves[grip].has_joint = true;
    add_animation("strafe");
    HOLD(ROTATION, HIPS, ABOUT_Y(60));
    HOLD(ROTATION, SPINE, ABOUT_Y(-10));
    HOLD(ROTATION, CHEST, ABOUT_Y(-10));
    HOLD(ROTATION, ARM, ABOUT_Y(0));
    HOLD(ROTATION, HAND, ABOUT_Y(5));
    add_animation("aim");
    HOLD(ROTATION, HIPS, ABOUT_Y(-20));
    HOLD(ROTATION, SPINE, ABOUT_Y(10));
    HOLD(ROTATION, CHEST, ABOUT_Y(10));
    HOLD(ROTATION, ARM, ABOUT_Y(30));
    HOLD(ROTATION, HAND, ABOUT_Y(-30));
    HOLD(TRANSLATION, SPINE, 0, 3, 0);
    HOLD(CURVE, grip, 1);
    add_animation("point"); /* only the arm has a track */
    HOLD(ROTATION, ARM, ABOUT_Y(15));
    add_animation("pitch");
    HOLD(ROTATION, CHEST, ABOUT_X(40));
}

TestSuite(model_space, .init = build, .fini = clear_fixture);

#define OVER_STRAFE(keys, motion)                                \
    "{ variables: { w: 1 }, nodes: { a: { motion: 'strafe' } }," \
    "  layers: [{ name: 'top', weight: 'w', " keys ", nodes: { b: { motion: " motion " } } }] }"

/* Degrees about Y in model space. */
static double heading_of(const char *joint) {
    const ag_matrix matrix = matrix_of(joint);
    return atan2f(matrix.m[8], matrix.m[10]) * 180 / PI;
}

#define assert_heading(joint, degrees) assert_within(heading_of(joint), degrees, 0.03)

Test(model_space, a_mask_gives_each_joint_a_weight_that_its_descendants_inherit) {
    make_rig(OVER_STRAFE("mask: { spine: 0.5, arm: 1, hand: 0.25 }", "'aim'"));
    advance(0);
    assert_rotation("hips", ABOUT_Y(60));
    assert_rotation("spine", ABOUT_Y(0));
    assert_rotation("chest", ABOUT_Y(0));
    assert_rotation("arm", ABOUT_Y(30));
    assert_within(local_of("spine").translation[1], 2, 1e-4);
    assert_near(curve_of("grip", 0), 0.25);
    set_float("w", 0.5);
    advance(0);
    assert_within(local_of("spine").translation[1], 1.5, 1e-4);
    cr_expect_eq(ag_mask_weight(hero.graph, 1, 2), 0.25F);
    cr_expect_eq(ag_mask_weight(hero.graph, 1, 3), 0);
}

Test(model_space, a_weight_counts_once_for_every_kind_of_sample) {
    make_rig(OVER_STRAFE("mask: { spine: 0.5 }, additive: true, reference: 'rest'", "'aim'"));
    advance(0);
    assert_rotation("arm", ABOUT_Y(15));
    assert_within(local_of("spine").translation[1], 2, 1e-4);
    make_rig(OVER_STRAFE("mask: { spine: 0.5 }", "'point'"));
    advance(0);
    assert_rotation("arm", ABOUT_Y(7.5));
    make_rig(OVER_STRAFE("mask: { spine: 0.5 }",
                         "{ algorithm: 'direct', normalize: 'never', argument: ['w', 'w'], motions: ['aim', 'aim'] }"));
    advance(0);
    assert_within(local_of("spine").translation[1], 3, 1e-4);
}

Test(model_space, a_weight_of_0_and_exclude_leave_a_joint_alone) {
    make_rig(OVER_STRAFE("mask: { spine: 1, chest: 0, arm: 1, hand: 1 }, exclude: ['hand']", "'aim'"));
    advance(0);
    assert_rotation("chest", ABOUT_Y(-10));
    assert_rotation("arm", ABOUT_Y(30));
    assert_rotation("hand", ABOUT_Y(5));
}

Test(model_space, an_aim_holds_while_the_hips_swing) {
    make_rig(OVER_STRAFE("space: 'model', mask: { spine: 0.5, chest: 1 }", "'aim'"));
    advance(0);
    assert_heading("hips", 60);
    assert_heading("spine", 20);
    assert_heading("chest", 0);
    assert_heading("arm", 30);
    assert_heading("hand", 0);
    assert_within(local_of("spine").translation[1], 2, 1e-4);
    assert_near(curve_of("grip", 0), 1);
}

Test(model_space, the_layers_weight_blends_orientations) {
    make_rig(OVER_STRAFE("space: 'model', mask: ['chest']", "'aim'"));
    set_float("w", 0.5);
    advance(0);
    assert_heading("spine", 50);
    assert_heading("chest", 20);
    assert_heading("arm", 35);
    assert_heading("hand", 22.5);
    set_float("w", 1e-30);
    advance(0);
    assert_heading("hand", 45);
}

Test(model_space, an_excluded_joint_follows_its_parent) {
    make_rig(OVER_STRAFE("space: 'model', mask: ['spine', 'hand'], exclude: ['arm']", "'aim'"));
    advance(0);
    assert_heading("chest", 0);
    assert_heading("arm", 0);
    assert_heading("hand", 0);
    assert_rotation("hand", ABOUT_Y(0));
}

Test(model_space, without_a_track_the_layers_below_show_within_the_mask_and_the_rest_pose_outside_it) {
    make_rig(OVER_STRAFE("space: 'model'", "'point'"));
    advance(0);
    assert_heading("chest", 40);
    assert_heading("hand", 60);
    make_rig(OVER_STRAFE("space: 'model', mask: ['chest']", "'point'"));
    advance(0);
    assert_heading("spine", 50);
    assert_heading("chest", -10);
    assert_heading("hand", 10);
}

Test(model_space, the_pose_does_not_jump_as_the_layer_gets_all_the_weight) {
    make_rig(OVER_STRAFE("space: 'model', mask: { spine: 0.4, chest: 1 }",
                         "{ argument: 'w', motions: ['aim', 'point'], thresholds: [0, 2] }"));
    advance(0);
    const snapshot whole = take_snapshot();
    set_float("w", 0.9999);
    advance(0);
    const snapshot nearly = take_snapshot();
    cr_assert_lt(largest_turn(&whole, &nearly), 0.02);
}

Test(model_space, an_additive_layer_turns_about_the_axes_of_the_model) {
    make_rig(OVER_STRAFE("space: 'model', additive: true, mask: ['chest']", "'pitch'"));
    for (int halves = 0; halves <= 2; halves++) {
        set_float("w", halves / 2.0);
        advance(0);
        const snapshot pitched = take_snapshot();
        const ag_quaternion pitch = ag_axis_angle(ag_unit_axis(0), 20 * halves * PI / 180),
                            expected = ag_product(pitch, ag_axis_angle(ag_unit_axis(1), 45 * PI / 180));
        for (size_t i = 0; i < 3; i++)
            assert_within(degrees_apart(axis_of(&pitched, HAND, ag_unit_axis(i)), ag_rotate(expected, ag_unit_axis(i))),
                          0, 0.03);
    }
}

Test(model_space, a_reflected_skeleton_holds_its_aim_too) {
    fixture.joints[SPINE].rest.scale[0] = fixture.joints[ARM].rest.scale[2] = -1;
    make_rig(OVER_STRAFE("space: 'model', mask: ['chest']", "'aim'"));
    advance(0);
    const snapshot layered = take_snapshot();
    cr_assert_eq(ag_pose_sample(fixture.pose, ag_find_animation(fixture.model, "aim"), 0), AG_OK);
    const snapshot alone = take_snapshot();
    for (size_t i = 0; i < 12; i++) assert_within(layered.joints[HAND].m[i], alone.joints[HAND].m[i], 1e-4);
}

Test(model_space, a_limb_does_not_jump_as_the_two_poses_pass_half_a_turn_apart) {
    add_animation("raise");
    TRACK(ROTATION, ARM, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Y(-100), ABOUT_Y(-160)));
    HOLD(ROTATION, CHEST, ABOUT_Y(0));
    make_rig(OVER_STRAFE("space: 'model', mask: ['chest']", "'raise'"));
    set_float("w", 0.5);
    for (int i = 0; i < 9; i++) {
        advance(i ? 0.1 : 0);
        assert_within(heading_of("arm"), -30 - 3 * i, 0.1);
    }
}

Test(model_space, mistakes) {
    static const mistake mistakes[] = {
        {"{ nodes: { a: {} }, layers: [{ name: 'b', mask: { c: ^1.5 }, nodes: { d: {} } }] }", "out-of-range",
         "0 to 1"},
        {"{ nodes: { a: {} }, layers: [{ name: 'b', mask: { c: ^true }, nodes: { d: {} } }] }", "wrong-type", "weight"},
        {"{ nodes: { a: {} }, layers: [{ name: 'b', space: ^'mesh', nodes: { d: {} } }] }", "out-of-range", "'model'"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(model_space, two_poses_are_mixed_by_a_weight_for_each_joint) {
    make_model();
    ag_pose *other = ag_pose_create(fixture.model, NULL);
    cr_assert_eq(ag_pose_sample(fixture.pose, 0, 0), AG_OK);
    cr_assert_eq(ag_pose_sample(other, 1, 0), AG_OK);
    cr_expect_eq(ag_pose_mix(fixture.pose, other, 1, FLOATS(0, 0, 0, 0, 2)), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_mix(fixture.pose, other, NAN, NULL), AG_ERROR_BAD_VALUE);
    cr_expect_eq(ag_pose_mix(fixture.pose, NULL, 1, NULL), AG_ERROR_ARGUMENT);

    /* The same rotation with the other sign must still be reached the short way. */
    ag_transform arm = {.rotation = {0, -HALF_SINE(160), 0, -HALF_COSINE(160)}, .scale = {1, 1, 1}};
    cr_assert_eq(ag_pose_set_joint(other, ARM, &arm), AG_OK);
    cr_assert_eq(ag_pose_mix(fixture.pose, other, 0.5F, FLOATS(0, 1, 1, 1, 0.5F)), AG_OK);
    assert_rotation("hips", ABOUT_Y(60));
    assert_rotation("arm", ABOUT_Y(80));
    assert_within(local_of("spine").translation[1], 2, 1e-4);
    assert_near(curve_of("grip", 0), 0.25);
    cr_assert_eq(ag_pose_mix(fixture.pose, other, 1, NULL), AG_OK);
    assert_rotation("hips", ABOUT_Y(-20));
    ag_pose_destroy(other);
}

/* Each joint turns by less than half a turn, but the hand by more in all. */
Test(model_space, a_part_of_an_additive_turn_does_not_flip_where_the_whole_passes_half_a_turn) {
    add_animation("wave");
    TRACK(ROTATION, ARM, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Y(0), ABOUT_Y(120)));
    TRACK(ROTATION, HAND, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Y(0), ABOUT_Y(120)));
    make_rig(OVER_STRAFE("space: 'model', additive: true, mask: { arm: 0.5 }", "'wave'"));
    for (int update = 1; update < 100; update++) {
        advance(0.01);
        assert_heading("hand", 45 + 1.2 * update);
    }
}
