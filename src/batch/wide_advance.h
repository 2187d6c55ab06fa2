/* Moves the layers of a tile through an update. This is the arithmetic of eval/fast_path.h and eval/playback.h, with
 * the same operations in the same order. First all layers are checked, and then only the lanes that pass are moved. */
#ifndef AG_BATCH_WIDE_ADVANCE_H
#define AG_BATCH_WIDE_ADVANCE_H

#include "batch/vectors.h"
#include "eval/fast_path.h"

/* Returns the lanes whose fades end in this update, and only drop the other playbacks. */
AG_INLINE ag_lanes find_quiet_ends(const double *seconds, const ag_layer_columns *columns, ag_lanes lanes) {
    ag_lanes found = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const doubles left =
            doubles_sub(doubles_load(columns->duration + at.first), doubles_load(columns->elapsed + at.first));
        const doubles last = doubles_add(doubles_load(seconds + at.first), doubles_set(AG_LATE_END_SECONDS));
        const uint32_t is_quiet = words_have(words_load(columns->traits + at.first), AG_LAYER_TRAIT_ENDS_QUIETLY);
        found |= in_tile(at, is_quiet & ~doubles_less(last, left));
    }
    return found;
}

/* ---- Checking. Each function returns the lanes in which something happens. ---- */

/* For the timer of a fade or of an `after`. */
AG_INLINE ag_lanes check_timer(const double *seconds, const double *counts, const double *limits, ag_lanes lanes) {
    ag_lanes failed = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const doubles count = doubles_add(doubles_load(counts + at.first), doubles_load(seconds + at.first));
        const doubles reach = doubles_add(count, doubles_set(AG_FAST_PATH_MARGIN_SECONDS));
        failed |= in_tile(at, ~doubles_less(reach, doubles_load(limits + at.first)));
    }
    return failed;
}

/* Multiplies by a column in those lanes that have a value in it. */
AG_INLINE doubles times_column(doubles rate, const float *column, ag_lanes lanes, vector at) {
    if (!lanes) return rate;
    return doubles_mul(rate, doubles_of(wide_choose(in_vector(at, lanes), wide_load(column + at.first), wide_set(1))));
}

/* As ag_can_advance. It also works out the playback's `cycles`. */
AG_NOINLINE static ag_lanes check_playback(ag_batch_update *update, const ag_playback_columns *columns,
                                           ag_playback_work *work, ag_lanes lanes) {
    const ag_lanes with_multiplier = work->with_multiplier, with_trees = work->with_trees;
    const doubles zero = doubles_set(0);
    ag_lanes failed = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const words traits = words_load(columns->traits + at.first);
        const doubles dt = doubles_load(update->seconds + at.first);
        ag_prefetch_column(&update->prefetcher);
        doubles rate = times_column(doubles_load(columns->rate + at.first), work->multiplier, with_multiplier, at);
        rate = times_column(rate, work->frequency, with_trees, at);
        doubles_store(work->cycles + at.first, doubles_mul(rate, dt));

        const uint32_t was_backward = words_have(traits, AG_TRAIT_BACKWARD);
        const uint32_t turns = (was_backward & doubles_less(zero, rate)) | (~was_backward & doubles_less(rate, zero));
        const uint32_t had_cycle = ~words_have(traits, AG_TRAIT_NO_CYCLE);
        const uint32_t has_cycle = wide_bits(wide_less(wide_set(0), wide_load(work->frequency + at.first)));
        const doubles reach = doubles_mul(doubles_abs(rate), doubles_add(dt, doubles_set(AG_FAST_PATH_MARGIN_SECONDS)));
        const uint32_t stays_short = doubles_less(doubles_add(doubles_load(columns->played + at.first), reach),
                                                  doubles_load_floats(columns->fast_until_played + at.first));
        failed |= in_tile(at, turns | (in_vector(at, with_trees) & (had_cycle ^ has_cycle)) | ~stays_short);
    }
    return failed;
}

