/* What `diff` has found, and the forms in which it is written. */
#ifndef DIFF_REPORT_H
#define DIFF_REPORT_H

#include "behaviour.h"
#include "changes/changes.h"
#include "version.h"

typedef struct diff_report {
    const graph_version *old, *new;
    const graph_change *changes;
    uint32_t change_count;
    const graph_part *new_root;
    behaviour play;
    const char *scenario; /* the file that -o has written, or NULL */
} diff_report;

/* The version by whose name the report goes. */
static inline const graph_version *shown_version(const diff_report *report) {
    return report->new->is_absent ? report->old : report->new;
}

/* Such as "3 changes. They play differently." */
const char *headline_of(const diff_report *report);
/* Returns the lines that tell of a difference in play, or of the limits of a proof. They end in NULL. */
const char *const *explanation_of(const diff_report *report);

void add_text_report(command_results *results, const diff_report *report);
/* For the formats that `validate` has too. */
void add_diagnostics_of(command_results *results, const diff_report *report);
/* These two add to a page of Markdown. The diagram adds nothing if no node or transition has changed. */
void add_markdown_report(ag_text *text, const diff_report *report);
void add_change_diagram(ag_text *text, const diff_report *report);
/* `errors` are lines of text. */
void add_markdown_errors(ag_text *text, const char *name, const char *errors);

#endif
