/* animgraph import */
#include "common/diagnostics.h"
#include "common/input/files.h"
#include "common/output.h"
#include "destination.h"
#include "options.h"
#include "json/gltf_container.h"

#include <string.h>

static const option strict_option = {"--strict", NULL, NULL, "Fail, and write nothing, if anything is lost or changed"};

static exit_status status_of(const command_line *line, const ag_diagnostic *it) {
    if (is_trouble(it) || !strcmp(it->code, ag_code_name(AG_CODE_BAD_OPTION))) return STATUS_TROUBLE;
    return it->severity == AG_SEVERITY_ERROR || has_option(line, &strict_option) ? STATUS_FAILED : STATUS_FINE;
}

static exit_status tell_report(const command_line *line, const ag_report *report) {
    exit_status status = STATUS_FINE;
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++) status = worse_status(status, status_of(line, &diagnostics[i]));
    write_report(stderr, report);
    return status;
}

/* The importer cannot tell why it lacks a buffer, and would read one of any size. */
static bool is_sound(const char *path, const ag_text *bytes, ag_report **report) {
    if (!ag_looks_like_model(ag_text_string(bytes), bytes->bytes.count)) return true;
    ag_text read = console_text();
    ag_model *model = load_model(path, bytes, &read, report);
    const bool loads = model != NULL;
    ag_model_destroy(model);
    ag_text_free(&read);
    return loads;
}

static exit_status add_file(const command_line *line, import_job *job, const char *path) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_text bytes = console_text();
    ag_report *report = NULL;
    const bool is_read = read_input(&reporter, path, &bytes);
    ag_reporter_finish(&reporter, path, "", 0, is_read ? NULL : &report);
    exit_status status = STATUS_FINE;
    if (is_read && is_sound(path, &bytes, &report))
        import_add(job, path, ag_text_string(&bytes), bytes.bytes.count);
    else
        status = worse_status(STATUS_FAILED, tell_report(line, report));
    ag_report_destroy(report);
    ag_text_free(&bytes);
    return status;
}

static exit_status write_reports(const command_line *line, const import_result *result) {
    exit_status status = STATUS_FINE;
    for (uint32_t i = 0; i < result->reports.count; i++)
        status = worse_status(status, tell_report(line, AG_ITEMS(result->reports, ag_report *)[i]));
    if (status != STATUS_FINE && result->graphs.count) fputs("animgraph: --strict, so nothing is written\n", stderr);
    return status;
}

static exit_status run_job(const command_line *line, import_job *job) {
    exit_status status = STATUS_FINE;
    for (uint32_t i = 0; i < line->file_count; i++) status = worse_status(status, add_file(line, job, line->files[i]));
    if (status != STATUS_FINE) return status;
    const import_result *result = import_run(job);
    if (!check_destination(line, result)) return STATUS_TROUBLE;
    status = write_reports(line, result);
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
    .options =
        (const option *const[]){&output_option, &force_option, &strict_option, &project_option, &sheet_size_option,
                                &fps_option, &unit_option, &frame_count_option, &tileset_option, &era_option, NULL},
    .files = MANY_FILES,
};
