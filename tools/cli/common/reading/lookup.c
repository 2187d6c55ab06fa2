#include "lookup.h"

#include "base/suggest.h"

/* Each layer's nodes have a space of their own, from NODES on. */
enum { VARIABLES, CLIPS, LAYERS, EVENT_NAMES, NODES };

typedef struct name_kind {
    uint32_t space;
    const char *noun;
    ag_code code;
    uint32_t (*find)(const ag_graph *graph, const char *name);
    uint32_t (*count)(const ag_graph *graph);
    const char *(*name)(const ag_graph *graph, uint32_t id);
} name_kind;

static const name_kind variables = {VARIABLES,        "variable",        AG_CODE_UNKNOWN_VARIABLE,
                                    ag_find_variable, ag_variable_count, ag_variable_name};
static const name_kind clips = {CLIPS, "clip", AG_CODE_UNKNOWN_CLIP, ag_find_clip, ag_clip_count, ag_clip_name};
static const name_kind layers = {LAYERS, "layer", AG_CODE_UNKNOWN_LAYER, ag_find_layer, ag_layer_count, ag_layer_name};
static const name_kind event_names = {EVENT_NAMES,        "clip event",        AG_CODE_UNKNOWN_EVENT,
                                      ag_find_event_name, ag_event_name_count, ag_event_name_text};

/* A name that the graph has changed is one mistake, however many steps use it. */
static bool is_first_miss(const scenario_reader *reader, uint32_t space, const char *name) {
    return !reader->missed || ag_names_claim(reader->reporter->memory, reader->missed, space, name, 0);
}

static uint32_t look_up(const scenario_reader *reader, const name_kind *kind, const char *name, uint32_t offset) {
    const uint32_t found = kind->find(reader->graph, name);
    if (found != AG_NONE || !is_first_miss(reader, kind->space, name)) return found;
    ag_suggestion suggestion = {.wanted = name};
    for (uint32_t id = 0; ag_should_suggest(reader->reporter) && id < kind->count(reader->graph); id++)
        ag_suggest(&suggestion, kind->name(reader->graph, id));
    ag_diagnose(reader->reporter, kind->code, offset, "the graph has no %s '%s'%s", kind->noun, name, suggestion.text);
    return AG_NONE;
}

ag_variable look_up_variable(const scenario_reader *reader, const char *name, uint32_t offset) {
    return look_up(reader, &variables, name, offset);
}

ag_clip look_up_clip(const scenario_reader *reader, const char *name, uint32_t offset) {
    return look_up(reader, &clips, name, offset);
}

ag_event_name look_up_event_name(const scenario_reader *reader, const char *name, uint32_t offset) {
    return look_up(reader, &event_names, name, offset);
}

/* Whether a key that was refused, such as `track`, seems meant to be `layer`. */
static bool names_layer_otherwise(const scenario_reader *reader, const ag_fields *fields) {
    for (const cJSON *member = cJSON_IsObject(fields->object) ? fields->object->child : NULL; member;
         member = member->next)
        if (cJSON_IsString(member) && !ag_is_accepted(fields, member) &&
            ag_find_layer(reader->graph, member->valuestring) != AG_NONE)
            return true;
    return false;
}

ag_layer look_up_layer(const scenario_reader *reader, const ag_fields *fields, unsigned key) {
    const cJSON *name = fields->values[key];
    if (name) return look_up(reader, &layers, name->valuestring, ag_json_offset(name));
    return ag_is_given(fields, key) || names_layer_otherwise(reader, fields) ? AG_NONE : AG_BASE_LAYER;
}

static void hint_at_node(const ag_graph *graph, ag_layer layer, const char *path, ag_text *hint) {
    for (ag_layer other = 0; other < ag_layer_count(graph); other++) {
        if (ag_find_node(graph, other, path) == AG_NONE) continue;
        ag_text_printf(hint, "; did you mean the one in the layer '%s'?", ag_layer_name(graph, other));
        return;
    }
    ag_suggestion suggestion = {.wanted = path};
    ag_node_info info;
    for (ag_node node = 0; ag_describe_node(graph, node, &info) == AG_OK; node++)
        if (info.layer == layer) ag_suggest(&suggestion, info.path);
    ag_text_add(hint, suggestion.text);
}

ag_node look_up_node(const scenario_reader *reader, ag_layer layer, const char *path, uint32_t offset) {
    const ag_node found = ag_find_node(reader->graph, layer, path);
    if (found != AG_NONE || layer == AG_NONE || !is_first_miss(reader, NODES + layer, path)) return found;
    ag_text hint = {.memory = reader->reporter->memory};
    if (ag_should_suggest(reader->reporter)) hint_at_node(reader->graph, layer, path, &hint);
    ag_diagnose(reader->reporter, AG_CODE_UNKNOWN_NODE, offset, "the layer '%s' has no node '%s'%s",
                ag_layer_name(reader->graph, layer), path, ag_text_string(&hint));
    ag_text_free(&hint);
    return AG_NONE;
}
