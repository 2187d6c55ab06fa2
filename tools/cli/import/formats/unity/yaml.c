/* Parses one YAML document with libyaml, into a cJSON tree. */
#include "unity.h"

#if defined(ANIMGRAPH_HAS_YAML)

#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* libyaml has memory of its own, so nothing here may jump on failure while its parser exists. */
typedef struct yaml_builder {
    ag_memory *memory;
    ag_arena *arena;
    text_span text;
    uint32_t start;
    const char *unread;
    size_t characters, bytes; /* one position in both units: libyaml counts characters, and a place counts bytes */
    ag_json_value *open[AG_MAX_JSON_DEPTH]; /* the lists and maps that have not ended yet, from the root inwards */
    ag_json_value *key;                     /* the key whose value comes next, or NULL */
    uint32_t depth, skipped_depth;
    yaml_result result;
} yaml_builder;

static uint32_t offset_of(yaml_builder *builder, size_t characters) {
    if (characters < builder->characters) builder->characters = builder->bytes = 0;
    for (; builder->characters < characters && builder->bytes < span_size(builder->text); builder->characters++) {
        do builder->bytes++;
        while (builder->bytes < span_size(builder->text) && ag_utf8_continues(builder->text.start[builder->bytes]));
    }
    return builder->start + (uint32_t)builder->bytes;
}

static bool fail(yaml_builder *builder, ag_code code, uint32_t offset, const char *problem) {
    builder->result = (yaml_result){NULL, problem, code, offset};
    return false;
}

static ag_json_value *add_value(yaml_builder *builder, int type, uint32_t offset) {
    ag_json_value *value = AG_TAKE(builder->memory, builder->arena, ag_json_value, 1);
    if (!value) return NULL;
    *value = (ag_json_value){
        .item.type = type, .offset = offset, .key_offset = builder->key ? builder->key->offset : offset};
    cJSON *parent = builder->depth ? &builder->open[builder->depth - 1]->item : NULL;
    if (!parent) {
        builder->result.root = &value->item;
    } else if (cJSON_IsObject(parent) && !builder->key) {
        builder->key = value;
    } else {
        value->item.string = builder->key ? builder->key->item.valuestring : NULL;
        builder->key = NULL;
        cJSON_AddItemToArray(parent, &value->item);
    }
    return value;
}

static bool add_scalar(yaml_builder *builder, const yaml_event_t *event, uint32_t offset) {
    char *text = ag_arena_take(builder->memory, builder->arena, event->data.scalar.length + 1);
    ag_json_value *value = text ? add_value(builder, cJSON_String, offset) : NULL;
    if (value) value->item.valuestring = memcpy(text, event->data.scalar.value, event->data.scalar.length);
    return value != NULL;
}

static bool open_container(yaml_builder *builder, int type, uint32_t offset) {
    if (builder->depth + builder->skipped_depth == AG_MAX_JSON_DEPTH)
        return fail(builder, AG_CODE_LIMIT, offset, "the limit is 64 lists and maps inside each other");
    if (builder->skipped_depth || (builder->key && ag_is_listed(builder->key->item.valuestring, builder->unread))) {
        builder->key = NULL;
        return ++builder->skipped_depth;
    }
    ag_json_value *value = add_value(builder, type, offset);
    if (value && value == builder->key)
        return fail(builder, AG_CODE_SYNTAX, offset, "a key must be text, and not a list or a map");
    builder->open[builder->depth++] = value;
    return value != NULL;
}

