/* Copies between an instance and its lane of a block. */
#ifndef AG_BATCH_LANE_H
#define AG_BATCH_LANE_H

#include "batch/batch.h"

/* Returns whether the vector path can take the playback. */
AG_INLINE bool ag_load_playback(ag_playback_columns *columns, uint32_t lane, const ag_playback *playback,
                                const ag_choice_def *choice, bool is_current) {
    enum { FLAGS = AG_PLAYBACK_BACKWARD | AG_PLAYBACK_NO_CYCLE, TO_TRAITS = AG_TRAIT_BACKWARD / AG_PLAYBACK_BACKWARD };
    _Static_assert(AG_PLAYBACK_NO_CYCLE * TO_TRAITS == AG_TRAIT_NO_CYCLE, "the two flags become traits together");
    const uint32_t traits = choice->traits;
    columns->traits[lane] =
        traits | ag_trait_if(is_current, AG_TRAIT_CURRENT) | (uint32_t)(playback->flags & FLAGS) * TO_TRAITS;
    columns->id[lane] = playback->id;
    columns->fast_until_played[lane] = playback->fast_until_played;
    columns->rate[lane] = choice->rate * (double)choice->frequency;
    columns->position[lane] = playback->position;
    columns->played[lane] = playback->played;
    columns->weight[lane] = playback->weight;
    return (playback->fast_until_played > 0) & !(traits & AG_TRAIT_UNFIT);
}

/* Loads a layer that may have timers and several playbacks, and returns its traits. */
uint32_t ag_load_long_way(const ag_graph *graph, ag_layer_columns *columns, uint32_t lane,
                          const ag_layer_instance *layer);

AG_INLINE void ag_load_layer(const ag_graph *graph, ag_layer_columns *columns, uint32_t lane,
                             const ag_layer_instance *layer) {
    columns->dirty_mask[lane] = layer->dirty_mask;
    if (AG_UNLIKELY(layer->needs_long_way || layer->count > 1)) {
        columns->traits[lane] = ag_load_long_way(graph, columns, lane, layer);
        return;
    }
    const ag_choice_def *choice = &ag_graph_choices(graph)[layer->playbacks[0].choice];
    const bool fits = ag_load_playback(columns->playbacks, lane, layer->playbacks, choice, true);
    columns->traits[lane] = 1 | AG_TRAIT_HAS_PLAYBACK | ag_trait_if(!fits, AG_TRAIT_GENERAL);
}

/* Loads all but the variables. */
AG_INLINE void ag_load_lane(const ag_graph *graph, ag_block *block, uint32_t lane, const ag_instance *instance,
                            uint32_t layer_count) {
    block->dirty[lane] = instance->dirty;
    block->has_triggers[lane] = instance->has_triggers;
    for (uint32_t i = 0; i < layer_count; i++)
        ag_load_layer(graph, &block->layers[i], lane, ag_read_layer(instance, i));
}

AG_INLINE void ag_store_layer(const ag_graph *graph, const ag_layer_columns *columns, uint32_t lane,
                              ag_layer_instance *layer) {
    const uint32_t traits = columns->traits[lane];
    layer->playbacks[0].position = columns->playbacks[0].position[lane];
    layer->playbacks[0].played = columns->playbacks[0].played[lane];
    if (AG_LIKELY(!(traits & (AG_TRAIT_FADING | AG_TRAIT_WAITING)))) return;
    for (uint32_t i = 1; i < (traits & AG_TRAIT_COUNT); i++) {
        layer->playbacks[i].position = columns->playbacks[i].position[lane];
        layer->playbacks[i].played = columns->playbacks[i].played[lane];
    }
    if (traits & AG_TRAIT_FADING) layer->elapsed = columns->elapsed[lane];
    if (traits & AG_TRAIT_WAITING) ag_edit_counters(graph, layer)->waited = columns->waited[lane];
}

/* Stores all that the vector path changes, but the variables. */
AG_INLINE void ag_store_lane(const ag_graph *graph, const ag_block *block, uint32_t lane, ag_instance *instance,
                             uint32_t layer_count) {
    instance->dirty = block->dirty[lane];
    for (uint32_t i = 0; i < layer_count; i++)
        ag_store_layer(graph, &block->layers[i], lane, ag_edit_layer(instance, i));
}

/* For a member of a crowd. */
AG_INLINE void ag_store_variables(const ag_batch *batch, uint32_t lane, ag_instance *instance) {
    const ag_cell_column *columns = batch->cells;
    for (const uint32_t *cell = batch->plan->cells, *end = cell + batch->plan->cell_count; cell < end; cell++)
        instance->cells[*cell] = columns[*cell].lanes[lane];
}

#endif
