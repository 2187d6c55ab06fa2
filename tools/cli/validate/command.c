/* `animgraph validate` reports the errors and warnings of graphs, scenarios, models and the state machines of
 * engines. */
#include "base/suggest.h"
#include "common/diagnostics.h"
#include "common/file_scan/file_scan.h"
#include "import/options.h"
#include "rules.h"

#include <string.h>

/* In millions of steps, as --budget takes it. */
enum { LARGEST_BUDGET = 1000000 };

static const cli_option strict_option = {"--strict", NULL, NULL, "Fail on warnings too"};
static const cli_option allow_option = {"--allow", NULL, "CODES",
                                        "Leave out these warnings, as in dead-end,unused-clip. May be repeated"};
static const cli_option budget_option = {
    "--budget", NULL, "MILLIONS",
    "The steps that the search for a graph's warnings, or for one rule, may take (default 100)"};

static bool refuse_code(const command_line *line, const char *name) {
    if (ag_find_code(name) != AG_CODE_COUNT)
        return usage_error(line, "--allow takes warnings, and '%s' is an error", name);
    ag_suggestion suggestion = {.wanted = name};
    for (const char *const *word = ag_warning_words; *word; word++) ag_suggest(&suggestion, *word);
    return usage_error(line, "--allow: there is no warning '%s'%s", name, suggestion.text);
}

/* Joins the values of --allow into one list, and checks each code. Returns NULL after a usage error. */
static const char *read_allowed(const command_line *line) {
    const char *list = "";
    for (uint32_t i = 0; i < line->option_count; i++)
        if (line->options[i].option == &allow_option) list = LASTING_TEXT("%s%s,", list, line->options[i].value);
    for (const char *at = list; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        const size_t length = strcspn(at, ", ");
        if (ag_find_warning(at, length) != AG_CODE_COUNT) continue;
        refuse_code(line, LASTING_TEXT("%.*s", (int)length, at));
        return NULL;
    }
    return list;
}

/* Imports a Unity controller or a Cocos graph, only for its diagnostics. */
static exit_status check_engine_file(file_scan *scan, const input *file, const import_options *options) {
    import_job *job = import_start(options);
    console_memory()->failed |= !job;
    if (!job) return STATUS_TROUBLE;
    import_add(job, file->path, ag_text_string(&file->bytes), file->bytes.bytes.count);
    const import_result *result = import_run(job);
    ag_report *const *reports = result->reports.items;
    for (uint32_t i = 0; i < result->files.count; i++)
        note_file_read(&scan->graphs, AG_ITEMS(result->files, const char *)[i]);
    for (uint32_t i = 0; i < result->reports.count; i++) results_add_report(&scan->results, reports[i], true);
    exit_status status = result->graphs.count ? STATUS_FINE : STATUS_FAILED;
    if (result->reports.count && has_trouble(reports[0])) status = STATUS_TROUBLE;
    import_free(job);
    return status;
}

static void print_counts(file_scan *scan, const rule_checks *rules, unsigned graphs, unsigned scenarios,
                         unsigned models) {
    const unsigned others = scan->passed_over_count, errors = scan->results.errors, warnings = scan->results.warnings;
    ag_text text = console_text();
    ag_text_printf(&text, "%u graph%s%s %u scenario%s", graphs, plural(graphs), models ? "," : " and", scenarios,
                   plural(scenarios));
    if (models) ag_text_printf(&text, " and %u model%s", models, plural(models));
    ag_text_add(&text, " checked");
    if (rules->rules)
        ag_text_printf(&text, ", %u of %u rule%s proved", (unsigned)rules->proved, (unsigned)rules->rules,
                       plural(rules->rules));
    if (others) ag_text_printf(&text, ", %u other JSON file%s passed over", others, plural(others));
    results_print(&scan->results, STYLE_PLAIN, "", "%s: %u error%s, %u warning%s", ag_text_string(&text), errors,
                  plural(errors), warnings, plural(warnings));
    ag_text_free(&text);
}

static void validate_files(file_scan *scan, const import_options *importing) {
    uint32_t earlier_warnings = 0, engine_files = 0, scenarios = 0, models = 0;
    rule_checks rules = {.scan = scan};
    for (input file; file_scan_next(scan, &file); input_close(&file)) {
        exit_status status = file.is_engine_file ? check_engine_file(scan, &file, importing) : file.status;
        status = worse_status(status, check_new_rules(&rules));
        if (has_option(scan->line, &strict_option) && scan->results.warnings > earlier_warnings)
            status = worse_status(status, STATUS_FAILED);
        const outcome result = status == STATUS_FINE ? OUTCOME_PASSED : OUTCOME_FAILED;
        results_add_file(&scan->results,
                         (file_result){.path = file.path, .detail = "see its graph", .outcome = result});
        scan->status = worse_status(scan->status, status);
        earlier_warnings = scan->results.warnings;
        engine_files += file.is_engine_file;
        scenarios += file.is_scenario;
        models += file.is_model;
    }
    if (!scan->results.files.count) file_scan_fail(scan, "nothing-to-check", "found no graph and no scenario");
    print_counts(scan, &rules, scan->graphs.file_count + engine_files, scenarios, models);
    rule_checks_free(&rules);
}

static exit_status validate(const command_line *line) {
    const char *allowed = read_allowed(line);
    engine_projects assets = {0};
    import_options importing;
    uint32_t budget = 0;
    file_scan scan;
    exit_status status = STATUS_TROUBLE;
    if (allowed && read_import_options(line, lasting_arena(), &assets, &importing) &&
        option_count(line, &budget_option, 1, LARGEST_BUDGET, &budget) &&
        file_scan_start(&scan, line, INPUT_TO_VALIDATE)) {
        scan.graphs.options.allow = allowed;
        scan.graphs.options.check_budget = budget;
        scan.is_engine_file = starts_like_state_machine;
        importing.validation = &scan.graphs.options;
        validate_files(&scan, &importing);
        status = file_scan_finish(&scan);
    }
    projects_free(&assets);
    return status;
}

const cli_command validate_command = {
    .name = "validate",
    .summary = "Report the errors and warnings of graphs, scenarios and models",
    .details = "Each starts with the line 'file:line:column: error: message [code]'. Folders are searched.\n"
               "A graph's rules are proved, or broken by an input that the error tells.\n"
               "Unity controllers and Cocos animation graphs are checked as they would be imported.",
    .example = "--strict graphs",
    .perform = validate,
    .options = (const cli_option *const[]){&strict_option, &allow_option, &budget_option, &counterexamples_option,
                                           &exclude_option, &verbose_option, &format_option, &json_option,
                                           &report_option, &depfile_option, &or_always_option, &force_option,
                                           &project_option, &fps_option, &era_option, NULL},
    .files = FILES_AND_FOLDERS,
};
