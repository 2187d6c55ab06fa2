#include "rules/judge.h"

#include <string.h>

/* Seconds by which an entry may be late, as the evaluator's instants are. */
#define LATENESS 2e-5

static ag_node_info node_info(const ag_graph *graph, ag_node node) {
    ag_node_info info;
    REQUIRE(ag_describe_node(graph, node, &info) == AG_OK);
    return info;
}

static ag_type type_of(const ag_graph *graph, ag_variable variable) {
    ag_variable_info info;
    REQUIRE(ag_describe_variable(graph, variable, &info) == AG_OK);
    return info.type;
}

/* ---- Making a rule ---- */

static ag_node random_node(dice *random, const ag_graph *graph, ag_layer layer, bool may_be_sub_graph) {
    for (;;) {
        const ag_node node = roll_below(random, ag_node_count(graph));
        const ag_node_info info = node_info(graph, node);
        const bool fits = info.kind == AG_NODE_PLAIN || (may_be_sub_graph && info.kind == AG_NODE_SUB_GRAPH);
        if (fits && info.layer == layer) return node;
    }
}

test_rule random_rule(dice *random, const ag_graph *graph, const rule_test *tests, size_t count) {
    static const float waits[] = {0, 0.25F, 0.5F, 1, 2, 4};
    test_rule rule = {.kind = (ag_rule_kind)roll_below(random, 3), .played = AG_NONE};
    rule.layer = roll_below(random, ag_layer_count(graph));
    rule.target = random_node(random, graph, rule.layer, true);
    rule.from = random_node(random, graph, rule.layer, true);
    rule.within = ROLL_ONE_OF(random, waits);
    if (roll_percent(random, 15)) rule.played = random_node(random, graph, rule.layer, false);
    for (unsigned left = roll_below(random, MOST_RULE_TESTS + 1); left && rule.kind != AG_RULE_REACHABLE; left--) {
        const rule_test *test = &tests[roll_below(random, count)];
        const bool is_trigger =
            test->variable && type_of(graph, ag_find_variable(graph, test->variable)) == AG_TYPE_TRIGGER;
        if (!is_trigger || rule.kind == AG_RULE_REACHES) rule.tests[rule.test_count++] = test;
    }
    return rule;
}

static void write_rule(buffer *text, const ag_graph *graph, const test_rule *rule) {
    static const char *const target_keys[] = {"never", "reachable", "reaches"};
    buffer_printf(text, "rules: [{ layer: '%s', %s: '%s'", ag_layer_name(graph, rule->layer), target_keys[rule->kind],
                  ag_node_path(graph, rule->target));
    if (rule->kind == AG_RULE_REACHES)
        buffer_printf(text, ", from: '%s', within: %g", ag_node_path(graph, rule->from), (double)rule->within);
    if (rule->played != AG_NONE) buffer_printf(text, ", play: '%s'", ag_node_path(graph, rule->played));
    if (rule->test_count) buffer_printf(text, ", %s: '", rule->kind == AG_RULE_NEVER ? "while" : "when");
    for (unsigned i = 0; i < rule->test_count; i++)
        buffer_printf(text, "%s%s", rule->tests[i]->text, i + 1 < rule->test_count ? " && " : "'");
    buffer_printf(text, " }] }\n");
}

void load_with_rule(trial *running, const test_rule *rule) {
    const char *old_rule = strstr(running->text.bytes, "rules: [");
    running->text.size = (size_t)((old_rule ? old_rule : strrchr(running->text.bytes, '}')) - running->text.bytes);
    write_rule(&running->text, running->graph, rule);
    ag_graph_destroy(running->graph);
    trial_load(running, &(ag_load_options){.skip_checks = true});
}

/* ---- Judging ---- */

static bool lies_in(const ag_graph *graph, ag_node node, ag_node outer) {
    while (node != AG_NONE && node != outer) node = node_info(graph, node).sub_graph;
    return node == outer;
}

