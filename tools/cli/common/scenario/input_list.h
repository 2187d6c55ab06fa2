/* Turns the inputs that a search has found into a scenario's steps, and into words. */
#ifndef CLI_INPUT_LIST_H
#define CLI_INPUT_LIST_H

#include "scenario.h"

#include <animgraph/search.h>

/* Makes steps with no expectations, which last as long as the arena. Returns false if the graph cannot take one of the
 * inputs, or if memory runs out. */
bool scenario_of_inputs(ag_arena *arena, const ag_graph *graph, const ag_input_list *list, scenario *script);

/* Adds words such as "set health = 0; after 0.1 s fire attack", to which the caller adds "; enters attack". Names are
 * added as they are, so the text must be made printable. */
void add_input_words(ag_text *text, const ag_input_list *list);

#endif
