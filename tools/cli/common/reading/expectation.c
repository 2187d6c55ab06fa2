/* Reads a step's `expect`. Every name is looked up, so that a misspelt one cannot pass unnoticed. */
#include "base/suggest.h"
#include "common/checksum.h"
#include "common/events.h"
#include "lookup.h"
#include "scenario_keys.h"

#include <string.h>

#define DEFAULT_TOLERANCE 0.001

static void read_clip_values(const scenario_reader *reader, const cJSON *values, const char *what) {
    for (const cJSON *member = values ? values->child : NULL; member; member = member->next) {
        look_up_clip(reader, member->string, ag_json_key_offset(member));
        ag_check_number(reader->reporter, member, AG_ANY_NUMBER, what);
    }
}

static void read_frames(const scenario_reader *reader, const cJSON *frames) {
    for (const cJSON *member = frames ? frames->child : NULL; member; member = member->next) {
        const ag_clip clip = look_up_clip(reader, member->string, ag_json_key_offset(member));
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

/* A layer only passes through a sub-graph's own name, its entry and its exit, and is never in an any. */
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
            look_up_event_name(reader, name, ag_json_offset(event));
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

void read_expectations(const scenario_reader *reader, const cJSON *value, step *into) {
    const size_t count = cJSON_IsArray(value) ? ag_json_count(value) : 1;
    into->expectations = ag_arena_take(reader->reporter->memory, reader->arena, count * sizeof(expectation));
    if (!into->expectations) return;
    for (const cJSON *item = ag_first_of(value); item; item = ag_next_of(value, item))
        into->expectations[into->expectation_count++] = read_expectation(reader, item);
}
