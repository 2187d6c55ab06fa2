/* Weights, layers and masks. */
#include "pose/fixture.h"

/* hips > spine > hand, and hips > leg. The hand is in a later block than its parent. */
static void build(void) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 1, 0), spine = add_joint("spine", hips, 0, 1, 0);
    const ag_joint leg = add_joint("leg", hips, 0, -1, 0);
    for (int i = 0; i < 30; i++) add_joint(NULL, leg, 0, 0, 0);
    const ag_joint hand = add_joint("hand", spine, 1, 0, 0);
    const ag_curve glow = add_curve("glow", 1, FLOATS(1)), grip = add_curve(NULL, 1, NULL);
    fixture.curves[grip].joint = hand;
    fixture.curves[grip].has_joint = true;
    add_animation("left");
    HOLD(ROTATION, spine, ABOUT_Z(170));
    HOLD(TRANSLATION, leg, 4, 0, 0);
    HOLD(CURVE, glow, 5);
    add_animation("right");
    HOLD(ROTATION, spine, ABOUT_Z(-170));
    HOLD(SCALE, hand, 3, 3, 3);
    HOLD(TRANSLATION, leg, 8, 0, 0);
    HOLD(CURVE, grip, 1);
    add_animation("nod");
    TRACK(ROTATION, spine, LINEAR, FLOATS(0, 2), FLOATS(ABOUT_X(20), ABOUT_X(100)));
    TRACK(TRANSLATION, leg, LINEAR, FLOATS(0, 2), FLOATS(1, 1, 1, 1, 1, 5));
    TRACK(CURVE, glow, LINEAR, FLOATS(0, 2), FLOATS(2, 4));
}

TestSuite(blending, .init = build, .fini = clear_fixture);

#define BETWEEN "{ argument: 'x', motions: ['left', 'right'], thresholds: [0, 1] }"
#define OVER_LEFT(keys, motion) \
    "{ nodes: { a: { motion: 'left' } }, layers: [{ name: 'top', " keys ", nodes: { b: { motion: " motion " } } }] }"

Test(blending, rotations_meet_the_short_way_and_missing_tracks_are_at_rest) {
    make_rig("{ variables: { x: 0.5 }, nodes: { a: { motion: " BETWEEN " } } }");
    advance(0);
    assert_rotation("spine", ABOUT_Z(180));
    assert_vector(local_of("leg").translation, 6, 0, 0, 1e-6);
    assert_vector(local_of("hand").scale, 2, 2, 2, 1e-6);
    assert_vector(matrix_of("hand").m + 12, -1, 2, 0, 1e-4);
    assert_near(curve_of("glow", 0), 3);
    assert_near(curve_of("hand", 0), 0.5);
}

Test(blending, the_rest_pose_makes_up_for_missing_weight) {
    make_rig("{ variables: { x: 0.25 }, nodes: { a: { motion: { algorithm: 'direct', argument: ['x'], motions: "
             "['left'] } } } }");
    advance(0);
    assert_vector(local_of("leg").translation, 1, -0.75, 0, 1e-6);
    assert_near(curve_of("glow", 0), 2);
    set_float("x", 0.5);
    advance(0);
    assert_rotation("spine", ABOUT_Z(85));
    set_float("x", 0);
    advance(0);
    assert_vector(local_of("leg").translation, 0, -1, 0, 0);
}

Test(blending, a_mask_covers_descendants_and_their_morph_weights) {
    make_rig(OVER_LEFT("mask: ['spine']", "'right'"));
    advance(0);
    assert_rotation("spine", ABOUT_Z(-170));
    assert_near(local_of("hand").scale[0], 3);
    assert_near(curve_of("hand", 0), 1);
    assert_near(local_of("leg").translation[0], 4);
    assert_near(curve_of("glow", 0), 5);
}

Test(blending, a_mask_may_name_a_curve_or_nothing) {
    make_rig(OVER_LEFT("mask: ['glow']", "'nod'"));
    advance(1);
    assert_near(curve_of("glow", 0), 3);
    assert_rotation("spine", ABOUT_Z(170));
    make_rig(OVER_LEFT("mask: []", "'nod'"));
    advance(1);
    assert_near(curve_of("glow", 0), 5);
}

Test(blending, the_nearest_listed_ancestor_decides_between_mask_and_exclude) {
    make_rig(OVER_LEFT("exclude: ['spine']", "'right'"));
    advance(0);
    assert_rotation("spine", ABOUT_Z(170));
    assert_near(local_of("leg").translation[0], 8);
    cr_assert_eq(local_of("hand").scale[0], 1);
    cr_assert_eq(curve_of("hand", 0), 0);
    make_rig(OVER_LEFT("mask: ['hips', 'hand'], exclude: ['spine']", "'right'"));
    advance(0);
    assert_rotation("spine", ABOUT_Z(170));
    cr_assert_eq(local_of("leg").translation[0], 8);
    cr_assert_eq(local_of("hand").scale[0], 3);
    cr_assert_eq(curve_of("glow", 0), 5);
    cr_assert_str_eq(ag_excluded_joint(hero.graph, 1, 0), "spine");
    cr_assert(!ag_excluded_joint(hero.graph, 1, 1));
    cr_assert(!ag_excluded_joint(hero.graph, 2, 0));
}

