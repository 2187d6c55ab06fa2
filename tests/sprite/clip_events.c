/* Events and markers on frames. */
#include "sprite/sprite_assert.h"

#include <string.h>

#define ON_EACH_OF_FOUR \
    "events: [{ frame: 0, name: '0' }, { frame: 1, name: '1' }, { frame: 2, name: '2' }, { frame: 3, name: '3' }]"

TestSuite(clip_events, .fini = stop);

Test(clip_events, an_event_comes_as_its_frame_starts) {
    start(CLIP("frames: [8, 9, 10], frameDuration: [0.5, 0.25, 1], events: [{ frame: 2, name: 'hit', value: 7 }]"));
    step(1);
    assert_events("enter a, clip hit");
    assert_near(event_at(1).time, 0.75);
    cr_assert_eq(event_at(1).value, 7);
}

Test(clip_events, backwards_it_comes_at_the_same_time_of_the_clip) {
    start(CLIP("frames: [8, 9, 10], frameDuration: [0.5, 0.25, 1], events: [{ frame: 2, name: 'hit' }]"));
    set_float("pace", -1);
    step(1.5);
    assert_events("enter a, clip hit");
    assert_near(event_at(1).time, 1);
}

Test(clip_events, a_time_may_stand_beside_a_frame) {
    start(CLIP("frames: [0, 1], frameDuration: 0.1, loop: false,"
               "events: [{ time: 0.2, name: 'end' }, { frame: 1, name: 'b' }, { time: 0.05, name: 'a' }]"));
    step(1);
    assert_events("enter a, clip a, clip b, clip end, finish a");
}

Test(clip_events, with_ping_pong_events_come_on_the_way_back_too) {
    start(CLIP("frames: { length: 4 }, frameDuration: [1, 2, 3, 4], pingPong: true, " ON_EACH_OF_FOUR));
    step(15);
    assert_events("enter a, clip 0, clip 1, clip 2, clip 3, clip 2, clip 1, clip 0");
    static const double times[] = {0, 1, 3, 6, 10, 13, 15};
    for (size_t i = 0; i < COUNT(times); i++) assert_near(event_at(i + 1).time, times[i]);
}

static void check_events_against_frames(double dt) {
    step(0);
    for (unsigned update = 1; update < 20000; update++) {
        const uint32_t before = shown().frame;
        REQUIRE(ag_update(hero.instance, (float)dt, hero.output) == AG_OK);
        char expected[16] = "";
        if (shown().frame != before) snprintf(expected, sizeof expected, "clip %u", (unsigned)shown().frame);
        if (event_count() > 1 || (event_count() ? strcmp(events_text(), expected) != 0 : *expected))
            cr_assert_fail("update %u of %g s reports '%s', not '%s'", update, dt, events_text(), expected);
    }
}

Test(clip_events, an_event_comes_in_the_update_that_first_shows_its_frame) {
    static const char *const graphs[] = {
        CLIP("frames: { length: 4 }, frameDuration: 0.05, " ON_EACH_OF_FOUR),
        CLIP("frames: { length: 4 }, frameDuration: [0.15, 0.1, 0.05, 0.07], pingPong: true, " ON_EACH_OF_FOUR)};
    static const double steps[] = {1.0 / 30, 1.0 / 60, 1.0 / 144, 0.01};
    for (size_t i = 0; i < COUNT(graphs) * COUNT(steps); i++) {
        start(graphs[i % COUNT(graphs)]);
        check_events_against_frames(steps[i / COUNT(graphs)]);
    }
}

Test(clip_events, markers_on_frames_keep_a_blend_in_step) {
    start("{ variables: { x: 0.5 }, clips: {"
          "    walk: { frames: { length: 8 }, frameDuration: 0.1, "
          "            markers: [{ frame: 0, name: 'left' }, { frame: 2, name: 'right' }] },"
          "    run: { frames: { start: 10, length: 4 }, frameDuration: [0.2, 0.1, 0.1, 0.1],"
          "           markers: [{ frame: 0, name: 'left' }, { frame: 3, name: 'right' }] } },"
          "  nodes: { a: { motion: { argument: 'x', motions: ['walk', 'run'], thresholds: [0, 1] } } } }");
    unsigned past_the_marker = 0;
    for (unsigned i = 0; i < 200; i++) {
        step(0.0071);
        past_the_marker += sprite_of("run").frame == 13;
        cr_assert_eq(sprite_of("walk").frame >= 2, sprite_of("run").frame == 13, "in update %u", i);
    }
    cr_assert_gt(past_the_marker, 50);
    cr_assert_lt(past_the_marker, 150);
}
