#include "eval/calls.h"

#include "eval/windows.h"

static const ag_call_def *calls_of(const ag_layer_update *update, const ag_call_def **end) {
    const ag_span calls = ag_graph_layers(update->graph)[update->index].calls;
    *end = ag_graph_calls(update->graph) + calls.first + calls.count;
    return *end - calls.count;
}

static bool reads_layer(const ag_call *call) {
    return call->function == AG_FUNCTION_IN || call->function == AG_FUNCTION_TAGGED;
}

static bool holds_of_layer(const ag_instance *instance, const ag_call *call) {
    return call->function == AG_FUNCTION_IN ? ag_is_in(instance, call->arguments[1])
                                            : ag_has_tag(instance, call->arguments[0], call->arguments[1]);
}

bool ag_sees_other_layers_change(const ag_layer_update *update) {
    const ag_instance *instance = update->instance;
    for (const ag_call_def *end, *def = calls_of(update, &end); def < end; def++)
        if (reads_layer(&def->call) && holds_of_layer(instance, &def->call) != instance->cells[def->cell].bits)
            return true;
    return false;
}

bool ag_evaluate_calls(ag_layer_update *update) {
    bool has_changed = false;
    ag_cell *cells = update->instance->cells;
    for (const ag_call_def *end, *def = calls_of(update, &end); def < end; def++) {
        if (def->call.function == AG_FUNCTION_LENGTH) continue;
        const bool holds = reads_layer(&def->call)
                               ? holds_of_layer(update->instance, &def->call)
                               : ag_is_inside_window(update, ag_current_playback(update), def->call.arguments[0]);
        has_changed |= holds != cells[def->cell].bits;
        cells[def->cell].bits = holds;
    }
    if (has_changed) update->may_hold = UINT32_MAX;
    return has_changed;
}
