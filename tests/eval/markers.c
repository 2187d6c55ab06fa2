/* Sync markers, in blends and in transitions. */
#include "support/character_assert.h"
#include "support/report_assert.h"

#define FEET(left, right) "[{ time: " left ", name: 'left' }, { time: " right ", name: 'right' }]"
#define MARKED(keys, feet) "{ " keys ", markers: " feet ", events: " feet " }"
#define WALK MARKED("duration: 1", FEET("0.1", "0.5"))
#define RUN MARKED("duration: 2", FEET("1.6", "0.4"))
#define SHORT_RUN MARKED("duration: 1", FEET("0.8", "0.2"))
#define HOP MARKED("duration: 1, loop: false", FEET("0.1", "0.5"))
#define LEAP MARKED("duration: 2, loop: false", FEET("1.2", "1.8"))
#define WRONG_FOOTED_LEAP MARKED("duration: 2, loop: false", FEET("1.6", "0.4"))
#define BLEND(walk, run)                                                                   \
    "{ variables: { x: 0.25, pace: 1 }, clips: { walk: " walk ", run: " run ", idle: 4 }," \
    "  nodes: { move: { events: 'all', speedMultiplier: 'pace',"                           \
    "    motion: { algorithm: 'direct', argument: ['x', 'x', 'x'], motions: ['walk', 'run', 'idle'] } } } }"

TestSuite(markers, .fini = stop);

/* The walk's time at which the run is at this time, going by the markers. */
static double walk_time_beside(double run) {
    if (run >= 0.4 && run < 1.6) return fmod(0.5 + (run - 0.4) / 1.2 * 0.6, 1);
    return 0.1 + fmod(run + 0.4, 2) / 0.8 * 0.4;
}

static void assert_in_step(double walk, double run) {
    assert_within(remainder(walk - walk_time_beside(run), 1), 0, 1e-5);
}

Test(markers, keep_clips_at_the_same_place_between_like_markers) {
    start(BLEND(WALK, RUN));
    cr_assert_str_empty(ag_report_text(hero.report));
    for (unsigned i = 0; i < 200; i++) {
        if (i == 120) set_float("pace", -1.5);
        step(0.037);
        assert_in_step((double)sample_of("walk").time, (double)sample_of("run").time);
    }
}

Test(markers, leave_unmarked_clips_and_the_cycle_alone) {
    start(BLEND(WALK, RUN));
    step(7.0 / 3 * 1.25);
    assert_time("idle", 1);
    step(7.0 / 3);
    assert_near(sample_of("walk").delta, 1);
    assert_near(sample_of("run").delta, 2);
}

static void assert_events_come_in_pairs(size_t first, size_t pairs) {
    cr_assert_eq(event_count(), first + 2 * pairs, "%s", events_text());
    for (size_t i = first; i < first + 2 * pairs; i += 2) {
        cr_assert_eq(event_at(i).name_id, event_at(i + 1).name_id);
        cr_assert_neq(event_at(i).clip, event_at(i + 1).clip);
        assert_near(event_at(i).time, event_at(i + 1).time);
    }
}

Test(markers, bring_events_on_like_markers_together) {
    start(BLEND(WALK, RUN));
    step(0.01);
    step(7);
    assert_events_come_in_pairs(0, 6);
}

Test(markers, map_one_shots_from_start_to_end) {
    start("{ variables: { x: 0.5 }, clips: { a: " HOP ", b: " LEAP " },"
          "  nodes: { n: { events: 'all', motion: { argument: 'x', motions: ['a', 'b'], thresholds: [0, 1] } } } }");
    step(0);
    cr_assert_eq(sample_of("a").time, 0);
    cr_assert_eq(sample_of("b").time, 0);
    step(1.49);
    assert_events_come_in_pairs(0, 2);
    step(0.01);
    assert_events("finish n");
    cr_assert_eq(sample_of("a").time, 1);
    cr_assert_eq(sample_of("b").time, 2);
}

Test(markers, map_the_same_whatever_the_weights) {
    double times[2];
    for (int i = 0; i < 2; i++) {
        start("{ variables: { x: 0 }, clips: { walk: " WALK ", run: " SHORT_RUN " },"
              "  nodes: { n: { motion: { argument: 'x', motions: ['walk', 'run'], thresholds: [0, 1] } } } }");
        set_float("x", i ? 1 : 0.1);
        step(0.3);
        times[i] = (double)sample_of("run").time;
    }
    assert_near(times[0], times[1]);
}

Test(markers, that_do_not_match_give_a_warning_and_play_unmapped) {
    static const char *const graphs[] = {
        BLEND(WALK, "{ duration: 2, markers: [{ time: 1.5, name: 'left' }] }"),
        BLEND(WALK, "{ duration: 2, markers: [{ time: 1.5, name: 'left' }, { time: 1.75, name: 'hop' }] }"),
        BLEND(HOP, WRONG_FOOTED_LEAP),
    };
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start(graphs[i]);
        cr_assert_eq(count_code(hero.report, "marker-mismatch"), 1, "%s", graphs[i]);
        step(7.0 / 3 * 0.25);
        assert_time("walk", 0.25);
        assert_time("run", 0.5);
    }
}

#define SYNCED(run)                                                                                                 \
    "{ variables: { on: false }, clips: { walk: " WALK ", run: " run " },"                                          \
    "  nodes: { walk: { motion: 'walk' }, run: { motion: 'run' } },"                                                \
    "  transitions: [{ from: 'walk', to: 'run', when: 'on', sync: true }, { from: 'run', to: 'walk', when: '!on', " \
    "sync: true }] }"

Test(markers, a_sync_transition_keeps_the_place_between_the_same_two) {
    start(SYNCED(RUN));
    for (unsigned i = 0; i < 20; i++) {
        step(0.23);
        const double walk = (double)sample_of("walk").time;
        set_bool("on", true);
        step(0);
        assert_in_step(walk, (double)sample_of("run").time);
        set_bool("on", false);
        step(0);
        assert_within(remainder((double)sample_of("walk").time - walk, 1), 0, 1e-5);
    }
}

Test(markers, a_sync_transition_to_an_unmarked_node_keeps_the_position) {
    start(SYNCED("2"));
    step(0.3);
    set_bool("on", true);
    step(0);
    assert_time("run", 0.6);
}

/* Matching the markers leaves a rounding error above 0, which is all but a whole cycle when counted backwards. */
Test(markers, a_loop_that_plays_backwards_starts_afresh_when_sync_puts_it_on_its_start) {
    start("{ clips: { a: { duration: 1, markers: [{ time: 0, name: 'right' }, { time: 0.5, name: 'left' }] },"
          "           b: { duration: 1, markers: [{ time: 0.25, name: 'right' }, { time: 0.5, name: 'left' }] } },"
          "  nodes: { a: { motion: 'a' }, b: { motion: 'b', speed: -1 } },"
          "  transitions: [{ from: 'a', to: 'b', exitTime: 0.8333333333333334, sync: true }] }");
    step(1);
    assert_near(layer_state(0).played, 1.0 / 6);
}
