/* Creating and copying instances, asking them to play a node, and asking where they are. */
#include "base/float_mode.h"
#include "eval/playback.h"

#include <string.h>

size_t ag_instance_size(const ag_graph *graph) { return graph ? graph->instance_size : 0; }
const ag_graph *ag_instance_graph(const ag_instance *instance) { return instance ? instance->of.graph : NULL; }

ag_instance *ag_instance_init(void *memory, size_t size, const ag_graph *graph) {
    if (!memory || !graph || (uintptr_t)memory % AG_ALIGNMENT || size < graph->instance_size) return NULL;
    ag_instance *instance = memset(memory, 0, graph->instance_size);
    instance->of.graph = graph;
    memcpy(instance->slots, ag_graph_first_values(graph), graph->first_values.count * sizeof(ag_slot));
    for (uint32_t i = 0; i < graph->triggers.count; i++) {
        const ag_variable_def *trigger = ag_variable_at(graph, ag_graph_indices(graph)[graph->triggers.first + i]);
        if (instance->slots[trigger->slot].bits) ag_arm_trigger(instance, trigger, trigger->lifetime);
    }
    for (uint32_t i = 0; i < graph->layers.count; i++) {
        ag_layer_instance *layer = ag_edit_layer(instance, i);
        layer->count = 1;
        layer->playbacks[0] = (ag_playback){.weight = 1,
                                            .id = instance->next_playback++,
                                            .node = ag_graph_layers(graph)[i].entry,
                                            .flags = AG_PLAYBACK_UNSTARTED};
    }
    return instance;
}

ag_instance *ag_instance_create(const ag_graph *graph) {
    if (!graph) return NULL;
    ag_memory memory = ag_graph_memory(graph);
    void *block = ag_allocate(&memory, graph->instance_size);
    ag_instance *instance = ag_instance_init(block, graph->instance_size, graph);
    if (!instance) ag_release(&memory, block, graph->instance_size);
    return instance;
}

void ag_instance_destroy(ag_instance *instance) {
    if (!instance) return;
    const ag_memory memory = ag_graph_memory(instance->of.graph);
    ag_release(&memory, instance, instance->of.graph->instance_size);
}

ag_status ag_instance_copy(ag_instance *to, const ag_instance *from) {
    if (!to || !from) return AG_ERROR_ARGUMENT;
    if (to->of.graph != from->of.graph) return AG_ERROR_WRONG_GRAPH;
    if (to != from) memcpy(to, from, from->of.graph->instance_size);
    return AG_OK;
}

ag_status ag_instance_reset(ag_instance *instance) {
    if (!instance) return AG_ERROR_ARGUMENT;
    ag_instance_init(instance, instance->of.graph->instance_size, instance->of.graph);
    return AG_OK;
}

/* An integer that orders as the priority does, so that ag_play needs no floating-point mode. */
static int32_t priority_of(const ag_node_def *node) { return ag_rank_of(ag_bits_of(node->priority)); }

ag_status ag_play(ag_instance *instance, ag_node node, const ag_play_options *options) {
    static const ag_play_options defaults = {0};
    if (!options) options = &defaults;
    if (!instance) return AG_ERROR_ARGUMENT;
    if (node >= instance->of.graph->nodes.count) return AG_ERROR_UNKNOWN_ID;
    const ag_node_def *nodes = ag_graph_nodes(instance->of.graph);
    if (nodes[node].kind != AG_NODE_PLAIN) return AG_ERROR_WRONG_TYPE;
    if (!ag_is_valid_seconds(options->fade)) return AG_ERROR_BAD_VALUE;
    ag_layer_instance *layer = ag_edit_layer(instance, nodes[node].layer);
    if (layer->request && !options->force && priority_of(&nodes[node]) < priority_of(&nodes[layer->requested_node]))
        return AG_OK;
    layer->request = (uint8_t)(AG_REQUESTED | (options->restart ? AG_REQUEST_RESTART : 0) |
                               (options->force ? AG_REQUEST_FORCE : 0) | (options->inertial ? AG_REQUEST_INERTIAL : 0));
    instance->dirty |= AG_DIRTY_REQUEST;
    layer->requested_node = (uint16_t)node;
    layer->requested_fade = options->fade;
    return AG_OK;
}

ag_status ag_get_layer(const ag_instance *instance, ag_layer layer, ag_layer_state *state) {
    if (!instance || !state) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_layer_instance *stored = ag_read_layer(instance, layer);
    const ag_playback *current = &stored->playbacks[stored->current];
    const ag_node_def *node = &ag_graph_nodes(graph)[current->node];
    const ag_float_mode host = ag_enter_float_mode();
    const bool fading = stored->duration > 0 && !graph->shows_cuts;
    *state = (ag_layer_state){.position = current->position,
                              .played = current->played,
                              .node = current->node,
                              .sub_graph = ag_widen_id(node->parent),
                              .weight = ag_layer_weight(&ag_graph_layers(graph)[layer], instance->slots),
                              .fade_progress = fading ? (float)(stored->elapsed / stored->duration) : 1,
                              .playbacks = graph->shows_cuts ? 1 : stored->count,
                              .fading = fading,
                              .over = current->flags & AG_PLAYBACK_OVER,
                              .finished = node->kind == AG_NODE_EXIT};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_node ag_current_node(const ag_instance *instance, ag_layer layer) {
    return layer < ag_layer_count(ag_instance_graph(instance)) ? ag_current_node_of(ag_read_layer(instance, layer))
                                                               : AG_NONE;
}

bool ag_is_in(const ag_instance *instance, ag_node node) {
    if (node >= ag_node_count(ag_instance_graph(instance))) return false;
    const ag_node_def *nodes = ag_graph_nodes(instance->of.graph);
    const uint32_t current = ag_current_node_of(ag_read_layer(instance, nodes[node].layer));
    return current == node || ag_contains_node(nodes, node, current);
}

bool ag_has_tag(const ag_instance *instance, ag_layer layer, ag_tag tag) {
    return ag_node_has_tag(ag_instance_graph(instance), ag_current_node(instance, layer), tag);
}
