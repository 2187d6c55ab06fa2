/* What ag_explain says of each reason against a transition. */
#include "support/character_assert.h"

#include <string.h>

#define GRAPH(transitions)                                                                                           \
    "{ variables: { speed: -1.5, limit: { type: 'int', value: 2 }, on: true, off: false, go: 'trigger', pace: 1 },"  \
    "  clips: { clip: 2 }, nodes: { idle: { motion: 'clip', speedMultiplier: 'pace' }, walk: { motion: 'clip' },"    \
    "    low: { priority: -1 }, g: { nodes: { inner: {} }, transitions: [{ from: 'entry', to: 'inner', when: 'off' " \
    "}] } },"                                                                                                        \
    "  transitions: [" transitions "] }"

static ag_explanation *explanation;

static void tear_down(void) {
    ag_explanation_destroy(explanation);
    stop();
}

static ag_candidate candidate(size_t index) {
    ag_explanation_destroy(explanation);
    explanation = ag_explain(hero.instance, AG_BASE_LAYER);
    size_t count = 0;
    const ag_candidate *candidates = ag_explanation_candidates(explanation, &count);
    cr_assert_lt(index, count, "%s", ag_explanation_text(explanation));
    return candidates[index];
}

#define assert_reasons(index, expected) \
    cr_assert(candidate(index).reasons == (expected), "%s", ag_explanation_text(explanation))

TestSuite(explain, .fini = tear_down);

Test(explain, a_condition_s_tests_with_their_values) {
    start(GRAPH("{ from: 'idle', to: 'walk', when: 'abs(speed) > limit && (off || on) && !on && 0 > speed && go' }"));
    step(0);
    const ag_candidate first = candidate(0);
    cr_assert_eq(first.reasons, AG_REASON_CONDITION);
    cr_assert_eq(first.from, node_id("idle"));
    cr_assert_eq(first.earlier, AG_NONE);
    static const struct {
        const char *text;
        bool holds, to_blame;
    } expected[] = {
        {"abs(speed) > limit", false, true}, {"off", false, false}, {"on", true, false}, {"!on", false, true},
        {"0 > speed", true, false},          {"go", false, true}};
    cr_assert_eq(first.test_count, COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++) {
        cr_expect_str_eq(first.tests[i].text, expected[i].text);
        cr_expect_eq(first.tests[i].holds, expected[i].holds, "whether test %zu holds", i);
        cr_expect_eq(first.tests[i].to_blame, expected[i].to_blame, "whether test %zu is to blame", i);
    }
    cr_assert_eq(first.tests[0].left, variable_id("speed"));
    cr_assert_eq(first.tests[0].right, variable_id("limit"));
    cr_assert_eq(first.tests[0].left_value, -1.5);
    cr_assert_eq(first.tests[0].right_value, 2);
    cr_assert_eq(first.tests[3].left_value, 1);
    cr_assert_eq(first.tests[3].right, AG_NONE);
    cr_assert_eq(first.tests[4].left, AG_NONE);
    cr_assert_not_null(strstr(first.why, "-1.5"), "%s", first.why);
    cr_assert_null(strstr(first.why, "off"), "%s", first.why);
}

Test(explain, the_time_left_at_the_present_rate) {
    start(GRAPH("{ from: 'idle', to: 'walk', exitTime: 0.75 }"));
    step(0.5);
    assert_reasons(0, AG_REASON_EXIT_TIME);
    assert_near(candidate(0).seconds_left, 1);
    set_float("pace", -4);
    assert_near(candidate(0).seconds_left, 0.25);
    set_float("pace", 0);
    cr_assert(isinf(candidate(0).seconds_left));
}

Test(explain, the_time_left_to_the_next_pass) {
    start(GRAPH("{ from: 'idle', to: 'walk', when: 'off', exitTime: 0.25, everyLoop: true }"));
    step(5);
    assert_reasons(0, AG_REASON_CONDITION | AG_REASON_EXIT_TIME);
    assert_near(candidate(0).seconds_left, 1.5);
}

Test(explain, a_closed_window) {
    start(GRAPH("{ from: 'idle', to: 'walk', when: 'go', exitTime: 0.25, until: 0.5 }"));
    step(1);
    fire("go");
    assert_reasons(0, AG_REASON_WINDOW_CLOSED);
    cr_assert_eq(candidate(0).seconds_left, 0);
}

Test(explain, a_fade_that_only_any_interrupts) {
    start(GRAPH("{ from: 'idle', to: 'walk', when: 'on', duration: 1, interruptible: 'any' },"
                "{ from: 'walk', to: 'low', when: 'true' }, { from: 'any', to: 'idle', when: 'go' }"));
    step(0.5);
    fire("go");
    assert_reasons(0, AG_REASON_FADE);
    assert_reasons(1, 0);
    cr_assert_eq(candidate(1).from, node_id("any"));
}

Test(explain, a_route_or_the_lack_of_one) {
    start(GRAPH("{ from: 'idle', to: 'g', when: 'on' }"));
    step(0);
    assert_reasons(0, AG_REASON_NO_ROUTE);
    cr_assert_eq(candidate(0).to, AG_NONE);
    set_bool("off", true);
    assert_reasons(0, 0);
    cr_assert_eq(candidate(0).to, node_id("g/inner"));
}

Test(explain, an_any_that_is_already_there_and_blocks_the_next) {
    start(GRAPH("{ from: 'any', to: 'idle', when: 'on' }, { from: 'any', to: 'walk', when: 'on' }"));
    step(0);
    assert_reasons(0, AG_REASON_ALREADY_THERE);
    assert_reasons(1, AG_REASON_EARLIER);
    const ag_transition first = candidate(0).transition;
    cr_assert_eq(candidate(1).earlier, first);
}

Test(explain, a_lower_priority) {
    start(GRAPH("{ from: 'any', to: 'low', when: 'go' }"));
    step(0);
    fire("go");
    assert_reasons(0, AG_REASON_PRIORITY);
}

Test(explain, an_earlier_one_that_holds_and_changes_nothing) {
    start(GRAPH("{ from: 'idle', to: 'walk', when: 'go' }, { from: 'idle', to: 'low', when: 'go' }"));
    step(0);
    fire("go");
    assert_reasons(0, 0);
    assert_reasons(1, AG_REASON_EARLIER);
    cr_assert(bool_value("go"));
    assert_node("idle");
    size_t lines = 0;
    for (const char *at = ag_explanation_text(explanation); *at; at++) lines += *at == '\n';
    cr_assert_eq(lines, 3);
}

Test(explain, gives_null_when_memory_runs_out) {
    start(GRAPH("{ from: 'idle', to: 'walk', when: 'go || speed > 0' }, { from: 'any', to: 'g', exitTime: 1 }"));
    step(0);
    for (size_t request = 1; !explanation; request++) {
        hero.memory.failing_request = hero.memory.requests + request;
        explanation = ag_explain(hero.instance, AG_BASE_LAYER);
        cr_assert_eq(explanation == NULL, ledger_has_failed(&hero.memory));
    }
    size_t count = 1;
    cr_assert_null(ag_explanation_candidates(NULL, &count));
    cr_assert_eq(count, 0);
    cr_assert_str_empty(ag_explanation_text(NULL));
}
