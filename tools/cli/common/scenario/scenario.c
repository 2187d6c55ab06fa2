/* Reads a scenario's steps and expectations. Every name is looked up in the graph, so that a misspelling is an
 * error. */
#include "scenario.h"

#include "base/names.h"
#include "base/suggest.h"
#include "load/format.h"
#include "scenario_keys.h"
#include "step_log.h"

#include <string.h>

/* The shorthands that the rows of scenario_keys.h use, and the tables that are made from those rows. */
static const ag_key a_step = {.types = AG_JSON_OBJECT, .tables = {&step_keys}};
static const ag_key an_expectation = {.types = AG_JSON_OBJECT, .tables = {&expectation_keys}};
static const ag_key a_setting = {.types = AG_JSON_NUMBER | AG_JSON_BOOL};
static const ag_key a_number = {.types = AG_JSON_NUMBER};
static const ag_key a_frame = {.types = AG_JSON_NUMBER, .range = AG_COUNTING};
static const ag_key an_event = {.help = "'clip NAME', 'finish NODE', 'leave NODE' or 'enter NODE'",
                                .types = AG_JSON_TEXT};

#define ROW(id, key, text, ...) [id] = {.name = (key), .help = (text), .types = __VA_ARGS__},
#define TABLE(what, list) \
    { what, (const ag_key[]){list(ROW)}, list##_END, NULL }

const ag_key_table scenario_keys = TABLE("a scenario", SCENARIO_KEYS);
const ag_key_table step_keys = TABLE("a step", STEP_KEYS);
const ag_key_table play_keys = TABLE("a play request", PLAY_KEYS);
const ag_key_table expectation_keys = TABLE("an expectation", EXPECTATION_KEYS);

#define DEFAULT_TOLERANCE 0.001

/* The JSON values of one scenario. They are limited because the tree stays in memory while the graph loads. */
enum { MOST_VALUES = 2000000 };

typedef struct scenario_reader {
    ag_reporter *reporter;
    ag_arena *arena;
    const ag_graph *graph;
    bool with_expectations;
    ag_names *unknown; /* the names that have been reported as unknown; NULL to report each use */
} scenario_reader;

/* The name spaces of `unknown`. Each layer's nodes have one of their own, from NODES on. */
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

/* Whether an unknown name is met for the first time. It is one mistake, however many steps use it. */
static bool is_first_use(const scenario_reader *reader, uint32_t space, const char *name) {
    return !reader->unknown || ag_names_claim(reader->reporter->memory, reader->unknown, space, name, 0);
}

/* Returns the id of a name. If the graph has no such name, it reports that and returns AG_NONE. */
static uint32_t look_up(const scenario_reader *reader, const name_kind *kind, const char *name, uint32_t offset) {
    const uint32_t found = kind->find(reader->graph, name);
    if (found != AG_NONE || !is_first_use(reader, kind->space, name)) return found;
    ag_suggestion suggestion = {.wanted = name};
    for (uint32_t id = 0; ag_should_suggest(reader->reporter) && id < kind->count(reader->graph); id++)
        ag_suggest(&suggestion, kind->name(reader->graph, id));
    ag_diagnose(reader->reporter, kind->code, offset, "the graph has no %s '%s'%s", kind->noun, name, suggestion.text);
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

/* Returns the layer that an object's `key` names, or the base layer if it has no such key. */
static ag_layer look_up_layer(const scenario_reader *reader, const ag_fields *fields, unsigned key) {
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

/* Reports nothing if the layer is AG_NONE, since the layer has been reported. */
static ag_node look_up_node(const scenario_reader *reader, ag_layer layer, const char *path, uint32_t offset) {
    const ag_node found = ag_find_node(reader->graph, layer, path);
    if (found != AG_NONE || layer == AG_NONE || !is_first_use(reader, NODES + layer, path)) return found;
    ag_text hint = {.memory = reader->reporter->memory};
    if (ag_should_suggest(reader->reporter)) hint_at_node(reader->graph, layer, path, &hint);
    ag_diagnose(reader->reporter, AG_CODE_UNKNOWN_NODE, offset, "the layer '%s' has no node '%s'%s",
                ag_layer_name(reader->graph, layer), path, ag_text_string(&hint));
    ag_text_free(&hint);
    return AG_NONE;
}

static void read_clip_values(const scenario_reader *reader, const cJSON *values, const char *what) {
    for (const cJSON *member = values ? values->child : NULL; member; member = member->next) {
        look_up(reader, &clips, member->string, ag_json_key_offset(member));
        ag_check_number(reader->reporter, member, AG_ANY_NUMBER, what);
    }
}

static void read_frames(const scenario_reader *reader, const cJSON *frames) {
    for (const cJSON *member = frames ? frames->child : NULL; member; member = member->next) {
        const ag_clip clip = look_up(reader, &clips, member->string, ag_json_key_offset(member));
        ag_clip_info info;
        if (ag_describe_clip(reader->graph, clip, &info) == AG_OK && !info.frame_count)
            ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, ag_json_key_offset(member),
                        "the clip '%s' has no frames: expect its time in 'times'", info.name);
        else
            ag_check_number(reader->reporter, member, AG_COUNTING, "a frame");
    }
}

static void read_checksum(const scenario_reader *reader, const cJSON *list) {
    if (ag_json_count(list) != CHECKSUM_PARTS)
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, ag_json_offset(list),
                    "'checksum' must be the %d numbers that 'run --record' wrote", CHECKSUM_PARTS);
    for (const cJSON *part = list->child; part; part = part->next)
        ag_check_number(reader->reporter, part, AG_ANY_NUMBER, "a checksum");
}

/* Checks that a layer can be in this node. It only passes through a sub-graph and its entry and exit, and is never
 * in an `any`. */
static void read_node(const scenario_reader *reader, ag_layer layer, const char *path, uint32_t offset) {
    ag_node_info info;
    if (ag_describe_node(reader->graph, look_up_node(reader, layer, path, offset), &info) != AG_OK) return;
    if (info.kind == AG_NODE_SUB_GRAPH)
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, offset,
                    "'%s' is a sub-graph, and a layer is in one of its nodes: write '%s/NAME'", path, path);
    else if (info.kind == AG_NODE_ANY || (info.kind != AG_NODE_PLAIN && info.sub_graph != AG_NONE))
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, offset, "a layer is never in '%s'", path);
}

