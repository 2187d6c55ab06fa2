#include "diagnostics.h"

#include "base/codes.h"
#include "base/report.h"

#include <string.h>

static const struct {
    const char *name;
    style style;
} severities[] = {[AG_SEVERITY_ERROR] = {"error", STYLE_BAD},
                  [AG_SEVERITY_WARNING] = {"warning", STYLE_DOUBTFUL},
                  [AG_SEVERITY_NOTE] = {"note", STYLE_REMARK}};

const char *severity_name(ag_severity severity) { return severities[severity].name; }

bool is_trouble(const ag_diagnostic *it) {
    return !strcmp(it->code, ag_code_name(AG_CODE_UNREADABLE)) ||
           !strcmp(it->code, ag_code_name(AG_CODE_OUT_OF_MEMORY));
}

void add_place(ag_text *text, const ag_diagnostic *it) {
    add_printable(text, "%s", it->file);
    if (it->line) ag_text_printf(text, ":%u:%u", (unsigned)it->line, (unsigned)it->column);
}

/* Scripts look for ": error:" and ": warning:", so where a user's text holds them it gets a no-break space. */
static void add_disarmed(ag_text *text, const char *string) {
    for (const char *colon; (colon = strstr(string, ": ")); string = colon + 2) {
        const bool is_lookalike = !strncmp(colon, ": error:", 8) || !strncmp(colon, ": warning:", 10);
        ag_text_append(text, string, (size_t)(colon - string));
        ag_text_add(text, is_lookalike ? ":\xC2\xA0" : ": ");
    }
    ag_text_add(text, string);
}

static void add_headline(ag_text *text, const ag_diagnostic *it, bool coloured) {
    add_style(text, STYLE_STRONG, coloured);
    add_place(text, it);
    ag_text_add(text, *it->file ? ": " : "");
    add_style(text, severities[it->severity].style, coloured);
    ag_text_printf(text, "%s:", severity_name(it->severity));
    add_style(text, STYLE_PLAIN, coloured);
    ag_text message = console_text();
    add_printable(&message, " %s", it->message);
    add_disarmed(text, ag_text_string(&message));
    ag_text_free(&message);
    if (it->severity != AG_SEVERITY_NOTE) ag_text_printf(text, " [%s]", it->code);
    ag_text_add(text, "\n");
}

static void add_gutter(ag_text *text, const char *label, int width, bool coloured) {
    add_style(text, STYLE_FAINT, coloured);
    ag_text_printf(text, "%*s | ", width, label);
    add_style(text, STYLE_PLAIN, coloured);
}

static void add_excerpt(ag_text *text, const ag_diagnostic *it, bool coloured) {
    ag_text source = console_text();
    const size_t caret = add_source_text(&source, it->excerpt, it->excerpt_offset, 0);
    add_source_text(&source, it->excerpt + it->excerpt_offset, strlen(it->excerpt + it->excerpt_offset), caret);
    char number[16];
    const int width = snprintf(number, sizeof number, " %4u", (unsigned)it->line);
    add_gutter(text, number, width, coloured);
    add_disarmed(text, ag_text_string(&source));
    ag_text_add(text, "\n");
    add_gutter(text, "", width, coloured);
    ag_text_printf(text, "%*s", (int)caret, "");
    add_styled(text, "^", severities[it->severity].style, coloured);
    ag_text_add(text, "\n");
    ag_text_free(&source);
}

void add_diagnostic(ag_text *text, const ag_diagnostic *it, bool coloured) {
    for (; it; it = it->related) {
        add_headline(text, it, coloured);
        if (*it->excerpt) add_excerpt(text, it, coloured);
    }
}

void write_report(FILE *stream, const ag_report *report) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    ag_text text = console_text();
    for (size_t i = 0; i < count; i++) add_diagnostic(&text, &diagnostics[i], takes_colour(stream));
    if (ag_report_left_out(report)) ag_text_printf(&text, "and %zu more warnings\n", ag_report_left_out(report));
    console_write(stream, &text);
}

exit_status report_past_limit(const char *path, uint32_t limit, const char *what) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_diagnose(&reporter, AG_CODE_LIMIT, AG_NOWHERE, "the limit is %u %s", (unsigned)limit, what);
    ag_report *report;
    ag_reporter_finish(&reporter, path, "", 0, &report);
    write_report(stderr, report);
    ag_report_destroy(report);
    return STATUS_FAILED;
}
