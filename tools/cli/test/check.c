/* Plays a scenario step by step, and has each key of each expectation checked. */
#include "coverage.h"
#include "describe.h"
#include "expectation_kinds.h"

/* In the order in which they are checked, from the likeliest cause of a difference to its effects. */
static const expectation_kind *const kinds[] = {
    &node_kind,   &finished_kind, &tags_kind,     &windows_kind,  &variables_kind, &weights_kind, &times_kind,
    &frames_kind, &events_kind,   &includes_kind, &excludes_kind, &joints_kind,    &root_kind,    &checksum_kind};

static void report_at_step(const step_checker *checker, ag_severity severity, const char *code, const char *message) {
    if (!checker->results) return;
    const scenario_step *step = checker->player.step;
    ag_diagnostic diagnostic = step_diagnostic(checker->file, step, AG_BASE_LAYER, severity, code, message);
    quote_place(&diagnostic, &checker->file->source, step->offset);
    results_add(checker->results, &diagnostic);
}

static void warn_of_overflow(step_checker *checker) {
    const uint32_t fresh = ag_overflow(checker->player.output, 0) & ~checker->overflow;
    checker->overflow |= fresh;
    for (size_t i = 0; i < OVERFLOW_KIND_COUNT; i++)
        if (fresh & overflow_kinds[i].flag)
            report_at_step(checker, AG_SEVERITY_WARNING, "overflow", overflow_kinds[i].message);
}

static void report_limit(step_checker *checker) {
    report_at_step(checker, AG_SEVERITY_ERROR, ag_code_name(AG_CODE_LIMIT),
                   LASTING_TEXT("the limit is %d %s", MOST_COST, COST_IN_WORDS));
    checker->failures++;
}

step_checker checker_start(const input *file, command_results *results, bool covers) {
    step_checker checker = {.file = file, .results = results, .start = ag_instance_create(file->graph)};
    if (!player_start(&checker.player, file->graph, file->scenario.seed, covers) || !checker.start)
        console_memory()->failed = true;
    const uint32_t keys = file->scenario.expected_keys;
    poser_start(&checker.poser, &checker.player, file->rig, has_key_bit(keys, EXPECT_JOINTS),
                has_key_bit(keys, EXPECT_ROOT));
    return checker;
}

/* Logs only what the step expects, since logging is slow. */
static void play_step(step_checker *checker, const scenario_step *step) {
    const uint32_t keys = step->expected_keys;
    const bool logs_events =
        has_key_bit(keys, EXPECT_EVENTS) || has_key_bit(keys, EXPECT_INCLUDES) || has_key_bit(keys, EXPECT_EXCLUDES);
    player_begin_step(&checker->player, step);
    poser_begin_step(&checker->poser, &checker->player);
    if (step->expectation_count) ag_instance_copy(checker->start, checker->player.instance);
    while (!player_is_over_budget(&checker->player) && player_update(&checker->player)) {
        poser_update(&checker->poser, &checker->player);
        warn_of_overflow(checker);
        cover_update(checker->file->cached, &checker->player);
        if (logs_events) log_events(&checker->log, &checker->player);
        if (has_key_bit(keys, EXPECT_CHECKSUM)) log_checksums(&checker->log, &checker->player);
    }
}

static void add_rewrite(step_checker *checker, const expectation *expected, const cJSON *value,
                        const expectation_kind *kind) {
    value_edit edit = edit_start(&checker->file->document, value, checker->quote);
    kind->rewrite(checker, expected, value, &edit);
    rewritten_value added = {checker->player.step, expected->layer, value, edit_finish(&edit)};
    if (!CONSOLE_PUSH(checker->rewrites, rewritten_value, added)) ag_text_free(&added.text);
}

static void check_expectation(step_checker *checker, const expectation *expected) {
    const uint32_t failures_at_start = checker->failures;
    for (size_t i = 0; i < AG_COUNT(kinds); i++) {
        const cJSON *value = expected_value(expected, kinds[i]->key);
        const uint32_t failures = checker->failures;
        /* Any other difference changes the checksum too, and says more. */
        const bool is_needless = kinds[i] == &checksum_kind && failures != failures_at_start && !checker->rewrites;
        if (!value || is_needless) continue;
        checker->checks++;
        kinds[i]->check(checker, expected, value);
        if (checker->rewrites && checker->failures != failures) add_rewrite(checker, expected, value, kinds[i]);
    }
}

const scenario_step *check_next_step(step_checker *checker) {
    const scenario *script = &checker->file->scenario;
    const uint32_t steps_done = checker->player.step ? checker->player.step->number : 0;
    if (steps_done == script->step_count || player_is_over_budget(&checker->player) || console_memory()->failed)
        return NULL;
    const scenario_step *current = &script->steps[steps_done];
    play_step(checker, current);
    for (uint32_t i = 0; i < current->expectation_count && !player_is_over_budget(&checker->player); i++)
        check_expectation(checker, &current->expectations[i]);
    if (player_is_over_budget(&checker->player)) report_limit(checker);
    step_log_free(&checker->log);
    return current;
}

void checker_free(step_checker *checker) {
    player_free(&checker->player);
    ag_array_free(console_memory(), &checker->clips);
    ag_instance_destroy(checker->start);
}
