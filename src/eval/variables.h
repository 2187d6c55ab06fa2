/* Setting variables, and what time does to them. */
#ifndef AG_EVAL_VARIABLES_H
#define AG_EVAL_VARIABLES_H

#include "base/maths.h"
#include "graph/instance.h"

/* A damped variable arrives once it is this close to its target, as a share of the target or of 1 if that is more. */
#define AG_ARRIVAL_SHARE 1e-4

AG_INLINE ag_status ag_check_variable(const ag_instance *instance, ag_variable variable, ag_type type, ag_type or_type,
                                      const ag_variable_def **found) {
    if (AG_UNLIKELY(!instance)) return AG_ERROR_ARGUMENT;
    if (AG_UNLIKELY(variable >= instance->of.graph->variables.count)) return AG_ERROR_UNKNOWN_ID;
    *found = ag_variable_at(instance->of.graph, variable);
    return AG_LIKELY((*found)->type == type || (*found)->type == or_type) ? AG_OK : AG_ERROR_WRONG_TYPE;
}

/* Also sets the variable's dirty bit if the value changes, without a branch on that. */
AG_INLINE void ag_store_cell(ag_instance *instance, const ag_variable_def *variable, uint32_t cell, ag_cell value) {
    if (variable->dirty_mask)
        instance->dirty |= variable->dirty_mask & (0U - (instance->cells[cell].bits != value.bits));
    instance->cells[cell] = value;
}

/* The share of its distance from the target that a damped variable keeps over `dt` seconds. Most updates have the same
 * `dt` as the last, and so need no exponential. */
typedef struct ag_decay_cache {
    double dt, factor;
} ag_decay_cache;

AG_INLINE double ag_decay_factor(ag_decay_cache *cache, const ag_variable_def *variable, double dt) {
    if (cache->dt != dt) *cache = (ag_decay_cache){dt, ag_decay(dt / variable->damping)};
    return cache->factor;
}

/* Moves each damped variable towards the value that was set. */
void ag_damp(ag_instance *instance, double dt, ag_decay_cache *decays);
/* Between two instants: clears the triggers that were used, or whose lifetime ends before `time`. */
void ag_expire_triggers(ag_instance *instance, double time);
/* At the update's end: clears the triggers that were used or have expired, and takes `dt` off the others' lifetimes. */
void ag_age_triggers(ag_instance *instance, double dt);
double ag_trigger_left(const ag_instance *instance, const ag_variable_def *trigger);
/* Makes the trigger wait for so many seconds. */
void ag_arm_trigger(ag_instance *instance, const ag_variable_def *trigger, double seconds);

#endif
