/* Explains why a layer does or does not take each of its candidate transitions. It runs the transition scan in
 * eval/transition_scan.c on a copy of the instance, so it cannot disagree with an update. Unlike an update, it asks for
 * every reason against every candidate. */
#include "base/float_mode.h"
#include "base/text.h"
#include "eval/calls.h"
#include "eval/condition.h"
#include "eval/draws.h"
#include "eval/transition_scan.h"
#include "eval/transitions.h"

#include <string.h>

struct ag_explanation {
    ag_memory memory;
    ag_arena arena;      /* holds each candidate's `tests` and `why` */
    ag_array candidates; /* of ag_candidate, in the order in which they are tried */
    ag_text text;        /* a line for the layer, and one for each candidate */
};

/* ---- The English text ---- */

enum { BRIEF_DIGITS = 4 };

static ag_number_text brief(double number) { return ag_format_digits(number, BRIEF_DIGITS); }

/* Only for a test that fails, so a trigger is never fired here. */
static void write_value(ag_text *text, const ag_graph *graph, ag_variable id, double value) {
    const unsigned type = ag_variable_at(graph, id)->type;
    const char *word = type == AG_TYPE_TRIGGER ? "not fired" : value != 0 ? "true" : "false";
    const ag_number_text number = type == AG_TYPE_FLOAT ? ag_format_float((float)value) : ag_format_double(value);
    ag_text_printf(text, "%s is %s", ag_variable_name(graph, id), ag_is_numeric(type) ? number.text : word);
}

/* Returns whether there was anything to say of this side. */
static bool write_side(ag_text *text, const ag_instance *instance, ag_variable variable, const ag_call *call,
                       double value, const char *separator) {
    const ag_graph *graph = instance->of.graph;
    if (variable == AG_NONE && call->function == AG_FUNCTION_NONE) return false;
    ag_text_add(text, separator);
    switch (call->function) {
    case AG_FUNCTION_NONE: write_value(text, graph, variable, value); break;
    case AG_FUNCTION_LENGTH: ag_text_printf(text, "the length is %s", ag_format_float((float)value).text); break;
    case AG_FUNCTION_WINDOW: ag_text_add(text, value != 0 ? "it is open" : "it is closed"); break;
    case AG_FUNCTION_IN:
    case AG_FUNCTION_TAGGED:
        ag_text_printf(text, "%s is in %s", ag_layer_name(graph, call->arguments[0]),
                       ag_node_path(graph, ag_current_node(instance, call->arguments[0])));
        break;
    }
    return true;
}

static void write_test(ag_text *text, const ag_instance *instance, const ag_test *test) {
    const ag_graph *graph = instance->of.graph;
    const bool is_flag = test->left != AG_NONE && !ag_is_numeric(ag_variable_at(graph, test->left)->type);
    if (is_flag) {
        write_value(text, graph, test->left, test->left_value);
        return;
    }
    ag_text_printf(text, "%s fails", test->text);
    const bool has_left = write_side(text, instance, test->left, &test->left_call, test->left_value, " (");
    const bool has_right =
        write_side(text, instance, test->right, &test->right_call, test->right_value, has_left ? ", " : " (");
    if (has_left || has_right) ag_text_add(text, ")");
}

/* The candidate's `tests` must be set. */
static void write_failed_tests(ag_text *text, const ag_instance *instance, const ag_candidate *candidate) {
    const char *separator = "";
    for (uint32_t i = 0; i < candidate->test_count; i++) {
        if (!candidate->tests[i].to_blame) continue;
        ag_text_add(text, separator);
        write_test(text, instance, &candidate->tests[i]);
        separator = ", and ";
    }
}

static void write_time_left(ag_text *text, double seconds) {
    if (isinf(seconds))
        ag_text_add(text, "does not come while the node stands still");
    else
        ag_text_printf(text, "comes in %s s", brief(seconds).text);
}

static void write_wait(ag_text *text, const ag_layer_update *update, const ag_transition_def *transition) {
    const double wait = ag_draw_wait(update->instance, update->layer, transition);
    const bool is_drawn = transition->after[0] < transition->after[1];
    ag_text_printf(text, "its %s'after' of %s s ", is_drawn ? "drawn " : "", brief(wait).text);
    write_time_left(text, wait - update->waited);
}

