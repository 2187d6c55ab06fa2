/* The batch kernel in plain C, with one lane. */
#include "batch/kernel.h"

ag_lanes ag_update_tile_portable(ag_batch_update *update) { return update_tile(update); }
