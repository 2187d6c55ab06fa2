/* Copies between an instance and its lane of a tile. */
#ifndef AG_BATCH_LANE_H
#define AG_BATCH_LANE_H

#include "batch/batch.h"

/* Returns whether the vector path can take the playback. */
AG_INLINE bool ag_load_playback(ag_playback_columns *columns, size_t lane, const ag_playback *playback,
                                const ag_choice_def *choice, bool is_current) {
    enum { FLAGS = AG_PLAYBACK_BACKWARD | AG_PLAYBACK_NO_CYCLE, TO_TRAITS = AG_TRAIT_BACKWARD / AG_PLAYBACK_BACKWARD };
    _Static_assert(AG_PLAYBACK_NO_CYCLE * TO_TRAITS == AG_TRAIT_NO_CYCLE, "the two flags become traits together");
    const uint32_t traits = ag_choice_traits(choice);
    columns->traits[lane] = playback->choice | traits | ag_trait_if(is_current, AG_TRAIT_CURRENT) |
                            (uint32_t)(playback->flags & FLAGS) * TO_TRAITS;
    columns->id[lane] = playback->id;
    columns->fast_until_played[lane] = playback->fast_until_played;
    columns->rate[lane] = choice->rate * (double)choice->frequency;
    columns->position[lane] = playback->position;
    columns->played[lane] = playback->played;
    return (playback->fast_until_played > 0) & !(traits & AG_TRAIT_UNFIT);
}

/* Loads a layer that may have timers and several playbacks, and returns its traits. */
uint32_t ag_load_long_way(const ag_instance *instance, ag_layer_columns *columns, size_t lane,
                          const ag_layer_instance *layer);

/* What copying needs of the graph. As a local variable, it need not be read from memory again after every store. */
typedef struct ag_lane_layout {
    const ag_graph *graph;
    const ag_choice_def *choices;
    size_t layers_offset, layer_size, layer_count;
} ag_lane_layout;

AG_INLINE ag_lane_layout ag_layout_of(const ag_graph *graph) {
    return (ag_lane_layout){graph, ag_graph_choices(graph), graph->layers_offset, graph->layer_size,
                            graph->layers.count};
}

AG_INLINE void ag_load_layer(ag_lane_layout layout, ag_layer_columns *columns, size_t lane, const ag_instance *instance,
                             size_t index) {
    const ag_layer_instance *layer =
        (const void *)((const char *)instance + layout.layers_offset + index * layout.layer_size);
    columns->dirty_mask[lane] = layer->dirty_mask;
    if (AG_UNLIKELY(layer->needs_long_way)) {
        columns->traits[lane] = ag_load_long_way(instance, columns, lane, layer);
        return;
    }
    const ag_choice_def *choice = &layout.choices[layer->playbacks[0].choice];
    const bool fits = ag_load_playback(columns->playbacks, lane, layer->playbacks, choice, true);
    columns->traits[lane] = 1 | AG_LAYER_TRAIT_HAS_PLAYBACK | ag_trait_if(!fits, AG_LAYER_TRAIT_GENERAL);
}

/* Loads all but the variables. A restored layer may fade without `needs_long_way`. It takes the general path next, so
 * its first playback, which ag_store_lane writes back unchanged, is all that its lane needs. */
AG_INLINE void ag_load_lane(ag_lane_layout layout, ag_tile *tile, size_t lane, const ag_instance *instance) {
    tile->dirty[lane] = instance->dirty;
    tile->has_triggers[lane] = instance->has_triggers;
    for (size_t i = 0; i < layout.layer_count; i++) ag_load_layer(layout, &tile->layers[i], lane, instance, i);
}

/* For lanes whose fade has ended on the vector path. Their instances follow when the lanes are next stored. */
void ag_drop_faded_playbacks(ag_layer_columns *columns, ag_lanes lanes);

AG_INLINE void ag_store_playback(const ag_playback_columns *columns, size_t lane, ag_playback *playback) {
    playback->position = columns->position[lane];
    playback->played = columns->played[lane];
}

void ag_store_long_way(ag_instance *instance, const ag_layer_columns *columns, size_t lane, ag_layer_instance *layer);

/* Stores all that the vector path changes, but the variables. */
AG_INLINE void ag_store_lane(ag_lane_layout layout, const ag_tile *tile, size_t lane, ag_instance *instance) {
    instance->dirty = tile->dirty[lane];
    for (size_t i = 0; i < layout.layer_count; i++) {
        ag_layer_instance *layer = (void *)((char *)instance + layout.layers_offset + i * layout.layer_size);
        if (AG_UNLIKELY(layer->needs_long_way))
            ag_store_long_way(instance, &tile->layers[i], lane, layer);
        else
            ag_store_playback(tile->layers[i].playbacks, lane, layer->playbacks);
    }
}

/* For a member of a crowd. */
AG_INLINE void ag_store_variables(const ag_batch *batch, size_t lane, ag_instance *instance) {
    const ag_cell_column *columns = batch->cells;
    for (const uint32_t *cell = batch->plan->cells, *end = cell + batch->plan->cell_count; cell < end; cell++)
        instance->cells[*cell] = columns[*cell].lanes[lane];
}

#endif
