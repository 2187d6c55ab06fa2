/* What a debug tool can see of an instance: its variables, its playbacks, and the condition of any transition. */
#include "support/character_assert.h"

#define GRAPH                                                                                                    \
    "{ variables: { speed: { type: 'float', damping: 1 }, count: { type: 'int', value: -16777217 }, on: true,"   \
    "    go: 'trigger' }, clips: { walk: 2 }, nodes: { walk: { motion: 'walk' }, rest: {}, far: {} },"           \
    "  transitions: [{ from: 'walk', to: 'rest', when: 'go', duration: 1 },"                                     \
    "    { from: ['far', 'rest'], to: 'walk', when: '(go || on) && 2 < abs(speed)' }, { from: 'far', to: 'far'," \
    "    exitTime: 1 }] }"

static ag_explanation *explanation;

static void set_up(void) { start(GRAPH); }

static void tear_down(void) {
    ag_explanation_destroy(explanation);
    stop();
}

TestSuite(inspect, .init = set_up, .fini = tear_down);

static ag_variable_state variable(const char *name) {
    ag_variable_state state;
    cr_assert_eq(ag_get_variable(hero.instance, variable_id(name), &state), AG_OK);
    return state;
}

static ag_playback_state playback(uint32_t index) {
    ag_playback_state state;
    cr_assert_eq(ag_get_playback(hero.instance, AG_BASE_LAYER, index, &state), AG_OK);
    return state;
}

/* The transition that the file lists at this place. The one from the entry is implied. */
static ag_transition listed_transition(uint32_t place) {
    ag_transition_info info;
    ag_transition id = 0;
    while (ag_describe_transition(hero.graph, id, &info) == AG_OK && (info.implied || place--)) id++;
    return id;
}

static ag_candidate condition(uint32_t place) {
    ag_explanation_destroy(explanation);
    explanation = ag_explain_condition(hero.instance, listed_transition(place));
    size_t count;
    const ag_candidate *candidate = ag_explanation_candidates(explanation, &count);
    cr_assert_eq(count, 1);
    return *candidate;
}

Test(inspect, a_variable_of_any_type) {
    cr_expect_eq(variable("count").value, -16777217);
    cr_expect_eq(variable("count").target, -16777217);
    cr_expect_eq(variable("on").value, 1);
    cr_expect_eq(variable("go").value, 0);
    fire("go");
    cr_expect_eq(variable("go").value, 1);
    step(0);
    cr_expect_eq(variable("go").value, 0);
}

Test(inspect, a_damped_float_has_a_target) {
    set_float("speed", 8);
    step(1);
    assert_near(variable("speed").value, 4);
    cr_expect_eq(variable("speed").target, 8);
}

static void start_fading(void) {
    step(0.5);
    fire("go");
    step(0.25);
}

Test(inspect, a_fade_has_two_playbacks_even_if_one_has_no_motion) {
    start_fading();
    cr_expect_eq(playback(0).node, node_id("walk"));
    cr_expect_eq(playback(0).id, sample_of("walk").playback);
    cr_expect_eq(playback(0).weight, sample_of("walk").weight);
    cr_expect_not(playback(0).current);
    assert_near(playback(0).position, 0.375);
    assert_near(playback(0).played, 0.375);
    cr_expect_eq(playback(1).node, node_id("rest"));
    cr_expect(playback(1).current);
    assert_near(playback(1).weight, 0.25);
    cr_expect_eq(ag_get_playback(hero.instance, 0, 2, &(ag_playback_state){0}), AG_ERROR_UNKNOWN_ID);
}

Test(inspect, a_fade_that_is_shown_as_a_cut_has_one_playback) {
    start_with(GRAPH, (ag_load_options){.max_playbacks = 1});
    start_fading();
    cr_expect_eq(playback(0).node, node_id("rest"));
    cr_expect_eq(playback(0).weight, 1);
    cr_expect(playback(0).current);
    cr_expect_eq(ag_get_playback(hero.instance, 0, 1, &(ag_playback_state){0}), AG_ERROR_UNKNOWN_ID);
}

Test(inspect, the_condition_of_a_transition_that_is_no_candidate) {
    step(0);
    const ag_candidate it = condition(1);
    cr_expect_eq(it.transition, listed_transition(1));
    cr_expect_eq(it.reasons, AG_REASON_CONDITION);
    cr_expect_eq(it.from, node_id("far"));
    cr_expect_eq(it.to, node_id("walk"));
    cr_assert_eq(it.test_count, 3);
    cr_expect_not(it.tests[0].holds);
    cr_expect_not(it.tests[0].to_blame);
    cr_expect(it.tests[2].to_blame);
    cr_expect_not(it.tests[2].left_absolute);
    cr_expect(it.tests[2].right_absolute);
    cr_expect_str_eq(ag_explanation_text(explanation), "  far -> walk: 2 < abs(speed) fails (speed is 0)\n");
    ag_snap_float(hero.instance, variable_id("speed"), -3);
    cr_expect_eq(condition(1).reasons, 0);
    cr_expect_str_eq(condition(1).why, "its condition holds");
}

Test(inspect, a_missing_condition_holds) {
    cr_expect_eq(condition(2).reasons, 0);
    cr_expect_eq(condition(2).test_count, 0);
}

Test(inspect, wrong_arguments) {
    ag_variable_state value;
    ag_playback_state state;
    cr_expect_eq(ag_get_variable(NULL, 0, &value), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_get_variable(hero.instance, 0, NULL), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_get_variable(hero.instance, ag_variable_count(hero.graph), &value), AG_ERROR_UNKNOWN_ID);
    cr_expect_eq(ag_get_playback(NULL, 0, 0, &state), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_get_playback(hero.instance, 0, 0, NULL), AG_ERROR_ARGUMENT);
    cr_expect_eq(ag_get_playback(hero.instance, 1, 0, &state), AG_ERROR_UNKNOWN_ID);
    cr_expect_null(ag_explain_condition(NULL, 0));
    cr_expect_null(ag_explain_condition(hero.instance, ag_transition_count(hero.graph)));
}
