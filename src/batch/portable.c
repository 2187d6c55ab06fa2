/* The batch kernel in plain C, with one lane. */
#include "batch/kernel.h"

void ag_update_block_portable(const ag_batch_update *update) { update_block(update); }
