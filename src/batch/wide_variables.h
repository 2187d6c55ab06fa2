/* What an update does with the variables of a crowd's members: it damps them, and marks them as dirty. */
#ifndef AG_BATCH_WIDE_VARIABLES_H
#define AG_BATCH_WIDE_VARIABLES_H

#include "batch/vectors.h"

/* ---- Damping ---- */

/* As ag_damp. */
AG_INLINE wide damped(wide value, wide set, doubles factor, uint32_t takes_time) {
    const doubles target = doubles_of(set);
    const doubles moved = doubles_add(target, doubles_mul(doubles_sub(doubles_of(value), target), factor));
    const wide next = wide_choose(takes_time, wide_of(moved), value);
    const doubles arrival =
        doubles_mul(doubles_set(AG_ARRIVAL_SHARE), doubles_max(doubles_abs(target), doubles_set(1)));
    const uint32_t is_far = doubles_less(arrival, doubles_abs(doubles_sub(doubles_of(next), target)));
    const uint32_t is_stuck = takes_time & ~words_differ(words_of(next), words_of(value));
    return wide_choose(is_far & ~is_stuck, next, set);
}

AG_INLINE doubles decay_factors(const ag_batch_update *update, vector at, const ag_variable_def *variable,
                                ag_decay_cache *cache) {
    if (update->has_one_dt) return doubles_set(ag_decay_factor(cache, variable, update->dts[0]));
    double factors[WIDE_LANES];
    for (uint32_t i = 0; i < WIDE_LANES; i++) factors[i] = ag_decay_factor(cache, variable, update->dts[at.first + i]);
    return doubles_load(factors);
}

AG_NOINLINE static void damp_variables(const ag_batch_update *update) {
    const ag_graph *graph = update->batch.graph;
    for (uint32_t i = 0; i < graph->damped.count; i++) {
        const ag_variable_def *variable = ag_variable_at(graph, ag_graph_indices(graph)[graph->damped.first + i]);
        for (vector at = {.left = update->lanes}; next_vector(&at);) {
            const doubles factor = decay_factors(update, at, variable, &update->output->decays[i]);
            float *values = &update->batch.cells[variable->cell].lanes[at.first].number;
            const wide set = wide_load(&update->batch.cells[variable->set_cell].lanes[at.first].number);
            const uint32_t takes_time = wide_bits(wide_less(wide_set(0), wide_load(update->dts + at.first)));
            wide_store(values, damped(wide_load(values), set, factor, takes_time));
        }
    }
}

/* ---- Watching ---- */

/* As ag_operand_value, and then any `abs`. */
AG_INLINE doubles operand_value(const ag_operand *operand, const ag_cell_column *cells, vector at) {
    doubles value = doubles_set(operand->number);
    if (operand->kind == AG_OPERAND_WHOLE)
        value = doubles_load_ints(&cells[operand->cell].lanes[at.first].whole);
    else if (operand->kind != AG_OPERAND_NUMBER)
        value = doubles_load_floats(&cells[operand->cell].lanes[at.first].number);
    if (operand->kind == AG_OPERAND_LENGTH) {
        const doubles other = doubles_load_floats(&cells[operand->second_cell].lanes[at.first].number);
        const doubles length = doubles_sqrt(doubles_add(doubles_mul(value, value), doubles_mul(other, other)));
        value = doubles_of(wide_of(doubles_min(length, doubles_set(FLT_MAX))));
    }
    return operand->absolute ? doubles_abs(value) : value;
}

/* The lanes in which the left side is less, and in the upper half those in which it is greater. */
AG_INLINE uint32_t outcomes(const ag_term *comparison, const ag_cell_column *cells, vector at) {
    const doubles left = operand_value(&comparison->left, cells, at),
                  right = operand_value(&comparison->right, cells, at);
    return doubles_less(left, right) | doubles_less(right, left) << WIDE_LANES;
}

AG_INLINE ag_lanes find_new_outcomes(const ag_batch *batch, const ag_term *comparison, ag_lanes lanes) {
    ag_lanes found = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const uint32_t changes = outcomes(comparison, batch->cells, at) ^ outcomes(comparison, batch->seen, at);
        found |= in_tile(at, changes | changes >> WIDE_LANES);
    }
    return found;
}

