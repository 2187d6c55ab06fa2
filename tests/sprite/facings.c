/* From an angle to a facing and its frames, and from a movement to an angle. */
#include "sprite/sprite_assert.h"
#include "support/dice.h"

#include <float.h>
#include <string.h>

#define FACED(keys) CLIP("frames: { start: 16, length: 2 }, frameDuration: 1, facing: 'heading', " keys)

TestSuite(facings, .fini = stop);

static ag_sprite towards(double degrees) {
    REQUIRE(ag_set_float(hero.instance, ag_find_variable(hero.graph, "heading"), (float)degrees) == AG_OK);
    REQUIRE(ag_update(hero.instance, 0, hero.output) == AG_OK);
    return shown();
}

/* The frames at evenly spread angles. */
static void assert_turn(const char *graph, unsigned count, const char *expected) {
    start(graph);
    char all[128] = "";
    for (unsigned i = 0; i < count; i++) {
        cr_assert_eq(towards(360.0 * i / count).facing, i);
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", i ? " " : "", frames_over(1, 0));
    }
    cr_assert_str_eq(all, expected);
}

Test(facings, each_adds_the_number_of_frames_or_the_stride) {
    assert_turn(FACED("facings: 8"), 8, "16 18 20 22 24 26 28 30");
    assert_turn(FACED("facings: 3, stride: 10"), 3, "16 26 36");
    assert_turn(FACED("facings: 3, stride: -8"), 3, "16 8 0");
    assert_turn(FACED("facings: 2, stride: 0"), 2, "16 16");
    assert_turn(CLIP("frames: [0, 1, 2], pingPong: true, duration: 1, facing: 'heading', facings: 2"), 2, "0 3");
}

Test(facings, a_negative_count_runs_clockwise) { assert_turn(FACED("facings: -4"), 4, "16 22 20 18"); }

Test(facings, a_list_gives_strides_own_frames_and_mirrors) {
    assert_turn(FACED("facings: [{}, { mirror: 0 }]"), 2, "16 -16");
    assert_turn(FACED("facings: [{ mirror: 4 }, {}, { frames: [3, 2] }, { mirror: 2 }, {}], stride: 5"), 5,
                "-21 16 3 -3 21");
    assert_turn(FACED("facings: [{}, { mirror: 0 }], flipX: true"), 2, "-16 16");
}

Test(facings, turning_keeps_the_place_in_the_clip) {
    start(FACED("facings: [{}, { frames: [7, 3] }]"));
    assert_frames(1, 1.5, "17");
    cr_assert_eq(towards(180).frame, 3);
    cr_assert_eq(shown().index, 1);
}

/* Every quarter of a degree from `middle` - 720 to `middle` + 720, against whole numbers. */
static void check_nearest(int count, int64_t middle) {
    char graph[256];
    snprintf(graph, sizeof graph, FACED("facings: %d"), count);
    start(graph);
    for (int64_t quarters = 4 * (middle - 720); quarters <= 4 * (middle + 720); quarters++) {
        const int64_t angle = (quarters % 1440 + 1440) % 1440, sideways = abs(count) == 4 && angle % 720 == 180,
                      expected = ((angle - sideways) * abs(count) + 720) / 1440 % abs(count);
        if (towards((double)quarters / 4).facing != expected)
            cr_assert_fail("of %d, %.2f degrees show %u", count, (double)quarters / 4, (unsigned)shown().facing);
    }
}

Test(facings, on_four_each_diagonal_shows_left_or_right) {
    start(FACED("facings: 4"));
    static const float moves[][3] = {{1, 1, 0}, {-1, 1, 2}, {-1, -1, 2}, {1, -1, 0}, {1, 1.001F, 1}, {-1, 1.001F, 1}};
    for (size_t i = 0; i < COUNT(moves); i++) {
        ag_face(hero.instance, ag_facing_variable(hero.graph, 0), moves[i][0], moves[i][1]);
        step(0);
        cr_expect_eq(shown().facing, (uint32_t)moves[i][2], "move %zu", i);
    }
}

Test(facings, the_nearest_wins_and_on_a_tie_the_next) {
    static const int counts[] = {1, 2, 3, 4, 5, 6, 7, 8, -8, 12, 16, 20, 32, 36, 120, 240, 360, 720, 1008, 1024};
    static const int64_t middles[] = {0, 100000, -100000, 500000, -1000000, 4000000};
    for (size_t i = 0; i < COUNT(counts); i++)
        for (size_t j = 0; j < COUNT(middles); j++) check_nearest(counts[i], middles[j]);
}

