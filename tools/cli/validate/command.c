/* `animgraph validate` reports the errors and warnings of graphs, scenarios, models and the state machines of
 * engines. */
#include "base/suggest.h"
#include "common/diagnostics.h"
#include "common/file_scan/file_scan.h"
#include "import/options.h"

#include <string.h>

/* In millions of steps, as --budget takes it. */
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

/* Joins the values of --allow into one list, and checks each code. Returns NULL after a usage error. */
static const char *read_allowed(const command_line *line, ag_arena *arena) {
    const char *list = "";
    for (uint32_t i = 0; i < line->option_count; i++)
        if (line->options[i].option == &allow_option) list = keep_text(arena, "%s%s,", list, line->options[i].value);
    for (const char *at = list; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        const size_t length = strcspn(at, ", ");
        if (ag_find_warning(at, length) != AG_CODE_COUNT) continue;
        refuse_code(line, keep_text(arena, "%.*s", (int)length, at));
        return NULL;
    }
    return list;
}

static bool is_engine_file(const char *bytes, size_t size) { return state_machine_kind(bytes, size) != NULL; }

/* Imports a Unity controller or a Cocos graph, only for its diagnostics. */
static exit_status check_engine_file(file_scan *it, const input *file, const import_options *options) {
    import_job *job = import_start(options);
    console_memory()->failed |= !job;
    if (!job) return STATUS_TROUBLE;
    import_add(job, file->path, ag_text_string(&file->bytes), file->bytes.bytes.count);
    const import_result *result = import_run(job);
    ag_report *const *reports = result->reports.items;
    for (uint32_t i = 0; i < result->files.count; i++)
        note_file_read(&it->graphs, AG_ITEMS(result->files, const char *)[i]);
    for (uint32_t i = 0; i < result->reports.count; i++) results_add_report(&it->results, reports[i], true);
    exit_status status = result->graphs.count ? STATUS_FINE : STATUS_FAILED;
    if (result->reports.count && has_trouble(reports[0])) status = STATUS_TROUBLE;
    import_free(job);
    return status;
}

static void print_counts(file_scan *it, unsigned graphs, unsigned scenarios, unsigned models) {
    const unsigned others = it->passed_over_count, errors = it->results.errors, warnings = it->results.warnings;
    ag_text text = console_text();
    ag_text_printf(&text, "%u graph%s%s %u scenario%s", graphs, plural(graphs), models ? "," : " and", scenarios,
                   plural(scenarios));
    if (models) ag_text_printf(&text, " and %u model%s", models, plural(models));
    ag_text_add(&text, " checked");
    if (others) ag_text_printf(&text, ", %u other JSON file%s passed over", others, plural(others));
    results_print(&it->results, STYLE_PLAIN, "", "%s: %u error%s, %u warning%s", ag_text_string(&text), errors,
                  plural(errors), warnings, plural(warnings));
    ag_text_free(&text);
}

static void validate_files(file_scan *it, const import_options *importing) {
    uint32_t earlier_warnings = 0, engine_files = 0, scenarios = 0, models = 0;
    for (input file; file_scan_next(it, &file); input_close(&file)) {
        exit_status status = file.is_engine_file ? check_engine_file(it, &file, importing) : file.status;
        if (has_option(it->line, &strict_option) && it->results.warnings > earlier_warnings)
            status = worse_status(status, STATUS_FAILED);
        const outcome result = status == STATUS_FINE ? OUTCOME_PASSED : OUTCOME_FAILED;
        results_add_file(&it->results, (file_result){.path = file.path, .detail = "see its graph", .outcome = result});
        it->status = worse_status(it->status, status);
        earlier_warnings = it->results.warnings;
        engine_files += file.is_engine_file;
        scenarios += file.is_scenario;
        models += file.is_model;
    }
    if (!it->results.files.count) file_scan_fail(it, "nothing-to-check", "found no graph and no scenario");
    print_counts(it, it->graphs.file_count + engine_files, scenarios, models);
}

static exit_status validate(const command_line *line) {
    ag_arena arena = {0};
    const char *allowed = read_allowed(line, &arena);
    projects assets = {0};
    import_options importing;
    uint32_t budget = 0;
    file_scan it;
    exit_status status = STATUS_TROUBLE;
    if (allowed && read_import_options(line, &arena, &assets, &importing) &&
        option_count(line, &budget_option, 1, LARGEST_BUDGET, &budget) &&
        file_scan_start(&it, line, INPUT_TO_VALIDATE)) {
        it.graphs.options.allow = allowed;
        it.graphs.options.check_budget = budget;
        it.is_engine_file = is_engine_file;
        importing.validation = &it.graphs.options;
        validate_files(&it, &importing);
        status = file_scan_finish(&it);
    }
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
