/* What people type or paste in place of the right thing gets a message that names the cause. */
#include "support/report_assert.h"

#include <criterion/criterion.h>
#include <string.h>

#define NO_BREAK "\xC2\xA0"
#define MINUS "\xE2\x88\x92"
#define CLIP(text) "{ clips: { a: " text " }, nodes: { a: { motion: 'a' } } }"
#define TREE(text) "{ variables: { x: 0 }, nodes: { a: { motion: { motions: ['a', 'b'], " text " } } } }"
#define WHEN(text)                                                      \
    "{ variables: { speed: 0, armed: true }, nodes: { a: {}, b: {} }, " \
    "transitions: [{ from: 'a', to: 'b', when: ^'" text "' }] }"

Test(near_misses, values) {
    static const mistake mistakes[] = {
        {CLIP("^None"), "syntax", "leave the key out"},
        {CLIP("^NaN"), "syntax", "finite"},
        {CLIP("^-Infinity"), "syntax", "'-Infinity' is no value (a number must be finite)"},
        {CLIP("{ duration: 1, loop: ^yes }"), "syntax", "true or false"},
        {CLIP("{ duration: 1, loop: ^'False' }"), "wrong-type", "in lower case"},
        {CLIP("{ duration: 1, loop: ^'false' }"), "wrong-type", "take away the quotes"},
        {CLIP("{ duration: 1, loop: ^'1' }"), "wrong-type", "not text ["},
        {CLIP("^'1.5'"), "wrong-type", "take away the quotes"},
        {CLIP("^" MINUS "1"), "syntax", "is U+2212"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(near_misses, text_that_would_be_misread) {
    static const mistake mistakes[] = {
        {"{ sheets: { s: { image: ^'art\\run.png', size: [8, 8], grid: [1, 1] } }, nodes: { a: {} } }", "out-of-range",
         "with '/'"},
        {"{ model: ^'art\\new.glb', nodes: { a: { motion: 'a' } } }", "out-of-range", "with '/'"},
        {CLIP("{ duration: 1, // once^\xE2\x80\xA8 loop: false,\n }"), "syntax", "invisible"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(near_misses, decimal_commas) {
    static const mistake mistakes[] = {
        {CLIP("1^,5"), "syntax", "decimal comma"},
        {CLIP("^'1,5'"), "wrong-type", "decimal comma"},
        {CLIP("{ frames: [0, 1], frameDuration: ^[0,1, 0,2] }"), "wrong-type", "decimal comma"},
        {TREE("argument: 'x', thresholds: ^[0, 1,5]"), "bad-blend", "decimal comma"},
        {TREE("argument: 'x', thresholds: [0, 1^,05]"), "syntax", "decimal comma"},
        {TREE("argument: 'x', thresholds: ^[0, 1, 5]"), "bad-blend", "3 for 2 ["},
        {TREE("algorithm: 'freeform-cartesian', argument: ['x', 'x'], thresholds: [[0, 0], ^[0,5, 1]]"), "wrong-type",
         "decimal comma"},
        {WHEN("speed > 0,5"), "bad-condition", "decimal point"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(near_misses, conditions) {
    static const mistake mistakes[] = {
        {WHEN("True"), "unknown-variable", "in lower case"},
        {WHEN("speed" NO_BREAK "> 1"), "unknown-variable", "invisible character here, U+00A0"},
        {WHEN("speed > 1" NO_BREAK "&& armed"), "bad-condition", "invisible character here, U+00A0"},
        {WHEN("speed \xE2\x89\xA5 1"), "bad-condition", "is U+2265"},
        {WHEN("speed > " MINUS "1"), "unknown-variable", "is U+2212"},
        {WHEN("\xE2\x80\x98"
              "armed\xE2\x80\x99"),
         "unknown-variable", "is U+2018"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(near_misses, a_stray_character_is_named) {
    static const mistake mistakes[] = {
        {"{ ^nodes\xEF\xBC\x9A{ a: {} } }", "syntax", "'\xEF\xBC\x9A' is U+FF1A"},
        {"{ nodes: { a: {}^\xEF\xBC\x8C\xE6\xAD\xA9: {} } }", "syntax", "is U+FF0C"},
        {"{ nodes: {^\xE3\x80\x80idle: {} } }", "syntax", "invisible character here, U+3000"},
        {"{ nodes: { a: { next: ^'\xD1\x85\xD0\xBE\xD0\xB4' } } }", "unknown-node", "\xD0\xB4' [unknown-node]"},
        {"{ nodes: { ^\xC2\xAB"
         "a\xC2\xBB: {} } }",
         "syntax", "is U+00AB"},
        {"{ nodes: { a: { motion: ^\"a\xE2\x80\x9D } } }", "syntax", "is U+201D"},
        {"{ nodes: { a: { ^'motion\xE2\x80\x8B': 'a' } } }", "unknown-key", "invisible"},
        {"{ nodes: { caf\xC3\xA9: {}, b: { next: ^'cafe\xCC\x81' } } }", "unknown-node", "is U+0301"},
        {"{ variables: { x: { type: ^'float" NO_BREAK "' } }, nodes: { a: {} } }", "out-of-range",
         "invisible character here, U+00A0"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(near_misses, names_may_hold_characters_outside_ascii) {
    static const char text[] = "{ /* Heading\n=======\n*/ variables: { True: true, l\xE2\x80\x8C"
                               "b: 0 },"
                               "nodes: { 'l\xE2\x80\x99"
                               "a': {}, b\xE2\x80\x93"
                               "c: {} }, transitions: "
                               "[{ from: 'l\xE2\x80\x99"
                               "a', to: 'b\xE2\x80\x93"
                               "c', when: 'True && l\xE2\x80\x8C"
                               "b > 1' }] }";
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), NULL, NULL);
    cr_assert_neq(ag_find_node(graph, AG_BASE_LAYER,
                               "b\xE2\x80\x93"
                               "c"),
                  AG_NONE);
    ag_graph_destroy(graph);
}

Test(near_misses, a_size_that_counts_the_terminator) {
    static const char text[] = "{ nodes: { a: {} } }";
    ag_report *report;
    cr_assert_null(ag_graph_load_memory(text, sizeof text, NULL, &report));
    cr_assert(strstr(ag_report_text(report), "must not count a terminator"), "%s", ag_report_text(report));
    ag_report_destroy(report);
}
