/* Cross-fades: their weights, interruptions, and the limit on playbacks. */
#include "support/character_assert.h"

#define THERE_AND_BACK(there, back)                                                                                 \
    "{ variables: { on: false, go: 'trigger', pace: 1 }, clips: { a: 2, b: 1, c: 1 },"                              \
    "  nodes: { a: { motion: 'a', speedMultiplier: 'pace' }, b: { motion: 'b' }, c: { motion: 'c' } },"             \
    "  transitions: [{ from: 'a', to: 'b', when: 'on', " there " }, { from: 'b', to: 'a', when: '!on', " back " }," \
    "    { from: 'any', to: 'c', when: 'go', duration: 1 }] }"

TestSuite(fades, .fini = stop);

static void go_to_b(double dt) {
    step(0.5);
    set_bool("on", true);
    step(dt);
}

static void go_back(double dt) {
    set_bool("on", false);
    step(dt);
}

Test(fades, are_linear_with_both_sides_playing_and_the_oldest_first) {
    start(THERE_AND_BACK("duration: 1", ""));
    go_to_b(0);
    assert_node("b");
    cr_assert_eq(sample_count(), 1);
    step(0.25);
    cr_assert_eq(sample_at(0).weight, 0.75F);
    cr_assert_eq(sample_at(0).time, 0.75F);
    cr_assert_eq(sample_at(0).node, node_id("a"));
    cr_assert_eq(sample_at(1).weight, 0.25F);
    cr_assert_eq(sample_at(1).time, 0.25F);
    cr_assert_eq(sample_at(1).node, node_id("b"));
    const uint32_t playback = sample_at(1).playback;
    cr_assert_neq(playback, sample_at(0).playback);
    step(0.75);
    cr_assert_eq(sample_count(), 1);
    cr_assert_eq(sample_at(0).weight, 1);
    cr_assert_eq(sample_at(0).playback, playback);
}

Test(fades, can_be_smooth) {
    start(THERE_AND_BACK("duration: 1, curve: 'smooth'", ""));
    go_to_b(0.25);
    assert_weight("b", 0.15625);
    assert_near(layer_state(0).fade_progress, 0.25);
}

Test(fades, can_count_cycles_of_the_source) {
    start(THERE_AND_BACK("duration: 0.5, relativeDuration: true", ""));
    set_float("pace", -2);
    go_to_b(0.125);
    assert_weight("b", 0.25);
    start(THERE_AND_BACK("duration: 0.5, relativeDuration: true", ""));
    set_float("pace", 0);
    go_to_b(0);
    assert_weight("b", 1);
}

Test(fades, freeze_the_weights_when_interrupted) {
    start(THERE_AND_BACK("duration: 1", ""));
    go_to_b(0.25);
    fire("go");
    step(0.5);
    assert_weight("a", 0.375);
    assert_weight("b", 0.125);
    assert_weight("c", 0.5);
}

Test(fades, that_cannot_be_interrupted_allow_transitions_at_their_end) {
    start(THERE_AND_BACK("duration: 1, interruptible: false", "offset: 0"));
    go_to_b(0.25);
    fire("go");
    go_back(0.5);
    assert_node("b");
    step(0.5);
    assert_time("a", 0.25);
}

Test(fades, can_be_interruptible_only_from_any) {
    start(THERE_AND_BACK("duration: 1, interruptible: 'any'", ""));
    go_to_b(0.25);
    go_back(0.25);
    assert_node("b");
    fire("go");
    step(0);
    assert_node("c");
}

Test(fades, resume_a_loop_that_is_still_fading_out) {
    start(THERE_AND_BACK("duration: 1", "duration: 1"));
    go_to_b(0.5);
    const uint32_t playback = sample_of("a").playback;
    go_back(0.5);
    cr_assert_eq(sample_count(), 2);
    cr_assert_eq(sample_at(0).playback, playback);
    assert_weight("a", 0.75);
    assert_time("a", 1.5);
}

Test(fades, a_resumed_loop_forgets_its_whole_cycles) {
    start(THERE_AND_BACK("duration: 1", "duration: 1"));
    step(6);
    go_to_b(0.5);
    go_back(0);
    assert_near(layer_state(0).played, 0.5);
}

Test(fades, start_afresh_with_an_offset_even_of_zero) {
    start(THERE_AND_BACK("duration: 1", "duration: 1, offset: 0"));
    go_to_b(0.5);
    go_back(0.5);
    cr_assert_eq(sample_count(), 3);
    assert_time("a", 0.5);
}

