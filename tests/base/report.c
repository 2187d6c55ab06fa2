/* Gathering diagnostics, and the report that they become. */
#include "base/report.h"
#include "base/utf8.h"
#include "support/allocator.h"
#include "support/report_assert.h"

#include <criterion/criterion.h>
#include <string.h>

static ledger counts;
static ag_memory memory;
static ag_reporter reporter;
static ag_report *report;

static void set_up(void) {
    memory = (ag_memory){.allocator = ledger_allocator(&counts)};
    reporter = ag_reporter_start(&memory);
}

static void tear_down(void) {
    ag_report_destroy(report);
    REQUIRE(counts.live_blocks == 0);
}

static bool finish(const char *text) { return ag_reporter_finish(&reporter, "hero.json", text, strlen(text), &report); }

TestSuite(report, .init = set_up, .fini = tear_down);

Test(report, lists_diagnostics_by_place) {
    ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "nowhere");
    ag_diagnose(&reporter, AG_CODE_NO_EFFECT, 5, "first of %d", 2);
    ag_diagnose(&reporter, AG_CODE_WRONG_TYPE, 5, "second");
    ag_diagnose(&reporter, AG_CODE_SYNTAX, 0, "start");
    cr_assert_not(finish("abc\ndef"));
    cr_assert_str_eq(ag_report_text(report), "hero.json:1:1: error: start [syntax]\n"
                                             "hero.json:2:2: warning: first of 2 [no-effect]\n"
                                             "hero.json:2:2: error: second [wrong-type]\n"
                                             "hero.json: error: nowhere [bad-option]\n");
    size_t count = 0;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    cr_assert_eq(count, 4);
    cr_assert_str_eq(diagnostics[1].file, "hero.json");
    cr_assert_str_eq(diagnostics[1].message, "first of 2");
    cr_assert_eq(diagnostics[1].severity, AG_SEVERITY_WARNING);
    cr_assert_eq(diagnostics[3].line, 0);
    cr_assert_eq(diagnostics[3].column, 0);
}

Test(report, warnings_alone_are_a_success) {
    ag_diagnose(&reporter, AG_CODE_NO_EFFECT, 0, "idle");
    cr_assert(finish("{}"));
}

Test(report, counts_characters_and_every_kind_of_line_end) {
    static const char text[] = "a\r\nb\rc\n\xC3\xA9\xF0\x9F\x98\x80z";
    ag_place place = AG_FIRST_PLACE;
    ag_place_advance(&place, text, sizeof text - 1, 3);
    cr_assert_eq(place.line, 2);
    cr_assert_eq(place.column, 1);
    ag_place_advance(&place, text, sizeof text - 1, sizeof text - 2);
    cr_assert_eq(place.line, 4);
    cr_assert_eq(place.column, 3);
    ag_place_advance(&place, text, sizeof text - 1, 1000);
    cr_assert_eq(place.line, 4);
    cr_assert_eq(place.column, 4);
}

Test(report, a_message_stays_on_its_line) {
    ag_diagnose(&reporter, AG_CODE_SYNTAX, 0, "'%s'", "a\nb\x1B");
    finish("{}");
    cr_assert_str_eq(ag_report_text(report), "hero.json:1:1: error: 'a\\nb\\u001b' [syntax]\n");
}

Test(report, a_long_message_is_cut_between_characters) {
    buffer name = {0};
    buffer_repeat(&name, "\xE2\x82\xAC", 5000);
    ag_diagnose(&reporter, AG_CODE_SYNTAX, 0, "%s", name.bytes);
    buffer_free(&name);
    finish("{}");
    const char *text = ag_report_text(report);
    cr_assert_lt(strlen(text), 5000);
    cr_assert(ag_utf8_is_valid(text, strlen(text)));
    cr_assert(strstr(text, "... [syntax]"));
}

Test(report, a_limit_is_the_last_word) {
    ag_diagnose(&reporter, AG_CODE_LIMIT, 0, "too much");
    cr_assert(ag_reporter_stopped(&reporter));
    ag_diagnose(&reporter, AG_CODE_SYNTAX, 0, "later");
    finish("{}");
    cr_assert_eq(count_code(report, "syntax"), 0);
}

Test(report, a_flood_of_warnings_hides_no_error) {
    for (int i = 0; i < 1200; i++) ag_diagnose(&reporter, AG_CODE_NO_EFFECT, 0, "idle");
    for (int i = 0; i < 1200; i++) ag_diagnose(&reporter, AG_CODE_SYNTAX, 0, "wrong");
    finish("{}");
    cr_assert_eq(count_code(report, "no-effect"), 1000);
    cr_assert_eq(count_code(report, "syntax"), 1000);
    cr_assert_eq(count_code(report, "limit"), 1);
    cr_assert_not_null(strstr(ag_report_text(report), "200 more warnings"));
}

Test(report, a_flood_of_warnings_does_not_hide_that_more_may_be_missing) {
    for (int i = 0; i < 1200; i++) ag_diagnose(&reporter, AG_CODE_NO_EFFECT, 0, "idle");
    ag_diagnose(&reporter, AG_CODE_NOT_CHECKED, 1, "the rest");
    finish("{}");
    cr_assert_eq(count_code(report, "not-checked"), 1);
}

Test(report, without_memory_says_so) {
    counts = (ledger){.failing_request = 1, .keeps_failing = true};
    ag_diagnose(&reporter, AG_CODE_NO_EFFECT, 0, "idle");
    cr_assert_not(finish("{}"));
    cr_assert_eq(count_code(report, "out-of-memory"), 1);
}

Test(report, null_is_empty) {
    size_t count = 1;
    cr_assert_str_eq(ag_report_text(NULL), "");
    cr_assert_null(ag_report_diagnostics(NULL, &count));
    cr_assert_eq(count, 0);
}
