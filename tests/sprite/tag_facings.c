/* Facings that each play a tag, and so may differ in their frames. */
#include "atlas_files.h"

static void add_art(void) {
    add_export("a.json",
               "hit_E: 100 100 100 100; hit_N: 200 200; hit_S: 50 50 50 50 100 100; hit_P~: 100 100 100; "
               "hit_L: 200 100 300 100 100",
               "");
}

TestSuite(tag_facings, .init = add_art, .fini = stop);

#define FACED(keys)                                                                                           \
    "{ variables: { heading: 0 }, sheets: { s: { atlas: 'a.json' } }, clips: { a: { facing: 'heading', " keys \
    " } }, nodes: { a: { motion: 'a', meta: { final: true } } } }"
#define FOUR "tag: 'hit_{}', facings: ['E', 'N', { mirror: 0 }, 'S']"

static void start_towards(const char *graph, double degrees) {
    start_on_files(graph);
    set_float("heading", degrees);
}

Test(tag_facings, each_shows_its_own_frames_for_their_own_time) {
    static const char *const shows[] = {"0 1 1 2 2 3 3 0", "4 4 4 5 5 5 5 4", "-0 -1 -1 -2 -2 -3 -3 -0",
                                        "7 8 9 10 10 11 11 6"};
    for (size_t i = 0; i < COUNT(shows); i++) {
        start_towards(FACED(FOUR), 90.0 * (double)i);
        assert_frames(8, 0.05, shows[i]);
    }
}

Test(tag_facings, a_one_shot_holds_each_ones_last_frame) {
    start_towards(FACED(FOUR ", loop: false"), 270);
    assert_frames(1, 9, "11");
    set_float("heading", 90);
    assert_frame(5);
}

#define LONGER "tag: 'hit_{}', facings: ['E', 'L']"
#define STRIKE ", events: [{ frame: 2, name: 'strike' }]"

Test(tag_facings, each_has_its_own_length) {
    start_towards(FACED(LONGER), 180);
    assert_frames(9, 0.1, "15 16 17 17 17 18 19 15 15");
}

Test(tag_facings, an_event_leaves_the_frames_their_durations) {
    start_towards(FACED(LONGER STRIKE), 180);
    assert_frames(9, 0.1, "15 16 17 17 17 18 19 15 15");
}

Test(tag_facings, a_frame_duration_holds_for_each) {
    start_towards(FACED("tag: 'hit_{}', facings: ['E', 'N'], frameDuration: 0.2"), 180);
    assert_frames(4, 0.2, "5 4 5 4");
}

Test(tag_facings, a_duration_holds_for_each) {
    start_towards(FACED(LONGER STRIKE ", duration: 1.6"), 180);
    assert_frames(9, 0.2, "15 16 17 17 17 18 19 15 15");
}

Test(tag_facings, a_one_shot_ends_with_its_facing) {
    start_towards(FACED(LONGER STRIKE ", loop: false"), 180);
    step(0.299);
    assert_events("enter a");
    step(0.001);
    assert_events("clip strike");
    step(0.499);
    assert_events("");
    step(0.001);
    assert_events("finish a");
}

Test(tag_facings, a_fade_out_takes_the_last_seconds_of_its_facing) {
    start_towards(FACED(LONGER STRIKE ", loop: false, fadeOut: 0.2"), 180);
    step(0.7);
    cr_assert_float_eq(shown().opacity, 0.5, 1e-5);
}

Test(tag_facings, a_turn_keeps_the_position) {
    start_towards(FACED(LONGER), 0);
    assert_frames(1, 0.2, "2");
    set_float("heading", 180);
    assert_frames(4, 0.1, "17 18 19 15");
}

Test(tag_facings, turning_neither_loses_nor_repeats_an_event) {
    for (unsigned turn = 1; turn < 80; turn++) {
        start_towards(FACED(LONGER STRIKE ", loop: false"), 180.0 * (turn % 2));
        unsigned strikes = 0;
        for (unsigned i = 0; i < 100; i++) {
            if (i == turn) set_float("heading", 180.0 * (1 - turn % 2));
            step(0.01);
            size_t count;
            for (const ag_event *event = ag_events(hero.output, 0, &count); count--; event++)
                strikes += event->kind == AG_EVENT_CLIP;
        }
        cr_expect_eq(strikes, 1, "with a turn before update %u", turn);
    }
}

#define PLAYED_AS(keys, node)                                                                                          \
    "{ variables: { heading: 0 }, sheets: { s: { atlas: 'a.json' } }, clips: { a: { facing: 'heading', " LONGER STRIKE \
        keys " } }, nodes: { a: { meta: { final: true }, " node " } } }"

