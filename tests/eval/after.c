/* Transitions that wait for seconds. */
#include "support/character_assert.h"

TestSuite(after, .fini = stop);

static void start_waiting(const char *keys) {
    char text[512];
    snprintf(text, sizeof text,
             "{ variables: { go: true, pace: 1 }, clips: { a: 1, b: 100 },"
             "  nodes: { a: { motion: 'a', speedMultiplier: 'pace' }, b: { motion: 'b' } },"
             "  transitions: [{ from: 'a', to: 'b', %s }] }",
             keys);
    start(text);
}

/* Runs one long update, and returns when `b` was entered. */
static double time_of_change(void) {
    step(50);
    assert_node("b");
    return event_at(event_count() - 1).time;
}

Test(after, counts_seconds_whatever_the_rate) {
    static const double paces[] = {1, 0, -3};
    for (size_t i = 0; i < COUNT(paces); i++) {
        start_waiting("after: 2.5");
        set_float("pace", paces[i]);
        assert_near(time_of_change(), 2.5);
    }
}

Test(after, comes_in_the_exact_frame) {
    start_waiting("after: 5");
    for (int i = 0; i < 299; i++) step(1.0F / 60);
    assert_node("a");
    step(1.0F / 60);
    assert_node("b");
}

Test(after, needs_the_condition_too_and_then_goes_on_holding) {
    start_waiting("after: 1, when: 'go'");
    set_bool("go", false);
    for (int i = 0; i < 100; i++) step(0.05);
    assert_node("a");
    set_bool("go", true);
    assert_near(time_of_change(), 0);
}

Test(after, needs_the_exit_time_too) {
    start_waiting("after: 1.25, exitTime: 2");
    assert_near(time_of_change(), 2);
    start_waiting("after: 2.25, exitTime: 2");
    assert_near(time_of_change(), 2.25);
    start_waiting("after: 2.25, exitTime: 0.5, everyLoop: true");
    assert_near(time_of_change(), 2.5);
    start_waiting("after: 2.5, exitTime: 0.5, everyLoop: true");
    assert_near(time_of_change(), 2.5);
}

Test(after, starts_anew_when_a_loop_is_resumed) {
    start_waiting("after: 1");
    step(0.9);
    play("b", (ag_play_options){.fade = 1});
    step(0.1);
    play("a", (ag_play_options){.fade = 1});
    assert_near(time_of_change(), 1);
}

Test(after, from_any_counts_the_current_node_s_time) {
    start("{ nodes: { a: { next: 'b', cycle: 0.5 }, b: {}, c: {} }, transitions: [{ from: 'any', to: 'c', after: 1 },"
          "  { from: 'entry', to: 'a' }] }");
    step(2);
    assert_node("c");
    assert_near(event_at(event_count() - 1).time, 1.5);
}

Test(after, a_range_is_drawn_evenly_for_each_playback) {
    enum { DRAWS = 2000, BINS = 4 };
    unsigned bins[BINS] = {0};
    start_waiting("after: [4, 8]");
    for (int i = 0; i < DRAWS; i++) {
        play("a", (ag_play_options){0});
        const double time = time_of_change();
        cr_assert_geq(time, 4);
        cr_assert_lt(time, 8);
        bins[(int)time - 4]++;
    }
    for (int i = 0; i < BINS; i++) assert_within(bins[i], (double)DRAWS / BINS, 75);
}

Test(after, the_draw_follows_from_the_seed) {
    double times[3];
    for (uint32_t i = 0; i < 3; i++) {
        start_waiting("after: [4, 8]");
        step(1);
        step(1);
        cr_assert_eq(ag_set_seed(hero.instance, i % 2 * 77), AG_OK);
        cr_assert_eq(ag_get_seed(hero.instance), i % 2 * 77);
        times[i] = time_of_change();
    }
    cr_assert(times[0] == times[2]);
    cr_assert(times[0] != times[1]);
    cr_assert_eq(ag_set_seed(NULL, 1), AG_ERROR_ARGUMENT);
}

Test(after, is_explained) {
    start_waiting("after: 5, exitTime: 3");
    step(1);
    ag_explanation *why = ag_explain(hero.instance, AG_BASE_LAYER);
    const ag_candidate *candidate = ag_explanation_candidates(why, NULL);
    cr_assert_str_eq(candidate->why, "its exit time 3 comes in 2 s; its 'after' of 5 s comes in 4 s");
    cr_assert_eq(candidate->reasons, AG_REASON_EXIT_TIME | AG_REASON_AFTER);
    assert_near(candidate->seconds_left, 4);
    ag_explanation_destroy(why);
    ag_transition_info info;
    cr_assert_eq(ag_describe_transition(hero.graph, 0, &info), AG_OK);
    cr_assert(info.after[0] == 5);
    cr_assert(info.after[1] == 5);
}
