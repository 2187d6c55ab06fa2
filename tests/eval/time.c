/* How playbacks advance: loops, one-shots, deltas and precision. */
#include "support/character_assert.h"

#include <float.h>

#define PACED(clip, motion)                             \
    "{ variables: { pace: 1 }, clips: { a: " clip " }," \
    "  nodes: { a: { motion: " motion ", speedMultiplier: 'pace' } } }"
#define LOOP PACED("2", "'a'")
#define ONE_SHOT PACED("{ duration: 2, loop: false }", "'a'")

TestSuite(time, .fini = stop);

Test(time, a_loop_wraps_and_its_delta_counts_whole_loops) {
    start(LOOP);
    step(4.5);
    assert_time("a", 0.5);
    assert_near(sample_of("a").delta, 4.5);
    set_float("pace", -2);
    step(0.5);
    assert_time("a", 1.5);
    assert_near(sample_of("a").delta, -1);
    assert_near(layer_state(0).position, 1.75);
    assert_near(layer_state(0).played, 2.75);
}

Test(time, a_motion_of_negative_speed_is_mirrored) {
    start(PACED("2", "{ clip: 'a', speed: -0.5 }"));
    step(1);
    assert_time("a", 1.5);
    assert_near(sample_of("a").delta, -0.5);
    assert_near(layer_state(0).position, 0.25);
}

Test(time, a_one_shot_holds_its_end_while_played_grows) {
    start(ONE_SHOT);
    step(1.5);
    cr_assert_not(layer_state(0).over);
    step(1.5);
    assert_time("a", 2);
    assert_near(sample_of("a").delta, 0.5);
    step(1);
    cr_assert(layer_state(0).over);
    cr_assert_eq(sample_of("a").delta, 0);
    cr_assert_eq(layer_state(0).position, 1);
    cr_assert_eq(layer_state(0).played, 2);
}

Test(time, a_one_shot_that_turns_round_finishes_again) {
    start(ONE_SHOT);
    step(5);
    set_float("pace", 0);
    step(1);
    cr_assert(layer_state(0).over);
    set_float("pace", -1);
    step(0.5);
    cr_assert_not(layer_state(0).over);
    assert_near(layer_state(0).played, 0.25);
    step(2);
    assert_events("finish a");
    assert_near(event_at(0).time, 1.5);
}

Test(time, a_one_shot_that_turns_at_its_start_is_over_with_no_finish) {
    start(ONE_SHOT);
    step(0);
    set_float("pace", -1);
    step(0.5);
    cr_assert(layer_state(0).over);
    assert_events("");
}

Test(time, delta_counts_from_where_a_playback_started) {
    start("{ nodes: { a: { motion: 'a' }, b: { motion: 'b' } },"
          "  transitions: [{ from: 'a', to: 'b', exitTime: 0.5, duration: 1, offset: 0.5 }] }");
    step(0.75);
    assert_near(sample_of("a").delta, 0.75);
    assert_near(sample_of("b").delta, 0.25);
}

Test(time, delta_is_in_each_clip_s_own_seconds) {
    start("{ variables: { x: 0.5 }, clips: { a: 1, b: 3 },"
          "  nodes: { a: { motion: { argument: 'x', motions: ['a', 'b'], thresholds: [0, 1] } } } }");
    step(0.5);
    assert_near(sample_of("a").delta, 0.25);
    assert_near(sample_of("b").delta, 0.75);
}

Test(time, left_over_time_carries_through_several_nodes) {
    start("{ clips: { a: 0.5, b: 0.25, c: 4 },"
          "  nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b', next: 'c' }, c: { motion: 'c', speed: 2 } } }");
    step(1);
    assert_time("c", 0.5);
}

Test(time, an_instant_up_to_ten_microseconds_late_counts_as_the_end) {
    static const char text[] = "{ clips: { a: 0.05 }, nodes: { a: { motion: 'a', next: 'b' }, b: {} } }";
    start(text);
    step(0.05 - 8e-6);
    assert_node("b");
    cr_assert_eq(event_at(2).time, (float)(0.05 - 8e-6));
    start(text);
    step(0.05 - 12e-6);
    assert_node("a");
}

Test(time, a_frame_of_fifty_milliseconds_always_lasts_three_updates) {
    start("{ clips: { a: 0.05 }, nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'a', next: 'a' } } }");
    for (unsigned i = 1; i <= 30000; i++) {
        step(1.0 / 60);
        if (ag_is_in(hero.instance, node_id("b")) != i / 3 % 2) cr_assert_fail("out of step in update %u", i);
    }
}

Test(time, after_thirty_days_a_step_is_exact_to_a_microsecond) {
    start(PACED("{ duration: 0.75, events: [{ time: 0.1, name: 'step' }] }", "'a'"));
    for (unsigned hour = 0; hour < 30 * 24; hour++) step(3600);
    assert_near(remainder((double)sample_of("a").time, 0.75), 0);
    for (unsigned i = 1; i <= 5; i++) {
        step(1.0 / 60);
        assert_within(sample_of("a").time, i / 60.0, 1e-6);
        assert_within(sample_of("a").delta, 1.0 / 60, 1e-6);
    }
    step(0.25);
    assert_events("clip step");
    assert_within(event_at(0).time, 1.0 / 60, 1e-6);
}

/* A delta may be more than a float holds. */
Test(time, the_largest_rates_and_steps_give_times_within_the_clip) {
    static const char *const graphs[] = {LOOP, ONE_SHOT, PACED("1e-38", "{ clip: 'a', speed: -3e38 }"),
                                         PACED("1e15", "{ clip: 'a', speed: 1e-38 }")};
    static const float extremes[] = {FLT_MAX, 1, FLT_TRUE_MIN};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start(graphs[i]);
        for (size_t j = 0; j < 9; j++) {
            set_float("pace", (double)(j % 2 ? -extremes[j / 3] : extremes[j / 3]));
            step((double)extremes[j % 3]);
            const ag_sample sample = sample_of("a");
            cr_assert(isfinite(sample.time), "step %zu of %s: %g, %g", j, graphs[i], (double)sample.time,
                      (double)sample.delta);
            cr_assert_geq(sample.time, 0, "step %zu of %s: %g, %g", j, graphs[i], (double)sample.time,
                          (double)sample.delta);
            cr_assert_not(isnan(sample.delta), "step %zu of %s: %g, %g", j, graphs[i], (double)sample.time,
                          (double)sample.delta);
        }
    }
}
