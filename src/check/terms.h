/* What the terms of a condition read. */
#ifndef AG_CHECK_TERMS_H
#define AG_CHECK_TERMS_H

#include "graph/graph.h"

/* These list the graph's variables that an operand or a term reads, and return how many those are. */
uint32_t ag_variables_of(const ag_graph *graph, const ag_operand *operand, uint32_t variables[2]);
uint32_t ag_variables_of_term(const ag_graph *graph, const ag_term *term, uint32_t variables[4]);

bool ag_tests_damped_variable(const ag_graph *graph, const ag_term *term);

/* What the term asks about if it is a `window()`, an `in()` or a `tagged()`. Otherwise NULL. */
const ag_call *ag_state_call_of(const ag_graph *graph, const ag_term *term);

/* The name of the window, the node or the tag that such a call asks about. */
const char *ag_name_in_call(const ag_graph *graph, const ag_call *call);

static inline bool ag_is_layer_call(const ag_call *call) {
    return call->function == AG_FUNCTION_IN || call->function == AG_FUNCTION_TAGGED;
}

bool ag_result_of_layer_call(const ag_instance *instance, const ag_call *call);

/* Whether the test holds if that call gives this result. */
static inline bool ag_call_test_holds(const ag_term *test, bool result) {
    return (test->relation & (result ? AG_GREATER : AG_EQUAL)) != 0;
}

#endif