Test(facings, the_float_just_short_of_a_tie_is_no_tie) {
    start(FACED("facings: 8"));
    for (unsigned i = 0; i < 8; i++) {
        cr_assert_eq(towards((double)nextafterf(22.5F + 45 * (float)i, 0)).facing, i);
        cr_assert_eq(towards((double)nextafterf(-22.5F - 45 * (float)i, -400)).facing, 7 - i);
    }
}

Test(facings, huge_and_tiny_angles_are_exact) {
    static const float angles[] = {1e10F, 1e20F, 3e38F, FLT_MAX, FLT_TRUE_MIN, 0};
    start(FACED("facings: 360"));
    for (size_t i = 0; i < COUNT(angles); i++) {
        const uint32_t degrees = (uint32_t)fmod((double)angles[i], 360);
        cr_assert_eq(towards((double)angles[i]).facing, degrees);
        cr_assert_eq(towards(-(double)angles[i]).facing, (360 - degrees) % 360);
    }
}

Test(facings, limits_spread_them_unevenly) {
    static const struct {
        double degrees;
        uint32_t facing;
    } cases[] = {{0, 0},     {10.09, 0}, {10.1, 1}, {99.99, 1}, {100, 2}, {299, 2},     {300, 0},
                 {359.9, 0}, {360, 0},   {460, 2},  {-60, 0},   {-61, 2}, {3600100, 2}, {-1e-30, 0}};
    start(FACED("facings: 3, facingLimits: [10.1, 100, 300]"));
    for (size_t i = 0; i < COUNT(cases); i++)
        cr_assert_eq(towards(cases[i].degrees).facing, cases[i].facing, "at %g", cases[i].degrees);
    start(FACED("facings: -3, facingLimits: [0, 180, 360]"));
    cr_assert_eq(towards(0).frame, 20);
    cr_assert_eq(towards(180).frame, 18);
    cr_assert_eq(towards(360).frame, 20);
}

static double face(float x, float y) {
    REQUIRE(ag_face(hero.instance, ag_find_variable(hero.graph, "heading"), x, y) == AG_OK);
    return float_value("heading");
}

Test(facings, face_gives_the_eight_directions_exactly_at_any_length) {
    static const float directions[][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    static const float lengths[] = {1, 0.7071F, 300, FLT_MAX, FLT_TRUE_MIN};
    start(FACED("facings: 4"));
    for (size_t i = 0; i < COUNT(directions); i++)
        for (size_t j = 0; j < COUNT(lengths); j++)
            cr_assert_eq(face(directions[i][0] * lengths[j], directions[i][1] * lengths[j]), 45 * (double)i);
    cr_assert_eq(face(1, -0.0F), 0);
    cr_assert_eq(face(-1, -0.0F), 180);
    cr_assert_eq(face(-0.0F, 1), 90);
    cr_assert_eq(face(1, -1e-9F), 360);
}

Test(facings, face_is_within_a_thousandth_of_a_degree) {
    dice random = {1};
    start(FACED("facings: 4"));
    for (unsigned i = 0; i < 2000; i++) {
        const double degrees = roll_between(&random, 0.01, 359.99), radians = degrees * acos(-1) / 180;
        assert_within(face((float)(3 * cos(radians)), (float)(3 * sin(radians))), degrees, 1e-3);
    }
}

Test(facings, face_keeps_the_angle_while_nothing_moves) {
    start(FACED("facings: 4"));
    cr_assert_eq(face(0, -2), 270);
    cr_assert_eq(face(0, 0), 270);
    cr_assert_eq(face(-0.0F, 0), 270);
}

Test(facings, face_skips_damping_and_triggers_transitions) {
    start("{ variables: { heading: { type: 'float', damping: 1 } }, nodes: { a: { motion: 'a' }, b: {} },"
          "  transitions: [{ from: 'a', to: 'b', when: 'heading > 90' }] }");
    step(0.1);
    cr_assert_eq(face(-1, 0), 180);
    step(0.1);
    assert_node("b");
    cr_assert_eq(float_value("heading"), 180);
}

Test(facings, face_keeps_to_the_variable_s_range_and_leaves_its_target_while_nothing_moves) {
    start(
        "{ variables: { heading: { type: 'float', damping: 1, min: 10, max: 200 } }, nodes: { a: { motion: 'a' } } }");
    cr_assert_eq(face(0, -1), 200);
    cr_assert_eq(face(1, 0), 10);
    set_float("heading", 110);
    cr_assert_eq(face(0, 0), 10);
    step(1);
    assert_within(float_value("heading"), 60, 1e-3);
}
