/* Inertial transitions, as the pose shows them. An ag_inertia and a character go side by side, and must agree. */
#include "pose/fixture.h"

#include <animgraph/character.h>
#include <string.h>

static void build(void) {
    const ag_joint arm = add_joint("arm", AG_NONE, 0, 0, 0), leg = add_joint("leg", AG_NONE, 0, 0, 0);
    const ag_curve glow = add_curve("glow", 1, NULL);
    add_animation("old");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(0, 0, 0, 4, 0, 0));
    TRACK(ROTATION, arm, LINEAR, FLOATS(0, 4), FLOATS(ABOUT_X(0), ABOUT_X(160)));
    TRACK(CURVE, glow, LINEAR, FLOATS(0, 4), FLOATS(0, 4));
    TRACK(TRANSLATION, leg, LINEAR, FLOATS(0, 4), FLOATS(0, 0, 0, 0, 8, 0));
    add_animation("new");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(5, 0, 0, -3, 0, 0));
    TRACK(ROTATION, arm, LINEAR, FLOATS(0, 4), FLOATS(ABOUT_Y(60), ABOUT_Y(-100)));
    TRACK(CURVE, glow, LINEAR, FLOATS(0, 4), FLOATS(5, -3));
    add_animation("jumpy");
    TRACK(TRANSLATION, arm, STEP, FLOATS(0, 0.995F, 4), FLOATS(4, 0, 0, 5, 0, 0, 5, 0, 0));
    add_animation("low");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(0, 0, 0, 0, 0, 0));
    add_animation("high");
    TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 4), FLOATS(1, 0, 0, 1, 0, 0));
    TRACK(CURVE, glow, LINEAR, FLOATS(0, 4), FLOATS(1, 1));
    for (int i = 0; i < 2; i++) {
        add_animation(i ? "step" : "snap");
        TRACK(TRANSLATION, arm, LINEAR, FLOATS(0, 1.0F / 60, 4), FLOATS(0, 0, 0, 1, 0, 0, 1, 0, 0))->interpolation =
            i ? AG_INTERPOLATION_STEP : AG_INTERPOLATION_LINEAR;
        TRACK(CURVE, glow, LINEAR, FLOATS(0, 1.0F / 60, 4), FLOATS(0, 1, 1))->interpolation =
            i ? AG_INTERPOLATION_STEP : AG_INTERPOLATION_LINEAR;
    }
}

static ag_character *twin;

static void clear(void) {
    ag_character_destroy(twin);
    clear_fixture();
}

TestSuite(inertia, .init = build, .fini = clear);

static void start_both(const char *graph) {
    ag_character_destroy(twin);
    make_rig(graph);
    twin = ag_character_create(fixture.rig, NULL);
}

/* The character gets its input with a copy of the instance. */
static void advance_both(double dt) {
    ag_frame frame;
    REQUIRE(ag_instance_copy(ag_character_instance(twin), hero.instance) == AG_OK);
    REQUIRE(ag_character_update(twin, (float)dt, &frame) == AG_OK);
    advance(dt);
    for (size_t i = 0; i < 16; i++) {
        assert_within(frame.joints[0].m[i], matrix_of("arm").m[i], 1e-4);
        assert_within(frame.joints[1].m[i], matrix_of("leg").m[i], 1e-4);
    }
    assert_within(frame.curves[0][0], curve_of("glow", 0), 1e-4);
}

#define NODES(source)                                                                      \
    "nodes: { a: { motion: '" source "' }, b: { motion: 'new' } },"                        \
    "transitions: [{ from: 'a', to: 'b', exitTime: 0.25, duration: 0.5, inertial: true }," \
    "              { from: 'b', to: 'a', when: 'back', duration: 0.5, inertial: true }]"
#define SWITCHING(source) "{ variables: { back: 'trigger' }, " NODES(source) " }"

static void run_for(double seconds, double rate) {
    for (long frame = 0; frame < lround(seconds * rate); frame++) advance_both(1 / rate);
}

static double arm_x(void) { return local_of("arm").translation[0]; }

/* The old arm is at 1 and moves at 1, the new one at 5 and -2: an offset of -4 over 0.5 s, and 3 a second over 0.3 s.
 */
static double expected_x(double since) {
    const double t = fmin(since / 0.5, 1), u = fmin(since / 0.3, 1);
    return 5 - 2 * since - 4 * (1 - 10 * pow(t, 3) + 15 * pow(t, 4) - 6 * pow(t, 5)) +
           0.9 * (u - 6 * pow(u, 3) + 8 * pow(u, 4) - 3 * pow(u, 5));
}

