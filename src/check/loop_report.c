/* Finds values for a loop that instant_loop.c or final_restart.c suspects, runs the real evaluator with them, and warns
 * only if that goes round the same loop. So the search need not know every rule of the transition scan. Beside the
 * values, a loop may need a variant, and earlier layers that stay at certain nodes. */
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
    bool is_restart;     /* it starts at a final node, by a trigger or after a wait */
} loop;

/* Counts from the start, and wraps round. */
static ag_loop_edge edge_at(const loop *found, uint32_t index) {
    return found->edges[(found->start + index) % found->count];
}

static uint32_t place_of(ag_loop_edge taken) { return taken.edge->transition->metadata.place; }

static bool is_hop(const ag_checker *checker, ag_loop_edge taken) { return ag_is_gateway(&checker->nodes[taken.node]); }

static uint32_t layer_of(const ag_checker *checker, const loop *found) {
    return checker->nodes[found->edges[0].node].layer;
}

/* ---- Running the evaluator ---- */

/* The most tests that the evaluator can make, as it tries the edges of a node and of each any over it. */
static uint64_t count_tests(const ag_checker *checker, uint32_t node) {
    uint64_t tests = 0;
    AG_EACH_CANDIDATE (edge, checker, node) tests += 1 + edge->transition->terms.count;
    return tests;
}

/* The work of starting the costliest of the node's options: its blend, and the calls that look through its windows. */
static uint64_t steps_to_start(const ag_loop_reporter *reporter, const ag_node_def *node) {
    const ag_graph *graph = reporter->checker->graph;
    const uint64_t calls = ag_graph_layers(graph)[node->layer].calls.count;
    uint64_t most = 0;
    for (uint32_t i = 0; i < node->choices.count; i++) {
        const uint32_t id = ag_choice_in_variant(graph, node->choices.first + i, reporter->instance->variant_number);
        const ag_choice_def *choice = &ag_graph_choices(graph)[id];
        const uint64_t steps = choice->motions.count + calls * (1 + choice->windows.count) / TESTS_PER_STEP;
        if (steps > most) most = steps;
    }
    return node->choices.count + most;
}

/* Counts the evaluator's work at one node against the budget. */
static void charge_for_node(const ag_loop_reporter *reporter, uint32_t node) {
    ag_checker *checker = reporter->checker;
    const uint64_t tests = count_tests(checker, node) + reporter->hop_tests;
    checker->solver.steps += steps_to_start(reporter, &checker->nodes[node]) + tests / TESTS_PER_STEP;
}

static bool prepare(ag_loop_reporter *reporter) {
    ag_checker *checker = reporter->checker;
    if (reporter->output) return !checker->memory->failed;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++)
        if (ag_is_gateway(&checker->nodes[id])) reporter->hop_tests += count_tests(checker, id);
    reporter->instance = ag_arena_take(checker->memory, &checker->arena, checker->graph->instance_size);
    reporter->starts = AG_TAKE(checker->memory, &checker->arena, uint32_t, checker->graph->layers.count);
    reporter->values = AG_TAKE(checker->memory, &checker->arena, double, checker->graph->variables.count);
    reporter->is_tested = AG_TAKE(checker->memory, &checker->arena, bool, checker->graph->variables.count);
    reporter->output = ag_output_create(checker->graph, 1);
    checker->memory->failed |= !reporter->output;
    return !checker->memory->failed;
}

static void start_instance(const ag_loop_reporter *reporter, bool with_triggers) {
    const ag_graph *graph = reporter->checker->graph;
    ag_instance *instance = ag_instance_init(reporter->instance, graph->instance_size, graph);
    ag_set_variant(instance, reporter->variant, 0);
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        switch ((ag_type)ag_variable_at(graph, i)->type) {
        case AG_TYPE_FLOAT: ag_snap_float(instance, i, (float)reporter->values[i]); break;
        case AG_TYPE_INT: ag_set_int(instance, i, (int32_t)reporter->values[i]); break;
        case AG_TYPE_BOOL: ag_set_bool(instance, i, reporter->values[i] != 0); break;
        case AG_TYPE_TRIGGER:
            (with_triggers && reporter->values[i] != 0 ? ag_fire : ag_clear_trigger)(instance, i);
            break;
        }
    }
}

