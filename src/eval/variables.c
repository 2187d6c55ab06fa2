/* Setting and reading variables, and what time does to them.
 *
 * Reading the floating-point mode is slow beside a setter. So the setters do without, and switch to the default mode
 * only for the rare values on which a mode could make a difference. */
#include "base/float_mode.h"
#include "eval/playback.h"

#include <string.h>

/* Without denormals, this does the same in every floating-point mode. */
AG_INLINE ag_status store_float(ag_instance *instance, const ag_variable_def *def, float value) {
    ag_store_cell(instance, def, def->set_cell,
                  (ag_cell){.number = ag_clamp_float(value, def->min.number, def->max.number)});
    return AG_OK;
}

AG_NOINLINE static ag_status store_in_default_mode(ag_instance *instance, const ag_variable_def *def, float value) {
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = store_float(instance, def, ag_pin(value));
    ag_leave_float_mode(host);
    return status;
}

ag_status ag_set_float(ag_instance *instance, ag_variable variable, float value) {
    const ag_variable_def *def;
    const ag_status status = ag_check_variable(instance, variable, AG_TYPE_FLOAT, AG_TYPE_FLOAT, &def);
    if (status) return status;
    if (AG_UNLIKELY(!ag_is_finite(ag_bits_of(value)))) return AG_ERROR_BAD_VALUE;
    if (AG_UNLIKELY(ag_is_denormal(ag_bits_of(value)) || def->has_denormal_limit))
        return store_in_default_mode(instance, def, value);
    return store_float(instance, def, ag_pin(value));
}

ag_status ag_snap_float(ag_instance *instance, ag_variable variable, float value) {
    const ag_status status = ag_set_float(instance, variable, value);
    if (status) return status;
    const ag_variable_def *def = ag_variable_at(instance->of.graph, variable);
    ag_store_cell(instance, def, def->cell, instance->cells[def->set_cell]);
    return AG_OK;
}

/* Copies an int from its first cell to its second, where that rounds. */
AG_NOINLINE static void round_to_float(ag_cell *cells) {
    const ag_float_mode host = ag_enter_float_mode();
    cells[1].number = (float)cells[0].whole;
    ag_leave_float_mode(host);
}

ag_status ag_set_int(ag_instance *instance, ag_variable variable, int32_t value) {
    const ag_variable_def *def;
    const ag_status status = ag_check_variable(instance, variable, AG_TYPE_INT, AG_TYPE_INT, &def);
    if (status) return status;
    value = value < def->min.whole ? def->min.whole : value > def->max.whole ? def->max.whole : value;
    ag_store_cell(instance, def, def->cell, (ag_cell){.whole = value});
    const bool is_exact = value >= -(1 << FLT_MANT_DIG) && value <= 1 << FLT_MANT_DIG;
    /* An int that a float cannot hold is replaced by 0 here, since converting it may trap. */
    instance->cells[def->cell + 1].number = (float)(value & -(int32_t)is_exact);
    if (AG_UNLIKELY(!is_exact)) round_to_float(&instance->cells[def->cell]);
    return AG_OK;
}

ag_status ag_set_bool(ag_instance *instance, ag_variable variable, bool value) {
    const ag_variable_def *def;
    const ag_status status = ag_check_variable(instance, variable, AG_TYPE_BOOL, AG_TYPE_BOOL, &def);
    if (!status) ag_store_cell(instance, def, def->cell, (ag_cell){.whole = value});
    return status;
}

/* `lifetime > 0`, in any floating-point mode. */
static bool has_lifetime(const ag_variable_def *trigger) {
    int64_t bits;
    memcpy(&bits, &trigger->lifetime, sizeof bits);
    return bits > 0;
}

double ag_trigger_left(const ag_instance *instance, const ag_variable_def *trigger) {
    double seconds = 0;
    if (has_lifetime(trigger)) memcpy(&seconds, &instance->cells[trigger->cell + 1], sizeof seconds);
    return seconds;
}

void ag_arm_trigger(ag_instance *instance, const ag_variable_def *trigger, double seconds) {
    ag_store_cell(instance, trigger, trigger->cell, (ag_cell){.bits = AG_TRIGGER_WAITING});
    if (has_lifetime(trigger)) memcpy(&instance->cells[trigger->cell + 1], &seconds, sizeof seconds);
    instance->has_triggers = true;
}

