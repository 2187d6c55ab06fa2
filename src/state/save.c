/* Writes an instance's state in the saved form: see format.h. */
#include "base/float_mode.h"
#include "eval/playback.h"
#include "state/bytes.h"
#include "state/format.h"
#include "state/names.h"
#include "state/records.h"

/* This tells 0 from -0, so that a part is left out only if it comes back with the same bits. */
static bool differs(double a, double b) {
    return (ag_double_bits){.number = a}.bits != (ag_double_bits){.number = b}.bits;
}

static void put_variant(ag_state_writer *out, const ag_graph *graph, uint32_t number) {
    ag_write_name(out, number ? ag_variant_name(graph, number - 1) : "");
}

static void put_instance(ag_state_writer *out, const ag_instance *instance) {
    const ag_instance_record record = ag_record_instance(instance);
    const ag_variant_fade *fade = &record.fade;
    ag_write_uint(out, record.next_playback, 4);
    ag_write_uint(out,
                  (record.seed ? AG_SAVED_SEED : 0U) | (record.variant_number ? AG_SAVED_VARIANT : 0U) |
                      (fade->count ? AG_SAVED_VARIANT_FADE : 0U),
                  1);
    if (record.seed) ag_write_uint(out, record.seed, 4);
    if (record.variant_number) put_variant(out, instance->of.graph, record.variant_number);
    if (!fade->count) return;
    ag_write_double(out, fade->elapsed);
    ag_write_double(out, fade->duration);
    ag_write_uint(out, fade->count, 1);
    for (uint32_t i = 0; i < fade->count; i++) {
        put_variant(out, instance->of.graph, fade->variant_numbers[i]);
        ag_write_float(out, fade->weights[i]);
    }
}

static void put_variable(ag_state_writer *out, const ag_instance *instance, ag_variable id) {
    const uint32_t type = ag_variable_at(instance->of.graph, id)->type;
    const ag_variable_record record = ag_record_variable(instance, id);
    ag_write_name(out, ag_variable_name(instance->of.graph, id));
    ag_write_uint(out, type, 1);
    ag_write_uint(out, record.value.bits, ag_is_numeric(type) ? 4 : 1);
    if (type == AG_TYPE_FLOAT) ag_write_float(out, record.target.number);
    if (type == AG_TYPE_TRIGGER) ag_write_double(out, record.left);
}

static void put_choice(ag_state_writer *out, ag_saved_choice choice) {
    ag_write_name(out, choice.path);
    ag_write_uint(out, choice.kind, 1);
    if (choice.kind == AG_SAVED_OWN_MOTION) return;
    ag_write_uint(out, choice.number, 4);
    ag_write_name(out, choice.clip);
}

static void put_request(ag_state_writer *out, const ag_graph *graph, const ag_request_record *request) {
    ag_write_uint(out, request->flags, 1);
    if (!request->flags) return;
    put_choice(out, ag_name_choice(graph, request->choice, false));
    ag_write_float(out, request->fade);
    if (!(request->flags & AG_REQUEST_TIMED)) return;
    ag_write_float(out, request->offset);
    ag_write_float(out, request->speed);
}

static void put_playback(ag_state_writer *out, const ag_instance *instance, const ag_playback_record *playback) {
    const ag_graph *graph = instance->of.graph;
    const ag_choice_def *choice =
        &ag_graph_choices(graph)[ag_choice_in_variant(graph, playback->choice, instance->variant_number)];
    const bool will_jump =
        ag_is_driven(choice) && differs(playback->position, ag_driven_position(graph, choice, instance->cells));
    const bool has_timer = differs(playback->timer.age, 0) || differs(playback->timer.away, 0);
    const bool has_speed = playback->speed != 1;
    put_choice(out, ag_name_choice(graph, playback->choice, !(playback->flags & AG_PLAYBACK_UNSTARTED)));
    ag_write_uint(out, playback->id, 4);
    ag_write_uint(out,
                  playback->flags | (has_timer ? AG_SAVED_OPACITY : 0U) | (will_jump ? AG_SAVED_JUMP : 0U) |
                      (has_speed ? AG_SAVED_SPEED : 0U),
                  1);
    ag_write_float(out, playback->weight);
    ag_write_double(out, playback->position);
    ag_write_double(out, playback->played);
    if (has_timer) ag_write_double(out, playback->timer.age);
    if (has_timer) ag_write_double(out, playback->timer.away);
    if (has_speed) ag_write_float(out, playback->speed);
}

