/* An explanation in English. */
#ifndef AG_EXPLAIN_WORDS_H
#define AG_EXPLAIN_WORDS_H

#include "base/text.h"
#include "eval/transition_scan.h"

/* The candidate's reasons. Its `tests` are set. */
void ag_say_why(ag_text *text, ag_layer_update *update, const ag_candidate *candidate);
/* Whole lines. */
void ag_say_layer(ag_text *text, ag_layer_update *update);
void ag_say_candidate(ag_text *text, const ag_graph *graph, const ag_candidate *candidate);

#endif
