/* The memory of an outline, and the JSON values in it that no file has. */
#include "outline.h"

#include "base/sort.h"
#include "common/input/source.h"
#include "json/write.h"

#include <stdlib.h>

void exit_if_out_of_memory(void) {
    if (console_memory()->failed) exit((int)console_finish(STATUS_TROUBLE));
}

void *take_or_exit(size_t size) {
    void *taken = LASTING_ITEMS(char, size ? size : 1);
    exit_if_out_of_memory();
    return taken;
}

const char *lasting_copy(ag_text *text) {
    const char *copy = LASTING_TEXT("%s", ag_text_string(text));
    ag_text_free(text);
    return copy;
}

static const cJSON *new_json(cJSON value) {
    cJSON *kept = NEW_ITEMS(cJSON, 1);
    *kept = value;
    return kept;
}

const cJSON *json_number_of(double number) { return new_json((cJSON){.type = cJSON_Number, .valuedouble = number}); }

const cJSON *json_text_of(const char *text) {
    return new_json((cJSON){.type = cJSON_String, .valuestring = keep_copy(lasting_arena(), text)});
}

const cJSON *literal(graph_outline *outline, const char *json) {
    const uint32_t index = ag_names_intern(console_memory(), &outline->literal_ids, 0, json, outline->literals.count);
    if (index == outline->literals.count)
        CONSOLE_PUSH(&outline->literals, ag_document, parse_quietly(json, strlen(json)));
    exit_if_out_of_memory();
    return AG_ITEMS(outline->literals, ag_document)[index].root;
}

static bool key_before(const void *a, const void *b) {
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string) < 0;
}

static void add_canonical(ag_text *text, const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        ag_json_write_number(text, value->valuedouble + 0.0); /* turns -0 into 0 */
        return;
    }
    if (!value->child) {
        ag_json_write(text, value);
        return;
    }
    ag_array items = {0};
    for (const cJSON *item = value->child; item; item = item->next) CONSOLE_PUSH(&items, const cJSON *, item);
    const bool is_object = cJSON_IsObject(value);
    if (is_object) ag_sort(items.items, items.count, sizeof(cJSON *), key_before);
    for (uint32_t i = 0; i < items.count; i++) {
        const cJSON *item = AG_ITEMS(items, const cJSON *)[i];
        ag_text_add(text, i ? "," : is_object ? "{" : "[");
        if (is_object) ag_json_write_string(text, item->string);
        if (is_object) ag_text_add(text, ":");
        add_canonical(text, item);
    }
    ag_text_add(text, is_object ? "}" : "]");
    ag_array_free(console_memory(), &items);
}

const char *canonical_text(const cJSON *value) {
    ag_text text = console_text();
    add_canonical(&text, value);
    return lasting_copy(&text);
}
