/* The batch kernel in plain C, with one lane. */
#include "batch/kernel.h"

ag_lanes ag_update_block_portable(const ag_batch_update *update) { return update_block(update); }
