/* animgraph validate */
#include "base/suggest.h"
#include "common/overwriting.h"
#include "common/scan/scan.h"
#include "import/options.h"

#include <string.h>

enum { LARGEST_BUDGET = 1000000 };

static const option strict_option = {"--strict", NULL, NULL, "Fail on warnings too"};
static const option allow_option = {"--allow", NULL, "CODES",
                                    "Leave out these warnings, as in dead-end,unused-clip. May be repeated"};
static const option budget_option = {"--budget", NULL, "MILLIONS",
                                     "The steps that the search for a graph's warnings may take (default 100)"};

static bool refuse_code(const command_line *line, const char *name) {
    if (ag_find_code(name) != AG_CODE_COUNT)
        return usage_error(line, "--allow takes warnings, and '%s' is an error", name);
    ag_suggestion suggestion = {.wanted = name};
    for (const char *const *word = ag_warning_words; *word; word++) ag_suggest(&suggestion, *word);
    return usage_error(line, "--allow: there is no warning '%s'%s", name, suggestion.text);
}

/* Joins the values into one list, in the arena. NULL after a usage error. */
static const char *read_allowed(const command_line *line, ag_arena *arena) {
    ag_text joined = console_text();
    for (uint32_t i = 0; i < line->option_count; i++)
        if (line->options[i].option == &allow_option) ag_text_printf(&joined, "%s,", line->options[i].value);
    const char *list = keep_text(arena, "%s", ag_text_string(&joined));
    ag_text_free(&joined);
    for (const char *at = list; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        const size_t length = strcspn(at, ", ");
        if (ag_find_warning(at, length) != AG_CODE_COUNT) continue;
        refuse_code(line, keep_text(arena, "%.*s", (int)length, at));
        return NULL;
    }
    return list;
}

static void validate_files(survey *it) {
    uint32_t warnings = 0;
    for (input file; survey_next(it, &file); input_close(&file)) {
        const bool is_too_lax = has_option(it->line, &strict_option) && it->results.warnings > warnings;
        const outcome result = file.status != STATUS_FINE || is_too_lax ? OUTCOME_FAILED : OUTCOME_PASSED;
        results_add_verdict(&it->results, (verdict){.path = file.path, .detail = "see its graph", .outcome = result});
        if (is_too_lax) it->status = worse_status(it->status, STATUS_FAILED);
        warnings = it->results.warnings;
    }
    if (!it->results.verdicts.count) survey_fail(it, "nothing-to-check", "found no graph and no scenario");
}

static void say_counts(survey *it) {
    ag_text text = console_text();
    add_count(&text, it->graphs.file_count + it->imported_count, "graph");
    ag_text_add(&text, it->model_count ? ", " : " and ");
    add_count(&text, it->scenario_count, "scenario");
    if (it->model_count) {
        ag_text_add(&text, " and ");
        add_count(&text, it->model_count, "model");
    }
    ag_text_add(&text, " checked");
    if (it->passed_over_count) {
        ag_text_add(&text, ", ");
        add_passed_over(&text, it);
    }
    ag_text_add(&text, ": ");
    add_count(&text, it->results.errors, "error");
    ag_text_add(&text, ", ");
    add_count(&text, it->results.warnings, "warning");
    results_say(&it->results, STYLE_PLAIN, "", "%s", ag_text_string(&text));
    ag_text_free(&text);
}

static exit_status validate_with(const command_line *line, const char *allowed, import_options *importing) {
    survey it;
    uint32_t budget = 0;
    if (!option_count(line, &budget_option, 1, LARGEST_BUDGET, &budget) || !survey_start(&it, line, INPUT_TO_VALIDATE))
        return STATUS_TROUBLE;
    it.graphs.options.allow = allowed;
    it.graphs.options.check_budget = budget;
    importing->validation = &it.graphs.options;
    it.importing = importing;
    validate_files(&it);
    say_counts(&it);
    return survey_finish(&it);
}

static exit_status validate(const command_line *line) {
    ag_arena arena = {0};
    const char *allowed = read_allowed(line, &arena);
    projects assets = {0};
    import_options importing;
    const bool is_usable = allowed && read_import_options(line, &arena, &assets, &importing);
    const exit_status status = is_usable ? validate_with(line, allowed, &importing) : STATUS_TROUBLE;
    projects_free(&assets);
    ag_arena_free(console_memory(), &arena);
    return status;
}

const command validate_command = {
    .name = "validate",
    .summary = "Report the errors and warnings of graphs, scenarios and models",
    .details = "Each starts with the line 'file:line:column: error: message [code]'. Folders are searched.\n"
               "Unity controllers and Cocos animation graphs are checked as they would be imported.",
    .example = "--strict graphs",
    .perform = validate,
    .options = (const option *const[]){&strict_option, &allow_option, &budget_option, &exclude_option, &verbose_option,
                                       &format_option, &json_option, &report_option, &depfile_option, &force_option,
                                       &project_option, &fps_option, &era_option, NULL},
    .files = FILES_AND_FOLDERS,
};
