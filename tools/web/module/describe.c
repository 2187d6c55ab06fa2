/* Gives JavaScript the graph, its model and the library's explanations as JSON. page/types.d.ts has the shapes. */
#include "base/maths.h"
#include "common/json_writer.h"
#include "load/format.h"
#include "module.h"

#include <stdlib.h>

static void add_id(ag_text *json, const char *key, uint32_t id) { json_number(json, key, page_id(id)); }

static void add_variables(ag_text *json) {
    ag_variable_info variable;
    json_open_list(json, "variables");
    for (ag_variable id = 0; ag_describe_variable(shown.graph, id, &variable) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_string(json, "name", variable.name);
        json_string(json, "description", variable.description);
        json_string(json, "type", ag_type_words[variable.type]);
        json_number(json, "value", variable.value);
        json_number(json, "min", variable.min);
        json_number(json, "max", variable.max);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_motion(ag_text *json, const ag_motion_info *motion) {
    json_open_object(json, NULL);
    add_id(json, "clip", motion->clip);
    add_id(json, "parent", motion->parent);
    add_id(json, "x", motion->arguments[0]);
    add_id(json, "y", motion->arguments[1]);
    json_open_list(json, "threshold");
    for (size_t i = 0; i < 2; i++) json_float(json, NULL, motion->threshold[i]);
    json_close_list(json);
    json_close_object(json);
}

/* Adds the tags of a node or a transition. */
static void add_tags(ag_text *json, uint32_t id, ag_tag (*tag_at)(const ag_graph *, uint32_t, uint32_t)) {
    json_open_list(json, "tags");
    for (uint32_t i = 0; tag_at(shown.graph, id, i) != AG_NONE; i++) add_id(json, NULL, tag_at(shown.graph, id, i));
    json_close_list(json);
}

static void add_options(ag_text *json, ag_node node) {
    ag_option_info option;
    json_open_list(json, "options");
    for (uint32_t i = 0; ag_describe_option(shown.graph, node, i, &option) == AG_OK; i++) {
        json_open_object(json, NULL);
        json_float(json, "weight", option.weight);
        json_number(json, "motion", option.motion);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_nodes(ag_text *json) {
    static const char *const kinds[] = {[AG_NODE_PLAIN] = "plain",
                                        [AG_NODE_SUB_GRAPH] = "sub-graph",
                                        [AG_NODE_ENTRY] = "entry",
                                        [AG_NODE_EXIT] = "exit",
                                        [AG_NODE_ANY] = "any"};
    ag_node_info node;
    ag_motion_info motion;
    json_open_list(json, "nodes");
    for (ag_node id = 0; ag_describe_node(shown.graph, id, &node) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_string(json, "path", node.path);
        json_string(json, "description", node.description);
        json_string(json, "kind", kinds[node.kind]);
        add_id(json, "layer", node.layer);
        add_id(json, "parent", node.sub_graph);
        add_id(json, "speedVariable", node.speed_variable);
        json_bool(json, "isSlot", node.slot);
        add_tags(json, id, ag_node_tag);
        add_options(json, id);
        json_open_list(json, "motions");
        for (uint32_t i = 0; ag_describe_motion(shown.graph, id, i, &motion) == AG_OK; i++) add_motion(json, &motion);
        json_close_list(json);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_transitions(ag_text *json) {
    ag_transition_info transition;
    json_open_list(json, "transitions");
    for (ag_transition id = 0; ag_describe_transition(shown.graph, id, &transition) == AG_OK; id++) {
        json_open_object(json, NULL);
        json_open_list(json, "from");
        for (uint32_t i = 0; i < transition.source_count; i++)
            add_id(json, NULL, ag_transition_source(shown.graph, id, i));
        json_close_list(json);
        add_tags(json, id, ag_transition_tag);
        add_id(json, "to", transition.to);
        json_string(json, "when", transition.when);
        json_number(json, "exitTime", transition.exit_time);
        json_number(json, "until", transition.until);
        json_open_list(json, "after");
        for (size_t i = 0; i < 2; i++) json_double(json, NULL, transition.after[i]);
        json_close_list(json);
        json_bool(json, "everyLoop", transition.every_loop);
        json_number(json, "duration", transition.duration);
        json_bool(json, "relative", transition.relative_duration);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_names(ag_text *json, const char *key, const char *(*name_of)(const ag_graph *, uint32_t)) {
    json_open_list(json, key);
    for (uint32_t id = 0; name_of(shown.graph, id); id++) json_string(json, NULL, name_of(shown.graph, id));
    json_close_list(json);
}

/* A variant's events are those of some clip too, so this finds all. */
static void add_window_names(ag_text *json) {
    ag_clip_event_info event;
    json_open_list(json, "windows");
    for (ag_clip clip = 0; clip < ag_clip_count(shown.graph); clip++)
        for (uint32_t i = 0; ag_describe_clip_event(shown.graph, AG_NO_VARIANT, clip, i, &event) == AG_OK; i++)
            if (event.window) add_id(json, NULL, event.name_id);
    json_close_list(json);
}

static void add_facing_variables(ag_text *json) {
    json_open_list(json, "facingVariables");
    for (ag_clip clip = 0; clip < ag_clip_count(shown.graph); clip++)
        add_id(json, NULL, ag_facing_variable(shown.graph, clip));
    json_close_list(json);
}

/* Adds the box that every sprite frame fits in, flipped or not, unless the graph has no sprites. */
static void add_sprite_bounds(ag_text *json) {
    float half_width = 0, top = 0, bottom = 0;
    ag_sprite sprite = {.clip = AG_NONE};
    for (ag_clip clip = 0; clip < ag_clip_count(shown.graph); clip++) {
        for (uint32_t i = 0; ag_describe_frame(shown.graph, clip, i, &sprite) == AG_OK; i++) {
            half_width =
                ag_max_float(half_width, ag_max_float(-sprite.target.x, sprite.target.x + sprite.target.width));
            top = ag_min_float(top, sprite.target.y);
            bottom = ag_max_float(bottom, sprite.target.y + sprite.target.height);
        }
    }
    if (sprite.clip == AG_NONE) return;
    json_open_object(json, "spriteBounds");
    json_float(json, "halfWidth", half_width);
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

EXPORT const char *view_describe(void) {
    ag_text *json = start_result();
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
    add_names(json, "tags", ag_tag_name);
    add_names(json, "variants", ag_variant_name);
    add_window_names(json);
    add_facing_variables(json);
    add_sprite_bounds(json);
    add_joints(json);
    json_close_object(json);
    if (console_memory()->failed) abort();
    return ag_text_string(json);
}

EXPORT const char *view_candidates(ag_layer layer) {
    ag_text *json = start_result();
    ag_explanation *explanation = ag_explain(shown.instance, layer);
    size_t count;
    json_open_list(json, NULL);
    for (const ag_candidate *candidate = ag_explanation_candidates(explanation, &count); count--; candidate++) {
        json_open_object(json, NULL);
        json_number(json, "transition", candidate->transition);
        json_bool(json, "holds", !candidate->reasons);
        json_string(json, "why", candidate->why);
        json_close_object(json);
    }
    json_close_list(json);
    ag_explanation_destroy(explanation);
    return ag_text_string(json);
}

static void add_operand(ag_text *json, const char *key, ag_variable variable, const ag_call *call, double value,
                        bool is_absolute) {
    static const char *const functions[] = {[AG_FUNCTION_NONE] = NULL,
                                            [AG_FUNCTION_LENGTH] = "length",
                                            [AG_FUNCTION_WINDOW] = "window",
                                            [AG_FUNCTION_IN] = "in",
                                            [AG_FUNCTION_TAGGED] = "tagged"};
    json_open_object(json, key);
    add_id(json, "variable", variable);
    json_string(json, "call", functions[call->function]);
    json_open_list(json, "arguments");
    for (size_t i = 0; i < 2; i++) add_id(json, NULL, call->arguments[i]);
    json_close_list(json);
    json_double(json, "value", value);
    json_bool(json, "isAbsolute", is_absolute);
    json_close_object(json);
}

/* Gives the tests of a transition's condition, whether or not the transition is a candidate. */
EXPORT const char *view_tests(ag_transition transition) {
    ag_text *json = start_result();
    ag_explanation *explanation = ag_explain_condition(shown.instance, transition);
    const ag_candidate *candidate = ag_explanation_candidates(explanation, NULL);
    json_open_list(json, NULL);
    for (uint32_t i = 0; candidate && i < candidate->test_count; i++) {
        const ag_test *test = &candidate->tests[i];
        json_open_object(json, NULL);
        json_string(json, "text", test->text);
        json_bool(json, "holds", test->holds);
        json_bool(json, "toBlame", test->to_blame);
        add_operand(json, "left", test->left, &test->left_call, test->left_value, test->left_absolute);
        add_operand(json, "right", test->right, &test->right_call, test->right_value, test->right_absolute);
        json_close_object(json);
    }
    json_close_list(json);
    ag_explanation_destroy(explanation);
    return ag_text_string(json);
}
