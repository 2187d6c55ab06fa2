/* Each limit can be reached, and one past it fails at once with a message that names it. */
#include "support/report_assert.h"

#include <criterion/criterion.h>
#include <string.h>

typedef void (*graph_of_size)(buffer *text, unsigned size);

static ag_report *load_of_size(graph_of_size write_graph, unsigned size, bool should_load) {
    buffer text = {0};
    write_graph(&text, size);
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_memory(text.bytes, text.size, NULL, &report);
    buffer_free(&text);
    cr_assert_eq(graph != NULL, should_load, "at %u: %.500s", size, ag_report_text(report));
    if (!graph) return report;
    ag_instance *instance = ag_instance_create(graph);
    ag_output *output = ag_output_create(graph, 1);
    cr_assert_eq(ag_update(instance, 0.5F, output), AG_OK);
    ag_output_destroy(output);
    ag_instance_destroy(instance);
    ag_graph_destroy(graph);
    return report;
}

static void check_limit(graph_of_size write_graph, unsigned limit) {
    ag_report_destroy(load_of_size(write_graph, limit, true));
    ag_report *report = load_of_size(write_graph, limit + 1, false);
    size_t count = 0;
    const ag_diagnostic *diagnostics = ag_report_diagnostics(report, &count);
    cr_assert(count == 1, "%.500s", ag_report_text(report));
    cr_assert(count_code(report, "limit") == 1, "%.500s", ag_report_text(report));
    char number[16];
    snprintf(number, sizeof number, "%u", limit);
    cr_assert(strstr(diagnostics->message, number), "%s", ag_report_text(report));
    cr_assert(diagnostics->line, "%s", ag_report_text(report));
    ag_report_destroy(report);
}

static void write_numbered(buffer *text, const char *before, const char *after, unsigned count) {
    for (unsigned i = 0; i < count; i++) buffer_printf(text, "%s%u%s, ", before, i, after);
}

Test(limits, a_repeated_key_is_found_among_thousands) {
    buffer text = {0};
    buffer_printf(&text, "{ nodes: { a: {} }, meta: { ");
    write_numbered(&text, "k", ": 0", 5000);
    write_numbered(&text, "k10", ": 0", 200); /* 100 of these are below 5000 */
    buffer_printf(&text, "} }");
    ag_report *report;
    cr_assert_null(ag_graph_load_memory(text.bytes, text.size, NULL, &report));
    cr_assert_eq(count_code(report, "duplicate-key"), 100);
    ag_report_destroy(report);
    buffer_free(&text);
}

/* Only the last 32 bytes of a name are hashed, so all of these keys have one hash. */
Test(limits, a_repeated_key_is_found_among_keys_of_one_hash) {
    buffer text = {0};
    buffer_printf(&text, "{ nodes: { a: {} }, meta: { ");
    write_numbered(&text, "k", "_with_an_ending_that_is_longer_than_the_hashed_part: 0", 5000);
    write_numbered(&text, "k", "_with_an_ending_that_is_longer_than_the_hashed_part: 0", 3);
    buffer_printf(&text, "} }");
    ag_report *report;
    cr_assert_null(ag_graph_load_memory(text.bytes, text.size, NULL, &report));
    cr_assert_eq(count_code(report, "duplicate-key"), 3);
    ag_report_destroy(report);
    buffer_free(&text);
}

static void variables(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: {} }, variables: { ");
    write_numbered(text, "v", ": 0", size);
    buffer_printf(text, "} }");
}

Test(limits, variables) { check_limit(variables, 4096); }

static void clips(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: 'c%u' } }, clips: { ", size - 1);
    write_numbered(text, "c", ": 1", size);
    buffer_printf(text, "} }");
}

Test(limits, clips) { check_limit(clips, 16384); }

static void nodes(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { ");
    write_numbered(text, "n", ": { motion: 'a' }", size);
    buffer_printf(text, "} }");
}

Test(limits, nodes) { check_limit(nodes, 16384); }

static void transitions(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: 'a' }, b: {} }, transitions: [{ from: 'entry', to: 'a' }, ");
    write_numbered(text, "{ from: 'a', to: 'b', exitTime: 1", " }", size - 1);
    buffer_printf(text, "] }");
}

Test(limits, transitions) { check_limit(transitions, 65535); }

static void layers(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: {} }, layers: [");
    write_numbered(text, "{ nodes: { a: { motion: 'a' } }, name: '", "' }", size - 1);
    buffer_printf(text, "] }");
}

Test(limits, layers) { check_limit(layers, 256); }

static void write_wide_tree(buffer *text, const char *keys, const char *before, const char *after, unsigned size) {
    buffer_printf(text, "{ variables: { x: 1, y: 1 }, nodes: { a: { motion: { %s: [", keys);
    write_numbered(text, before, after, size);
    buffer_printf(text, "], motions: [");
    write_numbered(text, "'c", "'", size);
    buffer_printf(text, "] } } } }");
}

static void plane(buffer *text, unsigned size) {
    write_wide_tree(text, "argument: ['x', 'y'], thresholds", "[", ", 0]", size);
}

Test(limits, motions_in_two_dimensions) { check_limit(plane, 64); }

static void line(buffer *text, unsigned size) { write_wide_tree(text, "argument: 'x', thresholds", "", "", size); }

Test(limits, motions_in_one_dimension) { check_limit(line, 1024); }

static void direct(buffer *text, unsigned size) {
    write_wide_tree(text, "algorithm: 'direct', argument", "'x' /* ", " */", size);
}

