/* What `validate` or `test` has found. Lines for people are written as it comes, and a document at the end. */
#ifndef CLI_RESULTS_RESULTS_H
#define CLI_RESULTS_RESULTS_H

#include "common/terminal.h"

typedef enum result_format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_JUNIT } result_format;

/* Ends in NULL. */
extern const char *const format_names[];

typedef enum outcome { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_NOT_RUN } outcome;

/* On one file. */
typedef struct verdict {
    const char *path;
    const char *detail; /* such as "2 differences" */
    outcome outcome;
    uint32_t checks, differences;
    uint32_t first_diagnostic, diagnostic_count; /* filled in: those since the verdict before */
} verdict;

/* Of one graph. */
typedef struct coverage_count {
    const char *path;
    uint32_t nodes, nodes_entered, transitions, transitions_taken;
} coverage_count;

typedef struct results {
    const char *command;
    const char *output; /* NULL for standard output */
    result_format format;
    ag_array diagnostics, verdicts, coverage;
    uint32_t errors, warnings;
    uint32_t judged; /* the diagnostics that belong to a verdict */
    ag_text lines;   /* that wait for the output file */
    ag_arena arena;
} results;

results results_start(const char *command, result_format format, const char *output);
/* Each of these copies what it is given. */
void results_add(results *it, const ag_diagnostic *diagnostic);
void results_add_report(results *it, const ag_report *report, bool with_warnings);
void results_add_verdict(results *it, verdict given);
void results_add_coverage(results *it, coverage_count count);
/* A line for people, which starts with the `label` in its style. */
void results_say(results *it, style of_label, const char *label, const char *format, ...) AG_PRINTF(4, 5);
/* Writes what is left to write, and frees the results. */
exit_status results_finish(results *it);
void results_free(results *it);

const char *describe_code(const char *code);

/* A file for each format. */
void add_json_results(ag_text *json, const results *it);
void add_sarif_results(ag_text *json, const results *it);
void add_junit_results(ag_text *xml, const results *it);
void add_github_annotation(ag_text *text, const ag_diagnostic *it);

#endif
