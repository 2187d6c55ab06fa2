/* Reads a scenario's root and steps. */
#include "scenario.h"

#include "load/format.h"
#include "lookup.h"
#include "scenario_keys.h"

static uint32_t count_values(const cJSON *value) {
    uint32_t count = 1;
    for (const cJSON *item = value->child; item; item = item->next) count += count_values(item);
    return count;
}

scenario_outline read_outline(ag_reporter *reporter, const cJSON *root) {
    if (count_values(root) > MOST_VALUES) {
        ag_diagnose(reporter, AG_CODE_LIMIT, ag_json_offset(root),
                    "the scenario has more values than the limit of %d; a large graph goes in a file of its own",
                    MOST_VALUES);
        return (scenario_outline){0};
    }
    ag_fields fields;
    ag_read_fields(reporter, root, &scenario_keys, &fields);
    return (scenario_outline){fields.values[SCENARIO_DESCRIPTION], fields.values[SCENARIO_GRAPH],
                              fields.values[SCENARIO_STEPS]};
}

assignment read_assignment(const scenario_reader *reader, const cJSON *member) {
    assignment result = {.variable = look_up_variable(reader, member->string, ag_json_key_offset(member))};
    ag_variable_info info;
    if (result.variable == AG_NONE || ag_describe_variable(reader->graph, result.variable, &info) != AG_OK)
        return result;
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

static void read_set(const scenario_reader *reader, const cJSON *set, step *into) {
    into->assignments = ag_arena_take(reader->reporter->memory, reader->arena, ag_json_count(set) * sizeof(assignment));
    if (!into->assignments) return;
    for (const cJSON *member = set->child; member; member = member->next)
        into->assignments[into->assignment_count++] = read_assignment(reader, member);
}

static ag_node read_playable(const scenario_reader *reader, ag_layer layer, const cJSON *path) {
    const ag_node node = look_up_node(reader, layer, path->valuestring, ag_json_offset(path));
    ag_node_info info;
    if (ag_describe_node(reader->graph, node, &info) == AG_OK && info.kind != AG_NODE_PLAIN)
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, ag_json_offset(path),
                    "only a plain node can be played, and '%s' is %s", info.path,
                    info.kind == AG_NODE_SUB_GRAPH ? "a sub-graph" : "built in");
    return node;
}

static void read_play(const scenario_reader *reader, const cJSON *play, step *into) {
    if (cJSON_IsString(play)) {
        into->play = read_playable(reader, AG_BASE_LAYER, play);
        return;
    }
    ag_fields fields;
    ag_read_fields(reader->reporter, play, &play_keys, &fields);
    into->play_options = (ag_play_options){.fade = (float)ag_number_or(fields.values[PLAY_FADE], 0),
                                           .restart = ag_bool_or(fields.values[PLAY_RESTART], false),
                                           .force = ag_bool_or(fields.values[PLAY_FORCE], false),
                                           .inertial = ag_bool_or(fields.values[PLAY_INERTIAL], false)};
    const ag_layer layer = look_up_layer(reader, &fields, PLAY_LAYER);
    if (fields.values[PLAY_NODE]) into->play = read_playable(reader, layer, fields.values[PLAY_NODE]);
}

static step read_step(const scenario_reader *reader, const cJSON *value, uint32_t number, uint32_t updates_left) {
    ag_fields fields;
    ag_read_fields(reader->reporter, value, &step_keys, &fields);
    const cJSON *const *values = fields.values;
    step result = {.description = cJSON_GetStringValue(values[STEP_DESCRIPTION]),
                   .dt = ag_number_or(values[STEP_DT], DEFAULT_DT),
                   .update_count = (uint32_t)ag_number_or(values[STEP_COUNT], 1),
                   .number = number,
                   .offset = ag_json_offset(value),
                   .play = AG_NONE};
    if (values[STEP_SET]) read_set(reader, values[STEP_SET], &result);
    if (values[STEP_PLAY]) read_play(reader, values[STEP_PLAY], &result);
    if (values[STEP_EXPECT] && !reader->skips_expectations) read_expectations(reader, values[STEP_EXPECT], &result);
    if (result.update_count > updates_left)
        ag_diagnose(reader->reporter, AG_CODE_LIMIT, ag_json_offset(values[STEP_COUNT] ? values[STEP_COUNT] : value),
                    "the scenario has more updates than the limit of %d", MOST_UPDATES);
    return result;
}

scenario read_scenario(const scenario_reader *reader, const scenario_outline *outline) {
    scenario result = {.description = cJSON_GetStringValue(outline->description)};
    if (!outline->steps) return result;
    result.steps = ag_arena_take(reader->reporter->memory, reader->arena, ag_json_count(outline->steps) * sizeof(step));
    if (!result.steps) return result;
    uint32_t updates_left = MOST_UPDATES;
    for (const cJSON *item = outline->steps->child; item && !ag_reporter_stopped(reader->reporter); item = item->next) {
        step *added = &result.steps[result.step_count++];
        *added = read_step(reader, item, result.step_count, updates_left);
        updates_left -= added->update_count;
    }
    return result;
}