ag_status ag_fire(ag_instance *instance, ag_variable variable) {
    const ag_variable_def *def;
    const ag_status status = ag_check_variable(instance, variable, AG_TYPE_TRIGGER, AG_TYPE_TRIGGER, &def);
    if (!status) ag_arm_trigger(instance, def, def->lifetime);
    return status;
}

ag_status ag_clear_trigger(ag_instance *instance, ag_variable variable) {
    const ag_variable_def *def;
    const ag_status status = ag_check_variable(instance, variable, AG_TYPE_TRIGGER, AG_TYPE_TRIGGER, &def);
    if (!status) ag_store_cell(instance, def, def->cell, (ag_cell){.bits = AG_TRIGGER_IDLE});
    return status;
}

ag_status ag_get_float(const ag_instance *instance, ag_variable variable, float *value) {
    const ag_variable_def *def;
    const ag_status status =
        value ? ag_check_variable(instance, variable, AG_TYPE_FLOAT, AG_TYPE_FLOAT, &def) : AG_ERROR_ARGUMENT;
    if (!status) *value = instance->cells[def->cell].number;
    return status;
}

ag_status ag_get_int(const ag_instance *instance, ag_variable variable, int32_t *value) {
    const ag_variable_def *def;
    const ag_status status =
        value ? ag_check_variable(instance, variable, AG_TYPE_INT, AG_TYPE_INT, &def) : AG_ERROR_ARGUMENT;
    if (!status) *value = instance->cells[def->cell].whole;
    return status;
}

ag_status ag_get_bool(const ag_instance *instance, ag_variable variable, bool *value) {
    const ag_variable_def *def;
    const ag_status status =
        value ? ag_check_variable(instance, variable, AG_TYPE_BOOL, AG_TYPE_TRIGGER, &def) : AG_ERROR_ARGUMENT;
    if (!status) *value = instance->cells[def->cell].bits != 0;
    return status;
}

static const ag_variable_def *listed_variable(const ag_graph *graph, ag_span list, uint32_t index) {
    return ag_variable_at(graph, ag_graph_indices(graph)[list.first + index]);
}

void ag_damp(ag_instance *instance, double dt, ag_decay_cache *decays) {
    const ag_graph *graph = instance->of.graph;
    for (uint32_t i = 0; i < graph->damped.count; i++) {
        const ag_variable_def *def = listed_variable(graph, graph->damped, i);
        const double factor = ag_decay_factor(&decays[i], def, dt);
        const ag_cell value = instance->cells[def->cell], set = instance->cells[def->set_cell];
        const double target = set.number, moved = target + ((double)value.number - target) * factor;
        const ag_cell next = dt > 0 ? (ag_cell){.number = (float)moved} : value;
        const bool is_close = fabs((double)next.number - target) <= AG_ARRIVAL_SHARE * ag_max(fabs(target), 1);
        const bool is_stuck = (dt > 0) & (next.bits == value.bits);
        const uint32_t arrives =
            0U - (uint32_t)(is_close | is_stuck); /* a mask, since a branch would be hard to predict */
        ag_store_cell(instance, def, def->cell, (ag_cell){.bits = (set.bits & arrives) | (next.bits & ~arrives)});
    }
}

/* Conditions cannot negate a trigger, so its going makes none hold. It counts as a change only if it decides a route.
 */
static void drop_trigger(ag_instance *instance, const ag_variable_def *trigger) {
    const ag_graph *graph = instance->of.graph;
    instance->cells[trigger->cell].bits = AG_TRIGGER_IDLE;
    for (uint32_t i = 0; i < graph->layers.count; i++)
        instance->dirty |= trigger->dirty_mask & ag_graph_layers(graph)[i].route_variables;
}

static void update_triggers(ag_instance *instance, double time, bool shortens) {
    const ag_graph *graph = instance->of.graph;
    instance->has_triggers = false;
    for (uint32_t i = 0; i < graph->triggers.count; i++) {
        const ag_variable_def *def = listed_variable(graph, graph->triggers, i);
        const uint32_t value = instance->cells[def->cell].bits;
        if (value == AG_TRIGGER_IDLE) continue;
        const double left = ag_trigger_left(instance, def);
        if (value == AG_TRIGGER_WAITING && def->lifetime > 0 && left - time >= -AG_SAME_INSTANT_SECONDS)
            ag_arm_trigger(instance, def, shortens ? left - time : left);
        else
            drop_trigger(instance, def);
    }
}

void ag_expire_triggers(ag_instance *instance, double time) { update_triggers(instance, time, false); }
void ag_age_triggers(ag_instance *instance, double dt) { update_triggers(instance, dt, true); }
