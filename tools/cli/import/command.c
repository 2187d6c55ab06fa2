/* animgraph import: reads the inputs, runs the importers on them, prints their reports and writes their graphs. */
#include "base/names.h"
#include "common/diagnostics.h"
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/output.h"
#include "common/paths.h"
#include "common/system.h"
#include "options.h"

#include <string.h>

enum { NAMES_SHOWN = 8 };

/* A graph as text, and where it is to be written. */
typedef struct output_file {
    const char *path; /* NULL for standard output */
    ag_text text;
} output_file;

/* Returns the folder that -o names, or NULL if the output is one file or stream. */
static const char *folder_of(const command_line *line, const import_result *result) {
    const char *path = option_value(line, &output_option);
    if (!path || !*path || !strcmp(path, "-")) return NULL;
    const file_status file = describe_file(path);
    if (!file.error) return file.is_folder ? path : NULL;
    return ends_with(path, "/") || (result->is_collection && !ends_with(path, ".json")) ? path : NULL;
}

/* Reports a usage error, and returns false, if there are several graphs and no folder to put them in. */
static bool check_destination(const command_line *line, const import_result *result) {
    if (!result->has_several || !result->graphs.count || folder_of(line, result)) return true;
    if (AG_ITEMS(result->graphs, imported_graph)->is_state_machine)
        return usage_error(line, "each of these files makes a graph: write them with '-o FOLDER'");
    ag_text names = console_text();
    for (uint32_t i = 0; i < result->graphs.count && i < NAMES_SHOWN; i++)
        ag_text_printf(&names, "%s%s", i ? ", " : "", AG_ITEMS(result->graphs, imported_graph)[i].name);
    if (result->graphs.count > NAMES_SHOWN)
        ag_text_printf(&names, " and %u more", (unsigned)result->graphs.count - NAMES_SHOWN);
    usage_error(line, "there are several units (%s): pick one with '--unit NAME', or write them all with '-o FOLDER'",
                ag_text_string(&names));
    ag_text_free(&names);
    return false;
}

/* Checks that the graph loads, while its paths still lead from the current folder: its own may not exist yet. An error
 * is shown without its place, which is in a text that the user never sees. */
static bool loads(const command_line *line, const imported_graph *graph) {
    ag_report *report = NULL;
    ag_text text = console_text();
    add_tidy_json(&text, graph->root);
    check_imported_text(graph, &text, (ag_load_options){.skip_checks = true}, &report);
    ag_text_free(&text);
    size_t count;
    const ag_diagnostic *first = ag_report_diagnostics(report, &count);
    if (count)
        console_error("%s: error: the graph '%s' would not be valid: %s [%s]", line->files[0], graph->name,
                      first->message, first->code);
    ag_report_destroy(report);
    return !count;
}

/* Checks that no output is an input. There may be thousands of both, so the inputs go into a map. */
static bool keeps_inputs(const command_line *line, const import_result *result, const output_file *outputs) {
    ag_names inputs = {0};
    for (uint32_t i = 0; i < result->files.count; i++) {
        const file_identity identity = identify_file(AG_ITEMS(result->files, const char *)[i]);
        if (*identity.text) ag_names_claim(console_memory(), &inputs, 0, identity.text, i);
    }
    bool keeps = true;
    for (uint32_t i = 0; i < result->graphs.count && keeps; i++)
        if (outputs[i].path && ag_names_find(&inputs, 0, identify_file(outputs[i].path).text) != AG_NONE)
            keeps = usage_error(line, "writing '%s' would overwrite a file that is imported", outputs[i].path);
    ag_names_free(console_memory(), &inputs);
    return keeps;
}

/* An earlier import cannot be told from one that was edited since, so any change needs --force. */
static bool keeps_edits(const command_line *line, const import_result *result, const output_file *outputs) {
    if (has_option(line, &force_option)) return true;
    ag_text names = console_text();
    uint32_t count = 0;
    for (const output_file *file = outputs; file < outputs + result->graphs.count; file++)
        if (would_replace_content(file->path) && !file_holds(file->path, &file->text) && count++ < NAMES_SHOWN)
            ag_text_printf(&names, "%s'%s'", count > 1 ? ", " : "", file->path);
    if (count > NAMES_SHOWN) ag_text_printf(&names, " and %u more", (unsigned)count - NAMES_SHOWN);
    if (count)
        usage_error(line,
                    "the import would overwrite %s with other content, so nothing is written: add --force to "
                    "replace %s, with any edits",
                    ag_text_string(&names), count > 1 ? "them" : "it");
    ag_text_free(&names);
    return !count;
}

static output_file prepare_output(ag_arena *arena, const imported_graph *graph, const char *path, const char *folder) {
    output_file file = {path && *path && strcmp(path, "-") != 0 ? path : NULL, console_text()};
    if (folder) file.path = keep_text(arena, "%s%s%s.json", folder, ends_with(folder, "/") ? "" : "/", graph->name);
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        cJSON *value = AG_ITEMS(graph->paths, cJSON *)[i];
        aim_path(arena, value, value->valuestring, file.path);
    }
    add_tidy_json(&file.text, graph->root);
    return file;
}

