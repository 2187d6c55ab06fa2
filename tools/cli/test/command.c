/* `animgraph test` plays scenarios, checks their expectations and measures coverage. */
#include "check.h"
#include "common/file_scan/file_scan.h"
#include "coverage.h"

static const option coverage_option = {"--coverage", NULL, NULL,
                                       "List the nodes and transitions that no scenario reaches"};
static const option threshold_option = {"--min-coverage", NULL, "PERCENT",
                                        "The same, and fail if less than this is reached"};

static void report_file(file_scan *it, file_result given) {
    const bool passed = given.outcome == OUTCOME_PASSED;
    results_print(&it->results, passed ? STYLE_SUCCESS : STYLE_ERROR, passed ? "pass" : "FAIL", "  %s (%s)", given.path,
                  given.detail);
    results_add_file(&it->results, given);
    if (!passed) it->status = worse_status(it->status, STATUS_FAILED);
}

static void report_scenario(file_scan *it, const checker *checks) {
    const unsigned count = checks->failures ? checks->failures : checks->checks;
    const char *detail =
        keep_text(&it->arena, "%u %s%s", count, checks->failures ? "difference" : "check", plural(count));
    if (checks->failures > MOST_FAILURES_SHOWN)
        detail = keep_text(&it->arena, "%s, the first %d shown", detail, MOST_FAILURES_SHOWN);
    report_file(it, (file_result){.path = checks->file->path,
                                  .detail = detail,
                                  .outcome = checks->failures ? OUTCOME_FAILED : OUTCOME_PASSED,
                                  .checks = checks->checks,
                                  .differences = checks->failures});
}

/* `reached` is NULL if coverage is not wanted. */
static void test_scenario(file_scan *it, const input *file, coverage *reached) {
    player playing;
    checker checks = {.file = file, .player = &playing, .results = &it->results};
    const bool started = player_start(&playing, file->graph, reached != NULL);
    for (uint32_t i = 0; started && !player_is_over_budget(&playing) && i < file->scenario.step_count; i++) {
        check_start_of_step(&checks, &file->scenario.steps[i]);
        while (check_update(&checks))
            if (reached) cover_update(reached, file->cached, playing.output);
        check_step(&checks);
    }
    if (started) report_scenario(it, &checks);
    checker_free(&checks);
    player_free(&playing);
}

static void test_files(file_scan *it, coverage *reached) {
    for (input file; file_scan_next(it, &file); input_close(&file)) {
        const char *cause = !file.cached || file.graph ? "not run"
                            : file.is_scenario         ? "its graph has errors"
                                                       : "has errors";
        if (file.status != STATUS_FINE)
            report_file(it, (file_result){.path = file.path, .detail = cause, .outcome = OUTCOME_NOT_RUN});
        else if (file.is_scenario)
            test_scenario(it, &file, reached);
    }
}

static void print_counts(file_scan *it) {
    const unsigned passed = it->results.outcomes[OUTCOME_PASSED], failed = it->results.files.count - passed,
                   others = it->passed_over_count;
    bool has_checks = false;
    for (uint32_t i = 0; i < it->results.files.count; i++)
        has_checks |= AG_ITEMS(it->results.files, file_result)[i].checks != 0;
    if (!failed && !has_checks)
        file_scan_fail(it, "nothing-to-check",
                       passed ? "no scenario has an expectation, so nothing was tested"
                       : it->graphs.file_count
                           ? "found only graphs, and no scenario: a scenario has 'graph' and 'steps'"
                           : "found no scenario");
    if (others)
        results_print(&it->results, STYLE_PLAIN, "", "%u other JSON file%s passed over", others, plural(others));
    results_print(&it->results, STYLE_PLAIN, "", "%u passed, %u failed", passed, failed);
}

static void check_coverage(file_scan *it, const coverage *reached, double threshold) {
    const coverage_count total = report_coverage(reached, &it->graphs, &it->results);
    if (percent_reached(&total) < threshold)
        file_scan_fail(it, "low-coverage",
                       keep_text(&it->arena,
                                 "the scenarios reach %s%% of the nodes and transitions, and %s%% is required",
                                 shown_percent(&total).text, ag_format_double(threshold).text));
}

static exit_status test(const command_line *line) {
    file_scan it;
    double threshold = 0;
    if (!option_number(line, &threshold_option, 0, 100, &threshold) || !file_scan_start(&it, line, INPUT_TO_TEST))
        return STATUS_TROUBLE;
    const bool covers = has_option(line, &coverage_option) || has_option(line, &threshold_option);
    coverage reached = {0};
    test_files(&it, covers ? &reached : NULL);
    if (covers) check_coverage(&it, &reached, threshold);
    coverage_free(&reached);
    print_counts(&it);
    return file_scan_finish(&it);
}

const command test_command = {
    .name = "test",
    .summary = "Play scenarios, and check their expectations",
    .details = "Folders are searched. A scenario is a file such as\n"
               "  { graph: 'hero.json', steps: [{ set: { jump: true }, expect: { node: 'jump' } }] }",
    .example = "--min-coverage 90 graphs",
    .perform = test,
    .options =
        (const option *const[]){&coverage_option, &threshold_option, &exclude_option, &verbose_option, &format_option,
                                &json_option, &report_option, &depfile_option, &force_option, NULL},
    .files = FILES_AND_FOLDERS,
};
