/* Tells the game where an instance is. */
#include "base/float_mode.h"
#include "eval/playback.h"

ag_status ag_get_layer(const ag_instance *instance, ag_layer layer, ag_layer_state *state) {
    if (!instance || !state) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_layer_instance *stored = ag_read_layer(instance, layer);
    const ag_playback *current = &stored->playbacks[stored->current];
    const ag_node_def *node = &ag_graph_nodes(graph)[ag_current_node_of(graph, stored)];
    const ag_float_mode host = ag_enter_float_mode();
    const bool fading = stored->duration > 0 && !graph->shows_cuts;
    *state = (ag_layer_state){.position = current->position,
                              .played = current->played,
                              .node = ag_current_node_of(graph, stored),
                              .sub_graph = ag_widen_id(node->parent),
                              .weight = ag_layer_weight(&ag_graph_layers(graph)[layer], instance->cells),
                              .fade_progress = fading ? (float)(stored->elapsed / stored->duration) : 1,
                              .playbacks = graph->shows_cuts ? 1 : stored->count,
                              .fading = fading,
                              .over = current->flags & AG_PLAYBACK_OVER,
                              .finished = node->kind == AG_NODE_EXIT};
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_node ag_current_node(const ag_instance *instance, ag_layer layer) {
    return layer < ag_layer_count(ag_instance_graph(instance))
               ? ag_current_node_of(instance->of.graph, ag_read_layer(instance, layer))
               : AG_NONE;
}

bool ag_is_in(const ag_instance *instance, ag_node node) {
    if (node >= ag_node_count(ag_instance_graph(instance))) return false;
    const ag_node_def *nodes = ag_graph_nodes(instance->of.graph);
    const uint32_t current = ag_current_node_of(instance->of.graph, ag_read_layer(instance, nodes[node].layer));
    return current == node || ag_contains_node(nodes, node, current);
}

bool ag_has_tag(const ag_instance *instance, ag_layer layer, ag_tag tag) {
    return ag_node_has_tag(ag_instance_graph(instance), ag_current_node(instance, layer), tag);
}

bool ag_is_window_open(const ag_instance *instance, ag_layer layer, ag_event_name name) {
    if (layer >= ag_layer_count(ag_instance_graph(instance))) return false;
    const ag_graph *graph = instance->of.graph;
    const ag_layer_instance *stored = ag_read_layer(instance, layer);
    for (uint32_t i = 0; i < stored->count; i++) {
        const ag_open_windows *open = ag_read_open_windows(graph, stored, i);
        for (uint32_t k = 0; k < open->count; k++)
            if (ag_graph_windows(graph)[open->windows[k]].name == name) return true;
    }
    return false;
}

static ag_window_state describe_window(const ag_graph *graph, const ag_playback *playback, uint32_t id) {
    const ag_window_def *window = &ag_graph_windows(graph)[id];
    const ag_clip_event *event = &ag_graph_clip_events(graph)[window->clip_event];
    return (ag_window_state){.name = ag_event_name_text(graph, window->name),
                             .text = ag_graph_text(graph, event->text),
                             .name_id = window->name,
                             .node = ag_graph_choices(graph)[playback->choice].node,
                             .playback = playback->id,
                             .clip = window->clip,
                             .value = event->value};
}

ag_status ag_get_window(const ag_instance *instance, ag_layer layer, uint32_t index, ag_window_state *state) {
    if (!instance || !state) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_layer_instance *stored = ag_read_layer(instance, layer);
    for (uint32_t i = 0; i < stored->count; i++) {
        const ag_open_windows *open = ag_read_open_windows(graph, stored, i);
        if (index < open->count) {
            *state = describe_window(graph, &stored->playbacks[i], open->windows[index]);
            return AG_OK;
        }
        index -= open->count;
    }
    return AG_ERROR_UNKNOWN_ID;
}
