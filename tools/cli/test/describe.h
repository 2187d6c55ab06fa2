/* A graph's parts, as the tests' messages speak of them. */
#ifndef CLI_TESTING_WORDING_H
#define CLI_TESTING_WORDING_H

#include "base/text.h"

#include <animgraph/debug.h>

/* For an id that the graph has. */
ag_node_info node_info(const ag_graph *graph, ag_node node);
ag_transition_info transition_info(const ag_graph *graph, ag_transition transition);
bool is_trigger(const ag_graph *graph, ag_variable variable);

/* "idle, run -> jump (when jump && grounded)" */
void add_transition_words(ag_text *text, const ag_graph *graph, ag_transition transition);
/* " (when grounded, exit time 0.5)", or nothing. */
void add_terms(ag_text *text, const ag_graph *graph, ag_transition transition);
/* A time on a scenario's clock. */
ag_number_text seconds(double time);

#endif
