#include "destination.h"

#include "base/names.h"
#include "common/json_writer.h"
#include "common/output.h"
#include "common/paths.h"
#include "common/system.h"

#include <string.h>
#include <sys/stat.h>

enum { NAMES_SHOWN = 8 };

typedef struct draft {
    ag_text path; /* empty for standard output */
    ag_text text;
} draft;

/* NULL if the output is one file or stream. */
static const char *folder_of(const command_line *line, const import_result *result) {
    const char *path = option_value(line, &output_option);
    struct stat file;
    if (!path || !*path || !strcmp(path, "-")) return NULL;
    if (!stat(path, &file)) return S_ISDIR(file.st_mode) ? path : NULL;
    return ends_with(path, "/") || (result->is_collection && !ends_with(path, ".json")) ? path : NULL;
}

bool check_destination(const command_line *line, const import_result *result) {
    if (!result->has_several || !result->graphs.count || folder_of(line, result)) return true;
    if (AG_ITEMS(result->graphs, imported_graph)->has_logic)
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

static const char *path_of(const draft *it) { return it->path.bytes.count ? ag_text_string(&it->path) : NULL; }

static void write_text(draft *it, const imported_graph *graph, ag_arena *arena) {
    for (uint32_t i = 0; i < graph->paths.count; i++) {
        cJSON *value = AG_ITEMS(graph->paths, cJSON *)[i];
        aim_path(arena, value, value->valuestring, path_of(it));
    }
    add_tidy_json(&it->text, graph->root);
}

/* The places of these diagnostics are in a text that the user never sees, so they are left out. */
static bool loads(const command_line *line, const draft *it, const imported_graph *graph) {
    ag_report *report = NULL;
    const ag_rig_options options = {
        .graph.skip_checks = graph->has_logic, .model = graph->model, .optional_model = true};
    ag_rig_destroy(ag_rig_load_memory(ag_text_string(&it->text), it->text.bytes.count, &options, &report));
    size_t count;
    const ag_diagnostic *first = ag_report_diagnostics(report, &count);
    if (count) {
        ag_text text = console_text();
        add_printable(&text, "%s: error: the graph '%s' would not be valid: %s [%s]", line->files[0], graph->name,
                      first->message, first->code);
        ag_text_add(&text, "\n");
        console_write(stderr, &text);
    }
    ag_report_destroy(report);
    return !count;
}

/* There may be thousands of both, so they are not compared in pairs. */
static bool spares_inputs(const command_line *line, const import_result *result, const draft *drafts) {
    ag_names inputs = {0};
    for (uint32_t i = 0; i < result->files.count; i++) {
        const file_identity it = identify_file(AG_ITEMS(result->files, const char *)[i]);
        if (*it.text) ag_names_claim(console_memory(), &inputs, 0, it.text, i);
    }
    bool spares = true;
    for (uint32_t i = 0; i < result->graphs.count && spares; i++)
        if (path_of(&drafts[i]) && ag_names_find(&inputs, 0, identify_file(path_of(&drafts[i])).text) != AG_NONE)
            spares = usage_error(line, "writing '%s' would overwrite a file that is imported", path_of(&drafts[i]));
    ag_names_free(console_memory(), &inputs);
    return spares;
}

/* An earlier import cannot be told from one that was edited since, so any change needs the user's word. */
static bool spares_edits(const command_line *line, const import_result *result, const draft *drafts) {
    if (has_option(line, &force_option)) return true;
    ag_text names = console_text();
    uint32_t count = 0;
    for (const draft *it = drafts; it < drafts + result->graphs.count; it++)
        if (would_replace_content(path_of(it)) && !file_holds(path_of(it), &it->text) && count++ < NAMES_SHOWN)
            ag_text_printf(&names, "%s'%s'", count > 1 ? ", " : "", path_of(it));
    if (count > NAMES_SHOWN) ag_text_printf(&names, " and %u more", (unsigned)count - NAMES_SHOWN);
    if (count)
        usage_error(line,
                    "the import would overwrite %s with other content, so nothing is written: add --force to "
                    "replace %s, with any edits",
                    ag_text_string(&names), count > 1 ? "them" : "it");
    ag_text_free(&names);
    return !count;
}

static exit_status prepare(const command_line *line, const import_result *result, draft *drafts, ag_arena *arena) {
    const char *folder = folder_of(line, result), *path = option_value(line, &output_option);
    for (uint32_t i = 0; i < result->graphs.count; i++) {
        const imported_graph *graph = &AG_ITEMS(result->graphs, imported_graph)[i];
        drafts[i] = (draft){console_text(), console_text()};
        if (path && strcmp(path, "-") != 0) ag_text_add(&drafts[i].path, path);
        if (folder) ag_text_printf(&drafts[i].path, "%s%s.json", ends_with(folder, "/") ? "" : "/", graph->name);
        write_text(&drafts[i], graph, arena);
        if (console_is_broken() || !loads(line, &drafts[i], graph)) return STATUS_FAILED;
    }
    return spares_inputs(line, result, drafts) && spares_edits(line, result, drafts) ? STATUS_FINE : STATUS_TROUBLE;
}

/* With its parents. If that fails, so does writing the first file, which says why. */
static void make_folder(const char *folder) {
    ag_text part = console_text();
    for (const char *at = folder; *at; at++) {
        ag_text_append(&part, at, 1);
        if (at[1] == '/' || !at[1]) make_one_folder(ag_text_string(&part));
    }
    ag_text_free(&part);
}

exit_status write_graphs(const command_line *line, const import_result *result) {
    ag_arena arena = {0};
    draft *drafts = ag_arena_take(console_memory(), &arena, result->graphs.count * sizeof *drafts);
    exit_status status = drafts ? prepare(line, result, drafts, &arena) : STATUS_TROUBLE;
    if (status == STATUS_FINE && folder_of(line, result)) make_folder(folder_of(line, result));
    for (uint32_t i = 0; drafts && i < result->graphs.count; i++) {
        if (status == STATUS_FINE && !file_holds(path_of(&drafts[i]), &drafts[i].text))
            status = write_output(path_of(&drafts[i]), &drafts[i].text);
        ag_text_free(&drafts[i].path);
        ag_text_free(&drafts[i].text);
    }
    ag_arena_free(console_memory(), &arena);
    return status;
}
