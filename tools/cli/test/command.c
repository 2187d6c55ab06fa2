/* animgraph test */
#include "check.h"
#include "common/overwriting.h"
#include "common/scan/scan.h"
#include "coverage.h"

static const option coverage_option = {"--coverage", NULL, NULL,
                                       "List the nodes and transitions that no scenario reaches"};
static const option threshold_option = {"--min-coverage", NULL, "PERCENT",
                                        "The same, and fail if less than this is reached"};

static void give_verdict(survey *it, verdict given) {
    const bool passed = given.outcome == OUTCOME_PASSED;
    results_say(&it->results, passed ? STYLE_GOOD : STYLE_BAD, passed ? "pass" : "FAIL", "  %s (%s)", given.path,
                given.detail);
    results_add_verdict(&it->results, given);
    if (!passed) it->status = worse_status(it->status, STATUS_FAILED);
}

static void judge(survey *it, const checker *checks) {
    ag_text detail = console_text();
    add_count(&detail, checks->failures ? checks->failures : checks->checks, checks->failures ? "difference" : "check");
    if (checks->failures > MOST_FAILURES_SHOWN) ag_text_printf(&detail, ", the first %d shown", MOST_FAILURES_SHOWN);
    give_verdict(it, (verdict){.path = checks->file->path,
                               .detail = ag_text_string(&detail),
                               .outcome = checks->failures ? OUTCOME_FAILED : OUTCOME_PASSED,
                               .checks = checks->checks,
                               .differences = checks->failures});
    ag_text_free(&detail);
}

/* `reached` is NULL if coverage is not wanted. */
static void test_scenario(survey *it, const input *file, coverage *reached) {
    player playing;
    checker checks = {.file = file, .player = &playing, .results = &it->results};
    const bool started = player_start(&playing, file->graph, reached != NULL);
    for (uint32_t i = 0; started && !player_is_over_budget(&playing) && i < file->scenario.step_count; i++) {
        check_start_of_step(&checks, &file->scenario.steps[i]);
        while (check_update(&checks))
            if (reached) cover_update(reached, file->cached, playing.output);
        check_step(&checks);
    }
    if (started) judge(it, &checks);
    checker_free(&checks);
    player_free(&playing);
}

static void test_files(survey *it, coverage *reached) {
    for (input file; survey_next(it, &file); input_close(&file)) {
        const char *cause = !file.cached || file.graph ? "not run"
                            : file.is_scenario         ? "its graph has errors"
                                                       : "has errors";
        if (file.status != STATUS_FINE)
            give_verdict(it, (verdict){.path = file.path, .detail = cause, .outcome = OUTCOME_NOT_RUN});
        else if (file.is_scenario)
            test_scenario(it, &file, reached);
    }
}

typedef struct tally {
    uint32_t passed, failed;
    bool has_checks;
} tally;

static tally count_verdicts(const results *of) {
    tally sum = {0};
    for (uint32_t i = 0; i < of->verdicts.count; i++) {
        const verdict *given = &AG_ITEMS(of->verdicts, verdict)[i];
        sum.passed += given->outcome == OUTCOME_PASSED;
        sum.failed += given->outcome != OUTCOME_PASSED;
        sum.has_checks |= given->checks != 0;
    }
    return sum;
}

static void conclude(survey *it) {
    const tally sum = count_verdicts(&it->results);
    if (!sum.failed && !sum.has_checks)
        survey_fail(it, "nothing-to-check", "%s",
                    sum.passed              ? "no scenario has an expectation, so nothing was tested"
                    : it->graphs.file_count ? "found only graphs, and no scenario: a scenario has 'graph' and 'steps'"
                                            : "found no scenario");
    ag_text others = console_text();
    add_passed_over(&others, it);
    if (it->passed_over_count) results_say(&it->results, STYLE_PLAIN, "", "%s", ag_text_string(&others));
    ag_text_free(&others);
    results_say(&it->results, STYLE_PLAIN, "", "%u passed, %u failed", (unsigned)sum.passed, (unsigned)sum.failed);
}

static void judge_coverage(survey *it, const coverage *reached, double threshold) {
    const coverage_count total = report_coverage(reached, &it->graphs, &it->results);
    if (percent_reached(&total) < threshold)
        survey_fail(it, "low-coverage", "the scenarios reach %s%% of the nodes and transitions, and %s%% is required",
                    shown_percent(&total).text, ag_format_double(threshold).text);
}

static exit_status test(const command_line *line) {
    survey it;
    double threshold = 0;
    if (!option_number(line, &threshold_option, 0, 100, &threshold) || !survey_start(&it, line, INPUT_TO_TEST))
        return STATUS_TROUBLE;
    const bool covers = has_option(line, &coverage_option) || has_option(line, &threshold_option);
    coverage reached = {0};
    test_files(&it, covers ? &reached : NULL);
    if (covers) judge_coverage(&it, &reached, threshold);
    coverage_free(&reached);
    conclude(&it);
    return survey_finish(&it);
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
