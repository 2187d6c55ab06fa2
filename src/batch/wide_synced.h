/* Works out the phase of each clip of a group whose choice follows sync points. This is the arithmetic of
 * ag_sample_synced. It runs once the playbacks have been moved. */
#ifndef AG_BATCH_WIDE_SYNCED_H
#define AG_BATCH_WIDE_SYNCED_H

#include "batch/wide_advance.h"

/* Where the playbacks have come to. `share` and `moved` are shares of their segments between two sync points. */
typedef struct segment_steps {
    doubles share, moved;
    uint32_t reached[AG_MOST_WIDE_SEGMENTS]; /* for each segment, the lanes that are in it or in a later one */
    uint32_t segments;
} segment_steps;

AG_INLINE doubles gather_doubles(const double *const *from) {
    double values[WIDE_LANES];
    for (size_t i = 0; i < WIDE_LANES; i++) values[i] = *from[i];
    return doubles_load(values);
}

AG_INLINE void find_segments(const ag_graph *graph, const ag_choice_def *choice, doubles from, doubles to,
                             segment_steps *steps) {
    const ag_sync_point *points = ag_graph_sync_points(graph) + choice->sync_points.first;
    doubles start = doubles_set(points[0].position), per_position = doubles_set(points[0].per_position);
    const doubles position =
        choice->sync_points_loop ? doubles_sub(to, whole_cycles(doubles_sub(to, start))) : doubles_clamp(to, 0, 1);
    steps->segments = choice->sync_points.count - 1;
    for (uint32_t i = 1; i < steps->segments; i++) {
        steps->reached[i] = ~doubles_less(position, doubles_set(points[i].position));
        start = doubles_choose(steps->reached[i], doubles_set(points[i].position), start);
        per_position = doubles_choose(steps->reached[i], doubles_set(points[i].per_position), per_position);
    }
    steps->share = doubles_clamp(doubles_mul(doubles_sub(position, start), per_position), 0, 1);
    steps->moved = doubles_mul(doubles_sub(to, from), per_position);
}

/* `sync_phases` are the motion's own, and `rows` starts at the lanes of this vector. */
AG_INLINE void find_clip_phases(const ag_choice_def *choice, const double *sync_phases, const segment_steps *steps,
                                size_t motion, float *rows) {
    doubles start = doubles_set(sync_phases[0]), length = doubles_set(sync_phases[1] - sync_phases[0]);
    for (uint32_t i = 1; i < steps->segments; i++) {
        start = doubles_choose(steps->reached[i], doubles_set(sync_phases[i]), start);
        length = doubles_choose(steps->reached[i], doubles_set(sync_phases[i + 1] - sync_phases[i]), length);
    }
    const doubles position = doubles_add(start, doubles_mul(steps->share, length));
    wide_store(rows + (AG_ROWS_OF_PHASES + motion) * AG_GROUP_LANES,
               phase_of(position, doubles_set(choice->wraps), wide_set(choice->last_phase)));
    wide_store(rows + (AG_ROWS_OF_MOVES + motion) * AG_GROUP_LANES, wide_of(doubles_mul(steps->moved, length)));
}

AG_NOINLINE static void find_synced_phases(const ag_graph *graph, ag_group *group) {
    const ag_choice_def *choice = &ag_graph_choices(graph)[group->choice];
    const ag_motion_def *motions = ag_graph_motions(graph) + choice->motions.first;
    for (uint32_t lane = group->count; lane % WIDE_LANES; lane++) group->from[lane] = group->to[lane] = group->to[0];
    for (uint32_t first = 0; first < group->count; first += WIDE_LANES) {
        segment_steps steps;
        find_segments(graph, choice, gather_doubles(group->from + first), gather_doubles(group->to + first), &steps);
        const doubles before = doubles_sub(steps.share, steps.moved);
        const uint32_t stays = doubles_less(doubles_set(0), before) & doubles_less(before, doubles_set(1));
        wide_store(group->rows + AG_ROW_OF_STAYS * AG_GROUP_LANES + first, wide_keep(wide_mask_of(stays), wide_set(1)));
        for (uint32_t clips = choice->clip_mask; clips; clips &= clips - 1) {
            const size_t motion = ag_lowest_bit(clips);
            find_clip_phases(choice, ag_graph_sync_phases(graph) + motions[motion].sync_phases, &steps, motion,
                             group->rows + first);
        }
    }
}

#endif
