/* Reads a step's expectations. */
#include "base/suggest.h"
#include "reader.h"
#include "scenario_keys.h"
#include "step_log.h"

#include <string.h>

#define DEFAULT_TOLERANCE 0.001

static void read_clip_values(const scenario_reader *reader, const cJSON *values, const char *what) {
    for (const cJSON *member = values ? values->child : NULL; member; member = member->next) {
        look_up(reader, NAME_OF_CLIP, member->string, ag_json_key_offset(member));
        ag_check_number(reader->reporter, member, AG_ANY_NUMBER, what);
    }
}

static void read_frames(const scenario_reader *reader, const cJSON *frames) {
    for (const cJSON *member = frames ? frames->child : NULL; member; member = member->next) {
        const ag_clip clip = look_up(reader, NAME_OF_CLIP, member->string, ag_json_key_offset(member));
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
                "an event must be " EVENT_FORMS ", not '%s'%s", event->valuestring, suggestion.text);
    ag_text_free(&first_word);
}

static void read_event(const scenario_reader *reader, ag_layer layer, const cJSON *event) {
    if (!ag_check_type(reader->reporter, event, AG_JSON_TEXT, "an event")) return;
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const char *name = event_name_in(event->valuestring, (ag_event_kind)kind);
        if (!name) continue;
        if (is_clip_event((ag_event_kind)kind))
            look_up(reader, NAME_OF_EVENT, name, ag_json_offset(event));
        else
            read_node(reader, layer, name, ag_json_offset(event));
        return;
    }
    report_event_kind(reader, event);
}

static void read_events(const scenario_reader *reader, ag_layer layer, const cJSON *events) {
    for (const cJSON *event = ag_first_of(events); event; event = ag_next_of(events, event))
        read_event(reader, layer, event);
}

static void read_names(const scenario_reader *reader, name_kind kind, const cJSON *names, const char *what) {
    for (const cJSON *name = ag_first_of(names); name; name = ag_next_of(names, name))
        if (ag_check_type(reader->reporter, name, AG_JSON_TEXT, what))
            look_up(reader, kind, name->valuestring, ag_json_offset(name));
}

static void read_variables(const scenario_reader *reader, const cJSON *values) {
    for (const cJSON *member = values ? values->child : NULL; member; member = member->next)
        read_assignment(reader, member);
}

/* Returns whether the graph has the model that the expectation `member` needs. */
static bool check_model(const scenario_reader *reader, const cJSON *member) {
    if (ag_rig_model(reader->context->rig)) return true;
    if (is_new_mistake(reader, member->string)) report_missing_model(reader->reporter, member);
    return false;
}

static void read_vector(const scenario_reader *reader, const cJSON *list) {
    double numbers[3];
    if (ag_check_type(reader->reporter, list, AG_JSON_LIST, "a position"))
        ag_read_numbers(reader->reporter, list, AG_ANY_NUMBER, numbers, AG_COUNT(numbers));
}

static void read_joints(const scenario_reader *reader, const cJSON *joints) {
    if (!check_model(reader, joints)) return;
    for (const cJSON *member = joints->child; member; member = member->next) {
        look_up_joint(reader, member->string, ag_json_key_offset(member));
        read_vector(reader, member);
    }
}

static void read_root_motion(const scenario_reader *reader, const cJSON *motion) {
    if (check_model(reader, motion) && !reader->context->has_root_joint && is_new_mistake(reader, motion->string))
        ag_diagnose(reader->reporter, AG_CODE_MISSING_KEY, ag_json_key_offset(motion),
                    "'root' needs a root joint: give the graph a key such as \"root: { joint: 'hips' }\"");
    ag_fields fields;
    ag_read_fields(reader->reporter, motion, &root_motion_keys, &fields);
    if (fields.values[MOTION_TRANSLATION]) read_vector(reader, fields.values[MOTION_TRANSLATION]);
    if (!motion->child)
        ag_diagnose(reader->reporter, AG_CODE_MISSING_KEY, ag_json_offset(motion),
                    "'root' needs 'translation', 'turn' or both");
}

static expectation read_expectation(const scenario_reader *reader, const cJSON *value) {
    ag_fields fields;
    ag_read_fields(reader->reporter, value, &expectation_keys, &fields);
    const cJSON *const *values = fields.values, *node = values[EXPECT_NODE];
    const ag_layer layer = look_up_layer(reader, &fields, EXPECT_LAYER);
    if (node) read_node(reader, layer, node->valuestring, ag_json_offset(node));
    read_clip_values(reader, values[EXPECT_WEIGHTS], "a weight");
    read_clip_values(reader, values[EXPECT_TIMES], "a time");
    read_frames(reader, values[EXPECT_FRAMES]);
    read_events(reader, layer, values[EXPECT_EVENTS]);
    read_events(reader, layer, values[EXPECT_INCLUDES]);
    read_events(reader, layer, values[EXPECT_EXCLUDES]);
    read_names(reader, NAME_OF_TAG, values[EXPECT_TAGS], "a tag");
    read_names(reader, NAME_OF_EVENT, values[EXPECT_WINDOWS], "a window");
    read_variables(reader, values[EXPECT_VARIABLES]);
    if (values[EXPECT_JOINTS]) read_joints(reader, values[EXPECT_JOINTS]);
    if (values[EXPECT_ROOT]) read_root_motion(reader, values[EXPECT_ROOT]);
    if (values[EXPECT_CHECKSUM]) read_checksum(reader, values[EXPECT_CHECKSUM]);
    return (expectation){.object = value,
                         .tolerance = ag_number_or(values[EXPECT_TOLERANCE], DEFAULT_TOLERANCE),
                         .layer = layer,
                         .keys = fields.given};
}

void read_expectations(const scenario_reader *reader, const cJSON *value, scenario_step *into) {
    const size_t count = cJSON_IsArray(value) ? ag_json_count(value) : 1;
    into->expectations = ag_arena_take(reader->reporter->memory, reader->arena, count * sizeof(expectation));
    if (!into->expectations) return;
    for (const cJSON *item = ag_first_of(value); item; item = ag_next_of(value, item)) {
        const expectation expected = read_expectation(reader, item);
        into->expectations[into->expectation_count++] = expected;
        into->expected_keys |= expected.keys;
    }
}

const cJSON *expected_value(const expectation *expected, unsigned key) {
    if (!has_key_bit(expected->keys, key)) return NULL;
    return cJSON_GetObjectItemCaseSensitive(expected->object, expectation_keys.keys[key].name);
}
