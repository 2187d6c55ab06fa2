#include "batch/lane.h"

#include "eval/fast_path.h"

uint32_t ag_load_long_way(const ag_instance *instance, ag_layer_columns *columns, size_t lane,
                          const ag_layer_instance *layer) {
    const ag_graph *graph = instance->of.graph;
    const uint32_t count = layer->count < AG_TILE_PLAYBACKS ? layer->count : AG_TILE_PLAYBACKS;
    bool fits = count == layer->count && !ag_variants_fade(instance);
    for (uint32_t i = 0; i < count; i++) {
        const ag_playback *playback = &layer->playbacks[i];
        columns->playbacks[i].weight[lane] = playback->weight;
        fits &= ag_load_playback(&columns->playbacks[i], lane, playback, &ag_graph_choices(graph)[playback->choice],
                                 i == layer->current);
    }
    uint32_t traits = count | ((1U << count) - 1) * AG_TRAIT_HAS_PLAYBACK | ag_trait_if(!fits, AG_TRAIT_GENERAL);
    if (layer->duration > 0) {
        columns->elapsed[lane] = layer->elapsed;
        columns->duration[lane] = layer->duration;
        traits |= AG_TRAIT_FADING | ag_trait_if(layer->smooth, AG_TRAIT_SMOOTH) |
                  ag_trait_if(ag_fade_can_end_quietly(graph, layer), AG_TRAIT_ENDS_QUIETLY);
    }
    const ag_layer_counters counters = ag_read_counters(graph, layer);
    if (counters.fast_until_waited > 0) {
        columns->waited[lane] = counters.waited;
        columns->fast_until_waited[lane] = counters.fast_until_waited;
        traits |= AG_TRAIT_WAITING;
    }
    return traits;
}
