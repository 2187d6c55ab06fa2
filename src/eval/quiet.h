/* An update in which nothing happens: no transition, no event, no fade's end. The last update in which something did
 * has left word of how long that lasts. Where this path is in doubt it hands over, so it only ever saves time. */
#ifndef AG_EVAL_QUIET_H
#define AG_EVAL_QUIET_H

#include "eval/run.h"
#include "eval/samples.h"

/* What a call keeps at hand. In a local, it need not be read again after every store. */
typedef struct ag_quiet {
    ag_output *output;
    const ag_graph *graph;
    const ag_node_def *nodes;
    const ag_motion_def *motions;
    const ag_group *groups;
    ag_sample *samples; /* the next to be written */
    bool seated;        /* a batch has blended the trees */
    bool treeless;      /* the graph is known to have none */
} ag_quiet;

AG_INLINE ag_quiet ag_start_quiet(ag_output *output, bool seated, bool treeless) {
    const ag_graph *graph = output->graph;
    return (ag_quiet){output, graph,   ag_graph_nodes(graph), ag_graph_motions(graph), output->groups, output->samples,
                      seated, treeless};
}

/* One layer of one instance. */
typedef struct ag_quiet_layer {
    ag_instance *instance;
    ag_layer_instance *now;
    const uint16_t *seats; /* of its playbacks; NULL unless they are seated */
    uint32_t index;
    double dt;
} ag_quiet_layer;

/* quiet.c. Whether nothing comes of the variables in `dirty` having changed. */
bool ag_stays_put(const ag_instance *instance, const ag_layer_instance *layer, uint32_t index, uint32_t dirty);
/* Returns the end of the samples that it wrote, or NULL, with nothing changed, if the update is not quiet. */
ag_sample *ag_update_any_quietly(ag_output *output, const ag_quiet_layer *layer, ag_sample *samples);

AG_INLINE ag_blend ag_seated_blend(const ag_quiet *it, const ag_node_def *node, size_t seat) {
    const ag_group *group = &it->groups[seat / AG_GROUP_LANES];
    const size_t lane = seat % AG_GROUP_LANES;
    return (ag_blend){group->weights + lane, AG_GROUP_LANES, (uint32_t)(int32_t)group->masks[lane] & node->clip_mask,
                      group->frequencies[lane] * node->frequency};
}

/* Given a playback's node and blend, puts its step in `moved`. Returns whether it can simply move on. */
AG_INLINE bool ag_is_calm(const ag_quiet_layer *layer, uint32_t index, ag_sampling *sampling) {
    static const double directions[(AG_PLAYBACK_BACKWARD | AG_PLAYBACK_NO_CYCLE) + 1] = {
        [0] = 1, [AG_PLAYBACK_BACKWARD] = -1};
    const ag_playback *playback = &layer->now->playbacks[index];
    const double rate = ag_rate_of(sampling->node, layer->instance->slots, sampling->blend.frequency);
    const double speed = rate * directions[playback->flags & (AG_PLAYBACK_BACKWARD | AG_PLAYBACK_NO_CYCLE)];
    sampling->moved = rate * layer->dt;
    if (!(speed > 0) && (rate != 0 || (sampling->blend.frequency > 0) != !(playback->flags & AG_PLAYBACK_NO_CYCLE)))
        return false;
    return AG_LIKELY(playback->played + speed * (layer->dt + AG_QUIET_MARGIN) < (double)playback->next_event_at);
}

AG_INLINE void ag_move_on(const ag_quiet *it, const ag_quiet_layer *layer, uint32_t index, ag_sampling *sampling) {
    ag_playback *playback = &layer->now->playbacks[index];
    sampling->from = playback->position;
    ag_advance(playback, sampling->node, sampling->moved);
    sampling->to = playback->position;
    sampling->moved = sampling->to - sampling->from;
    sampling->id = playback->id;
    sampling->motions = it->motions + sampling->node->motions.first;
    sampling->layer_weight = layer->index == AG_BASE_LAYER
                                 ? 1
                                 : ag_layer_weight(&ag_graph_layers(it->graph)[layer->index], layer->instance->slots);
}

