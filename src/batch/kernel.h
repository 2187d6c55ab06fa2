/* The update of one tile: start at update_tile. The file of each instruction set includes this once. */
#ifndef AG_BATCH_KERNEL_H
#define AG_BATCH_KERNEL_H

#include "batch/blends.h"
#include "batch/general.h"
#include "batch/lane.h"
#include "batch/lane_samples.h"
#include "batch/wide_advance.h"
#include "batch/wide_synced.h"
#include "batch/wide_variables.h"

/* ---- Which lanes have what ---- */

/* Returns the lanes in which the game has changed something that a layer depends on. */
AG_INLINE ag_lanes find_changes(const ag_batch *batch, ag_lanes dirty_lanes) {
    ag_lanes found = 0;
    for (uint32_t i = 0; dirty_lanes && i < batch->graph->layers.count; i++) {
        const uint32_t *dirty = batch->tile->dirty, *masks = batch->tile->layers[i].dirty_mask;
        for (vector at = {.left = dirty_lanes}; next_vector(&at);)
            found |= in_tile(at, words_share_bits(words_load(dirty + at.first), words_load(masks + at.first)));
    }
    return found;
}

/* Fills in the layer's sets of lanes, and its number of playbacks. */
AG_NOINLINE static void survey_layer(const ag_batch_update *update, const ag_layer_columns *columns,
                                     ag_layer_work *work, ag_lanes lanes) {
    work->fading = lanes & lanes_with(update, columns->traits, AG_LAYER_TRAIT_FADING);
    work->waiting =
        update->batch.graph->counters_offset ? lanes & lanes_with(update, columns->traits, AG_LAYER_TRAIT_WAITING) : 0;
    uint32_t count = 0;
    while (lanes) {
        ag_playback_work *playback = &work->playbacks[count];
        playback->lanes = lanes;
        playback->with_trees = lanes & lanes_that_play(update, &columns->playbacks[count], AG_TRAIT_TREES);
        playback->with_multiplier = lanes & lanes_that_play(update, &columns->playbacks[count], AG_TRAIT_MULTIPLIER);
        playback->driven = lanes & lanes_that_play(update, &columns->playbacks[count], AG_TRAIT_DRIVEN);
        count++;
        lanes = work->fading
                    ? lanes & lanes_with(update, columns->traits, (uint32_t)AG_LAYER_TRAIT_HAS_PLAYBACK << count)
                    : 0;
    }
    work->playback_count = count;
}

/* ---- The steps ---- */

/* Returns the lanes in which nothing happens in this update but that time passes. */
AG_INLINE ag_lanes find_quiet_lanes(ag_batch_update *update, ag_lanes dirty_lanes) {
    const ag_layer_columns *layers = update->batch.tile->layers;
    ag_layer_work *work = update->output->layers;
    const uint32_t layer_count = update->batch.graph->layers.count;
    ag_lanes quiet = update->lanes;
    for (uint32_t i = 0; i < layer_count; i++) quiet &= ~lanes_with(update, layers[i].traits, AG_LAYER_TRAIT_GENERAL);
    if (update->output->observer) quiet &= ~ag_lanes_for_observer(update);
    const ag_lanes changed = find_changes(&update->batch, dirty_lanes & quiet);
    if (changed) quiet &= ~ag_review_changes(update, changed);
    for (uint32_t i = 0; i < layer_count; i++) survey_layer(update, &layers[i], &work[i], quiet);
    if (update->batch.graph->choice_traits & (AG_TRAIT_TREES | AG_TRAIT_MULTIPLIER | AG_TRAIT_DRIVEN))
        quiet = ag_blend_tile(update, quiet);
    for (uint32_t i = 0; i < layer_count; i++) quiet &= ~check_layer(update, &layers[i], &work[i]);
    return quiet;
}

/* Returns the lanes that have a request to play or a trigger. */
AG_INLINE ag_lanes find_input(const ag_batch_update *update, ag_lanes dirty_lanes) {
    const ag_tile *tile = update->batch.tile;
    return (dirty_lanes ? lanes_with(update, tile->dirty, AG_DIRTY_REQUEST) : 0) |
           (update->batch.graph->triggers.count ? lanes_with(update, tile->has_triggers, 1) : 0);
}

