/* Compares the diagnostics of a report with the marks in a text. */
#include "support/report_assert.h"

#include "support/allocator.h"

#include <criterion/criterion.h>
#include <string.h>

buffer without_marks(const char *marked) {
    buffer text = {0};
    buffer_extend(&text, 0);
    for (const char *at = marked; *at; at++)
        if (*at != '^') buffer_append(&text, at, 1);
    return text;
}

size_t count_code(const ag_report *report, const char *code) {
    size_t count = 0, found = 0;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++) found += !strcmp(diagnostics[i].code, code);
    return found;
}

static void list_marks(buffer *list, const mistake *expected) {
    const char *codes = expected->codes;
    unsigned line = 1, column = 1;
    for (const char *at = expected->marked; *at; at++) {
        if (*at == '^') {
            const size_t length = strcspn(codes, " ");
            buffer_printf(list, " %.*s at %u:%u", (int)length, codes, line, column);
            codes += length + (codes[length] == ' ');
        } else if (*at == '\n') {
            line++;
            column = 1;
        } else {
            column += ((unsigned char)*at & 0xC0) != 0x80;
        }
    }
    REQUIRE(!*codes);
}

static void list_diagnostics(buffer *list, const ag_report *report) {
    size_t count = 0;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (const ag_diagnostic *it = diagnostics; count--; it++)
        buffer_printf(list, " %s at %u:%u", it->code, (unsigned)it->line, (unsigned)it->column);
}

void expect_report(const ag_report *report, const mistake *expected) {
    buffer wanted = {0}, found = {0};
    buffer_extend(&wanted, 0);
    buffer_extend(&found, 0);
    list_marks(&wanted, expected);
    list_diagnostics(&found, report);
    const char *text = ag_report_text(report);
    cr_expect_str_eq(found.bytes, wanted.bytes, "%s\nexpected:%s\n%s", expected->marked, wanted.bytes, text);
    if (expected->says) cr_expect_not_null(strstr(text, expected->says), "expected \"%s\" in %s", expected->says, text);
    buffer_free(&wanted);
    buffer_free(&found);
}

static bool has_error(const ag_report *report) {
    size_t count = 0;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++)
        if (diagnostics[i].severity == AG_SEVERITY_ERROR) return true;
    return false;
}

static void expect_mistake(const mistake *expected) {
    ledger memory = {0};
    buffer text = without_marks(expected->marked);
    ag_report *report = NULL;
    const ag_load_options options = {.allocator = ledger_allocator(&memory), .skip_checks = true};
    ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, &options, &report);
    buffer_free(&text);
    expect_report(report, expected);
    cr_expect_eq(graph == NULL, has_error(report), "%s", expected->marked);
    ag_graph_destroy(graph);
    ag_report_destroy(report);
    cr_expect_eq(memory.live_blocks, 0, "a leak in %s", expected->marked);
}

void expect_mistakes(const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) expect_mistake(&mistakes[i]);
}
