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
    const doubles near = doubles_mul(doubles_set(AG_ARRIVAL_SHARE), doubles_max(doubles_abs(target), doubles_set(1)));
    const uint32_t is_far = doubles_less(near, doubles_abs(doubles_sub(doubles_of(next), target)));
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

AG_INLINE void damp_variables(const ag_batch_update *update) {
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

AG_INLINE ag_lanes find_new_outcomes(const ag_batch *batch, const ag_watch *watch, ag_lanes lanes) {
    ag_lanes found = 0;
    for (uint32_t i = 0; i < watch->count; i++) {
        const ag_term *comparison = &ag_graph_terms(batch->graph)[watch->comparisons[i]];
        for (vector at = {.left = lanes}; next_vector(&at);) {
            const uint32_t changes = outcomes(comparison, batch->cells, at) ^ outcomes(comparison, batch->seen, at);
            found |= in_block(at, changes | changes >> WIDE_LANES);
        }
    }
    return found;
}

AG_INLINE ag_lanes find_new_values(const ag_batch *batch, uint32_t cell, ag_lanes lanes) {
    const ag_cell *now = batch->cells[cell].lanes, *seen = batch->seen[cell].lanes;
    ag_lanes found = 0;
    for (vector at = {.left = lanes}; next_vector(&at);)
        found |= in_block(at, words_differ(words_load(&now[at.first].bits), words_load(&seen[at.first].bits)));
    return found;
}

/* A variable may move in every frame, but it matters to a condition only when it passes what it is compared with. */
AG_INLINE void watch_variables(const ag_batch_update *update) {
    const ag_batch *batch = &update->batch;
    const ag_watch *const first = batch->plan->watches, *const end = first + batch->plan->watch_count;
    for (const ag_watch *watch = first; watch < end; watch++) {
        ag_lanes lanes = find_new_values(batch, watch->cell, update->lanes);
        if (watch->count && lanes) lanes &= find_new_outcomes(batch, watch, update->lanes);
        while (lanes) batch->block->dirty[ag_take_lane(&lanes)] |= watch->dirty_mask;
    }
    /* This comes last, since a comparison may read several variables. */
    for (const ag_watch *watch = first; watch < end; watch++) {
        const ag_cell *now = batch->cells[watch->cell].lanes;
        ag_cell *seen = batch->seen[watch->cell].lanes;
        for (vector at = {.left = update->lanes}; next_vector(&at);)
            memcpy(seen + at.first, now + at.first, WIDE_LANES * sizeof(ag_cell));
    }
}

#endif
