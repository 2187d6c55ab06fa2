/* Serves the game's request to play, and takes the transitions that hold at an instant. */
#ifndef AG_EVAL_TRANSITIONS_H
#define AG_EVAL_TRANSITIONS_H

#include "eval/layer_update.h"

/* For the update's first instant. A request that does nothing there is kept as the `idle_request`. */
void ag_take_request(ag_layer_update *update);
/* Takes transitions until none holds, and then sets `next_exit_time`. */
void ag_take_transitions(ag_layer_update *update);
/* Whether this instant is an exit time at which transitions may be taken. If not, `next_exit_time` lies ahead. */
bool ag_exit_time_is_due(ag_layer_update *update);

#endif
