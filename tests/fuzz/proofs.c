/* The input is the text of a graph with rules, and then that of a second graph to compare it with. */
#include "support/fuzz.h"

#include <animgraph/compare.h>
#include <animgraph/rules.h>

enum { BUDGET = 1, MOST_RULES = 3 };

/* Returns the layer's node after the inputs, or AG_NONE if memory runs out. */
static ag_node replay(const ag_graph *graph, const ag_input_list *list, ag_layer layer) {
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    ag_node node = AG_NONE;
    if (instance && output) {
        ag_set_seed(instance, list->seed);
        for (uint32_t i = 0; i < list->count; i++) REQUIRE(ag_apply_input(instance, &list->inputs[i], output) == AG_OK);
        node = ag_current_node(instance, layer);
    }
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    return node;
}

static void check_rule(const ag_graph *graph, uint32_t rule) {
    ag_rule_info info;
    REQUIRE(ag_describe_rule(graph, rule, &info) == AG_OK);
    ag_rule_result *result = ag_check_rule(graph, rule, BUDGET);
    REQUIRE(result || fuzz_out_of_memory());
    if (result && result->verdict == AG_RULE_BROKEN) {
        REQUIRE(ag_node_path(graph, result->node));
        REQUIRE(replay(graph, &result->inputs, info.layer) == result->last_node || fuzz_out_of_memory());
    }
    ag_rule_result_destroy(result);
}

static ag_likeness compare(const ag_graph *old_graph, const ag_graph *new_graph) {
    ag_comparison *found = ag_compare_graphs(old_graph, new_graph, &(ag_compare_options){.budget = BUDGET});
    REQUIRE(found || fuzz_out_of_memory());
    const ag_likeness likeness = found ? found->likeness : AG_NOT_REFUTED;
    if (likeness == AG_DIFFERENT) {
        REQUIRE(found->inputs.count);
        REQUIRE(found->results[0] && found->results[1]);
    }
    ag_comparison_destroy(found);
    return likeness;
}

/* What is proved alike one way round cannot differ the other way round. */
static void compare_both_ways(const ag_graph *one, const ag_graph *other) {
    const ag_likeness forwards = compare(one, other), backwards = compare(other, one);
    REQUIRE(forwards != AG_PROVED_ALIKE || backwards != AG_DIFFERENT);
    REQUIRE(backwards != AG_PROVED_ALIKE || forwards != AG_DIFFERENT);
}

bool fuzz(input_bytes input) {
    const ag_load_options options = {.skip_checks = true};
    ag_graph *graph = load_checked(take_part(&input), options, NULL);
    if (!graph) return false;
    for (uint32_t rule = 0; rule < ag_rule_count(graph) && rule < MOST_RULES; rule++) check_rule(graph, rule);
    REQUIRE(compare(graph, graph) != AG_DIFFERENT);
    ag_graph *other = input.size ? load_checked(take_part(&input), options, NULL) : NULL;
    if (other) compare_both_ways(graph, other);
    ag_graph_destroy(other);
    ag_graph_destroy(graph);
    return true;
}
