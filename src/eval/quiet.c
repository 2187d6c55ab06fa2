#include "eval/quiet.h"

#include "eval/condition.h"

bool ag_stays_put(const ag_instance *instance, const ag_layer_instance *layer, uint32_t index, uint32_t dirty) {
    const ag_graph *graph = instance->of.graph;
    if (dirty & layer->recheck_mask) return false;
    ag_candidate_iterator sweep = {graph, &ag_graph_nodes(graph)[ag_current_node_of(layer)], 0};
    if (!(dirty & sweep.node->dirty_mask)) return true;
    uint32_t bit = 1;
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&sweep)); bit <<= 1) {
        if (transition->dirty_mask & dirty &&
            ag_condition_holds(graph, transition, instance->slots, index) != ((layer->condition_bits & bit) != 0))
            return false;
    }
    return true;
}

static ag_blend find_blend(const ag_quiet *it, const ag_quiet_layer *layer, const ag_node_def *node, uint32_t index) {
    if (layer->seats && layer->seats[index] != AG_NO_SEAT) return ag_seated_blend(it, node, layer->seats[index]);
    return ag_blend_node(it->output, node, layer->instance->slots,
                         it->output->layer_updates[layer->index].playbacks[index].room);
}

static bool may_jump_over_cues(const ag_quiet *it, const ag_quiet_layer *layer, const ag_playback *playback) {
    const ag_node_def *node = &it->nodes[playback->node];
    return ag_is_driven(node) && node->node_events.count &&
           playback->position != ag_driven_position(it->graph, node, layer->instance->slots);
}

static void drive(const ag_quiet *it, const ag_quiet_layer *layer, ag_playback *playback, ag_sampling *sampling) {
    playback->position = sampling->to = ag_driven_position(it->graph, sampling->node, layer->instance->slots);
    sampling->moved = sampling->to - sampling->from;
}

ag_sample *ag_update_any_quietly(ag_output *output, const ag_quiet_layer *layer, ag_sample *samples) {
    const ag_quiet it = ag_start_quiet(output, layer->seats != NULL, false);
    ag_layer_instance *now = layer->now;
    const bool fading = now->duration > 0;
    if (fading && !(now->elapsed + layer->dt + AG_QUIET_MARGIN < now->duration)) return NULL;
    const uint32_t count = now->count;
    ag_sampling samplings[AG_MAX_PLAYBACKS];
    for (uint32_t i = 0; i < count; i++) {
        samplings[i].node = &it.nodes[now->playbacks[i].node];
        samplings[i].blend = find_blend(&it, layer, samplings[i].node, i);
        if (!ag_is_calm(layer, i, &samplings[i]) || may_jump_over_cues(&it, layer, &now->playbacks[i])) return NULL;
    }
    if (fading) now->elapsed += layer->dt;
    const float faded = ag_shown_fade_share(it.graph, now, now->elapsed);
    for (uint32_t i = 0; i < count; i++) {
        ag_move_on(&it, layer, i, &samplings[i]);
        if (ag_is_driven(samplings[i].node)) drive(&it, layer, &now->playbacks[i], &samplings[i]);
        samplings[i].weight = ag_weight_in_fade(&now->playbacks[i], faded, i == now->current);
        if (samplings[i].weight > 0) samples = ag_sample_playback(it.graph, &samplings[i], samples);
    }
    return samples;
}
