/* The graph and its model as JSON. page/types.js has the same shapes. */
#include "base/maths.h"
#include "common/json_writer.h"
#include "graph/graph.h"
#include "load/format.h"
#include "module.h"

#include <stdlib.h>

static void add_id(ag_text *json, const char *key, uint32_t id) { json_number(json, key, id == AG_NONE ? -1.0 : id); }

static void add_variables(ag_text *json) {
    ag_arena arena = {0};
    const range *ranges = find_ranges(&arena);
    ag_variable_info it;
    json_open_list(json, "variables");
    for (ag_variable id = 0; ranges && ag_describe_variable(shown.graph, id, &it) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_string(json, "name", it.name);
        json_string(json, "description", it.description);
        json_string(json, "type", ag_type_words[it.type]);
        json_number(json, "value", it.value);
        json_number(json, "min", it.min);
        json_number(json, "max", it.max);
        json_number(json, "least", ranges[id].least);
        json_number(json, "most", ranges[id].most);
        json_close_object(json);
    }
    json_close_list(json);
    ag_arena_free(console_memory(), &arena);
}

static void add_motion(ag_text *json, const ag_motion_info *it) {
    json_open_object(json, NULL);
    add_id(json, "clip", it->clip);
    add_id(json, "parent", it->parent);
    add_id(json, "x", it->arguments[0]);
    add_id(json, "y", it->arguments[1]);
    json_open_list(json, "threshold");
    for (size_t i = 0; i < 2; i++) json_float(json, NULL, it->threshold[i]);
    json_close_list(json);
    json_close_object(json);
}

static void add_nodes(ag_text *json) {
    static const char *const kinds[] = {[AG_NODE_PLAIN] = "plain",
                                        [AG_NODE_SUB_GRAPH] = "sub-graph",
                                        [AG_NODE_ENTRY] = "entry",
                                        [AG_NODE_EXIT] = "exit",
                                        [AG_NODE_ANY] = "any"};
    ag_node_info it;
    ag_motion_info motion;
    json_open_list(json, "nodes");
    for (ag_node id = 0; ag_describe_node(shown.graph, id, &it) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_string(json, "path", it.path);
        json_string(json, "description", it.description);
        json_string(json, "kind", kinds[it.kind]);
        add_id(json, "layer", it.layer);
        add_id(json, "parent", it.sub_graph);
        json_bool(json, "loops", it.loops);
        json_open_list(json, "motions");
        for (uint32_t i = 0; ag_describe_motion(shown.graph, id, i, &motion) == AG_OK; i++) add_motion(json, &motion);
        json_close_list(json);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_transitions(ag_text *json) {
    ag_transition_info it;
    json_open_list(json, "transitions");
    for (ag_transition id = 0; ag_describe_transition(shown.graph, id, &it) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_open_list(json, "from");
        for (uint32_t i = 0; i < it.source_count; i++) add_id(json, NULL, ag_transition_source(shown.graph, id, i));
        json_close_list(json);
        add_id(json, "to", it.to);
        json_string(json, "when", it.when);
        json_number(json, "exitTime", it.exit_time);
        json_number(json, "until", it.until);
        json_bool(json, "everyLoop", it.every_loop);
        json_number(json, "duration", it.duration);
        json_bool(json, "relative", it.relative_duration);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_names(ag_text *json, const char *key, const char *(*name_of)(const ag_graph *, uint32_t)) {
    json_open_list(json, key);
    for (uint32_t id = 0; name_of(shown.graph, id); id++) json_string(json, NULL, name_of(shown.graph, id));
    json_close_list(json);
}

/* The box that every frame fits in, so that the view need not move; null without sprites. */
static void add_sprite_bounds(ag_text *json) {
    const ag_sprite *pictures = ag_graph_sprite_frames(shown.graph);
    float across = 0, top = 0, bottom = 0;
    for (const ag_sprite *it = pictures; it < pictures + shown.graph->sprite_frames.count; it++) {
        across = ag_max_float(across, ag_max_float(-it->target.x, it->target.x + it->target.width));
        top = ag_min_float(top, it->target.y);
        bottom = ag_max_float(bottom, it->target.y + it->target.height);
    }
    if (!shown.graph->sprite_frames.count) {
        json_null(json, "sprites");
        return;
    }
    json_open_object(json, "sprites");
    json_float(json, "across", across);
    json_float(json, "top", top);
    json_float(json, "bottom", bottom);
    json_close_object(json);
}

static void add_joints(ag_text *json) {
    ag_joint_info joint;
    ag_skin_info skin;
    json_open_list(json, "joints");
    for (ag_joint id = 0; ag_describe_joint(shown.model, id, &joint) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_string(json, "name", joint.name);
        add_id(json, "parent", joint.parent);
        json_close_object(json);
    }
    json_close_list(json);
    json_open_list(json, "skinned");
    for (ag_skin id = 0; ag_describe_skin(shown.model, id, &skin) == AG_OK; id++)
        for (uint32_t i = 0; i < skin.joint_count; i++) add_id(json, NULL, skin.joints[i]);
    json_close_list(json);
}

const char *view_describe(void) {
    ag_text *json = start_text();
    ag_graph_info info;
    ag_describe_graph(shown.graph, &info);
    json_open_object(json, NULL);
    json_string(json, "description", info.description);
    add_variables(json);
    add_nodes(json);
    add_transitions(json);
    add_names(json, "layers", ag_layer_name);
    add_names(json, "clips", ag_clip_name);
    add_names(json, "events", ag_event_name_text);
    add_sprite_bounds(json);
    add_joints(json);
    json_close_object(json);
    if (console_memory()->failed) abort();
    return ag_text_string(json);
}
