/* Opens the files of `validate` or `test` one by one, and handles the options that both have. */
#include "file_scan.h"

#include "common/output.h"
#include "common/results/results.h"

#include <string.h>

const cli_option format_option = {"--format", NULL, "FORMAT", "text (the default), json, sarif, github or junit"};
const cli_option report_option = {"--output", "-o", "FILE",
                                  "Write to this file. With json, sarif or junit, the text is printed as well"};
const cli_option verbose_option = {"--verbose", "-v", NULL, "Name each file that is passed over"};

static bool check_outputs(const command_line *line) {
    return check_depfile(line, &report_option, "the report") && check_output(line, &report_option, &report_output);
}

bool file_scan_start(file_scan *scan, const command_line *line, input_use use) {
    const uint32_t format = choose_format(line, &format_option, format_names);
    if (format == AG_NONE || !check_outputs(line)) return false;
    *scan = (file_scan){
        .line = line,
        .use = use,
        .graphs.options.skip_checks = use != INPUT_TO_VALIDATE,
        .results = results_start(line->command->name, (result_format)format, option_value(line, &report_option))};
    find_files(scan);
    return true;
}

static void refuse_path(file_scan *scan, const found_file *found) {
    const ag_diagnostic error = make_diagnostic(AG_SEVERITY_ERROR, ag_code_name(AG_CODE_UNREADABLE), found->path,
                                                "cannot read it: %s", strerror(found->error));
    results_add(&scan->results, &error);
    results_add_file(&scan->results,
                     (file_result){.path = found->path, .outcome = OUTCOME_NOT_RUN, .detail = "not read"});
    scan->status = STATUS_TROUBLE;
}

static void pass_over(file_scan *scan, const input *file) {
    scan->passed_over_count++;
    if (has_option(scan->line, &verbose_option))
        results_print(&scan->results, STYLE_DIM, "skip", "  %s (neither a graph nor a scenario)", file->path);
}

bool file_scan_next(file_scan *scan, input *file) {
    while (scan->files_done < scan->files.count && !console_is_broken()) {
        const found_file *found = &AG_ITEMS(scan->files, found_file)[scan->files_done++];
        if (found->error) {
            refuse_path(scan, found);
            continue;
        }
        const input_options options = {scan->use, &scan->graphs, !found->is_named, found->is_in_linked_folder,
                                       scan->is_engine_file};
        *file = input_open(found->path, &options);
        for (size_t i = 0; i < REPORT_COUNT; i++)
            results_add_report(&scan->results, file->reports[i], scan->use == INPUT_TO_VALIDATE);
        scan->status = worse_status(scan->status, file->status);
        if (!file->is_passed_over) return true;
        pass_over(scan, file);
        input_close(file);
    }
    return false;
}

void file_scan_fail(file_scan *scan, const char *code, const char *message) {
    const ag_diagnostic error = make_diagnostic(AG_SEVERITY_ERROR, code, scan->line->files[0], "%s", message);
    results_add(&scan->results, &error);
    scan->status = worse_status(scan->status, STATUS_FAILED);
}

static exit_status write_dependencies(const file_scan *scan) {
    const char **paths = LASTING_ITEMS(const char *, scan->files.count);
    if (!paths) return STATUS_TROUBLE;
    for (uint32_t i = 0; i < scan->files.count; i++) paths[i] = AG_ITEMS(scan->files, found_file)[i].path;
    return write_depfile(scan->line, &scan->graphs, paths, scan->files.count);
}

exit_status file_scan_finish(file_scan *scan) {
    exit_status status = worse_status(scan->status, results_finish(&scan->results));
    if (status == STATUS_FINE) status = write_dependencies(scan);
    graph_cache_free(&scan->graphs);
    ag_array_free(console_memory(), &scan->files);
    return status;
}
