/* The English text of an explanation. */
#include "explain/words.h"

enum { BRIEF_DIGITS = 4 };

static ag_number_text brief(double number) { return ag_format_digits(number, BRIEF_DIGITS); }

/* Only for a test that fails, so a trigger is never fired here. */
static void write_value(ag_text *text, const ag_graph *graph, ag_variable id, double value) {
    const unsigned type = ag_variable_at(graph, id)->type;
    const char *word = type == AG_TYPE_TRIGGER ? "not fired" : value != 0 ? "true" : "false";
    const ag_number_text number = type == AG_TYPE_FLOAT ? ag_format_float((float)value) : ag_format_double(value);
    ag_text_printf(text, "%s is %s", ag_variable_name(graph, id), ag_is_numeric(type) ? number.text : word);
}

static void write_test(ag_text *text, const ag_graph *graph, const ag_test *test) {
    const bool is_flag = test->left != AG_NONE && !ag_is_numeric(ag_variable_at(graph, test->left)->type);
    if (is_flag) {
        write_value(text, graph, test->left, test->left_value);
        return;
    }
    ag_text_printf(text, "%s fails", test->text);
    if (test->left == AG_NONE && test->right == AG_NONE) return;
    ag_text_add(text, " (");
    if (test->left != AG_NONE) write_value(text, graph, test->left, test->left_value);
    if (test->left != AG_NONE && test->right != AG_NONE) ag_text_add(text, ", ");
    if (test->right != AG_NONE) write_value(text, graph, test->right, test->right_value);
    ag_text_add(text, ")");
}

void ag_write_failed_tests(ag_text *text, const ag_graph *graph, const ag_candidate *candidate) {
    const char *separator = "";
    for (uint32_t i = 0; i < candidate->test_count; i++) {
        if (!candidate->tests[i].to_blame) continue;
        ag_text_add(text, separator);
        write_test(text, graph, &candidate->tests[i]);
        separator = ", and ";
    }
}

static void write_reason(ag_text *text, ag_layer_update *update, const ag_candidate *candidate, ag_reason reason) {
    const ag_graph *graph = update->graph;
    const ag_transition_def *transition = &ag_graph_transitions(graph)[candidate->transition];
    const ag_active_playback *current = ag_current_playback(update);
    switch (reason) {
    case AG_REASON_CONDITION: ag_write_failed_tests(text, graph, candidate); break;
    case AG_REASON_EXIT_TIME:
        ag_text_printf(text, "its %sexit time %s ", transition->every_loop ? "next " : "",
                       brief(transition->exit_time).text);
        if (isinf(candidate->seconds_left))
            ag_text_add(text, "does not come while the node stands still");
        else
            ag_text_printf(text, "comes in %s s", brief(candidate->seconds_left).text);
        break;
    case AG_REASON_WINDOW_CLOSED:
        ag_text_printf(text, "its window closed at played %s", brief(transition->until).text);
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
                       ag_format_float(current->node->priority).text);
        break;
    case AG_REASON_EARLIER:
        ag_text_printf(text, "passed over for the earlier one to %s",
                       ag_node_path(graph, ag_graph_transitions(graph)[candidate->earlier].to));
        break;
    }
}

void ag_write_reasons(ag_text *text, ag_layer_update *update, const ag_candidate *candidate) {
    if (!candidate->reasons) ag_text_add(text, "holds: the next update takes it");
    for (uint32_t rest = candidate->reasons; rest; rest &= rest - 1) {
        if (rest != candidate->reasons) ag_text_add(text, "; ");
        write_reason(text, update, candidate, (ag_reason)(1U << ag_lowest_bit(rest)));
    }
}

void ag_write_layer_line(ag_text *text, ag_layer_update *update) {
    const ag_active_playback *current = ag_current_playback(update);
    ag_text_add_printable(text, ag_layer_name(update->graph, update->index));
    ag_text_add(text, ": in ");
    ag_text_add_printable(text, ag_node_path(update->graph, current->playback.node));
    ag_text_printf(text, ", played %s", brief(current->playback.played).text);
    if (update->layer->duration > 0)
        ag_text_printf(text, ", fading in for another %s s", brief(ag_fade_end(update)).text);
    if (current->node->kind == AG_NODE_EXIT) ag_text_add(text, ", finished");
    if (update->layer->request) {
        ag_text_add(text, ", asked to play ");
        ag_text_add_printable(text, ag_node_path(update->graph, update->layer->requested_node));
    }
    ag_text_add(text, "\n");
}

void ag_write_candidate_line(ag_text *text, const ag_graph *graph, const ag_candidate *candidate) {
    ag_text_add(text, "  ");
    ag_text_add_printable(text, ag_node_path(graph, candidate->from));
    ag_text_add(text, " -> ");
    ag_text_add_printable(text, ag_node_path(graph, ag_graph_transitions(graph)[candidate->transition].to));
    ag_text_add(text, ": ");
    ag_text_add_printable(text, candidate->why);
    ag_text_add(text, "\n");
}
