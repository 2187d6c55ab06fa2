/* Runs a crowd through batches on one instruction set, beside twins that go one by one on the portable path. */
#ifndef TESTS_SUPPORT_CROWD_H
#define TESTS_SUPPORT_CROWD_H

#include "support/trial.h"

typedef struct crowd_tally {
    size_t updates, fading, apart; /* `apart`: in another node than the instance before it */
} crowd_tally;

/* Says what differed, or returns NULL. */
const char *crowd_difference(const trial *running, ag_isa isa, unsigned frames, crowd_tally *tally);

#endif
