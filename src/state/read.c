/* Reads the saved form: see format.h. */
#include "state/read.h"

#include "base/utf8.h"
#include "state/format.h"

#include <string.h>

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

static float get_float(ag_state_reader *reader) { return (ag_cell){.bits = ag_read_count(reader)}.number; }
static double get_double(ag_state_reader *reader) { return (ag_double_bits){.bits = get(reader, 8)}.number; }

/* A byte that earlier versions lack, and that stands for 0 there. */
static uint8_t get_byte_of_version_3(ag_state_reader *reader, unsigned max) {
    return reader->version >= 3 ? get_byte(reader, max) : 0;
}

static const char *get_name(ag_state_reader *reader) {
    const char *name = (const char *)reader->at;
    const uint8_t *end = memchr(name, 0, (size_t)(reader->end - reader->at));
    require(reader, end && ag_utf8_is_valid(name, (size_t)(end - reader->at)));
    if (reader->damaged) return "";
    reader->at = end + 1;
    return name;
}

ag_saved_instance ag_read_saved_instance(ag_state_reader *reader) {
    ag_saved_instance saved = {.record.next_playback = ag_read_count(reader)};
    const unsigned parts = get_byte_of_version_3(reader, AG_ALL_SAVED_BODY_PARTS);
    if (parts & AG_SAVED_SEED) saved.record.seed = ag_read_count(reader);
    saved.variant = parts & AG_SAVED_VARIANT ? get_name(reader) : "";
    if (!(parts & AG_SAVED_VARIANT_FADE)) return saved;
    ag_variant_fade *fade = &saved.record.fade;
    fade->elapsed = get_double(reader);
    fade->duration = get_double(reader);
    fade->count = get_byte(reader, AG_MAX_FADING_VARIANTS);
    for (uint32_t i = 0; i < fade->count; i++) {
        saved.fading_variants[i] = get_name(reader);
        fade->weights[i] = get_float(reader);
    }
    require(reader, ag_is_sound_variant_fade(fade));
    return saved;
}

ag_saved_variable ag_read_saved_variable(ag_state_reader *reader) {
    ag_saved_variable variable = {.name = get_name(reader)};
    variable.type = get_byte(reader, AG_TYPE_TRIGGER);
    variable.record.value.bits = (uint32_t)get(reader, ag_is_numeric(variable.type) ? 4 : 1);
    if (variable.type == AG_TYPE_FLOAT) variable.record.target.bits = ag_read_count(reader);
    if (variable.type == AG_TYPE_TRIGGER) variable.record.left = get_double(reader);
    require(reader, ag_is_sound_variable(variable.type, &variable.record));
    return variable;
}

ag_saved_choice ag_read_saved_choice(ag_state_reader *reader) {
    ag_saved_choice choice = {.path = get_name(reader), .clip = ""};
    choice.kind = get_byte_of_version_3(reader, AG_SAVED_SLOT_CLIP);
    if (choice.kind == AG_SAVED_OWN_MOTION) return choice;
    choice.number = ag_read_count(reader);
    choice.clip = get_name(reader);
    return choice;
}

ag_saved_open_window ag_read_saved_window(ag_state_reader *reader) {
    ag_saved_open_window open = {.playback_index = get_byte(reader, AG_MAX_PLAYBACKS - 1)};
    open.playback_id = ag_read_count(reader);
    open.window.id = ag_read_count(reader);
    open.window.name = get_name(reader);
    open.window.clip = get_name(reader);
    open.window.value.bits = ag_read_count(reader);
    open.window.text_checksum = ag_read_count(reader);
    return open;
}

static void read_request(ag_state_reader *reader, ag_saved_layer *layer) {
    ag_request_record *request = &layer->record.request;
    request->flags = get_byte(reader, reader->version >= 3 ? UINT8_MAX : AG_REQUEST_TIMED - 1);
    if (!request->flags) return;
    layer->requested = ag_read_saved_choice(reader);
    request->fade = get_float(reader);
    if (!(request->flags & AG_REQUEST_TIMED)) return;
    request->offset = get_float(reader);
    request->speed = get_float(reader);
}

static void read_playback(ag_state_reader *reader, ag_saved_playback *saved, ag_playback_record *playback) {
    static const uint8_t all_flags[AG_STATE_VERSION + 1] = {0, AG_SAVED_JUMP - 1, AG_SAVED_SPEED - 1, UINT8_MAX};
    saved->choice = ag_read_saved_choice(reader);
    playback->id = ag_read_count(reader);
    const uint32_t flags = get_byte(reader, all_flags[reader->version]);
    playback->flags = flags & AG_RECORDED_FLAGS;
    playback->weight = get_float(reader);
    playback->position = get_double(reader);
    playback->played = get_double(reader);
    if (flags & AG_SAVED_OPACITY) playback->timer.age = get_double(reader);
    if (flags & AG_SAVED_OPACITY) playback->timer.away = get_double(reader);
    playback->speed = flags & AG_SAVED_SPEED ? get_float(reader) : 1;
    saved->will_jump = flags & AG_SAVED_JUMP;
    /* Version 1 has no such flag. A driven position comes from a float variable, so assume a jump for any position
     * that a float can hold. */
    if (reader->version == 1 && fabs(playback->position) <= AG_FOLD_AT)
        saved->will_jump = (double)(float)playback->position == playback->position;
}

static ag_saved_list start_list(ag_state_reader *reader, bool is_there) {
    const uint32_t count = is_there ? ag_read_count(reader) : 0;
    return (ag_saved_list){*reader, count};
}

static void read_layer_parts(ag_state_reader *reader, ag_saved_layer *layer) {
    const unsigned parts = get_byte_of_version_3(reader, AG_ALL_SAVED_LAYER_PARTS);
    if (parts & AG_SAVED_COUNTERS) {
        layer->record.waited = get_double(reader);
        layer->record.entries = ag_read_count(reader);
    }
    layer->last_options = start_list(reader, parts & AG_SAVED_LAST_OPTIONS);
    for (uint32_t left = layer->last_options.count; left && !reader->damaged; left--)
        require(reader, ag_read_saved_choice(reader).kind == AG_SAVED_OPTION);
    layer->windows = start_list(reader, parts & AG_SAVED_WINDOWS);
    require(reader, layer->windows.count <= AG_MAX_PLAYBACKS * AG_MAX_WINDOW_NAMES);
    for (uint32_t left = layer->windows.count; left && !reader->damaged; left--) ag_read_saved_window(reader);
}

void ag_read_saved_layer(ag_state_reader *reader, ag_saved_layer *layer) {
    *layer = (ag_saved_layer){.name = get_name(reader)};
    ag_layer_record *record = &layer->record;
    read_request(reader, layer);
    record->elapsed = get_double(reader);
    record->duration = get_double(reader);
    record->interruptible = (uint32_t)get(reader, 1);
    record->smooth = (uint32_t)get(reader, 1);
    record->current = (uint32_t)get(reader, 1);
    record->count = get_byte(reader, AG_MAX_PLAYBACKS);
    for (uint32_t i = 0; i < record->count; i++) {
        layer->playbacks[i].index = i;
        read_playback(reader, &layer->playbacks[i], &record->playbacks[i]);
    }
    read_layer_parts(reader, layer);
    require(reader, ag_is_sound_layer(record));
}

static bool is_valid(ag_state_reader reader) {
    ag_read_saved_instance(&reader);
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
