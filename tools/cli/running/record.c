#include "record.h"

#include "../json_writer.h"
#include "../output.h"
#include "../overwriting.h"
#include "../paths.h"
#include "../tidy_json.h"
#include "base/utf8.h"
#include "load/format.h"

#include <string.h>

const option record_option = {"--record", NULL, "FILE", "Write a scenario that expects what happens in this run"};

/* More would not fit in a file that can be read. */
enum { MOST_STEPS = AG_MAX_FILE_BYTES / 64 };

static void add_piece(ag_array *steps, const step *whole, uint32_t update_count) {
    step *added = AG_APPEND(console_memory(), steps, step, 1);
    if (!added) return;
    *added = *whole;
    added->update_count = update_count;
    added->number = steps->count;
    if (steps->count > 1) added->assignment_count = 0;
}

/* An update with events becomes a step of its own, so that the recording holds when each of them comes. */
static void split_at_events(const ag_graph *graph, const step *whole, ag_array *steps) {
    player it;
    uint32_t done = 0;
    if (player_start(&it, graph, false)) player_begin_step(&it, whole);
    while (it.step && steps->count < MOST_STEPS && player_update(&it)) {
        size_t count;
        ag_events(it.output, 0, &count);
        if (!count) continue;
        if (it.updates_done - 1 > done) add_piece(steps, whole, it.updates_done - 1 - done);
        add_piece(steps, whole, 1);
        done = it.updates_done;
    }
    if (done < whole->update_count || !steps->count) add_piece(steps, whole, whole->update_count - done);
    player_free(&it);
}

static void add_steps(ag_text *json, const ag_graph *graph, const step *steps, uint32_t count) {
    player it;
    const bool started = player_start(&it, graph, false);
    json_open_list(json, "steps");
    for (uint32_t i = 0; started && i < count && json->bytes.count <= AG_MAX_FILE_BYTES; i++) {
        player_begin_step(&it, &steps[i]);
        add_recorded_step(json, &it);
    }
    json_close_list(json);
    player_free(&it);
}

static void move_paths(ag_document *graph, const char *from, const char *to) {
    cJSON *model = cJSON_GetObjectItemCaseSensitive(graph->root, ag_root_keys.keys[AG_ROOT_MODEL].name);
    if (model) move_path(&graph->arena, model, from, to);
    const cJSON *sheets = cJSON_GetObjectItemCaseSensitive(graph->root, ag_root_keys.keys[AG_ROOT_SHEETS].name);
    for (const cJSON *sheet = sheets ? sheets->child : NULL; sheet; sheet = sheet->next) {
        cJSON *image = cJSON_GetObjectItemCaseSensitive(sheet, ag_sheet_keys.keys[AG_SHEET_IMAGE].name);
        if (image) move_path(&graph->arena, image, from, to);
    }
}

static void add_graph_itself(ag_text *json, const source_file *graph, const char *target) {
    ag_document document = parse_quietly(graph->text, graph->size);
    move_paths(&document, graph->path, target);
    if (document.root) json_tree(json, "graph", document.root);
    ag_document_free(console_memory(), &document);
}

/* The graph is copied where no path can name it: from a scenario, from a pipe, or from a name that is not UTF-8. */
static void add_graph(ag_text *json, const input *file, const char *target) {
    ag_text path = path_seen_from(file->graph_path, target);
    const bool has_file = !names_a_descriptor(file->graph_path) && kind_of_file(file->graph_path) == FILE_GRAPH;
    if (has_file && ag_utf8_is_valid(ag_text_string(&path), path.bytes.count))
        json_string(json, "graph", ag_text_string(&path));
    else
        add_graph_itself(json, &file->shelved->source, target);
    ag_text_free(&path);
}

static void add_scenario(ag_text *json, const input *file, const scenario *script, const char *target) {
    ag_array pieces = {0};
    if (!file->is_scenario) split_at_events(file->graph, script->steps, &pieces);
    json_open_object(json, NULL);
    if (script->description) json_string(json, "description", script->description);
    add_graph(json, file, target);
    add_steps(json, file->graph, file->is_scenario ? script->steps : pieces.items,
              file->is_scenario ? script->step_count : pieces.count);
    json_close_object(json);
    ag_array_free(console_memory(), &pieces);
}

exit_status record(const command_line *line, const input *file, const scenario *script) {
    const char *target = option_value(line, &record_option);
    if (is_same_file(target, file->graph_path)) {
        usage_error(line, "--record would overwrite '%s', which this run reads", target);
        return STATUS_TROUBLE;
    }
    if (!check_output(line, &record_option, &recording_output)) return STATUS_TROUBLE;
    ag_text json = console_text(), tidy = console_text();
    add_scenario(&json, file, script, target);
    add_tidied_text(&tidy, &json);
    const bool fits = tidy.bytes.count && tidy.bytes.count <= AG_MAX_FILE_BYTES;
    if (!fits && !console_is_broken())
        usage_error(line, "the recording would be larger than a file's limit of %d MiB: record a shorter run",
                    AG_MAX_FILE_BYTES >> 20);
    const exit_status status = fits ? write_output(target, &tidy) : STATUS_TROUBLE;
    ag_text_free(&json);
    ag_text_free(&tidy);
    return status;
}