static void write_reason(ag_text *text, ag_layer_update *update, const ag_candidate *candidate, ag_reason reason) {
    const ag_graph *graph = update->graph;
    const ag_transition_def *transition = &ag_graph_transitions(graph)[candidate->transition];
    const ag_active_playback *current = ag_current_playback(update);
    switch (reason) {
    case AG_REASON_CONDITION: write_failed_tests(text, update->instance, candidate); break;
    case AG_REASON_EXIT_TIME:
        ag_text_printf(text, "its %sexit time %s ", transition->every_loop ? "next " : "",
                       brief(transition->exit_time).text);
        write_time_left(text, transition->every_loop ? candidate->seconds_left
                                                     : ag_time_of_played(current, transition->exit_time));
        break;
    case AG_REASON_AFTER: write_wait(text, update, transition); break;
    case AG_REASON_WINDOW_CLOSED:
        ag_text_printf(text, "its 'until' of %s has passed", brief(transition->until).text);
        break;
    case AG_REASON_FADE:
        ag_text_printf(text, "%s interrupt the fade for another %s s",
                       update->layer->interruptible == AG_INTERRUPTED_FROM_ANY ? "only transitions from any may"
                                                                               : "nothing may",
                       brief(ag_fade_end(update)).text);
        break;
    case AG_REASON_NO_ROUTE:
        ag_text_printf(text, "no route through %s holds", ag_node_path(graph, transition->to));
        break;
    case AG_REASON_ALREADY_THERE: ag_text_add(text, "the layer is there already, and it has no 'self'"); break;
    case AG_REASON_PRIORITY:
        ag_text_printf(text, "priority %s is below the current node's %s",
                       ag_format_float(ag_graph_nodes(graph)[candidate->to].priority).text,
                       ag_format_float(current->choice->priority).text);
        break;
    case AG_REASON_EARLIER:
        ag_text_printf(text, "passed over for the earlier one to %s",
                       ag_node_path(graph, ag_graph_transitions(graph)[candidate->earlier].to));
        break;
    }
}

static void write_reasons(ag_text *text, ag_layer_update *update, const ag_candidate *candidate) {
    if (!candidate->reasons) ag_text_add(text, "holds: the next update takes it");
    for (uint32_t rest = candidate->reasons; rest; rest &= rest - 1) {
        if (rest != candidate->reasons) ag_text_add(text, "; ");
        write_reason(text, update, candidate, (ag_reason)(1U << ag_lowest_bit(rest)));
    }
}

static void write_layer_line(ag_text *text, ag_layer_update *update) {
    const ag_active_playback *current = ag_current_playback(update);
    ag_text_add_printable(text, ag_layer_name(update->graph, update->index));
    ag_text_add(text, ": in ");
    ag_text_add_printable(text, ag_node_path(update->graph, current->choice->node));
    ag_text_printf(text, ", played %s", brief(current->playback.played).text);
    if (update->layer->duration > 0)
        ag_text_printf(text, ", fading in for another %s s", brief(ag_fade_end(update)).text);
    if (ag_node_of(update, current)->kind == AG_NODE_EXIT) ag_text_add(text, ", finished");
    if (update->layer->request) {
        ag_text_add(text, ", asked to play ");
        ag_text_add_printable(
            text, ag_node_path(update->graph, ag_graph_choices(update->graph)[update->layer->requested_choice].node));
    }
    ag_text_add(text, "\n");
}

static void write_candidate_line(ag_text *text, const ag_graph *graph, const ag_candidate *candidate) {
    ag_text_add(text, "  ");
    ag_text_add_printable(text, ag_node_path(graph, candidate->from));
    ag_text_add(text, " -> ");
    ag_text_add_printable(text, ag_node_path(graph, ag_graph_transitions(graph)[candidate->transition].to));
    ag_text_add(text, ": ");
    ag_text_add_printable(text, candidate->why);
    ag_text_add(text, "\n");
}

/* ---- Candidates and their tests ---- */

/* A trigger is 1 if it is fired, and otherwise 0. */
static double value_of(const ag_term *term, const ag_operand *operand, const ag_cell *cells) {
    return term->kind == AG_TERM_TRIGGER && operand == &term->left ? cells[operand->cell].bits != 0
                                                                   : ag_operand_value(operand, cells);
}

static ag_variable variable_of(const ag_graph *graph, const ag_operand *operand) {
    return operand->variable < graph->variables.count ? operand->variable : AG_NONE;
}

static ag_call call_of(const ag_graph *graph, const ag_operand *operand) {
    const ag_call_def *def = ag_call_of(graph, operand);
    return def ? def->call : (ag_call){AG_FUNCTION_NONE, {AG_NONE, AG_NONE}};
}