/* Returns the lanes in which a float has moved onto, off or over any of its thresholds. */
AG_INLINE ag_lanes find_crossings(const ag_batch *batch, const ag_watch *watch, ag_lanes lanes) {
    ag_lanes found = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const wide now = wide_load(&batch->cells[watch->cell].lanes[at.first].number);
        const wide seen = wide_load(&batch->seen[watch->cell].lanes[at.first].number);
        const wide low = wide_min(now, seen), high = wide_max(now, seen);
        uint32_t misses = WIDE_ALL_LANES;
        for (uint32_t i = 0; i < watch->threshold_count; i++) {
            const wide threshold = wide_set(watch->thresholds[i]);
            misses &= wide_bits(wide_less(high, threshold)) | wide_bits(wide_less(threshold, low));
        }
        found |= in_tile(at, ~misses);
    }
    return found;
}

/* Returns those of the lanes in which the variable's new value may matter. */
AG_INLINE ag_lanes filter_changes(const ag_batch *batch, const ag_watch *watch, ag_lanes lanes) {
    if (watch->marks_every_change) return lanes;
    ag_lanes found = watch->threshold_count ? find_crossings(batch, watch, lanes) : 0;
    for (uint32_t i = 0; i < watch->comparison_count; i++)
        found |= find_new_outcomes(batch, &ag_graph_terms(batch->graph)[watch->comparisons[i]], lanes);
    return found;
}

AG_INLINE ag_lanes find_differences(const ag_cell *now, const ag_cell *seen, size_t first, size_t end) {
    ag_lanes found = 0;
    for (; first < end; first += WIDE_LANES)
        found |= (ag_lanes)words_differ(words_load(&now[first].bits), words_load(&seen[first].bits)) << first;
    return found;
}

/* With a whole tile, the loop is unrolled. */
AG_INLINE ag_lanes find_new_values(const ag_batch_update *update, uint32_t cell) {
    const ag_cell *now = update->batch.cells[cell].lanes, *seen = update->batch.seen[cell].lanes;
    if (AG_LIKELY(update->lanes == AG_ALL_LANES)) return find_differences(now, seen, 0, AG_TILE_LANES);
    return find_differences(now, seen, update->first, update->end) & update->lanes;
}

/* The lanes in which some layer is at a node whose conditions name the variable. */
AG_INLINE ag_lanes lanes_that_read(const ag_batch_update *update, const ag_watch *watch) {
    ag_lanes found = 0;
    for (uint32_t i = 0; i < update->batch.graph->layers.count; i++)
        found |= lanes_with(update, update->batch.tile->layers[i].dirty_mask, watch->dirty_mask);
    return found;
}

AG_INLINE void remember_cell(const ag_batch_update *update, uint32_t cell) {
    const ag_cell *now = update->batch.cells[cell].lanes;
    ag_cell *seen = update->batch.seen[cell].lanes;
    for (size_t first = update->first, end = update->end; first < end; first += WIDE_LANES)
        memcpy(seen + first, now + first, WIDE_LANES * sizeof(ag_cell));
}

/* A variable may move in every frame, but it matters to a condition only when it passes what it is compared with. */
AG_NOINLINE static void watch_variables(const ag_batch_update *update) {
    const ag_batch *batch = &update->batch;
    const ag_watch *const watches = batch->plan->watches, *const end = watches + batch->plan->watch_count;
    for (const ag_watch *watch = watches; watch < end; watch++) {
        ag_lanes lanes = find_new_values(update, watch->cell);
        if (watch->comparison_count) lanes &= lanes_that_read(update, watch);
        for (lanes = filter_changes(batch, watch, lanes); lanes;)
            batch->tile->dirty[ag_take_lane(&lanes)] |= watch->dirty_mask;
    }
    /* This comes last, since a comparison may read several variables. */
    for (const ag_watch *watch = watches; watch < end; watch++)
        for (uint32_t i = 0; i < watch->cell_count; i++) remember_cell(update, watch->cell + i);
}

#endif
