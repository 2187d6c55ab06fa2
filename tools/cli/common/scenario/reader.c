/* Looks up the names in a scenario, and reports those that its graph does not have. */
#include "reader.h"

#include "base/role_names.h"
#include "load/format.h"

static const struct {
    const char *noun;
    ag_code code;
    uint32_t (*find)(const ag_graph *graph, const char *name);
    uint32_t (*count)(const ag_graph *graph);
    const char *(*name)(const ag_graph *graph, uint32_t id);
} kinds[] = {
    [NAME_OF_VARIABLE] = {"variable", AG_CODE_UNKNOWN_VARIABLE, ag_find_variable, ag_variable_count, ag_variable_name},
    [NAME_OF_CLIP] = {"clip", AG_CODE_UNKNOWN_CLIP, ag_find_clip, ag_clip_count, ag_clip_name},
    [NAME_OF_LAYER] = {"layer", AG_CODE_UNKNOWN_LAYER, ag_find_layer, ag_layer_count, ag_layer_name},
    [NAME_OF_EVENT] = {"clip event", AG_CODE_UNKNOWN_EVENT, ag_find_event_name, ag_event_name_count,
                       ag_event_name_text},
    [NAME_OF_TAG] = {"tag", AG_CODE_UNKNOWN_TAG, ag_find_tag, ag_tag_count, ag_tag_name},
    [NAME_OF_VARIANT] = {"variant", AG_CODE_UNKNOWN_VARIANT, ag_find_variant, ag_variant_count, ag_variant_name},
};

/* The name spaces of `unknown` are the kinds, and then these. Each layer's nodes have one of their own, from NODES on.
 */
enum { JOINTS = AG_COUNT(kinds), OTHER_MISTAKES, NODES };

static bool is_first_use(const scenario_reader *reader, uint32_t space, const char *name) {
    return !reader->unknown || ag_names_claim(reader->reporter->memory, reader->unknown, space, name, 0);
}

bool is_new_mistake(const scenario_reader *reader, const char *name) {
    return is_first_use(reader, OTHER_MISTAKES, name);
}

uint32_t look_up(const scenario_reader *reader, name_kind kind, const char *name, uint32_t offset) {
    const uint32_t found = kinds[kind].find(reader->graph, name);
    if (found != AG_NONE || !is_first_use(reader, kind, name)) return found;
    ag_suggestion suggestion = {.wanted = name};
    for (uint32_t id = 0; ag_should_suggest(reader->reporter) && id < kinds[kind].count(reader->graph); id++)
        ag_suggest(&suggestion, kinds[kind].name(reader->graph, id));
    ag_diagnose(reader->reporter, kinds[kind].code, offset, "the graph has no %s '%s'%s", kinds[kind].noun, name,
                suggestion.text);
    return AG_NONE;
}

ag_joint look_up_joint(const scenario_reader *reader, const char *name, uint32_t offset) {
    const ag_model *model = ag_rig_model(reader->context->rig);
    const ag_joint found = ag_find_joint(model, name);
    if (found != AG_NONE || !is_first_use(reader, JOINTS, name)) return found;
    ag_suggestion suggestion = {.wanted = name};
    ag_joint_info info;
    for (ag_joint id = 0; ag_should_suggest(reader->reporter) && ag_describe_joint(model, id, &info) == AG_OK; id++)
        ag_suggest(&suggestion, info.name);
    ag_suggest_role(&suggestion);
    ag_diagnose(reader->reporter, AG_CODE_UNKNOWN_JOINT, offset, "the model has no joint '%s'%s", name,
                suggestion.text);
    return AG_NONE;
}

/* Whether an unknown key, such as `track`, holds a layer's name, and so was probably meant to be `layer`. */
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
    if (name) return look_up(reader, NAME_OF_LAYER, name->valuestring, ag_json_offset(name));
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
    if (found != AG_NONE || layer == AG_NONE || !is_first_use(reader, NODES + layer, path)) return found;
    ag_text hint = {.memory = reader->reporter->memory};
    if (ag_should_suggest(reader->reporter)) hint_at_node(reader->graph, layer, path, &hint);
    ag_diagnose(reader->reporter, AG_CODE_UNKNOWN_NODE, offset, "the layer '%s' has no node '%s'%s",
                ag_layer_name(reader->graph, layer), path, ag_text_string(&hint));
    ag_text_free(&hint);
    return AG_NONE;
}

variable_assignment read_assignment(const scenario_reader *reader, const cJSON *member) {
    variable_assignment result = {.variable =
                                      look_up(reader, NAME_OF_VARIABLE, member->string, ag_json_key_offset(member))};
    ag_variable_info info;
    if (ag_describe_variable(reader->graph, result.variable, &info) != AG_OK) return result;
    ag_text what = {.memory = reader->reporter->memory};
    ag_text_printf(&what, "the %s '%s'", ag_type_words[info.type], info.name);
    if (info.type == AG_TYPE_FLOAT || info.type == AG_TYPE_INT)
        ag_check_number(reader->reporter, member, info.type == AG_TYPE_INT ? AG_WHOLE : AG_ANY_NUMBER,
                        ag_text_string(&what));
    else if (!cJSON_IsBool(member))
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, ag_json_offset(member), "%s must be true or false%s",
                    ag_text_string(&what), ag_text_hint(member, AG_JSON_BOOL).text);
    ag_text_free(&what);
    result.type = info.type;
    result.value = ag_number_or(member, cJSON_IsTrue(member));
    return result;
}

variable_assignment read_lone_assignment(ag_reporter *reporter, const ag_graph *graph, const cJSON *member) {
    return read_assignment(&(scenario_reader){.reporter = reporter, .graph = graph}, member);
}
