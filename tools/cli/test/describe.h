/* Words transitions and times for the messages of `test`. */
#ifndef CLI_TEST_DESCRIBE_H
#define CLI_TEST_DESCRIBE_H

#include "base/text.h"
#include "common/graph_info.h"

/* Adds text such as "idle, run -> jump (when jump && grounded)". */
void add_transition_words(ag_text *text, const ag_graph *graph, ag_transition transition);
/* Adds text such as " (when grounded, exit time 0.5)", or nothing. */
void add_conditions(ag_text *text, const ag_graph *graph, ag_transition transition);
/* Formats a time on a scenario's clock, to four decimals. */
ag_number_text seconds(double time);

#endif
