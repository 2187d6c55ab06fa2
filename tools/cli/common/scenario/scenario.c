/* Reads a scenario's root, and what each step does. */
#include "reader.h"
#include "scenario_keys.h"

#include <math.h>

/* The JSON values of one scenario. They are limited because the tree stays in memory while the graph loads. */
enum { MOST_VALUES = 2000000 };

/* A share of an update. If a step's `seconds` are this close to a whole number of updates, the rest is rounding. */
#define UPDATE_ROUNDING 1e-6

/* The float just below 1. An offset that is closer to 1 would round up to it, which ag_play refuses. */
#define LAST_OFFSET 0x1.fffffep-1

static uint32_t count_values(const cJSON *value) {
    uint32_t count = 1;
    for (const cJSON *item = value->child; item; item = item->next) count += count_values(item);
    return count;
}

scenario_root read_scenario_root(ag_reporter *reporter, const cJSON *root) {
    if (count_values(root) > MOST_VALUES) {
        ag_diagnose(reporter, AG_CODE_LIMIT, ag_json_offset(root),
                    "the scenario has more values than the limit of %d; a large graph goes in a file of its own",
                    MOST_VALUES);
        return (scenario_root){0};
    }
    ag_fields fields;
    ag_read_fields(reporter, root, &scenario_keys, &fields);
    return (scenario_root){fields.values[SCENARIO_DESCRIPTION], fields.values[SCENARIO_GRAPH],
                           fields.values[SCENARIO_SEED], fields.values[SCENARIO_ROOT_JOINT],
                           fields.values[SCENARIO_STEPS]};
}

void report_missing_model(ag_reporter *reporter, const cJSON *member) {
    ag_diagnose(reporter, AG_CODE_MISSING_KEY, ag_json_key_offset(member),
                "'%s' needs a model, but the graph names none: give the graph a key such as model: 'hero.glb'",
                member->string);
}

static void read_set(const scenario_reader *reader, const cJSON *set, scenario_step *into) {
    into->assignments =
        ag_arena_take(reader->reporter->memory, reader->arena, ag_json_count(set) * sizeof(variable_assignment));
    if (!into->assignments) return;
    for (const cJSON *member = set->child; member; member = member->next)
        into->assignments[into->assignment_count++] = read_assignment(reader, member);
}

static void read_variant(const scenario_reader *reader, const cJSON *variant, scenario_step *into) {
    const cJSON *name = variant;
    if (cJSON_IsObject(variant)) {
        ag_fields fields;
        ag_read_fields(reader->reporter, variant, &variant_switch_keys, &fields);
        name = fields.values[SWITCH_NAME];
        into->variant_fade = (float)ag_number_or(fields.values[SWITCH_FADE], 0);
    }
    into->has_variant = true;
    into->variant = name && cJSON_IsString(name)
                        ? look_up(reader, NAME_OF_VARIANT, name->valuestring, ag_json_offset(name))
                        : AG_NO_VARIANT;
}

ag_variant read_lone_variant(ag_reporter *reporter, const ag_graph *graph, const char *name) {
    return look_up(&(scenario_reader){.reporter = reporter, .graph = graph}, NAME_OF_VARIANT, name, 0);
}

static void read_stop(const scenario_reader *reader, const cJSON *stop, scenario_step *into) {
    into->has_stop = !cJSON_IsFalse(stop);
    into->stop = AG_BASE_LAYER;
    if (cJSON_IsString(stop)) into->stop = look_up(reader, NAME_OF_LAYER, stop->valuestring, ag_json_offset(stop));
    if (!cJSON_IsObject(stop)) return;
    ag_fields fields;
    ag_read_fields(reader->reporter, stop, &stop_keys, &fields);
    into->stop = look_up_layer(reader, &fields, STOP_LAYER);
    into->stop_fade = (float)ag_number_or(fields.values[STOP_FADE], 0);
}

static ag_node read_node_to_play(const scenario_reader *reader, ag_layer layer, const char *path, uint32_t offset,
                                 bool has_clip) {
    const ag_node node = look_up_node(reader, layer, path, offset);
    ag_node_info info;
    if (ag_describe_node(reader->graph, node, &info) != AG_OK) return node;
    if (info.kind != AG_NODE_PLAIN)
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, offset, "only a plain node can be played, and '%s' is %s",
                    info.path, info.kind == AG_NODE_SUB_GRAPH ? "a sub-graph" : "built in");
    else if (has_clip && !info.slot)
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, offset,
                    "only a slot can be given a 'clip', and the node '%s' does not have slot: true", info.path);
    else if (!has_clip && info.slot && !info.motion_count)
        ag_diagnose(reader->reporter, AG_CODE_MISSING_KEY, offset,
                    "the slot '%s' has no motion of its own, so it needs a clip: in a step, write play: { node: '%s', "
                    "clip: 'NAME' }",
                    info.path, info.path);
    return node;
}

ag_node read_lone_node(ag_reporter *reporter, const ag_graph *graph, const char *path) {
    ag_layer layer = 0;
    while (layer < ag_layer_count(graph) && ag_find_node(graph, layer, path) == AG_NONE) layer++;
    const scenario_reader reader = {.reporter = reporter, .graph = graph};
    return read_node_to_play(&reader, layer < ag_layer_count(graph) ? layer : AG_BASE_LAYER, path, 0, false);
}