static bool is_named(const ag_graph *graph, ag_node node, ag_node named) {
    return node_info(graph, node).kind == AG_NODE_PLAIN && lies_in(graph, node, named);
}

static double value_of(const ag_instance *instance, ag_variable variable) {
    float number;
    int32_t whole;
    bool flag;
    if (ag_get_float(instance, variable, &number) == AG_OK) return (double)number;
    if (ag_get_int(instance, variable, &whole) == AG_OK) return whole;
    REQUIRE(ag_get_bool(instance, variable, &flag) == AG_OK);
    return flag;
}

static bool holds(const test_rule *rule, const ag_instance *instance, ag_node base_node) {
    const ag_graph *graph = ag_instance_graph(instance);
    for (unsigned i = 0; i < rule->test_count; i++) {
        const rule_test *test = rule->tests[i];
        const double value = test->node ? lies_in(graph, base_node, ag_find_node(graph, AG_BASE_LAYER, test->node))
                                        : value_of(instance, ag_find_variable(graph, test->variable));
        if (value < test->least || value > test->most) return false;
    }
    return true;
}

bool names_variable(const test_rule *rule, const ag_graph *graph, ag_variable variable) {
    for (unsigned i = 0; i < rule->test_count; i++)
        if (rule->tests[i]->variable && ag_find_variable(graph, rule->tests[i]->variable) == variable) return true;
    return false;
}

static bool is_entry_step(const ag_step *step) {
    return step->kind == AG_STEP_TRANSITION || step->kind == AG_STEP_PLAY;
}

double time_of_arrival(const test_rule *rule, const ag_graph *graph, const ag_output *output) {
    size_t count;
    const ag_step *steps = ag_trace(output, 0, &count);
    for (size_t i = 0; i < count; i++)
        if (is_entry_step(&steps[i]) && is_named(graph, steps[i].to, rule->target)) return (double)steps[i].time;
    return -1;
}

bool breaks_never(const test_rule *rule, const ag_instance *before, const ag_instance *after, const ag_output *output) {
    const ag_graph *graph = ag_instance_graph(before);
    ag_node base_node = ag_current_node(before, AG_BASE_LAYER);
    size_t count;
    const ag_step *steps = ag_trace(output, 0, &count);
    for (size_t i = 0; i < count; i++) {
        if (!is_entry_step(&steps[i])) continue;
        if (is_named(graph, steps[i].to, rule->target) && holds(rule, after, base_node)) return true;
        if (steps[i].layer == AG_BASE_LAYER) base_node = steps[i].to;
    }
    return is_named(graph, ag_current_node(after, rule->layer), rule->target) && holds(rule, after, base_node);
}

bool is_at_target(const test_rule *rule, const ag_instance *instance) {
    return is_named(ag_instance_graph(instance), ag_current_node(instance, rule->layer), rule->target);
}

bool meets_premise(const test_rule *rule, const ag_instance *instance) {
    return is_named(ag_instance_graph(instance), ag_current_node(instance, rule->layer), rule->from) &&
           holds(rule, instance, ag_current_node(instance, AG_BASE_LAYER));
}

bool is_late(const test_rule *rule, const ag_instance *instance, float dt, ag_output *output) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_instance *copy = ag_instance_create(graph);
    REQUIRE(ag_instance_copy(copy, instance) == AG_OK);
    double elapsed = 0, arrival;
    bool has_overflowed = false;
    do {
        REQUIRE(ag_update(copy, dt, output) == AG_OK);
        has_overflowed |= (ag_overflow(output, 0) & AG_OVERFLOW_TRANSITIONS) != 0;
        arrival = time_of_arrival(rule, graph, output);
        if (arrival < 0) elapsed += (double)dt;
    } while (arrival < 0 && elapsed < (double)rule->within - LATENESS / 4);
    ag_instance_destroy(copy);
    return !has_overflowed && (arrival < 0 || elapsed + arrival > (double)rule->within + LATENESS);
}
