/* Nodes whose position is a variable. */
#include "support/character_assert.h"

TestSuite(driven, .fini = stop);

#define BOW(loop, rest)                                                                            \
    "{ variables: { draw: 0.25 }, clips: { rest: 1, bow: { duration: 2, loop: " loop ", events: [" \
    "{ time: 0.5, name: 'nock' }, { time: 1, name: 'creak' }, { time: 1.4, name: 'full' }] } },"   \
    "nodes: { bow: { motion: 'bow', position: 'draw' }, rest: { motion: 'rest' } }" rest "}"

static void draw_to(double position) {
    set_float("draw", position);
    step(0.1);
}

Test(driven, the_variable_moves_it_and_time_does_not) {
    start(BOW("false", ""));
    for (int i = 0; i < 3; i++) step(0.9);
    assert_time("bow", 0.5);
    assert_near(sample_of("bow").delta, 0);
    draw_to(0.4);
    assert_time("bow", 0.8);
    assert_near(sample_of("bow").delta, 0.3);
    assert_near(layer_state(0).position, 0.4);
    assert_near(layer_state(0).played, 1.4);
}

Test(driven, a_one_shot_is_clamped_and_never_over) {
    start(BOW("false", ""));
    draw_to(7);
    assert_time("bow", 2);
    step(5);
    assert_events("");
    cr_assert_not(layer_state(0).over);
    draw_to(-1);
    assert_time("bow", 0);
}

Test(driven, a_loop_wraps_and_its_delta_counts_whole_loops) {
    start(BOW("true", ""));
    step(0);
    draw_to(1.375);
    assert_time("bow", 0.75);
    assert_near(sample_of("bow").delta, 2.25);
    assert_events("clip creak, clip full, clip nock");
    draw_to(-0.125);
    assert_time("bow", 1.75);
    assert_events("clip nock, clip full, clip creak, clip nock");
}

Test(driven, events_are_those_that_it_starts_on_or_jumps_over) {
    start(BOW("false", ""));
    step(0.1);
    assert_events("enter bow, clip nock");
    draw_to(0.7);
    assert_events("clip creak, clip full");
    cr_assert_eq(event_at(1).time, 0);
    draw_to(0.9);
    assert_events("");
    draw_to(0.3);
    assert_events("clip full, clip creak");
}

Test(driven, a_huge_jump_overflows_promptly) {
    start(BOW("true", ""));
    step(0);
    draw_to(1e30);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS);
    assert_near(layer_state(0).position, 1e6);
}

Test(driven, an_exit_time_is_a_timer_and_sync_takes_the_position) {
    start(BOW("false", ", transitions: [{ from: 'bow', to: 'rest', exitTime: 0.5, sync: true, duration: 1 }]"));
    step(1.25);
    assert_node("rest");
    assert_time("rest", 0.5);
    draw_to(0.6);
    assert_time("bow", 1.2);
    assert_events("clip creak");
}

Test(driven, a_cancelled_playback_follows_the_variable_without_events) {
    start(BOW("false", ""));
    step(0);
    play("rest", (ag_play_options){.fade = 1});
    step(0);
    draw_to(0.9);
    assert_time("bow", 1.8);
    assert_events("");
}

Test(driven, resampling_sees_the_new_value) {
    start(BOW("false", ""));
    step(0);
    set_float("draw", 0.5);
    ag_resample(hero.instance, hero.output);
    assert_time("bow", 1);
    step(0);
    assert_events("clip creak");
}

#define STEPPING(keys)                                                                               \
    "{ variables: { p: 0.9 }, clips: { a: { duration: 1, events: [{ time: 0.6, name: 'step' }] } }," \
    "  nodes: { a: { motion: 'a', " keys " } } }"

static void reload_as(const char *graph) {
    uint8_t state[200];
    size_t size;
    cr_assert_eq(ag_instance_save(hero.instance, state, sizeof state, &size), AG_OK);
    start(graph);
    cr_assert_eq(ag_instance_restore(hero.instance, state, size, NULL), AG_OK);
}

Test(driven, a_restore_into_a_node_that_has_become_driven_passes_no_events) {
    start(STEPPING(""));
    step(0.25);
    reload_as(STEPPING("position: 'p'"));
    step(0.01);
    assert_events("");
    cr_assert(is_near(sample_of("a").time, 0.9, 1e-6));
    cr_assert_eq(sample_of("a").delta, 0);
}

Test(driven, a_restore_keeps_a_jump_that_the_game_has_asked_for) {
    start(STEPPING("position: 'p'"));
    step(0.25);
    set_float("p", 0.5);
    reload_as(STEPPING("position: 'p'"));
    step(0.01);
    assert_events("clip step");
}

Test(driven, a_float_reaches_an_event_in_any_cycle) {
    start(STEPPING("position: 'p'"));
    step(0);
    for (int cycle = 1; cycle < 300; cycle++) {
        set_float("p", cycle + 0.6);
        step(0);
        assert_events("clip step");
    }
}
