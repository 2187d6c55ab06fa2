/* A call that fails says why, and changes nothing. */
#include "support/character_assert.h"
#include "support/compare.h"

#include <string.h>

static const char text[] = "{ variables: { speed: 0, count: { type: 'int' }, on: false, go: 'trigger' },"
                           "  nodes: { a: { motion: 'a' }, g: { nodes: { b: {} } } } }";
static ag_instance *untouched, *second;
static ag_variable speed, count, on, go;

static void set_up(void) {
    start(text);
    use_output(2, (ag_output_options){0});
    step(0.25);
    untouched = ag_instance_create(hero.graph);
    second = ag_instance_create(hero.graph);
    cr_assert_eq(ag_instance_copy(untouched, hero.instance), AG_OK);
    speed = variable_id("speed"), count = variable_id("count"), on = variable_id("on"), go = variable_id("go");
}

static void tear_down(void) {
    ag_instance_destroy(untouched);
    ag_instance_destroy(second);
    stop();
}

static void expect_unchanged(const char *call) {
    cr_expect_null(state_difference(hero.instance, untouched), "%s changed the instance", call);
    cr_expect_eq(sample_of("a").time, 0.25F, "%s changed the samples", call);
    cr_expect_eq(event_count(), 1, "%s changed the events", call);
}

static void expect_status(const char *call, ag_status status, ag_status expected) {
    cr_expect_eq(status, expected, "%s gave: %s", call, ag_status_text(status));
    expect_unchanged(call);
}

#define expect_failure(call, status) expect_status(#call, call, status)

TestSuite(arguments, .init = set_up, .fini = tear_down);

Test(arguments, of_the_wrong_type) {
    expect_failure(ag_set_float(hero.instance, count, 1), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_snap_float(hero.instance, on, 1), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_set_int(hero.instance, speed, 1), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_set_bool(hero.instance, go, true), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_fire(hero.instance, on), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_clear_trigger(hero.instance, speed), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_get_float(hero.instance, count, &(float){0}), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_get_int(hero.instance, speed, &(int32_t){0}), AG_ERROR_WRONG_TYPE);
    expect_failure(ag_get_bool(hero.instance, count, &(bool){false}), AG_ERROR_WRONG_TYPE);
    static const char *const not_plain[] = {"entry", "exit", "any", "g", "g/exit"};
    for (size_t i = 0; i < COUNT(not_plain); i++)
        expect_failure(ag_play(hero.instance, node_id(not_plain[i]), NULL), AG_ERROR_WRONG_TYPE);
}

Test(arguments, that_are_not_finite) {
    const float values[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(values); i++) {
        expect_failure(ag_set_float(hero.instance, speed, values[i]), AG_ERROR_BAD_VALUE);
        expect_failure(ag_snap_float(hero.instance, speed, values[i]), AG_ERROR_BAD_VALUE);
    }
}

Test(arguments, that_are_not_valid_times) {
    const float times[] = {NAN, INFINITY, -INFINITY, -1e-30F};
    ag_instance *const pair[] = {hero.instance, second};
    for (size_t i = 0; i < COUNT(times); i++) {
        expect_failure(ag_update(hero.instance, times[i], hero.output), AG_ERROR_BAD_VALUE);
        expect_failure(ag_update_many(pair, 2, times[i], hero.output), AG_ERROR_BAD_VALUE);
        expect_failure(ag_update_each(pair, 2, (float[]){1, times[i]}, hero.output), AG_ERROR_BAD_VALUE);
        expect_failure(ag_play(hero.instance, node_id("g/b"), &(ag_play_options){.fade = times[i]}),
                       AG_ERROR_BAD_VALUE);
    }
    cr_assert_eq(ag_update(hero.instance, -0.0F, hero.output), AG_OK);
}

Test(arguments, that_are_unknown_ids) {
    const uint32_t ids[] = {AG_NONE, 0x10000, ag_variable_count(hero.graph)};
    for (size_t i = 0; i < COUNT(ids); i++) {
        expect_failure(ag_set_float(hero.instance, ids[i], 1), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_snap_float(hero.instance, ids[i], 1), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_set_int(hero.instance, ids[i], 1), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_set_bool(hero.instance, ids[i], true), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_fire(hero.instance, ids[i]), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_clear_trigger(hero.instance, ids[i]), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_get_float(hero.instance, ids[i], &(float){0}), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_get_int(hero.instance, ids[i], &(int32_t){0}), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_get_bool(hero.instance, ids[i], &(bool){false}), AG_ERROR_UNKNOWN_ID);
        expect_failure(ag_get_layer(hero.instance, ids[i], &(ag_layer_state){0}), AG_ERROR_UNKNOWN_ID);
        cr_expect_eq(ag_current_node(hero.instance, ids[i]), AG_NONE);
        cr_expect_null(ag_explain(hero.instance, ids[i]));
    }
    expect_failure(ag_play(hero.instance, AG_NONE, NULL), AG_ERROR_UNKNOWN_ID);
    expect_failure(ag_play(hero.instance, ag_node_count(hero.graph), NULL), AG_ERROR_UNKNOWN_ID);
    cr_expect_not(ag_is_in(hero.instance, AG_NONE));
}

