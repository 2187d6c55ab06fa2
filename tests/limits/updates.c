/* The time that an update takes does not grow with dt. */
#include "limits/caps.h"
#include "support/character_assert.h"

#include <animgraph/sprite.h>

TestSuite(updates, .init = cap_time, .fini = stop);

#define YEAR (365.0 * 24 * 3600)
#define MARKED "{ duration: 1e-4, markers: [{ time: 0, name: 'l' }, { time: 4e-5, name: 'r' }] }"

Test(updates, a_year_on_a_loop_of_a_tenth_of_a_millisecond) {
    static const struct {
        const char *text;
        uint32_t flags;
    } cases[] = {
        {"{ clips: { a: 1e-4 }, nodes: { a: { motion: 'a' } } }", 0},
        {"{ clips: { a: { duration: 1e-4, events: [{ time: 0, name: 'e' }] } }, nodes: { a: { motion: 'a' } } }",
         AG_OVERFLOW_EVENTS},
        {"{ clips: { a: 1e-4 }, nodes: { a: { motion: 'a' } },"
         "  transitions: [{ from: 'a', to: 'exit', when: 'false', exitTime: 0.5, everyLoop: true }] }",
         0},
        {"{ clips: { a: 1e-4 }, nodes: { a: { motion: 'a' } },"
         "  transitions: [{ from: 'a', to: 'a', exitTime: 0.5, everyLoop: true, duration: 1 }] }",
         AG_OVERFLOW_EVENTS | AG_OVERFLOW_TRANSITIONS},
        {"{ variables: { x: 0.5 }, clips: { a: " MARKED ", b: " MARKED " },"
         "  nodes: { a: { motion: { argument: 'x', thresholds: [0, 1], motions: ['a', 'b'] } } } }",
         0},
        {"{ clips: { a: { frames: { length: 4 }, duration: 1e-4, pingPong: true, fadeIn: 1,"
         "  events: [{ frame: 1, name: 'e' }] } }, nodes: { a: { motion: 'a', speed: -1 } } }",
         AG_OVERFLOW_EVENTS},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(cases[i].text);
        step(YEAR);
        cr_expect_eq(ag_overflow(hero.output, 0), cases[i].flags, "case %zu", i);
        cr_expect(sample_of("a").time >= 0, "case %zu", i);
        cr_expect(sample_of("a").time <= 1e-4F, "case %zu", i);
    }
    ag_sprite sprite;
    cr_assert(ag_get_sprite(hero.instance, AG_BASE_LAYER, hero.output, 0, &sprite));
    cr_assert(sprite.frame < 4);
}

/* In each cycle one event is reported, and 32,768 of clips without weight are not. */
Test(updates, events_that_are_passed_over_have_a_limit) {
    if (IS_SANITIZED) cr_skip_test("not under a sanitizer");
    char *text = write_shape("{ variables: { x: -1 }, clips: { a: { duration: 1, events: [{ time: 0.75, name: 'e' }] },"
                             "b: { duration: 1, events: [$512({ time: 0.5, name: 'e' },$)] } }, nodes: { a: { motion: {"
                             "argument: 'x', thresholds: [-1, $64(#,$)], motions: ['a', $64('b',$)] } } } }",
                             0);
    start(text);
    free(text);
    use_output(1, (ag_output_options){.max_events = 100000});
    step(0);
    step(1024);
    cr_assert(event_count() == 1024);
    cr_assert(!ag_overflow(hero.output, 0));
    step(YEAR);
    cr_assert(event_count() == 1024, "%zu", event_count());
    cr_assert(ag_overflow(hero.output, 0) == AG_OVERFLOW_EVENTS, "%zu", event_count());
    assert_near(event_at(1023).time, 1023.75);
}

Test(updates, many_layers_that_ask_about_many_windows_have_a_limit) {
    char *text =
        write_shape("{ variables: { no: false }, nodes: {},"
                    "  clips: { a: { duration: 2048, events: [$1024({ time: #, end: #.5, name: 'w' },$)] } },"
                    "  layers: [$255({ name: 'l#', nodes: { a: { motion: 'a' } },"
                    "                  transitions: [{ from: 'a', to: 'exit', when: 'no && window(w)' }] },$)] }",
                    0);
    start(text);
    free(text);
    step(YEAR);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS | AG_OVERFLOW_TRANSITIONS);
}

/* In each cycle two edges are reported, and 2,046 more at the same places are not. */
Test(updates, edges_of_windows_that_coincide_have_a_limit) {
    char *text = write_shape("{ clips: { a: { duration: 1, events: [$1024({ time: 0.2, end: 0.5, name: 'w' },$)] } },"
                             "  nodes: { a: { motion: 'a' } } }",
                             0);
    start(text);
    free(text);
    use_output(1, (ag_output_options){.max_events = 200});
    step(YEAR);
    cr_assert_eq(ag_overflow(hero.output, 0), AG_OVERFLOW_EVENTS);
    cr_assert_lt(event_count(), 200);
    cr_assert_eq(event_at(event_count() - 1).kind, AG_EVENT_CLOSE);
}
