/* A dt that is the nearest float to 1/n s, or to whole milliseconds, stands for exactly that. */
#include "support/character_assert.h"

/* Its position counts seconds. */
static void start_clock(void) { start("{ nodes: { a: { motion: 'a' } } }"); }

TestSuite(exact_steps, .init = start_clock, .fini = stop);

static double seconds_of(float dt) {
    REQUIRE(ag_instance_reset(hero.instance) == AG_OK);
    REQUIRE(ag_update(hero.instance, dt, hero.output) == AG_OK);
    ag_layer_state state;
    REQUIRE(ag_get_layer(hero.instance, AG_BASE_LAYER, &state) == AG_OK);
    return state.position;
}

static void assert_stands_for(float dt, double seconds) {
    if (seconds_of(dt) != seconds)
        cr_assert_fail("%.9g counts as %.17g, not %.17g", (double)dt, seconds_of(dt), seconds);
}

Test(exact_steps, every_whole_rate_up_to_ten_kilohertz) {
    for (unsigned hertz = 1; hertz <= 10000; hertz++) assert_stands_for(1.0F / (float)hertz, 1.0 / hertz);
}

Test(exact_steps, every_millisecond_up_to_eight_seconds) {
    for (unsigned count = 0; count <= 8000; count++) assert_stands_for((float)count / 1000, count / 1000.0);
}

Test(exact_steps, any_other_float_stands_for_itself) {
    const float others[] = {
        nextafterf(0.02F, 0), nextafterf(1.0F / 60, 1), 0.016667F, 1 / 59.94F, 1.0F / 10001, 8.001F, 1e-30F};
    for (size_t i = 0; i < COUNT(others); i++) assert_stands_for(others[i], (double)others[i]);
}

Test(exact_steps, in_batches_too) {
    ag_instance *pair[] = {hero.instance, ag_instance_create(hero.graph)};
    use_output(2, (ag_output_options){0});
    for (unsigned i = 0; i < 90000; i++) {
        REQUIRE(ag_update_many(pair, 2, 0.02F, hero.output) == AG_OK);
        REQUIRE(ag_update_each(pair, 2, (float[]){1.0F / 30, 0.007F}, hero.output) == AG_OK);
    }
    assert_within(layer_state(0).position, 1800 + 3000, 1e-7);
    cr_assert_eq(ag_instance_copy(hero.instance, pair[1]), AG_OK);
    assert_within(layer_state(0).position, 1800 + 630, 1e-7);
    ag_instance_destroy(pair[1]);
}
