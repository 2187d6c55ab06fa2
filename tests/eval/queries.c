/* The calls that ask for an instance's current nodes, positions and weights. */
#include "support/character_assert.h"

static void set_up(void) {
    start("{ variables: { aim: 0.25 }, clips: { idle: 2, jab: { duration: 1, loop: false } },"
          "  nodes: { idle: { motion: 'idle' }, outer: { nodes: { inner: { nodes: { jab: { motion: 'jab' } } }, other: "
          "{} } } },"
          "  transitions: [{ from: 'outer/inner/jab', to: 'exit', exitTime: 2 }],"
          "  layers: [{ name: 'arms', weight: 'aim', nodes: { idle: { motion: 'idle' } } },"
          "    { name: 'face', weight: 0.5, nodes: { neutral: {} } }] }");
}

TestSuite(queries, .init = set_up, .fini = stop);

Test(queries, a_new_instance_stands_in_each_entry) {
    for (ag_layer layer = 0; layer < 3; layer++) {
        const ag_layer_state state = layer_state(layer);
        cr_assert_eq(state.node, ag_find_node(hero.graph, layer, "entry"));
        cr_assert_eq(state.sub_graph, AG_NONE);
        cr_assert_not(state.fading);
        cr_assert_not(state.finished);
        cr_assert_eq(state.fade_progress, 1);
    }
    cr_assert_eq(ag_instance_graph(hero.instance), hero.graph);
}

Test(queries, follow_a_layer_through_a_fade_to_its_exit) {
    step(5);
    ag_layer_state state = layer_state(0);
    cr_assert_eq(state.position, 2.5);
    cr_assert_eq(state.played, 2.5);
    cr_assert_eq(state.playbacks, 1);
    cr_assert_not(state.over);
    play("outer/inner/jab", (ag_play_options){.fade = 1});
    step(0.25);
    state = layer_state(0);
    cr_assert_eq(state.node, node_id("outer/inner/jab"));
    cr_assert_eq(state.sub_graph, node_id("outer/inner"));
    cr_assert(state.fading);
    cr_assert_eq(state.fade_progress, 0.25F);
    cr_assert_eq(state.playbacks, 2);
    cr_assert_eq(state.position, 0.25);
    step(0.75);
    state = layer_state(0);
    cr_assert_not(state.fading);
    cr_assert_eq(state.fade_progress, 1);
    cr_assert_eq(state.playbacks, 1);
    cr_assert(state.over);
    cr_assert_not(state.finished);
    step(1);
    cr_assert(layer_state(0).finished);
    cr_assert_not(layer_state(1).finished);
}

Test(queries, an_instance_is_in_its_node_and_each_sub_graph_around_it) {
    step(0);
    play("outer/inner/jab", (ag_play_options){.fade = 1});
    step(0.5);
    static const char *const inside[] = {"outer/inner/jab", "outer/inner", "outer"};
    static const char *const outside[] = {"idle", "outer/other", "entry", "any", "outer/any"};
    for (size_t i = 0; i < COUNT(inside); i++) cr_expect(ag_is_in(hero.instance, node_id(inside[i])), "%s", inside[i]);
    for (size_t i = 0; i < COUNT(outside); i++)
        cr_expect(!ag_is_in(hero.instance, node_id(outside[i])), "%s", outside[i]);
    cr_expect(ag_is_in(hero.instance, ag_find_node(hero.graph, 1, "idle")));
}

Test(queries, a_layer_s_weight_is_clamped_and_stands_beside_its_samples) {
    step(0.5);
    cr_assert_eq(layer_state(0).weight, 1);
    cr_assert_eq(layer_state(1).weight, 0.25F);
    cr_assert_eq(layer_state(2).weight, 0.5F);
    cr_assert_eq(sample_at(1).layer, 1);
    cr_assert_eq(sample_at(1).weight, 1);
    cr_assert_eq(sample_at(1).layer_weight, 0.25F);
    set_float("aim", 3);
    cr_assert_eq(layer_state(1).weight, 1);
    set_float("aim", -3);
    step(0.5);
    cr_assert_eq(sample_at(1).layer_weight, 0);
    cr_assert_eq(sample_at(1).time, 1);
}

Test(queries, resampling_shows_new_variables_but_takes_no_transition) {
    start("{ variables: { x: 0, go: 'trigger' },"
          "  nodes: { a: { motion: { argument: 'x', motions: ['p', 'q'], thresholds: [0, 1] } }, b: {} },"
          "  transitions: [{ from: 'a', to: 'b', when: 'go' }] }");
    step(0.25);
    set_float("x", 0.75);
    fire("go");
    cr_assert_eq(ag_resample(hero.instance, hero.output), AG_OK);
    assert_weight("q", 0.75);
    cr_assert_eq(sample_of("q").time, 0.25F);
    cr_assert_eq(sample_of("q").delta, 0);
    cr_assert_eq(event_count(), 0);
    step(0);
    assert_node("b");
}