static void read_play(const scenario_reader *reader, const cJSON *play, scenario_step *into) {
    if (cJSON_IsString(play)) {
        into->play = read_node_to_play(reader, AG_BASE_LAYER, play->valuestring, ag_json_offset(play), false);
        return;
    }
    ag_fields fields;
    ag_read_fields(reader->reporter, play, &play_keys, &fields);
    const cJSON *const *values = fields.values, *path = values[PLAY_NODE], *clip = values[PLAY_CLIP];
    into->play_options = (ag_play_options){.fade = (float)ag_number_or(values[PLAY_FADE], 0),
                                           .restart = ag_bool_or(values[PLAY_RESTART], false),
                                           .force = ag_bool_or(values[PLAY_FORCE], false),
                                           .inertial = ag_bool_or(values[PLAY_INERTIAL], false),
                                           .offset = (float)fmin(ag_number_or(values[PLAY_OFFSET], 0), LAST_OFFSET),
                                           .speed = (float)ag_number_or(values[PLAY_SPEED], 0)};
    into->has_clip = ag_is_given(&fields, PLAY_CLIP);
    const ag_layer layer = look_up_layer(reader, &fields, PLAY_LAYER);
    if (path) into->play = read_node_to_play(reader, layer, path->valuestring, ag_json_offset(path), into->has_clip);
    if (clip) into->clip = look_up(reader, NAME_OF_CLIP, clip->valuestring, ag_json_offset(clip));
}

/* Divides the step's `seconds` into updates. A count beyond the limit is left for the caller to report. */
static void read_seconds(const scenario_reader *reader, const ag_fields *fields, scenario_step *into) {
    const cJSON *seconds = fields->values[STEP_SECONDS];
    into->update_count = 0;
    if (fields->values[STEP_COUNT])
        ag_diagnose(reader->reporter, AG_CODE_UNKNOWN_KEY, ag_json_key_offset(seconds),
                    "a step takes 'count' or 'seconds', but not both");
    else if (seconds->valuedouble > 0 && into->dt == 0)
        ag_diagnose(reader->reporter, AG_CODE_OUT_OF_RANGE, ag_json_offset(fields->values[STEP_DT]),
                    "'dt' must be above 0 in a step with 'seconds'");
    if (seconds->valuedouble == 0 || into->dt == 0) return;
    const double updates = seconds->valuedouble / into->dt;
    into->seconds = seconds->valuedouble;
    into->update_count = (uint32_t)fmin(fmax(ceil(updates - UPDATE_ROUNDING), 1), MOST_UPDATES + 1);
    if (updates < into->update_count - UPDATE_ROUNDING)
        into->last_dt = into->seconds - (into->update_count - 1) * into->dt;
}

static scenario_step read_step(const scenario_reader *reader, const cJSON *value, uint32_t number,
                               uint32_t updates_left) {
    ag_fields fields;
    ag_read_fields(reader->reporter, value, &step_keys, &fields);
    const cJSON *const *values = fields.values;
    scenario_step result = {.description = cJSON_GetStringValue(values[STEP_DESCRIPTION]),
                            .dt = ag_number_or(values[STEP_DT], DEFAULT_DT),
                            .update_count = (uint32_t)ag_number_or(values[STEP_COUNT], 1),
                            .number = number,
                            .offset = ag_json_offset(value),
                            .play = AG_NONE};
    if (values[STEP_SET]) read_set(reader, values[STEP_SET], &result);
    if (values[STEP_VARIANT]) read_variant(reader, values[STEP_VARIANT], &result);
    if (values[STEP_STOP]) read_stop(reader, values[STEP_STOP], &result);
    if (values[STEP_PLAY]) read_play(reader, values[STEP_PLAY], &result);
    if (values[STEP_SECONDS]) read_seconds(reader, &fields, &result);
    if (values[STEP_EXPECT] && reader->context->with_expectations)
        read_expectations(reader, values[STEP_EXPECT], &result);
    const cJSON *length = values[STEP_SECONDS] ? values[STEP_SECONDS] : values[STEP_COUNT];
    if (result.update_count > updates_left)
        ag_diagnose(reader->reporter, AG_CODE_LIMIT, ag_json_offset(length ? length : value),
                    "the scenario has more updates than the limit of %d", MOST_UPDATES);
    return result;
}

scenario read_scenario(ag_reporter *reporter, ag_arena *arena, const scenario_context *context,
                       const scenario_root *root) {
    scenario result = {.description = cJSON_GetStringValue(root->description),
                       .root_joint = cJSON_GetStringValue(root->root_joint),
                       .seed = (uint32_t)ag_number_or(root->seed, 0)};
    result.steps = root->steps ? AG_TAKE(reporter->memory, arena, scenario_step, ag_json_count(root->steps)) : NULL;
    if (!result.steps) return result;
    ag_names unknown = {0};
    const scenario_reader reader = {reporter, arena, ag_rig_graph(context->rig), context, &unknown};
    uint32_t updates_left = MOST_UPDATES;
    for (const cJSON *item = root->steps->child; item && !ag_reporter_stopped(reporter); item = item->next) {
        scenario_step *added = &result.steps[result.step_count++];
        *added = read_step(&reader, item, result.step_count, updates_left);
        updates_left -= added->update_count;
        result.expected_keys |= added->expected_keys;
    }
    ag_names_free(reporter->memory, &unknown);
    return result;
}
