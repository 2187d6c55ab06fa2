/* Works out what a tile's playbacks take from variables: their blends, multipliers and driven positions. */
#ifndef AG_BATCH_BLENDS_H
#define AG_BATCH_BLENDS_H

#include "batch/batch.h"

/* Does so for these lanes, and puts the results in the output's `layers`. Returns those that can stay on the vector
 * path. */
ag_lanes ag_blend_tile(ag_batch_update *update, ag_lanes lanes);

#endif