Test(limits, motions_in_a_direct_tree) { check_limit(direct, 1024); }

static void nested_trees(buffer *text, unsigned size) {
    buffer_printf(text, "{ variables: { x: 0.5 }, nodes: { a: { motion: ");
    buffer_repeat(text, "{ argument: 'x', thresholds: [0, 1], motions: ['a', ", size);
    buffer_printf(text, "'b'");
    buffer_repeat(text, "] }", size);
    buffer_printf(text, " } } }");
}

Test(limits, depth_of_trees) { check_limit(nested_trees, 16); }

static void nested_sub_graphs(buffer *text, unsigned size) {
    buffer_repeat(text, "{ nodes: { g: ", size + 1);
    buffer_printf(text, "{ motion: 'a' }");
    buffer_repeat(text, " } }", size + 1);
}

Test(limits, depth_of_sub_graphs) { check_limit(nested_sub_graphs, 8); }

static void nested_meta(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: {} }, meta: ");
    buffer_repeat(text, "[", size - 1);
    buffer_repeat(text, "]", size - 1);
    buffer_printf(text, " }");
}

Test(limits, depth_of_the_text) { check_limit(nested_meta, 64); }

static void markers(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: 'a' } }, clips: { a: { duration: 100, markers: [");
    write_numbered(text, "{ name: 'm', time: ", " }", size);
    buffer_printf(text, "] } } }");
}

Test(limits, markers) { check_limit(markers, 64); }

static const char *const *around_name;

static void long_name(buffer *text, unsigned size) {
    buffer_printf(text, "%s", around_name[0]);
    buffer_repeat(text, "n", size);
    buffer_printf(text, "%s", around_name[1]);
}

Test(limits, bytes_of_each_kind_of_name) {
    static const char *const places[][2] = {
        {"{ nodes: { ", ": {} } }"},
        {"{ nodes: { g: { nodes: { ", ": {} } } } }"},
        {"{ nodes: { a: {} }, variables: { ", ": 0 } }"},
        {"{ nodes: { a: {} }, clips: { ", ": 1 } }"},
        {"{ nodes: { a: { motion: '", "' } } }"},
        {"{ nodes: { a: {} }, layers: [{ nodes: { a: {} }, name: '", "' }] }"},
        {"{ nodes: { a: {} }, clips: { a: { duration: 1, events: [{ time: 0, name: '", "' }] } } }"},
    };
    for (size_t i = 0; i < COUNT(places); i++) {
        around_name = places[i];
        check_limit(long_name, 255);
    }
}

Test(limits, a_condition_too_deep_for_the_stack_is_refused) {
    static const char *const openers[] = {"(", "!"};
    for (size_t i = 0; i < COUNT(openers); i++) {
        buffer text = {0};
        buffer_printf(&text, "{ nodes: { a: {}, b: {} }, transitions: [{ from: 'a', to: 'b', when: '");
        buffer_repeat(&text, openers[i], 1000000);
        buffer_printf(&text, "' }] }");
        ag_report *report = NULL;
        cr_assert_null(ag_graph_load_memory(text.bytes, text.size, NULL, &report));
        cr_assert_eq(count_code(report, "limit") + count_code(report, "bad-condition"), 1);
        ag_report_destroy(report);
        buffer_free(&text);
    }
}

static void tags_of_a_node(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { tags: [");
    write_numbered(text, "'t", "'", size);
    buffer_printf(text, "] } } }");
}

static void tags(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { ");
    for (unsigned i = 0; i < size; i += 2)
        buffer_printf(text, "n%u: { tags: ['t%u', 't%u'] }, ", i, i, size > i + 1 ? i + 1 : 0);
    buffer_printf(text, "} }");
}

Test(limits, tags) {
    check_limit(tags_of_a_node, 64);
    check_limit(tags, 16384);
}

static void variants(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: 'a' } }, variants: { ");
    write_numbered(text, "v", ": { a: 'b' }", size);
    buffer_printf(text, "} }");
}

Test(limits, variants) { check_limit(variants, 256); }

static void window_names(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: 'a' } }, clips: { a: { duration: 1, events: [");
    write_numbered(text, "{ time: 0, end: 0.1, name: 'w", "' }", size);
    buffer_printf(text, "] } } }");
}

Test(limits, window_names) { check_limit(window_names, 64); }

static void windows(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: 'a' } }, clips: { a: { duration: 1, events: [");
    write_numbered(text, "{ time: 0, end: 0.1, name: 'w', value: ", " }", size);
    buffer_printf(text, "] } } }");
}

Test(limits, windows) { check_limit(windows, 1024); }

/* The node's options, and one each for entry, exit and any. */
static void choices(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { a: { motion: { random: [");
    for (unsigned i = 3; i < size; i++) buffer_printf(text, "'a', ");
    buffer_printf(text, "] } } } }");
}

Test(limits, things_to_play) { check_limit(choices, 65535); }

static void calls(buffer *text, unsigned size) {
    buffer_printf(text, "{ nodes: { ");
    write_numbered(text, "n", ": {}", size);
    buffer_printf(text, "}, layers: [{ name: 'top', nodes: { a: {} }, transitions: [{ from: 'a', to: 'exit', when: '");
    for (unsigned i = 0; i < size; i++) buffer_printf(text, "in(base, n%u) || ", i);
    buffer_printf(text, "false' }] }] }");
}

Test(limits, calls) { check_limit(calls, 4096); }
