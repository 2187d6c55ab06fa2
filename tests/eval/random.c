/* Nodes that draw their motion. */
#include "support/character_assert.h"

TestSuite(random, .fini = stop);

enum { DRAWS = 4000 };

static void start_drawing(const char *keys) {
    char text[512];
    snprintf(text, sizeof text,
             "{ variables: { x: 0.5 }, clips: { a: 1, b: { duration: 2, loop: false }, c: 3, d: 3 },"
             "  nodes: { other: { motion: 'd' }, dice: { motion: { %s random: ["
             "    'a', 'b', { argument: 'x', motions: ['d', 'c'], thresholds: [1, 0] }] } } },"
             "  layers: [{ name: 'top', nodes: { top: { motion: { random: ['a', 'b'] } } } }] }",
             keys);
    start(text);
}

static uint32_t draw(void) {
    play("dice", (ag_play_options){.restart = true});
    step(0.25);
    ag_playback_state playback;
    cr_assert_eq(ag_get_playback(hero.instance, AG_BASE_LAYER, 0, &playback), AG_OK);
    return playback.option;
}

Test(random, each_option_plays_with_its_own_length_and_looping) {
    start_drawing("");
    unsigned seen = 0;
    for (int i = 0; i < 30; i++) {
        const uint32_t option = draw();
        seen |= 1U << option;
        step(2.25);
        const ag_sample first = sample_at(0);
        cr_assert_str_eq(ag_clip_name(hero.graph, first.clip), ((const char *[]){"a", "b", "c"})[option]);
        assert_near(first.time, ((double[]){0.5, 2, 2.5})[option]);
        cr_assert_eq(first.node, node_id("dice"));
        cr_assert_eq(layer_state(AG_BASE_LAYER).over, option == 1);
    }
    cr_assert_eq(seen, 7);
}

Test(random, weights_say_how_often_each_comes) {
    start_drawing("weights: [3, 0, 1],");
    unsigned counts[3] = {0};
    for (int i = 0; i < DRAWS; i++) counts[draw()]++;
    assert_within(counts[0], DRAWS * 0.75, 110);
    cr_assert_eq(counts[1], 0);
}

Test(random, without_repeats_none_comes_twice_running_even_with_other_nodes_between) {
    start_drawing("weights: [100, 1, 1], repeat: false,");
    uint32_t last = AG_NONE;
    for (int i = 0; i < 200; i++) {
        const uint32_t option = draw();
        cr_assert_neq(option, last);
        last = option;
        play("other", (ag_play_options){0});
        step(0);
    }
}

/* The first draws as digits. */
static uint64_t sequence(uint32_t seed, bool stirs_other_layer) {
    start_drawing("");
    ag_set_seed(hero.instance, seed);
    uint64_t digits = 0;
    for (int i = 0; i < 30; i++) {
        if (stirs_other_layer) play("top", (ag_play_options){.restart = true});
        digits = digits * 3 + draw();
    }
    return digits;
}

Test(random, draws_follow_from_the_seed_and_not_from_other_layers) {
    cr_assert_eq(sequence(5, false), sequence(5, true));
    cr_assert_neq(sequence(5, false), sequence(6, false));
}

Test(random, asking_for_the_current_node_draws_nothing_new) {
    start_drawing("");
    const uint32_t option = draw();
    for (int i = 0; i < 10; i++) {
        play("dice", (ag_play_options){0});
        step(0.01);
    }
    ag_playback_state playback;
    ag_get_playback(hero.instance, AG_BASE_LAYER, 0, &playback);
    cr_assert_eq(playback.option, option);
    cr_assert_gt(playback.played, 0.1);
}

Test(random, an_entry_shows_before_its_first_update_what_it_will_draw) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        start("{ nodes: { entry: { motion: { random: ['a', 'b', 'c'] } } } }");
        ag_set_seed(hero.instance, seed);
        cr_assert_eq(ag_resample(hero.instance, hero.output), AG_OK);
        const ag_clip foreseen = sample_at(0).clip;
        step(0);
        cr_assert_eq(sample_at(0).clip, foreseen);
    }
}

Test(random, the_options_and_their_motions_are_described) {
    start_drawing("weights: [3, 2, 1], repeat: false,");
    ag_node_info node;
    ag_describe_node(hero.graph, node_id("dice"), &node);
    cr_assert_eq(node.option_count, 3);
    cr_assert_eq(node.motion_count, 5);
    cr_assert_not(node.repeats);
    ag_option_info option;
    cr_assert_eq(ag_describe_option(hero.graph, node_id("dice"), 2, &option), AG_OK);
    cr_assert(option.weight == 1);
    cr_assert_eq(option.motion, 2);
    cr_assert_eq(option.motion_count, 3);
    ag_motion_info motion;
    cr_assert_eq(ag_describe_motion(hero.graph, node_id("dice"), 3, &motion), AG_OK);
    cr_assert_eq(motion.clip, ag_find_clip(hero.graph, "d"));
    cr_assert_eq(motion.parent, 2);
    cr_assert_eq(ag_describe_motion(hero.graph, node_id("dice"), 5, &motion), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_describe_option(hero.graph, node_id("dice"), 3, &option), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_describe_option(hero.graph, node_id("other"), 0, &option), AG_ERROR_UNKNOWN_ID);
}
