/* Shows a debug tool the variables and playbacks of an instance. */
#include "base/float_mode.h"
#include "eval/playback.h"

ag_status ag_get_variable(const ag_instance *instance, ag_variable variable, ag_variable_state *state) {
    if (!instance || !state) return AG_ERROR_ARGUMENT;
    if (variable >= ag_variable_count(instance->of.graph)) return AG_ERROR_UNKNOWN_ID;
    const ag_variable_def *def = ag_variable_at(instance->of.graph, variable);
    const ag_float_mode host = ag_enter_float_mode();
    state->value = ag_cell_number(def, instance->cells[def->cell]);
    state->target = def->type == AG_TYPE_FLOAT ? ag_cell_number(def, instance->cells[def->set_cell]) : state->value;
    ag_leave_float_mode(host);
    return AG_OK;
}

ag_status ag_get_playback(const ag_instance *instance, ag_layer layer, uint32_t index, ag_playback_state *state) {
    if (!instance || !state) return AG_ERROR_ARGUMENT;
    const ag_graph *graph = instance->of.graph;
    if (layer >= graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    const ag_layer_instance *stored = ag_read_layer(instance, layer);
    if (index >= (graph->shows_cuts ? 1U : stored->count)) return AG_ERROR_UNKNOWN_ID;
    if (graph->shows_cuts) index = stored->current;
    const ag_playback *playback = &stored->playbacks[index];
    const ag_choice_def *choice = &ag_graph_choices(graph)[playback->choice];
    const ag_node_def *node = &ag_graph_nodes(graph)[choice->node];
    const bool has_drawn =
        node->is_random && choice->slot_clip == AG_NO_ID && !(playback->flags & AG_PLAYBACK_UNSTARTED);
    const ag_float_mode host = ag_enter_float_mode();
    const float share = ag_shown_fade_share(graph, stored, stored->elapsed);
    *state = (ag_playback_state){.position = playback->position,
                                 .played = playback->played,
                                 .node = choice->node,
                                 .id = playback->id,
                                 .option = has_drawn ? choice->original - node->choices.first : AG_NONE,
                                 .slot_clip = ag_widen_id(choice->slot_clip),
                                 .speed = ag_playback_speed(playback),
                                 .weight = ag_weight_in_fade(playback, share, index == stored->current),
                                 .current = index == stored->current,
                                 .loops = choice->loops};
    ag_leave_float_mode(host);
    return AG_OK;
}
