/* The search over inputs, with the goal of entering the node `goal`. */
#include "search/search.h"

#include "support/allocator.h"
#include "support/buffer.h"
#include "support/require.h"

#include <criterion/criterion.h>
#include <string.h>

#define CLIPS                                                                                                         \
    "clips: { loop: 1, other: 2, once: { duration: 0.5, loop: false, events: [{ time: 0.2, end: 0.3, name: 'w' }] } " \
    "},"
#define NODES "nodes: { a: { motion: 'loop' }, b: { motion: 'once' }, goal: { motion: 'other' } },"

static ag_graph *load(const char *text) {
    ag_report *report;
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), &(ag_load_options){.skip_checks = true}, &report);
    cr_assert_not_null(graph, "%s", ag_report_text(report));
    ag_report_destroy(report);
    return graph;
}

static bool enters_goal(const ag_output *output) {
    size_t count;
    const ag_event *events = ag_events(output, 0, &count);
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == AG_EVENT_ENTER && !strcmp(events[i].name, "goal")) return true;
    return false;
}

static bool is_at_goal(ag_searched_update *update, void *user) {
    (void)user;
    return enters_goal(update->outputs[0]);
}

static void expect_replay(const ag_graph *graph, ag_input_list list) {
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    ag_set_seed(instance, list.seed);
    for (uint32_t i = 0; i < list.count; i++) cr_expect_eq(ag_apply_input(instance, &list.inputs[i], output), AG_OK);
    cr_expect(enters_goal(output));
    ag_output_destroy(output);
    ag_instance_destroy(instance);
}

/* Expects inputs that are written as in "x=1 0.5s", or none for NULL. */
static ag_search_result expect_inputs(const char *text, ag_search_options options, const char *expected) {
    ag_graph *graph = load(text);
    ag_memory memory = {0};
    ag_arena arena = {0};
    options.graphs[0] = graph;
    if (!options.is_goal) options.is_goal = is_at_goal;
    const ag_search_result result = ag_search(&options, &memory, &arena);
    buffer found = {0};
    buffer_printf(&found, "%s", result.inputs.seed ? " seed" : "");
    for (uint32_t i = 0; i < result.inputs.count; i++) {
        const ag_input *input = &result.inputs.inputs[i];
        if (input->kind == AG_INPUT_UPDATE)
            buffer_printf(&found, " %gs", input->value);
        else if (input->kind == AG_INPUT_SET)
            buffer_printf(&found, " %s=%g", input->name, input->value);
        else
            buffer_printf(&found, " %s", input->name);
    }
    cr_expect_eq(result.is_found, expected != NULL, "%s", text);
    if (result.is_found && expected) {
        cr_expect_str_eq(found.bytes + 1, expected, "found %s in %s", found.bytes, text);
        expect_replay(graph, result.inputs);
    }
    buffer_free(&found);
    ag_arena_free(&memory, &arena);
    ag_graph_destroy(graph);
    return result;
}