Test(inertia, the_difference_decays_alike_at_any_rate_wherever_the_transition_falls_in_an_update) {
    const double rates[] = {7.3, 30, 59.1, 240};
    for (size_t i = 0; i < COUNT(rates); i++) {
        start_both(SWITCHING("old"));
        for (int frame = 1; frame < 2 * rates[i]; frame++) {
            advance_both(1 / rates[i]);
            const double time = frame / rates[i], expected = time < 1 ? time : expected_x(time - 1);
            assert_within(arm_x(), expected, 1e-4);
            assert_within(curve_of("glow", 0), expected, 1e-4);
            cr_assert_eq(sample_count(), 1);
        }
    }
}

static double turn_in_next(double dt) {
    const ag_transform before = local_of("arm");
    advance_both(dt);
    return angle_between(
        (const double[]){before.rotation[0], before.rotation[1], before.rotation[2], before.rotation[3]},
        local_of("arm").rotation);
}

Test(inertia, a_rotation_goes_on_at_its_old_speed_and_arrives_at_the_new_pose) {
    start_both(SWITCHING("old"));
    run_for(1, 500);
    assert_node("b");
    assert_rotation("arm", ABOUT_X(40));
    advance_both(0.004);
    assert_rotation("arm", ABOUT_X(40.16));
    for (int frame = 0; frame < 124; frame++) cr_assert_lt(turn_in_next(0.004), 0.025);
    assert_rotation("arm", ABOUT_Y(40));
}

Test(inertia, a_second_transition_starts_from_what_is_shown) {
    start_both(SWITCHING("old"));
    run_for(1.2, 200);
    const double before = arm_x();
    advance_both(0.005);
    const double shown = arm_x();
    fire("back");
    advance_both(0.005);
    assert_node("a");
    assert_within(arm_x() - shown, shown - before, 1e-3);
    run_for(0.5, 200);
    assert_near(arm_x(), 0.505);
}

Test(inertia, a_jump_just_before_is_not_taken_for_speed) {
    start_both(SWITCHING("jumpy"));
    run_for(0.99, 100);
    advance_both(0.008);
    assert_near(arm_x(), 5);
    for (int frame = 0; frame < 50; frame++) {
        advance_both(0.01);
        assert_node("b");
        cr_assert_leq(arm_x(), 5.001);
    }
}

Test(inertia, joints_outside_the_layers_mask_go_on_undisturbed) {
    start_both("{ variables: { back: 'trigger' }, nodes: { a: { motion: 'old' } }, layers: [{ name: 'top', mask: "
               "['arm'], " NODES("old") " }] }");
    for (int frame = 1; frame < 60; frame++) {
        advance_both(0.03);
        assert_within(local_of("leg").translation[1], frame * 0.06, 1e-4);
        if (frame > 33) assert_within(arm_x(), expected_x(frame * 0.03 - 1), 1e-4);
    }
}

Test(inertia, pauses_change_nothing) {
    start_both(SWITCHING("old"));
    for (int frame = 1; frame <= 24; frame++) {
        advance_both(0.05);
        advance_both(0);
    }
    assert_within(arm_x(), expected_x(0.2), 1e-4);
}

Test(inertia, a_copy_rolls_back_and_a_reset_forgets) {
    make_rig(SWITCHING("old"));
    for (int frame = 0; frame < 9; frame++) advance(0.1);
    const size_t size = ag_inertia_size(fixture.model);
    void *kept = malloc(size);
    ag_instance *instance = ag_instance_create(hero.graph);
    REQUIRE(kept);
    REQUIRE(ag_instance_copy(instance, hero.instance) == AG_OK);
    memcpy(kept, fixture.inertia, size);
    for (int frame = 0; frame < 3; frame++) advance(0.1);
    const ag_transform first = local_of("arm");
    REQUIRE(ag_instance_copy(hero.instance, instance) == AG_OK);
    memcpy(fixture.inertia, kept, size);
    for (int frame = 0; frame < 3; frame++) advance(0.1);
    const ag_transform second = local_of("arm");
    cr_assert_arr_eq(&first, &second, sizeof first);
    cr_assert_eq(ag_inertia_reset(fixture.inertia), AG_OK);
    advance(0);
    assert_near(arm_x(), 4.6);
    ag_instance_destroy(instance);
    free(kept);
}

Test(inertia, with_no_history_a_transition_is_a_cut) {
    start_both(SWITCHING("old"));
    advance_both(1.1);
    assert_near(arm_x(), 4.8);
}

