/* The trace, which lists the transitions, hops and requests of an update. */
#include "support/character_assert.h"

static void set_up(void) {
    start("{ nodes: { a: { motion: 'a' }, boss: { motion: 'a', priority: 1 }, g: { nodes: { b: { motion: 'b' } } } },"
          "  transitions: [{ from: 'a', to: 'g', exitTime: 0.5, duration: 0.25 }],"
          "  layers: [{ name: 'upper', nodes: { c: { motion: 'c', speed: 4, next: 'd' }, d: {} } }] }");
    step(0);
    use_output(1, (ag_output_options){.max_trace = 3});
}

static const ag_step *trace_of_length(size_t expected) {
    size_t count = 0;
    const ag_step *steps = ag_trace(hero.output, 0, &count);
    cr_assert_eq(count, expected, "%zu steps", count);
    return steps;
}

TestSuite(trace, .init = set_up, .fini = stop);

Test(trace, lists_transitions_and_their_hops_in_order_of_time) {
    step(1);
    const ag_step *steps = trace_of_length(3);
    cr_assert_eq(steps[0].kind, AG_STEP_TRANSITION);
    cr_assert_eq(steps[0].layer, 1);
    cr_assert_eq(steps[0].time, 0.25F);
    cr_assert_eq(steps[1].kind, AG_STEP_TRANSITION);
    cr_assert_eq(steps[1].layer, 0);
    cr_assert_eq(steps[1].time, 0.5F);
    cr_assert_eq(steps[1].from, node_id("a"));
    cr_assert_eq(steps[1].to, node_id("g/b"));
    cr_assert_eq(steps[1].fade, 0.25F);
    cr_assert_eq(ag_transition_source(hero.graph, steps[1].transition, 0), node_id("a"));
    cr_assert_eq(steps[2].kind, AG_STEP_HOP);
    cr_assert_eq(steps[2].time, 0.5F);
    cr_assert_eq(ag_transition_source(hero.graph, steps[2].transition, 0), node_id("g/entry"));
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
    step(1);
    trace_of_length(0);
}

Test(trace, lists_play_and_its_refusal) {
    play("boss", (ag_play_options){.fade = 0.5F});
    step(0);
    const ag_step taken = *trace_of_length(1);
    cr_assert_eq(taken.kind, AG_STEP_PLAY);
    cr_assert_eq(taken.transition, AG_NONE);
    cr_assert_eq(taken.fade, 0.5F);
    play("a", (ag_play_options){0});
    step(0);
    const ag_step refused = *trace_of_length(1);
    cr_assert_eq(refused.kind, AG_STEP_PLAY_REFUSED);
    cr_assert_eq(refused.from, node_id("boss"));
    cr_assert_eq(refused.to, node_id("a"));
}

Test(trace, keeps_the_earliest_steps) {
    use_output(1, (ag_output_options){.max_trace = 1});
    step(1);
    cr_assert_eq(trace_of_length(1)->time, 0.25F);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_TRACE);
}

Test(trace, is_empty_unless_asked_for) {
    use_output(1, (ag_output_options){0});
    step(1);
    trace_of_length(0);
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
}
