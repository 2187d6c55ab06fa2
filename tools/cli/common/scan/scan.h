/* What `validate` and `test` have in common: going through files and folders, and saying what came of it. */
#ifndef CLI_SURVEY_SURVEY_H
#define CLI_SURVEY_SURVEY_H

#include "common/reading/input.h"
#include "common/results/results.h"
#include "files.h"

extern const option format_option, report_option, verbose_option, depfile_option;

typedef struct survey {
    const command_line *line;
    input_use use;
    found_files files;
    uint32_t files_done;
    graph_cache graphs;
    const import_options *importing; /* for the files of other engines, or NULL */
    results results;
    uint32_t scenario_count, model_count, imported_count, passed_over_count;
    exit_status status;
} survey;

/* Reports a usage error, and returns false, if the options do not do. Then there is nothing to finish. */
bool survey_start(survey *it, const command_line *line, input_use use);
/* Opens the next graph or scenario, and adds its diagnostics to the results: for a test, only its errors. */
bool survey_next(survey *it, input *file);
/* Fails with an error about the whole run. */
void survey_fail(survey *it, const char *code, const char *format, ...) AG_PRINTF(3, 4);
/* "2 other files passed over" */
void add_passed_over(ag_text *text, const survey *it);
/* Writes the results, frees everything, and gives the status. */
exit_status survey_finish(survey *it);

/* The last run's report may lie in a folder of this one, and quote a graph. */
bool is_own_report(const survey *it, const char *path);
/* A rule for Make or Ninja, by which the file `path` depends on all that was read. */
exit_status write_depfile(const survey *it, const char *path);

#endif
