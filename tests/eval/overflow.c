/* However large dt is, an update ends, keeps the earliest of what happened, and says that it left some out. */
#include "support/character_assert.h"

#include <float.h>

static const char ticking[] = "{ clips: { a: { duration: 1, events: [{ time: 0.5, name: 'tick' }] } },"
                              "  nodes: { a: { motion: 'a' } } }";
static const char ping_pong[] = "{ nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b', next: 'a' } },"
                                "  layers: [{ name: 'slow', nodes: { c: { motion: 'c' }, d: { motion: 'd' } },"
                                "    transitions: [{ from: 'c', to: 'd', exitTime: 300 }] }] }";

TestSuite(overflow, .fini = stop);

Test(overflow, sixty_four_events_fit_and_one_more_does_not) {
    start(ticking);
    step(0);
    step(64);
    cr_assert_eq(event_count(), 64);
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
    step(65.25);
    cr_assert_eq(event_count(), 64);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS);
    assert_near(event_at(63).time, 63.5);
    assert_time("a", 0.25);
    step(1);
    cr_assert_eq(event_count(), 1);
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
}

Test(overflow, max_events_raises_the_room_but_never_lowers_it) {
    start(ticking);
    use_output(1, (ag_output_options){.max_events = 500});
    step(1000);
    cr_assert_eq(event_count(), 500);
    use_output(1, (ag_output_options){.max_events = 1});
    step(1000);
    cr_assert_eq(event_count(), 64);
}

Test(overflow, keeps_the_earliest_events_of_all_layers) {
    start("{ clips: { a: { duration: 1, events: [{ time: 0.5, name: 'tick' }] } }, nodes: { a: { motion: 'a' } },"
          "  layers: [{ name: 'upper', nodes: { a: { motion: 'a' } } }] }");
    step(0);
    step(1000);
    assert_near(event_at(63).time, 31.5);
}

Test(overflow, a_layer_plays_on_after_256_transitions_and_others_still_choose) {
    start(ping_pong);
    use_output(1, (ag_output_options){.max_events = 1000});
    step(0);
    step(400.25);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_TRANSITIONS);
    cr_assert_eq(event_count(), 2 * 256 + 2);
    assert_time("a", 0.25);
    assert_near(layer_state(0).played, 144.25);
    cr_assert_str_eq(current_path(1), "d");
    step(0);
    assert_node("b");
    cr_assert_eq(ag_overflow(hero.output, 0), 0);
}

Test(overflow, belongs_to_one_instance_of_a_batch) {
    start(ticking);
    use_output(2, (ag_output_options){0});
    ag_instance *other = ag_instance_create(hero.graph);
    cr_assert_eq(ag_update_each((ag_instance *[]){hero.instance, other}, 2, (float[]){1000, 1}, hero.output), AG_OK);
    size_t count = 0;
    ag_events(hero.output, 1, &count);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS);
    cr_assert_eq(ag_overflow(hero.output, 1), 0);
    cr_assert_eq(count, 2);
    ag_instance_destroy(other);
}

/* An update that walked every cycle would never return. */
Test(overflow, huge_updates_end) {
    static const struct {
        const char *text;
        uint32_t flags;
    } cases[] = {
        {ticking, AG_OVERFLOW_EVENTS},
        {ping_pong, AG_OVERFLOW_EVENTS | AG_OVERFLOW_TRANSITIONS},
        {"{ variables: { on: false }, nodes: { a: { motion: 'a' }, b: {} },"
         "  transitions: [{ from: 'a', to: 'b', when: 'on', exitTime: 0.5, everyLoop: true }] }",
         0},
        {"{ nodes: { a: { motion: 'a', priority: 1 }, b: {} },"
         "  transitions: [{ from: 'any', to: 'b', exitTime: 0.5, everyLoop: true, when: 'true' },"
         "    { from: 'any', to: 'a', exitTime: 0.5, everyLoop: true }] }",
         0},
        {"{ nodes: { a: { motion: 'a' }, g: { nodes: { b: {} }, transitions: [{ from: 'entry', to: 'b', when: 'false' "
         "}] } },"
         "  transitions: [{ from: 'a', to: 'g', exitTime: 0.5, everyLoop: true }] }",
         0},
    };
    static const float dts[] = {1e6F, 1e12F, 1e20F, FLT_MAX};
    for (size_t i = 0; i < COUNT(cases) * COUNT(dts); i++) {
        start(cases[i / COUNT(dts)].text);
        play("a", (ag_play_options){0});
        step((double)dts[i % COUNT(dts)]);
        cr_expect_eq(ag_overflow(hero.output, 0), cases[i / COUNT(dts)].flags, "case %zu", i);
        step((double)dts[i % COUNT(dts)]);
    }
}

Test(overflow, a_tiny_clip_with_events_ends_too) {
    start("{ clips: { a: { duration: 1e-20, events: [{ time: 0, name: 'tick' }] } }, nodes: { a: { motion: 'a' } } }");
    step(1);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS);
}
