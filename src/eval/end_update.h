/* The end of the full path: it moves the playbacks, writes their samples, and prepares the next fast path. */
#ifndef AG_EVAL_END_UPDATE_H
#define AG_EVAL_END_UPDATE_H

#include "eval/layer_update.h"

void ag_end_layer_update(ag_layer_update *update);

/* The signed cycles by which a playback moves from its start to the update's end. */
double ag_cycles_to_end(ag_layer_update *update, const ag_active_playback *active);
/* Takes whole cycles off a position or a played count that has reached AG_FOLD_AT. */
void ag_fold_cycles(const ag_graph *graph, ag_playback *playback);
/* A huge `dt` can make a delta infinite. For a clip of zero length it is then 0 times infinity, which is NaN. The fast
 * path never moves so far. */
void ag_keep_deltas_finite(ag_sample *sample, const ag_sample *end);

#endif
