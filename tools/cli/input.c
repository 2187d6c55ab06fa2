#include "input.h"

#include "base/file.h"
#include "base/utf8.h"
#include "diagnostics.h"

#include <string.h>

static bool has_code(const ag_report *report, const char *code) {
    size_t count;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    for (size_t i = 0; i < count; i++)
        if (!strcmp(diagnostics[i].code, code)) return true;
    return false;
}

static void load_graph_text(input *file, const ag_text *text) {
    const ag_load_options options = {.file_name = file->path};
    file->graph =
        ag_graph_load_memory(ag_text_string(text), text->bytes.count, &options, &file->reports[REPORT_OF_GRAPH]);
}

/* Each character before the graph becomes a space, so that its diagnostics get the scenario's lines and columns. */
static void load_inline_graph(input *file, const cJSON *graph) {
    const char *whole = file->document.text;
    const uint32_t start = ag_json_offset(graph);
    ag_text text = console_text();
    for (uint32_t at = 0; at < start; at++)
        if (!ag_utf8_continues(whole[at]))
            ag_text_append(&text, whole[at] == '\n' || whole[at] == '\r' ? whole + at : " ", 1);
    ag_text_append(&text, whole + start, ag_json_end(graph) - start);
    load_graph_text(file, &text);
    ag_text_free(&text);
}

static bool is_separator(char c) {
#if defined(_WIN32)
    if (c == '\\' || c == ':') return true;
#endif
    return c == '/';
}

static bool is_absolute(const char *path) {
#if defined(_WIN32)
    if (path[0] && path[1] == ':') return true;
#endif
    return is_separator(path[0]);
}

static ag_text path_beside(const char *neighbour, const char *path) {
    size_t folder_length = is_absolute(path) ? 0 : strlen(neighbour);
    while (folder_length && !is_separator(neighbour[folder_length - 1])) folder_length--;
    ag_text joined = console_text();
    ag_text_append(&joined, neighbour, folder_length);
    ag_text_add(&joined, path);
    return joined;
}

static void load_named_graph(input *file, ag_reporter *reporter, const cJSON *name) {
    ag_text path = path_beside(file->path, name->valuestring);
    ag_report **report = &file->reports[REPORT_OF_GRAPH];
    file->graph = ag_graph_load_file(ag_text_string(&path), NULL, report);
    if (has_code(*report, "unreadable")) {
        /* The place to mend is in the scenario. */
        ag_diagnose(reporter, AG_CODE_UNREADABLE, ag_json_offset(name), "the graph '%s': %s", ag_text_string(&path),
                    ag_report_diagnostics(*report, NULL)->message);
        ag_report_destroy(*report);
        *report = NULL;
    }
    char *kept = ag_arena_take(console_memory(), &file->document.arena, path.bytes.count + 1);
    if (kept) file->graph_path = memcpy(kept, ag_text_string(&path), path.bytes.count);
    ag_text_free(&path);
}

static void load_scenario(input *file, ag_reporter *reporter, input_use use) {
    /* So far the only errors are repeated keys, which loading an inline graph would report a second time. */
    if (!file->document.root || reporter->errors) return;
    const scenario_outline outline = read_outline(reporter, file->document.root);
    if (cJSON_IsString(outline.graph)) load_named_graph(file, reporter, outline.graph);
    if (cJSON_IsObject(outline.graph)) load_inline_graph(file, outline.graph);
    if (!file->graph) return;
    const scenario_reader reader = {reporter, &file->document.arena, file->graph, use == INPUT_TO_RUN};
    file->scenario = read_scenario(&reader, &outline);
}

/* The file is read once, so that it may be a pipe. Returns whether our own reporter saw no error. */
static bool load(input *file, input_use use) {
    ag_reporter reporter = ag_reporter_start(console_memory());
    const bool is_read = ag_read_file(&reporter, file->path, AG_MAX_FILE_BYTES, &file->bytes);
    if (is_read) {
        const unsigned depth = AG_MAX_JSON_DEPTH + 1; /* an inline graph starts one level down */
        file->document = ag_json_parse(&reporter, ag_text_string(&file->bytes), file->bytes.bytes.count, depth);
        file->is_scenario = use == INPUT_TO_TEST || is_scenario(file->document.root);
    }
    if (is_read && !file->is_scenario) {
        /* The loader finds what we found, and the rest. */
        ag_reporter_finish(&reporter, file->path, "", 0, NULL);
        ag_document_free(console_memory(), &file->document);
        load_graph_text(file, &file->bytes);
        return true;
    }
    load_scenario(file, &reporter, use);
    return ag_reporter_finish(&reporter, file->path, file->document.text, file->document.size,
                              &file->reports[REPORT_OF_SCENARIO]);
}

input input_open(const char *path, input_use use) {
    input file = {.path = path, .graph_path = path, .bytes = console_text()};
    file.status = load(&file, use) && file.graph ? STATUS_FINE : STATUS_FAILED;
    for (size_t i = 0; i < REPORT_COUNT; i++)
        if (has_code(file.reports[i], "unreadable") || has_code(file.reports[i], "out-of-memory"))
            file.status = STATUS_TROUBLE;
    return file;
}

void input_close(input *file) {
    for (size_t i = 0; i < REPORT_COUNT; i++) ag_report_destroy(file->reports[i]);
    ag_graph_destroy(file->graph);
    ag_document_free(console_memory(), &file->document);
    ag_text_free(&file->bytes);
}

bool input_has_diagnostics(const input *file) {
    for (size_t i = 0; i < REPORT_COUNT; i++)
        if (*ag_report_text(file->reports[i])) return true;
    return false;
}

void input_write_diagnostics(const input *file, FILE *stream) {
    for (size_t i = 0; i < REPORT_COUNT; i++)
        write_report(file->status == STATUS_TROUBLE ? stderr : stream, file->reports[i]);
}
