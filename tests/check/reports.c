/* Silencing warnings, and what a report holds beside their messages. */
#include "check/warnings.h"
#include "support/allocator.h"

#include <string.h>

static ag_report *report;
static ag_graph *graph;

static void unload(void) {
    ag_graph_destroy(graph);
    ag_report_destroy(report);
}

static const ag_diagnostic *load(const char *text, ag_load_options options) {
    unload();
    graph = ag_graph_load_memory(text, strlen(text), &options, &report);
    return ag_report_diagnostics(report, NULL);
}

TestSuite(reports, .fini = unload);

#define NEVER(keys) "{ from: 'a', to: 'a', " keys " }"

Test(reports, allow_covers_its_own_part_and_no_more) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [" NEVER("when: ^false") "," NEVER(
             "when: false, allow: 'never-true'") "," NEVER("when: ^false") "] }"},
        {.marked = GRAPH ABC "transitions: [" NEVER("allow: ['dead-end', 'never-true'], when: false") "] }"},
        {.marked = GRAPH ABC "transitions: [" NEVER("allow: 'dead-end', when: ^false") "] }"},
        {.marked = GRAPH ABC "transitions: [" NEVER("when: false") "], allow: 'never-true' }"},
        {.marked = GRAPH "nodes: { g: { allow: 'never-true', " ABC
                         "transitions: [" NEVER("when: false") "] }, a: {} },"
                                                               "transitions: [" NEVER("when: ^false") "] }"},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(reports, only_a_warning_can_be_allowed) {
    static const mistake cases[] = {
        {"{ nodes: {}, allow: ^'unknown-key' }", "wrong-type", NULL},
        {"{ nodes: {}, allow: [^'dead-ned'] }", "out-of-range", "did you mean 'dead-end'?"},
        {"{ nodes: { any: { motion: 'a', allow: 'no-effect' } } }", "", NULL},
    };
    expect_mistakes(cases, COUNT(cases));
}

static const char unused[] = "{ variables: { x: 0 }, clips: { a: 1 }, nodes: { any: { speed: 2 } } }";

Test(reports, options_silence_a_whole_load) {
    load(unused, (ag_load_options){.allow = " no-effect, unused-clip,"});
    cr_assert_str_eq(ag_report_text(report),
                     "<memory>:1:16: warning: nothing reads the variable 'x' [unused-variable]\n");
    load(unused, (ag_load_options){.skip_checks = true});
    cr_assert_eq(count_code(report, "no-effect"), 1);
    cr_assert_eq(count_code(report, "unused-variable"), 0);
    cr_assert_str_eq(load(unused, (ag_load_options){.allow = "syntax"})->code, "bad-option");
    cr_assert_null(graph);
}

Test(reports, allowed_warnings_take_no_room_from_others) {
    buffer text = {0};
    buffer_printf(&text, "{ nodes: {}, variables: {");
    for (int i = 0; i < 2300; i++)
        buffer_printf(&text, "v%d: { type: 'int', allow: [%s] },", i, i < 1200 ? "'unused-variable'" : "");
    buffer_printf(&text, "} }");
    cr_assert_not_null(strstr(load(text.bytes, (ag_load_options){0})->message, "'v1200'"));
    cr_assert_eq(ag_report_left_out(report), 100);
    buffer_free(&text);
}

Test(reports, a_warning_has_its_ids_its_line_and_its_note) {
    const ag_diagnostic *found = load("{ variables: { lives: { type: 'int', min: 0 } }, nodes: { a: {}, b: {} },\r\n"
                                      "transitions: [{ from: 'a', to: 'b', when: 'lives < 0' }] }",
                                      (ag_load_options){0});
    cr_assert_eq(found[0].node, ag_find_node(graph, AG_BASE_LAYER, "b"));
    cr_assert_eq(found[0].transition, AG_NONE);
    cr_assert_eq(found[1].node, AG_NONE);
    cr_assert_eq(found[1].transition, 0);
    cr_assert_str_eq(found[1].excerpt, "transitions: [{ from: 'a', to: 'b', when: 'lives < 0' }] }");
    cr_assert_str_eq(found[1].excerpt + found[1].excerpt_offset, "'lives < 0' }] }");
    const ag_diagnostic *note = found[1].related;
    cr_assert_not_null(note);
    cr_assert_eq(note->severity, AG_SEVERITY_NOTE);
    cr_assert_eq(note->line, 1);
    cr_assert_eq(note->column, 16);
    cr_assert_null(note->related);
    cr_assert_str_eq(note->message, "'lives' is an int, at least 0");
}