Test(blending, what_a_layer_leaves_of_the_weight_shows_the_layers_below) {
    make_rig("{ variables: { go: 'trigger' }, nodes: { a: { motion: 'left' } }, layers: [{ name: 'top', weight: 0.5,"
             "  nodes: { none: {}, b: { motion: 'right' } }, transitions: [{ from: 'none', to: 'b', when: 'go', "
             "duration: 1 }] }] }");
    advance(0);
    assert_near(local_of("leg").translation[0], 4);
    fire("go");
    advance(0.5);
    assert_near(local_of("leg").translation[0], 5);
    advance(0.5);
    assert_near(local_of("leg").translation[0], 6);
    assert_rotation("spine", ABOUT_Z(180));
}

Test(blending, an_additive_layer_adds_how_far_its_clip_is_from_its_start_in_the_joints_own_axes) {
    make_rig(OVER_LEFT("additive: true, weight: 0.5", "'nod'"));
    advance(0);
    assert_rotation("spine", ABOUT_Z(170));
    advance(1);
    const double z = HALF_SINE(170), w = HALF_COSINE(170), x = HALF_SINE(20), c = HALF_COSINE(20);
    assert_rotation("spine", w * x, z * x, z * c, w * c);
    assert_vector(local_of("leg").translation, 4, 0, 1, 1e-6);
    assert_near(curve_of("glow", 0), 5.5);
}

Test(blending, an_additive_layer_may_measure_from_rest_or_from_a_clip) {
    make_rig(OVER_LEFT("additive: true, reference: 'rest', mask: ['leg']", "'nod'"));
    advance(1);
    assert_vector(local_of("leg").translation, 5, 2, 3, 1e-6);
    assert_rotation("spine", ABOUT_Z(170));
    make_rig(OVER_LEFT("additive: true, reference: { clip: 'nod', time: 1 }", "'right'"));
    advance(0);
    assert_vector(local_of("leg").translation, 11, -1, -3, 1e-6);
    assert_near(curve_of("glow", 0), 5); /* which the reference moves, and the clip does not */
    cr_assert_str_eq(ag_report_text(hero.report), "");
}

Test(blending, an_additive_clip_that_never_moves_is_measured_from_rest) {
    make_rig(OVER_LEFT("additive: true", "'right'"));
    advance(0);
    assert_rotation("spine", ABOUT_Z(0));
    assert_near(local_of("hand").scale[0], 3);
}

Test(blending, an_additive_clip_that_moves_only_by_noise_is_measured_from_rest) {
    add_animation("held");
    TRACK(ROTATION, 1, LINEAR, FLOATS(0, 1), FLOATS(ABOUT_Z(90), ABOUT_Z(90.001)));
    make_rig("{ nodes: { a: {} }, layers: [{ name: 'top', additive: true, nodes: { b: { motion: 'held' } } }] }");
    advance(0.5);
    assert_rotation(fixture.joints[1].name, ABOUT_Z(90));
}

Test(blending, a_duration_from_the_game_stretches_the_animation) {
    make_rig_with(
        "{ nodes: { a: { motion: 'nod' } } }",
        (ag_rig_options){.graph = {.clips = &(ag_clip_details){.name = "nod", .duration = 8}, .clip_count = 1}});
    advance(4);
    assert_rotation("spine", ABOUT_X(60));
}

Test(blending, a_sprite_clip_poses_nothing) {
    make_rig("{ clips: { nod: { frames: [0], duration: 9 } }, nodes: { a: { motion: 'left' } },"
             "  layers: [{ name: 'face', nodes: { b: { motion: 'nod' } } }] }");
    advance(5);
    assert_time("nod", 5);
    assert_rotation("spine", ABOUT_Z(170));
    cr_assert_eq(ag_clip_animation(fixture.rig, ag_find_clip(hero.graph, "nod")), AG_NONE);
    cr_assert_eq(ag_clip_animation(fixture.rig, ag_find_clip(hero.graph, "left")),
                 ag_find_animation(fixture.model, "left"));
}

Test(blending, the_games_own_weights_are_scaled_down_to_a_whole) {
    make_rig("{ variables: { x: 0 }, nodes: { a: { motion: " BETWEEN " } } }");
    const ag_sample samples[] = {{.weight = 3, .layer_weight = 1, .clip = (uint16_t)ag_find_clip(hero.graph, "left")},
                                 {.weight = 1, .layer_weight = 1, .clip = (uint16_t)ag_find_clip(hero.graph, "right")}};
    cr_assert_eq(ag_pose_blend(fixture.pose, fixture.rig, samples, 2), AG_OK);
    assert_near(local_of("leg").translation[0], 5);
}

Test(blending, a_direct_tree_that_is_never_normalised_adds_its_clips_up) {
    make_rig("{ variables: { a: 1, b: 1 }, nodes: { face: { motion: { algorithm: 'direct', normalize: 'never',"
             "  argument: ['a', 'b'], motions: ['left', 'right'] } } } }");
    advance(0);
    assert_near(curve_of("glow", 0), 5);
    assert_near(curve_of("hand", 0), 1);
    assert_vector(local_of("hand").scale, 3, 3, 3, 1e-6);
    assert_vector(local_of("leg").translation, 12, 1, 0, 1e-6);
    set_float("b", 0.5);
    advance(0);
    assert_near(curve_of("glow", 0), 5);
    assert_near(curve_of("hand", 0), 0.5);
}

Test(blending, a_joint_that_the_game_sets_moves_its_descendants) {
    make_model();
    ag_transform spine = local_of("spine");
    spine.rotation[2] = spine.rotation[3] = 5;
    cr_assert_eq(ag_pose_set_joint(fixture.pose, ag_find_joint(fixture.model, "spine"), &spine), AG_OK);
    assert_vector(matrix_of("hand").m + 12, 0, 3, 0, 1e-6);
}
