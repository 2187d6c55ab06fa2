/* Fills in the page's title and its data. */
#include "view.h"

#include "../../web/embedded.h"
#include "base/assert.h"
#include "common/json_writer.h"
#include "common/paths.h"

#include <string.h>

void json_base64(ag_text *json, const char *key, const char *prefix, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *at = bytes;
    json_string(json, key, prefix);
    if (console_is_broken()) return;
    ag_text_truncate(json, json->bytes.count - 1); /* This takes the closing quote off again. */
    for (size_t i = 0; i < size; i += 3) {
        const size_t left = size - i;
        const uint32_t bits =
            (uint32_t)at[i] << 16 | (left > 1 ? (uint32_t)at[i + 1] << 8 : 0) | (left > 2 ? at[i + 2] : 0);
        char group[4] = "====";
        for (size_t k = 0; k < 4 && k <= left; k++) group[k] = digits[bits >> (18 - 6 * k) & 63];
        ag_text_append(json, group, sizeof group);
    }
    ag_text_add(json, "\"");
}

const char *shown_name_of(const char *path) {
    return names_a_descriptor(path) ? "graph" : path + folder_length(path, (int)strlen(path));
}

/* Adds the path by which a scenario can name the graph, if it is saved beside the file that was viewed. */
static void add_graph_path(ag_text *json, const input *file) {
    const bool has_file = !names_a_descriptor(file->path) && kind_of_file(file->graph_path) == FILE_GRAPH;
    json_string(json, "graphPath", has_file ? path_seen_from(file->graph_path, file->path) : NULL);
}

/* Escapes every '<', so that no text in the data can end the script element or start a comment. */
static bool add_data(ag_text *html, const input *file, const model_files *model) {
    ag_text json = console_text();
    json_open_object(&json, NULL);
    json_string(&json, "name", shown_name_of(file->path));
    add_graph_path(&json, file);
    add_graph_text(&json, file);
    if (file->is_scenario) add_checked_steps(&json, file);
    add_images(&json, file);
    const bool is_whole = add_files(&json, file, model);
    json_base64(&json, "module", "", embedded_module, embedded_module_size);
    json_close_object(&json);
    add_escaped(html, ag_text_string(&json), (escape_table){['<'] = "\\u003c"});
    ag_text_free(&json);
    return is_whole;
}

/* Adds the markup up to the next placeholder, and returns what follows that. */
static const char *add_markup_before(ag_text *html, const char *markup, const char *placeholder) {
    const char *found = strstr(markup, placeholder);
    AG_ASSERT(found);
    ag_text_append(html, markup, (size_t)(found - markup));
    return found + strlen(placeholder);
}

static void add_library(ag_text *html, const char *id, const unsigned char *script) {
    if (!*script) return;
    ag_text_add(html, LASTING_TEXT("<script id=\"%s\">\n", id));
    ag_text_add(html, (const char *)script);
    ag_text_add(html, "</script>");
}

bool add_page(ag_text *html, const input *file, const model_files *model) {
    const char *markup = (const char *)embedded_page;
    while (strstr(markup, "{{title}}")) {
        markup = add_markup_before(html, markup, "{{title}}");
        add_printable_escaped(html, shown_name_of(file->path), (escape_table){XML_ESCAPES});
    }
    markup = add_markup_before(html, markup, "{{data}}");
    const bool is_whole = add_data(html, file, model);
    markup = add_markup_before(html, markup, "{{libraries}}");
    add_library(html, "codemirror", embedded_codemirror);
    if (model->path) add_library(html, "three", embedded_three);
    ag_text_add(html, markup);
    return is_whole;
}
