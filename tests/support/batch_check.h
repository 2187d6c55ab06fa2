/* Updates a crowd in batches on one instruction set, and compares each instance with a reference instance that is
 * updated alone on the portable path. */
#ifndef TESTS_SUPPORT_BATCH_CHECK_H
#define TESTS_SUPPORT_BATCH_CHECK_H

#include "support/trial.h"

typedef struct batch_counts {
    size_t updates, fading;
    size_t in_other_node; /* updates that left an instance in another node than the one before it in the batch */
} batch_counts;

/* Returns what differed, or NULL. The counts let a caller check that the run was varied enough. */
const char *batch_difference(const trial *running, ag_isa isa, unsigned frames, batch_counts *counts);

#endif
