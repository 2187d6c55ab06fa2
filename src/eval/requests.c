/* Stores the game's requests to play, for the next update to serve. Games ask in every frame, so this compares floats
 * by their bits, and needs no floating-point mode. */
#include "base/float_mode.h"
#include "eval/playback.h"

/* An integer that orders as the priority does. */
static int32_t priority_of(const ag_choice_def *choice) { return ag_rank_of(ag_bits_of(choice->priority)); }

static bool is_zero(float number) { return ag_bits_of(number) << 1 == 0; }

static bool has_valid_timing(const ag_play_options *options) {
    return (is_zero(options->offset) || ag_bits_of(options->offset) < ag_bits_of(1)) &&
           ag_is_finite(ag_bits_of(options->speed));
}

AG_NOINLINE static void store_timing(ag_layer_instance *layer, const ag_play_options *options) {
    const bool has_speed = !is_zero(options->speed) && ag_bits_of(options->speed) != ag_bits_of(1);
    if (is_zero(options->offset) && !has_speed) return;
    layer->request |= AG_REQUEST_TIMED;
    layer->requested_offset = is_zero(options->offset) ? 0 : options->offset;
    layer->requested_speed = has_speed ? options->speed : 1;
    ag_force_full_path(layer);
}

AG_INLINE ag_status request(ag_instance *instance, const ag_node_def *node, uint32_t choice,
                            const ag_play_options *options) {
    static const ag_play_options defaults = {0};
    if (!options) options = &defaults;
    const bool may_be_timed = ag_bits_of(options->offset) | ag_bits_of(options->speed);
    if (!ag_is_valid_seconds(options->fade) || (AG_UNLIKELY(may_be_timed) && !has_valid_timing(options)))
        return AG_ERROR_BAD_VALUE;
    const ag_choice_def *choices = ag_graph_choices(instance->of.graph);
    ag_layer_instance *layer = ag_edit_layer(instance, node->layer);
    if (layer->request && !options->force &&
        priority_of(&choices[choice]) < priority_of(&choices[layer->requested_choice]))
        return AG_OK;
    layer->request = (uint8_t)(AG_REQUESTED | (options->restart ? AG_REQUEST_RESTART : 0) |
                               (options->force ? AG_REQUEST_FORCE : 0) | (options->inertial ? AG_REQUEST_INERTIAL : 0));
    instance->dirty |= AG_DIRTY_REQUEST;
    layer->requested_choice = (uint16_t)choice;
    layer->requested_fade = options->fade;
    if (AG_UNLIKELY(may_be_timed)) store_timing(layer, options);
    return AG_OK;
}

ag_status ag_play(ag_instance *instance, ag_node node, const ag_play_options *options) {
    if (!instance) return AG_ERROR_ARGUMENT;
    if (node >= instance->of.graph->nodes.count) return AG_ERROR_UNKNOWN_ID;
    const ag_node_def *def = &ag_graph_nodes(instance->of.graph)[node];
    return def->is_playable ? request(instance, def, def->choices.first, options) : AG_ERROR_WRONG_TYPE;
}

ag_status ag_play_clip(ag_instance *instance, ag_node slot, ag_clip clip, const ag_play_options *options) {
    if (!instance) return AG_ERROR_ARGUMENT;
    if (slot >= instance->of.graph->nodes.count || clip >= instance->of.graph->clips.count) return AG_ERROR_UNKNOWN_ID;
    const ag_node_def *def = &ag_graph_nodes(instance->of.graph)[slot];
    return def->is_slot ? request(instance, def, def->slot_choices + clip, options) : AG_ERROR_WRONG_TYPE;
}

ag_status ag_stop(ag_instance *instance, ag_layer layer, float fade) {
    if (!instance) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_node_def *exit = &ag_graph_nodes(graph)[ag_graph_layers(graph)[layer].entry + AG_EXIT_AFTER_ENTRY];
    return request(instance, exit, exit->choices.first, &(ag_play_options){.fade = fade, .force = true});
}
