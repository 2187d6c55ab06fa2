/* Plays two graphs side by side, without the library's comparison, so that its verdicts can be checked. */
#ifndef TESTS_COMPARE_RIVALS_H
#define TESTS_COMPARE_RIVALS_H

#include "support/dice.h"

#include <animgraph/compare.h>

/* Whether the results differ at all after the last input. */
bool replay_differs(const ag_graph *old_graph, const ag_graph *new_graph, const ag_input_list *list);

/* Whether a random game makes them differ by more than a scenario's tolerance. It asks only for nodes that are meant to
 * be played, or that it has been at. With `is_thorough` it also makes calls that the search does not: it snaps floats,
 * stops layers, and gives requests and variants a fade. */
bool random_play_differs(const ag_graph *old_graph, const ag_graph *new_graph, dice *random, unsigned updates,
                         bool is_thorough);

#endif
