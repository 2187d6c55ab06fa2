/* The fast path, for a layer in which nothing happens in this update: no transition, no event and no end of a fade. It
 * only moves the playbacks on and samples them.
 *
 * It knows that nothing happens from what the full path left behind (end_update.c): each playback's `next_event_at`,
 * and the layer's masks. If those do not rule everything out, it changes nothing and hands the layer to the full path.
 * So it never changes a result, and only saves time. */
#ifndef AG_EVAL_FAST_PATH_H
#define AG_EVAL_FAST_PATH_H

#include "eval/layer_update.h"
#include "eval/samples.h"
#include "eval/update.h"

/* Nothing may happen for this long after the update either. It is more than AG_LATE_END_SECONDS. */
#define AG_FAST_PATH_MARGIN_SECONDS 2e-5

/* What one call keeps at hand. As a local variable, it need not be read from memory again after every store. */
typedef struct ag_fast_path {
    ag_output *output;
    const ag_graph *graph;
    const ag_node_def *nodes;
    const ag_motion_def *motions;
    const ag_group *groups;
    ag_sample *samples; /* the next to be written */
    bool is_batched;    /* a batch has already blended the trees, into `groups` */
    bool has_no_trees;  /* true only where the caller knows that; the compiler then drops the blending */
} ag_fast_path;

AG_INLINE ag_fast_path ag_begin_fast_path(ag_output *output, bool is_batched, bool has_no_trees) {
    const ag_graph *graph = output->graph;
    return (ag_fast_path){output,          graph,      ag_graph_nodes(graph), ag_graph_motions(graph), output->groups,
                          output->samples, is_batched, has_no_trees};
}

/* One layer of one instance. */
typedef struct ag_fast_layer {
    ag_instance *instance;
    ag_layer_instance *layer;
    const uint16_t *batch_lanes; /* one for each of its playbacks; NULL outside a batch */
    uint32_t index;
    double dt;
} ag_fast_layer;

/* Whether the variables in `dirty` have left the conditions of all the layer's candidates as they were. */
bool ag_conditions_are_unchanged(const ag_instance *instance, const ag_layer_instance *layer, uint32_t index,
                                 uint32_t dirty);
/* Moves and samples all of a layer's playbacks. Returns the end of the samples that it wrote; or NULL, with nothing
 * changed, if the layer needs the full path. */
ag_sample *ag_try_to_advance_all(ag_output *output, const ag_fast_layer *fast, ag_sample *samples);

AG_INLINE ag_blend ag_batched_blend(const ag_fast_path *path, const ag_node_def *node, size_t batch_lane) {
    const ag_group *group = &path->groups[batch_lane / AG_GROUP_LANES];
    const size_t lane = batch_lane % AG_GROUP_LANES;
    return (ag_blend){group->weights + lane, AG_GROUP_LANES, (uint32_t)(int32_t)group->masks[lane] & node->clip_mask,
                      group->frequencies[lane] * node->frequency};
}

/* Whether a playback keeps its direction and stays short of its `next_event_at`. `sampling` comes with its node and its
 * blend, and gets `moved`. */
AG_INLINE bool ag_can_advance(const ag_fast_layer *fast, uint32_t index, ag_sampling *sampling) {
    enum { BOTH_FLAGS = AG_PLAYBACK_BACKWARD | AG_PLAYBACK_NO_CYCLE };
    static const double directions[BOTH_FLAGS + 1] = {[0] = 1, [AG_PLAYBACK_BACKWARD] = -1}; /* 0 without a cycle */
    const ag_playback *playback = &fast->layer->playbacks[index];
    const double rate = ag_rate_of(sampling->node, fast->instance->slots, sampling->blend.frequency);
    const double speed = rate * directions[playback->flags & BOTH_FLAGS];
    sampling->moved = rate * fast->dt;
    /* It may also stand still, as long as it has neither gained a cycle nor lost one. */
    if (!(speed > 0) && (rate != 0 || (sampling->blend.frequency > 0) != !(playback->flags & AG_PLAYBACK_NO_CYCLE)))
        return false;
    return AG_LIKELY(playback->played + speed * (fast->dt + AG_FAST_PATH_MARGIN_SECONDS) <
                     (double)playback->next_event_at);
}

