/* Makes the call that an ag_input stands for. */
#include "base/float_mode.h"
#include "base/maths.h"
#include "graph/instance.h"

#include <animgraph/search.h>
#include <float.h>

static ag_status set_number(ag_instance *instance, ag_variable variable, double value) {
    if (!(fabs(value) <= (double)FLT_MAX)) return AG_ERROR_BAD_VALUE;
    if (ag_variable_at(instance->of.graph, variable)->type == AG_TYPE_FLOAT)
        return ag_set_float(instance, variable, (float)value);
    const bool is_int = value == floor(value) && value >= INT32_MIN && value <= INT32_MAX;
    return is_int ? ag_set_int(instance, variable, (int32_t)value) : AG_ERROR_WRONG_TYPE;
}

static ag_status set_variable(ag_instance *instance, const ag_input *input) {
    const ag_variable variable = ag_find_variable(instance->of.graph, input->name);
    if (variable == AG_NONE) return AG_ERROR_UNKNOWN_ID;
    const unsigned type = ag_variable_at(instance->of.graph, variable)->type;
    if (ag_is_numeric(type) != ag_is_numeric(input->type)) return AG_ERROR_WRONG_TYPE;
    if (ag_is_numeric(type)) return set_number(instance, variable, input->value);
    if (type == AG_TYPE_BOOL) return ag_set_bool(instance, variable, input->value != 0);
    return input->value != 0 ? ag_fire(instance, variable) : ag_clear_trigger(instance, variable);
}

static ag_status request(ag_instance *instance, const ag_input *input) {
    const ag_graph *graph = instance->of.graph;
    const ag_node node = ag_find_node(graph, ag_find_layer(graph, input->layer), input->name);
    const ag_play_options options = {.force = input->force, .restart = input->restart};
    return input->clip ? ag_play_clip(instance, node, ag_find_clip(graph, input->clip), &options)
                       : ag_play(instance, node, &options);
}

static ag_status update(ag_instance *instance, const ag_input *input, ag_output *output) {
    if (!(input->value <= (double)FLT_MAX) || input->value < 0) return AG_ERROR_BAD_VALUE;
    ag_status status = AG_OK;
    for (uint32_t i = 0; i < input->count && !status; i++) status = ag_update(instance, (float)input->value, output);
    return status;
}

static ag_status apply(ag_instance *instance, const ag_input *input, ag_output *output) {
    switch (input->kind) {
    case AG_INPUT_SET: return set_variable(instance, input);
    case AG_INPUT_VARIANT:
        return ag_set_variant(instance, input->name ? ag_find_variant(instance->of.graph, input->name) : AG_NO_VARIANT,
                              0);
    case AG_INPUT_PLAY: return request(instance, input);
    case AG_INPUT_UPDATE: return update(instance, input, output);
    }
    return AG_ERROR_ARGUMENT;
}

ag_status ag_apply_input(ag_instance *instance, const ag_input *input, ag_output *output) {
    if (!instance || !input) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = apply(instance, input, output);
    ag_leave_float_mode(host);
    return status;
}
