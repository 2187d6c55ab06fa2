/* Samples of nodes that have markers, both looping and other clips, or too many motions for a mask. */
#include "eval/samples.h"

typedef struct phases {
    float loop, once, moved_once;
    ag_between now, before;
} phases;

AG_INLINE double phase_at(const double *knots, const ag_between *at) {
    return knots[at->segment] + at->share * (knots[at->segment + 1] - knots[at->segment]);
}

AG_INLINE void sample_motion(const ag_graph *graph, const ag_sampling *it, const phases *at, size_t index,
                             ag_sample *sample) {
    const ag_motion_def *motion = &ag_graph_motions(graph)[it->node->motions.first + index];
    const float weight = it->blend.weights[index * it->blend.stride];
    if (motion->knots != AG_NONE) {
        const double *knots = ag_graph_knots(graph) + motion->knots, phase = phase_at(knots, &at->now);
        const double moved = (at->now.cycle - at->before.cycle) + (phase - phase_at(knots, &at->before));
        ag_write_sample(sample, it, motion, weight, it->node->marks_loop ? ag_loop_phase(phase) : (float)phase,
                        (float)moved);
    } else if (ag_graph_clips(graph)[motion->ids.clip].loop) {
        ag_write_sample(sample, it, motion, weight, at->loop, (float)it->step);
    } else {
        ag_write_sample(sample, it, motion, weight, at->once, at->moved_once);
    }
}

ag_sample *ag_sample_each(const ag_graph *graph, const ag_sampling *it, ag_sample *samples) {
    const ag_node_def *node = it->node;
    const double once = ag_clamp(it->to, 0, 1);
    phases at = {
        .loop = ag_loop_phase(it->to), .once = (float)once, .moved_once = (float)(once - ag_clamp(it->from, 0, 1))};
    if (node->marks.count) {
        at.now = ag_locate(graph, node, it->to);
        at.before = ag_locate(graph, node, node->marks_loop ? it->to - it->step : it->from);
    }
    if (node->motions.count <= AG_MASK_MOTIONS) {
        for (uint32_t mask = it->blend.mask; mask; mask &= mask - 1)
            sample_motion(graph, it, &at, ag_lowest_bit(mask), samples++);
        return samples;
    }
    for (uint32_t i = 1; i < node->motions.count; i++)
        if (it->blend.weights[i] > 0 && ag_graph_motions(graph)[node->motions.first + i].ids.clip != AG_NO_ID)
            sample_motion(graph, it, &at, i, samples++);
    return samples;
}