AG_INLINE void prefetch_first(const ag_batch *batch, ag_lanes lanes) {
    if (batch->members && lanes) ag_prefetch_member(batch, ag_lowest_bit_of_64(lanes));
}

/* Goes through the lanes in order, since their results are packed. A quiet one gets a place for its samples, and any
 * other takes the general path. */
AG_NOINLINE static void place_results(ag_batch_update *update, ag_lanes quiet, const float *sample_counts,
                                      ag_sample **places) {
    ag_sample *const samples = update->output->samples;
    ag_result_ends *ends = update->ends;
    ag_lanes general = update->lanes & ~quiet;
    for (size_t lane = update->first; lane < update->end; lane++) {
        const size_t next_general = general ? ag_take_lane(&general) : update->end;
        ag_result_ends end = {ends[-1].samples, 0, ends[-1].events, ends[-1].steps};
        for (; lane < next_general; lane++) {
            places[lane] = samples + end.samples;
            end.samples += (uint32_t)(int32_t)sample_counts[lane];
            *ends++ = end;
        }
        if (lane == update->end) return;
        prefetch_first(&update->batch, general);
        ag_prefetch_some(&update->prefetcher);
        ag_update_lane(update, (uint32_t)lane, ends++);
    }
}

AG_INLINE void advance_lanes(ag_batch_update *update, ag_lanes quiet, float *sample_counts) {
    const ag_graph *graph = update->batch.graph;
    ag_output *output = update->output;
    for (uint32_t i = 0; i < graph->layers.count; i++) {
        ag_prefetch_some(&update->prefetcher);
        advance_layer(update, &update->batch.tile->layers[i], &output->layers[i], quiet, sample_counts);
    }
    for (uint32_t i = 0; graph->choice_traits & AG_TRAIT_SYNCED_TREES && i < output->group_count; i++) {
        if (!(ag_choice_traits(&ag_graph_choices(graph)[output->groups[i].choice]) & AG_TRAIT_SYNCED_TREES)) continue;
        ag_prefetch_some(&update->prefetcher);
        find_synced_phases(graph, &output->groups[i]);
    }
}

/* What the game has changed lasts for one update, unless it is a trigger with a lifetime. */
AG_INLINE void tidy_lanes(const ag_batch_update *update, ag_lanes quiet, ag_lanes dirty_lanes, ag_lanes with_input) {
    for (ag_lanes lanes = quiet & dirty_lanes & ~with_input; lanes;)
        update->batch.tile->dirty[ag_take_lane(&lanes)] = 0;
    if (with_input) ag_expire_input(update, with_input);
    for (uint32_t i = 0; i < update->batch.graph->layers.count; i++)
        ag_drop_faded_playbacks(&update->batch.tile->layers[i], update->output->layers[i].ending & quiet);
}

/* Returns the lanes that stayed on the vector path. */
AG_INLINE ag_lanes update_tile(ag_batch_update *update) {
    const ag_batch *batch = &update->batch;
    if (batch->members) {
        damp_variables(update);
        watch_variables(update);
    }
    const ag_lanes dirty_lanes = lanes_with(update, batch->tile->dirty, UINT32_MAX);
    const ag_lanes quiet = find_quiet_lanes(update, dirty_lanes), with_input = quiet & find_input(update, dirty_lanes);
    prefetch_first(batch, update->lanes & ~quiet);

    float sample_counts[AG_TILE_LANES] = {0};
    ag_sample *places[AG_TILE_LANES];
    advance_lanes(update, quiet, sample_counts);
    place_results(update, quiet, sample_counts, places);
    if (batch->members) ag_prefetch_cells(batch, with_input & ~dirty_lanes);
    for (uint32_t i = 0; i < batch->graph->layers.count; i++) sample_layer(update, i, quiet, places);
    tidy_lanes(update, quiet, dirty_lanes, with_input);

    while (update->prefetcher.count) ag_prefetch_column(&update->prefetcher);
    if (update->output->observer) ag_report_lanes(update, quiet);
    return quiet;
}

#endif
