/* What a game might do to an instance of any graph. Equal dice do the same to two instances. */
#ifndef TESTS_SUPPORT_RANDOM_PLAY_H
#define TESTS_SUPPORT_RANDOM_PLAY_H

#include "support/dice.h"

#include <animgraph/animgraph.h>

/* Often nothing, as most frames are quiet; otherwise a few sets, snaps, fires and clears. */
void set_random_variables(dice *random, ag_instance *instance);
/* The same, and now and then a request to play a node. */
void give_random_input(dice *random, ag_instance *instance);
float random_dt(dice *random);

#endif
