/* Which transition is taken: order, `any`, priority, windows, and routes through sub-graphs. */
#include "support/buffer.h"
#include "support/character_assert.h"

#define FLAT(transitions)                                                                                    \
    "{ variables: { on: true, off: false, go: 'trigger' }, nodes: { a: { motion: 'a' }, b: { motion: 'b' }," \
    "    c: { motion: 'c' }, high: { motion: 'high', priority: 1 } }, transitions: [" transitions "] }"

TestSuite(transitions, .fini = stop);

Test(transitions, the_first_in_the_file_that_holds_is_taken_and_next_is_last) {
    start("{ nodes: { a: { motion: 'a', next: 'b' }, b: {}, c: {}, d: {} }, transitions: [{ from: 'a', to: 'b', when: "
          "'false' },"
          "  { from: ['b', 'a'], to: 'c', exitTime: 1 }, { from: 'a', to: 'd', exitTime: 1 }] }");
    step(1);
    assert_events("enter a, leave a, enter c");
}

Test(transitions, entry_leads_to_the_first_node_that_is_not_built_in) {
    start("{ nodes: { exit: { motion: 'x' }, z: {}, a: {} } }");
    assert_node("entry");
    step(0);
    assert_node("z");
}

Test(transitions, a_loop_is_walked_once_per_instant) {
    start(FLAT("{ from: 'a', to: 'b', when: 'on' }, { from: 'b', to: 'a', when: 'on' }"));
    step(0.5);
    assert_events("enter a, leave a, enter b");
    step(0);
    assert_events("leave b, enter a, leave a, enter b");
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
}

Test(transitions, an_any_to_the_current_node_blocks_only_later_ones_from_any) {
    start(FLAT("{ from: 'any', to: 'b', when: 'on' }, { from: 'any', to: 'c', when: 'on' },"
               "{ from: 'b', to: 'high', when: 'go' }"));
    step(0.1);
    step(0.1);
    assert_node("b");
    assert_events("");
    fire("go");
    step(0);
    assert_node("high");
}

Test(transitions, an_any_with_a_trigger_blocks_nothing) {
    start(FLAT("{ from: 'any', to: 'a', when: 'go' }, { from: 'any', to: 'c', when: 'go' }"));
    step(0);
    fire("go");
    step(0);
    assert_node("c");
}

Test(transitions, self_restarts_the_current_node) {
    start(FLAT("{ from: 'any', to: 'a', when: 'go', self: true }"));
    step(0.5);
    fire("go");
    step(0.25);
    assert_time("a", 0.25);
}

Test(transitions, priority_binds_only_transitions_from_any) {
    start(FLAT("{ from: 'entry', to: 'high' }, { from: 'any', to: 'b', when: 'go' },"
               "{ from: 'high', to: 'c', when: 'go' }"));
    step(0);
    fire("go");
    step(0);
    assert_node("c");
}

