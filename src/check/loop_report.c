/* Finds values for a loop that instant_loop.c suspects, runs the real evaluator with them, and warns only if that goes
 * round the same loop. So the search need not know every rule of the transition scan. */
#include "check/checker.h"
#include "eval/transitions.h"

#include <string.h>

/* A message names all nodes of a loop of up to this many, and otherwise half this many. */
enum { MAX_NAMED_NODES = 12 };
/* The evaluator's tests cost less than the solver's. */
enum { TESTS_PER_STEP = 4 };

typedef struct loop {
    const ag_loop_edge *edges;
    uint32_t count;
    uint32_t start;      /* the index of the edge that the message starts with: the first in the file, hops aside */
    uint32_t node_count; /* without gateways */
} loop;

/* Counts from the start, and wraps round. */
static ag_loop_edge edge_at(const loop *found, uint32_t index) {
    return found->edges[(found->start + index) % found->count];
}

static uint32_t place_of(ag_loop_edge taken) { return taken.edge->transition->metadata.place; }

static bool is_hop(const ag_checker *checker, ag_loop_edge taken) { return ag_is_gateway(&checker->nodes[taken.node]); }

/* The most tests that the evaluator can make, as it tries the edges of a node and of each any over it. */
static uint64_t count_tests(const ag_checker *checker, uint32_t node) {
    uint64_t tests = 0;
    for (uint32_t source = node; source != AG_NO_ID; source = checker->nodes[source].any)
        AG_EACH_EDGE (edge, checker, source) tests += 1 + edge->transition->terms.count;
    return tests;
}

/* Counts the evaluator's work at one node against the budget. */
static void charge_for_node(const ag_loop_reporter *reporter, uint32_t node) {
    ag_checker *checker = reporter->checker;
    const uint64_t tests = count_tests(checker, node) + reporter->hop_tests;
    checker->solver.steps +=
        1 + ag_graph_choices(checker->graph)[checker->nodes[node].choices.first].motions.count + tests / TESTS_PER_STEP;
}

static bool prepare(ag_loop_reporter *reporter) {
    ag_checker *checker = reporter->checker;
    if (reporter->output) return !checker->memory->failed;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++)
        if (ag_is_gateway(&checker->nodes[id])) reporter->hop_tests += count_tests(checker, id);
    reporter->instance = ag_arena_take(checker->memory, &checker->arena, checker->graph->instance_size);
    reporter->values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    reporter->is_tested = AG_TAKE(checker->memory, &checker->arena, bool, checker->graph->variables.count);
    reporter->output = ag_output_create(checker->graph, 1);
    checker->memory->failed |= !reporter->output;
    return !checker->memory->failed;
}

static void start_instance(const ag_loop_reporter *reporter) {
    const ag_graph *graph = reporter->checker->graph;
    ag_instance *instance = ag_instance_init(reporter->instance, graph->instance_size, graph);
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        switch ((ag_type)ag_variable_at(graph, i)->type) {
        case AG_TYPE_FLOAT: ag_snap_float(instance, i, (float)reporter->values[i]); break;
        case AG_TYPE_INT: ag_set_int(instance, i, (int32_t)reporter->values[i]); break;
        case AG_TYPE_BOOL: ag_set_bool(instance, i, reporter->values[i] != 0); break;
        case AG_TYPE_TRIGGER: ag_clear_trigger(instance, i); break;
        }
    }
}

/* From the start of the loop's first node, the evaluator must enter the others in turn, and then that one again. */
static bool evaluator_confirms(const ag_loop_reporter *reporter, const loop *found) {
    const uint32_t first = edge_at(found, 0).node, layer = reporter->checker->nodes[first].layer;
    ag_output *output = reporter->output;
    ag_layer_update *update = &output->layer_updates[layer];
    start_instance(reporter);
    ag_edit_layer(reporter->instance, layer)->playbacks[0].choice =
        (uint16_t)reporter->checker->nodes[first].choices.first;
    output->ends[1] = (ag_result_ends){0};
    ag_begin_layer_update(update, reporter->instance, 0, output->ends + 1);
    ag_take_transitions(update);
    charge_for_node(reporter, first);
    for (uint32_t i = 0; i < update->entered_count; i++) charge_for_node(reporter, output->entered[i]);
    uint32_t matched = 0;
    for (uint32_t i = 1; i <= found->count && matched < AG_MAX_TRANSITIONS_TAKEN; i++) {
        if (is_hop(reporter->checker, edge_at(found, i))) continue;
        if (matched == update->entered_count || output->entered[matched++] != edge_at(found, i).node) return false;
    }
    return true;
}

