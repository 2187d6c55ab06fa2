#include "support/character_assert.h"

static const ag_play_options plainly = {0};

static void set_up(void) {
    start("{ variables: { go: 'trigger', quit: 'trigger', on: false },"
          "  nodes: { idle: { motion: 'idle' }, wave: { motion: 'wave' }, nod: { motion: 'nod' },"
          "    hit: { motion: 'hit', priority: 1 }, g: { nodes: { first: {}, inner: { motion: 'inner' } } } },"
          "  transitions: [{ from: 'idle', to: 'nod', when: 'go', duration: 1, interruptible: false },"
          "    { from: 'wave', to: 'g', when: 'on' }, { from: 'any', to: 'exit', when: 'quit' }],"
          "  layers: [{ name: 'face', nodes: { calm: {}, blink: { motion: 'blink' } } }] }");
    step(0.25);
}

TestSuite(play, .init = set_up, .fini = stop);

Test(play, enters_at_the_start_of_the_next_update_with_its_fade) {
    play("wave", (ag_play_options){.fade = 1});
    assert_node("idle");
    step(0.25);
    assert_events("leave idle, enter wave");
    assert_weight("wave", 0.25);
    assert_time("wave", 0.25);
}

Test(play, with_no_options_cuts) {
    cr_assert_eq(ag_play(hero.instance, node_id("g/inner"), NULL), AG_OK);
    step(0);
    assert_weight("inner", 1);
}

Test(play, may_be_asked_every_frame_and_restarts_only_if_told) {
    play("idle", plainly);
    step(0.25);
    assert_time("idle", 0.5);
    assert_events("");
    play("idle", (ag_play_options){.restart = true, .fade = 1});
    step(0.25);
    assert_events("leave idle, enter idle");
    cr_assert(sample_at(0).time == 0.75F && sample_at(1).time == 0.25F);
}

Test(play, comes_before_any_transition) {
    fire("go");
    set_bool("on", true);
    play("wave", plainly);
    step(0);
    assert_events("leave idle, enter wave, leave wave, enter g/first");
}

Test(play, needs_force_against_a_higher_priority_and_is_not_kept) {
    play("hit", plainly);
    step(0);
    play("wave", plainly);
    step(0);
    assert_node("hit");
    play("nod", (ag_play_options){.force = true});
    step(0);
    step(0);
    assert_node("nod");
}

Test(play, keeps_the_last_request_of_the_highest_priority) {
    play("wave", plainly);
    play("nod", plainly);
    step(0);
    assert_events("leave idle, enter nod");
    play("hit", plainly);
    play("wave", plainly);
    step(0);
    assert_events("leave nod, enter hit");
}

Test(play, a_later_forced_request_wins) {
    play("hit", plainly);
    play("wave", (ag_play_options){.force = true});
    step(0);
    assert_events("leave idle, enter wave");
}

Test(play, breaks_an_uninterruptible_fade) {
    fire("go");
    step(0.25);
    play("wave", plainly);
    step(0);
    assert_weight("wave", 1);
}

Test(play, revives_a_finished_layer) {
    fire("quit");
    step(0);
    cr_assert(layer_state(0).finished);
    play("wave", plainly);
    step(0);
    cr_assert_not(layer_state(0).finished);
    assert_weight("wave", 1);
}

Test(play, each_layer_keeps_its_own_request) {
    play("hit", plainly);
    play("blink", plainly);
    step(0);
    assert_node("hit");
    cr_assert_str_eq(current_path(1), "blink");
}

Test(play, before_the_first_update_takes_no_fade_from_an_empty_entry) {
    cr_assert_eq(ag_instance_reset(hero.instance), AG_OK);
    play("wave", (ag_play_options){.fade = 1});
    step(0.25);
    assert_weight("wave", 1);
    assert_events("enter wave, enter calm");
}
