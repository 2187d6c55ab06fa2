/* Writes --format github: workflow commands, which GitHub Actions shows on the lines of a pull request. */
#include "common/diagnostics.h"
#include "results.h"

/* Each part of a workflow command has its own escapes. */
static const escape_table message_escapes = {['%'] = "%25", ['\n'] = "%0A"};
static const escape_table property_escapes = {['%'] = "%25", [':'] = "%3A", [','] = "%2C"};

/* GitHub's log shows only the message, so the message repeats the place. */
static void add_lines(ag_text *message, const ag_diagnostic *diagnostic) {
    add_place(message, diagnostic);
    add_printable(message, ": %s", diagnostic->message);
    for (const ag_diagnostic *note = diagnostic->related; note; note = note->related) {
        ag_text_add(message, "\n");
        add_place(message, note);
        add_printable(message, ": note: %s", note->message);
    }
}

void add_github_annotation(ag_text *text, const ag_diagnostic *diagnostic) {
    ag_text message = console_text();
    const char *file = strncmp(diagnostic->file, "./", 2) ? diagnostic->file : diagnostic->file + 2;
    const bool is_note = diagnostic->severity == AG_SEVERITY_NOTE;
    ag_text_printf(text, "::%s file=", is_note ? "notice" : severity_name(diagnostic->severity));
    add_printable_escaped(text, file, property_escapes);
    if (diagnostic->line)
        ag_text_printf(text, ",line=%u,col=%u", (unsigned)diagnostic->line, (unsigned)diagnostic->column);
    ag_text_printf(text, ",title=%s::", diagnostic->code);
    add_lines(&message, diagnostic);
    add_escaped(text, ag_text_string(&message), message_escapes);
    ag_text_add(text, "\n");
    ag_text_free(&message);
}
