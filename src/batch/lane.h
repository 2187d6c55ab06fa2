/* Copies between an instance and its lane of a block. */
#ifndef AG_BATCH_LANE_H
#define AG_BATCH_LANE_H

#include "batch/batch.h"

AG_INLINE uint32_t ag_trait_if(bool condition, uint32_t trait) { return (uint32_t)condition * trait; }

AG_INLINE uint32_t ag_traits_of_choice(const ag_choice_def *choice) {
    return ag_trait_if(choice->loops, AG_TRAIT_LOOPS) | ag_trait_if(choice->trees.count, AG_TRAIT_TREES) |
           ag_trait_if(choice->multiplier_cell != AG_CELL_OF_ONE, AG_TRAIT_MULTIPLIER) |
           ag_trait_if(ag_is_driven(choice), AG_TRAIT_DRIVEN);
}

/* Returns whether the vector path can take the playback. A tree with very many motions fills a vector by itself. */
AG_INLINE bool ag_load_playback(ag_playback_columns *columns, uint32_t lane, const ag_playback *playback,
                                const ag_choice_def *choice, bool is_current) {
    columns->traits[lane] = playback->choice | ag_traits_of_choice(choice) | ag_trait_if(is_current, AG_TRAIT_CURRENT) |
                            ag_trait_if(playback->flags & AG_PLAYBACK_BACKWARD, AG_TRAIT_BACKWARD) |
                            ag_trait_if(playback->flags & AG_PLAYBACK_NO_CYCLE, AG_TRAIT_NO_CYCLE);
    columns->id[lane] = playback->id;
    columns->fast_until_played[lane] = playback->fast_until_played;
    columns->rate[lane] = choice->rate * (double)choice->frequency;
    columns->position[lane] = playback->position;
    columns->played[lane] = playback->played;
    columns->weight[lane] = playback->weight;
    return (playback->fast_until_played > 0) & !choice->has_paces & (choice->motions.count <= AG_MASK_MOTIONS);
}

/* Returns the layer's traits. */
AG_INLINE uint32_t ag_load_timers(const ag_graph *graph, ag_layer_columns *columns, uint32_t lane,
                                  const ag_layer_instance *layer) {
    const ag_layer_counters counters = ag_read_counters(graph, layer);
    columns->elapsed[lane] = layer->elapsed;
    columns->duration[lane] = layer->duration;
    columns->waited[lane] = counters.waited;
    columns->fast_until_waited[lane] = counters.fast_until_waited;
    return ag_trait_if(layer->duration > 0, AG_TRAIT_FADING) | ag_trait_if(layer->smooth, AG_TRAIT_SMOOTH) |
           ag_trait_if(counters.fast_until_waited > 0, AG_TRAIT_WAITING);
}

AG_INLINE void ag_load_layer(const ag_graph *graph, ag_layer_columns *columns, uint32_t lane,
                             const ag_layer_instance *layer) {
    const uint32_t count = layer->count < AG_BLOCK_PLAYBACKS ? layer->count : AG_BLOCK_PLAYBACKS;
    bool fits = count == layer->count;
    for (uint32_t i = 0; i < count; i++) {
        const ag_playback *playback = &layer->playbacks[i];
        fits &= ag_load_playback(&columns->playbacks[i], lane, playback, &ag_graph_choices(graph)[playback->choice],
                                 i == layer->current);
    }
    columns->dirty_mask[lane] = layer->dirty_mask;
    columns->traits[lane] = count | ((1U << count) - 1) * AG_TRAIT_HAS_PLAYBACK | ag_trait_if(!fits, AG_TRAIT_GENERAL) |
                            (layer->needs_long_way ? ag_load_timers(graph, columns, lane, layer) : 0);
}

/* Loads all but the variables. */
AG_INLINE void ag_load_lane(const ag_graph *graph, ag_block *block, uint32_t lane, const ag_instance *instance) {
    block->dirty[lane] = instance->dirty;
    block->has_triggers[lane] = instance->has_triggers;
    for (uint32_t i = 0, count = graph->layers.count; i < count; i++)
        ag_load_layer(graph, &block->layers[i], lane, ag_read_layer(instance, i));
}

AG_INLINE void ag_store_layer(const ag_graph *graph, const ag_layer_columns *columns, uint32_t lane,
                              ag_layer_instance *layer) {
    const uint32_t traits = columns->traits[lane];
    for (uint32_t i = 0; i < (traits & AG_TRAIT_COUNT); i++) {
        layer->playbacks[i].position = columns->playbacks[i].position[lane];
        layer->playbacks[i].played = columns->playbacks[i].played[lane];
    }
    if (traits & AG_TRAIT_FADING) layer->elapsed = columns->elapsed[lane];
    if (traits & AG_TRAIT_WAITING) ag_edit_counters(graph, layer)->waited = columns->waited[lane];
}

/* Stores all that the vector path changes, but the variables. */
AG_INLINE void ag_store_lane(const ag_graph *graph, const ag_block *block, uint32_t lane, ag_instance *instance) {
    instance->dirty = block->dirty[lane];
    for (uint32_t i = 0, count = graph->layers.count; i < count; i++)
        ag_store_layer(graph, &block->layers[i], lane, ag_edit_layer(instance, i));
}

/* For a member of a crowd. */
AG_INLINE void ag_store_variables(const ag_batch *batch, uint32_t lane, ag_instance *instance) {
    const ag_cell_column *columns = batch->cells;
    for (const uint32_t *cell = batch->plan->cells, *end = cell + batch->plan->cell_count; cell < end; cell++)
        instance->cells[*cell] = columns[*cell].lanes[lane];
}

#endif