/* Moves the playback, after ag_can_advance, and fills in all of `sampling` but its weight. */
AG_INLINE void ag_advance_fast(const ag_fast_path *path, const ag_fast_layer *fast, uint32_t index,
                               ag_sampling *sampling) {
    ag_playback *playback = &fast->layer->playbacks[index];
    sampling->from = playback->position;
    ag_advance(playback, sampling->node, sampling->moved);
    sampling->to = playback->position;
    sampling->moved = sampling->to - sampling->from;
    sampling->id = playback->id;
    sampling->motions = path->motions + sampling->node->motions.first;
    sampling->layer_weight = fast->index == AG_BASE_LAYER
                                 ? 1
                                 : ag_layer_weight(&ag_graph_layers(path->graph)[fast->index], fast->instance->slots);
}

/* Whether the layer's request does nothing, not even add a step to the trace. Games ask in every frame, and which of
 * the two cases applies is too hard to predict. So this uses `&` and `|`, which do not branch. */
AG_INLINE bool ag_request_is_idle(const ag_fast_path *path, const ag_layer_instance *layer) {
    const uint32_t current = ag_current_node_of(layer), requested = layer->requested_node;
    const unsigned is_current = requested == current;
    const unsigned is_outranked = path->nodes[requested].priority < path->nodes[current].priority;
    const unsigned is_refused_silently = !(layer->request & AG_REQUEST_FORCE) && !path->output->max_trace;
    return (is_current & !(layer->request & AG_REQUEST_RESTART)) | (is_outranked & is_refused_silently);
}

/* Returns what ag_try_to_advance_all does. The common case, one playback that time moves, is written out here. */
AG_INLINE ag_sample *ag_try_fast_path(const ag_fast_path *path, const ag_fast_layer *fast, uint32_t dirty,
                                      ag_sample *samples) {
    ag_layer_instance *layer = fast->layer;
    if (AG_UNLIKELY(dirty & layer->dirty_mask)) {
        if (layer->request && !ag_request_is_idle(path, layer)) return NULL;
        if (dirty & layer->dirty_mask & ~AG_DIRTY_REQUEST &&
            !ag_conditions_are_unchanged(fast->instance, layer, fast->index, dirty))
            return NULL;
    }
    if (AG_UNLIKELY(layer->is_fading_or_driven || (path->is_batched && fast->batch_lanes[0] == AG_NO_BATCH_LANE))) {
        const ag_fast_layer copy = *fast; /* if the original's address were passed, it could not stay in registers */
        return ag_try_to_advance_all(path->output, &copy, samples);
    }
    ag_sampling sampling = {.node = &path->nodes[layer->playbacks[0].node], .weight = 1};
    sampling.blend = path->has_no_trees ? ag_blend_without_trees(sampling.node)
                     : path->is_batched ? ag_batched_blend(path, sampling.node, fast->batch_lanes[0])
                                        : ag_blend_node(path->output, sampling.node, fast->instance->slots,
                                                        path->output->layer_updates[fast->index].playbacks[0].weights);
    if (!ag_can_advance(fast, 0, &sampling)) return NULL;
    ag_advance_fast(path, fast, 0, &sampling);
    if (path->has_no_trees && AG_LIKELY(sampling.node->sampler == AG_SAMPLER_IN_PHASE))
        return ag_sample_single_clip(&sampling, samples);
    return ag_sample_playback(path->graph, &sampling, samples);
}

/* All of an instance's update that comes after damping. Its layers take the fast path until one cannot. That one and
 * all later ones take the full path. `ends` is the instance's own. */
AG_INLINE void ag_update_layers(ag_fast_path *path, ag_instance *instance, double dt, const uint16_t *batch_lanes,
                                ag_result_ends *ends, uint32_t layer_count) {
    const uint32_t dirty = instance->dirty;
    instance->dirty = 0;
    ag_fast_layer fast = {instance, (void *)((char *)instance + path->graph->layers_offset), batch_lanes, 0, dt};
    do {
        ag_sample *end = ag_try_fast_path(path, &fast, dirty, path->samples);
        if (AG_UNLIKELY(!end)) break;
        path->samples = end;
        fast.layer->request = 0; /* an idle request lasts for one update */
        fast.layer = (void *)((char *)fast.layer + path->graph->layer_size);
        if (path->is_batched) fast.batch_lanes += AG_MAX_PLAYBACKS;
    } while (++fast.index < layer_count);
    *ends = (ag_result_ends){(uint32_t)(path->samples - path->output->samples), 0, ends[-1].events, ends[-1].steps};
    if (AG_UNLIKELY(fast.index < layer_count)) {
        ag_update_in_full(instance, fast.index, dt, path->output, ends);
        path->samples = path->output->samples + ends->samples;
    } else if (AG_UNLIKELY(instance->has_triggers)) {
        ag_age_triggers(instance, dt);
    }
}

#endif
