/* Random input for an instance of any graph. Equal generators give two instances the same input. */
#ifndef TESTS_SUPPORT_RANDOM_PLAY_H
#define TESTS_SUPPORT_RANDOM_PLAY_H

#include "support/dice.h"

#include <animgraph/animgraph.h>

/* This often does nothing, as in most frames of a game. Otherwise it makes a few calls of the setters. */
void set_random_variables(dice *random, ag_instance *instance);
/* The same, and now and then a request to play a node. */
void give_random_input(dice *random, ag_instance *instance);
float random_dt(dice *random);

#endif