AG_INLINE ag_lanes check_layer(ag_batch_update *update, const ag_layer_columns *columns, ag_layer_work *work) {
    const double *seconds = update->seconds;
    ag_lanes failed = check_timer(seconds, columns->elapsed, columns->duration, work->fading);
    work->ending = find_quiet_ends(seconds, columns, failed ? work->fading : 0);
    failed &= ~work->ending;
    failed |= check_timer(seconds, columns->waited, columns->fast_until_waited, work->waiting);
    for (uint32_t i = 0; i < work->playback_count; i++)
        failed |= check_playback(update, &columns->playbacks[i], &work->playbacks[i], work->playbacks[i].lanes);
    return failed;
}

/* ---- Moving ---- */

AG_INLINE void advance_timer(const double *seconds, double *counts, ag_lanes lanes) {
    for (vector at = {.left = lanes}; next_vector(&at);)
        doubles_store_in(at.lanes, counts + at.first,
                         doubles_add(doubles_load(counts + at.first), doubles_load(seconds + at.first)));
}

/* As ag_shown_fade_share. A fade that ends has a share of 1, so that only its current playback has samples. */
AG_NOINLINE static void find_fade_shares(const ag_graph *graph, const ag_layer_columns *columns, ag_layer_work *work) {
    const ag_lanes complete = graph->shows_cuts ? AG_ALL_LANES : work->ending;
    for (vector at = {.left = work->fading}; next_vector(&at);) {
        const doubles duration = doubles_choose(at.lanes, doubles_load(columns->duration + at.first), doubles_set(1));
        const doubles t = doubles_clamp(doubles_div(doubles_load(columns->elapsed + at.first), duration), 0, 1);
        const doubles smooth = doubles_mul(doubles_mul(t, t), doubles_sub(doubles_set(3), doubles_add(t, t)));
        const uint32_t is_smooth = words_have(words_load(columns->traits + at.first), AG_LAYER_TRAIT_SMOOTH);
        const wide share = wide_of(doubles_choose(is_smooth, smooth, t));
        wide_store(work->fade_share + at.first, wide_choose(in_vector(at, complete), wide_set(1), share));
    }
}

/* As ag_weight_in_fade. */
AG_INLINE wide weight_in_fade(wide weight, wide share, uint32_t is_current) {
    const wide one = wide_set(1), handed = wide_keep(wide_mask_of(is_current), share);
    return wide_above(wide_min(wide_mul_add(weight, wide_sub(one, share), handed), one), wide_set(AG_LEAST_WEIGHT));
}

/* As ag_whole_cycles. */
AG_INLINE doubles whole_cycles(doubles position) {
    const doubles rounder = doubles_set(AG_ROUNDER);
    return doubles_sub(doubles_add(doubles_add(position, doubles_set(AG_FLOOR_OFFSET)), rounder), rounder);
}

/* As ag_phase_of. */
AG_INLINE wide phase_of(doubles position, doubles wraps, wide last_phase) {
    return wide_min(wide_abs(wide_of(doubles_sub(position, doubles_mul(whole_cycles(position), wraps)))), last_phase);
}

/* As ag_shared_phase. */
AG_INLINE wide shared_phase(doubles from, doubles to, doubles wraps, wide last) {
    const wide in_old_cycle = wide_of(doubles_sub(to, doubles_mul(whole_cycles(from), wraps)));
    const uint32_t has_left =
        wide_bits(wide_less(in_old_cycle, wide_set(0))) | wide_bits(wide_less(last, in_old_cycle));
    return wide_choose(has_left, phase_of(to, wraps, last), in_old_cycle);
}

/* As ag_advance_fast. `only_loops` says that all lanes of the tile move, and play loops that time drives. Then nothing
 * has to be chosen lane by lane. */
