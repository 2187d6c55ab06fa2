/* The input is a graph's text, and then choices of load options and calls. */
#include "support/drive.h"

#include <animgraph/debug.h>
#include <cjson/cJSON.h>
#include <string.h>

static void check_meta(const char *meta) {
    cJSON *parsed = meta ? cJSON_Parse(meta) : NULL;
    REQUIRE(!meta || parsed);
    cJSON_Delete(parsed);
}

static void check_names(const ag_graph *graph) {
    for (ag_variable id = 0; id < ag_variable_count(graph); id++)
        REQUIRE(ag_find_variable(graph, ag_variable_name(graph, id)) == id);
    for (ag_clip id = 0; id < ag_clip_count(graph); id++) REQUIRE(ag_find_clip(graph, ag_clip_name(graph, id)) == id);
    for (ag_layer id = 0; id < ag_layer_count(graph); id++)
        REQUIRE(ag_find_layer(graph, ag_layer_name(graph, id)) == id);
}

static void check_nodes(const ag_graph *graph) {
    ag_node_info node;
    for (ag_node id = 0; ag_describe_node(graph, id, &node) == AG_OK; id++) {
        REQUIRE(ag_find_node(graph, node.layer, node.path) == id);
        check_meta(node.meta);
        ag_motion_info motion;
        for (uint32_t i = 0; i < node.motion_count; i++) REQUIRE(ag_describe_motion(graph, id, i, &motion) == AG_OK);
    }
    ag_transition_info transition;
    for (ag_transition id = 0; ag_describe_transition(graph, id, &transition) == AG_OK; id++) {
        REQUIRE(ag_node_path(graph, transition.to));
        for (uint32_t i = 0; i < transition.source_count; i++)
            REQUIRE(ag_node_path(graph, ag_transition_source(graph, id, i)));
    }
}

static const char *take_clip_name(input_bytes *choices, const ag_graph *graph) {
    const char *name = ag_clip_name(graph, take_below(choices, ag_clip_count(graph) + 1));
    return name ? name : "other";
}

static ag_graph *load_with_options(input_bytes text, const ag_graph *plain, input_bytes *choices) {
    static const char *const allowed[] = {NULL, "dead-end,unused-clip", "instant-loop", "syntax"};
    ag_clip_details clips[2];
    ag_clip_replacement replacements[2];
    ag_load_options options = {.clips = clips, .replacements = replacements, .check_budget = 1};
    options.max_playbacks = take_below(choices, 10);
    options.allow = TAKE_ONE_OF(choices, allowed);
    for (size_t count = take_below(choices, 3); options.clip_count < count;) {
        ag_clip_details *it = &clips[options.clip_count++];
        *it = (ag_clip_details){.name = take_clip_name(choices, plain)};
        it->duration = take_float(choices);
        it->loop = (ag_looping)take_below(choices, 3);
        it->pose = take_below(choices, 8) == 7;
    }
    for (size_t count = take_below(choices, 3); options.replacement_count < count;) {
        ag_clip_replacement *it = &replacements[options.replacement_count++];
        it->name = take_clip_name(choices, plain);
        it->replacement = take_clip_name(choices, plain);
    }
    return load_checked(text, options, NULL);
}

bool fuzz(input_bytes input) {
    const input_bytes text = take_part(&input);
    ag_graph *graph = load_checked(text, (ag_load_options){.check_budget = 1}, NULL);
    if (!graph) return false;
    ag_graph *other = input.size ? load_with_options(text, graph, &input) : NULL;
    const ag_graph *chosen = other ? other : graph;
    check_names(chosen);
    check_nodes(chosen);
    drive(chosen, NULL, input);
    ag_graph_destroy(other);
    ag_graph_destroy(graph);
    return true;
}
