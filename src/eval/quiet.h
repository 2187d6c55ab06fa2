/* An update in which nothing happens: no transition, no event, no fade's end. The last update in which something did
 * has left word of how long that lasts. Where this path is in doubt it hands over, so it only ever saves time. */
#ifndef AG_EVAL_QUIET_H
#define AG_EVAL_QUIET_H

#include "eval/run.h"
#include "eval/samples.h"

/* A playback's seat is its group times AG_GROUP_LANES, plus its lane. */
enum { AG_NO_SEAT = 0xFFFF };

/* One layer of one instance. */
typedef struct ag_quiet {
    ag_output *output;
    const ag_graph *graph;
    ag_instance *instance;
    ag_layer_now *layer;
    const uint16_t *seats; /* of its playbacks; NULL outside a batch */
    uint32_t index;
    double dt;
} ag_quiet;

/* quiet.c. Whether nothing comes of a request, or of the variables in `dirty` having changed. */
bool ag_stays_put(const ag_instance *instance, ag_layer_now *layer, uint32_t index, uint32_t dirty);
/* Returns the end of the samples that it wrote, or NULL, with nothing changed, if the update is not quiet. */
ag_sample *ag_fade_quietly(const ag_quiet *it, ag_sample *samples);

AG_INLINE ag_blend ag_quiet_blend(const ag_quiet *it, const ag_node_def *node, uint32_t playback) {
    if (it->seats && node->trees.count && AG_LIKELY(it->seats[playback] != AG_NO_SEAT)) {
        const ag_group *group = &it->output->groups[it->seats[playback] / AG_GROUP_LANES];
        const uint32_t lane = it->seats[playback] % AG_GROUP_LANES;
        return (ag_blend){group->weights + lane, AG_GROUP_LANES, (uint32_t)(int32_t)group->masks[lane],
                          group->frequencies[lane]};
    }
    return ag_blend_node(it->output, node, it->instance->slots, it->output->runs[it->index].tracks[playback].room);
}

/* Readies a playback's sampling, and returns whether it can simply move on. */
AG_INLINE bool ag_is_calm(const ag_quiet *it, uint32_t index, ag_sampling *sampling) {
    const ag_playback *playback = &it->layer->playbacks[index];
    sampling->node = &ag_graph_nodes(it->graph)[playback->node];
    sampling->blend = ag_quiet_blend(it, sampling->node, index);
    const double rate = ag_rate_of(sampling->node, it->instance->slots, sampling->blend.frequency);
    sampling->step = rate * it->dt;
    const unsigned state =
        (unsigned)(rate < 0) * AG_BACKWARD + (unsigned)(sampling->blend.frequency <= 0) * AG_NO_CYCLE;
    const unsigned change = (state ^ playback->flags) & (AG_BACKWARD | AG_NO_CYCLE);
    if (AG_UNLIKELY(change) && (change != AG_BACKWARD || rate != 0)) return false;
    return playback->played + fabs(rate) * (it->dt + AG_QUIET_MARGIN) < (double)playback->wake;
}

AG_INLINE void ag_move_on(const ag_quiet *it, ag_playback *playback, ag_sampling *sampling) {
    sampling->from = playback->position;
    ag_advance(playback, sampling->node, sampling->step);
    sampling->to = playback->position;
    sampling->id = playback->id;
    sampling->layer_weight = ag_layer_weight(&ag_graph_layers(it->graph)[it->index], it->instance->slots);
}

AG_INLINE ag_sample *ag_update_quietly(const ag_quiet *it, uint32_t dirty, ag_sample *samples) {
    ag_layer_now *layer = it->layer;
    if (dirty | layer->request) {
        const uint32_t watched = dirty & ag_graph_nodes(it->graph)[ag_current_of(layer)].watch;
        if ((watched | layer->request | layer->doubts) && !ag_stays_put(it->instance, layer, it->index, dirty))
            return NULL;
    }
    if (layer->duration > 0) {
        const ag_quiet copy = *it; /* so that the common case can keep its own in registers */
        return ag_fade_quietly(&copy, samples);
    }
    ag_sampling sampling;
    if (AG_UNLIKELY(!ag_is_calm(it, 0, &sampling))) return NULL;
    ag_move_on(it, layer->playbacks, &sampling);
    sampling.weight = 1;
    return ag_sample_playback(it->graph, &sampling, samples);
}

/* All of an instance's update that comes after damping. `ends` is its own. */
AG_INLINE void ag_update_instance(ag_output *output, ag_instance *instance, double dt, const uint16_t *seats,
                                  ag_ends *ends) {
    const ag_graph *graph = output->graph;
    const uint32_t dirty = instance->dirty;
    instance->dirty = 0;
    ends->events = ends[-1].events;
    ends->steps = ends[-1].steps;
    ends->overflow = 0;
    ag_sample *samples = output->samples + ends[-1].samples;
    ag_quiet it = {output, graph, instance, (void *)((char *)instance + graph->layers_offset), seats, 0, dt};
    do {
        ag_sample *end = ag_update_quietly(&it, dirty, samples);
        if (AG_UNLIKELY(!end)) break;
        samples = end;
        it.layer = (void *)((char *)it.layer + graph->layer_size);
        if (seats) it.seats += AG_MAX_PLAYBACKS;
    } while (++it.index < graph->layers.count);
    ends->samples = (uint32_t)(samples - output->samples);
    if (AG_UNLIKELY(it.index < graph->layers.count))
        ag_run_layers(instance, it.index, dt, output, ends);
    else if (AG_UNLIKELY(instance->has_triggers))
        ag_age_triggers(instance, dt);
}

#endif
