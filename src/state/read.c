/* Reads the records of a saved state. Each value is checked against its range as it is read. */
#include "state/read.h"

#include "base/utf8.h"
#include "state/format.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* No count of seconds or cycles can be larger, since each is a sum of floats. */
#define MAX_SAVED_COUNT 1e39
/* The weights of a fade sum to 1 within this. */
#define WEIGHT_TOLERANCE 2e-5F

static void require(ag_state_reader *reader, bool is_valid) {
    if (is_valid) return;
    reader->damaged = true;
    reader->at = reader->end;
}

static uint64_t get(ag_state_reader *reader, size_t size) {
    require(reader, (size_t)(reader->end - reader->at) >= size);
    uint64_t bits = 0;
    for (size_t i = 0; i < size && !reader->damaged; i++) bits |= (uint64_t)*reader->at++ << 8 * i;
    return bits;
}

uint32_t ag_read_count(ag_state_reader *reader) { return (uint32_t)get(reader, 4); }

static uint8_t get_byte(ag_state_reader *reader, unsigned max) {
    const uint64_t byte = get(reader, 1);
    require(reader, byte <= max);
    return reader->damaged ? 0 : (uint8_t)byte;
}

static float get_float(ag_state_reader *reader, float min, float max) {
    const float number = (ag_slot){.bits = ag_read_count(reader)}.number;
    require(reader, number >= min && number <= max);
    return number;
}

static double get_double(ag_state_reader *reader, double min, double max) {
    const double number = (ag_double_bits){.bits = get(reader, 8)}.number;
    require(reader, number >= min && number <= max);
    return number;
}

static const char *get_name(ag_state_reader *reader) {
    const char *name = (const char *)reader->at;
    const uint8_t *end = memchr(name, 0, (size_t)(reader->end - reader->at));
    require(reader, end && ag_utf8_is_valid(name, (size_t)(end - reader->at)));
    if (reader->damaged) return "";
    reader->at = end + 1;
    return name;
}

ag_saved_variable ag_read_saved_variable(ag_state_reader *reader) {
    ag_saved_variable variable = {.name = get_name(reader)};
    variable.type = get_byte(reader, AG_TYPE_TRIGGER);
    if (variable.type == AG_TYPE_FLOAT) {
        variable.value = get_float(reader, -FLT_MAX, FLT_MAX);
        variable.target = get_float(reader, -FLT_MAX, FLT_MAX);
    } else if (variable.type == AG_TYPE_INT) {
        variable.value = variable.target = (ag_slot){.bits = ag_read_count(reader)}.whole;
    } else {
        variable.value = get_byte(reader, 1);
        if (variable.type == AG_TYPE_TRIGGER) variable.target = get_double(reader, -1, (double)INFINITY);
    }
    return variable;
}

static void read_playback(ag_state_reader *reader, ag_playback *playback, ag_opacity_timer *timer) {
    playback->id = ag_read_count(reader);
    playback->flags = get_byte(reader, 2 * (reader->version == 1 ? AG_SAVED_OPACITY : AG_SAVED_JUMP) - 1);
    playback->weight = get_float(reader, 0, 1);
    playback->position = get_double(reader, -AG_FOLD_AT, AG_FOLD_AT);
    playback->played = get_double(reader, 0, MAX_SAVED_COUNT);
    /* Version 1 has no such flag. A driven position comes from a float variable, so assume a jump for any position
     * that a float can hold. */
    if (reader->version == 1 && (double)(float)playback->position == playback->position)
        playback->flags |= AG_SAVED_JUMP;
    if (!(playback->flags & AG_SAVED_OPACITY)) return;
    playback->flags ^= AG_SAVED_OPACITY;
    timer->age = get_double(reader, 0, MAX_SAVED_COUNT);
    timer->away = get_double(reader, 0, MAX_SAVED_COUNT);
}

void ag_read_saved_layer(ag_state_reader *reader, ag_saved_layer *layer) {
    *layer = (ag_saved_layer){.name = get_name(reader)};
    layer->request = get_byte(reader, AG_REQUESTED | AG_REQUEST_RESTART | AG_REQUEST_FORCE | AG_REQUEST_INERTIAL);
    if (layer->request) {
        layer->requested = get_name(reader);
        layer->requested_fade = get_float(reader, 0, FLT_MAX);
    }
    layer->elapsed = get_double(reader, 0, MAX_SAVED_COUNT);
    layer->duration = get_double(reader, layer->elapsed, MAX_SAVED_COUNT);
    layer->interruptible = get_byte(reader, layer->duration > 0 ? AG_INTERRUPTED_BY_NONE : AG_INTERRUPTED_BY_ALL);
    layer->smooth = get_byte(reader, 1);
    layer->current = get_byte(reader, AG_MAX_PLAYBACKS);
    layer->count = get_byte(reader, layer->duration > 0 ? AG_MAX_PLAYBACKS : 1);
    require(reader, layer->current < layer->count);
    float sum = 0;
    for (uint32_t i = 0; i < layer->count; i++) {
        layer->paths[i] = get_name(reader);
        read_playback(reader, &layer->playbacks[i], &layer->opacity_timers[i]);
        require(reader, layer->duration == 0 || !(layer->playbacks[i].flags & AG_PLAYBACK_UNSTARTED));
        sum += layer->playbacks[i].weight;
    }
    require(reader, layer->duration > 0 ? fabsf(sum - 1) < WEIGHT_TOLERANCE : sum == 1);
}

static bool is_valid(ag_state_reader reader) {
    ag_read_count(&reader);
    for (uint32_t left = ag_read_count(&reader); left && !reader.damaged; left--) ag_read_saved_variable(&reader);
    ag_saved_layer layer;
    for (uint32_t left = ag_read_count(&reader); left && !reader.damaged; left--) ag_read_saved_layer(&reader, &layer);
    return !reader.damaged && reader.at == reader.end;
}

ag_status ag_open_state(ag_state_reader *reader, const void *state, size_t size, const char **why) {
    *reader = (ag_state_reader){.at = state, .end = (const uint8_t *)state + size};
    const uint32_t magic = ag_read_count(reader), version = ag_read_count(reader);
    const uint32_t whole = ag_read_count(reader), checksum = ag_read_count(reader);
    reader->version = version;
    if (magic == AG_STATE_MAGIC && version > AG_STATE_VERSION) {
        *why = "it was saved in a later format, and needs a later animgraph";
        return AG_ERROR_NEWER_STATE;
    }
    if (magic != AG_STATE_MAGIC)
        *why = "it does not start as a saved state does";
    else if (reader->damaged || size != whole)
        *why = reader->damaged || size < whole ? "it is cut short" : "it is longer than it says";
    else if (!version || checksum != ag_checksum(reader->at, size - AG_STATE_HEADER_BYTES))
        *why = "its bytes have changed since it was saved";
    else
        *why = is_valid(*reader) ? NULL : "it holds values that no instance has";
    return *why ? AG_ERROR_DAMAGED_STATE : AG_OK;
}
