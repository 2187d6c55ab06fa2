/* Samples of nodes whose clips each have a phase of their own. */
#include "eval/samples.h"

typedef struct phases {
    float once, moved_once;
    ag_sync_position now, before;
} phases;

AG_INLINE double phase_at(const double *knots, const ag_sync_position *at) {
    return knots[at->segment] + at->share * (knots[at->segment + 1] - knots[at->segment]);
}

AG_INLINE float loop_phase(double position) { return ag_phase_of(position, 1, AG_LAST_LOOP_PHASE); }

static void sample_motion(const ag_graph *graph, const ag_sampling *it, const phases *at, size_t index,
                          ag_sample *sample) {
    const ag_motion_def *motion = &it->motions[index];
    if (motion->sync_phases != AG_NO_SYNC_PHASES) {
        const double *knots = ag_graph_sync_phases(graph) + motion->sync_phases, phase = phase_at(knots, &at->now);
        const double moved = (at->now.cycle - at->before.cycle) + (phase - phase_at(knots, &at->before));
        ag_write_sample(sample, it, index, it->node->sync_points_loop ? loop_phase(phase) : (float)phase, (float)moved);
    } else if (ag_graph_clips(graph)[motion->sample.clip].loop) {
        ag_write_sample(sample, it, index, loop_phase(it->to + (double)motion->offset), (float)it->moved);
    } else {
        ag_write_sample(sample, it, index, at->once, at->moved_once);
    }
}

ag_sample *ag_sample_assorted(const ag_graph *graph, const ag_sampling *it, ag_sample *samples) {
    const ag_node_def *node = it->node;
    const double once = ag_clamp(it->to, 0, 1);
    phases at = {.once = (float)once, .moved_once = (float)(once - ag_clamp(it->from, 0, 1))};
    if (node->sync_points.count) {
        at.now = ag_locate_in_sync_points(graph, node, it->to);
        at.before = ag_locate_in_sync_points(graph, node, node->sync_points_loop ? it->to - it->moved : it->from);
    }
    for (size_t i = 0; i < node->motions.count; i++)
        if (ag_motion_weight(&it->blend, i) > 0 && it->motions[i].kind == AG_MOTION_CLIP)
            sample_motion(graph, it, &at, i, samples++);
    return samples;
}

AG_INLINE void warp(const double *knots, const ag_sampling *it, uint32_t mask, const ag_sync_position *at, double moved,
                    ag_sample *sample) {
    const uint32_t index = ag_lowest_bit_or_zero(mask);
    knots += it->motions[index].sync_phases;
    const float phase = ag_phase_of(phase_at(knots, at), it->node->wraps, it->node->last_phase);
    ag_write_sample(sample, it, index, phase, (float)(moved * (knots[at->segment + 1] - knots[at->segment])));
}

/* The short way, for an update that stays between two marks. */
ag_sample *ag_sample_warped(const ag_graph *graph, const ag_sampling *it, ag_sample *samples) {
    const ag_sync_position at = ag_locate_in_sync_points(graph, it->node, it->to);
    const double moved = it->moved * ag_graph_sync_points(graph)[it->node->sync_points.first + at.segment].per_position;
    if (!(at.share - moved > 0 && at.share - moved < 1)) return ag_sample_assorted(graph, it, samples);
    uint32_t mask = it->blend.mask;
    do {
        const uint32_t second = mask & (mask - 1);
        warp(ag_graph_sync_phases(graph), it, mask, &at, moved, samples);
        warp(ag_graph_sync_phases(graph), it, second, &at, moved, samples + 1);
        samples += ag_count_pair(mask, second);
        mask = second & (second - 1);
    } while (mask);
    return samples;
}
