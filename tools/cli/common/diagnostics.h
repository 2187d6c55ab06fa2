/* Diagnostics for people: the fixed line, the source with a caret under the place, and the notes. */
#ifndef CLI_DIAGNOSTICS_H
#define CLI_DIAGNOSTICS_H

#include "console.h"
#include "terminal.h"

/* In colour where the stream takes it. A NULL report writes nothing. */
void write_report(FILE *stream, const ag_report *report);

/* For a limit of a command, which concerns the whole file. Returns STATUS_FAILED. */
exit_status report_past_limit(const char *path, uint32_t limit, const char *what);

/* With its notes, which are the chain of `related`. */
void add_diagnostic(ag_text *text, const ag_diagnostic *it, bool coloured);
/* "file:line:column", or the file alone. */
void add_place(ag_text *text, const ag_diagnostic *it);
const char *severity_name(ag_severity severity);
/* Whether it says that a file could not be checked at all. */
bool is_trouble(const ag_diagnostic *it);

#endif
