/* Takes the records from an instance, and puts them into one. */
#include "state/records.h"

#include "eval/variables.h"

#include <string.h>

ag_instance_record ag_record_instance(const ag_instance *instance) {
    const ag_variant_fade *fade = ag_read_variant_fade(instance);
    return (ag_instance_record){instance->next_playback, instance->seed, instance->variant_number,
                                fade ? *fade : (ag_variant_fade){0}};
}

void ag_put_instance(ag_instance *instance, const ag_instance_record *record) {
    ag_variant_fade *fade = ag_edit_variant_fade(instance);
    instance->next_playback = record->next_playback;
    instance->seed = record->seed;
    instance->variant_number = (uint16_t)record->variant_number;
    if (fade) *fade = record->fade;
}

/* ---- Variables ---- */

ag_variable_record ag_record_variable(const ag_instance *instance, ag_variable id) {
    const ag_variable_def *variable = ag_variable_at(instance->of.graph, id);
    ag_variable_record record = {.value = instance->cells[variable->cell]};
    if (variable->type == AG_TYPE_FLOAT) record.target = instance->cells[variable->set_cell];
    if (variable->type == AG_TYPE_TRIGGER && record.value.bits) record.left = ag_trigger_left(instance, variable);
    return record;
}

void ag_put_variable(ag_instance *instance, ag_variable id, const ag_variable_record *record) {
    const ag_variable_def *variable = ag_variable_at(instance->of.graph, id);
    instance->cells[variable->cell] = record->value;
    if (variable->type == AG_TYPE_FLOAT) instance->cells[variable->set_cell] = record->target;
    if (variable->type == AG_TYPE_INT) ag_set_int(instance, id, record->value.whole);
    if (variable->type == AG_TYPE_TRIGGER && record->value.bits) ag_arm_trigger(instance, variable, record->left);
}

/* ---- Layers ---- */

static ag_request_record record_request(const ag_layer_instance *layer) {
    if (!layer->request) return (ag_request_record){0};
    const bool is_timed = layer->request & AG_REQUEST_TIMED;
    return (ag_request_record){layer->request, layer->requested_choice, layer->requested_fade,
                               is_timed ? layer->requested_offset : 0, is_timed ? layer->requested_speed : 0};
}

static void put_request(ag_instance *instance, ag_layer_instance *layer, const ag_request_record *request) {
    if (!request->flags) return;
    instance->dirty |= AG_DIRTY_REQUEST;
    layer->request = (uint8_t)request->flags;
    layer->requested_choice = (uint16_t)request->choice;
    layer->requested_fade = request->fade;
    layer->requested_offset = request->offset;
    layer->requested_speed = request->speed;
}

static ag_playback_record record_playback(const ag_graph *graph, const ag_layer_instance *layer, uint32_t index) {
    const ag_playback *playback = &layer->playbacks[index];
    const ag_open_windows *open = ag_read_open_windows(graph, layer, index);
    return (ag_playback_record){.position = playback->position,
                                .played = playback->played,
                                .timer = ag_read_opacity_timer(graph, layer, index),
                                .weight = playback->weight,
                                .speed = ag_playback_speed(playback),
                                .id = playback->id,
                                .choice = ag_graph_choices(graph)[playback->choice].original,
                                .flags = playback->flags & AG_RECORDED_FLAGS,
                                .window_count = open->count,
                                .windows = open->windows};
}

static void put_playback(const ag_instance *instance, ag_layer_instance *layer, const ag_playback_record *record) {
    const ag_graph *graph = instance->of.graph;
    ag_playback *playback = &layer->playbacks[layer->count];
    playback->position = record->position;
    playback->played = record->played;
    playback->weight = record->weight;
    playback->id = record->id;
    playback->choice = (uint16_t)ag_choice_in_variant(graph, record->choice, instance->variant_number);
    playback->flags = (uint8_t)record->flags;
    ag_set_playback_speed(playback, record->speed);
    ag_write_opacity_timer(graph, layer, layer->count++, record->timer);
}

void ag_put_dropped_playback(ag_instance *instance, ag_layer id, uint32_t playback_id) {
    const ag_graph *graph = instance->of.graph;
    const ag_node_def *entry = &ag_graph_nodes(graph)[ag_graph_layers(graph)[id].entry];
    ag_layer_instance *layer = ag_edit_layer(instance, id);
    AG_ASSERT(layer->count < graph->max_playbacks);
    layer->playbacks[layer->count++] =
        (ag_playback){.id = playback_id, .choice = (uint16_t)entry->choices.first, .flags = AG_PLAYBACK_DROPPED};
}

static void put_windows(const ag_graph *graph, ag_layer_instance *layer, uint32_t index,
                        const ag_playback_record *record) {
    if (!record->window_count) return;
    ag_open_windows *open = ag_edit_open_windows(graph, layer, index);
    open->count = record->window_count;
    memcpy(open->windows, record->windows, record->window_count * sizeof *record->windows);
}

void ag_record_layer(const ag_instance *instance, ag_layer id, ag_layer_record *record) {
    const ag_graph *graph = instance->of.graph;
    const ag_layer_instance *layer = ag_read_layer(instance, id);
    const ag_layer_counters counters = ag_read_counters(graph, layer);
    record->request = record_request(layer);
    record->elapsed = layer->elapsed;
    record->duration = layer->duration;
    record->waited = counters.waited;
    record->entries = counters.entries;
    record->interruptible = layer->interruptible;
    record->smooth = layer->smooth;
    record->current = layer->current;
    record->dropped_count = 0;
    for (uint32_t i = 0; i < layer->count; i++) {
        record->playbacks[i] = record_playback(graph, layer, i);
        record->dropped_count += (layer->playbacks[i].flags & AG_PLAYBACK_DROPPED) != 0;
    }
    record->count = layer->count - record->dropped_count;
}

void ag_put_layer(ag_instance *instance, ag_layer id, const ag_layer_record *record) {
    const ag_graph *graph = instance->of.graph;
    AG_ASSERT(ag_is_sound_layer(record));
    AG_ASSERT(ag_layer_fits(graph, id, instance->variant_number, record));
    ag_layer_instance *layer = memset(ag_edit_layer(instance, id), 0, graph->layer_size);
    ag_layer_counters *counters = ag_edit_counters(graph, layer);
    put_request(instance, layer, &record->request);
    layer->elapsed = record->elapsed;
    layer->duration = record->duration;
    layer->interruptible = (uint8_t)record->interruptible;
    layer->smooth = record->smooth;
    layer->current = (uint8_t)record->current;
    if (counters) counters->waited = record->waited;
    if (counters) counters->entries = record->entries;
    for (uint32_t i = 0; i < record->count + record->dropped_count; i++) {
        if (i < record->count)
            put_playback(instance, layer, &record->playbacks[i]);
        else
            ag_put_dropped_playback(instance, id, record->playbacks[i].id);
        put_windows(graph, layer, i, &record->playbacks[i]);
    }
}
