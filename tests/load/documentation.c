/* docs/diagnostics.md has an entry for each code, and its examples give what it says. */
#include "base/codes.h"
#include "support/report_assert.h"

#include <criterion/criterion.h>
#include <string.h>

#define CODE_NAME(id, name, severity) name,
static const char *const codes[] = {AG_CODES(CODE_NAME)};
/* No graph alone gives these, so their examples are in words. */
static const ag_code from_calls[] = {
    AG_CODE_UNREADABLE,          AG_CODE_BAD_OPTION,      AG_CODE_OUT_OF_MEMORY,
    AG_CODE_BAD_STATE,           AG_CODE_STATE_DROPPED,   AG_CODE_NOT_CHECKED,
    AG_CODE_UNKNOWN_LAYER,       AG_CODE_UNKNOWN_EVENT,   AG_CODE_UNKNOWN_FORMAT,
    AG_CODE_NOT_IMPORTED,        AG_CODE_ADJUSTED,        AG_CODE_UNKNOWN_JOINT,
    AG_CODE_BAD_MODEL,           AG_CODE_BAD_REFERENCE,   AG_CODE_UNSUPPORTED_EXTENSION,
    AG_CODE_DUPLICATE_ANIMATION, AG_CODE_UNMATCHED_JOINT, AG_CODE_UNKNOWN_VARIANT,
    AG_CODE_BROKEN_RULE,         AG_CODE_MISSING_IMAGE,   AG_CODE_IMAGE_MISMATCH,
    AG_CODE_LOOP_SEAM,           AG_CODE_POSE_JUMP,       AG_CODE_FOOT_SLIDE};
static buffer page;

static void read_page(void) { page = buffer_from_file("docs/diagnostics.md"); }
static void free_page(void) { buffer_free(&page); }

TestSuite(documentation, .init = read_page, .fini = free_page);

/* The text from `opening` up to `closing` or the end. Its bytes are NULL if there is no `opening`. */
static buffer between(const char *text, const char *opening, const char *closing) {
    buffer part = {0};
    const char *start = strstr(text, opening);
    if (!start) return part;
    start += strlen(opening);
    const char *end = strstr(start, closing);
    buffer_append(&part, start, end ? (size_t)(end - start) : strlen(start));
    return part;
}

static buffer entry_of(const char *code) {
    char heading[64];
    snprintf(heading, sizeof heading, "\n### `%s`\n", code);
    buffer entry = between(page.bytes, heading, "\n##");
    cr_assert_not_null(entry.bytes, "no entry for %s", code);
    return entry;
}

Test(documentation, has_an_entry_for_each_code_and_no_others) {
    for (size_t i = 0; i < COUNT(codes); i++) {
        buffer entry = entry_of(codes[i]);
        const bool has_example = strstr(entry.bytes, "```jsonc") || strstr(entry.bytes, "Example:");
        cr_expect(has_example, "%s needs an example and a cure", codes[i]);
        cr_expect(strstr(entry.bytes, "Cure:"), "%s needs an example and a cure", codes[i]);
        buffer_free(&entry);
    }
    size_t entries = 0;
    for (const char *at = page.bytes; (at = strstr(at, "\n### ")); at++) entries++;
    cr_assert_eq(entries, COUNT(codes));
}

static void check_example(const char *code, const buffer *entry) {
    buffer example = between(entry->bytes, "```jsonc\n", "```"), printed = between(entry->bytes, "```text\n", "```");
    cr_assert(example.bytes, "%s needs a graph and its report", code);
    cr_assert(printed.bytes, "%s needs a graph and its report", code);
    ag_report *report = NULL;
    ag_graph_destroy(
        ag_graph_load_memory(example.bytes, example.size, &(ag_load_options){.file_name = "hero.json"}, &report));
    cr_expect_gt(count_code(report, code), 0, "the example of %s gives: %s", code, ag_report_text(report));
    cr_expect_str_eq(printed.bytes, ag_report_text(report), "the example of %s gives: %s", code,
                     ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(&example);
    buffer_free(&printed);
}

static bool comes_from_a_call(size_t code) {
    for (size_t i = 0; i < COUNT(from_calls); i++)
        if (from_calls[i] == code) return true;
    return false;
}

Test(documentation, each_example_gives_its_code_and_the_report_shown) {
    for (size_t i = 0; i < COUNT(codes); i++) {
        if (comes_from_a_call(i)) continue;
        buffer entry = entry_of(codes[i]);
        check_example(codes[i], &entry);
        buffer_free(&entry);
    }
}
