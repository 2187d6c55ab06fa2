/* Prints diagnostics for people: a headline, the source line with a caret under the place, and any notes. */
#ifndef CLI_DIAGNOSTICS_H
#define CLI_DIAGNOSTICS_H

#include "console.h"

/* Writes to standard error, in colour if that takes it. A NULL report writes nothing. */
void write_report(const ag_report *report);

/* Reports that a file as a whole exceeds a limit of the command. Returns STATUS_FAILED. */
exit_status report_past_limit(const char *path, uint32_t limit, const char *what);

/* Adds the diagnostic and its notes, which are the chain of `related`. */
void add_diagnostic(ag_text *text, const ag_diagnostic *diagnostic, bool coloured);
/* Adds "file:line:column", or the file alone if there is no line. */
void add_place(ag_text *text, const ag_diagnostic *diagnostic);
const char *severity_name(ag_severity severity);
/* Whether it says that a file could not be checked at all, which calls for STATUS_TROUBLE. */
bool is_trouble(const ag_diagnostic *diagnostic);
bool has_trouble(const ag_report *report);

#endif
