/* Setting variables: initial values, ranges and damping. */
#include "support/character_assert.h"

#include <float.h>

static void set_up(void) {
    start("{ variables: { speed: 0.5, on: true, go: 'trigger', lean: { type: 'float', min: -1, max: 2 },"
          "    count: { type: 'int', value: 3 }, gear: { type: 'int', min: -1, max: 5 },"
          "    smooth: { type: 'float', damping: 0.25, max: 1000 } },"
          "  nodes: { a: {} } }");
}

TestSuite(variables, .init = set_up, .fini = stop);

Test(variables, start_at_the_file_s_values) {
    cr_assert_eq(float_value("speed"), 0.5);
    cr_assert_eq(float_value("lean"), 0);
    cr_assert_eq(int_value("count"), 3);
    cr_assert_eq(int_value("gear"), 0);
    cr_assert(bool_value("on"));
    cr_assert_not(bool_value("go"));
}

Test(variables, keep_what_is_set_over_the_whole_range) {
    set_float("speed", (double)-FLT_MAX);
    set_int("count", INT32_MAX - 1);
    set_bool("on", false);
    step(1);
    cr_assert_eq(float_value("speed"), (double)-FLT_MAX);
    cr_assert_eq(int_value("count"), INT32_MAX - 1);
    cr_assert_not(bool_value("on"));
    set_int("count", INT32_MIN);
    cr_assert_eq(int_value("count"), INT32_MIN);
}

Test(variables, are_clamped_when_set) {
    set_float("lean", 9);
    set_int("gear", 9);
    cr_assert_eq(float_value("lean"), 2);
    cr_assert_eq(int_value("gear"), 5);
    cr_assert_eq(ag_snap_float(hero.instance, variable_id("lean"), -9), AG_OK);
    set_int("gear", INT32_MIN);
    cr_assert_eq(float_value("lean"), -1);
    cr_assert_eq(int_value("gear"), -1);
}

Test(variables, a_damped_one_halves_its_distance_each_half_life) {
    set_float("smooth", 8);
    step(0);
    cr_assert_eq(float_value("smooth"), 0);
    step(0.25);
    assert_near(float_value("smooth"), 4);
    step(0.125);
    assert_near(float_value("smooth"), 8 - 4 * sqrt(0.5));
}

Test(variables, a_damped_one_aims_at_the_clamped_value) {
    set_float("smooth", 5000);
    step(0.25);
    assert_near(float_value("smooth"), 500);
}

Test(variables, a_damped_one_arrives_when_close_for_its_size) {
    set_float("smooth", 1000);
    step(13 * 0.25);
    cr_assert_lt(float_value("smooth"), 999.9);
    step(0.25);
    cr_assert_eq(float_value("smooth"), 1000);
}

Test(variables, a_damped_one_arrives_when_a_step_no_longer_moves_it) {
    cr_assert_eq(ag_snap_float(hero.instance, variable_id("smooth"), 500), AG_OK);
    set_float("smooth", 501);
    step(1e-7);
    cr_assert_eq(float_value("smooth"), 501);
}

Test(variables, damping_across_the_whole_range_stays_finite) {
    start("{ variables: { v: { type: 'float', value: -3e38, damping: 1 } }, nodes: { a: {} } }");
    set_float("v", 3e38);
    step(2);
    assert_within(float_value("v"), 1.5e38, 1e32);
}

Test(variables, a_snap_ends_the_damping) {
    set_float("smooth", 8);
    cr_assert_eq(ag_snap_float(hero.instance, variable_id("smooth"), 2), AG_OK);
    cr_assert_eq(float_value("smooth"), 2);
    step(1);
    cr_assert_eq(float_value("smooth"), 2);
}

Test(variables, damping_comes_before_the_blend_and_the_conditions) {
    start("{ variables: { v: { type: 'float', damping: 1 } }, nodes: { a: {},"
          "    b: { motion: { argument: 'v', motions: ['p', 'q'], thresholds: [0, 2] } } },"
          "  transitions: [{ from: 'a', to: 'b', when: 'v >= 0.5' }] }");
    set_float("v", 1);
    step(1);
    assert_weight("q", 0.25);
    assert_time("q", 0);
}
