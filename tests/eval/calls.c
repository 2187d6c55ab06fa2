/* `length()`, `in()` and `tagged()` in conditions, and sources by tag. */
#include "support/character_assert.h"

TestSuite(calls, .fini = stop);

static const char mover[] = "{ variables: { x: 0, n: { type: 'int' }, length: 0 }, nodes: { still: {}, moving: {} },"
                            "  transitions: [{ from: 'still', to: 'moving', when: 'length(x, n) > 0.1 && length < 1' },"
                            "                { from: 'moving', to: 'still', when: '5 == length(x, n)', after: 0.5 }] }";

Test(calls, a_length_is_rounded_as_a_float_is) {
    start(mover);
    set_float("x", -0.1);
    step(1);
    assert_node("still");
    ag_explanation *why = ag_explain(hero.instance, AG_BASE_LAYER);
    const ag_candidate *candidate = ag_explanation_candidates(why, NULL);
    cr_assert_str_eq(candidate->why, "length(x, n) > 0.1 fails (the length is 0.1)");
    cr_assert_eq(candidate->tests->left_call.function, AG_FUNCTION_LENGTH);
    cr_assert_eq(candidate->tests->left_call.arguments[1], variable_id("n"));
    cr_assert_eq(candidate->tests->left, AG_NONE);
    ag_explanation_destroy(why);
}

Test(calls, a_change_of_either_variable_of_a_length_is_noticed) {
    start(mover);
    step(1);
    set_int("n", 4);
    step(1);
    assert_node("moving");
    set_float("x", 3);
    set_float("length", 1);
    step(0.1);
    assert_node("still");
}

static const char layered[] =
    "{ variables: { go: 'trigger' }, clips: { c: { duration: 1, loop: false } },"
    "  nodes: { idle: { tags: 'free' }, gate: { next: 'combo' },"
    "    combo: { tags: 'busy', nodes: { 'left hook': { motion: 'c', next: 'right' }, right: { motion: 'c', next: "
    "'exit' } } } },"
    "  transitions: [{ from: 'idle', to: 'gate', when: 'go' }, { from: 'combo', to: 'idle' }],"
    "  layers: [{ name: 'upper', nodes: { off: {}, guard: {}, never: {} }, transitions: ["
    "      { from: 'any', to: 'never', when: 'in(base, gate)' },"
    "      { from: 'off', to: 'guard', when: 'in(base, combo/right) || false && in(base, `combo/left hook`)' },"
    "      { from: 'guard', to: 'off', when: '!tagged(base, busy) && !in(`base`, combo)' }] },"
    "    { name: 'face', nodes: { calm: {}, grim: {} }, transitions: ["
    "      { from: 'calm', to: 'grim', when: 'in(upper, guard)' }] }] }";

Test(calls, later_layers_choose_at_the_instant_when_an_earlier_one_changes) {
    start(layered);
    step(0.1);
    fire("go");
    step(0.5);
    step(2);
    assert_events(
        "finish combo/left hook, leave combo/left hook, enter combo/right, leave off, enter guard, leave calm, "
        "enter grim, finish combo/right, leave combo/right, enter idle, leave guard, enter off");
    assert_near(event_at(6).time, 0.5);
    assert_near(event_at(11).time, 1.5);
}

Test(calls, a_node_that_a_layer_only_passes_is_not_seen) {
    start(layered);
    fire("go");
    step(0.1);
    cr_assert_str_eq(current_path(1), "off");
}

Test(calls, an_explanation_says_where_the_other_layer_is) {
    start(layered);
    step(0.1);
    ag_explanation *why = ag_explain(hero.instance, 2);
    cr_assert_str_eq(ag_explanation_candidates(why, NULL)->why, "in(upper, guard) fails (upper is in off)");
    ag_explanation_destroy(why);
}

Test(calls, a_source_by_tag_stands_for_each_plain_node_of_its_scope_that_has_it) {
    start("{ variables: { go: 'trigger' }, nodes: { a: { tags: 'free' }, b: {}, c: {},"
          "    group: { tags: 'free', nodes: { d: {}, e: { tags: 'free' } },"
          "             transitions: [{ from: { tag: 'free' }, to: 'exit', when: 'false' }] } },"
          "  transitions: [{ from: ['b', { tag: 'free' }], to: 'c', when: 'go' }] }");
    static const char *const sources[][5] = {{"group/d", "group/e"}, {"b", "a", "group/d", "group/e"}};
    for (ag_transition id = 0; id < 2; id++) {
        uint32_t i = 0;
        for (; sources[id][i]; i++) cr_assert_eq(ag_transition_source(hero.graph, id, i), node_id(sources[id][i]));
        cr_assert_eq(ag_transition_source(hero.graph, id, i), AG_NONE);
    }
    fire("go");
    step(0);
    assert_node("c");
}
