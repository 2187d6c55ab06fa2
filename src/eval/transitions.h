/* Serves the game's request to play, and takes the transitions that hold at an instant. */
#ifndef AG_EVAL_TRANSITIONS_H
#define AG_EVAL_TRANSITIONS_H

#include "eval/layer_update.h"

/* For the update's first instant. A request that is not served there is kept as the `unserved_request`. */
void ag_take_request(ag_layer_update *update);
/* Takes transitions until none holds, and then sets `next_exit_time` and `next_window_edge`. */
void ag_take_transitions(ag_layer_update *update);
/* Whether this instant is an exit time at which transitions may be taken. If it is not, this moves `next_exit_time`
 * on to the next one. */
bool ag_confirm_exit_time(ag_layer_update *update);

#endif
