/* Lays out diagnostics as compilers do. */
#include "diagnostics.h"

#include "base/codes.h"
#include "base/report.h"
#include "paths.h"

#include <string.h>

enum { TAB_COLUMNS = 4 };

static const struct {
    const char *name;
    text_style style;
} severities[] = {[AG_SEVERITY_ERROR] = {"error", STYLE_ERROR},
                  [AG_SEVERITY_WARNING] = {"warning", STYLE_WARNING},
                  [AG_SEVERITY_NOTE] = {"note", STYLE_NOTE}};

const char *severity_name(ag_severity severity) { return severities[severity].name; }

bool is_trouble(const ag_diagnostic *diagnostic) {
    return !strcmp(diagnostic->code, ag_code_name(AG_CODE_UNREADABLE)) ||
           !strcmp(diagnostic->code, ag_code_name(AG_CODE_OUT_OF_MEMORY));
}

bool has_trouble(const ag_report *report) {
    size_t count;
    for (const ag_diagnostic *diagnostic = ag_report_diagnostics(report, &count); count--; diagnostic++)
        if (is_trouble(diagnostic)) return true;
    return false;
}

void add_place(ag_text *text, const ag_diagnostic *diagnostic) {
    add_printable(text, "%s", diagnostic->file);
    if (diagnostic->line) ag_text_printf(text, ":%u:%u", (unsigned)diagnostic->line, (unsigned)diagnostic->column);
}

/* Scripts count diagnostics by the markers ": error:" and ": warning:". So where a user's text has one, its space
 * becomes a no-break space. */
static void add_without_markers(ag_text *text, const char *string) {
    for (const char *colon; (colon = strstr(string, ": ")); string = colon + 2) {
        const bool is_marker = starts_with(colon, ": error:") || starts_with(colon, ": warning:");
        ag_text_append(text, string, (size_t)(colon - string));
        ag_text_add(text, is_marker ? ":\xC2\xA0" : ": ");
    }
    ag_text_add(text, string);
}

static void add_headline(ag_text *text, const ag_diagnostic *diagnostic, bool coloured) {
    add_style(text, STYLE_BOLD, coloured);
    add_place(text, diagnostic);
    ag_text_add(text, *diagnostic->file ? ": " : "");
    add_style(text, severities[diagnostic->severity].style, coloured);
    ag_text_printf(text, "%s:", severity_name(diagnostic->severity));
    add_style(text, STYLE_PLAIN, coloured);
    ag_text message = console_text();
    add_printable(&message, " %s", diagnostic->message);
    add_without_markers(text, ag_text_string(&message));
    ag_text_free(&message);
    if (diagnostic->severity != AG_SEVERITY_NOTE) ag_text_printf(text, " [%s]", diagnostic->code);
    ag_text_add(text, "\n");
}

static void add_gutter(ag_text *text, const char *label, int width, bool coloured) {
    add_style(text, STYLE_DIM, coloured);
    ag_text_printf(text, "%*s | ", width, label);
    add_style(text, STYLE_PLAIN, coloured);
}

/* Adds part of a source line as printable text, with tabs as spaces. It starts at `column`, and returns the column at
 * which it ends. */
static size_t add_source_text(ag_text *text, const char *bytes, size_t size, size_t column) {
    for (size_t at = 0, length; at < size; at += length) {
        const uint32_t start = text->bytes.count;
        const char *tab = memchr(bytes + at, '\t', size - at);
        length = tab == bytes + at ? 1 : tab ? (size_t)(tab - bytes) - at : size - at;
        if (tab == bytes + at)
            ag_text_printf(text, "%*s", (int)(TAB_COLUMNS - column % TAB_COLUMNS), "");
        else
            add_printable(text, "%.*s", (int)length, bytes + at);
        column += display_width(ag_text_string(text) + start);
    }
    return column;
}

static void add_excerpt(ag_text *text, const ag_diagnostic *diagnostic, bool coloured) {
    ag_text source = console_text();
    const size_t caret = add_source_text(&source, diagnostic->excerpt, diagnostic->excerpt_offset, 0);
    add_source_text(&source, diagnostic->excerpt + diagnostic->excerpt_offset,
                    strlen(diagnostic->excerpt + diagnostic->excerpt_offset), caret);
    char number[16];
    const int width = snprintf(number, sizeof number, " %4u", (unsigned)diagnostic->line);
    add_gutter(text, number, width, coloured);
    add_without_markers(text, ag_text_string(&source));
    ag_text_add(text, "\n");
    add_gutter(text, "", width, coloured);
    ag_text_printf(text, "%*s", (int)caret, "");
    add_styled(text, "^", severities[diagnostic->severity].style, coloured);
    ag_text_add(text, "\n");
    ag_text_free(&source);
}

void add_diagnostic(ag_text *text, const ag_diagnostic *diagnostic, bool coloured) {
    for (; diagnostic; diagnostic = diagnostic->related) {
        add_headline(text, diagnostic, coloured);
        if (*diagnostic->excerpt) add_excerpt(text, diagnostic, coloured);
    }
}

void write_report(const ag_report *report) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    ag_text text = console_text();
    for (size_t i = 0; i < count; i++) add_diagnostic(&text, &diagnostics[i], takes_colour(stderr));
    if (ag_report_left_out(report)) ag_text_printf(&text, "and %zu more warnings\n", ag_report_left_out(report));
    console_write(stderr, &text);
}

exit_status report_past_limit(const char *path, uint32_t limit, const char *what) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_diagnose(&reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %u %s", (unsigned)limit, what);
    ag_report *report;
    ag_reporter_finish(&reporter, path, "", 0, &report);
    write_report(report);
    ag_report_destroy(report);
    return STATUS_FAILED;
}