Test(tag_facings, the_durations_hold_however_the_clip_is_played) {
    static const struct {
        const char *graph, *frames;
    } cases[] = {
        {PLAYED_AS("", "motion: 'a', speed: -1"), "18 17 17 17 16 15 15 19"},
        {PLAYED_AS("", "motion: { clip: 'a', speed: -1 }"), "18 17 17 17 16 15 15 19"},
        {PLAYED_AS("", "motion: { clip: 'a', cycleOffset: 0.5 }"), "17 17 18 19 15 15 16 17"},
        {PLAYED_AS("", "motion: { argument: 'heading', motions: ['hit_N', 'a'], thresholds: [0, 1] }"),
         "15 16 17 17 17 18 19 15"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_towards(cases[i].graph, 180);
        step(0.05);
        assert_frames(8, 0.1, cases[i].frames);
    }
}

static ag_playback_state state_after(const char *graph, unsigned updates) {
    start_towards(graph, 180);
    for (unsigned i = 0; i < updates; i++) step(2.25 / updates);
    ag_playback_state state;
    cr_assert_eq(ag_get_playback(hero.instance, AG_BASE_LAYER, 0, &state), AG_OK);
    return state;
}

Test(tag_facings, the_frame_rate_does_not_matter) {
    static const char *const graphs[] = {PLAYED_AS("", "motion: 'a'"), PLAYED_AS("", "motion: 'a', speed: -1"),
                                         PLAYED_AS(", loop: false", "motion: 'a'"),
                                         PLAYED_AS(", loop: false", "motion: 'a', speed: -1")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        const ag_playback_state slow = state_after(graphs[i], 1), fast = state_after(graphs[i], 540);
        cr_expect_float_eq(slow.position, fast.position, 1e-6, "in graph %zu", i);
        cr_expect_float_eq(slow.played, fast.played, 1e-6, "in graph %zu", i);
    }
}

Test(tag_facings, one_may_be_a_ping_pong) {
    start_towards(FACED("tag: 'hit_{}', facings: ['E', 'P']"), 180);
    assert_frames(4, 0.1, "13 14 13 12");
}

Test(tag_facings, the_first_may_be_a_mirror) {
    start_towards(FACED("tag: 'hit_{}', facings: [{ mirror: 1 }, 'N']"), 0);
    assert_frames(2, 0.2, "-5 -4");
}

Test(tag_facings, a_tag_without_a_gap_can_be_mirrored) {
    start_towards(FACED("tag: 'hit_N', facings: [{}, { mirror: 0 }]"), 180);
    assert_frames(2, 0.2, "-5 -4");
}

Test(tag_facings, an_event_comes_as_its_frame_starts_in_each) {
    static const double starts[] = {0.1, 0.2, 0.1, 0.05};
    for (unsigned degrees = 0; degrees < 360; degrees += 90) {
        start_towards(FACED(FOUR ", events: [{ frame: 1, name: 'strike' }]"), degrees);
        step(starts[degrees / 90] - 0.001);
        cr_expect_eq(shown().index, 0, "at %u degrees", degrees);
        step(0.002);
        assert_events("clip strike");
        cr_expect_eq(shown().index, 1, "at %u degrees", degrees);
    }
}

Test(tag_facings, a_window_is_open_just_while_its_frames_show_in_each) {
    add_export("a.json", "hit_E~: 100 100 100 100; hit_N~: 30 200 70 10 90", "");
    for (unsigned degrees = 0; degrees < 360; degrees += 180) {
        start_towards(FACED("tag: 'hit_{}', facings: ['E', 'N'], events: [{ frame: 1, endFrame: 2, name: 'hit' }]"),
                      degrees);
        for (unsigned i = 0; i < 120; i++) {
            step(i ? 0.01 : 0.005);
            const bool is_open = ag_is_window_open(hero.instance, AG_BASE_LAYER, ag_find_event_name(hero.graph, "hit"));
            cr_assert_eq(is_open, shown().index == 1 || shown().index == 2, "at %u degrees after %u", degrees, i);
        }
    }
}

Test(tag_facings, one_that_lacks_an_events_frame_keeps_its_times) {
    start_towards(FACED(FOUR ", events: [{ frame: 3, name: 'strike' }]"), 90);
    assert_frames(3, 0.1, "4 5 5");
    assert_events("clip strike");
}

Test(tag_facings, all_their_frames_can_be_listed) {
    start_on_files(FACED(FOUR));
    ag_sprite sprite;
    cr_assert_eq(ag_describe_frame(hero.graph, 0, 15, &sprite), AG_OK);
    cr_assert_eq(sprite.frame, 11);
    cr_assert_eq(sprite.facing, 3);
    cr_assert_eq(sprite.index, 5);
    cr_assert_eq(ag_describe_frame(hero.graph, 0, 16, &sprite), AG_ERROR_UNKNOWN_ID);
}

Test(tag_facings, mistakes) {
    static const mistake mistakes[] = {
        {FACED("tag: 'hit_{}', facings: ['E', ^'W']"), "unknown-clip", "no tag 'hit_W'"},
        {FACED("tag: ^'hit_{}', facings: 4"), "missing-key", "needs texts in 'facings'"},
        {FACED("tag: 'hit_E', facings: [{}, ^'N']"), "wrong-type", "'walk_{}'"},
        {FACED("frames: 0, duration: 1, facings: [^'N']"), "wrong-type", NULL},
        {FACED("tag: 'hit_{}', facings: ['E', ^{}]"), "wrong-type", "a text that fills it"},
        {FACED("tag: 'hit_{}', facings: ['E', ^{ frames: 0 }]"), "wrong-type", NULL},
        {FACED("tag: 'hit_{}', facings: ['E', { mirror: ^1 }]"), "out-of-range", "no mirror itself"},
        {FACED("tag: 'hit_{}', facings: ['E', ^3]"), "wrong-type", NULL},
    };
    expect_mistakes_on_files(mistakes, COUNT(mistakes));
}
