/* The frame at a given time does not depend on the updates that led there. What is expected is worked out in whole
 * numbers, which do not round. */
#include "sprite/sprite_assert.h"
#include "support/dice.h"

enum { HOUR = 3600 };

typedef struct flipbook {
    const char *graph;
    int64_t milliseconds[6]; /* of each frame in the order of showing, ended by 0 if there are fewer */
    uint32_t frames[6];
} flipbook;

static const flipbook flipbooks[] = {
    {CLIP("frames: { length: 4 }, frameDuration: 0.05"), {50, 50, 50, 50}, {0, 1, 2, 3}},
    {CLIP("frames: [7, 3, 9], duration: 0.21"), {70, 70, 70}, {7, 3, 9}},
    {CLIP("frames: [8, 9, 10, 11], frameDuration: [0.15, 0.1, 0.05, 0.15], events: [{ frame: 2, name: 'e' }]"),
     {150, 100, 50, 150},
     {8, 9, 10, 11}},
    {CLIP("frames: { length: 4 }, frameDuration: [0.1, 0.02, 0.3, 0.04], pingPong: true"),
     {100, 20, 300, 40, 300, 20},
     {0, 1, 2, 3, 2, 1}},
};

/* Returns the frame that is shown after `ticks` / `per_second` seconds. */
static uint32_t frame_at(const flipbook *clip, int64_t ticks, int64_t per_second) {
    int64_t cycle = 0;
    for (size_t i = 0; i < COUNT(clip->frames); i++) cycle += clip->milliseconds[i] * per_second;
    int64_t left = (ticks * 1000 % cycle + cycle) % cycle;
    size_t index = 0;
    while (left >= clip->milliseconds[index] * per_second) left -= clip->milliseconds[index++] * per_second;
    return clip->frames[index];
}

static void update_and_check(const flipbook *clip, float dt, int64_t ticks, int64_t per_second) {
    REQUIRE(ag_update(hero.instance, dt, hero.output) == AG_OK);
    const uint32_t expected = frame_at(clip, ticks, per_second);
    if (shown().frame == expected) return;
    cr_assert_fail("%s\nshows %u, not %u, at %.6f s with a dt of %g", clip->graph, (unsigned)shown().frame,
                   (unsigned)expected, (double)ticks / (double)per_second, (double)dt);
}

/* The speed is in quarters. */
static void check_rate(const flipbook *clip, int64_t hertz, int64_t speed, int64_t seconds) {
    start(clip->graph);
    set_float("pace", (double)speed / 4);
    for (int64_t i = 1; i <= seconds * hertz; i++) update_and_check(clip, 1.0F / (float)hertz, i * speed, 4 * hertz);
}

static const int64_t rates[] = {7, 24, 30, 50, 60, 144, 240, 1000};

TestSuite(timing, .fini = stop);

Test(timing, four_frames_of_fifty_milliseconds_last_three_updates_each_for_an_hour) {
    start(flipbooks[0].graph);
    for (unsigned i = 0; i <= HOUR * 60; i++) {
        REQUIRE(ag_update(hero.instance, i ? 1.0F / 60 : 0, hero.output) == AG_OK);
        if (shown().frame != i / 3 % 4) cr_assert_fail("out of step in update %u", i);
    }
}

static void check_an_hour_at_each_rate(const flipbook *clip) {
    for (size_t i = 0; i < COUNT(rates); i++) check_rate(clip, rates[i], 4, HOUR);
}

Test(timing, equal_frames_keep_step_for_an_hour_at_any_rate) { check_an_hour_at_each_rate(&flipbooks[0]); }

Test(timing, unequal_frames_keep_step_for_an_hour_at_any_rate) { check_an_hour_at_each_rate(&flipbooks[2]); }

Test(timing, at_other_speeds_and_backwards) {
    static const int64_t speeds[] = {4, 1, 2, 6, 12, -1, -4, -10};
    for (size_t clip = 0; clip < COUNT(flipbooks); clip++)
        for (size_t rate = 0; rate < COUNT(rates); rate++)
            for (size_t speed = 0; speed < COUNT(speeds); speed++)
                check_rate(&flipbooks[clip], rates[rate], speeds[speed], 20);
}

Test(timing, at_uneven_steps_of_whole_milliseconds_for_an_hour) {
    dice random = {1};
    for (size_t i = 0; i < COUNT(flipbooks); i++) {
        start(flipbooks[i].graph);
        for (int64_t now = 0; now < HOUR * 1000;) {
            const unsigned milliseconds = roll_below(&random, roll_percent(&random, 1) ? 3000 : 50);
            now += milliseconds;
            update_and_check(&flipbooks[i], (float)milliseconds / 1000, now, 1000);
        }
    }
}

/* A tick is 1/8400 s, which makes every one of these rates whole. */
Test(timing, while_the_rate_and_the_speed_keep_changing) {
    static const int64_t hertz[] = {7, 24, 30, 50, 60, 240};
    dice random = {2};
    for (size_t i = 0; i < COUNT(flipbooks); i++) {
        start(flipbooks[i].graph);
        int64_t ticks = 0;
        for (unsigned update = 0; update < 50000; update++) {
            const int64_t rate = ROLL_ONE_OF(&random, hertz), speed = (int64_t)roll_below(&random, 6) - 2;
            REQUIRE(ag_set_float(hero.instance, ag_find_variable(hero.graph, "pace"), (float)speed) == AG_OK);
            ticks += 8400 / rate * speed;
            update_and_check(&flipbooks[i], 1.0F / (float)rate, ticks, 8400);
        }
    }
}

/* A float's step is 60 microseconds near the end of this clip. */
Test(timing, a_clip_of_ten_minutes_changes_its_frames_on_time) {
    start(CLIP("frames: { length: 12000 }, frameDuration: 0.05"));
    for (unsigned i = 1; i <= 2 * 36000; i++) {
        REQUIRE(ag_update(hero.instance, 1.0F / 60, hero.output) == AG_OK);
        if (shown().frame != i / 3 % 12000) cr_assert_fail("out of step in update %u", i);
    }
}

Test(timing, a_frame_that_starts_within_ten_microseconds_has_started) {
    start(flipbooks[0].graph);
    assert_frames(1, 0.05 - 8e-6, "1");
    start(flipbooks[0].graph);
    assert_frames(1, 0.05 - 12e-6, "0");
    start(flipbooks[0].graph);
    assert_frames(1, 0.2 - 8e-6, "0");
}

Test(timing, frames_shorter_than_that_are_not_skipped) {
    start(CLIP("frames: { length: 4 }, frameDuration: [1e-6, 1e-6, 1e-6, 2e-6]"));
    set_float("pace", 1e-6);
    assert_frames(1, 0, "0");
    assert_frames(5, 1, "1 2 3 3 0");
}
