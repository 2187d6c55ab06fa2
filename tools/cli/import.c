/* animgraph import */
#include "diagnostics.h"
#include "importing/destination.h"
#include "importing/options.h"
#include "reading/model.h"
#include "system.h"

#include <string.h>

static const option strict_option = {"--strict", NULL, NULL, "Fail, and write nothing, if anything is lost or changed"};

static bool add_file(import_job *job, const char *path) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_text bytes = console_text();
    ag_report *report = NULL;
    const bool is_read = read_input_or_model(&reporter, path, &bytes);
    if (is_read) import_add(job, path, ag_text_string(&bytes), bytes.bytes.count);
    ag_reporter_finish(&reporter, path, "", 0, &report);
    write_report(stderr, report);
    ag_report_destroy(report);
    ag_text_free(&bytes);
    return is_read;
}

static exit_status status_of(const command_line *line, const ag_diagnostic *it) {
    if (is_trouble(it) || !strcmp(it->code, ag_code_name(AG_CODE_BAD_OPTION))) return STATUS_TROUBLE;
    return it->severity == AG_SEVERITY_ERROR || has_option(line, &strict_option) ? STATUS_FAILED : STATUS_FINE;
}

static exit_status write_reports(const command_line *line, const import_result *result) {
    exit_status status = STATUS_FINE;
    for (uint32_t i = 0; i < result->reports.count; i++) {
        const ag_report *report = AG_ITEMS(result->reports, ag_report *)[i];
        size_t count;
        const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
        for (size_t k = 0; k < count; k++) status = worse_status(status, status_of(line, &diagnostics[k]));
        write_report(stderr, report);
    }
    if (status != STATUS_FINE && result->graphs.count) fputs("animgraph: --strict, so nothing is written\n", stderr);
    return status;
}

static exit_status run_job(const command_line *line, import_job *job) {
    bool are_read = true;
    for (uint32_t i = 0; i < line->file_count; i++) are_read &= add_file(job, line->files[i]);
    if (!are_read) return STATUS_TROUBLE;
    const import_result *result = import_run(job);
    if (!check_destination(line, result)) return STATUS_TROUBLE;
    const exit_status status = write_reports(line, result);
    return status == STATUS_FINE ? write_graphs(line, result) : status;
}

static exit_status import(const command_line *line) {
    ag_arena arena = {0};
    import_options options;
    exit_status status = STATUS_TROUBLE;
    projects assets = {0};
    if (read_import_options(line, &arena, &assets, &options)) {
        import_job *job = import_start(&options);
        console_memory()->failed |= !job;
        if (job) status = run_job(line, job);
        import_free(job);
    }
    projects_free(&assets);
    ag_arena_free(console_memory(), &arena);
    return status;
}

const command import_command = {
    .name = "import",
    .summary = "Turn Unity, Cocos, glTF, Aseprite, TexturePacker, OpenRA or INI files into a graph",
    .details = "Several sprite files make one graph. Controllers and OpenRA's units make one each, in the folder\n"
               "that -o names. "
               "What a graph cannot hold is reported on standard error.",
    .example = "art/hero.json -o graphs/hero.json",
    .perform = import,
    .options = (const option *const[]){&output_option, &strict_option, &project_option, &sheet_size_option, &fps_option,
                                       &unit_option, &frame_count_option, &tileset_option, &era_option, NULL},
    .files = MANY_FILES,
};