/* Whether nothing comes of the request, not even a step of the trace. A game may ask in every frame, and whether for
 * the current node or in vain is too hard to predict for a branch. */
AG_INLINE bool ag_request_is_idle(const ag_quiet *it, const ag_layer_instance *now) {
    const uint32_t current = ag_current_node_of(now), asked = now->requested_node;
    const unsigned same = asked == current, lower = it->nodes[asked].priority < it->nodes[current].priority;
    const unsigned refusable = !(now->request & AG_REQUEST_FORCE) && !it->output->max_trace;
    return (same & !(now->request & AG_REQUEST_RESTART)) | (lower & refusable);
}

/* As ag_update_any_quietly, with a short way for a layer that has one playback. */
AG_INLINE ag_sample *ag_update_quietly(const ag_quiet *it, const ag_quiet_layer *layer, uint32_t dirty,
                                       ag_sample *samples) {
    ag_layer_instance *now = layer->now;
    if (AG_UNLIKELY(dirty & now->dirty_mask)) {
        if (now->request && !ag_request_is_idle(it, now)) return NULL;
        if (dirty & now->dirty_mask & ~AG_DIRTY_REQUEST && !ag_stays_put(layer->instance, now, layer->index, dirty))
            return NULL;
    }
    if (AG_UNLIKELY(now->is_fading_or_driven || (it->seated && layer->seats[0] == AG_NO_SEAT))) {
        const ag_quiet_layer copy = *layer; /* so that the common case can keep its own in registers */
        return ag_update_any_quietly(it->output, &copy, samples);
    }
    ag_sampling sampling = {.node = &it->nodes[now->playbacks[0].node], .weight = 1};
    sampling.blend = it->treeless ? ag_lone_blend(sampling.node)
                     : it->seated ? ag_seated_blend(it, sampling.node, layer->seats[0])
                                  : ag_blend_node(it->output, sampling.node, layer->instance->slots,
                                                  it->output->layer_updates[layer->index].playbacks[0].room);
    if (!ag_is_calm(layer, 0, &sampling)) return NULL;
    ag_move_on(it, layer, 0, &sampling);
    if (it->treeless && AG_LIKELY(sampling.node->sampler == AG_SAMPLER_IN_PHASE))
        return ag_sample_lone_clip(&sampling, samples);
    return ag_sample_playback(it->graph, &sampling, samples);
}

/* All of an instance's update that comes after damping. `ends` is its own, and `layers` is the graph's count. */
AG_INLINE void ag_update_instance(ag_quiet *it, ag_instance *instance, double dt, const uint16_t *seats,
                                  ag_result_ends *ends, uint32_t layers) {
    const uint32_t dirty = instance->dirty;
    instance->dirty = 0;
    ag_quiet_layer layer = {instance, (void *)((char *)instance + it->graph->layers_offset), seats, 0, dt};
    do {
        ag_sample *end = ag_update_quietly(it, &layer, dirty, it->samples);
        if (AG_UNLIKELY(!end)) break;
        it->samples = end;
        layer.now->request = 0; /* no `next` came for it to take the place of */
        layer.now = (void *)((char *)layer.now + it->graph->layer_size);
        if (it->seated) layer.seats += AG_MAX_PLAYBACKS;
    } while (++layer.index < layers);
    *ends = (ag_result_ends){(uint32_t)(it->samples - it->output->samples), 0, ends[-1].events, ends[-1].steps};
    if (AG_UNLIKELY(layer.index < layers)) {
        ag_run_layers(instance, layer.index, dt, it->output, ends);
        it->samples = it->output->samples + ends->samples;
    } else if (AG_UNLIKELY(instance->has_triggers)) {
        ag_age_triggers(instance, dt);
    }
}

#endif
