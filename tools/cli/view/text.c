/* Puts the graph's text into the page as it was written, with all that the page needs to edit and save it. */
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "schema/schema.h"
#include "view.h"

#include <string.h>

enum { LONGEST_BYTE_ORDER_MARK = 3 };

static bool is_inside_scenario(const input *file) { return file->is_scenario && !strcmp(file->graph_path, file->path); }

/* The text of a graph inside a scenario starts with blanks, which stand for the scenario's text before it. */
static uint32_t start_of_graph(const input *file) {
    return is_inside_scenario(file) ? (uint32_t)strspn(file->cached->source.text, " \r\n") : 0;
}

static const char *encoding_of(const ag_text *start) {
    static const char *const marks[][2] = {
        {"\xEF\xBB\xBF", "utf-8-bom"}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}};
    for (size_t i = 0; i < AG_COUNT(marks); i++)
        if (ag_starts_with(ag_text_string(start), start->bytes.count, marks[i][0])) return marks[i][1];
    return "utf-8";
}

/* Only a regular file that holds nothing but the graph can be saved in place. */
static void add_own_file(ag_text *json, const input *file) {
    const char *path = file->graph_path;
    ag_text start = console_text();
    if (is_inside_scenario(file) || names_a_descriptor(path) || !peek_file(path, LONGEST_BYTE_ORDER_MARK, &start)) {
        json_null(json, "file");
    } else {
        json_open_object(json, "file");
        json_string(json, "name", shown_name_of(path));
        json_string(json, "encoding", encoding_of(&start));
        json_close_object(json);
    }
    ag_text_free(&start);
}

static void add_schema(ag_text *json) {
    ag_text text = console_text();
    add_graph_schema(&text);
    ag_document document = parse_quietly(ag_text_string(&text), text.bytes.count);
    if (document.root) json_tree(json, "schema", document.root);
    ag_document_free(console_memory(), &document);
    ag_text_free(&text);
}

/* Returns the byte of the page's text that a warning is about, or -1 if it is about the scenario. */
static double place_of(const input *file, const ag_diagnostic *warning) {
    const source_file *source = &file->cached->source;
    if (strcmp(warning->file, source->path) != 0) return -1;
    const uint32_t offset = offset_at(source, warning->line, warning->column), start = start_of_graph(file);
    return offset >= start && offset < source->size ? offset - start : -1.0;
}

/* A warning about an image names it by way of the graph's folder, which a page must not give away. */
static const char *without_folder(const input *file, const char *message) {
    static const char opening[] = "the image '";
    const char *path = file->graph_path;
    const char *start = LASTING_TEXT("%s%.*s", opening, folder_length(path, (int)strlen(path)), path);
    return starts_with(message, start) ? LASTING_TEXT("%s%s", opening, message + strlen(start)) : message;
}

static void add_warnings(ag_text *json, const input *file) {
    json_open_list(json, "warnings");
    for (size_t i = 0; i < REPORT_COUNT; i++) {
        size_t count;
        for (const ag_diagnostic *diagnostic = ag_report_diagnostics(file->reports[i], &count); count--; diagnostic++) {
            json_open_object(json, NULL);
            json_string(json, "code", diagnostic->code);
            json_string(json, "message", without_folder(file, diagnostic->message));
            json_number(json, "line", diagnostic->line);
            json_number(json, "place", place_of(file, diagnostic));
            json_number(json, "node", diagnostic->node == AG_NONE ? -1.0 : diagnostic->node);
            json_number(json, "transition", diagnostic->transition == AG_NONE ? -1.0 : diagnostic->transition);
            json_close_object(json);
        }
    }
    json_close_list(json);
}

void add_graph_text(ag_text *json, const input *file) {
    json_string(json, "text", file->cached->source.text + start_of_graph(file));
    add_own_file(json, file);
    add_schema(json);
    add_warnings(json, file);
}
