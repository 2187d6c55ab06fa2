/* Tests that each kind of work counts against the budget. Each graph is cheap to check except for one kind, so the
 * warning not-checked shows that this was counted. */
#include "check/warnings.h"

enum { NODES = 200 };

/* Whether the budget runs out for a graph with an instant loop from a hub to each other node and back. The arguments
 * add variables, keys of the hub, and transitions that come before those. */
static bool runs_out(const char *variables, const char *hub, const char *transitions) {
    buffer text = {0};
    buffer_printf(&text, "{ variables: { n: { type: 'int' }, x: 0, %s }, nodes: { hub: { %s },", variables, hub);
    for (unsigned i = 0; i < NODES; i++) buffer_printf(&text, "n%u: {},", i);
    buffer_printf(&text, "}, transitions: [%s", transitions);
    for (unsigned i = 0; i < NODES; i++)
        buffer_printf(&text,
                      "{ from: 'hub', to: 'n%u', when: 'n == %u' }, { from: 'n%u', to: 'hub', when: 'n == %u' },", i, i,
                      i, i);
    buffer_printf(&text, "] }");
    ag_report *report;
    ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, &(ag_load_options){.check_budget = 1}, &report);
    cr_assert_not_null(graph, "%s", ag_report_text(report));
    cr_assert_gt(count_code(report, "instant-loop"), 0, "%s", ag_report_text(report));
    const bool ran_out = count_code(report, "not-checked");
    ag_graph_destroy(graph);
    ag_report_destroy(report);
    buffer_free(&text);
    return ran_out;
}

Test(budget, is_enough_for_the_loops_alone) { cr_assert(!runs_out("", "", "")); }

Test(budget, counts_the_motions_that_the_evaluator_blends) {
    buffer tree = {0}, hub = {0};
    buffer_printf(&tree, "{ argument: 'x', motions: [");
    buffer_repeat(&tree, "'clip',", 1000);
    buffer_printf(&tree, "], thresholds: [");
    for (unsigned i = 0; i < 1000; i++) buffer_printf(&tree, "%u,", i);
    buffer_printf(&tree, "] },");
    buffer_printf(&hub, "motion: { argument: 'x', thresholds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], motions: [");
    buffer_repeat(&hub, tree.bytes, 10);
    buffer_printf(&hub, "] }");
    cr_assert(runs_out("", hub.bytes, ""));
    buffer_free(&tree);
    buffer_free(&hub);
}

Test(budget, counts_the_tests_that_the_evaluator_makes) {
    buffer transition = {0};
    buffer_printf(&transition, "{ from: 'hub', to: 'exit', exitTime: 1, when: '");
    buffer_repeat(&transition, "x == 0 && ", 10000);
    buffer_printf(&transition, "n < 0' },");
    cr_assert(runs_out("", "motion: 'clip'", transition.bytes));
    buffer_free(&transition);
}

Test(budget, counts_the_values_that_are_made_short_to_write) {
    buffer variables = {0}, transition = {0};
    buffer_printf(&transition, "{ from: 'hub', to: 'exit', when: '");
    for (unsigned i = 0; i < 20; i++) {
        buffer_printf(&variables, "v%u: 0,", i);
        buffer_printf(&transition, "v%u < 1 ||", i);
    }
    buffer_printf(&transition, "false' },");
    cr_assert(runs_out(variables.bytes, "", transition.bytes));
    buffer_free(&variables);
    buffer_free(&transition);
}

Test(budget, is_not_spent_on_any_where_a_nodes_own_transition_is_to_blame) {
    buffer text = {0};
    buffer_printf(&text, "{ variables: { n: { type: 'int' }, x: 0, go: 'trigger' }, nodes: {");
    for (unsigned i = 0; i < NODES; i++) buffer_printf(&text, "n%u: { motion: 'clip' },", i);
    buffer_printf(&text, "}, transitions: [");
    for (unsigned i = 0; i < NODES; i++)
        buffer_printf(&text, "{ from: 'any', to: 'n%u', when: 'go && n == %u' },", i, i);
    for (unsigned i = 0; i < NODES; i++)
        buffer_printf(&text, "{ from: 'n%u', to: 'exit', when: 'x > 0' }, { from: 'n%u', to: 'n0', when: 'x > 1' },", i,
                      i);
    buffer_printf(&text, "] }");
    ag_report *report;
    ag_graph_destroy(ag_graph_load_memory(text.bytes, text.size, &(ag_load_options){.check_budget = 4}, &report));
    cr_assert_eq(count_code(report, "shadowed-transition"), NODES);
    ag_report_destroy(report);
    buffer_free(&text);
}

Test(budget, tells_the_nodes_of_an_earlier_layer_apart_cheaply) {
    enum { MANY = 2000 };
    buffer text = {0};
    buffer_printf(&text, "{ nodes: {");
    for (unsigned i = 0; i < MANY; i++) buffer_printf(&text, "n%u: {},", i);
    buffer_printf(&text, "}, layers: [{ name: 'upper', nodes: { hub: {},");
    for (unsigned i = 0; i < MANY; i++) buffer_printf(&text, "n%u: {},", i);
    buffer_printf(&text, "}, transitions: [");
    for (unsigned i = 0; i < MANY; i++)
        buffer_printf(
            &text,
            "{ from: 'hub', to: 'n%u', when: 'in(base, n%u)' }, { from: 'n%u', to: 'hub', when: '!in(base, n%u)' },", i,
            i, i, i);
    buffer_printf(&text, "] }] }");
    ag_report *report;
    ag_graph_destroy(ag_graph_load_memory(text.bytes, text.size, NULL, &report));
    cr_assert_str_empty(ag_report_text(report));
    ag_report_destroy(report);
    buffer_free(&text);
}