static void report_event_kind(const scenario_reader *reader, const cJSON *event) {
    ag_text first_word = {.memory = reader->reporter->memory};
    const size_t length = strcspn(event->valuestring, " ");
    ag_text_append(&first_word, event->valuestring, length);
    ag_suggestion suggestion = {.wanted = ag_text_string(&first_word)};
    for (size_t kind = 0; event->valuestring[length] && kind < EVENT_KIND_COUNT; kind++)
        ag_suggest(&suggestion, event_kind_names[kind]);
    ag_diagnose(reader->reporter, AG_CODE_OUT_OF_RANGE, ag_json_offset(event),
                "an event must be 'clip NAME', 'finish NODE', 'leave NODE' or 'enter NODE', not '%s'%s",
                event->valuestring, suggestion.text);
    ag_text_free(&first_word);
}

static void read_event(const scenario_reader *reader, ag_layer layer, const cJSON *event) {
    if (!ag_check_type(reader->reporter, event, AG_JSON_TEXT, "an event")) return;
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const char *name = event_name_in(event->valuestring, (ag_event_kind)kind);
        if (!name) continue;
        if (kind == AG_EVENT_CLIP)
            look_up(reader, &event_names, name, ag_json_offset(event));
        else
            read_node(reader, layer, name, ag_json_offset(event));
        return;
    }
    report_event_kind(reader, event);
}

static expectation read_expectation(const scenario_reader *reader, const cJSON *value) {
    ag_fields fields;
    ag_read_fields(reader->reporter, value, &expectation_keys, &fields);
    const expectation result = {.node = fields.values[EXPECT_NODE],
                                .finished = fields.values[EXPECT_FINISHED],
                                .weights = fields.values[EXPECT_WEIGHTS],
                                .times = fields.values[EXPECT_TIMES],
                                .frames = fields.values[EXPECT_FRAMES],
                                .events = fields.values[EXPECT_EVENTS],
                                .checksum = fields.values[EXPECT_CHECKSUM],
                                .tolerance = ag_number_or(fields.values[EXPECT_TOLERANCE], DEFAULT_TOLERANCE),
                                .layer = look_up_layer(reader, &fields, EXPECT_LAYER)};
    if (result.node) read_node(reader, result.layer, result.node->valuestring, ag_json_offset(result.node));
    read_clip_values(reader, result.weights, "a weight");
    read_clip_values(reader, result.times, "a time");
    read_frames(reader, result.frames);
    if (result.checksum) read_checksum(reader, result.checksum);
    for (const cJSON *event = result.events ? result.events->child : NULL; event; event = event->next)
        read_event(reader, result.layer, event);
    return result;
}

