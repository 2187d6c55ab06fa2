/* Writes JSON on one line, and lays it out over several. */
#include "json_writer.h"

#include "common/input/source.h"
#include "console.h"
#include "json/write.h"

#include <float.h>
#include <math.h>

static void start_value(ag_text *text, const char *key) {
    const uint32_t size = text->bytes.count;
    const char *last = size ? ag_text_string(text) + size - 1 : "[";
    if (*last != '[' && *last != '{') ag_text_add(text, ", ");
    if (!key) return;
    ag_json_write_string(text, key);
    ag_text_add(text, ": ");
}

static void add_token(ag_text *text, const char *key, const char *token) {
    start_value(text, key);
    ag_text_add(text, token);
}

void json_open_object(ag_text *text, const char *key) { add_token(text, key, "{"); }

void json_close_object(ag_text *text) { ag_text_add(text, "}"); }

void json_open_list(ag_text *text, const char *key) { add_token(text, key, "["); }

void json_close_list(ag_text *text) { ag_text_add(text, "]"); }

void json_null(ag_text *text, const char *key) { add_token(text, key, "null"); }

void json_bool(ag_text *text, const char *key, bool value) { add_token(text, key, value ? "true" : "false"); }

void json_string(ag_text *text, const char *key, const char *value) {
    add_token(text, key, value ? "" : "null");
    if (value) ag_json_write_string(text, value);
}

void json_number(ag_text *text, const char *key, double value) {
    const ag_number_text digits = ag_format_digits(value, DBL_DIG);
    add_token(text, key, isfinite(value) ? digits.text : "null");
}

void json_float(ag_text *text, const char *key, float value) {
    const ag_number_text digits = ag_format_float(value);
    add_token(text, key, isfinite(value) ? digits.text : "null");
}

void json_double(ag_text *text, const char *key, double value) {
    start_value(text, key);
    ag_json_write_number(text, value);
}

void json_tree(ag_text *text, const char *key, const cJSON *value) {
    start_value(text, key);
    ag_json_write(text, value);
}

enum { LINE_BYTES = 120, INDENT = 2 };

typedef struct json_layout {
    ag_text *text;
    uint32_t line_start; /* an offset into the text */
} json_layout;

static bool fits(const json_layout *layout) { return layout->text->bytes.count - layout->line_start < LINE_BYTES; }

static void new_line(json_layout *layout, int depth) {
    ag_text_add(layout->text, "\n");
    layout->line_start = layout->text->bytes.count;
    ag_text_printf(layout->text, "%*s", depth * INDENT, "");
}

static void add_key(const json_layout *layout, const cJSON *container, const cJSON *item) {
    if (!cJSON_IsObject(container)) return;
    ag_json_write_string(layout->text, item->string);
    ag_text_add(layout->text, ": ");
}

/* Adds the value on one line. Returns false as soon as that line is too long. */
static bool add_flat(const json_layout *layout, const cJSON *value) {
    if (!value->child) {
        ag_json_write(layout->text, value);
        return fits(layout);
    }
    ag_text_add(layout->text, cJSON_IsObject(value) ? "{ " : "[");
    for (const cJSON *item = value->child; item; item = item->next) {
        add_key(layout, value, item);
        if (!add_flat(layout, item)) return false;
        if (item->next) ag_text_add(layout->text, ", ");
    }
    ag_text_add(layout->text, cJSON_IsObject(value) ? " }" : "]");
    return fits(layout);
}

static bool try_flat(const json_layout *layout, const char *before, const cJSON *value) {
    const uint32_t start = layout->text->bytes.count;
    ag_text_add(layout->text, before);
    if (add_flat(layout, value)) return true;
    ag_text_truncate(layout->text, start);
    return false;
}

/* The root, and its members that list several objects, such as `nodes`, always get a line for each item. */
static bool always_breaks(const cJSON *value, int depth) {
    return depth == 0 || (depth == 1 && value->child->next && value->child->child);
}

static void add_value(json_layout *layout, const cJSON *value, int depth) {
    if (!value->child) {
        ag_json_write(layout->text, value);
        return;
    }
    if (!always_breaks(value, depth) && try_flat(layout, "", value)) return;
    ag_text_add(layout->text, cJSON_IsObject(value) ? "{" : "[");
    for (const cJSON *item = value->child; item; item = item->next) {
        const bool may_share_line = cJSON_IsArray(value) && item != value->child && !item->child && !item->prev->child;
        if (!may_share_line || !try_flat(layout, " ", item)) {
            new_line(layout, depth + 1);
            add_key(layout, value, item);
            add_value(layout, item, depth + 1);
        }
        if (item->next) ag_text_add(layout->text, ",");
    }
    new_line(layout, depth);
    ag_text_add(layout->text, cJSON_IsObject(value) ? "}" : "]");
}

void add_tidy_json(ag_text *text, const cJSON *root) {
    add_value(&(json_layout){text, text->bytes.count}, root, 0);
    ag_text_add(text, "\n");
}

void add_tidied_text(ag_text *text, const ag_text *json) {
    ag_document document = parse_quietly(ag_text_string(json), json->bytes.count);
    if (document.root) add_tidy_json(text, document.root);
    ag_document_free(console_memory(), &document);
}
