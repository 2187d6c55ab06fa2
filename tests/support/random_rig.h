/* A random graph with random settings for root motion, bound to a model whose hips travel and turn in each clip. */
#ifndef TESTS_SUPPORT_RANDOM_RIG_H
#define TESTS_SUPPORT_RANDOM_RIG_H

#include "support/trial.h"

typedef struct rig_trial {
    trial trial; /* it has no graph of its own: use the rig's */
    ag_model *model;
    ag_rig *rig;
} rig_trial;

/* With `may_jump`, the keys of some trials are steps. */
rig_trial rig_trial_start(unsigned seed, unsigned features, bool may_jump);
void rig_trial_end(rig_trial *ended);

#endif
