/* Which way round a blend of rotations goes. It must never jump as weights or times change. */
#include "pose/fixture.h"

static void build(void) { add_joint("hand", add_joint("arm", AG_NONE, 0, 0, 0), 0, 0, 1); }

TestSuite(rotations, .init = build, .fini = clear_fixture);

/* `sign` chooses between the rotation's two quaternions, as exporters do at random. */
static void add_held(const char *name, double degrees, float sign) {
    add_animation(name);
    HOLD(ROTATION, 0, 0, sign * HALF_SINE(degrees), 0, sign * HALF_COSINE(degrees));
}

/* Metres that the hand moves at most in one of some updates, while `x` goes from -1 to 1. */
static double largest_step(unsigned updates, double dt) {
    double largest = 0;
    ag_matrix last = {{0}};
    for (unsigned i = 0; i <= updates; i++) {
        set_float("x", (float)(2.0 * i / updates - 1));
        advance(i ? dt : 0);
        const ag_matrix now = matrix_of("hand");
        if (i) largest = fmax(largest, hypotf(now.m[12] - last.m[12], now.m[14] - last.m[14]));
        last = now;
    }
    return largest;
}

#define AIMING(motions, thresholds)                                                                        \
    "{ variables: { x: 0, y: 0.3 }, nodes: { a: { motion: { argument: ['x', 'y'], motions: [" motions "]," \
    "  algorithm: 'freeform-cartesian', thresholds: [" thresholds "] } } } }"

Test(rotations, three_poses_blend_evenly_in_any_order_and_with_any_signs) {
    static const char *const graphs[] = {AIMING("'left', 'right', 'ahead'", "[-1, 0], [1, 0], [0, 1]"),
                                         AIMING("'ahead', 'right', 'left'", "[0, 1], [1, 0], [-1, 0]")};
    for (unsigned signs = 0; signs < 8; signs++) {
        add_held("left", -100, signs & 1 ? -1 : 1);
        add_held("ahead", 0, signs & 2 ? -1 : 1);
        add_held("right", 100, signs & 4 ? -1 : 1);
        make_rig(graphs[signs % 2]);
        advance(0);
        assert_rotation("arm", ABOUT_Y(0));
        cr_assert_lt(largest_step(200, 0), 0.04);
        clear_fixture();
        build();
    }
}

Test(rotations, three_poses_blend_evenly_far_from_the_rest_pose) {
    add_held("left", 80, 1);
    add_held("ahead", 170, -1);
    add_held("right", 260, 1);
    add_held("idle", 175, 1);
    make_rig(AIMING("'left', 'right', 'ahead'", "[-1, 0], [1, 0], [0, 1]"));
    advance(0);
    assert_rotation("arm", ABOUT_Y(170));
    cr_assert_lt(largest_step(200, 0), 0.04);
}

static void add_hang_and_wave(void) {
    add_held("hang", -85, 1);
    add_animation("wave");
    TRACK(ROTATION, 0, LINEAR, FLOATS(0, 0.5F, 1), FLOATS(ABOUT_Y(80), ABOUT_Y(110), ABOUT_Y(80)));
}

Test(rotations, a_partial_layer_does_not_jump_where_the_two_pass_half_a_turn_apart) {
    add_hang_and_wave();
    make_rig("{ variables: { x: 0 }, nodes: { a: { motion: 'hang' } },"
             "  layers: [{ name: 'top', weight: 0.75, nodes: { b: { motion: 'wave' } } }] }");
    cr_assert_lt(largest_step(60, 1.0 / 60), 0.04);
}

Test(rotations, a_fade_does_not_jump_where_the_two_pass_half_a_turn_apart) {
    add_hang_and_wave();
    make_rig("{ variables: { x: 0 }, nodes: { a: { motion: 'hang' }, b: { motion: 'wave' } },"
             "  transitions: [{ from: 'a', to: 'b', when: 'x > -0.99', duration: 1 }] }");
    cr_assert_lt(largest_step(120, 1.0 / 120), 0.05);
}

#define HALFWAY(a, b)                                                                        \
    "{ variables: { x: 0.5 }, nodes: { a: { motion: { argument: 'x', motions: ['" a "', '" b \
    "'], thresholds: [0, 1] } } } }"

Test(rotations, two_that_lie_close_together_behind_the_joint_meet_there) {
    add_held("a", 170, 1);
    add_held("b", -170, 1);
    for (int i = 0; i < 8; i++) add_held(NULL, i, 1);
    make_rig(HALFWAY("a", "b"));
    advance(0);
    assert_rotation("arm", ABOUT_Y(180));
}

Test(rotations, a_joint_that_spins_takes_the_short_way_at_any_angle) {
    for (int lead = 0; lead <= 40; lead += 40) {
        add_animation(lead ? "ahead" : "behind");
        TRACK(ROTATION, 0, LINEAR, FLOATS(0, 1, 2, 3, 4, 5, 6),
              FLOATS(ABOUT_Y(lead), ABOUT_Y(lead + 120), ABOUT_Y(lead + 240), ABOUT_Y(lead + 360), ABOUT_Y(lead + 480),
                     ABOUT_Y(lead + 600), ABOUT_Y(lead + 720)));
    }
    make_rig(HALFWAY("behind", "ahead"));
    for (int degrees = 10; degrees < 720; degrees += 10) {
        advance(1.0 / 12);
        assert_rotation("arm", ABOUT_Y(degrees + 20));
    }
}
