/* Words transitions, times and steps for the messages of `test`. */
#ifndef CLI_TEST_DESCRIBE_H
#define CLI_TEST_DESCRIBE_H

#include "base/text.h"
#include "common/graph_info.h"
#include "common/input/input.h"

/* Adds text such as "idle, run -> jump (when jump && grounded)". */
void add_transition_words(ag_text *text, const ag_graph *graph, ag_transition transition);
/* Adds text such as " (when grounded, exit time 0.5)", or nothing. */
void add_conditions(ag_text *text, const ag_graph *graph, ag_transition transition);
/* Formats a time on a scenario's clock, to four decimals. */
ag_number_text seconds(double time);
/* Makes a diagnostic whose message follows the names of the step and the layer. It has no place yet. */
ag_diagnostic step_diagnostic(const input *file, const scenario_step *step, ag_layer layer, ag_severity severity,
                              const char *code, const char *message);

#endif
