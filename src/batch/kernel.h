/* The update of one block: start at update_block. The file of each instruction set includes this once. */
#ifndef AG_BATCH_KERNEL_H
#define AG_BATCH_KERNEL_H

#include "batch/blends.h"
#include "batch/general.h"
#include "batch/lane_samples.h"
#include "batch/wide_advance.h"
#include "batch/wide_variables.h"

/* ---- Which lanes have what ---- */

/* Returns the lanes in which the game has changed something that a layer depends on. */
AG_INLINE ag_lanes find_changes(const ag_batch *batch, ag_lanes dirty_lanes) {
    ag_lanes found = 0;
    for (uint32_t i = 0; dirty_lanes && i < batch->graph->layers.count; i++) {
        const uint32_t *dirty = batch->block->dirty, *masks = batch->block->layers[i].dirty_mask;
        for (vector at = {.left = dirty_lanes}; next_vector(&at);)
            found |= in_block(at, words_share_bits(words_load(dirty + at.first), words_load(masks + at.first)));
    }
    return found;
}

/* Fills in the layer's sets of lanes, and its number of playbacks. */
AG_INLINE void survey_layer(const ag_batch_update *update, const ag_layer_columns *columns, ag_layer_work *work,
                            ag_lanes lanes) {
    work->fading = lanes & lanes_with(update, columns->traits, AG_TRAIT_FADING);
    work->waiting =
        update->batch.graph->counters_offset ? lanes & lanes_with(update, columns->traits, AG_TRAIT_WAITING) : 0;
    uint32_t count = 0;
    while (lanes) {
        ag_playback_work *playback = &work->playbacks[count];
        playback->lanes = lanes;
        playback->with_trees = lanes & lanes_that_play(update, &columns->playbacks[count], AG_TRAIT_TREES);
        playback->with_multiplier = lanes & lanes_that_play(update, &columns->playbacks[count], AG_TRAIT_MULTIPLIER);
        playback->driven = lanes & lanes_that_play(update, &columns->playbacks[count], AG_TRAIT_DRIVEN);
        count++;
        lanes = work->fading ? lanes & lanes_with(update, columns->traits, AG_TRAIT_HAS_PLAYBACK << count) : 0;
    }
    work->playback_count = count;
}

/* ---- The steps ---- */

/* Returns the lanes in which nothing happens in this update but that time passes. */
AG_INLINE ag_lanes find_quiet_lanes(const ag_batch_update *update, ag_lanes dirty_lanes) {
    const ag_layer_columns *layers = update->batch.block->layers;
    ag_layer_work *work = update->output->layers;
    const uint32_t layer_count = update->batch.graph->layers.count;
    ag_lanes quiet = update->lanes;
    for (uint32_t i = 0; i < layer_count; i++) quiet &= ~lanes_with(update, layers[i].traits, AG_TRAIT_GENERAL);
    if (update->output->observer) quiet &= ~ag_lanes_for_observer(update);
    const ag_lanes changed = find_changes(&update->batch, dirty_lanes & quiet);
    if (changed) quiet &= ~ag_review_changes(update, changed);
    for (uint32_t i = 0; i < layer_count; i++) survey_layer(update, &layers[i], &work[i], quiet);
    quiet = ag_blend_block(update, quiet);
    for (uint32_t i = 0; i < layer_count; i++) quiet &= ~check_layer(update->seconds, &layers[i], &work[i]);
    return quiet;
}

/* What the game has changed lasts for one update, unless it is a trigger with a lifetime. */
AG_INLINE void expire_input(const ag_batch_update *update, ag_lanes quiet, ag_lanes dirty_lanes) {
    ag_block *block = update->batch.block;
    ag_lanes with_input = dirty_lanes ? quiet & lanes_with(update, block->dirty, AG_DIRTY_REQUEST) : 0;
    if (update->batch.graph->triggers.count) with_input |= quiet & lanes_with(update, block->has_triggers, 1);
    for (ag_lanes lanes = quiet & dirty_lanes; lanes;) block->dirty[ag_take_lane(&lanes)] = 0;
    if (with_input) ag_expire_input(update, with_input);
}

/* Goes through the lanes in order, since their results are packed. A quiet one gets a place for its samples, and any
 * other takes the general path. */
AG_INLINE void place_results(const ag_batch_update *update, ag_lanes quiet, const float *sample_counts,
                             ag_sample **places) {
    ag_sample *const samples = update->output->samples;
    ag_result_ends *ends = update->ends;
    for (ag_lanes left = update->lanes; left;) {
        const ag_lanes general = left & ~quiet, before_general = ~general & (general - 1);
        const uint32_t events = ends[-1].events, steps = ends[-1].steps;
        uint32_t end = ends[-1].samples;
        for (ag_lanes run = left & before_general; run;) {
            const size_t lane = ag_take_lane(&run);
            places[lane] = samples + end;
            end += (uint32_t)(int32_t)sample_counts[lane];
            *ends++ = (ag_result_ends){end, 0, events, steps};
        }
        left &= ~before_general;
        if (left) ag_update_lane(update, ag_take_lane(&left), ends++);
    }
}

/* Returns the lanes that stayed on the vector path. */
AG_INLINE ag_lanes update_block(const ag_batch_update *update) {
    const ag_batch *batch = &update->batch;
    if (batch->members) {
        damp_variables(update);
        watch_variables(update);
    }
    const ag_lanes dirty_lanes = lanes_with(update, batch->block->dirty, UINT32_MAX);
    const ag_lanes quiet = find_quiet_lanes(update, dirty_lanes);
    if (batch->members) ag_prefetch_lanes(batch, update->lanes & ~quiet);

    float sample_counts[AG_BLOCK_LANES] = {0};
    for (uint32_t i = 0; i < batch->graph->layers.count; i++)
        advance_layer(update, &batch->block->layers[i], &update->output->layers[i], quiet, sample_counts);
    expire_input(update, quiet, dirty_lanes);

    ag_sample *places[AG_BLOCK_LANES];
    place_results(update, quiet, sample_counts, places);
    for (uint32_t i = 0; i < batch->graph->layers.count; i++) sample_layer(update, i, quiet, places);
    if (update->output->observer) ag_report_lanes(update, quiet);
    return quiet;
}

#endif