static void mark_tested_variables(const ag_loop_reporter *reporter, const loop *found) {
    const ag_graph *graph = reporter->checker->graph;
    memset(reporter->is_tested, 0, graph->variables.count * sizeof *reporter->is_tested);
    for (uint32_t i = 0; i < found->count; i++) {
        const ag_span terms = found->edges[i].edge->transition->terms;
        for (uint32_t t = 0; t < terms.count; t++) {
            const ag_term *term = &ag_graph_terms(graph)[terms.first + t];
            if (term->kind != AG_TERM_COMPARE) continue;
            if (term->left.variable < graph->variables.count) reporter->is_tested[term->left.variable] = true;
            if (term->right.variable < graph->variables.count) reporter->is_tested[term->right.variable] = true;
        }
    }
}

/* Writes the variables that the loop tests, and any other that must differ from the value that it starts with. */
static void write_values(const ag_loop_reporter *reporter, ag_text *text) {
    const ag_graph *graph = reporter->checker->graph;
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        const ag_variable_def *variable = ag_variable_at(graph, i);
        const double value = reporter->values[i] + 0.0; /* turns -0 into 0 */
        if (!reporter->is_tested[i] && value == ag_slot_number(variable, ag_graph_first_values(graph)[variable->slot]))
            continue;
        const ag_number_text number = ag_format_value(variable->type == AG_TYPE_INT, value);
        const char *truth = value != 0 ? "true" : "false";
        ag_text_printf(text, "%s%s = %s, ", text->bytes.count ? "" : "with ", ag_variable_name(graph, i),
                       ag_is_numeric(variable->type) ? number.text : truth);
    }
}

static void write_nodes(const ag_checker *checker, const loop *found, ag_text *text) {
    const uint32_t shown = found->node_count > MAX_NAMED_NODES ? MAX_NAMED_NODES / 2 : found->node_count;
    for (uint32_t i = 0, written = 0; written < shown; i++) {
        if (is_hop(checker, edge_at(found, i))) continue;
        ag_text_printf(text, "%s -> ", ag_node_path(checker->graph, edge_at(found, i).node));
        written++;
    }
    if (shown < found->node_count) ag_text_printf(text, "(%u more) -> ", (unsigned)(found->node_count - shown));
    ag_text_add(text, ag_node_path(checker->graph, edge_at(found, 0).node));
}

static void report(const ag_loop_reporter *reporter, const loop *found) {
    ag_checker *checker = reporter->checker;
    const ag_loop_edge first = edge_at(found, 0), last = edge_at(found, found->count - 1);
    ag_text text = {checker->memory, {0}};
    mark_tested_variables(reporter, found);
    write_values(reporter, &text);
    write_nodes(checker, found, &text);
    ag_diagnose(checker->reporter, AG_CODE_INSTANT_LOOP, place_of(first), "%s at one instant", ag_text_string(&text));
    if (found->count > 1) ag_relate(checker->reporter, place_of(last), "this leads back");
    ag_attach_ids(checker->reporter, first.node, first.edge->id);
    checker->solver.steps += text.bytes.count;
    ag_text_free(&text);
}

bool ag_report_loop(ag_loop_reporter *reporter, const ag_loop_edge *edges, uint32_t count) {
    ag_checker *checker = reporter->checker;
    AG_ASSERT(count > 0);
    AG_ASSERT(!is_hop(checker, edges[0]));
    loop found = {edges, count, .node_count = 1};
    for (uint32_t i = 1; i < count; i++) {
        if (is_hop(checker, edges[i])) continue;
        found.node_count++;
        if (place_of(edges[i]) < place_of(edges[found.start])) found.start = i;
    }
    if (!prepare(reporter) || !ag_find_values(&checker->solver, reporter->values)) return false;
    const bool confirmed = evaluator_confirms(reporter, &found);
    checker->solver.steps += count + checker->graph->layers.count;
    if (confirmed) report(reporter, &found);
    return confirmed;
}
