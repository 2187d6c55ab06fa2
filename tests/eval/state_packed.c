/* Packing and unpacking: what is accepted, and what is refused with which status. */
#include "state/packed.h"
#include "support/character_assert.h"
#include "support/compare.h"

#include <string.h>

#define GRAPH(seconds, more_nodes)                                                                                    \
    "{ variables: { speed: { type: 'float', max: 5, damping: 1 }, count: { type: 'int', min: 0, max: 9 },"            \
    "               go: { type: 'trigger', lifetime: 1 } },"                                                          \
    "  clips: { walk: " seconds ", limp: 2, jab: { duration: 1, events: [{ time: 0, end: 0.5, name: 'hitbox' }] } }," \
    "  variants: { hurt: { walk: 'limp' } },"                                                                         \
    "  nodes: { walk: { motion: 'walk' }, jab: { motion: 'jab' }" more_nodes " } }"

static ag_instance *baseline, *receiver;
static buffer whole, difference;

/* Packs in the middle of two fades and a window, with a trigger waiting and a request to play. */
static void set_up(void) {
    start(GRAPH("1", ""));
    baseline = ag_instance_create(hero.graph);
    receiver = ag_instance_create(hero.graph);
    step(0.5);
    ag_instance_copy(baseline, hero.instance);
    set_float("speed", 4);
    set_int("count", 7);
    fire("go");
    ag_set_variant(hero.instance, ag_find_variant(hero.graph, "hurt"), 1);
    play("jab", (ag_play_options){.fade = 1});
    step(0.25);
    play("walk", (ag_play_options){.offset = 0.5F, .speed = -2});
    whole = packed_state(hero.instance, NULL);
    difference = packed_state(hero.instance, baseline);
}

static void tear_down(void) {
    buffer_free(&whole);
    buffer_free(&difference);
    ag_instance_destroy(baseline);
    ag_instance_destroy(receiver);
    stop();
}

TestSuite(state_packed, .init = set_up, .fini = tear_down);

/* Checks that a refusal changes no byte. The copy is exact, so that ASan sees a read past its end. */
static ag_status unpack(ag_instance *instance, const ag_instance *from, const char *bytes, size_t size) {
    buffer before = {0};
    buffer_append(&before, instance, ag_instance_size(ag_instance_graph(instance)));
    char *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    const ag_status status = ag_instance_unpack(instance, from, memcpy(copy, bytes, size), size);
    if (status != AG_OK) cr_assert_not(memcmp(before.bytes, instance, before.size), "a refusal changed the instance");
    free(copy);
    buffer_free(&before);
    return status;
}

Test(state_packed, a_whole_state_tells_which_windows_are_open) {
    cr_assert_eq(unpack(receiver, NULL, whole.bytes, whole.size), AG_OK);
    cr_assert_null(state_difference(receiver, hero.instance));
    cr_assert(ag_is_window_open(receiver, AG_BASE_LAYER, ag_find_event_name(hero.graph, "hitbox")));
}

Test(state_packed, a_whole_state_ignores_a_baseline) {
    cr_assert_eq(unpack(receiver, receiver, whole.bytes, whole.size), AG_OK);
    cr_assert_null(state_difference(receiver, hero.instance));
}

Test(state_packed, a_difference_leaves_its_baseline_alone_unless_that_is_the_instance) {
    cr_assert_eq(unpack(receiver, baseline, difference.bytes, difference.size), AG_OK);
    cr_assert_null(state_difference(receiver, hero.instance));
    cr_assert_eq(unpack(baseline, baseline, difference.bytes, difference.size), AG_OK);
    cr_assert_null(state_difference(baseline, hero.instance));
}

Test(state_packed, a_difference_needs_its_own_baseline) {
    cr_assert_eq(unpack(receiver, NULL, difference.bytes, difference.size), AG_ERROR_WRONG_BASELINE);
    cr_assert_eq(unpack(receiver, receiver, difference.bytes, difference.size), AG_ERROR_WRONG_BASELINE);
    ag_set_int(baseline, variable_id("count"), 1);
    cr_assert_eq(unpack(receiver, baseline, difference.bytes, difference.size), AG_ERROR_WRONG_BASELINE);
}

static void assert_status_in(const char *text, uint32_t max_playbacks, ag_status expected) {
    ag_graph *graph =
        ag_graph_load_memory(text, strlen(text), &(ag_load_options){.max_playbacks = max_playbacks}, NULL);
    ag_instance *other = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    cr_assert_eq(ag_update(other, 0.5F, output), AG_OK);
    cr_assert_eq(unpack(other, other, difference.bytes, difference.size), expected, "%s", text);
    cr_assert_eq(unpack(other, NULL, whole.bytes, whole.size), expected, "%s", text);
    cr_assert_eq(unpack(other, baseline, whole.bytes, whole.size), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_instance_pack(other, baseline, NULL, 0, &(size_t){0}), AG_ERROR_WRONG_GRAPH);
    ag_output_destroy(output);
    ag_instance_destroy(other);
    ag_graph_destroy(graph);
}