AG_INLINE void advance_vector(ag_playback_columns *columns, ag_playback_work *work, vector at, bool only_loops) {
    const uint32_t loops = words_have(words_load(columns->traits + at.first), AG_TRAIT_LOOPS);
    const doubles from = doubles_load(columns->position + at.first), cycles = doubles_load(work->cycles + at.first);
    const doubles played = doubles_add(doubles_load(columns->played + at.first), doubles_abs(cycles));
    doubles to = doubles_add(from, cycles), wraps = doubles_set(1);
    wide last_phase = wide_set(AG_LAST_LOOP_PHASE);
    if (only_loops) {
        doubles_store(columns->position + at.first, to);
        doubles_store(columns->played + at.first, played);
    } else {
        to = doubles_choose(loops, to, doubles_clamp(to, 0, 1));
        if (work->driven)
            to = doubles_choose(in_vector(at, work->driven), doubles_load(work->driven_to + at.first), to);
        wraps = doubles_choose(loops, wraps, doubles_set(0));
        last_phase = wide_choose(loops, last_phase, wide_set(1));
        doubles_store_in(at.lanes, columns->position + at.first, to);
        doubles_store_in(at.lanes, columns->played + at.first, played);
    }
    wide_store(work->phase + at.first, shared_phase(from, to, wraps, last_phase));
    wide_store(work->moved + at.first, wide_of(doubles_sub(to, from)));
    doubles_store(work->from + at.first, from);
}

AG_NOINLINE static void advance_playback(ag_batch_update *update, ag_playback_columns *columns, ag_playback_work *work,
                                         ag_lanes lanes) {
    if (lanes == AG_ALL_LANES && !work->driven && lanes_that_play(update, columns, AG_TRAIT_LOOPS) == AG_ALL_LANES) {
        for (size_t first = 0; first < AG_TILE_LANES; first += WIDE_LANES)
            advance_vector(columns, work, (vector){.first = first}, true);
    } else {
        for (vector at = {.left = lanes}; next_vector(&at);) {
            ag_prefetch_column(&update->prefetcher);
            advance_vector(columns, work, at, false);
        }
    }
}

/* Finds the playback's weight and the lanes in which it has samples, and adds their number to `totals`. */
AG_NOINLINE static void weigh_playback(const ag_playback_columns *columns, ag_playback_work *work,
                                       const ag_layer_work *layer, ag_lanes lanes, float *totals) {
    const ag_lanes fading = layer->fading, with_trees = work->with_trees;
    ag_lanes with_samples = 0;
    for (vector at = {.left = lanes}; next_vector(&at);) {
        const words traits = words_load(columns->traits + at.first);
        wide weight = wide_set(1), count = wide_keep(wide_mask_of(words_have(traits, AG_TRAIT_ONE_CLIP)), wide_set(1));
        if (fading) {
            const wide faded =
                weight_in_fade(wide_load(columns->weight + at.first), wide_load(layer->fade_share + at.first),
                               words_have(traits, AG_TRAIT_CURRENT));
            weight = wide_choose(in_vector(at, fading), faded, weight);
        }
        if (with_trees) count = wide_choose(in_vector(at, with_trees), wide_load(work->sample_count + at.first), count);
        const wide_mask has_samples = wide_less(wide_set(0), wide_min(weight, count));
        wide_store(work->weight + at.first, weight);
        wide_store(totals + at.first, wide_add(wide_load(totals + at.first),
                                               wide_keep(wide_mask_of(at.lanes), wide_keep(has_samples, count))));
        with_samples |= in_tile(at, wide_bits(has_samples));
    }
    work->with_samples = with_samples;
}

/* It adds the number of each lane's samples to `sample_counts`. */
AG_INLINE void advance_layer(ag_batch_update *update, ag_layer_columns *columns, ag_layer_work *work, ag_lanes lanes,
                             float *sample_counts) {
    advance_timer(update->seconds, columns->elapsed, work->fading & lanes);
    advance_timer(update->seconds, columns->waited, work->waiting & lanes);
    find_fade_shares(update->batch.graph, columns, work);
    for (uint32_t i = 0; i < work->playback_count; i++) {
        ag_playback_work *playback = &work->playbacks[i];
        advance_playback(update, &columns->playbacks[i], playback, playback->lanes & lanes);
        weigh_playback(&columns->playbacks[i], playback, work, playback->lanes & lanes, sample_counts);
    }
}

#endif
