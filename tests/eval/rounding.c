/* Cases in which two times differ only by rounding, or a value lies exactly on a boundary. */
#include "support/character_assert.h"

TestSuite(rounding, .fini = stop);

#define AFTER_A_ONE_SHOT(when)                                                                             \
    "{ variables: { go: 'trigger', pace: 1 }, clips: { a: { duration: 0.1, loop: false }, b: 1 },"         \
    "  nodes: { a: { motion: 'a', speedMultiplier: 'pace' }, b: { motion: 'b' } }, transitions: [{ from: " \
    "'a', to: 'b', " when " }] }"

Test(rounding, an_exit_time_that_counted_as_reached_stays_reached) {
    start(AFTER_A_ONE_SHOT("exitTime: 1, when: 'go'"));
    for (int i = 0; i < 6; i++) step(0.016666);
    assert_events("finish a");
    fire("go");
    step(0.016666);
    assert_node("b");
}

Test(rounding, an_exit_time_stays_reached_when_the_node_then_stands_still) {
    start(AFTER_A_ONE_SHOT("exitTime: 0.6, when: 'pace == 0'"));
    for (int i = 0; i < 3; i++) step(0.02);
    set_float("pace", 0);
    step(0.02);
    assert_node("b");
}

Test(rounding, a_window_that_counted_as_closed_stays_closed) {
    start(AFTER_A_ONE_SHOT("until: 0.5, when: 'go'"));
    for (int i = 0; i < 3; i++) step(0.016665);
    fire("go");
    step(0.016665);
    assert_node("a");
}

Test(rounding, sync_onto_an_event_reports_it_however_the_time_was_split) {
    for (int parts = 1; parts <= 7; parts++) {
        start(
            "{ variables: { go: 'trigger' }, clips: { a: 0.2, b: { duration: 1, events: [{ time: 0.5, name: 'x' }] } },"
            "  nodes: { a: { motion: 'a' }, b: { motion: 'b' } },"
            "  transitions: [{ from: 'a', to: 'b', when: 'go', sync: true }] }");
        for (int i = 0; i < parts; i++) step(0.1 / parts);
        fire("go");
        step(0.1);
        assert_events("leave a, enter b, clip x");
    }
}

Test(rounding, an_update_too_long_to_resolve_microseconds_still_ends, .timeout = 20) {
    start("{ nodes: { a: { motion: 'a' }, b: { motion: 'b' } },"
          "  transitions: [{ from: 'a', to: 'b', exitTime: 34359738368.00001 }] }");
    step(34359738368.0);
    assert_node("b");
}

Test(rounding, a_playback_resumed_where_it_started_does_not_start_again) {
    start("{ clips: { a: 0.25, b: { duration: 1, events: [{ time: 0, name: 'x' }] } },"
          "  nodes: { b: { motion: 'b', speed: 0 }, a: { motion: 'a' } },"
          "  transitions: [{ from: 'a', to: 'b', exitTime: 1, duration: 1 }] }");
    step(0.1);
    assert_events("enter b, clip x");
    play("a", (ag_play_options){.fade = 1});
    step(0.5);
    assert_events("leave b, enter a, leave a, enter b");
}

Test(rounding, a_motion_straight_behind_the_input_has_no_weight) {
    start("{ variables: { x: -1, y: 2 }, nodes: { n: { motion: {"
          "  argument: ['x', 'y'], thresholds: [[0.5, -1], [-1, -1]], motions: ['a', 'b'] } } } }");
    step(1);
    cr_assert_eq(sample_count(), 1);
}

Test(rounding, a_pose_in_a_blend_reports_its_event_once) {
    start("{ variables: { x: 0.01 }, clips: { pose: { duration: 0, events: [{ time: 0, name: 'x' }] }, b: 1 },"
          "  nodes: { n: { motion: { argument: 'x', thresholds: [0, 1], motions: ['pose', 'b'] } } } }");
    step(0.1);
    assert_events("enter n, clip x");
}

Test(rounding, an_exit_time_whose_trigger_has_expired_does_not_restart_an_instant_loop) {
    start("{ variables: { go: 'trigger' }, nodes: { a: { motion: 'a' }, b: { motion: 'b' }, c: {} }, transitions: ["
          "  { from: 'a', to: 'b', when: 'true' }, { from: 'b', to: 'a', when: 'true' },"
          "  { from: 'b', to: 'c', when: 'go', exitTime: 0.5 }] }");
    fire("go");
    step(1);
    assert_events("enter a, leave a, enter b");
}

Test(rounding, a_pose_reports_its_event_wherever_the_playback_starts) {
    start("{ variables: { x: 0.5 }, clips: { pose: { duration: 0, events: [{ time: 0, name: 'x' }] }, b: 1 },"
          "  nodes: { back: { speed: -1, motion: { argument: 'x', thresholds: [0, 1], motions: ['pose', 'b'] } },"
          "    late: { motion: 'pose' } }, transitions: [{ from: 'back', to: 'late', exitTime: 0.5, offset: 0.3 }] }");
    step(1);
    assert_events("enter back, clip x, leave back, enter late, clip x");
}
