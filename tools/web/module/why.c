/* The evaluator's own reasons, as JSON. */
#include "common/json_writer.h"
#include "graph/instance.h"
#include "module.h"

static void add_value(ag_text *json, ag_variable variable, double value) {
    if (variable == AG_NONE) return;
    json_open_list(json, NULL);
    json_number(json, NULL, variable);
    json_number(json, NULL, value);
    json_close_list(json);
}

static void add_tests(ag_text *json, const ag_candidate *candidate) {
    for (uint32_t i = 0; i < candidate->test_count; i++) {
        const ag_test *it = &candidate->tests[i];
        json_open_object(json, NULL);
        json_string(json, "text", it->text);
        json_bool(json, "holds", it->holds);
        json_bool(json, "toBlame", it->to_blame);
        json_open_list(json, "values");
        add_value(json, it->left, it->left_value);
        add_value(json, it->right, it->right_value);
        json_close_list(json);
        json_close_object(json);
    }
}

const char *view_candidates(ag_layer layer) {
    ag_text *json = start_text();
    ag_explanation *explanation = ag_explain(shown.instance, layer);
    size_t count;
    json_open_list(json, NULL);
    for (const ag_candidate *it = ag_explanation_candidates(explanation, &count); count--; it++) {
        json_open_object(json, NULL);
        json_number(json, "transition", it->transition);
        json_bool(json, "holds", !it->reasons);
        json_string(json, "why", it->why);
        json_close_object(json);
    }
    json_close_list(json);
    ag_explanation_destroy(explanation);
    return ag_text_string(json);
}

/* It asks about a copy of the instance that stands at the transition's source. */
const char *view_tests(ag_transition transition) {
    ag_text *json = start_text();
    ag_instance *copy = ag_instance_create(shown.graph);
    const ag_node source = ag_transition_source(shown.graph, transition, 0);
    ag_explanation *explanation = NULL;
    if (source != AG_NONE && ag_instance_copy(copy, shown.instance) == AG_OK) {
        const ag_layer layer = ag_graph_nodes(shown.graph)[source].layer;
        ag_layer_instance *now = ag_edit_layer(copy, layer);
        *now = (ag_layer_instance){.count = 1};
        now->playbacks[0] = (ag_playback){.weight = 1, .node = (uint16_t)source};
        explanation = ag_explain(copy, layer);
    }
    size_t count;
    const ag_candidate *it = ag_explanation_candidates(explanation, &count);
    while (count && it->transition != transition) count--, it++;
    json_open_list(json, NULL);
    if (count) add_tests(json, it);
    json_close_list(json);
    ag_explanation_destroy(explanation);
    ag_instance_destroy(copy);
    return ag_text_string(json);
}