/* Makes it seem that the current node has just played and waited for as long as the transition needs. */
static void skip_wait(ag_layer_update *update, const ag_transition_def *transition) {
    update->waited = ag_max(transition->after[1], 0);
    update->playbacks[0].playback.played = ag_max(transition->exit_time, 0);
}

/* Lets the layer take the transitions of one instant: its first, or else that at which `awaited` is due. */
static const ag_layer_update *run_layer(const ag_loop_reporter *reporter, uint32_t layer,
                                        const ag_transition_def *awaited) {
    const ag_checker *checker = reporter->checker;
    const uint32_t placed = reporter->starts[layer];
    const uint32_t start = placed == AG_NONE ? ag_graph_layers(checker->graph)[layer].entry : placed;
    ag_output *output = reporter->output;
    ag_layer_update *update = &output->layer_updates[layer];
    ag_edit_layer(reporter->instance, layer)->playbacks[0].choice = (uint16_t)checker->nodes[start].choices.first;
    output->ends[1] = (ag_result_ends){0};
    ag_begin_layer_update(update, reporter->instance, 0, output->ends + 1);
    if (awaited) skip_wait(update, awaited);
    ag_take_transitions(update);
    charge_for_node(reporter, start);
    for (uint32_t i = 0; i < update->entered_count; i++) charge_for_node(reporter, output->entered[i]);
    return update;
}

/* Runs the layer after those that it reads. `cause` is the transition whose triggers and wait are provided, or NULL.
 * Returns NULL unless the layers that were placed stay where they are. */
static const ag_layer_update *run_instant(const ag_loop_reporter *reporter, uint32_t layer,
                                          const ag_transition_def *cause) {
    start_instance(reporter, cause != NULL);
    if (ag_graph_layers(reporter->checker->graph)[layer].reads_layers)
        for (uint32_t earlier = 0; earlier < layer; earlier++)
            if (run_layer(reporter, earlier, NULL)->entered_count && reporter->starts[earlier] != AG_NONE) return NULL;
    return run_layer(reporter, layer, cause);
}

/* From the loop's first node, the evaluator must enter the others in turn, and then that one again. For a restart it
 * must also stay there without the trigger or the wait. */
static bool evaluator_confirms(const ag_loop_reporter *reporter, const loop *found) {
    const uint32_t layer = layer_of(reporter->checker, found);
    const ag_output *output = reporter->output;
    const ag_layer_update *update = run_instant(reporter, layer, NULL);
    if (update && found->is_restart)
        update = update->entered_count ? NULL : run_instant(reporter, layer, found->edges[0].edge->transition);
    if (!update) return false;
    uint32_t matched = 0;
    for (uint32_t i = 1; i <= found->count && matched < AG_MAX_TRANSITIONS_TAKEN; i++) {
        if (is_hop(reporter->checker, edge_at(found, i))) continue;
        if (matched == update->entered_count || output->entered[matched++] != edge_at(found, i).node) return false;
    }
    return true;
}

/* ---- The message ---- */

static void mark_operand(const ag_loop_reporter *reporter, const ag_operand *operand) {
    uint32_t variables[2];
    for (uint32_t i = ag_variables_of(reporter->checker->graph, operand, variables); i-- > 0;)
        reporter->is_tested[variables[i]] = true;
}

static void mark_tested_variables(const ag_loop_reporter *reporter, const loop *found) {
    const ag_graph *graph = reporter->checker->graph;
    memset(reporter->is_tested, 0, graph->variables.count * sizeof *reporter->is_tested);
    for (uint32_t i = 0; i < found->count; i++) {
        const ag_span terms = found->edges[i].edge->transition->terms;
        for (uint32_t t = 0; t < terms.count; t++) {
            const ag_term *term = &ag_graph_terms(graph)[terms.first + t];
            if (term->kind != AG_TERM_COMPARE) continue;
            mark_operand(reporter, &term->left);
            mark_operand(reporter, &term->right);
        }
    }
}

static const char *opening_of(const ag_text *text) { return text->bytes.count ? "" : "with "; }

