/* `animgraph schema` writes the tables of keys as a JSON Schema. It uses draft 7, which editors support best. */
#include "common/json_writer.h"
#include "common/output.h"
#include "common/scenario/scenario_keys.h"
#include "schema.h"

#include <ctype.h>
#include <string.h>

typedef const ag_key_table *table_pointer;

typedef struct schema_writer {
    ag_text json;
    ag_array tables; /* of table_pointer: those referred to so far, each of which gets a definition */
} schema_writer;

static void add_description(schema_writer *writer, const char *phrase) {
    json_string(&writer->json, "description", LASTING_TEXT("%c%s.", toupper((unsigned char)*phrase), phrase + 1));
}

/* Names a definition after its table, so that "a blend tree" becomes blend-tree. */
static const char *definition_name(const ag_key_table *table) {
    char *name = keep_copy(lasting_arena(), strchr(table->what, ' ') + 1);
    for (char *space; name && (space = strchr(name, ' '));) *space = '-';
    return name ? name : "";
}

static void add_reference(schema_writer *writer, const ag_key_table *table) {
    json_string(&writer->json, "$ref", LASTING_TEXT("#/definitions/%s", definition_name(table)));
    for (uint32_t i = 0; i < writer->tables.count; i++)
        if (AG_ITEMS(writer->tables, table_pointer)[i] == table) return;
    CONSOLE_PUSH(&writer->tables, table_pointer, table);
}

static void add_whole_number(ag_text *json, double minimum, double maximum) {
    json_string(json, "type", "integer");
    json_number(json, "minimum", minimum);
    json_number(json, "maximum", maximum);
}

static void add_number(ag_text *json, ag_range range) {
    switch (range) {
    case AG_WHOLE: add_whole_number(json, INT32_MIN, INT32_MAX); return;
    case AG_COUNTING: add_whole_number(json, 0, INT32_MAX); return;
    case AG_COUNT_OF_SOME: add_whole_number(json, 1, INT32_MAX); return;
    case AG_UNSIGNED: add_whole_number(json, 0, UINT32_MAX); return;
    case AG_ANY_NUMBER: break;
    case AG_NOT_NEGATIVE: json_number(json, "minimum", 0); break;
    case AG_POSITIVE: json_number(json, "exclusiveMinimum", 0); break;
    case AG_BELOW_ONE:
        json_number(json, "minimum", 0);
        json_number(json, "exclusiveMaximum", 1);
        break;
    case AG_FRACTION:
        json_number(json, "minimum", 0);
        json_number(json, "maximum", 1);
        break;
    case AG_NOT_ZERO:
        json_open_object(json, "not");
        json_number(json, "const", 0);
        json_close_object(json);
        break;
    }
    json_string(json, "type", "number");
}

static void add_text(ag_text *json, const char *const *words) {
    json_string(json, "type", "string");
    if (!words) return;
    json_open_list(json, "enum");
    while (*words) json_string(json, NULL, *words++);
    json_close_list(json);
}

static void add_form(schema_writer *writer, const char *key, const ag_key *form);

static void add_list(schema_writer *writer, const ag_key *form) {
    json_string(&writer->json, "type", "array");
    if (form->items) add_form(writer, "items", form->items);
    if (!form->length) return;
    json_number(&writer->json, "minItems", form->length);
    json_number(&writer->json, "maxItems", form->length);
}

/* One of the types that a value may have. An object may come with the table of its keys. */
typedef struct alternative {
    int type;
    const ag_key_table *table;
} alternative;

static void add_alternative(schema_writer *writer, const ag_key *form, alternative one) {
    if (one.table) {
        add_reference(writer, one.table);
    } else if (one.type == AG_JSON_OBJECT) {
        json_string(&writer->json, "type", "object");
        if (form->members) add_form(writer, "additionalProperties", form->members);
    } else if (one.type == AG_JSON_LIST) {
        add_list(writer, form);
    } else if (one.type == AG_JSON_TEXT) {
        add_text(&writer->json, form->words);
    } else if (one.type == AG_JSON_NUMBER) {
        add_number(&writer->json, form->range);
    } else {
        json_string(&writer->json, "type", one.type == cJSON_NULL ? "null" : "boolean");
    }
}

