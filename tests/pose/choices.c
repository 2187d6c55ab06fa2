/* Poses and root motion of slots and variants. */
#include "pose/fixture.h"

static void build(void) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 1, 0), hand = add_joint("hand", hips, 1, 0, 0);
    add_animation("walk");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 1), FLOATS(0, 1, 0, 0, 1, 2));
    add_animation("march");
    TRACK(TRANSLATION, hips, LINEAR, FLOATS(0, 2), FLOATS(0, 1, 0, 0, 1, 12));
    HOLD(TRANSLATION, hand, 3, 0, 0);
    add_animation("aim");
    TRACK(TRANSLATION, hand, LINEAR, FLOATS(0, 1), FLOATS(1, 0, 0, 1, 4, 0));
    add_animation("heavy_aim");
    TRACK(TRANSLATION, hand, LINEAR, FLOATS(0, 2), FLOATS(1, 10, 0, 1, 18, 0));
    add_animation("up");
    HOLD(TRANSLATION, hand, 1, 20, 0);
}

TestSuite(choices, .init = build, .fini = clear_fixture);

static const ag_rig_options with_root = {.root.joint = "hips"};

static double travel(double seconds, double rate) {
    double distance = 0;
    for (long frame = 0; frame < lround(seconds * rate); frame++) {
        ag_root_motion motion;
        REQUIRE(ag_update_with_root_motion(hero.instance, (float)(1 / rate), hero.output, fixture.rig, &motion) ==
                AG_OK);
        distance += (double)motion.translation[2];
    }
    return distance;
}

static const double rates[] = {0.5, 7, 60};

Test(choices, a_slot_plays_an_animation_that_the_graph_does_not_name_once_with_its_root_motion) {
    for (size_t i = 0; i < COUNT(rates); i++) {
        make_rig_with("{ nodes: { idle: {}, scripted: { slot: true } } }", with_root);
        cr_assert_eq(ag_play_clip(hero.instance, node_id("scripted"), ag_find_clip(hero.graph, "march"), NULL), AG_OK);
        assert_within(travel(4, rates[i]), 12, 1e-4);
        advance(0);
        assert_vector(local_of("hand").translation, 3, 0, 0, 1e-6);
    }
}

Test(choices, the_pose_moves_evenly_from_one_variant_to_the_next) {
    make_rig_with("{ variants: { armed: { walk: 'march' } }, nodes: { a: { motion: 'walk' } } }", with_root);
    advance(0.3);
    ag_set_variant(hero.instance, 0, 1);
    for (int i = 1; i <= 10; i++) {
        advance(0.1);
        assert_within(local_of("hand").translation[0], 1 + 0.2 * i, 1e-5);
    }
}

/* At the march's pace, the walk covers 1 m a second and the march 6. */
Test(choices, root_motion_through_a_change_of_variant_is_the_same_at_any_frame_rate) {
    for (size_t i = 0; i < COUNT(rates); i++) {
        make_rig_with("{ variants: { armed: { walk: 'march' } }, nodes: { a: { motion: 'walk' } } }", with_root);
        ag_set_variant(hero.instance, 0, 0.73F);
        assert_within(travel(2, rates[i]), 0.73 * 3.5 + 1.27 * 6, 2e-3);
    }
}

Test(choices, a_variant_replaces_a_layer_s_reference_pose_at_the_same_fraction) {
    make_rig("{ variants: { armed: { aim: 'heavy_aim' } }, nodes: { a: {} }, layers: [{ name: 'top', additive: true,"
             "  reference: { clip: 'aim', time: 0.5 }, nodes: { b: { motion: 'up' } } }] }");
    advance(0);
    assert_near(local_of("hand").translation[1], 18);
    ag_set_variant(hero.instance, 0, 0);
    advance(0);
    assert_near(local_of("hand").translation[1], 6);
}
