/* Goes through samples a layer at a time. */
#include "pose/rig.h"

/* Weights that should sum to 1 seldom do, and what is below must not show through. */
#define ALMOST_WHOLE (1 - 1e-5F)

ag_status ag_check_samples(const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (count && !samples) return AG_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const ag_sample *it = &samples[i];
        if (it->clip >= rig->graph->clips.count || it->layer >= rig->graph->layers.count) return AG_ERROR_UNKNOWN_ID;
        if (i && it->layer < it[-1].layer) return AG_ERROR_ARGUMENT;
        if (it->mirror && rig->clips[it->clip].animation && !rig->mirror) return AG_ERROR_BAD_VALUE;
        const bool has_weights =
            it->weight >= 0 && it->weight <= 1e6F && it->layer_weight >= 0 && it->layer_weight <= 1;
        if (!has_weights || !isfinite(it->time) || isnan(it->delta)) return AG_ERROR_BAD_VALUE;
    }
    return AG_OK;
}

bool ag_next_layer(const ag_rig *rig, const ag_sample *end, ag_layer_samples *it) {
    while (it->end != end) {
        it->first = it->end;
        it->layer = it->first->layer;
        float sum = 0;
        for (; it->end != end && it->end->layer == it->layer; it->end++)
            if (rig->clips[it->end->clip].animation) sum += it->end->weight;
        const float own = it->first->layer_weight;
        it->factor = sum > ALMOST_WHOLE ? own / sum : own;
        it->weight = sum > ALMOST_WHOLE ? own : own * sum;
        it->gain = sum > 1 && ag_graph_layers(rig->graph)[it->layer].adds_up ? sum : 1;
        if (it->weight > 0) return true;
    }
    return false;
}
