/* Looks up a graph's parts, and words them for the messages of `test`. */
#ifndef CLI_TEST_DESCRIBE_H
#define CLI_TEST_DESCRIBE_H

#include "base/text.h"

#include <animgraph/debug.h>

/* The id must be one that the graph has. */
ag_node_info node_info(const ag_graph *graph, ag_node node);
ag_transition_info transition_info(const ag_graph *graph, ag_transition transition);
bool is_trigger(const ag_graph *graph, ag_variable variable);

/* Adds text such as "idle, run -> jump (when jump && grounded)". */
void add_transition_words(ag_text *text, const ag_graph *graph, ag_transition transition);
/* Adds text such as " (when grounded, exit time 0.5)", or nothing. */
void add_conditions(ag_text *text, const ag_graph *graph, ag_transition transition);
/* Formats a time on a scenario's clock, to four decimals. */
ag_number_text seconds(double time);

#endif
