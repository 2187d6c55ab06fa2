/* Inertial transitions, as the evaluator reports them. */
#include "support/character_assert.h"
#include "support/compare.h"
#include "support/report_assert.h"

TestSuite(inertial, .fini = stop);

static const char graph[] =
    "{ variables: { n: { type: 'int' } }, nodes: { a: { motion: 'a' }, b: { motion: 'b' }, c: { motion: 'c' } },"
    "  transitions: [{ from: 'a', to: 'b', when: 'n == 1', duration: 1 },"
    "    { from: 'b', to: 'c', when: 'n == 2', duration: 0.5, inertial: true, interruptible: false },"
    "    { from: 'c', to: 'a', when: true, duration: 1 }] }";

static void go_inertial(void) {
    set_int("n", 1);
    step(0.25);
    set_int("n", 2);
    step(0.125);
}

Test(inertial, drops_every_old_playback_and_tells_how_long_the_pose_has) {
    start(graph);
    go_inertial();
    assert_events("leave b, enter c");
    cr_assert(event_at(1).inertial);
    cr_assert_eq(event_at(1).fade, 0.5F);
    cr_assert_not(event_at(0).inertial);
    cr_assert_eq(sample_count(), 1);
    cr_assert_eq(sample_at(0).weight, 1);
    assert_near(layer_state(AG_BASE_LAYER).fade_progress, 0.25);
}

Test(inertial, blocks_interruptions_for_as_long_as_a_fade_would_even_across_a_save) {
    start(graph);
    go_inertial();
    buffer state = saved_state(hero.instance);
    cr_assert_not(ag_instance_reset(hero.instance));
    cr_assert_not(ag_instance_restore(hero.instance, state.bytes, state.size, NULL));
    buffer_free(&state);
    step(0.3);
    assert_weight("c", 1);
    step(0.325);
    assert_weight("a", 0.25);
    cr_assert_not(event_at(1).inertial);
    cr_assert_eq(event_at(1).fade, 1);
}

Test(inertial, needs_room_for_one_playback_only) {
    start_with(graph, (ag_load_options){.max_playbacks = 1});
    go_inertial();
    cr_assert(event_at(1).inertial);
    cr_assert_eq(event_at(1).fade, 0.5F);
}

Test(inertial, a_request_to_play_can_be_inertial_even_across_a_save) {
    start(graph);
    step(0.25);
    play("b", (ag_play_options){.fade = 0.5F, .inertial = true});
    buffer state = saved_state(hero.instance);
    cr_assert_not(ag_instance_reset(hero.instance));
    cr_assert_not(ag_instance_restore(hero.instance, state.bytes, state.size, NULL));
    buffer_free(&state);
    step(0.125);
    cr_assert(event_at(1).inertial);
    cr_assert_eq(event_at(1).fade, 0.5F);
    assert_weight("b", 1);
}

#define WITH(keys) "{ nodes: { a: { motion: 'a' } }, transitions: [{ from: 'a', to: 'a', exitTime: 1, " keys " }] }"

Test(inertial, needs_a_duration_and_has_no_curve) {
    const mistake mistakes[] = {{WITH("^inertial: true"), "no-effect", "without a 'duration'"},
                                {WITH("inertial: true, duration: 1, ^curve: 'smooth'"), "no-effect", "with 'inertial'"},
                                {WITH("inertial: false"), "", NULL}};
    expect_mistakes(mistakes, COUNT(mistakes));
}
