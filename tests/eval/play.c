/* Requests from the game with ag_play. */
#include "support/character_assert.h"

static const ag_play_options no_options = {0};

static void set_up(void) {
    start("{ variables: { go: 'trigger', quit: 'trigger', on: false },"
          "  nodes: { idle: { motion: 'idle' }, wave: { motion: 'wave' }, nod: { motion: 'nod' },"
          "    hit: { motion: 'hit', priority: 1 }, g: { nodes: { first: {}, inner: { motion: 'inner' } } } },"
          "  transitions: [{ from: 'idle', to: 'nod', when: 'go', duration: 1, interruptible: false },"
          "    { from: 'wave', to: 'g', when: 'on' }, { from: 'any', to: 'exit', when: 'quit' }],"
          "  layers: [{ name: 'face', nodes: { neutral: {}, blink: { motion: 'blink' } } }] }");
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
    play("idle", no_options);
    step(0.25);
    assert_time("idle", 0.5);
    assert_events("");
    play("idle", (ag_play_options){.restart = true, .fade = 1});
    step(0.25);
    assert_events("leave idle, enter idle");
    cr_assert_eq(sample_at(0).time, 0.75F);
    cr_assert_eq(sample_at(1).time, 0.25F);
}

Test(play, comes_before_any_transition) {
    fire("go");
    set_bool("on", true);
    play("wave", no_options);
    step(0);
    assert_events("leave idle, enter wave, leave wave, enter g/first");
}

Test(play, needs_force_against_a_higher_priority_and_is_not_kept) {
    play("hit", no_options);
    step(0);
    play("wave", no_options);
    step(0);
    assert_node("hit");
    play("nod", (ag_play_options){.force = true});
    step(0);
    step(0);
    assert_node("nod");
}

Test(play, keeps_the_last_request_of_the_highest_priority) {
    play("wave", no_options);
    play("nod", no_options);
    step(0);
    assert_events("leave idle, enter nod");
    play("hit", no_options);
    play("wave", no_options);
    step(0);
    assert_events("leave nod, enter hit");
}

Test(play, a_later_forced_request_wins) {
    play("hit", no_options);
    play("wave", (ag_play_options){.force = true});
    step(0);
    assert_events("leave idle, enter wave");
}

Test(play, breaks_an_uninterruptible_fade) {
    fire("go");
    step(0.25);
    play("wave", no_options);
    step(0);
    assert_weight("wave", 1);
}

Test(play, revives_a_finished_layer) {
    fire("quit");
    step(0);
    cr_assert(layer_state(0).finished);
    play("wave", no_options);
    step(0);
    cr_assert_not(layer_state(0).finished);
    assert_weight("wave", 1);
}

Test(play, each_layer_keeps_its_own_request) {
    play("hit", no_options);
    play("blink", no_options);
    step(0);
    assert_node("hit");
    cr_assert_str_eq(current_path(1), "blink");
}

Test(play, before_the_first_update_takes_no_fade_from_an_empty_entry) {
    cr_assert_eq(ag_instance_reset(hero.instance), AG_OK);
    play("wave", (ag_play_options){.fade = 1});
    step(0.25);
    assert_weight("wave", 1);
    assert_events("enter wave, enter neutral");
}

#define ATTACKING(attack_keys, transitions)                                                                  \
    "{ variables: { hit: 'trigger' }, clips: { idle: 1, run: 1, attack: { duration: 0.45, loop: false } },"  \
    "  nodes: { idle: { motion: 'idle' }, run: { motion: 'run' }, recover: { motion: 'idle', priority: 1 }," \
    "    attack: { motion: 'attack', priority: 1, " attack_keys " } }, transitions: [" transitions "] }"

/* The attack ends 0.05 s into the last update. */
static void ask_as_the_attack_ends(const char *graph, const char *asked) {
    start(graph);
    play("attack", (ag_play_options){0});
    step(0.4);
    if (asked) play(asked, (ag_play_options){0});
    step(0.1);
}

Test(play, a_request_that_did_nothing_takes_the_place_of_a_next_in_its_update) {
    static const char *const graphs[] = {ATTACKING("next: 'idle'", ""),
                                         ATTACKING("", "{ from: 'attack', to: 'idle', exitTime: 1 }")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        ask_as_the_attack_ends(graphs[i], "run");
        assert_events("finish attack, leave attack, enter run");
        assert_time("run", 0.05);
        ask_as_the_attack_ends(graphs[i], "attack");
        assert_events("finish attack, leave attack, enter attack");
        assert_time("attack", 0.05);
        ask_as_the_attack_ends(graphs[i], NULL);
        assert_node("idle");
    }
}

Test(play, a_request_does_not_replace_a_next_of_higher_priority_with_a_condition_or_in_a_later_update) {
    ask_as_the_attack_ends(ATTACKING("next: 'recover'", ""), "run");
    assert_node("recover");
    ask_as_the_attack_ends(ATTACKING("", "{ from: 'attack', to: 'idle', exitTime: 1, when: 'hit || 1 < 2' }"),
                           "attack");
    assert_node("idle");
    start(ATTACKING("next: 'idle'", ""));
    play("attack", (ag_play_options){0});
    step(0.1);
    play("run", (ag_play_options){0});
    step(0.1);
    step(0.3);
    assert_node("idle");
}