/* Sets `holds` and `to_blame` for every term, `&&` and `||` included. Terms are in postfix order, so the pass forwards
 * meets a group after its parts. A term is to blame if it fails, and so does every group around it. */
static void evaluate_terms(const ag_instance *instance, ag_layer layer, ag_span span, ag_test *results) {
    const ag_term *terms = ag_graph_terms(instance->of.graph) + span.first;
    for (uint32_t i = 0; i < span.count; i++) results[i].holds = terms[i].kind == AG_TERM_ALL;
    for (uint32_t i = 0; i < span.count; i++) {
        if (terms[i].kind < AG_TERM_ALL) results[i].holds = ag_test_holds(&terms[i], instance->cells, layer);
        if (terms[i].parent == AG_NONE) continue;
        const uint32_t parent = terms[i].parent - span.first;
        if (results[i].holds == (terms[parent].kind == AG_TERM_ANY)) results[parent].holds = results[i].holds;
    }
    for (uint32_t i = span.count; i-- > 0;)
        results[i].to_blame =
            !results[i].holds && (terms[i].parent == AG_NONE || results[terms[i].parent - span.first].to_blame);
}

/* Sets the candidate's `tests`, and returns whether its whole condition holds. */
static bool list_tests(ag_explanation *explanation, const ag_instance *instance, ag_candidate *candidate) {
    const ag_graph *graph = instance->of.graph;
    const ag_transition_def *transition = &ag_graph_transitions(graph)[candidate->transition];
    const ag_span span = transition->terms;
    ag_test *tests =
        span.count ? ag_arena_take(&explanation->memory, &explanation->arena, span.count * sizeof *tests) : NULL;
    if (!tests) return true;
    evaluate_terms(instance, ag_graph_nodes(graph)[transition->to].layer, span, tests);
    const bool condition_holds = tests[span.count - 1].holds;
    candidate->tests = tests;
    /* The groups are dropped, and the tests move up in the same array. */
    for (uint32_t i = 0; i < span.count; i++) {
        const ag_term *term = &ag_graph_terms(graph)[span.first + i];
        if (term->kind >= AG_TERM_ALL) continue;
        const bool holds = tests[i].holds, to_blame = tests[i].to_blame;
        tests[candidate->test_count++] = (ag_test){.text = ag_graph_text(graph, term->text),
                                                   .left_value = value_of(term, &term->left, instance->cells),
                                                   .right_value = value_of(term, &term->right, instance->cells),
                                                   .left = variable_of(graph, &term->left),
                                                   .right = variable_of(graph, &term->right),
                                                   .left_call = call_of(graph, &term->left),
                                                   .right_call = call_of(graph, &term->right),
                                                   .holds = holds,
                                                   .to_blame = to_blame,
                                                   .left_absolute = term->left.absolute,
                                                   .right_absolute = term->right.absolute};
    }
    return condition_holds;
}

/* Gives the candidate a copy of `why`, which is freed, and adds its line to the text. */
static void set_why(ag_explanation *explanation, const ag_graph *graph, ag_candidate *candidate, ag_text *why) {
    char *kept = ag_arena_take(&explanation->memory, &explanation->arena, why->bytes.count + 1);
    if (kept) {
        candidate->why = memcpy(kept, ag_text_string(why), why->bytes.count);
        write_candidate_line(&explanation->text, graph, candidate);
    }
    ag_text_free(why);
}

static void explain_layer(ag_explanation *explanation, ag_layer_update *update) {
    write_layer_line(&explanation->text, update);
    ag_transition_scan scan;
    ag_begin_scan(update, &scan, true);
    uint32_t taken = AG_NONE; /* the first transition with no reason against it */
    while (ag_scan_next(update, &scan)) {
        ag_candidate *candidate = AG_APPEND(&explanation->memory, &explanation->candidates, ag_candidate, 1);
        if (!candidate) return;
        *candidate = (ag_candidate){.seconds_left = scan.reasons & AG_REASONS_TO_WAIT ? scan.due : 0,
                                    .reasons = scan.reasons,
                                    .transition = scan.candidates.transition,
                                    .earlier = scan.reasons & AG_REASON_EARLIER ? scan.blocker : AG_NONE,
                                    .from = scan.candidates.from,
                                    .to = ag_widen_id((uint16_t)scan.to)};
        if (!candidate->reasons && taken != AG_NONE) {
            candidate->reasons = AG_REASON_EARLIER;
            candidate->earlier = taken;
        }
        if (!candidate->reasons) taken = candidate->transition;
        list_tests(explanation, update->instance, candidate);
        ag_text why = {&explanation->memory, {0}};
        write_reasons(&why, update, candidate);
        set_why(explanation, update->graph, candidate, &why);
    }
}

