/* The seconds for which a layer's node has been current, which a transition's `after` is compared with. */
#ifndef AG_EVAL_WAITS_H
#define AG_EVAL_WAITS_H

#include "eval/layer_update.h"

/* When the current node will have waited for a transition that has an `after`. That may lie before the update. */
double ag_time_of_after(const ag_layer_update *update, const ag_transition_def *transition);
/* Counts the wait up to the update's end, and notes for the fast path when the next `after` comes. */
void ag_store_wait(ag_layer_update *update, ag_layer_counters *counters);

#endif
