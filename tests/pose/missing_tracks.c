/* In a layer above the base, whatever a clip has no track for shows the layers below. */
#include "pose/fixture.h"

static void build(void) {
    const ag_joint hips = add_joint("hips", AG_NONE, 0, 0, 0), leg = add_joint("leg", hips, 0, 0, 0);
    for (int i = 0; i < 16; i++) add_joint(NULL, hips, 0, 0, 0);
    const ag_joint lid = add_joint("lid", hips, 0, 0, 0);
    const ag_curve face = add_curve("face", 2, NULL);
    add_animation("run");
    HOLD(TRANSLATION, leg, 0, 0, 1);
    HOLD(ROTATION, leg, ABOUT_X(40));
    HOLD(SCALE, lid, 2, 2, 2);
    HOLD(CURVE, face, 0.5F, 0.25F);
    add_animation("blink");
    HOLD(TRANSLATION, lid, 0, 2, 0);
    ag_track_source *second_weight = HOLD(CURVE, face, 1);
    second_weight->first_part = second_weight->part_count = 1;
    add_animation("kick");
    HOLD(TRANSLATION, leg, 0, 0, 5);
    add_animation("stand");
    HOLD(TRANSLATION, leg, 0, 0, 0);
}

TestSuite(missing_tracks, .init = build, .fini = clear_fixture);

#define OVER_RUN(layers) "{ variables: { x: 0.25 }, nodes: { a: { motion: 'run' } }, layers: [" layers "] }"
#define LAYER(name, keys, motion) "{ name: '" name "', " keys " nodes: { b: { motion: " motion " } } }"

Test(missing_tracks, a_blink_leaves_the_legs_running) {
    make_rig(OVER_RUN(LAYER("top", "", "'blink'")));
    advance(0);
    assert_vector(local_of("leg").translation, 0, 0, 1, 1e-6);
    assert_rotation("leg", ABOUT_X(40));
    assert_vector(local_of("lid").translation, 0, 2, 0, 1e-6);
    assert_vector(local_of("lid").scale, 2, 2, 2, 1e-6);
    assert_near(curve_of("face", 0), 0.5);
    assert_near(curve_of("face", 1), 1);
}

Test(missing_tracks, a_track_that_holds_the_rest_pose_is_not_missing) {
    make_rig(OVER_RUN(LAYER("top", "", "'stand'")));
    advance(0);
    assert_vector(local_of("leg").translation, 0, 0, 0, 1e-6);
    assert_rotation("leg", ABOUT_X(40));
}

Test(missing_tracks, in_a_blend_the_layers_below_get_the_weight_of_the_clip_that_lacks_one) {
    make_rig(
        OVER_RUN(LAYER("top", "weight: 0.5,", "{ argument: 'x', motions: ['blink', 'kick'], thresholds: [0, 1] }")));
    advance(0);
    assert_near(local_of("leg").translation[2], 1 + 4 * 0.25 * 0.5);
    assert_near(local_of("lid").translation[1], 2 * 0.75 * 0.5);
    assert_rotation("leg", ABOUT_X(40));
}

Test(missing_tracks, in_a_fade_the_layers_below_get_the_weight_of_the_clip_that_lacks_one) {
    make_rig(OVER_RUN("{ name: 'top', nodes: { b: { motion: 'kick' }, c: { motion: 'blink' } },"
                      "  transitions: [{ from: 'b', to: 'c', when: 'x > 1', duration: 1 }] }"));
    advance(0);
    set_float("x", 2);
    for (int quarter = 1; quarter <= 4; quarter++) {
        advance(0.25);
        assert_near(local_of("leg").translation[2], 5 - quarter);
    }
}

Test(missing_tracks, each_layer_shows_all_that_lie_below_it_within_its_mask) {
    make_rig(OVER_RUN(LAYER("legs", "mask: ['leg'],", "'kick'") ", " LAYER("top", "exclude: ['lid'],", "'blink'")));
    advance(0);
    assert_vector(local_of("leg").translation, 0, 0, 5, 1e-6);
    assert_rotation("leg", ABOUT_X(40));
    assert_vector(local_of("lid").translation, 0, 0, 0, 1e-6);
}
