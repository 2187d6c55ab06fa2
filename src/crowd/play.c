/* Passes a call for one member on to its instance, and keeps the columns in step. */
#include "crowd/crowd.h"

/* NULL if there is no such member, which the instance's own call then refuses. */
static ag_instance *find_instance(const ag_crowd *crowd, size_t index) {
    return ag_has_range(crowd, index, 1) ? ag_instance_of(crowd, index) : NULL;
}

/* Games ask in every frame, so a request mostly only marks the member. One with an offset or a speed of its own also
 * forces the full path, which the columns must know. */
static ag_status note_request(ag_crowd *crowd, size_t index, ag_node node, ag_status status) {
    if (status) return status;
    ag_note_input(crowd, index);
    ag_instance *instance = ag_instance_of(crowd, index);
    ag_layer_instance *layer = ag_edit_layer(instance, ag_graph_nodes(crowd->graph)[node].layer);
    if (AG_LIKELY(!(layer->request & AG_REQUEST_TIMED))) return AG_OK;
    ag_store_member(crowd, index, instance);
    ag_force_full_path(layer); /* again, since storing may have dropped the playback that says so */
    ag_load_member(crowd, index);
    return AG_OK;
}

ag_status ag_crowd_play(ag_crowd *crowd, size_t index, ag_node node, const ag_play_options *options) {
    return note_request(crowd, index, node, ag_play(find_instance(crowd, index), node, options));
}

ag_status ag_crowd_play_clip(ag_crowd *crowd, size_t index, ag_node slot, ag_clip clip,
                             const ag_play_options *options) {
    return note_request(crowd, index, slot, ag_play_clip(find_instance(crowd, index), slot, clip, options));
}

ag_status ag_crowd_stop(ag_crowd *crowd, size_t index, ag_layer layer, float fade) {
    const ag_status status = ag_stop(find_instance(crowd, index), layer, fade);
    if (!status) ag_note_input(crowd, index);
    return status;
}

ag_status ag_crowd_set_variant(ag_crowd *crowd, size_t index, ag_variant variant, float fade) {
    ag_instance *instance = find_instance(crowd, index);
    const bool may_change = instance && variant != ag_get_variant(instance);
    if (may_change) ag_store_member(crowd, index, instance);
    const ag_status status = ag_set_variant(instance, variant, fade);
    if (may_change && !status) ag_load_member(crowd, index);
    return status;
}

ag_status ag_crowd_set_seed(ag_crowd *crowd, size_t index, uint32_t seed) {
    ag_instance *instance = find_instance(crowd, index);
    if (!instance) return AG_ERROR_ARGUMENT;
    ag_store_member(crowd, index, instance);
    ag_set_seed(instance, seed);
    ag_load_member(crowd, index);
    return AG_OK;
}

/* The columns spare the member's instance, unless that is due for the general path: they may then lack playbacks. */
static ag_node current_node_in(const ag_crowd *crowd, size_t member, ag_layer layer) {
    const ag_layer_columns *columns = &ag_batch_of(crowd, member).tile->layers[layer];
    const uint32_t lane = ag_lane_of(member);
    if (columns->traits[lane] & AG_LAYER_TRAIT_GENERAL) return ag_current_node(ag_instance_of(crowd, member), layer);
    const ag_playback_columns *current = columns->playbacks;
    while (!(current->traits[lane] & AG_TRAIT_CURRENT)) current++;
    return ag_graph_choices(crowd->graph)[current->traits[lane] & AG_TRAIT_CHOICE].node;
}

ag_status ag_crowd_current_nodes(const ag_crowd *crowd, ag_layer layer, size_t first, size_t count, ag_node *nodes) {
    if (!ag_has_range(crowd, first, count) || (count && !nodes)) return AG_ERROR_ARGUMENT;
    if (layer >= crowd->graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    for (size_t i = 0; i < count; i++) nodes[i] = current_node_in(crowd, first + i, layer);
    return AG_OK;
}