Test(search, finds_short_and_round_inputs) {
    static const struct {
        const char *text, *inputs;
    } cases[] = {
        {"{ variables: { x: 0 }," CLIPS NODES "transitions: [{ from: 'a', to: 'goal', when: 'x == 0.375' }] }",
         "x=0.375 0s"},
        {"{ variables: { x: 0, y: 0, go: 'trigger' }," CLIPS NODES
         "transitions: [{ from: 'a', to: 'b', when: 'x > 20' },"
         "              { from: 'a', to: 'goal', when: 'go && x > 17 && y < -300' }] }",
         "x=20 y=-500 go=1 0s"},
        {"{ variables: { go: 'trigger' }," CLIPS NODES "transitions: [{ from: 'a', to: 'b', when: 'go' },"
         "  { from: 'b', to: 'goal', when: 'go', exitTime: 0.61, until: 0.63 }] }",
         "go=1 0.31s go=1 0s"},
        {"{ variables: { go: 'trigger' }," CLIPS NODES "transitions: [{ from: 'a', to: 'b', when: 'go' },"
         "  { from: 'b', to: 'goal', when: 'go && window(w)' }] }",
         "go=1 0.2s go=1 0s"},
        {"{ variables: { x: { type: 'float', damping: 0.1 } }," CLIPS NODES
         "transitions: [{ from: 'a', to: 'goal', when: 'x == 3' }] }",
         "x=3 2s"},
        {"{ variables: { rate: 0 }," CLIPS "nodes: { a: { motion: 'once', speedMultiplier: 'rate', next: 'goal' },"
         "goal: { motion: 'loop' } } }",
         "rate=1 0.5s"},
        {"{ variables: { n: { type: 'int' }, p: false }," CLIPS
         "nodes: { a: { motion: 'loop' }, g: { nodes: { u: {}, v: {} }, transitions: [{ from: 'entry', to: 'v', when: "
         "'n == 7' }, { from: 'entry', to: 'u' }] }, goal: {} },"
         "transitions: [{ from: 'a', to: 'g', when: 'p' }, { from: 'g/v', to: 'goal', when: true }] }",
         "n=7 p=1 0s"},
        {"{" CLIPS "variants: { quick: { other: 'once' } }, nodes: { a: { motion: 'other' }, goal: {} },"
         "transitions: [{ from: 'a', to: 'goal', exitTime: 1 }, { from: 'a', to: 'exit', after: 1 }] }",
         "quick 0.5s"},
        {"{" CLIPS "nodes: { a: { motion: { random: ['other', 'once'], weights: [20, 1] } }, goal: {} },"
         "transitions: [{ from: 'a', to: 'goal', exitTime: 1 }, { from: 'a', to: 'exit', after: 1 }] }",
         "seed 0.5s"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) expect_inputs(cases[i].text, (ag_search_options){0}, cases[i].inputs);
}

Test(search, asks_for_nodes_only_if_it_may) {
    const ag_search_result without = expect_inputs("{" CLIPS NODES "}", (ag_search_options){0}, NULL);
    cr_expect_not(without.is_over_budget);
    expect_inputs("{" CLIPS NODES "}", (ag_search_options){.plays = true}, "goal 0s");
}

Test(search, one_layer_brings_those_that_it_reads) {
    expect_inputs("{ variables: { p: false }," CLIPS "nodes: { a: {}, b: {} },"
                  "transitions: [{ from: 'a', to: 'b', when: 'p' }],"
                  "layers: [{ name: 'arms', nodes: { rest: {}, goal: {} },"
                  "           transitions: [{ from: 'rest', to: 'goal', when: 'in(base, b)' }] }] }",
                  (ag_search_options){.has_layer = true, .layer = 1}, "p=1 0s");
}

/* The goal is a chain of nodes away, and each link needs an exact value. */
static buffer chain_of(unsigned length) {
    buffer text = {0};
    buffer_printf(&text, "{ variables: { n: { type: 'int' } }, nodes: {");
    for (unsigned i = 0; i < length; i++) buffer_printf(&text, "n%u: {},", i);
    buffer_printf(&text, "goal: {} }, transitions: [{ from: 'n%u', to: 'goal', when: true },", length - 1);
    for (unsigned i = 1; i < length; i++)
        buffer_printf(&text, "{ from: 'n%u', to: 'n%u', when: 'n == %u' },", i - 1, i, 1000 + i);
    buffer_printf(&text, "] }");
    return text;
}

Test(search, keeps_to_its_budget) {
    buffer text = chain_of(200);
    const ag_search_result result = expect_inputs(text.bytes, (ag_search_options){.max_steps = 20000}, NULL);
    cr_expect(result.is_over_budget);
    cr_expect_lt(result.steps, 25000);
    cr_expect(
        expect_inputs(text.bytes, (ag_search_options){.max_steps = 2000000, .max_bytes = 9000}, NULL).is_over_budget);
    buffer_free(&text);
}

Test(search, finds_distances_through_any_and_sub_graphs) {
    ag_graph *graph = load("{ variables: { p: false }, nodes: { a: {}, b: {}, g: { nodes: { u: {}, v: {} },"
                           "transitions: [{ from: 'u', to: 'v', when: 'p' }] } },"
                           "transitions: [{ from: 'any', to: 'b', when: 'p' }, { from: 'b', to: 'g', when: '!p' }] }");
    bool is_target[16] = {0};
    uint32_t distances[16];
    is_target[ag_find_node(graph, 0, "g/v")] = true;
    ag_find_distances(graph, is_target, distances, &(ag_memory){0});
    cr_expect_eq(distances[ag_find_node(graph, 0, "g/u")], 1);
    cr_expect_eq(distances[ag_find_node(graph, 0, "b")], 2);
    cr_expect_eq(distances[ag_find_node(graph, 0, "a")], 3);
    cr_expect_eq(distances[ag_find_node(graph, 0, "exit")], AG_NONE);
    ag_graph_destroy(graph);
}

Test(search, survives_a_lack_of_memory_anywhere) {
    ag_graph *graph = load("{ variables: { x: 0, y: 0 }," CLIPS NODES
                           "transitions: [{ from: 'a', to: 'b', when: 'length(x, y) > 2' },"
                           "              { from: 'b', to: 'goal', when: 'x < 0 && window(w)' }] }");
    const ag_search_options options = {.graphs = {graph}, .is_goal = is_at_goal};
    for (size_t failing = 1;; failing++) {
        ledger counts = {.failing_request = failing};
        ag_memory memory = {ledger_allocator(&counts), false};
        ag_arena arena = {0};
        const ag_search_result result = ag_search(&options, &memory, &arena);
        ag_arena_free(&memory, &arena);
        cr_assert_eq(counts.live_blocks, 0);
        cr_assert_eq(result.is_found, !ledger_has_failed(&counts));
        if (result.is_found) break;
    }
    ag_graph_destroy(graph);
}
