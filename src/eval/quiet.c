#include "eval/quiet.h"

#include "eval/condition.h"

bool ag_stays_put(const ag_instance *instance, ag_layer_now *layer, uint32_t index, uint32_t dirty) {
    const ag_graph *graph = instance->of.graph;
    const uint32_t current = ag_current_of(layer);
    if (layer->request && (layer->requested_node != current || layer->request & AG_REQUEST_RESTART)) return false;
    layer->request = 0;
    if (layer->doubts & AG_DOUBT_ROUTE && dirty & ag_graph_layers(graph)[index].hop_watch) return false;
    ag_sweep sweep = {graph, &ag_graph_nodes(graph)[current], 0};
    if (!(dirty & sweep.node->watch)) return true;
    if (layer->doubts & AG_DOUBT_LATE) return false;
    uint32_t bit = 1;
    for (const ag_transition_def *transition; (transition = ag_sweep_next(&sweep)); bit <<= 1) {
        if (transition->watch & dirty &&
            ag_condition_holds(graph, transition, instance->slots, index) != ((layer->truths & bit) != 0))
            return false;
    }
    return true;
}

ag_sample *ag_fade_quietly(const ag_quiet *it, ag_sample *samples) {
    ag_layer_now *layer = it->layer;
    if (!(layer->elapsed + it->dt + AG_QUIET_MARGIN < layer->duration)) return NULL;
    const uint32_t count = layer->count;
    ag_sampling samplings[AG_MAX_PLAYBACKS];
    for (uint32_t i = 0; i < count; i++)
        if (!ag_is_calm(it, i, &samplings[i])) return NULL;
    layer->elapsed += it->dt;
    const float faded = ag_faded(layer, layer->elapsed);
    for (uint32_t i = 0; i < count; i++) {
        ag_move_on(it, &layer->playbacks[i], &samplings[i]);
        samplings[i].weight = ag_weight_in_fade(&layer->playbacks[i], faded, i == layer->current);
        if (samplings[i].weight > 0) samples = ag_sample_playback(it->graph, &samplings[i], samples);
    }
    return samples;
}