static void explain_condition(ag_explanation *explanation, ag_layer_update *update, ag_transition transition) {
    const ag_graph *graph = update->graph;
    const ag_instance *instance = update->instance;
    if (graph->calls.count) ag_evaluate_calls(update);
    ag_candidate *candidate = AG_APPEND(&explanation->memory, &explanation->candidates, ag_candidate, 1);
    if (!candidate) return;
    *candidate = (ag_candidate){.transition = transition,
                                .earlier = AG_NONE,
                                .from = ag_transition_source(graph, transition, 0),
                                .to = ag_graph_transitions(graph)[transition].to};
    candidate->reasons = list_tests(explanation, instance, candidate) ? 0 : AG_REASON_CONDITION;
    ag_text why = {&explanation->memory, {0}};
    if (!candidate->reasons) ag_text_add(&why, "its condition holds");
    write_failed_tests(&why, instance, candidate);
    set_why(explanation, graph, candidate, &why);
}

/* `in()` and `tagged()` see the earlier layers after those have chosen. */
static void let_earlier_layers_choose(ag_instance *instance, ag_output *output, ag_layer layer) {
    for (ag_layer_update *update = output->layer_updates; update < output->layer_updates + layer; update++) {
        ag_begin_layer_update(update, instance, 0, output->ends + 1);
        ag_take_request(update);
        ag_take_transitions(update);
    }
}

/* Starts an update of the layer on a copy of the instance, and explains it; or only `transition`, unless that is
 * AG_NONE. */
static void explain_copy(ag_explanation *explanation, const ag_instance *instance, ag_layer layer,
                         ag_transition transition) {
    ag_instance *copy = ag_instance_create(instance->of.graph);
    ag_output *output = ag_output_create(instance->of.graph, 1);
    if (output && !ag_instance_copy(copy, instance)) {
        ag_layer_update *update = &output->layer_updates[layer];
        output->ends[1] = (ag_result_ends){0};
        if (transition == AG_NONE && ag_graph_layers(output->graph)[layer].reads_layers)
            let_earlier_layers_choose(copy, output, layer);
        ag_begin_layer_update(update, copy, 0, output->ends + 1);
        if (transition == AG_NONE)
            explain_layer(explanation, update);
        else
            explain_condition(explanation, update, transition);
    } else {
        explanation->memory.failed = true;
    }
    ag_output_destroy(output);
    ag_instance_destroy(copy);
}

/* Returns NULL if memory runs out. */
static ag_explanation *explain(const ag_instance *instance, ag_layer layer, ag_transition transition) {
    ag_memory memory = ag_graph_memory(instance->of.graph);
    ag_explanation *explanation = ag_allocate(&memory, sizeof *explanation);
    if (!explanation) return NULL;
    *explanation = (ag_explanation){.memory = memory, .text.memory = &explanation->memory};
    const ag_float_mode host = ag_enter_float_mode();
    explain_copy(explanation, instance, layer, transition);
    ag_leave_float_mode(host);
    if (!explanation->memory.failed) return explanation;
    ag_explanation_destroy(explanation);
    return NULL;
}

ag_explanation *ag_explain(const ag_instance *instance, ag_layer layer) {
    return layer < ag_layer_count(ag_instance_graph(instance)) ? explain(instance, layer, AG_NONE) : NULL;
}

ag_explanation *ag_explain_condition(const ag_instance *instance, ag_transition transition) {
    const ag_graph *graph = ag_instance_graph(instance);
    if (transition >= ag_transition_count(graph)) return NULL;
    return explain(instance, ag_graph_nodes(graph)[ag_graph_transitions(graph)[transition].to].layer, transition);
}

const ag_candidate *ag_explanation_candidates(const ag_explanation *explanation, size_t *count) {
    if (count) *count = explanation ? explanation->candidates.count : 0;
    return explanation ? explanation->candidates.items : NULL;
}

const char *ag_explanation_text(const ag_explanation *explanation) {
    return explanation ? ag_text_string(&explanation->text) : "";
}

void ag_explanation_destroy(ag_explanation *explanation) {
    if (!explanation) return;
    const ag_memory memory = explanation->memory;
    ag_arena_free(&memory, &explanation->arena);
    ag_array_free(&memory, &explanation->candidates);
    ag_text_free(&explanation->text);
    ag_release(&memory, explanation, sizeof *explanation);
}