/* Returns how many it wrote. A layer's nodes are consecutive, and only a graph with counters has random ones. */
static uint32_t put_last_options(ag_state_writer *out, const ag_instance *instance, ag_layer layer) {
    const ag_graph *graph = instance->of.graph;
    const ag_node_def *node = ag_graph_nodes(graph) + ag_graph_layers(graph)[layer].entry;
    const ag_node_def *const end = ag_graph_nodes(graph) + graph->nodes.count;
    uint32_t count = 0;
    for (; graph->counters_offset && node < end && node->layer == layer; node++) {
        const uint32_t last = node->last_option_cell == AG_NO_ID ? 0 : instance->cells[node->last_option_cell].bits;
        if (last) put_choice(out, ag_name_choice(graph, node->choices.first + last - 1, true));
        count += last > 0;
    }
    return count;
}

/* Returns how many it wrote. */
static uint32_t put_windows(ag_state_writer *out, const ag_graph *graph, const ag_layer_record *layer) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < layer->count + layer->dropped_count; index++) {
        const ag_playback_record *playback = &layer->playbacks[index];
        for (uint32_t i = 0; i < playback->window_count; i++, count++) {
            const ag_saved_window window = ag_name_window(graph, playback->windows[i]);
            ag_write_uint(out, index, 1);
            ag_write_uint(out, playback->id, 4);
            ag_write_uint(out, window.id, 4);
            ag_write_name(out, window.name);
            ag_write_name(out, window.clip);
            ag_write_uint(out, window.value.bits, 4);
            ag_write_uint(out, window.text_checksum, 4);
        }
    }
    return count;
}

static void put_layer_parts(ag_state_writer *out, const ag_instance *instance, ag_layer id,
                            const ag_layer_record *layer) {
    const bool has_counters = differs(layer->waited, 0) || layer->entries;
    const uint32_t options = put_last_options(&(ag_state_writer){0}, instance, id);
    const uint32_t windows = put_windows(&(ag_state_writer){0}, instance->of.graph, layer);
    ag_write_uint(out,
                  (has_counters ? AG_SAVED_COUNTERS : 0U) | (options ? AG_SAVED_LAST_OPTIONS : 0U) |
                      (windows ? AG_SAVED_WINDOWS : 0U),
                  1);
    if (has_counters) {
        ag_write_double(out, layer->waited);
        ag_write_uint(out, layer->entries, 4);
    }
    if (options) {
        ag_write_uint(out, options, 4);
        put_last_options(out, instance, id);
    }
    if (windows) {
        ag_write_uint(out, windows, 4);
        put_windows(out, instance->of.graph, layer);
    }
}

static void put_layer(ag_state_writer *out, const ag_instance *instance, ag_layer id) {
    ag_layer_record layer;
    ag_record_layer(instance, id, &layer);
    ag_write_name(out, ag_layer_name(instance->of.graph, id));
    put_request(out, instance->of.graph, &layer.request);
    ag_write_double(out, layer.elapsed);
    ag_write_double(out, layer.duration);
    ag_write_uint(out, layer.interruptible, 1);
    ag_write_uint(out, layer.smooth, 1);
    ag_write_uint(out, layer.current, 1);
    ag_write_uint(out, layer.count, 1);
    for (uint32_t i = 0; i < layer.count; i++) put_playback(out, instance, &layer.playbacks[i]);
    put_layer_parts(out, instance, id, &layer);
}

/* Returns the size of the whole. */
static size_t put_body(void *bytes, const ag_instance *instance) {
    const ag_graph *graph = instance->of.graph;
    const ag_float_mode host = ag_enter_float_mode();
    ag_state_writer out = {bytes, AG_STATE_HEADER_BYTES};
    put_instance(&out, instance);
    ag_write_uint(&out, graph->variables.count, 4);
    for (uint32_t i = 0; i < graph->variables.count; i++) put_variable(&out, instance, i);
    ag_write_uint(&out, graph->layers.count, 4);
    for (uint32_t i = 0; i < graph->layers.count; i++) put_layer(&out, instance, i);
    ag_leave_float_mode(host);
    return out.size;
}

ag_status ag_instance_save(const ag_instance *instance, void *buffer, size_t capacity, size_t *size) {
    if (!instance || !size || (!buffer && capacity)) return AG_ERROR_ARGUMENT;
    *size = put_body(NULL, instance);
    if (!buffer || *size > capacity) return AG_ERROR_NO_ROOM;
    put_body(buffer, instance);
    ag_write_state_header(buffer, *size, AG_STATE_MAGIC, AG_STATE_VERSION);
    return AG_OK;
}
