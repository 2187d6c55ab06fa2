/* Checking an object against a table of keys. */
#include "json/keys.h"
#include "json/parsed.h"

enum { NAME, CURVE, LIFETIME, TIME, SCALE, SPEED, OFFSET, VALUE, FRAMES, META };

static const char *const curves[] = {"linear", "smooth", NULL}, *const forever[] = {"forever", NULL};
static const ag_key keys[] = {
    [NAME] = {.name = "name", .help = "what it is called", .types = AG_JSON_TEXT, .required = true},
    [CURVE] = {.name = "curve", .types = AG_JSON_TEXT, .words = curves},
    [LIFETIME] = {.name = "lifetime", .types = AG_JSON_NUMBER | AG_JSON_TEXT, .words = forever},
    [TIME] = {.name = "time", .types = AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE},
    [SCALE] = {.name = "scale", .types = AG_JSON_NUMBER, .range = AG_POSITIVE},
    [SPEED] = {.name = "speed", .types = AG_JSON_NUMBER, .range = AG_NOT_ZERO},
    [OFFSET] = {.name = "offset", .types = AG_JSON_NUMBER, .range = AG_BELOW_ONE},
    [VALUE] = {.name = "value", .types = AG_JSON_NUMBER, .range = AG_WHOLE},
    [FRAMES] = {.name = "frames", .types = AG_JSON_NUMBER, .range = AG_COUNTING},
    [META] = {.name = "meta", .types = AG_JSON_ANYTHING},
};
static ag_fields fields;

static void read_thing(ag_reporter *reporter, const cJSON *root) {
    ag_read_fields(reporter, root, &(ag_key_table){"a thing", keys, COUNT(keys), NULL}, &fields);
}

TestSuite(keys, .fini = forget);

Test(keys, names_and_types) {
    static const mistake mistakes[] = {
        {"^[]", "wrong-type", "a thing must be an object, not a list"},
        {"^{}", "missing-key", "a thing needs 'name': what it is called"},
        {"{ ^nmae: 'a' }", "unknown-key", "did you mean 'name'?"},
        {"{ name: 'a', ^colour: 1 }", "unknown-key", "a thing has no key 'colour' ["},
        {"{ name: ^null }", "wrong-type", "'name' must be text, not null"},
        {"{ name: 'a', lifetime: ^true }", "wrong-type", "a number or text, not a bool"},
        {"{ name: 'a', curve: ^'smoth' }", "out-of-range", "'linear' or 'smooth', not 'smoth'; did you mean 'smooth'?"},
        {"{ name: 'a', lifetime: ^'soon' }", "wrong-type", "a number or 'forever'"},
    };
    expect_parse_mistakes(mistakes, COUNT(mistakes), read_thing);
}

Test(keys, ranges_at_their_edges) {
    static const mistake mistakes[] = {
        {"{ name: '', time: 0, scale: 1e-30, speed: -1, offset: 0, value: -2147483648, frames: 0, meta: 1e99 }", "",
         NULL},
        {"{ name: '', time: 3.4028235e38, offset: 0.999, value: 2147483647 }", "", NULL},
        {"{ name: '', time: ^-1e-9, scale: ^0 }", "out-of-range out-of-range", NULL},
        {"{ name: '', scale: ^1e-60, speed: ^-1e-60 }", "out-of-range out-of-range", NULL},
        {"{ name: '', time: ^3.5e38, speed: ^-1e999 }", "out-of-range out-of-range", "32-bit float"},
        {"{ name: '', offset: ^1, frames: ^-1 }", "out-of-range out-of-range", NULL},
        {"{ name: '', value: ^2147483648, frames: ^1.5 }", "out-of-range wrong-type", "a whole number"},
    };
    expect_parse_mistakes(mistakes, COUNT(mistakes), read_thing);
}

Test(keys, a_wrong_value_is_given_but_absent) {
    const mistake wrong_time = {"{ name: 'a', time: ^'late', curve: 'smooth', speed: 2 }", "wrong-type", NULL};
    expect_parse_mistakes(&wrong_time, 1, read_thing);
    cr_assert(ag_is_given(&fields, TIME));
    cr_assert(!fields.values[TIME]);
    cr_assert(!ag_is_given(&fields, SCALE));
    cr_assert_eq(ag_number_or(fields.values[TIME], 7), 7);
    cr_assert_eq(ag_number_or(fields.values[SPEED], 7), 2);
    cr_assert_eq(ag_word_or(fields.values[CURVE], curves, 0), 1);
}
