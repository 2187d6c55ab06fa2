#include "tidy_json.h"

#include "common/reading/source.h"
#include "console.h"

enum { WIDTH = 120, INDENT = 2 };

typedef struct layout {
    ag_text *text;
    uint32_t line_start;
} layout;

static bool fits(const layout *it) { return it->text->bytes.count - it->line_start < WIDTH; }

static void new_line(layout *it, int depth) {
    ag_text_add(it->text, "\n");
    it->line_start = it->text->bytes.count;
    ag_text_printf(it->text, "%*s", depth * INDENT, "");
}

static void add_key(const layout *it, const cJSON *container, const cJSON *item) {
    if (!cJSON_IsObject(container)) return;
    ag_json_write_string(it->text, item->string);
    ag_text_add(it->text, ": ");
}

/* Gives up as soon as the line is too long. */
static bool add_flat(const layout *it, const cJSON *value) {
    if (!value->child) {
        ag_json_write(it->text, value);
        return fits(it);
    }
    ag_text_add(it->text, cJSON_IsObject(value) ? "{ " : "[");
    for (const cJSON *item = value->child; item; item = item->next) {
        add_key(it, value, item);
        if (!add_flat(it, item)) return false;
        if (item->next) ag_text_add(it->text, ", ");
    }
    ag_text_add(it->text, cJSON_IsObject(value) ? " }" : "]");
    return fits(it);
}

static bool try_flat(const layout *it, const char *before, const cJSON *value) {
    const uint32_t start = it->text->bytes.count;
    ag_text_add(it->text, before);
    if (add_flat(it, value)) return true;
    ag_text_truncate(it->text, start);
    return false;
}

/* The root's own parts, such as its nodes, are read down the page. */
static bool is_a_table(const cJSON *value, int depth) {
    return depth == 0 || (depth == 1 && value->child->next && value->child->child);
}

static void add_value(layout *it, const cJSON *value, int depth) {
    if (!value->child) {
        ag_json_write(it->text, value);
        return;
    }
    if (!is_a_table(value, depth) && try_flat(it, "", value)) return;
    ag_text_add(it->text, cJSON_IsObject(value) ? "{" : "[");
    for (const cJSON *item = value->child; item; item = item->next) {
        const bool runs_on = cJSON_IsArray(value) && item != value->child && !item->child && !item->prev->child;
        if (!runs_on || !try_flat(it, " ", item)) {
            new_line(it, depth + 1);
            add_key(it, value, item);
            add_value(it, item, depth + 1);
        }
        if (item->next) ag_text_add(it->text, ",");
    }
    new_line(it, depth);
    ag_text_add(it->text, cJSON_IsObject(value) ? "}" : "]");
}

void add_tidy_json(ag_text *text, const cJSON *root) {
    add_value(&(layout){text, text->bytes.count}, root, 0);
    ag_text_add(text, "\n");
}

void add_tidied_text(ag_text *text, const ag_text *json) {
    ag_document document = parse_quietly(ag_text_string(json), json->bytes.count);
    if (document.root) add_tidy_json(text, document.root);
    ag_document_free(console_memory(), &document);
}
