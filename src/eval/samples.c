/* The two samplers for nodes whose clips each have a phase of their own. */
#include "eval/samples.h"

/* Where the node is, for each kind of clip. */
typedef struct node_phases {
    float once, moved_once;       /* for clips that play once: the phase, and its change in this update */
    ag_sync_position now, before; /* for clips that follow the sync points */
} node_phases;

AG_INLINE double phase_at(const double *sync_phases, const ag_sync_position *at) {
    return sync_phases[at->segment] + at->share * (sync_phases[at->segment + 1] - sync_phases[at->segment]);
}

AG_INLINE float loop_phase(double position) { return ag_phase_of(position, 1, AG_LAST_LOOP_PHASE); }

static void sample_motion(const ag_graph *graph, const ag_sampling *sampling, const node_phases *at, size_t index,
                          ag_sample *sample) {
    const ag_motion_def *motion = &sampling->motions[index];
    if (motion->sync_phases != AG_NO_SYNC_PHASES) {
        const double *sync_phases = ag_graph_sync_phases(graph) + motion->sync_phases,
                     phase = phase_at(sync_phases, &at->now);
        const double moved = (at->now.cycle - at->before.cycle) + (phase - phase_at(sync_phases, &at->before));
        ag_write_sample(sample, sampling, index, sampling->choice->sync_points_loop ? loop_phase(phase) : (float)phase,
                        (float)moved);
    } else if (ag_sample_loops(graph, &motion->sample)) {
        ag_write_sample(sample, sampling, index, loop_phase(sampling->to + (double)motion->offset),
                        (float)sampling->moved);
    } else {
        ag_write_sample(sample, sampling, index, at->once, at->moved_once);
    }
}

ag_sample *ag_sample_general(const ag_graph *graph, const ag_sampling *sampling, ag_sample *samples) {
    const ag_choice_def *choice = sampling->choice;
    const double once = ag_clamp(sampling->to, 0, 1);
    node_phases at = {.once = (float)once, .moved_once = (float)(once - ag_clamp(sampling->from, 0, 1))};
    if (choice->sync_points.count) {
        at.now = ag_locate_in_sync_points(graph, choice, sampling->to);
        at.before = ag_locate_in_sync_points(
            graph, choice, choice->sync_points_loop ? sampling->to - sampling->moved : sampling->from);
    }
    for (size_t i = 0; i < choice->motions.count; i++)
        if (ag_motion_weight(&sampling->blend, i) > 0 && sampling->motions[i].kind == AG_MOTION_CLIP)
            sample_motion(graph, sampling, &at, i, samples++);
    return samples;
}

/* Samples the lowest motion of `mask`. `moved` is a share of the segment. */
AG_INLINE void write_synced_sample(const double *sync_phases, const ag_sampling *sampling, uint32_t mask,
                                   const ag_sync_position *at, double moved, ag_sample *sample) {
    const uint32_t index = ag_lowest_bit_or_zero(mask);
    sync_phases += sampling->motions[index].sync_phases;
    const float phase = ag_phase_of(phase_at(sync_phases, at), sampling->choice->wraps, sampling->choice->last_phase);
    ag_write_sample(sample, sampling, index, phase,
                    (float)(moved * (sync_phases[at->segment + 1] - sync_phases[at->segment])));
}

/* This is quicker than the general sampler, as long as the update stays between two sync points. */
ag_sample *ag_sample_synced(const ag_graph *graph, const ag_sampling *sampling, ag_sample *samples) {
    const ag_sync_position at = ag_locate_in_sync_points(graph, sampling->choice, sampling->to);
    const double moved =
        sampling->moved * ag_graph_sync_points(graph)[sampling->choice->sync_points.first + at.segment].per_position;
    if (!(at.share - moved > 0 && at.share - moved < 1)) return ag_sample_general(graph, sampling, samples);
    uint32_t mask = sampling->blend.mask;
    do {
        const uint32_t second = mask & (mask - 1);
        write_synced_sample(ag_graph_sync_phases(graph), sampling, mask, &at, moved, samples);
        write_synced_sample(ag_graph_sync_phases(graph), sampling, second, &at, moved, samples + 1);
        samples += ag_count_pair(mask, second);
        mask = second & (second - 1);
    } while (mask);
    return samples;
}
