/* `animgraph test` plays scenarios, checks their expectations and measures coverage. */
#include "check.h"
#include "common/file_scan/file_scan.h"
#include "coverage.h"
#include "update.h"

static const cli_option coverage_option = {"--coverage", NULL, NULL,
                                           "List the nodes, transitions and variants that no scenario reaches"};
static const cli_option threshold_option = {"--min-coverage", NULL, "PERCENT",
                                            "The same, and fail if less than this is reached"};
static const cli_option update_option = {"--update", NULL, NULL, "Rewrite the expectations that fail, in their files"};

static void report_file(file_scan *scan, file_result given) {
    const bool passed = given.outcome == OUTCOME_PASSED;
    results_print(&scan->results, passed ? STYLE_SUCCESS : STYLE_ERROR, passed ? "pass" : "FAIL", "  %s (%s)",
                  given.path, given.detail);
    results_add_file(&scan->results, given);
    if (!passed) scan->status = worse_status(scan->status, STATUS_FAILED);
}

static void report_scenario(file_scan *scan, const step_checker *checks, uint32_t updated) {
    const unsigned count = checks->failures ? checks->failures : checks->checks;
    const char *detail = LASTING_TEXT("%u %s%s", count, checks->failures ? "difference" : "check", plural(count));
    if (checks->failures > MOST_FAILURES_SHOWN)
        detail = LASTING_TEXT("%s, the first %d shown", detail, MOST_FAILURES_SHOWN);
    if (updated) detail = LASTING_TEXT("%s, %u updated", detail, (unsigned)updated);
    report_file(scan, (file_result){.path = checks->file->path,
                                    .detail = detail,
                                    .outcome = checks->failures ? OUTCOME_FAILED : OUTCOME_PASSED,
                                    .checks = checks->checks,
                                    .differences = checks->failures,
                                    .updated = updated});
}

static void test_scenario(file_scan *scan, input *file, bool covers) {
    const uint32_t updated = has_option(scan->line, &update_option) ? update_scenario(scan, file) : 0;
    step_checker checks = checker_start(file, &scan->results, covers);
    while (check_next_step(&checks)) continue;
    if (!console_memory()->failed) report_scenario(scan, &checks, updated);
    checker_free(&checks);
}

static void test_files(file_scan *scan, bool covers) {
    for (input file; file_scan_next(scan, &file); input_close(&file)) {
        const char *cause = !file.cached || file.graph ? "not run"
                            : file.is_scenario         ? "its graph has errors"
                                                       : "has errors";
        if (file.status != STATUS_FINE)
            report_file(scan, (file_result){.path = file.path, .detail = cause, .outcome = OUTCOME_NOT_RUN});
        else if (file.is_scenario)
            test_scenario(scan, &file, covers);
    }
}

static void print_counts(file_scan *scan) {
    const unsigned passed = scan->results.outcomes[OUTCOME_PASSED], failed = scan->results.files.count - passed,
                   others = scan->passed_over_count;
    bool has_checks = false;
    for (uint32_t i = 0; i < scan->results.files.count; i++)
        has_checks |= AG_ITEMS(scan->results.files, file_result)[i].checks != 0;
    if (!failed && !has_checks)
        file_scan_fail(scan, "nothing-to-check",
                       passed ? "no scenario has an expectation, so nothing was tested"
                       : scan->graphs.file_count
                           ? "found only graphs, and no scenario: a scenario has 'graph' and 'steps'"
                           : "found no scenario");
    if (others)
        results_print(&scan->results, STYLE_PLAIN, "", "%u other JSON file%s passed over", others, plural(others));
    results_print(&scan->results, STYLE_PLAIN, "", "%u passed, %u failed", passed, failed);
}

static void check_coverage(file_scan *scan, double threshold) {
    const coverage_count total = report_coverage(&scan->graphs, &scan->results);
    if (percent_reached(&total) < threshold)
        file_scan_fail(scan, "low-coverage",
                       LASTING_TEXT("the scenarios reach %s%% of the nodes%s, and %s%% is required",
                                    shown_percent(&total).text,
                                    total.variants ? ", transitions and variants" : " and transitions",
                                    ag_format_double(threshold).text));
}

static exit_status test(const command_line *line) {
    file_scan scan;
    double threshold = 0;
    if (!option_number(line, &threshold_option, 0, 100, &threshold) || !file_scan_start(&scan, line, INPUT_TO_TEST))
        return STATUS_TROUBLE;
    const bool covers = has_option(line, &coverage_option) || has_option(line, &threshold_option);
    test_files(&scan, covers);
    if (covers) check_coverage(&scan, threshold);
    print_counts(&scan);
    return file_scan_finish(&scan);
}

const cli_command test_command = {
    .name = "test",
    .summary = "Play scenarios, and check their expectations",
    .details = "Folders are searched. A scenario is a file such as\n"
               "  { graph: 'hero.json', steps: [{ set: { jump: true }, expect: { node: 'jump' } }] }",
    .example = "--min-coverage 90 graphs",
    .perform = test,
    .options = (const cli_option *const[]){&update_option, &coverage_option, &threshold_option, &exclude_option,
                                           &verbose_option, &format_option, &json_option, &report_option,
                                           &depfile_option, &or_always_option, &force_option, NULL},
    .files = FILES_AND_FOLDERS,
};