static void read_expectations(const scenario_reader *reader, const cJSON *value, scenario_step *into) {
    const size_t count = cJSON_IsArray(value) ? ag_json_count(value) : 1;
    into->expectations = ag_arena_take(reader->reporter->memory, reader->arena, count * sizeof(expectation));
    if (!into->expectations) return;
    for (const cJSON *item = ag_first_of(value); item; item = ag_next_of(value, item))
        into->expectations[into->expectation_count++] = read_expectation(reader, item);
}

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
                           fields.values[SCENARIO_STEPS]};
}

static variable_assignment read_assignment(const scenario_reader *reader, const cJSON *member) {
    variable_assignment result = {.variable = look_up(reader, &variables, member->string, ag_json_key_offset(member))};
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

static void read_set(const scenario_reader *reader, const cJSON *set, scenario_step *into) {
    into->assignments =
        ag_arena_take(reader->reporter->memory, reader->arena, ag_json_count(set) * sizeof(variable_assignment));
    if (!into->assignments) return;
    for (const cJSON *member = set->child; member; member = member->next)
        into->assignments[into->assignment_count++] = read_assignment(reader, member);
}

static ag_node read_node_to_play(const scenario_reader *reader, ag_layer layer, const cJSON *path) {
    const ag_node node = look_up_node(reader, layer, path->valuestring, ag_json_offset(path));
    ag_node_info info;
    if (ag_describe_node(reader->graph, node, &info) == AG_OK && info.kind != AG_NODE_PLAIN)
        ag_diagnose(reader->reporter, AG_CODE_WRONG_TYPE, ag_json_offset(path),
                    "only a plain node can be played, and '%s' is %s", info.path,
                    info.kind == AG_NODE_SUB_GRAPH ? "a sub-graph" : "built in");
    return node;
}

static void read_play(const scenario_reader *reader, const cJSON *play, scenario_step *into) {
    if (cJSON_IsString(play)) {
        into->play = read_node_to_play(reader, AG_BASE_LAYER, play);
        return;
    }
    ag_fields fields;
    ag_read_fields(reader->reporter, play, &play_keys, &fields);
    into->play_options = (ag_play_options){.fade = (float)ag_number_or(fields.values[PLAY_FADE], 0),
                                           .restart = ag_bool_or(fields.values[PLAY_RESTART], false),
                                           .force = ag_bool_or(fields.values[PLAY_FORCE], false),
                                           .inertial = ag_bool_or(fields.values[PLAY_INERTIAL], false)};
    const ag_layer layer = look_up_layer(reader, &fields, PLAY_LAYER);
    if (fields.values[PLAY_NODE]) into->play = read_node_to_play(reader, layer, fields.values[PLAY_NODE]);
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
    if (values[STEP_PLAY]) read_play(reader, values[STEP_PLAY], &result);
    if (values[STEP_EXPECT] && reader->with_expectations) read_expectations(reader, values[STEP_EXPECT], &result);
    if (result.update_count > updates_left)
        ag_diagnose(reader->reporter, AG_CODE_LIMIT, ag_json_offset(values[STEP_COUNT] ? values[STEP_COUNT] : value),
                    "the scenario has more updates than the limit of %d", MOST_UPDATES);
    return result;
}

scenario read_scenario(ag_reporter *reporter, ag_arena *arena, const ag_graph *graph, const scenario_root *root,
                       bool with_expectations) {
    scenario result = {.description = cJSON_GetStringValue(root->description)};
    result.steps = root->steps ? AG_TAKE(reporter->memory, arena, scenario_step, ag_json_count(root->steps)) : NULL;
    if (!result.steps) return result;
    ag_names unknown = {0};
    const scenario_reader reader = {reporter, arena, graph, with_expectations, &unknown};
    uint32_t updates_left = MOST_UPDATES;
    for (const cJSON *item = root->steps->child; item && !ag_reporter_stopped(reporter); item = item->next) {
        scenario_step *added = &result.steps[result.step_count++];
        *added = read_step(&reader, item, result.step_count, updates_left);
        updates_left -= added->update_count;
    }
    ag_names_free(reporter->memory, &unknown);
    return result;
}
