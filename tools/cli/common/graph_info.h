/* The ag_describe_ calls as expressions, and what follows from their results. For an id that the graph lacks, they give
 * a part that has nothing. */
#ifndef CLI_GRAPH_INFO_H
#define CLI_GRAPH_INFO_H

#include "base/text.h"

#include <animgraph/debug.h>

#include <stdio.h>

static inline ag_node_info node_info(const ag_graph *graph, ag_node node) {
    ag_node_info info = {.layer = AG_NONE, .sub_graph = AG_NONE};
    ag_describe_node(graph, node, &info);
    return info;
}

static inline ag_transition_info transition_info(const ag_graph *graph, ag_transition transition) {
    ag_transition_info info = {.exit_time = -1, .until = -1, .after = {-1, -1}};
    ag_describe_transition(graph, transition, &info);
    return info;
}

typedef struct wait_text {
    char text[2 * sizeof(ag_number_text) + sizeof " to "];
} wait_text;

/* Formats a transition's `after`, as "5" or as "4 to 8". */
static inline wait_text format_wait(const ag_transition_info *info) {
    wait_text wait;
    const bool is_range = info->after[0] < info->after[1];
    snprintf(wait.text, sizeof wait.text, "%s%s%s", ag_format_float((float)info->after[0]).text, is_range ? " to " : "",
             is_range ? ag_format_float((float)info->after[1]).text : "");
    return wait;
}

static inline ag_variable_info variable_info(const ag_graph *graph, ag_variable variable) {
    ag_variable_info info = {0};
    ag_describe_variable(graph, variable, &info);
    return info;
}

/* The variables that a test of a condition reads, each once. Either side may be a `length()` of two. */
typedef struct test_variables {
    ag_variable ids[4];
    uint32_t count;
} test_variables;

static inline test_variables variables_of_test(const ag_test *test) {
    const bool left_is_length = test->left_call.function == AG_FUNCTION_LENGTH,
               right_is_length = test->right_call.function == AG_FUNCTION_LENGTH;
    const ag_variable named[] = {left_is_length ? test->left_call.arguments[0] : test->left,
                                 left_is_length ? test->left_call.arguments[1] : AG_NONE,
                                 right_is_length ? test->right_call.arguments[0] : test->right,
                                 right_is_length ? test->right_call.arguments[1] : AG_NONE};
    test_variables found = {.count = 0};
    for (size_t i = 0; i < sizeof named / sizeof *named; i++) {
        bool is_new = named[i] != AG_NONE;
        for (size_t earlier = 0; earlier < i; earlier++) is_new &= named[earlier] != named[i];
        if (is_new) found.ids[found.count++] = named[i];
    }
    return found;
}

#endif
