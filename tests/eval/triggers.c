/* When a trigger is used up, and when it expires. */
#include "support/character_assert.h"

#define WITH_LIFETIME(lifetime, transitions)                                                                   \
    "{ variables: { go: { type: 'trigger', lifetime: " lifetime " }, other: { type: 'trigger', lifetime: 9 }," \
    "    open: false },"                                                                                       \
    "  nodes: { a: { motion: 'a' }, b: { motion: 'b' }, c: { motion: 'c' } }, transitions: [" transitions "] }"
#define AT_HALF "{ from: 'a', to: 'b', when: 'go', exitTime: 0.5 }"

TestSuite(triggers, .fini = stop);

Test(triggers, are_used_up_by_one_transition) {
    start(WITH_LIFETIME("'forever'", "{ from: 'a', to: 'b', when: 'go' }, { from: 'b', to: 'c', when: 'go' }"));
    fire("go");
    fire("go");
    cr_assert(bool_value("go"));
    step(0.1);
    step(0.1);
    assert_node("b");
    cr_assert_not(bool_value("go"));
}

Test(triggers, are_all_used_up_if_the_condition_names_them) {
    start(WITH_LIFETIME("9", "{ from: 'a', to: 'b', when: 'go || other' }"));
    fire("go");
    fire("other");
    step(0);
    cr_assert_not(bool_value("go"));
    cr_assert_not(bool_value("other"));
}

Test(triggers, without_a_lifetime_last_one_instant) {
    start(WITH_LIFETIME("0", AT_HALF));
    fire("go");
    step(0.75);
    assert_node("a");
    cr_assert_not(bool_value("go"));
}

Test(triggers, without_a_lifetime_expire_in_an_update_of_no_time) {
    start(WITH_LIFETIME("0", "{ from: 'a', to: 'b', when: 'go && open' }"));
    fire("go");
    step(0);
    set_bool("open", true);
    step(0);
    assert_node("a");
}

Test(triggers, wait_to_the_end_of_their_lifetime_included) {
    start(WITH_LIFETIME("0.25", AT_HALF));
    step(0.25);
    fire("go");
    step(0.125);
    cr_assert(bool_value("go"));
    step(0.25);
    assert_time("b", 0.125);
}

Test(triggers, expire_in_the_middle_of_an_update) {
    start(WITH_LIFETIME("0.25", AT_HALF));
    step(0.24);
    fire("go");
    step(0.5);
    assert_node("a");
    cr_assert_not(bool_value("go"));
}

Test(triggers, start_their_lifetime_again_when_fired_again) {
    start(WITH_LIFETIME("0.3", AT_HALF));
    fire("go");
    step(0.25);
    fire("go");
    step(0.5);
    assert_node("b");
}

Test(triggers, wait_forever_unless_cleared) {
    start(WITH_LIFETIME("'forever'", "{ from: 'a', to: 'b', when: 'go && open' }"));
    fire("go");
    step(1e9);
    cr_assert(bool_value("go"));
    cr_assert_eq(ag_clear_trigger(hero.instance, variable_id("go")), AG_OK);
    set_bool("open", true);
    step(0.1);
    assert_node("a");
}

#define TWO_LAYERS(exit_time)                                                                                   \
    "{ variables: { go: { type: 'trigger', lifetime: 9 } },"                                                    \
    "  nodes: { a: { motion: 'a' }, b: {} }, transitions: [{ from: 'a', to: 'b', when: 'go', exitTime: 0.5 }]," \
    "  layers: [{ name: 'upper', nodes: { a: { motion: 'a' }, b: {} },"                                         \
    "    transitions: [{ from: 'a', to: 'b', when: 'go', exitTime: " exit_time " }] }] }"

Test(triggers, reach_every_layer_at_the_instant_of_use_and_none_later) {
    static const char *const cases[][3] = {
        {TWO_LAYERS("0.5"), "b", "b"}, {TWO_LAYERS("0.6"), "b", "a"}, {TWO_LAYERS("0.4"), "a", "b"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start(cases[i][0]);
        fire("go");
        step(1);
        cr_expect_str_eq(current_path(0), cases[i][1]);
        cr_expect_str_eq(current_path(1), cases[i][2]);
    }
}
