/* Step, linear and cubic-spline tracks, against values worked out from the formulas of the glTF specification. */
#include "pose/fixture.h"

TestSuite(interpolation, .fini = clear_fixture);

static void sample(float time) { cr_assert_eq(ag_pose_sample(fixture.pose, 0, time), AG_OK); }

static void begin(void) {
    add_joint("a", AG_NONE, 7, 8, 9);
    add_animation("move");
}

Test(interpolation, a_step_holds_from_its_key_up_to_the_next) {
    begin();
    TRACK(TRANSLATION, 0, STEP, FLOATS(0.5F, 1, 2), FLOATS(1, 0, 0, 2, 0, 0, 3, 0, 0));
    TRACK(ROTATION, 0, STEP, FLOATS(0, 1), FLOATS(ABOUT_X(10), ABOUT_Y(180)));
    make_model();
    const float times[] = {-1, 0, 0.5F, nextafterf(1, 0), 1, nextafterf(2, 0), 2, 50},
                places[] = {1, 1, 1, 1, 2, 2, 3, 3};
    for (size_t i = 0; i < COUNT(times); i++) {
        sample(times[i]);
        assert_vector(local_of("a").translation, places[i], 0, 0, 0);
        if (times[i] < 1)
            assert_rotation("a", ABOUT_X(10));
        else
            assert_rotation("a", ABOUT_Y(180));
    }
}

Test(interpolation, a_line_goes_evenly_between_uneven_keys_and_holds_outside_them) {
    begin();
    TRACK(SCALE, 0, LINEAR, FLOATS(1, 1.5F, 5.5F), FLOATS(1, 1, 1, 2, 3, 1, 6, 3, -3));
    make_model();
    sample(0);
    assert_vector(local_of("a").scale, 1, 1, 1, 0);
    sample(1.125F);
    assert_vector(local_of("a").scale, 1.25, 1.5, 1, 1e-6);
    sample(2.5F);
    assert_vector(local_of("a").scale, 3, 3, 0, 1e-6);
    sample(9);
    assert_vector(local_of("a").scale, 6, 3, -3, 0);
    assert_vector(local_of("a").translation, 7, 8, 9, 0);
}

Test(interpolation, a_rotation_turns_at_an_even_speed_the_short_way_whatever_its_angle) {
    for (int degrees = 5; degrees < 360; degrees += 12) {
        begin();
        TRACK(ROTATION, 0, LINEAR, FLOATS(0, 2), FLOATS(ABOUT_Z(20), ABOUT_Z(20 + degrees)));
        make_model();
        for (int i = 0; i <= 16; i++) {
            sample((float)i / 8);
            assert_rotation("a", ABOUT_Z(20 + (degrees < 180 ? degrees : degrees - 360) * i / 16.0));
        }
        clear_fixture();
    }
}

/* At a quarter of the way the four weights are 27/32, 9/64, 5/32 and -3/64, and tangents count the 2 s between keys. */
Test(interpolation, a_spline_follows_its_tangents) {
    begin();
    TRACK(TRANSLATION, 0, CUBIC_SPLINE, FLOATS(1, 3),
          FLOATS(99, 99, 99, 1, 0, 5, 4, 0, 1, 2, 0, 1, 3, 8, 5, 99, 99, 99));
    TRACK(ROTATION, 0, CUBIC_SPLINE, FLOATS(1, 3),
          FLOATS(0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    make_model();
    sample(1.5F);
    assert_vector(local_of("a").translation, 27.0 / 32 + 72.0 / 64 + 15.0 / 32 - 12.0 / 64, 1.25, 5 + 12.0 / 64, 2e-6);
    assert_rotation("a", 18.0 / 64, 5.0 / 32, 0, 27.0 / 32);
    sample(4);
    assert_vector(local_of("a").translation, 3, 8, 5, 0);
}

Test(interpolation, two_keys_at_one_time_make_a_jump) {
    begin();
    TRACK(TRANSLATION, 0, LINEAR, FLOATS(0, 1, 1, 2), FLOATS(0, 0, 0, 1, 0, 0, 5, 0, 0, 7, 0, 0));
    make_model();
    sample(0.75F);
    assert_near(local_of("a").translation[0], 0.75);
    sample(1);
    assert_near(local_of("a").translation[0], 5);
    sample(1.5F);
    assert_near(local_of("a").translation[0], 6);
}

Test(interpolation, curves_need_no_skeleton_and_no_pose) {
    const ag_curve door = add_curve("door", 1, NULL), path = add_curve("path", 2, NULL),
                   light = add_curve("light", 1, NULL);
    const ag_curve idle = add_curve("idle", 2, FLOATS(3, 4));
    add_animation("scene");
    TRACK(CURVE, light, STEP, FLOATS(0, 1), FLOATS(0.5F, 1));
    TRACK(CURVE, door, LINEAR, FLOATS(0, 2), FLOATS(0, 90));
    TRACK(CURVE, path, CUBIC_SPLINE, FLOATS(0, 2), FLOATS(0, 0, 0, 0, 0, 1, 0, 0, 8, 0, 0, 0));
    make_model();
    float values[6];
    cr_assert_eq(ag_sample_curve(fixture.model, 0, door, 0.5F, values, 1), AG_OK);
    cr_assert_eq(ag_sample_curve(fixture.model, 0, path, 0.5F, values + 1, 2), AG_OK);
    cr_assert_eq(ag_sample_curve(fixture.model, 0, light, 0.5F, values + 3, 1), AG_OK);
    cr_assert_eq(ag_sample_curve(fixture.model, 0, idle, 0.5F, values + 4, 2), AG_OK);
    assert_vector(values, 22.5, 1.25, 18.0 / 64, 1e-6);
    assert_vector(values + 3, 0.5, 3, 4, 0);
    sample(1);
    const double posed[] = {curve_of("door", 0), curve_of("path", 0), curve_of("light", 0)};
    assert_vector(posed, 45, 4, 1, 1e-6);
}

Test(interpolation, tracks_that_hold_still_or_share_their_times_take_little_memory) {
    for (int i = 0; i < 16; i++) add_joint(NULL, AG_NONE, 0, 0, 0);
    add_animation("still");
    TRACK(SCALE, 0, LINEAR, FLOATS(0, 1, 2, 3), FLOATS(1, 1, 1, 1, 0.99999994F, 1, 1, 1, 1, 1, 1, 1.0000001F));
    add_animation("turning");
    for (uint32_t i = 0; i < 16; i++)
        TRACK(ROTATION, i, LINEAR, FLOATS(0, 1, 2), FLOATS(ABOUT_X(0), ABOUT_X(i), ABOUT_Y(50)));
    make_model();
    ag_animation_info still, turning;
    cr_assert_eq(ag_describe_animation(fixture.model, 0, &still), AG_OK);
    cr_assert_eq(ag_describe_animation(fixture.model, 1, &turning), AG_OK);
    cr_assert(!still.moves);
    cr_assert_eq(still.duration, 3);
    cr_assert(turning.moves);
    cr_assert_lt(still.bytes, 200);
    cr_assert_lt(turning.bytes, 3 * 16 * 16 + 350);
}