Test(transitions, a_window_opens_at_the_exit_time_and_is_shut_at_until) {
    static const struct {
        double wait;
        const char *node;
    } cases[] = {{0.2, "a"}, {0.25, "b"}, {0.49, "b"}, {0.5, "a"}, {1.3, "a"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(FLAT("{ from: 'a', to: 'b', when: 'go', exitTime: 0.25, until: 0.5 }"));
        step(cases[i].wait);
        fire("go");
        step(0);
        assert_node(cases[i].node);
    }
}

Test(transitions, every_loop_waits_for_the_next_pass) {
    start(FLAT("{ from: 'a', to: 'b', when: 'off', exitTime: 0.25, everyLoop: true }"));
    step(2.5);
    set_bool("off", true);
    step(0.5);
    assert_node("a");
    step(0.5);
    assert_time("b", 0.25);
}

Test(transitions, exit_has_no_candidates) {
    start(FLAT("{ from: 'a', to: 'exit', exitTime: 1 }, { from: 'any', to: 'b', when: 'go' }"));
    step(1);
    fire("go");
    step(1);
    assert_node("exit");
    cr_assert_eq(sample_count(), 0);
}

/* More candidates and variables than a word has bits. */
Test(transitions, a_change_to_any_of_many_conditions_leaves_the_fast_path) {
    enum { MANY = 70 };
    buffer text = {0};
    buffer_printf(&text, "{ nodes: { a: { motion: 'a' }, b: {} }, variables: { ");
    for (unsigned i = 0; i < MANY; i++) buffer_printf(&text, "v%u: false, ", i);
    buffer_printf(&text, "}, transitions: [");
    for (unsigned i = 0; i < MANY; i++) buffer_printf(&text, "{ from: 'a', to: 'b', when: 'v%u', exitTime: 1 }, ", i);
    buffer_printf(&text, "] }");
    start(text.bytes);
    buffer_free(&text);
    for (ag_variable variable = 0; variable < MANY; variable++) {
        cr_assert_eq(ag_instance_reset(hero.instance), AG_OK);
        for (unsigned frame = 1; frame <= 8; frame++) {
            cr_assert_eq(ag_set_bool(hero.instance, variable, frame == 2 || frame == 7), AG_OK);
            step(0.25);
            assert_node(frame < 7 ? "a" : "b");
        }
    }
}

static const char combat[] =
    "{ variables: { go: 'trigger', heavy: 'trigger', armed: true, done: false, hit: 'trigger' },"
    "  nodes: { idle: { motion: 'idle' }, stun: { motion: 'stun' }, combat: {"
    "    nodes: { slash: { motion: 'slash', next: 'exit' }, smash: { motion: 'smash' }, parry: { motion: 'parry' } },"
    "    transitions: [{ from: 'entry', to: 'smash', when: 'heavy' }, { from: 'entry', to: 'slash', when: 'armed' },"
    "      { from: 'smash', to: 'parry', when: 'hit' }] } },"
    "  transitions: [{ from: 'combat/any', to: 'stun', when: 'hit' },"
    "    { from: 'idle', to: 'combat', when: 'go', duration: 0.5 }, { from: 'combat', to: 'idle', when: 'done' }] }";

Test(transitions, a_route_uses_up_the_triggers_of_its_hops) {
    start(combat);
    step(0);
    fire("go");
    fire("heavy");
    step(0.25);
    assert_events("leave idle, enter combat/smash");
    assert_weight("smash", 0.5);
}

Test(transitions, without_a_route_the_first_transition_is_not_taken) {
    start(combat);
    set_bool("armed", false);
    fire("go");
    step(0.25);
    assert_node("idle");
}

Test(transitions, transitions_from_a_sub_graph_are_tried_only_at_its_exit) {
    start(combat);
    fire("go");
    set_bool("done", true);
    step(0.5);
    assert_node("combat/slash");
    set_bool("done", false);
    step(1);
    assert_node("combat/slash");
    set_bool("done", true);
    step(0);
    assert_events("leave combat/slash, enter idle");
}

Test(transitions, a_sub_graph_s_own_transitions_come_first) {
    start(combat);
    fire("hit");
    step(0);
    assert_node("idle");
    play("combat/smash", (ag_play_options){0});
    fire("hit");
    step(0);
    assert_node("combat/parry");
    fire("hit");
    step(0);
    assert_node("stun");
}

Test(transitions, a_search_through_hops_that_go_round_ends) {
    start("{ nodes: { a: {}, g: { nodes: { b: {} }, transitions: [{ from: 'entry', to: 'exit' }] }, c: {} },"
          "  transitions: [{ from: 'a', to: 'g', when: 'true' }, { from: 'g', to: 'g' }, { from: 'g', to: 'c' }] }");
    step(0);
    assert_events("enter a, leave a, enter c");
}

Test(transitions, an_exit_time_uses_the_route_as_it_is_at_that_time) {
    start("{ variables: { go: 'trigger' }, nodes: { a: { motion: 'a', priority: 1 },"
          "    g: { nodes: { low: {}, high: { priority: 1 } },"
          "      transitions: [{ from: 'entry', to: 'low', when: 'go' }, { from: 'entry', to: 'high' }] } },"
          "  transitions: [{ from: 'entry', to: 'a' }, { from: 'any', to: 'g', exitTime: 0.5 }] }");
    fire("go");
    step(0.75);
    assert_node("g/high");
}

Test(transitions, a_restart_whose_fade_holds_it_back_does_not_follow_the_frame_rate) {
    static const char *const graphs[] = {
        "{ variables: { x: true }, nodes: { a: { motion: 'a' } }, transitions: ["
        "  { from: 'any', to: 'a', when: 'x', self: true, duration: 0.25, interruptible: false }] }",
        "{ variables: { x: true }, nodes: { a: { motion: 'a' } }, transitions: ["
        "  { from: 'a', to: 'a', when: 'x', duration: 0.25, relativeDuration: true, interruptible: 'any' }] }",
        "{ variables: { x: true }, nodes: { a: { motion: 'a' }, b: {} }, transitions: [{ from: 'a', to: 'b', when: 'x' "
        "},"
        "  { from: 'b', to: 'a', when: 'x', duration: 0.25, interruptible: false, offset: 0 }] }"};
    static const int counts[] = {1, 9, 216};
    for (size_t i = 0; i < COUNT(graphs) * COUNT(counts); i++) {
        start(graphs[i / COUNT(counts)]);
        for (int left = counts[i % COUNT(counts)]; left; left--) step(0.9 / counts[i % COUNT(counts)]);
        assert_near(layer_state(0).played, 0.15);
    }
}
