/* Writes an instance's state in the saved form: see format.h. */
#include "base/float_mode.h"
#include "eval/playback.h"
#include "state/format.h"
#include "state/names.h"
#include "state/records.h"

#include <string.h>

/* If `bytes` is NULL, it only counts the size. */
typedef struct writer {
    uint8_t *bytes;
    size_t size;
} writer;

static void put(writer *out, uint64_t bits, size_t size) {
    for (size_t i = 0; out->bytes && i < size; i++) out->bytes[out->size + i] = (uint8_t)(bits >> 8 * i);
    out->size += size;
}

static void put_float(writer *out, float number) { put(out, (ag_cell){.number = number}.bits, 4); }
static void put_double(writer *out, double number) { put(out, (ag_double_bits){.number = number}.bits, 8); }

/* This tells 0 from -0, so that a part is left out only if it comes back with the same bits. */
static bool differs(double a, double b) {
    return (ag_double_bits){.number = a}.bits != (ag_double_bits){.number = b}.bits;
}

static void put_name(writer *out, const char *name) {
    const size_t size = strlen(name) + 1;
    if (out->bytes) memcpy(out->bytes + out->size, name, size);
    out->size += size;
}

static void put_variant(writer *out, const ag_graph *graph, uint32_t number) {
    put_name(out, number ? ag_variant_name(graph, number - 1) : "");
}

static void put_instance(writer *out, const ag_instance *instance) {
    const ag_instance_record record = ag_record_instance(instance);
    const ag_variant_fade *fade = &record.fade;
    put(out, record.next_playback, 4);
    put(out,
        (record.seed ? AG_SAVED_SEED : 0U) | (record.variant_number ? AG_SAVED_VARIANT : 0U) |
            (fade->count ? AG_SAVED_VARIANT_FADE : 0U),
        1);
    if (record.seed) put(out, record.seed, 4);
    if (record.variant_number) put_variant(out, instance->of.graph, record.variant_number);
    if (!fade->count) return;
    put_double(out, fade->elapsed);
    put_double(out, fade->duration);
    put(out, fade->count, 1);
    for (uint32_t i = 0; i < fade->count; i++) {
        put_variant(out, instance->of.graph, fade->variant_numbers[i]);
        put_float(out, fade->weights[i]);
    }
}

static void put_variable(writer *out, const ag_instance *instance, ag_variable id) {
    const uint32_t type = ag_variable_at(instance->of.graph, id)->type;
    const ag_variable_record record = ag_record_variable(instance, id);
    put_name(out, ag_variable_name(instance->of.graph, id));
    put(out, type, 1);
    put(out, record.value.bits, ag_is_numeric(type) ? 4 : 1);
    if (type == AG_TYPE_FLOAT) put_float(out, record.target.number);
    if (type == AG_TYPE_TRIGGER) put_double(out, record.left);
}

static void put_choice(writer *out, ag_saved_choice choice) {
    put_name(out, choice.path);
    put(out, choice.kind, 1);
    if (choice.kind == AG_SAVED_OWN_MOTION) return;
    put(out, choice.number, 4);
    put_name(out, choice.clip);
}

static void put_request(writer *out, const ag_graph *graph, const ag_request_record *request) {
    put(out, request->flags, 1);
    if (!request->flags) return;
    put_choice(out, ag_name_choice(graph, request->choice, false));
    put_float(out, request->fade);
    if (!(request->flags & AG_REQUEST_TIMED)) return;
    put_float(out, request->offset);
    put_float(out, request->speed);
}

static void put_playback(writer *out, const ag_instance *instance, const ag_playback_record *playback) {
    const ag_graph *graph = instance->of.graph;
    const ag_choice_def *choice =
        &ag_graph_choices(graph)[ag_choice_in_variant(graph, playback->choice, instance->variant_number)];
    const bool will_jump =
        ag_is_driven(choice) && differs(playback->position, ag_driven_position(graph, choice, instance->cells));
    const bool has_timer = differs(playback->timer.age, 0) || differs(playback->timer.away, 0);
    const bool has_speed = playback->speed != 1;
    put_choice(out, ag_name_choice(graph, playback->choice, !(playback->flags & AG_PLAYBACK_UNSTARTED)));
    put(out, playback->id, 4);
    put(out,
        playback->flags | (has_timer ? AG_SAVED_OPACITY : 0U) | (will_jump ? AG_SAVED_JUMP : 0U) |
            (has_speed ? AG_SAVED_SPEED : 0U),
        1);
    put_float(out, playback->weight);
    put_double(out, playback->position);
    put_double(out, playback->played);
    if (has_timer) put_double(out, playback->timer.age);
    if (has_timer) put_double(out, playback->timer.away);
    if (has_speed) put_float(out, playback->speed);
}

