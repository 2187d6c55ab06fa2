/* The bytes of a saved state. Games keep them on disk, so version 1 must stay readable. */
#include "state/format.h"
#include "support/character_assert.h"
#include "support/compare.h"

#include <string.h>

enum { VERSION_AT = 4, CHECKSUM_AT = 12 };

static const char text[] = "{ variables: { x: 0, n: { type: 'int' }, go: { type: 'trigger', lifetime: 1 } },"
                           "  nodes: { a: { motion: 'a' }, b: { motion: 'b' } } }";

/* clang-format off */
static const uint8_t version_1[] = {
    'A', 'G', 'S', 'T',  1, 0, 0, 0,  139, 0, 0, 0,  0x81, 0x1E, 0xB4, 0xCA,
    4, 0, 0, 0, /* the next playback */
    3, 0, 0, 0, /* variables */
    'x', 0,  0,  0, 0, 0xC0, 0x3F,  0, 0, 0xC0, 0x3F,
    'n', 0,  1,  0xFE, 0xFF, 0xFF, 0xFF,
    'g', 'o', 0,  3,  1,  0, 0, 0, 0, 0, 0, 0xE8, 0x3F,
    1, 0, 0, 0, /* layers */
    'b', 'a', 's', 'e', 0,  0,
    0, 0, 0, 0, 0, 0, 0xD0, 0x3F,  0, 0, 0, 0, 0, 0, 0xF0, 0x3F,  0, 0, 1, 2, /* a quarter into a fade of 1 s */
    'a', 0,  2, 0, 0, 0,  8,  0, 0, 0x80, 0x3F,  0, 0, 0, 0, 0, 0, 0xE8, 0x3F,  0, 0, 0, 0, 0, 0, 0xE8, 0x3F,
    'b', 0,  3, 0, 0, 0,  0,  0, 0, 0, 0,        0, 0, 0, 0, 0, 0, 0xD0, 0x3F,  0, 0, 0, 0, 0, 0, 0xD0, 0x3F,
};
/* clang-format on */

static void set_up(void) { start(text); }

TestSuite(state_format, .init = set_up, .fini = stop);

Test(state_format, version_1_is_read) {
    cr_assert_eq(ag_instance_restore(hero.instance, version_1, sizeof version_1, NULL), AG_OK);
    cr_assert_eq(float_value("x"), 1.5);
    cr_assert_eq(int_value("n"), -2);
    cr_assert(bool_value("go"));
    step(0.125);
    assert_time("a", 0.875);
    assert_time("b", 0.375);
    assert_weight("b", 0.375);
}

Test(state_format, what_a_graph_does_not_use_takes_a_byte_for_the_whole_and_for_each_layer_and_playback) {
    cr_assert_eq(ag_instance_restore(hero.instance, version_1, sizeof version_1, NULL), AG_OK);
    buffer state = saved_state(hero.instance);
    cr_assert_eq(state.bytes[VERSION_AT], AG_STATE_VERSION);
    cr_assert_eq(state.size, sizeof version_1 + 4);
    buffer_free(&state);
}

Test(state_format, a_later_version_is_told_from_damage) {
    uint8_t bytes[sizeof version_1];
    memcpy(bytes, version_1, sizeof bytes);
    bytes[VERSION_AT] = AG_STATE_VERSION + 1;
    cr_assert_eq(ag_instance_restore(hero.instance, bytes, sizeof bytes, NULL), AG_ERROR_NEWER_STATE);
}

static void fix_checksum(uint8_t *bytes, size_t size) {
    const uint32_t checksum = ag_checksum(bytes + AG_STATE_HEADER_BYTES, size - AG_STATE_HEADER_BYTES);
    for (unsigned i = 0; i < 4; i++) bytes[CHECKSUM_AT + i] = (uint8_t)(checksum >> 8 * i);
}

static bool runs_soundly(void) {
    step(0.125);
    bool sound = weight_of("a") + weight_of("b") < 1.001;
    for (size_t i = 0; i < sample_count(); i++)
        sound = sound && sample_at(i).time >= 0 && sample_at(i).time <= 1 && isfinite(sample_at(i).delta);
    return sound;
}

Test(state_format, weights_that_sum_to_more_than_one_are_refused) {
    uint8_t bytes[sizeof version_1];
    memcpy(bytes, version_1, sizeof bytes);
    bytes[sizeof bytes - 17] = 0x3D; /* b weighs 1/32 */
    fix_checksum(bytes, sizeof bytes);
    cr_assert_eq(ag_instance_restore(hero.instance, bytes, sizeof bytes, NULL), AG_ERROR_DAMAGED_STATE);
}

Test(state_format, wrong_values_under_a_right_checksum_are_refused_or_harmless) {
    static const uint8_t values[] = {0, 1, 2, 3, 8, 9, 16, 0x40, 0x47, 0x7F, 0x80, 0x86, 0xBF, 0xFF};
    size_t refused = 0;
    for (size_t at = AG_STATE_HEADER_BYTES; at < sizeof version_1; at++) {
        for (size_t i = 0; i < COUNT(values); i++) {
            uint8_t bytes[sizeof version_1];
            memcpy(bytes, version_1, sizeof bytes);
            bytes[at] = values[i];
            fix_checksum(bytes, sizeof bytes);
            if (ag_instance_restore(hero.instance, bytes, sizeof bytes, NULL) != AG_OK)
                refused++;
            else
                cr_assert(runs_soundly(), "byte %zu as 0x%02X", at, (unsigned)values[i]);
        }
    }
    cr_assert_gt(refused, 100);
}