/* Draft 7 ignores the siblings of a $ref. So a reference with a description goes in an anyOf, even if it is alone. */
static void add_alternatives(schema_writer *writer, const ag_key *form) {
    const alternative all[] = {{AG_JSON_BOOL, NULL},
                               {AG_JSON_NUMBER, NULL},
                               {AG_JSON_TEXT, NULL},
                               {AG_JSON_OBJECT, form->tables[0]},
                               {form->tables[1] ? AG_JSON_OBJECT : 0, form->tables[1]},
                               {form->tables[2] ? AG_JSON_OBJECT : 0, form->tables[2]},
                               {AG_JSON_LIST, NULL},
                               {cJSON_NULL, NULL}};
    alternative chosen[AG_COUNT(all)];
    size_t count = 0;
    for (size_t i = 0; i < AG_COUNT(all); i++)
        if (form->types & all[i].type) chosen[count++] = all[i];
    if (count == 1 && !(chosen->table && form->help)) {
        add_alternative(writer, form, *chosen);
        return;
    }
    json_open_list(&writer->json, "anyOf");
    for (size_t i = 0; i < count; i++) {
        json_open_object(&writer->json, NULL);
        add_alternative(writer, form, chosen[i]);
        json_close_object(&writer->json);
    }
    json_close_list(&writer->json);
}

static void add_form(schema_writer *writer, const char *key, const ag_key *form) {
    json_open_object(&writer->json, key);
    if (form->help) add_description(writer, form->help);
    if (form->fallback) ag_text_printf(&writer->json, ", \"default\": %s", form->fallback);
    if (form->types != AG_JSON_ANYTHING) add_alternatives(writer, form);
    json_close_object(&writer->json);
}

static void add_required(ag_text *json, const ag_key_table *table) {
    bool is_open = false;
    for (const ag_key *key = table->keys; key < table->keys + table->count; key++) {
        if (!key->required) continue;
        if (!is_open) json_open_list(json, "required");
        is_open = true;
        json_string(json, NULL, key->name);
    }
    if (is_open) json_close_list(json);
}

static void add_definition(schema_writer *writer, const ag_key_table *table) {
    json_open_object(&writer->json, definition_name(table));
    add_description(writer, table->what);
    json_string(&writer->json, "type", "object");
    json_open_object(&writer->json, "properties");
    for (size_t i = 0; i < table->count; i++) add_form(writer, table->keys[i].name, &table->keys[i]);
    json_close_object(&writer->json);
    add_required(&writer->json, table);
    json_bool(&writer->json, "additionalProperties", false);
    json_close_object(&writer->json);
}

/* `root` describes a whole file, and its name becomes the schema's title. */
static void add_schema(ag_text *text, const ag_key *root) {
    schema_writer writer = {.json = console_text()};
    json_open_object(&writer.json, NULL);
    json_string(&writer.json, "$schema", "http://json-schema.org/draft-07/schema#");
    json_string(&writer.json, "title", root->name);
    add_description(&writer, root->help);
    add_alternatives(&writer, root);
    json_open_object(&writer.json, "definitions");
    for (uint32_t i = 0; i < writer.tables.count; i++)
        add_definition(&writer, AG_ITEMS(writer.tables, table_pointer)[i]);
    json_close_object(&writer.json);
    json_close_object(&writer.json);
    add_tidied_text(text, &writer.json);
    ag_array_free(console_memory(), &writer.tables);
    ag_text_free(&writer.json);
}

static const ag_key either = {"animgraph", "an animation graph, or a scenario that plays one", .types = AG_JSON_OBJECT,
                              .tables = {&ag_root_keys, &scenario_keys}};
static const ag_key kinds[] = {
    {"graph", "an animation graph for animgraph", .types = AG_JSON_OBJECT, .tables = {&ag_root_keys}},
    {"scenario", "a scenario that plays an animgraph graph", .types = AG_JSON_OBJECT, .tables = {&scenario_keys}},
};

void add_graph_schema(ag_text *text) { add_schema(text, &kinds[0]); }

static const ag_key *choose_root(const command_line *line) {
    if (!line->file_count) return &either;
    const uint32_t kind =
        choose_word(line, "the kind", line->files[0], (const char *const[]){kinds[0].name, kinds[1].name, NULL});
    return kind == AG_NONE ? NULL : &kinds[kind];
}

static exit_status schema(const command_line *line) {
    const ag_key *root = choose_root(line);
    if (!root || !check_output(line, &output_option, &schema_output)) return STATUS_TROUBLE;
    ag_text text = console_text();
    add_schema(&text, root);
    return write_output(option_value(line, &output_option), &text);
}

const cli_command schema_command = {
    .name = "schema",
    .summary = "Write a JSON Schema, so that editors complete and check keys",
    .details = "KIND is graph or scenario. Without it, the schema takes files of both kinds.",
    .example = "-o animgraph.schema.json",
    .perform = schema,
    .options = (const cli_option *const[]){&output_option, &force_option, NULL},
    .files = KIND_OR_NOTHING,
};
