/* Writes --format github: workflow commands, which GitHub Actions shows on the lines of a pull request. */
#include "common/diagnostics.h"
#include "results.h"

#include <string.h>

/* The characters that must be escaped in each part of a workflow command. */
#define IN_MESSAGE "%\n"
#define IN_PROPERTY "%\n:,"

/* Frees `raw`. */
static void add_escaped(ag_text *text, ag_text *raw, const char *special) {
    for (const char *at = ag_text_string(raw); *at; at++)
        ag_text_printf(text, strchr(special, *at) ? "%%%02X" : "%c", *at);
    ag_text_free(raw);
}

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
    ag_text raw = console_text();
    ag_text_printf(text, "::%s file=", severity_name(diagnostic->severity));
    add_printable(&raw, "%s", strncmp(diagnostic->file, "./", 2) ? diagnostic->file : diagnostic->file + 2);
    add_escaped(text, &raw, IN_PROPERTY);
    if (diagnostic->line)
        ag_text_printf(text, ",line=%u,col=%u", (unsigned)diagnostic->line, (unsigned)diagnostic->column);
    ag_text_printf(text, ",title=%s::", diagnostic->code);
    add_lines(&raw, diagnostic);
    add_escaped(text, &raw, IN_MESSAGE);
    ag_text_add(text, "\n");
}
