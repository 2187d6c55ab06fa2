/* Keeps the results of `window()`, `in()` and `tagged()` in the instance's cells, where conditions read them as they do
 * bools. They change only on the full path: a layer takes that at a window's edge, and when an earlier layer enters a
 * node that changes one.
 */
#ifndef AG_EVAL_CALLS_H
#define AG_EVAL_CALLS_H

#include "eval/layer_update.h"

/* Whether an `in()` or a `tagged()` of the layer has another result now than the one in its cell. */
bool ag_sees_other_layers_change(const ag_layer_update *update);
/* Brings all the layer's results up to this instant. Returns whether any has changed. */
bool ag_evaluate_calls(ag_layer_update *update);

#endif