/* Writes nothing unless every graph loads, and no input or edited file would be replaced. */
static exit_status write_graphs(const command_line *line, const import_result *result, ag_arena *arena) {
    const char *folder = folder_of(line, result);
    output_file *outputs = AG_TAKE(console_memory(), arena, output_file, result->graphs.count);
    if (!outputs) return STATUS_TROUBLE;
    exit_status status = STATUS_FINE;
    for (uint32_t i = 0; i < result->graphs.count && status == STATUS_FINE; i++) {
        const imported_graph *graph = &AG_ITEMS(result->graphs, imported_graph)[i];
        if (console_is_broken() || !loads(line, graph)) status = STATUS_FAILED;
        outputs[i] = prepare_output(arena, graph, option_value(line, &output_option), folder);
        if (console_is_broken()) status = STATUS_FAILED;
    }
    if (status == STATUS_FINE && !(keeps_inputs(line, result, outputs) && keeps_edits(line, result, outputs)))
        status = STATUS_TROUBLE;
    if (status == STATUS_FINE && folder) make_folders(folder);
    for (output_file *file = outputs; file < outputs + result->graphs.count; file++) {
        if (status == STATUS_FINE && !file_holds(file->path, &file->text))
            status = write_output(file->path, &file->text);
        ag_text_free(&file->text);
    }
    return status;
}

static const cli_option strict_option = {"--strict", NULL, NULL,
                                         "Fail, and write nothing, if anything is lost or changed"};

static exit_status status_of(const command_line *line, const ag_diagnostic *diagnostic) {
    if (is_trouble(diagnostic) || !strcmp(diagnostic->code, ag_code_name(AG_CODE_BAD_OPTION))) return STATUS_TROUBLE;
    return diagnostic->severity == AG_SEVERITY_ERROR || has_option(line, &strict_option) ? STATUS_FAILED : STATUS_FINE;
}

static exit_status print_report(const command_line *line, const ag_report *report) {
    exit_status status = STATUS_FINE;
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++) status = worse_status(status, status_of(line, &diagnostics[i]));
    write_report(report);
    return status;
}

static exit_status add_file(const command_line *line, import_job *job, const char *path) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    ag_text bytes = console_text();
    ag_report *report = NULL;
    const bool is_read = read_input(&reporter, path, &bytes);
    ag_reporter_finish(&reporter, path, "", 0, is_read ? NULL : &report);
    if (is_read) import_add(job, path, ag_text_string(&bytes), bytes.bytes.count);
    const exit_status status = is_read ? STATUS_FINE : worse_status(STATUS_FAILED, print_report(line, report));
    ag_report_destroy(report);
    ag_text_free(&bytes);
    return status;
}

static exit_status run_job(const command_line *line, import_job *job, ag_arena *arena) {
    exit_status status = STATUS_FINE;
    for (uint32_t i = 0; i < line->file_count; i++) status = worse_status(status, add_file(line, job, line->files[i]));
    if (status != STATUS_FINE) return status;
    const import_result *result = import_run(job);
    if (!check_destination(line, result)) return STATUS_TROUBLE;
    for (uint32_t i = 0; i < result->reports.count; i++)
        status = worse_status(status, print_report(line, AG_ITEMS(result->reports, ag_report *)[i]));
    for (uint32_t i = 0; i < result->remarks.count; i++) write_report(AG_ITEMS(result->remarks, ag_report *)[i]);
    if (result->note && result->graphs.count) console_error("animgraph: %s", result->note);
    if (status != STATUS_FINE && result->graphs.count) console_error("animgraph: --strict, so nothing is written");
    return status == STATUS_FINE ? write_graphs(line, result, arena) : status;
}

static exit_status import(const command_line *line) {
    ag_arena arena = {0};
    import_options options;
    exit_status status = STATUS_TROUBLE;
    engine_projects assets = {0};
    if (read_import_options(line, &arena, &assets, &options)) {
        options.is_for_folder = folder_of(line, &(import_result){.is_collection = true}) != NULL;
        import_job *job = import_start(&options);
        console_memory()->failed |= !job;
        if (job) status = run_job(line, job, &arena);
        import_free(job);
    }
    projects_free(&assets);
    ag_arena_free(console_memory(), &arena);
    return status;
}

const cli_command import_command = {
    .name = "import",
    .summary = "Turn Unity, Cocos, glTF, Aseprite, TexturePacker, OpenRA or INI files into a graph",
    .details = "Several glTF or sprite files make one graph. Controllers and OpenRA's units make one each, in the\n"
               "folder that -o names. A controller's overrides become its variants. What a graph cannot hold is\n"
               "reported on standard error.",
    .example = "art/hero.json -o graphs/hero.json",
    .perform = import,
    .options =
        (const cli_option *const[]){&output_option, &force_option, &strict_option, &project_option, &sheet_size_option,
                                    &fps_option, &unit_option, &frame_count_option, &tileset_option, &era_option, NULL},
    .files = MANY_FILES,
};
