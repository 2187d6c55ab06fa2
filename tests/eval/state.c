/* Saving, and restoring into the same graph, an edited one, or from damaged bytes. */
#include "support/character_assert.h"
#include "support/compare.h"
#include "support/report_assert.h"

#include <string.h>

#define VARIABLES \
    "speed: { type: 'float', damping: 1 }, count: { type: 'int' }, on: false, go: { type: 'trigger', lifetime: 1 }"
#define WALK "walk: { motion: 'walk' }"
#define JAB "g: { nodes: { jab: { motion: 'jab' } } }"
#define FACE "{ name: 'face', nodes: { neutral: { motion: 'neutral' }, blink: { motion: 'blink' } } }"
#define GRAPH(variables, nodes, layers) "{ variables: { " variables " }, nodes: { " nodes " }, layers: [" layers "] }"

static const char original[] = GRAPH(VARIABLES, WALK ", " JAB, FACE);
static buffer state;
static ag_report *report;

/* Saves in the middle of a fade and of damping, with a trigger waiting and a request to play. */
static void set_up(void) {
    start(original);
    step(0.5);
    set_float("speed", 4);
    set_int("count", -7);
    set_bool("on", true);
    fire("go");
    play("g/jab", (ag_play_options){.fade = 1});
    step(0.25);
    play("blink", (ag_play_options){0});
    state = saved_state(hero.instance);
}

static void tear_down(void) {
    ag_report_destroy(report);
    buffer_free(&state);
    stop();
}

static ag_status restore(const void *bytes, size_t size) {
    ag_report_destroy(report);
    report = NULL;
    return ag_instance_restore(hero.instance, bytes, size, &report);
}

/* `dropped` is a name that the report must mention, or NULL if it must be empty. */
static void reload(const char *text, const char *dropped) {
    start(text);
    cr_assert_eq(restore(state.bytes, state.size), AG_OK, "%s", ag_report_text(report));
    if (dropped) {
        cr_assert(count_code(report, "state-dropped"), "%s", ag_report_text(report));
        cr_assert(strstr(ag_report_text(report), dropped), "%s", ag_report_text(report));
    } else
        cr_assert_str_empty(ag_report_text(report));
}

static void assert_all_goes_on(void) {
    cr_assert_eq(int_value("count"), -7);
    cr_assert(bool_value("on"));
    cr_assert(bool_value("go"));
    step(0.25);
    assert_weight("jab", 0.5);
    assert_time("jab", 0.5);
    assert_weight("blink", 1);
    step(0.49);
    cr_assert(bool_value("go"));
    step(0.02);
    cr_assert_not(bool_value("go"));
    assert_within(float_value("speed"), 4 - 4 * exp2(-1.01), 1e-5);
}

TestSuite(state, .init = set_up, .fini = tear_down);

Test(state, a_buffer_that_is_too_small_is_left_alone) {
    char *room = calloc(state.size, 1);
    REQUIRE(room);
    size_t size = 0;
    cr_assert_eq(ag_instance_save(hero.instance, room, state.size - 1, &size), AG_ERROR_NO_ROOM);
    cr_assert_eq(size, state.size);
    for (size_t i = 0; i < size; i++) cr_assert_eq(room[i], 0);
    free(room);
}

Test(state, goes_on_in_a_graph_loaded_again) {
    reload(original, NULL);
    assert_all_goes_on();
}

Test(state, is_keyed_by_names_not_by_order) {
    reload(GRAPH("added: 3, go: { type: 'trigger', lifetime: 1 }, on: false, count: { type: 'int' },"
                 "speed: { type: 'float', damping: 1 }",
                 "first: {}, " JAB ", " WALK, "{ name: 'legs', nodes: { a: {} } }, " FACE),
           NULL);
    cr_assert_eq(float_value("added"), 3);
    assert_all_goes_on();
    cr_assert_str_eq(current_path(1), "a");
}

Test(state, keeps_the_position_in_a_clip_of_new_length) {
    reload("{ clips: { walk: 4, jab: 1, neutral: 1, blink: 1 }, variables: { " VARIABLES " }, nodes: { " WALK ", " JAB
           " }, layers: [" FACE "] }",
           NULL);
    step(0);
    assert_time("walk", 3);
}

Test(state, drops_a_variable_that_is_gone_or_of_another_type) {
    reload(GRAPH("speed: 0, on: 0.5, go: 'trigger'", WALK ", " JAB, FACE), "count");
    cr_assert_eq(count_code(report, "state-dropped"), 2);
    cr_assert_eq(float_value("on"), 0.5);
}

Test(state, obeys_new_ranges_and_the_end_of_damping) {
    start(GRAPH("speed: { type: 'float', max: 2 }, count: { type: 'int', min: -1 }", WALK, ""));
    cr_assert_eq(restore(state.bytes, state.size), AG_OK);
    step(0);
    cr_assert_eq(float_value("speed"), 2);
    cr_assert_eq(int_value("count"), -1);
}

