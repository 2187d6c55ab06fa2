#include "scan.h"

#include "common/output.h"
#include "common/overwriting.h"
#include "common/results/draft.h"

#include <string.h>

const option format_option = {"--format", NULL, "FORMAT", "text (the default), json, sarif, github or junit"};
const option report_option = {"--output", "-o", "FILE",
                              "Write to this file. With json, sarif or junit, the text is printed as well"};
const option verbose_option = {"--verbose", "-v", NULL, "Name each file that is passed over"};
const option depfile_option = {"--depfile", NULL, "FILE",
                               "If all is well, write a Make rule by which FILE depends on every file read"};

static uint32_t choose_format(const command_line *line) {
    const uint32_t format = option_choice(line, &format_option, format_names);
    if (!has_option(line, &json_option) || format == AG_NONE) return format;
    if (!has_option(line, &format_option) || format == FORMAT_JSON) return FORMAT_JSON;
    usage_error(line, "--json is short for --format json, and cannot go with --format %s", format_names[format]);
    return AG_NONE;
}

static bool check_outputs(const command_line *line) {
    const char *report = option_value(line, &report_option), *depfile = option_value(line, &depfile_option);
    if (report && depfile && !strcmp(report, depfile) && !names_a_stream(report))
        return usage_error(line, "--depfile would overwrite '%s', which is the report", depfile);
    return check_output(line, &report_option, &report_output) && check_output(line, &depfile_option, &depfile_output);
}

bool survey_start(survey *it, const command_line *line, input_use use) {
    const uint32_t format = choose_format(line);
    if (format == AG_NONE || !check_outputs(line)) return false;
    *it = (survey){.line = line,
                   .use = use,
                   .files = find_files(line, use == INPUT_TO_VALIDATE),
                   .graphs.options.skip_checks = use != INPUT_TO_VALIDATE,
                   .results =
                       results_start(line->command->name, (result_format)format, option_value(line, &report_option))};
    return true;
}

static void refuse_path(survey *it, const found_file *found) {
    remark error = {0};
    remark_start(&error, AG_SEVERITY_ERROR, ag_code_name(AG_CODE_UNREADABLE), found->path, "cannot read it: %s",
                 strerror(found->error));
    remark_deliver(&error, &it->results);
    results_add_verdict(&it->results, (verdict){.path = found->path, .outcome = OUTCOME_NOT_RUN, .detail = "not read"});
    it->status = STATUS_TROUBLE;
}

static void pass_over(survey *it, const input *file) {
    it->passed_over_count++;
    if (has_option(it->line, &verbose_option))
        results_say(&it->results, STYLE_FAINT, "skip", "  %s (neither a graph nor a scenario)", file->path);
}

static void add_reports(survey *it, const input *file) {
    const bool with_warnings = it->use == INPUT_TO_VALIDATE;
    for (size_t i = 0; i < REPORT_COUNT; i++) results_add_report(&it->results, file->reports[i], with_warnings);
    const ag_report *report;
    for (uint32_t i = 0; (report = input_imported_report(file, i)); i++) results_add_report(&it->results, report, true);
    it->imported_count += file->imported != NULL;
    it->scenario_count += file->is_scenario;
    it->model_count += file->is_model;
    it->status = worse_status(it->status, file->status);
}

bool is_own_report(const survey *it, const char *path) {
    return is_same_file(path, option_value(it->line, &report_option));
}

bool survey_next(survey *it, input *file) {
    while (it->files_done < it->files.items.count && !console_is_broken()) {
        const found_file *found = &AG_ITEMS(it->files.items, found_file)[it->files_done++];
        if (found->error) refuse_path(it, found);
        if (found->error || is_own_report(it, found->path)) continue;
        const input_options options = {it->use, &it->graphs, !found->is_named, found->is_in_linked_folder,
                                       it->importing};
        *file = input_open_with(found->path, &options);
        if (!file->is_passed_over) {
            add_reports(it, file);
            return true;
        }
        pass_over(it, file);
        input_close(file);
    }
    return false;
}

void survey_fail(survey *it, const char *code, const char *format, ...) {
    remark error = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = keep_text_list(&error.arena, format, arguments);
    va_end(arguments);
    remark_start(&error, AG_SEVERITY_ERROR, code, it->line->files[0], "%s", message);
    remark_deliver(&error, &it->results);
    it->status = worse_status(it->status, STATUS_FAILED);
}

void add_passed_over(ag_text *text, const survey *it) {
    add_count(text, it->passed_over_count, "other JSON file");
    ag_text_add(text, " passed over");
}

exit_status survey_finish(survey *it) {
    exit_status status = worse_status(it->status, results_finish(&it->results));
    const char *depfile = option_value(it->line, &depfile_option);
    if (depfile && status == STATUS_FINE) status = write_depfile(it, depfile);
    graph_cache_free(&it->graphs);
    found_files_free(&it->files);
    return status;
}
