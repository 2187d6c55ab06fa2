/* Appends the parts of an explanation to a text, in English. */
#ifndef AG_EXPLAIN_WORDS_H
#define AG_EXPLAIN_WORDS_H

#include "base/text.h"
#include "eval/transition_scan.h"

/* For these two, the candidate's `tests` must be set. */
void ag_write_failed_tests(ag_text *text, const ag_graph *graph, const ag_candidate *candidate);
void ag_write_reasons(ag_text *text, ag_layer_update *update, const ag_candidate *candidate);
void ag_write_layer_line(ag_text *text, ag_layer_update *update);
/* The candidate's `why` must be set. */
void ag_write_candidate_line(ag_text *text, const ag_graph *graph, const ag_candidate *candidate);

#endif