Test(state, drops_a_fading_playback_whose_node_is_gone) {
    reload(GRAPH(VARIABLES, JAB, FACE), "walk");
    step(0.25);
    assert_weight("jab", 1);
    assert_time("jab", 0.5);
}

Test(state, keeps_the_other_playbacks_when_the_current_node_is_gone) {
    reload(GRAPH(VARIABLES, "other: {}, " WALK, FACE), "g/jab");
    step(0.125);
    assert_weight("walk", 1);
    assert_time("walk", 0.875);
}

Test(state, starts_a_layer_again_when_nothing_is_left) {
    reload(GRAPH(VARIABLES, "fresh: { motion: 'fresh' }, walk: { nodes: { a: {} } }", FACE), "walk");
    step(0.25);
    assert_time("fresh", 0.25);
}

Test(state, drops_a_layer_that_is_gone) { reload(GRAPH(VARIABLES, WALK ", " JAB, ""), "face"); }

Test(state, drops_a_request_for_a_node_that_is_gone) {
    reload(GRAPH(VARIABLES, WALK ", " JAB, "{ name: 'face', nodes: { neutral: { motion: 'neutral' } } }"), "blink");
    step(0);
    assert_time("neutral", 0.75);
}

Test(state, fits_into_fewer_playbacks) {
    start_with(original, (ag_load_options){.max_playbacks = 1});
    cr_assert_eq(restore(state.bytes, state.size), AG_OK);
    cr_assert_eq(count_code(report, "state-dropped"), 1);
    step(0);
    assert_weight("jab", 1);
}

Test(state, a_loop_that_became_a_one_shot_stays_within_its_clip) {
    start("{ nodes: { a: { motion: 'a' } } }");
    step(7.5);
    buffer_free(&state);
    state = saved_state(hero.instance);
    reload("{ clips: { a: { duration: 1, loop: false } }, nodes: { a: { motion: 'a' } } }", NULL);
    cr_assert_geq(layer_state(0).position, 0);
    cr_assert_leq(layer_state(0).position, 1);
}

/* The copy is exact, so that ASan sees a read past its end. */
static ag_status restore_damaged(size_t size, size_t at, int flip) {
    char *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    memcpy(copy, state.bytes, size);
    if (at < size) copy[at] = (char)(state.bytes[at] ^ flip);
    buffer before = saved_state(hero.instance);
    const ag_status status = restore(copy, size);
    buffer after = saved_state(hero.instance);
    cr_assert_eq(before.size, after.size, "changed by byte %zu", at);
    cr_assert_not(memcmp(before.bytes, after.bytes, after.size), "changed by byte %zu", at);
    cr_assert_eq(count_code(report, "bad-state"), 1, "byte %zu of %zu", at, size);
    buffer_free(&before);
    buffer_free(&after);
    free(copy);
    return status;
}

Test(state, damage_to_any_bit_is_refused) {
    step(3);
    for (size_t at = 0; at < state.size; at++) {
        for (int bit = 0; bit < 8; bit++) {
            const ag_status status = restore_damaged(state.size, at, 1 << bit);
            cr_assert(status == AG_ERROR_DAMAGED_STATE || status == AG_ERROR_NEWER_STATE, "byte %zu", at);
        }
    }
}

Test(state, any_other_length_is_refused) {
    step(3);
    for (size_t size = 0; size <= state.size + 1; size++)
        if (size != state.size) cr_assert_eq(restore_damaged(size, size, 0), AG_ERROR_DAMAGED_STATE, "size %zu", size);
}

Test(state, needs_no_alignment) {
    buffer shifted = {0};
    buffer_append(&shifted, " ", 1);
    cr_assert_eq(ag_instance_save(hero.instance, buffer_extend(&shifted, state.size), state.size, &(size_t){0}), AG_OK);
    ag_instance_reset(hero.instance);
    cr_assert_eq(ag_instance_restore(hero.instance, shifted.bytes + 1, state.size, NULL), AG_OK);
    buffer_free(&shifted);
    assert_all_goes_on();
}

Test(state, a_restore_is_whole_or_nothing_when_memory_runs_out) {
    start(GRAPH("count: { type: 'int' }", JAB, ""));
    for (size_t request = 1;; request++) {
        ag_instance_reset(hero.instance);
        hero.memory.failing_request = hero.memory.requests + request;
        const bool restored = restore(state.bytes, state.size) == AG_OK;
        cr_assert_eq(int_value("count"), restored ? -7 : 0);
        assert_node(restored ? "g/jab" : "entry");
        if (!ledger_has_failed(&hero.memory)) break;
        cr_assert_eq(count_code(report, "out-of-memory"), 1);
    }
}
