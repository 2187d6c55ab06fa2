/* Writes an instance's state. */
#include "base/float_mode.h"
#include "eval/playback.h"
#include "eval/variables.h"
#include "state/format.h"

#include <string.h>

/* The CRC-32 of zip and PNG, four bits at a time. */
uint32_t ag_checksum(const uint8_t *bytes, size_t size) {
    static const uint32_t table[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
                                       0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                       0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    uint32_t sum = 0xFFFFFFFFU;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        sum = sum >> 4 ^ table[sum & 15];
        sum = sum >> 4 ^ table[sum & 15];
    }
    return ~sum;
}

/* If `bytes` is NULL, it only counts the size. */
typedef struct writer {
    uint8_t *bytes;
    size_t size;
} writer;

static void put(writer *out, uint64_t bits, size_t size) {
    for (size_t i = 0; out->bytes && i < size; i++) out->bytes[out->size + i] = (uint8_t)(bits >> 8 * i);
    out->size += size;
}

static void put_float(writer *out, float number) { put(out, (ag_slot){.number = number}.bits, 4); }
static void put_double(writer *out, double number) { put(out, (ag_double_bits){.number = number}.bits, 8); }

static void put_name(writer *out, const char *name) {
    const size_t size = strlen(name) + 1;
    if (out->bytes) memcpy(out->bytes + out->size, name, size);
    out->size += size;
}

static void put_variable(writer *out, const ag_instance *instance, ag_variable id) {
    const ag_variable_def *variable = ag_variable_at(instance->of.graph, id);
    const uint32_t bits = instance->slots[variable->slot].bits;
    put_name(out, ag_variable_name(instance->of.graph, id));
    put(out, variable->type, 1);
    put(out, bits, ag_is_numeric(variable->type) ? 4 : 1);
    if (variable->type == AG_TYPE_FLOAT) put_float(out, instance->slots[variable->set_slot].number);
    if (variable->type == AG_TYPE_TRIGGER) put_double(out, bits ? ag_trigger_left(instance, variable) : 0);
}

static void put_playback(writer *out, const ag_instance *instance, const ag_playback *playback,
                         ag_opacity_timer timer) {
    const ag_graph *graph = instance->of.graph;
    const ag_choice_def *choice = &ag_graph_choices(graph)[playback->choice];
    const bool will_jump =
        ag_is_driven(choice) && playback->position != ag_driven_position(graph, choice, instance->slots);
    const bool has_timer = timer.age > 0 || timer.away > 0;
    put_name(out, ag_node_path(graph, choice->node));
    put(out, playback->id, 4);
    put(out, playback->flags | (has_timer ? AG_SAVED_OPACITY : 0U) | (will_jump ? AG_SAVED_JUMP : 0U), 1);
    put_float(out, playback->weight);
    put_double(out, playback->position);
    put_double(out, playback->played);
    if (!has_timer) return;
    put_double(out, timer.age);
    put_double(out, timer.away);
}

static void put_layer(writer *out, const ag_instance *instance, ag_layer id) {
    const ag_graph *graph = instance->of.graph;
    const ag_layer_instance *layer = ag_read_layer(instance, id);
    put_name(out, ag_layer_name(graph, id));
    put(out, layer->request & ~(unsigned)AG_REQUEST_TIMED, 1);
    if (layer->request) {
        put_name(out, ag_node_path(graph, ag_graph_choices(graph)[layer->requested_choice].node));
        put_float(out, layer->requested_fade);
    }
    put_double(out, layer->elapsed);
    put_double(out, layer->duration);
    put(out, layer->interruptible, 1);
    put(out, layer->smooth, 1);
    put(out, layer->current, 1);
    put(out, layer->count, 1);
    for (uint32_t i = 0; i < layer->count; i++)
        put_playback(out, instance, &layer->playbacks[i], ag_read_opacity_timer(graph, layer, i));
}

/* Returns the size of the whole. */
static size_t put_body(void *bytes, const ag_instance *instance) {
    const ag_graph *graph = instance->of.graph;
    const ag_float_mode host = ag_enter_float_mode();
    writer out = {bytes, AG_STATE_HEADER_BYTES};
    put(&out, instance->next_playback, 4);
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
