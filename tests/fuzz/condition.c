/* The input is a condition, and then values for its variables. The evaluator, ag_explain and the solver must agree
 * on when it holds. */
#include "support/drive.h"

#include "json/write.h"

#include <animgraph/debug.h>
#include <string.h>

/* From entry, the first condition leads to `yes`, and the second to `no`. */
static ag_graph *load_conditions(const char *first, const char *second, ag_report **report) {
    ag_memory memory = {0};
    ag_text text = {&memory, {0}};
    ag_text_add(&text, "{variables: {x: 0, y: {type: 'float', min: -1, max: 1}, n: {type: 'int'}, b: false, c: true,"
                       "m: {type: 'int', min: 0, max: 3}, t: 'trigger', 'odd name': 0},"
                       "nodes: {yes: {}, no: {}}, transitions: [{from: 'entry', to: 'yes', when: ");
    ag_json_write_string(&text, first);
    ag_text_add(&text, "}, {from: 'entry', to: 'no', when: ");
    ag_json_write_string(&text, second);
    ag_text_add(&text, "}]}");
    ag_graph *graph = load_checked((input_bytes){ag_text_string(&text), text.bytes.count},
                                   (ag_load_options){.check_budget = 1}, report);
    ag_text_free(&text);
    return graph;
}

static bool is_said_never_taken(const ag_report *report, const ag_graph *graph, ag_node to) {
    size_t count;
    ag_transition_info info;
    for (const ag_diagnostic *it = ag_report_diagnostics(report, &count); count--; it++)
        if ((!strcmp(it->code, "never-true") || !strcmp(it->code, "shadowed-transition")) &&
            ag_describe_transition(graph, it->transition, &info) == AG_OK && info.to == to)
            return true;
    return false;
}

static ag_node predicted_node(const ag_instance *instance) {
    ag_explanation *explanation = ag_explain(instance, AG_BASE_LAYER);
    size_t count;
    ag_node node = AG_NONE;
    for (const ag_candidate *it = ag_explanation_candidates(explanation, &count); count--; it++)
        if (!it->reasons) node = it->to;
    ag_explanation_destroy(explanation);
    return node;
}

/* `start` stands in entry. The second condition holds whenever the first does not. */
static void try_values(const ag_report *report, const ag_instance *start, ag_instance *tried, ag_output *output) {
    const ag_node predicted = predicted_node(start);
    REQUIRE(ag_instance_copy(tried, start) == AG_OK);
    REQUIRE(ag_update(tried, 0, output) == AG_OK);
    const ag_node node = ag_current_node(tried, AG_BASE_LAYER);
    REQUIRE(node == predicted || fuzz_out_of_memory());
    REQUIRE(node != ag_current_node(start, AG_BASE_LAYER));
    REQUIRE(!is_said_never_taken(report, ag_instance_graph(start), node));
}

static void try_graph(const ag_graph *graph, const ag_report *report, input_bytes choices) {
    ag_instance *start = ag_instance_create(graph), *tried = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    if (start && tried && output) {
        try_values(report, start, tried, output);
        for (unsigned i = 0; i < 30 && choices.size; i++) {
            set_any_variable(start, true, &choices);
            try_values(report, start, tried, output);
        }
    }
    ag_output_destroy(output);
    ag_instance_destroy(tried);
    ag_instance_destroy(start);
}

bool fuzz(input_bytes input) {
    const input_bytes part = take_part(&input);
    buffer text = {0}, opposite = {0};
    buffer_append(&text, part.bytes, part.size);
    buffer_printf(&opposite, "!(%s)", text.bytes);
    ag_report *report, *pair_report = NULL;
    ag_graph *graph = load_conditions(text.bytes, "true", &report);
    ag_graph *pair = graph ? load_conditions(text.bytes, opposite.bytes, &pair_report) : NULL;
    if (graph) try_graph(pair ? pair : graph, pair ? pair_report : report, input);
    const bool is_accepted = graph != NULL;
    ag_graph_destroy(pair);
    ag_graph_destroy(graph);
    ag_report_destroy(pair_report);
    ag_report_destroy(report);
    buffer_free(&opposite);
    buffer_free(&text);
    return is_accepted;
}