#define FREE_NODES \
    "nodes: { low: { motion: 'low' }, high: { motion: 'high' }, step: { motion: 'step' }, snap: { motion: 'snap' } }"

static void go_to(const char *node, float seconds) { play(node, (ag_play_options){.fade = seconds, .inertial = true}); }

static void stays_within(double least, double most, double rate) {
    for (long frame = 0; frame < lround(rate / 2); frame++) {
        advance_both(1 / rate);
        cr_assert_geq(arm_x(), least - 1e-4, "%g at %g Hz", arm_x(), rate);
        cr_assert_leq(arm_x(), most + 1e-4, "%g at %g Hz", arm_x(), rate);
        cr_assert_geq(curve_of("glow", 0), least - 1e-4);
        cr_assert_leq(curve_of("glow", 0), most + 1e-4);
    }
}

Test(inertia, a_jump_just_after_is_not_taken_for_speed) {
    const double rates[] = {30, 60, 240};
    for (size_t i = 0; i < 2 * COUNT(rates); i++) {
        start_both("{ " FREE_NODES " }");
        run_for(0.1, 60);
        go_to(i % 2 ? "step" : "snap", 0.3F);
        stays_within(0, 1, rates[i / 2]);
    }
}

Test(inertia, a_cut_in_the_second_update_is_not_taken_for_speed) {
    start_both("{ " FREE_NODES " }");
    advance_both(0.01);
    play("high", (ag_play_options){0});
    advance_both(0.01);
    go_to("low", 0.3F);
    stays_within(0, 1, 60);
}

Test(inertia, the_next_cut_fade_or_transition_of_its_layer_ends_it_in_its_own_time) {
    const ag_play_options ways[] = {{.fade = 0}, {.fade = 0.1F}, {.fade = 0.1F, .inertial = true}};
    for (size_t i = 0; i < COUNT(ways); i++) {
        start_both("{ " FREE_NODES " }");
        run_for(0.1, 60);
        go_to("high", 2);
        run_for(0.1, 60);
        play("low", ways[i]);
        advance_both(0.001);
        assert_within(arm_x(), 0, 0.01);
        advance_both(ways[i].fade);
        cr_assert_eq(arm_x(), 0, "way %zu: %g", i, arm_x());
        cr_assert_eq(curve_of("glow", 0), 0, "way %zu: %g", i, arm_x());
    }
}

#define WITH_TOP(keys)                                                                            \
    "{ " FREE_NODES ", layers: [{ name: 'top', " keys ", nodes: { a: {}, b: { motion: 'old' } }," \
    "transitions: [{ from: 'a', to: 'b', when: 'go', duration: 2, inertial: true },"              \
    "{ from: 'b', to: 'a', exitTime: 0.01 }] }], variables: { go: 'trigger' } }"

Test(inertia, another_layer_changes_nothing_in_the_joints_that_it_cannot_move) {
    const char *const graphs[] = {WITH_TOP("weight: 0"), WITH_TOP("mask: ['leg']")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start_both(graphs[i]);
        run_for(0.1, 60);
        go_to("high", 0.2F);
        fire("go");
        run_for(0.1, 60);
        assert_within(arm_x(), 0.5, 1e-4);
        run_for(0.1, 60);
        assert_within(arm_x(), 1, 1e-4);
        play("low", (ag_play_options){0});
        fire("go");
        advance_both(0.01);
        cr_assert_eq(arm_x(), 0);
        cr_assert_eq(curve_of("glow", 0), 0);
    }
}

/* The arm goes on at 1 a second at first, and its offset then brings it to a stop within 0.1 s. */
Test(inertia, a_transition_right_after_another_keeps_the_speed_that_was_shown) {
    add_animation("behind");
    TRACK(TRANSLATION, 0, LINEAR, FLOATS(0, 4), FLOATS(0.87F, 0, 0, 4.87F, 0, 0));
    start_both("{ nodes: { a: { motion: 'old' }, b: { motion: 'behind' }, c: { motion: 'low' } },"
               "  transitions: [{ from: 'a', to: 'b', after: 1, duration: 0.15, inertial: true },"
               "                { from: 'b', to: 'c', after: 0.002, duration: 1, inertial: true }] }");
    ag_frame frame;
    double before = 0;
    for (int update = 0; update < 1004; update++) {
        REQUIRE(ag_character_update(twin, 0.001F, &frame) == AG_OK);
        if (update > 990) assert_within((frame.joints[0].m[12] - before) / 0.001, 1, 0.2);
        before = frame.joints[0].m[12];
    }
}
