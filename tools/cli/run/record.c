/* Handles `run --record`: names or copies the graph, and writes the recording to its file. */
#include "record.h"

#include "base/utf8.h"
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/output.h"
#include "common/paths.h"
#include "load/format.h"
#include "recorder.h"
#include "run.h"

const cli_option record_option = {"--record", NULL, "FILE", "Write a scenario that expects what happens in this run"};

static void move_paths(ag_document *graph, const char *from, const char *to) {
    cJSON *model = cJSON_GetObjectItemCaseSensitive(graph->root, ag_root_keys.keys[AG_ROOT_MODEL].name);
    if (model) move_path(&graph->arena, model, from, to);
    const cJSON *animations = cJSON_GetObjectItemCaseSensitive(graph->root, ag_root_keys.keys[AG_ROOT_ANIMATIONS].name);
    for (cJSON *item = animations ? animations->child : NULL; item; item = item->next)
        move_path(&graph->arena, animation_file_path(item), from, to);
    const cJSON *sheets = cJSON_GetObjectItemCaseSensitive(graph->root, ag_root_keys.keys[AG_ROOT_SHEETS].name);
    for (const cJSON *sheet = sheets ? sheets->child : NULL; sheet; sheet = sheet->next) {
        cJSON *image = cJSON_GetObjectItemCaseSensitive(sheet, ag_sheet_keys.keys[AG_SHEET_IMAGE].name);
        if (image) move_path(&graph->arena, image, from, to);
        cJSON *atlas = cJSON_GetObjectItemCaseSensitive(sheet, ag_sheet_keys.keys[AG_SHEET_ATLAS].name);
        if (cJSON_IsString(atlas)) move_path(&graph->arena, atlas, from, to);
        for (cJSON *page = cJSON_IsArray(atlas) ? atlas->child : NULL; page; page = page->next)
            move_path(&graph->arena, page, from, to);
        image = cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(atlas, "meta"), "image");
        if (cJSON_IsString(image)) move_path(&graph->arena, image, from, to);
    }
}

static void add_graph_itself(ag_text *json, const source_file *graph, const char *target) {
    ag_document document = parse_quietly(graph->text, graph->size);
    move_paths(&document, graph->path, target);
    if (document.root) json_tree(json, "graph", document.root);
    ag_document_free(console_memory(), &document);
}

/* Adds the graph's path. The graph itself is copied in if no path can name it: when it is inside a scenario, comes
 * from a pipe, was imported, or has a name that is not UTF-8. */
static void add_graph(ag_text *json, const recording *wanted) {
    const char *path = path_seen_from(wanted->graph_path, wanted->target);
    const bool has_file = !names_a_descriptor(wanted->graph_path) && !engine_format_of(wanted->graph_path) &&
                          kind_of_file(wanted->graph_path) == FILE_GRAPH;
    if (has_file && ag_utf8_is_valid(path, strlen(path)))
        json_string(json, "graph", path);
    else
        add_graph_itself(json, wanted->source, wanted->target);
}

ag_text make_recording(const recording *wanted) {
    const scenario *script = wanted->script;
    const recording_detail detail = {wanted->tolerance, wanted->splits, wanted->with_tags, wanted->last_keys};
    ag_text json = console_text();
    json_open_object(&json, NULL);
    if (script->description) json_string(&json, "description", script->description);
    add_graph(&json, wanted);
    if (script->root_joint) json_string(&json, "rootJoint", script->root_joint);
    add_detailed_steps(&json, wanted->graph, script, &detail);
    json_close_object(&json);
    const ag_text tidy = finish_recording(&json);
    ag_text_free(&json);
    return tidy;
}

exit_status record(const command_line *line, const input *file, const scenario *script) {
    const char *target = option_value(line, &record_option);
    if (is_same_file(target, file->graph_path)) {
        usage_error(line, "--record would overwrite '%s', which this run reads", target);
        return STATUS_TROUBLE;
    }
    if (!check_output(line, &record_option, &recording_output)) return STATUS_TROUBLE;
    ag_text tidy = make_recording(&(recording){file->graph, file->graph_path, &file->cached->source, script, target,
                                               .splits = !file->is_scenario});
    const bool fits = tidy.bytes.count > 0;
    if (!fits && !console_is_broken())
        usage_error(line, "the recording would be larger than a file's limit of %d MiB: record a shorter run",
                    AG_MAX_FILE_BYTES >> 20);
    const exit_status status = fits ? write_output(target, &tidy) : STATUS_TROUBLE;
    ag_text_free(&tidy);
    return status;
}