static void write_variant_and_layers(const ag_loop_reporter *reporter, uint32_t own_layer, ag_text *text) {
    const ag_graph *graph = reporter->checker->graph;
    if (reporter->variant != AG_NO_VARIANT)
        ag_text_printf(text, "with the variant '%s', ", ag_variant_name(graph, reporter->variant));
    for (uint32_t layer = 0; layer < own_layer; layer++)
        if (reporter->starts[layer] != AG_NONE)
            ag_text_printf(text, "%s%s in '%s', ", opening_of(text), ag_layer_name(graph, layer),
                           ag_node_path(graph, reporter->starts[layer]));
}

/* Writes the variables that the loop tests, and any other that must differ from the value that it starts with. */
static void write_values(const ag_loop_reporter *reporter, ag_text *text) {
    const ag_graph *graph = reporter->checker->graph;
    for (uint32_t i = 0; i < graph->variables.count; i++) {
        const ag_variable_def *variable = ag_variable_at(graph, i);
        const double value = reporter->values[i] + 0.0; /* turns -0 into 0 */
        if (!reporter->is_tested[i] && value == ag_cell_number(variable, ag_graph_first_values(graph)[variable->cell]))
            continue;
        const ag_number_text number = ag_format_value(variable->type == AG_TYPE_INT, value);
        const char *truth = value != 0 ? "true" : "false";
        ag_text_printf(text, "%s%s = %s, ", opening_of(text), ag_variable_name(graph, i),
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

static void write_restart_cure(const loop *found, ag_text *text) {
    const ag_edge *out = found->edges[0].edge;
    ag_text_add(text, ", so a final node starts again: ");
    if (found->count == 1)
        ag_text_add(text, "keep this transition from restarting it");
    else if (out->from_any)
        ag_text_add(text, "give it a higher 'priority', or keep this transition from holding there");
    else
        ag_text_add(text, "keep this transition from holding while the way back does");
}

static void report(const ag_loop_reporter *reporter, const loop *found) {
    ag_checker *checker = reporter->checker;
    const ag_loop_edge first = edge_at(found, 0), last = edge_at(found, found->count - 1);
    ag_text text = {checker->memory, {0}};
    mark_tested_variables(reporter, found);
    write_variant_and_layers(reporter, layer_of(checker, found), &text);
    write_values(reporter, &text);
    write_nodes(checker, found, &text);
    ag_text_add(&text, " at one instant");
    if (found->is_restart) write_restart_cure(found, &text);
    ag_diagnose(checker->reporter, AG_CODE_INSTANT_LOOP, place_of(first), "%s", ag_text_string(&text));
    if (found->count > 1) ag_relate(checker->reporter, place_of(last), "this leads back");
    ag_attach_ids(checker->reporter, first.node, first.edge->id);
    checker->solver.steps += text.bytes.count;
    ag_text_free(&text);
}

/* ---- Finding what the loop needs ---- */

static bool changes_loop(ag_checker *checker, const loop *found, uint32_t variant_number) {
    for (uint32_t i = 0; i < found->count; i++) {
        const ag_span choices = checker->nodes[found->edges[i].node].choices;
        checker->solver.steps += choices.count;
        for (uint32_t id = choices.first; id < choices.first + choices.count; id++)
            if (ag_choice_in_variant(checker->graph, id, variant_number) != id) return true;
    }
    return false;
}

/* Returns whether it warned. */
static bool try_each_variant(ag_loop_reporter *reporter, const loop *found) {
    ag_checker *checker = reporter->checker;
    if (!ag_find_values(&checker->solver, reporter->values)) return false;
    for (uint32_t number = 0; number <= checker->graph->variants.count; number++) {
        if (number && ag_is_out_of_steps(&checker->solver)) return false;
        if (number && !changes_loop(checker, found, number)) continue;
        reporter->variant = number ? number - 1 : AG_NO_VARIANT;
        const bool confirmed = evaluator_confirms(reporter, found);
        checker->solver.steps +=
            found->count + checker->graph->layers.count + (number ? checker->graph->variables.count : 0);
        if (!confirmed) continue;
        report(reporter, found);
        return true;
    }
    return false;
}

/* Assumes that the node's layer is there, and takes no transition as the node starts. Returns whether that can be. */
static bool assume_layer_stays(ag_checker *checker, uint32_t node) {
    ag_solver *solver = &checker->solver;
    if (!ag_assume_node(solver, node)) return false;
    AG_EACH_CANDIDATE (edge, checker, node) {
        solver->steps++;
        const bool is_taken = ag_is_due_at_start(checker, node, edge) && !ag_is_skipped_at(checker, node, edge);
        if (is_taken && !ag_assume_in_view(solver, ag_view_on_entry(node), edge->id, false)) return false;
    }
    return ag_solve(solver) == AG_POSSIBLE;
}

/* Returns a node at which the layer is now assumed to stay, or AG_NONE. It prefers a plain one to the entry and exit.
 */
static uint32_t place_layer(ag_checker *checker, uint32_t layer) {
    const ag_value_range nodes = checker->solver.domains[ag_node_variable(&checker->solver, layer)].value;
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t id = (uint32_t)nodes.low; id <= nodes.high && !ag_is_out_of_steps(&checker->solver); id++) {
            checker->solver.steps++;
            if ((checker->nodes[id].kind == AG_NODE_PLAIN) == (pass == 0) && assume_layer_stays(checker, id)) return id;
            ag_backtrack(&checker->solver, before);
        }
    }
    return AG_NONE;
}

static bool reads_layer(ag_checker *checker, uint32_t reader, uint32_t layer) {
    const ag_span calls = ag_graph_layers(checker->graph)[reader].calls;
    checker->solver.steps += calls.count;
    for (uint32_t i = 0; i < calls.count; i++) {
        const ag_call *call = &ag_graph_calls(checker->graph)[calls.first + i].call;
        if (ag_is_layer_call(call) && call->arguments[0] == layer) return true;
    }
    return false;
}

/* Places the layers that the loop's layer reads, and those that they read in turn. Returns whether it warned. */
static bool try_with_layers_placed(ag_loop_reporter *reporter, const loop *found) {
    ag_checker *checker = reporter->checker;
    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    const uint32_t own_layer = layer_of(checker, found);
    bool all_placed = true;
    for (uint32_t layer = own_layer; all_placed && layer-- > 0;) {
        bool is_read = false;
        for (uint32_t reader = layer + 1; reader <= own_layer && !is_read; reader++, checker->solver.steps++)
            is_read = reporter->starts[reader] != AG_NONE && reads_layer(checker, reader, layer);
        if (!is_read) continue;
        reporter->starts[layer] = place_layer(checker, layer);
        all_placed = reporter->starts[layer] != AG_NONE;
    }
    const bool warned = all_placed && try_each_variant(reporter, found);
    ag_backtrack(&checker->solver, before);
    return warned;
}

static bool tests_layers(const ag_checker *checker, const loop *found) {
    for (uint32_t i = 0; i < found->count; i++)
        if (checker->solver.tested[found->edges[i].edge->id].layers) return true;
    return false;
}

/* The evaluator plays the first node from its start. If the loop comes back to it at an offset, other windows are open
 * there, and it need not go round again. */
static bool may_end_by_offset(const ag_checker *checker, const loop *found) {
    uint32_t last = found->count - 1;
    while (is_hop(checker, edge_at(found, last))) last--;
    if (edge_at(found, last).edge->transition->offset == 0) return false;
    bool tests_windows = checker->solver.tested[edge_at(found, 0).edge->id].windows;
    for (uint32_t i = 1; is_hop(checker, edge_at(found, i)); i++)
        tests_windows |= checker->solver.tested[edge_at(found, i).edge->id].windows;
    return tests_windows;
}

/* Returns whether it warned. */
static bool try_loop(ag_loop_reporter *reporter, const loop *found) {
    ag_checker *checker = reporter->checker;
    if (!prepare(reporter)) return false;
    const uint32_t layer = layer_of(checker, found);
    for (uint32_t earlier = 0; earlier < layer; earlier++) reporter->starts[earlier] = AG_NONE;
    reporter->starts[layer] = edge_at(found, 0).node;
    if (!ag_graph_layers(checker->graph)[layer].reads_layers) return try_each_variant(reporter, found);
    /* A message names other layers only if the loop depends on them. */
    return (!tests_layers(checker, found) && try_each_variant(reporter, found)) ||
           try_with_layers_placed(reporter, found);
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
    return !may_end_by_offset(checker, &found) && try_loop(reporter, &found);
}

bool ag_report_restart(ag_loop_reporter *reporter, const ag_loop_edge *edges, uint32_t count) {
    return try_loop(reporter, &(loop){edges, count, .node_count = count, .is_restart = true});
}
