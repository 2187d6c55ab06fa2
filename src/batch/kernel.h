/* The update of one block: start at update_block. The file of each instruction set includes this once. */
#ifndef AG_BATCH_KERNEL_H
#define AG_BATCH_KERNEL_H

#include "batch/blends.h"
#include "batch/general.h"
#include "batch/lane.h"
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

AG_INLINE void survey_playback(const ag_playback_columns *columns, ag_playback_work *work, ag_lanes lanes) {
    ag_lanes with_trees = 0, with_multiplier = 0, driven = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const words traits = words_load(columns->traits + at.first);
        with_trees |= in_block(at, words_have(traits, AG_TRAIT_TREES));
        with_multiplier |= in_block(at, words_have(traits, AG_TRAIT_MULTIPLIER));
        driven |= in_block(at, words_have(traits, AG_TRAIT_DRIVEN));
    }
    work->lanes = lanes;
    work->with_trees = with_trees;
    work->with_multiplier = with_multiplier;
    work->driven = driven;
}

/* Fills in the layer's sets of lanes, up to the first playback that no lane has. */
AG_INLINE void survey_layer(const ag_layer_columns *columns, ag_layer_work *work, ag_lanes lanes) {
    work->fading = lanes_with(columns->traits, AG_TRAIT_FADING, lanes);
    work->waiting = lanes_with(columns->traits, AG_TRAIT_WAITING, lanes);
    for (uint32_t i = 0; i < AG_BLOCK_PLAYBACKS; i++) {
        survey_playback(&columns->playbacks[i], &work->playbacks[i], lanes);
        if (!lanes) break;
        lanes = lanes_with(columns->traits, AG_TRAIT_HAS_PLAYBACK << (i + 1), lanes & work->fading);
    }
}

/* ---- The steps ---- */

/* Returns the lanes in which nothing happens in this update but that time passes. */
AG_INLINE ag_lanes find_quiet_lanes(const ag_batch_update *update, ag_lanes dirty_lanes) {
    const ag_layer_columns *layers = update->batch.block->layers;
    ag_layer_work *work = update->output->layers;
    const uint32_t layer_count = update->batch.graph->layers.count;
    ag_lanes quiet = update->lanes;
    for (uint32_t i = 0; i < layer_count; i++) quiet &= ~lanes_with(layers[i].traits, AG_TRAIT_GENERAL, update->lanes);
    if (update->output->observer) quiet &= ~ag_lanes_for_observer(update);
    const ag_lanes changed = find_changes(&update->batch, dirty_lanes & quiet);
    if (changed) quiet &= ~ag_review_changes(update, changed);
    for (uint32_t i = 0; i < layer_count; i++) survey_layer(&layers[i], &work[i], quiet);
    quiet = ag_blend_block(update, quiet);
    for (uint32_t i = 0; i < layer_count; i++) quiet &= ~check_layer(update->seconds, &layers[i], &work[i]);
    return quiet;
}

/* What the game has changed lasts for one update, unless it is a trigger with a lifetime. */
AG_INLINE void expire_input(const ag_batch_update *update, ag_lanes quiet, ag_lanes dirty_lanes) {
    ag_block *block = update->batch.block;
    ag_lanes with_input = lanes_with(block->dirty, AG_DIRTY_REQUEST, quiet & dirty_lanes);
    if (update->batch.graph->triggers.count) with_input |= lanes_with(block->has_triggers, 1, quiet);
    for (ag_lanes lanes = quiet & dirty_lanes; lanes;) block->dirty[ag_take_lane(&lanes)] = 0;
    if (with_input) ag_expire_input(update, with_input);
}

/* Goes through the lanes in order, since their results are packed. A quiet one is sampled, and any other takes the
 * general path. */
AG_INLINE void write_results(const ag_batch_update *update, ag_lanes quiet, uint32_t layer_count, bool has_no_trees) {
    const ag_output *output = update->output;
    const ag_graph *graph = output->graph;
    const sampler self = {&update->batch,          graph,          ag_graph_choices(graph),
                          ag_graph_motions(graph), output->groups, update->batch.block->layers,
                          output->layers,          layer_count,    has_no_trees};
    ag_sample *const all_samples = output->samples;
    ag_result_ends *ends = update->ends;
    for (ag_lanes left = update->lanes; left;) {
        const ag_lanes general = left & ~quiet, before_general = ~general & (general - 1);
        ag_result_ends end = {ends[-1].samples, 0, ends[-1].events, ends[-1].steps};
        ag_sample *samples = all_samples + end.samples;
        for (ag_lanes run = left & before_general; run;) {
            samples = sample_lane(&self, ag_take_lane(&run), samples);
            end.samples = (uint32_t)(samples - all_samples);
            *ends++ = end;
        }
        left &= ~before_general;
        if (left) ag_update_lane(update, ag_take_lane(&left), ends++);
    }
}

AG_NOINLINE static void write_any_results(const ag_batch_update *update, ag_lanes quiet) {
    const ag_graph *graph = update->batch.graph;
    /* Each call is compiled apart. With one layer the loop over layers falls away, and with no trees the blends. */
    if (graph->layers.count == 1 && !graph->trees.count)
        write_results(update, quiet, 1, true);
    else if (graph->layers.count == 1)
        write_results(update, quiet, 1, false);
    else
        write_results(update, quiet, graph->layers.count, false);
}

AG_NOINLINE static void load_instances(const ag_batch_update *update) {
    const ag_batch batch = update->batch;
    for (ag_lanes lanes = update->lanes; lanes;) {
        const uint32_t lane = ag_take_lane(&lanes);
        if (batch.graph->damped.count) ag_damp(batch.instances[lane], update->dts[lane], update->output->decays);
        ag_load_lane(batch.graph, batch.block, lane, batch.instances[lane]);
    }
}

AG_NOINLINE static void store_instances(const ag_batch_update *update, ag_lanes lanes) {
    const ag_batch batch = update->batch;
    while (lanes) {
        const uint32_t lane = ag_take_lane(&lanes);
        ag_store_lane(batch.graph, batch.block, lane, batch.instances[lane]);
    }
}

AG_INLINE void update_block(const ag_batch_update *update) {
    const ag_batch *batch = &update->batch;
    if (batch->members) {
        damp_variables(update);
        watch_variables(update);
    } else {
        load_instances(update);
    }
    const ag_lanes dirty_lanes = lanes_with(batch->block->dirty, UINT32_MAX, update->lanes);
    const ag_lanes quiet = find_quiet_lanes(update, dirty_lanes);
    if (batch->members) ag_prefetch_lanes(batch, update->lanes & ~quiet);
    for (uint32_t i = 0; i < batch->graph->layers.count; i++)
        advance_layer(update, &batch->block->layers[i], &update->output->layers[i], quiet);
    expire_input(update, quiet, dirty_lanes);
    write_any_results(update, quiet);
    if (!batch->members) store_instances(update, quiet);
}

#endif
