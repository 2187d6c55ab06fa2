/* Collects what `validate`, `test` or `diff` finds, and writes it in the format of --format. The formats `text` and
 * `github` are written line by line, and the others as one document at the end. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "common/command_line.h"
#include "common/input/source.h"

typedef enum result_format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_JUNIT } result_format;
/* Ends in NULL. */
extern const char *const format_names[];
/* Returns the index in `names` of what the option or --json chooses, or AG_NONE after a usage error. */
uint32_t choose_format(const command_line *line, const cli_option *option, const char *const *names);

typedef enum outcome { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_NOT_RUN, OUTCOME_COUNT } outcome;

typedef struct file_result {
    const char *path;
    const char *detail; /* such as "2 differences" */
    outcome outcome;
    uint32_t checks, differences;
    uint32_t updated;                            /* how many keys `test --update` rewrote */
    uint32_t first_diagnostic, diagnostic_count; /* set by results_add_file, to those since the previous file */
} file_result;

/* The coverage of one graph. */
typedef struct coverage_count {
    const char *path;
    uint32_t nodes, nodes_entered, transitions, transitions_taken, variants, variants_played;
} coverage_count;

typedef struct command_results {
    const char *command;
    const char *output; /* a path, or NULL for standard output */
    result_format format;
    ag_array diagnostics;     /* of ag_diagnostic; kept only for a document */
    ag_array files, coverage; /* of file_result, and of coverage_count */
    uint32_t errors, warnings;
    uint32_t outcomes[OUTCOME_COUNT]; /* how many files had each */
    uint32_t attributed_count;        /* how many diagnostics belong to a file_result */
    ag_text lines;                    /* text that is not written yet */
    bool holds_lines;                 /* no line is written before the end */
    const char *verdict;              /* of `diff`; otherwise NULL */
} command_results;

command_results results_start(const char *command_name, result_format format, const char *output);
/* These two copy the diagnostics. */
void results_add(command_results *results, const ag_diagnostic *diagnostic);
void results_add_report(command_results *results, const ag_report *report, bool with_warnings);
/* The strings must last as long as the results. */
void results_add_file(command_results *results, file_result given);
/* Adds a line for people, which starts with `label` in the given style. */
void results_print(command_results *results, text_style of_label, const char *label, const char *format, ...)
    AG_PRINTF(4, 5);
/* Writes whatever is left to write, and frees the results. */
exit_status results_finish(command_results *results);
void results_free(command_results *results);

/* Makes a diagnostic of the command's own, such as a failed expectation. It concerns the whole file until it gets a
 * place. `code` must be a static string. */
ag_diagnostic make_diagnostic(ag_severity severity, const char *code, const char *path, const char *format, ...)
    AG_PRINTF(4, 5);
void set_place(ag_diagnostic *diagnostic, const source_file *in, uint32_t offset);
/* Sets the place, and also the source line to show with a caret. */
void quote_place(ag_diagnostic *diagnostic, const source_file *in, uint32_t offset);
/* Adds a note after `last`, which is a diagnostic or its last note. Frees the message, and returns the new last. */
ag_diagnostic *add_note(ag_diagnostic *last, const source_file *in, uint32_t offset, ag_text *message);

/* Each format has a file of its own. */
void add_json_results(ag_text *json, const command_results *results);
void add_sarif_results(ag_text *json, const command_results *results);
void add_junit_results(ag_text *xml, const command_results *results);
void add_github_annotation(ag_text *text, const ag_diagnostic *diagnostic);

#endif
