#include "check/terms.h"

uint32_t ag_variables_of(const ag_graph *graph, const ag_operand *operand, uint32_t variables[2]) {
    if (operand->kind != AG_OPERAND_LENGTH) {
        variables[0] = operand->variable;
        return operand->variable < graph->variables.count;
    }
    for (unsigned i = 0; i < 2; i++) variables[i] = ag_call_of(graph, operand)->call.arguments[i];
    return 2;
}

uint32_t ag_variables_of_term(const ag_graph *graph, const ag_term *term, uint32_t variables[4]) {
    if (!ag_is_test(term)) return 0;
    const uint32_t on_the_left = ag_variables_of(graph, &term->left, variables);
    return on_the_left + ag_variables_of(graph, &term->right, variables + on_the_left);
}

bool ag_tests_damped_variable(const ag_graph *graph, const ag_term *term) {
    uint32_t variables[4];
    for (uint32_t i = ag_variables_of_term(graph, term, variables); i-- > 0;)
        if (ag_variable_at(graph, variables[i])->damping > 0) return true;
    return false;
}

const ag_call *ag_state_call_of(const ag_graph *graph, const ag_term *term) {
    const ag_call_def *def = ag_is_test(term) ? ag_call_of(graph, &term->left) : NULL;
    return def && def->call.function != AG_FUNCTION_LENGTH ? &def->call : NULL;
}

const char *ag_name_in_call(const ag_graph *graph, const ag_call *call) {
    if (call->function == AG_FUNCTION_WINDOW) return ag_event_name_text(graph, call->arguments[0]);
    return (call->function == AG_FUNCTION_IN ? ag_node_path : ag_tag_name)(graph, call->arguments[1]);
}

bool ag_result_of_layer_call(const ag_instance *instance, const ag_call *call) {
    return call->function == AG_FUNCTION_IN ? ag_is_in(instance, call->arguments[1])
                                            : ag_has_tag(instance, call->arguments[0], call->arguments[1]);
}