Test(fades, offset_and_sync_place_the_destination) {
    start(THERE_AND_BACK("sync: true", "offset: 0.25"));
    step(2);
    go_to_b(0);
    assert_time("b", 0.25);
    assert_near(layer_state(0).played, 0.25);
    set_float("pace", -1);
    go_back(0);
    assert_time("a", 1.5);
    assert_near(layer_state(0).played, 0.25);
}

/* Each restart takes half of the weight, so the oldest playbacks are the lightest. */
static void restart_repeatedly(uint32_t max_playbacks, unsigned restarts) {
    start_with("{ nodes: { a: { motion: 'a' } } }", (ag_load_options){.max_playbacks = max_playbacks});
    step(0);
    for (unsigned i = 0; i < restarts; i++) {
        play("a", (ag_play_options){.fade = 0.125F, .restart = true});
        step(0.0625);
    }
}

Test(fades, a_ninth_playback_pushes_out_the_oldest_of_the_lightest) {
    restart_repeatedly(0, 7);
    cr_assert_eq(sample_count(), 8);
    const ag_sample second = sample_at(1);
    cr_assert_eq(sample_at(0).weight, second.weight);
    restart_repeatedly(0, 8);
    cr_assert_eq(sample_count(), 8);
    cr_assert_eq(layer_state(0).playbacks, 8);
    cr_assert_eq(sample_at(0).playback, second.playback);
    assert_near(sample_at(0).weight, 0.5 / 127);
    assert_weight("a", 1);
}

/* The restarts come at even intervals, which leaves weights that are all but equal. One that comes just before an
 * update's end is moved there, and so gets slightly more. */
Test(fades, the_frame_rate_does_not_decide_which_of_equal_playbacks_is_dropped) {
    static const char graph[] =
        "{ clips: { a: 0.0624998 }, nodes: { a: { motion: 'a' } },"
        "transitions: [{ from: 'a', to: 'a', exitTime: 1, duration: 1, interruptible: true }] }";
    const double first_steps[] = {3.96875, 64 * 0.0624998 + 7e-7};
    uint32_t oldest[2];
    for (size_t i = 0; i < 2; i++) {
        start(graph);
        step(first_steps[i]);
        step(4.78125 - first_steps[i]);
        oldest[i] = sample_at(1).playback;
    }
    cr_assert_eq(oldest[0], oldest[1]);
}

Test(fades, the_lightest_is_dropped_even_if_it_is_the_newest) {
    start_with(THERE_AND_BACK("duration: 1", ""), (ag_load_options){.max_playbacks = 2});
    go_to_b(0.25);
    fire("go");
    step(0.25);
    assert_weight("a", 0.75);
    assert_weight("c", 0.25);
}

Test(fades, fewer_playbacks_make_a_smaller_instance) {
    size_t smaller = 0;
    for (uint32_t most = 1; most <= 8; most++) {
        restart_repeatedly(most, 12);
        cr_assert_eq(sample_count(), most);
        assert_weight("a", 1);
        cr_assert_gt(ag_instance_size(hero.graph), smaller);
        smaller = ag_instance_size(hero.graph);
    }
}

Test(fades, with_one_playback_are_cuts) {
    start_with(THERE_AND_BACK("duration: 1", ""), (ag_load_options){.max_playbacks = 1});
    go_to_b(0.25);
    assert_weight("b", 1);
    cr_assert_not(layer_state(0).fading);
}

Test(fades, with_one_playback_still_hold_transitions_back) {
    start_with("{ variables: { x: 0 }, nodes: { a: { motion: 'a' }, b: { motion: 'b' }, c: {} }, transitions: ["
               "  { from: 'a', to: 'b', when: 'x > 0', duration: 0.5, interruptible: false },"
               "  { from: 'b', to: 'c', when: 'x > 0' }] }",
               (ag_load_options){.max_playbacks = 1});
    set_float("x", 1);
    step(0.4);
    assert_weight("b", 1);
    step(0.2);
    assert_node("c");
}

Test(fades, to_a_node_without_a_motion_let_lower_layers_show) {
    start("{ nodes: { a: { motion: 'a' }, none: {} } }");
    step(0);
    play("none", (ag_play_options){.fade = 1});
    step(0.25);
    cr_assert_eq(sample_count(), 1);
    cr_assert_eq(sample_at(0).weight, 0.75F);
}