Test(arguments, a_null_instance) {
    const ag_status statuses[] = {ag_set_float(NULL, speed, 1),
                                  ag_snap_float(NULL, speed, 1),
                                  ag_set_int(NULL, count, 1),
                                  ag_set_bool(NULL, on, true),
                                  ag_fire(NULL, go),
                                  ag_clear_trigger(NULL, go),
                                  ag_get_float(NULL, speed, &(float){0}),
                                  ag_get_int(NULL, count, &(int32_t){0}),
                                  ag_get_bool(NULL, on, &(bool){false}),
                                  ag_play(NULL, node_id("a"), NULL),
                                  ag_get_layer(NULL, 0, &(ag_layer_state){0}),
                                  ag_update(NULL, 1, hero.output),
                                  ag_resample(NULL, hero.output),
                                  ag_instance_copy(NULL, hero.instance),
                                  ag_instance_copy(hero.instance, NULL),
                                  ag_instance_reset(NULL),
                                  ag_instance_save(NULL, NULL, 0, &(size_t){0}),
                                  ag_instance_restore(NULL, "", 0, NULL)};
    for (size_t i = 0; i < COUNT(statuses); i++) cr_expect_eq(statuses[i], AG_ERROR_ARGUMENT, "call %zu", i);
    expect_unchanged("a call on NULL");
    cr_expect_eq(ag_current_node(NULL, 0), AG_NONE);
    cr_expect_not(ag_is_in(NULL, 0));
    cr_expect_not(ag_instance_graph(NULL));
    cr_expect_not(ag_explain(NULL, 0));
}

Test(arguments, other_null_pointers) {
    expect_failure(ag_get_float(hero.instance, speed, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_get_int(hero.instance, count, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_get_bool(hero.instance, on, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_get_layer(hero.instance, 0, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_update(hero.instance, 1, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_resample(hero.instance, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_update_many(&hero.instance, 1, 1, NULL), AG_ERROR_ARGUMENT);
    expect_failure(ag_update_many(NULL, 1, 1, hero.output), AG_ERROR_ARGUMENT);
    expect_failure(ag_update_each(&hero.instance, 1, NULL, hero.output), AG_ERROR_ARGUMENT);
    expect_failure(ag_instance_save(hero.instance, NULL, 4096, &(size_t){0}), AG_ERROR_ARGUMENT);
    expect_failure(ag_instance_restore(hero.instance, NULL, 100, NULL), AG_ERROR_ARGUMENT);
}

Test(arguments, a_batch_with_one_bad_member) {
    expect_failure(ag_update_many((ag_instance *[]){hero.instance, NULL}, 2, 1, hero.output), AG_ERROR_ARGUMENT);
    expect_failure(ag_update_many((ag_instance *[]){hero.instance, hero.instance}, 2, 1, hero.output),
                   AG_ERROR_ARGUMENT);
    expect_failure(ag_update_many((ag_instance *[]){hero.instance, second, untouched}, 3, 1, hero.output),
                   AG_ERROR_NO_ROOM);
    cr_assert_eq(ag_update_many((ag_instance *[]){hero.instance, second}, 2, 0.25F, hero.output), AG_OK);
    assert_time("a", 0.5);
}

Test(arguments, of_another_graph_even_from_the_same_text) {
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), NULL, NULL);
    ag_instance *foreign_instance = ag_instance_create(graph);
    expect_failure(ag_update(foreign_instance, 1, hero.output), AG_ERROR_WRONG_GRAPH);
    expect_failure(ag_resample(foreign_instance, hero.output), AG_ERROR_WRONG_GRAPH);
    expect_failure(ag_update_many((ag_instance *[]){hero.instance, foreign_instance}, 2, 1, hero.output),
                   AG_ERROR_WRONG_GRAPH);
    expect_failure(ag_instance_copy(hero.instance, foreign_instance), AG_ERROR_WRONG_GRAPH);
    ag_instance_destroy(foreign_instance);
    ag_graph_destroy(graph);
}
