/* Checks samples, and groups them by layer with the weight that each layer has in the pose. */
#include "pose/rig.h"

/* Weights seldom sum to exactly 1. Above this sum they are scaled to 1, so that nothing below shows through. */
#define ALMOST_WHOLE (1 - 1e-5F)
#define MAX_SAMPLE_WEIGHT 1e6F

ag_status ag_check_samples(const ag_rig *rig, const ag_sample *samples, size_t count) {
    if (count && !samples) return AG_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const ag_sample *sample = &samples[i];
        if (sample->clip >= rig->graph->clips.count || sample->layer >= rig->graph->layers.count)
            return AG_ERROR_UNKNOWN_ID;
        if (i && sample->layer < sample[-1].layer) return AG_ERROR_ARGUMENT;
        if (sample->mirror && rig->clips[sample->clip].animation && !rig->mirror) return AG_ERROR_BAD_VALUE;
        const bool has_weights = sample->weight >= 0 && sample->weight <= MAX_SAMPLE_WEIGHT &&
                                 sample->layer_weight >= 0 && sample->layer_weight <= 1;
        if (!has_weights || !isfinite(sample->time) || isnan(sample->delta)) return AG_ERROR_BAD_VALUE;
    }
    return AG_OK;
}

bool ag_next_layer(const ag_rig *rig, const ag_sample *end, ag_layer_samples *layer) {
    while (layer->end != end) {
        layer->first = layer->end;
        layer->layer = layer->first->layer;
        float sum = 0;
        for (; layer->end != end && layer->end->layer == layer->layer; layer->end++)
            if (rig->clips[layer->end->clip].animation) sum += layer->end->weight;
        const float layer_weight = layer->first->layer_weight;
        layer->factor = sum > ALMOST_WHOLE ? layer_weight / sum : layer_weight;
        layer->weight = sum > ALMOST_WHOLE ? layer_weight : layer_weight * sum;
        layer->gain = sum > 1 && ag_graph_layers(rig->graph)[layer->layer].adds_up ? sum : 1;
        if (layer->weight > 0) return true;
    }
    return false;
}
