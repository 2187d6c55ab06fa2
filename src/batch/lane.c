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
    uint32_t traits =
        count | ((1U << count) - 1) * AG_LAYER_TRAIT_HAS_PLAYBACK | ag_trait_if(!fits, AG_LAYER_TRAIT_GENERAL);
    if (layer->duration > 0) {
        columns->elapsed[lane] = layer->elapsed;
        columns->duration[lane] = layer->duration;
        traits |= AG_LAYER_TRAIT_FADING | ag_trait_if(layer->smooth, AG_LAYER_TRAIT_SMOOTH) |
                  ag_trait_if(ag_fade_can_end_quietly(graph, layer), AG_LAYER_TRAIT_ENDS_QUIETLY);
    }
    const ag_layer_counters counters = ag_read_counters(graph, layer);
    if (counters.fast_until_waited > 0) {
        columns->waited[lane] = counters.waited;
        columns->fast_until_waited[lane] = counters.fast_until_waited;
        traits |= AG_LAYER_TRAIT_WAITING;
    }
    return traits;
}

void ag_drop_faded_playbacks(ag_layer_columns *columns, ag_lanes lanes) {
    ag_playback_columns *first = columns->playbacks;
    while (lanes) {
        const size_t lane = ag_take_lane(&lanes);
        const ag_playback_columns *current = &columns->playbacks[(columns->traits[lane] & AG_LAYER_TRAIT_COUNT) - 1];
        while (!(current->traits[lane] & AG_TRAIT_CURRENT)) current--;
        first->traits[lane] = current->traits[lane];
        first->id[lane] = current->id[lane];
        first->fast_until_played[lane] = current->fast_until_played[lane];
        first->rate[lane] = current->rate[lane];
        first->position[lane] = current->position[lane];
        first->played[lane] = current->played[lane];
        columns->traits[lane] = 1 | AG_LAYER_TRAIT_HAS_PLAYBACK | (columns->traits[lane] & AG_LAYER_TRAIT_WAITING);
    }
}

void ag_store_long_way(ag_instance *instance, const ag_layer_columns *columns, size_t lane, ag_layer_instance *layer) {
    const uint32_t traits = columns->traits[lane];
    if (traits & AG_LAYER_TRAIT_FADING)
        layer->elapsed = columns->elapsed[lane];
    else if (layer->duration > 0)
        ag_end_fade_quietly(instance, layer);
    for (uint32_t i = 0; i < (traits & AG_LAYER_TRAIT_COUNT); i++)
        ag_store_playback(&columns->playbacks[i], lane, &layer->playbacks[i]);
    if (traits & AG_LAYER_TRAIT_WAITING) ag_edit_counters(instance->of.graph, layer)->waited = columns->waited[lane];
}
