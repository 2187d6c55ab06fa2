/* What time does to variables. */
#ifndef AG_EVAL_VARIABLES_H
#define AG_EVAL_VARIABLES_H

#include "graph/state.h"

/* What a damped variable keeps of its distance over `dt`. */
typedef struct ag_decay_cache {
    double dt, factor;
} ag_decay_cache;

void ag_damp(ag_instance *instance, double dt, ag_decay_cache *decays);
/* Clears the triggers that were used, or whose lifetime ends before `time`. */
void ag_lapse_triggers(ag_instance *instance, double time);
void ag_age_triggers(ag_instance *instance, double dt);
double ag_trigger_left(const ag_instance *instance, const ag_variable_def *trigger);
void ag_arm_trigger(ag_instance *instance, const ag_variable_def *trigger, double seconds);

#endif