Test(reports, a_repeated_key_points_to_the_first_in_a_line_that_is_cut) {
    buffer text = {0};
    buffer_printf(&text, "{ nodes: {}, description: '");
    buffer_repeat(&text, "\xE2\x82\xAC", 200);
    buffer_printf(&text, "', nodes: {} }");
    const ag_diagnostic *found = load(text.bytes, (ag_load_options){0});
    buffer_free(&text);
    cr_assert_eq(strncmp(found->excerpt, "...\xE2", 4), 0);
    cr_assert_str_eq(found->excerpt + found->excerpt_offset, "nodes: {} }");
    cr_assert_eq(found->related->column, 3);
    cr_assert_not_null(strstr(found->related->excerpt, "\xAC..."));
}

/* More pigeons than holes: never true, but slow to prove. The condition stands between two parts of `transitions`. */
static buffer with_pigeonholes(const char *before, const char *after) {
    enum { HOLES = 6 };
    buffer text = {0};
    buffer_printf(&text, "{ nodes: { a: {}, b: {} }, variables: { x: 0,");
    for (unsigned i = 0; i <= HOLES; i++) buffer_printf(&text, "v%u: { type: 'int', min: 1, max: %d },", i, HOLES);
    buffer_printf(&text, "}, transitions: [%strue", before);
    for (unsigned i = 0; i <= HOLES; i++)
        for (unsigned j = 0; j < i; j++) buffer_printf(&text, " && v%u != v%u", i, j);
    buffer_printf(&text, "%s] }", after);
    return text;
}

Test(reports, a_transition_is_unchecked_if_one_of_its_sources_is) {
    buffer text =
        with_pigeonholes("{ from: 'a', to: 'exit', when: '!(", ")' }, { from: ['a', 'b'], to: 'b', when: 'x > 0' }");
    load(text.bytes, (ag_load_options){.check_budget = 1, .allow = "instant-loop"});
    cr_assert_eq(count_code(report, "not-checked"), 1);
    cr_assert_eq(count_code(report, "unreachable-node"), 0);
    load(text.bytes, (ag_load_options){.check_budget = 1000, .allow = "instant-loop"});
    cr_assert_eq(count_code(report, "not-checked"), 0);
    cr_assert_eq(count_code(report, "unreachable-node"), 1);
    buffer_free(&text);
}

Test(reports, past_the_budget_it_says_so_and_goes_on) {
    buffer text = with_pigeonholes("{ from: 'a', to: 'b', exitTime: 1, when:\n'",
                                   "' },\n{ from: 'a', to: 'a', when: 'x > 1 && x < 0' }");
    load(text.bytes, (ag_load_options){.check_budget = 1});
    cr_assert_not_null(
        strstr(ag_report_text(report),
               ":2:1: warning: the budget ran out before this condition could be checked for 'never-true'"),
        "%s", ag_report_text(report));
    cr_assert_eq(count_code(report, "never-true"), 1);
    cr_assert_eq(count_code(report, "unreachable-node"), 0);
    load(text.bytes, (ag_load_options){.check_budget = 1000});
    cr_assert_eq(count_code(report, "never-true"), 2, "%s", ag_report_text(report));
    cr_assert_eq(count_code(report, "unreachable-node"), 1, "%s", ag_report_text(report));
    cr_assert_eq(count_code(report, "not-checked"), 0, "%s", ag_report_text(report));
    buffer_free(&text);
}

Test(reports, each_allocation_may_fail) {
    static const char text[] =
        GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " LOOP
              ", g: { nodes: { u: { motion: 'loop', next: 'exit' } } } }, transitions: ["
              "{ from: 'a', to: 'b', when: 'go' }, { from: 'a', to: 'c', when: 'go && p' }, { from: 'a', to: 'g', "
              "when: 'x < y || q' },"
              "{ from: 'g/u', to: 'a', when: 'y < z' }, { from: 'c', to: 'a', when: 'unit > 2' }] }";
    for (size_t failing = 1;; failing++) {
        ledger memory = {.failing_request = failing};
        const bool failed =
            !strcmp(load(text, (ag_load_options){.allocator = ledger_allocator(&memory)})->code, "out-of-memory");
        cr_assert_eq(failed, graph == NULL);
        if (!failed) {
            cr_assert_lt(memory.requests, failing);
            cr_assert_gt(count_code(report, "instant-loop"), 0);
            cr_assert_gt(count_code(report, "shadowed-transition"), 0);
        }
        load("{}", (ag_load_options){0});
        cr_assert_eq(memory.live_blocks, 0);
        if (!failed) break;
    }
}