Test(state_packed, only_the_same_graph_takes_it) {
    assert_status_in("// loaded again\n" GRAPH("1.0", ""), 0, AG_OK);
    assert_status_in(GRAPH("1", ", more: {}"), 0, AG_ERROR_WRONG_GRAPH);
    assert_status_in(GRAPH("1.5", ""), 0, AG_ERROR_WRONG_GRAPH);
    assert_status_in(GRAPH("1", ""), 2, AG_ERROR_WRONG_GRAPH);
}

Test(state_packed, a_buffer_that_is_too_small_is_left_alone) {
    char room[256] = {0};
    size_t size = 0;
    cr_assert_eq(ag_instance_pack(hero.instance, NULL, room, whole.size - 1, &size), AG_ERROR_NO_ROOM);
    cr_assert_eq(size, whole.size);
    for (size_t i = 0; i < sizeof room; i++) cr_assert_eq(room[i], 0);
}

Test(state_packed, the_bytes_do_not_depend_on_the_buffer) {
    const size_t capacity = ag_max_packed_size(hero.graph);
    buffer room = {0};
    buffer_repeat(&room, "\xFF", capacity + 1);
    size_t size = 0;
    cr_assert_eq(ag_instance_pack(hero.instance, NULL, room.bytes + 1, capacity, &size), AG_OK);
    cr_assert_eq(size, whole.size);
    cr_assert_not(memcmp(room.bytes + 1, whole.bytes, size));
    cr_assert_eq(room.bytes[size + 1], '\xFF');
    buffer_free(&room);
}

Test(state_packed, null_pointers_are_refused) {
    size_t size = 0;
    cr_assert_eq(ag_instance_pack(NULL, NULL, NULL, 0, &size), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_instance_pack(receiver, NULL, NULL, 100, &size), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_instance_pack(receiver, NULL, NULL, 0, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_instance_unpack(NULL, NULL, whole.bytes, whole.size), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_instance_unpack(receiver, NULL, NULL, 100), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_instance_unpack(receiver, NULL, NULL, 0), AG_ERROR_DAMAGED_STATE);
    cr_assert_eq(ag_max_packed_size(NULL), 0);
}

static void flip(buffer *state, size_t bit) { state->bytes[bit / 8] = (char)(state->bytes[bit / 8] ^ 1 << bit % 8); }

static void assert_damage_is_refused(buffer *state) {
    for (size_t bit = 0; bit < 8 * state->size; bit++) {
        flip(state, bit);
        cr_assert_eq(unpack(receiver, baseline, state->bytes, state->size), AG_ERROR_DAMAGED_STATE, "bit %zu", bit);
        flip(state, bit);
    }
    for (size_t size = 0; size <= state->size + 1; size++)
        if (size != state->size)
            cr_assert_eq(unpack(receiver, baseline, state->bytes, size), AG_ERROR_DAMAGED_STATE, "size %zu", size);
}

Test(state_packed, damage_to_any_bit_and_any_other_length_are_refused) {
    assert_damage_is_refused(&whole);
    assert_damage_is_refused(&difference);
}

Test(state_packed, a_saved_state_is_not_a_packed_one) {
    buffer saved = saved_state(hero.instance);
    cr_assert_eq(unpack(receiver, NULL, saved.bytes, saved.size), AG_ERROR_DAMAGED_STATE);
    cr_assert_eq(ag_instance_restore(receiver, whole.bytes, whole.size, NULL), AG_ERROR_DAMAGED_STATE);
    buffer_free(&saved);
}

static void fix_checksum(buffer *state) {
    ag_seal_packed_state(hero.graph, NULL, (uint8_t *)state->bytes, state->size - AG_PACKED_TRAILER_BYTES);
}

Test(state_packed, a_later_version_is_told_from_damage) {
    whole.bytes[0]++;
    fix_checksum(&whole);
    cr_assert_eq(unpack(receiver, NULL, whole.bytes, whole.size), AG_ERROR_NEWER_STATE);
}

static void assert_plays_soundly(void) {
    cr_assert_leq(float_value("speed"), 5);
    cr_assert_leq((uint32_t)int_value("count"), 9);
    step(0.125);
    cr_assert_lt(weight_of("walk") + weight_of("limp") + weight_of("jab"), 1.001);
    for (size_t i = 0; i < sample_count(); i++) cr_assert(isfinite(sample_at(i).delta));
}

Test(state_packed, wrong_bits_under_a_right_checksum_are_refused_or_harmless) {
    size_t refused = 0;
    for (size_t bit = (size_t)8 * AG_PACKED_HEADER_BYTES; bit < 8 * (whole.size - AG_PACKED_TRAILER_BYTES); bit++) {
        flip(&whole, bit);
        fix_checksum(&whole);
        if (unpack(hero.instance, NULL, whole.bytes, whole.size) == AG_OK)
            assert_plays_soundly();
        else
            refused++;
        flip(&whole, bit);
    }
    cr_assert_gt(refused, 100);
}