/* Returns whether to go on. */
static bool take_event(yaml_builder *builder, const yaml_event_t *event) {
    const uint32_t offset = offset_of(builder, event->start_mark.index);
    switch (event->type) {
    case YAML_ALIAS_EVENT:
        return fail(builder, AG_CODE_SYNTAX, offset,
                    "this is a YAML alias, which Unity never writes and which is not followed");
    case YAML_DOCUMENT_START_EVENT:
        return !builder->result.root ||
               fail(builder, AG_CODE_SYNTAX, offset, "an object starts with '--- !u!CLASS &ID'");
    case YAML_SCALAR_EVENT: return builder->skipped_depth || add_scalar(builder, event, offset);
    case YAML_SEQUENCE_START_EVENT: return open_container(builder, cJSON_Array, offset);
    case YAML_MAPPING_START_EVENT: return open_container(builder, cJSON_Object, offset);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: --*(builder->skipped_depth ? &builder->skipped_depth : &builder->depth); return true;
    default: return event->type != YAML_STREAM_END_EVENT;
    }
}

/* The bytes of the escapes \uXXXX and \UXXXXXXXX. */
enum { SHORT_ESCAPE = 6, LONG_ESCAPE = 10 };

static uint32_t escaped_unit(const char *at) {
    char digits[5] = "";
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4) return 0;
    return (uint32_t)strtoul(memcpy(digits, at + 2, 4), NULL, 16);
}

/* Unity escapes an emoji as a surrogate pair, which YAML does not allow, so the pair becomes one long escape. The line
 * is padded with spaces so that later offsets stay the same. */
static void join_surrogates(char *text) {
    for (char *line = text, *end; (line = strstr(line, "\\uD")); line = end) {
        char *to = line;
        end = line + strcspn(line, "\r\n");
        for (const char *from = line; from < end;) {
            const uint32_t high = end - from >= 2 * SHORT_ESCAPE ? escaped_unit(from) : 0;
            const uint32_t low = ag_is_high_surrogate(high) ? escaped_unit(from + SHORT_ESCAPE) : 0;
            if (ag_is_low_surrogate(low)) {
                to += snprintf(to, LONG_ESCAPE + 1, "\\U%08X", (unsigned)ag_join_surrogates(high, low));
                from += 2 * SHORT_ESCAPE;
            } else {
                *to++ = *from++;
            }
        }
        memset(to, ' ', (size_t)(end - to));
    }
}

static void report_problem(yaml_builder *builder, const yaml_parser_t *parser) {
    builder->memory->failed |= parser->error == YAML_MEMORY_ERROR;
    const bool is_in_bytes = parser->error == YAML_READER_ERROR;
    fail(builder, AG_CODE_SYNTAX,
         is_in_bytes ? builder->start + (uint32_t)parser->problem_offset
                     : offset_of(builder, parser->problem_mark.index),
         parser->problem ? parser->problem : "out of memory");
}

yaml_result parse_document(import_job *job, ag_arena *arena, text_span text, uint32_t start, const char *unread) {
    char *copy = span_copy(job, text);
    join_surrogates(copy);
    yaml_builder builder = {
        .memory = &job->fallible_memory, .arena = arena, .text = text, .start = start, .unread = unread};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) escape(job->on_out_of_memory);
    yaml_parser_set_input_string(&parser, (const unsigned char *)copy, span_size(text));
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    for (bool goes_on = true; goes_on;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            report_problem(&builder, &parser);
            break;
        }
        goes_on = take_event(&builder, &event);
        yaml_event_delete(&event);
    }
    const bool is_parser_error = parser.error != YAML_NO_ERROR;
    yaml_parser_delete(&parser);
    if (builder.memory->failed) escape(job->on_out_of_memory);
    if (is_parser_error) builder.result.problem = job_printf(job, "this is not YAML: %s", builder.result.problem);
    ag_release(&job->memory, copy, span_size(text) + 1);
    return builder.result;
}

#else

yaml_result parse_document(import_job *job, ag_arena *arena, text_span text, uint32_t start, const char *unread) {
    (void)job, (void)arena, (void)text, (void)unread;
    return (yaml_result){NULL,
                         "this animgraph was built without libyaml, which reads Unity's files: install it (Debian: "
                         "libyaml-dev), and build again",
                         AG_CODE_UNREADABLE, start};
}

#endif