/* Returns how many it wrote. A layer's nodes are consecutive, and only a graph with counters has random ones. */
static uint32_t put_last_options(writer *out, const ag_instance *instance, ag_layer layer) {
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
static uint32_t put_windows(writer *out, const ag_graph *graph, const ag_layer_record *layer) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < layer->count + layer->dropped_count; index++) {
        const ag_playback_record *playback = &layer->playbacks[index];
        for (uint32_t i = 0; i < playback->window_count; i++, count++) {
            const ag_saved_window window = ag_name_window(graph, playback->windows[i]);
            put(out, index, 1);
            put(out, playback->id, 4);
            put(out, window.id, 4);
            put_name(out, window.name);
            put_name(out, window.clip);
            put(out, window.value.bits, 4);
            put(out, window.text_checksum, 4);
        }
    }
    return count;
}

static void put_layer_parts(writer *out, const ag_instance *instance, ag_layer id, const ag_layer_record *layer) {
    const bool has_counters = differs(layer->waited, 0) || layer->entries;
    const uint32_t options = put_last_options(&(writer){0}, instance, id);
    const uint32_t windows = put_windows(&(writer){0}, instance->of.graph, layer);
    put(out,
        (has_counters ? AG_SAVED_COUNTERS : 0U) | (options ? AG_SAVED_LAST_OPTIONS : 0U) |
            (windows ? AG_SAVED_WINDOWS : 0U),
        1);
    if (has_counters) {
        put_double(out, layer->waited);
        put(out, layer->entries, 4);
    }
    if (options) {
        put(out, options, 4);
        put_last_options(out, instance, id);
    }
    if (windows) {
        put(out, windows, 4);
        put_windows(out, instance->of.graph, layer);
    }
}

static void put_layer(writer *out, const ag_instance *instance, ag_layer id) {
    ag_layer_record layer;
    ag_record_layer(instance, id, &layer);
    put_name(out, ag_layer_name(instance->of.graph, id));
    put_request(out, instance->of.graph, &layer.request);
    put_double(out, layer.elapsed);
    put_double(out, layer.duration);
    put(out, layer.interruptible, 1);
    put(out, layer.smooth, 1);
    put(out, layer.current, 1);
    put(out, layer.count, 1);
    for (uint32_t i = 0; i < layer.count; i++) put_playback(out, instance, &layer.playbacks[i]);
    put_layer_parts(out, instance, id, &layer);
}

/* Returns the size of the whole. */
static size_t put_body(void *bytes, const ag_instance *instance) {
    const ag_graph *graph = instance->of.graph;
    const ag_float_mode host = ag_enter_float_mode();
    writer out = {bytes, AG_STATE_HEADER_BYTES};
    put_instance(&out, instance);
    put(&out, graph->variables.count, 4);
    for (uint32_t i = 0; i < graph->variables.count; i++) put_variable(&out, instance, i);
    put(&out, graph->layers.count, 4);
    for (uint32_t i = 0; i < graph->layers.count; i++) put_layer(&out, instance, i);
    ag_leave_float_mode(host);
    return out.size;
}

ag_status ag_instance_save(const ag_instance *instance, void *buffer, size_t capacity, size_t *size) {
    if (!instance || !size || (!buffer && capacity)) return AG_ERROR_ARGUMENT;
    *size = put_body(NULL, instance);
    if (!buffer || *size > capacity) return AG_ERROR_NO_ROOM;
    put_body(buffer, instance);
    writer header = {buffer, 0};
    put(&header, AG_STATE_MAGIC, 4);
    put(&header, AG_STATE_VERSION, 4);
    put(&header, *size, 4);
    put(&header, ag_checksum(header.bytes + AG_STATE_HEADER_BYTES, *size - AG_STATE_HEADER_BYTES), 4);
    return AG_OK;
}
