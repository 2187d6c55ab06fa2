/* Reads the saved form: see format.h. */
#include "state/read.h"

#include "state/format.h"

/* A byte that earlier versions lack, and that stands for 0 there. */
static uint8_t get_byte_of_version_3(ag_state_reader *reader, unsigned max) {
    return reader->version >= 3 ? ag_read_byte(reader, max) : 0;
}

ag_saved_instance ag_read_saved_instance(ag_state_reader *reader) {
    ag_saved_instance saved = {.record.next_playback = ag_read_count(reader)};
    const unsigned parts = get_byte_of_version_3(reader, AG_ALL_SAVED_BODY_PARTS);
    if (parts & AG_SAVED_SEED) saved.record.seed = ag_read_count(reader);
    saved.variant = parts & AG_SAVED_VARIANT ? ag_read_name(reader) : "";
    if (!(parts & AG_SAVED_VARIANT_FADE)) return saved;
    ag_variant_fade *fade = &saved.record.fade;
    fade->elapsed = ag_read_double(reader);
    fade->duration = ag_read_double(reader);
    fade->count = ag_read_byte(reader, AG_MAX_FADING_VARIANTS);
    for (uint32_t i = 0; i < fade->count; i++) {
        saved.fading_variants[i] = ag_read_name(reader);
        fade->weights[i] = ag_read_float(reader);
    }
    ag_require(reader, ag_is_sound_variant_fade(fade));
    return saved;
}

ag_saved_variable ag_read_saved_variable(ag_state_reader *reader) {
    ag_saved_variable variable = {.name = ag_read_name(reader)};
    variable.type = ag_read_byte(reader, AG_TYPE_TRIGGER);
    variable.record.value.bits = (uint32_t)ag_read_uint(reader, ag_is_numeric(variable.type) ? 4 : 1);
    if (variable.type == AG_TYPE_FLOAT) variable.record.target.bits = ag_read_count(reader);
    if (variable.type == AG_TYPE_TRIGGER) variable.record.left = ag_read_double(reader);
    ag_require(reader, ag_is_sound_variable(variable.type, &variable.record));
    return variable;
}

ag_saved_choice ag_read_saved_choice(ag_state_reader *reader) {
    ag_saved_choice choice = {.path = ag_read_name(reader), .clip = ""};
    choice.kind = get_byte_of_version_3(reader, AG_SAVED_SLOT_CLIP);
    if (choice.kind == AG_SAVED_OWN_MOTION) return choice;
    choice.number = ag_read_count(reader);
    choice.clip = ag_read_name(reader);
    return choice;
}

ag_saved_open_window ag_read_saved_window(ag_state_reader *reader) {
    ag_saved_open_window open = {.playback_index = ag_read_byte(reader, AG_MAX_PLAYBACKS - 1)};
    open.playback_id = ag_read_count(reader);
    open.window.id = ag_read_count(reader);
    open.window.name = ag_read_name(reader);
    open.window.clip = ag_read_name(reader);
    open.window.value.bits = ag_read_count(reader);
    open.window.text_checksum = ag_read_count(reader);
    return open;
}

static void read_request(ag_state_reader *reader, ag_saved_layer *layer) {
    ag_request_record *request = &layer->record.request;
    request->flags = ag_read_byte(reader, reader->version >= 3 ? UINT8_MAX : AG_REQUEST_TIMED - 1);
    if (!request->flags) return;
    layer->requested = ag_read_saved_choice(reader);
    request->fade = ag_read_float(reader);
    if (!(request->flags & AG_REQUEST_TIMED)) return;
    request->offset = ag_read_float(reader);
    request->speed = ag_read_float(reader);
}

static void read_playback(ag_state_reader *reader, ag_saved_playback *saved, ag_playback_record *playback) {
    static const uint8_t all_flags[AG_STATE_VERSION + 1] = {0, AG_SAVED_JUMP - 1, AG_SAVED_SPEED - 1, UINT8_MAX};
    saved->choice = ag_read_saved_choice(reader);
    playback->id = ag_read_count(reader);
    const uint32_t flags = ag_read_byte(reader, all_flags[reader->version]);
    playback->flags = flags & AG_RECORDED_FLAGS;
    playback->weight = ag_read_float(reader);
    playback->position = ag_read_double(reader);
    playback->played = ag_read_double(reader);
    if (flags & AG_SAVED_OPACITY) playback->timer.age = ag_read_double(reader);
    if (flags & AG_SAVED_OPACITY) playback->timer.away = ag_read_double(reader);
    playback->speed = flags & AG_SAVED_SPEED ? ag_read_float(reader) : 1;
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
        layer->record.waited = ag_read_double(reader);
        layer->record.entries = ag_read_count(reader);
    }
    layer->last_options = start_list(reader, parts & AG_SAVED_LAST_OPTIONS);
    for (uint32_t left = layer->last_options.count; left && !reader->damaged; left--)
        ag_require(reader, ag_read_saved_choice(reader).kind == AG_SAVED_OPTION);
    layer->windows = start_list(reader, parts & AG_SAVED_WINDOWS);
    ag_require(reader, layer->windows.count <= AG_MAX_PLAYBACKS * AG_MAX_WINDOW_NAMES);
    for (uint32_t left = layer->windows.count; left && !reader->damaged; left--) ag_read_saved_window(reader);
}

void ag_read_saved_layer(ag_state_reader *reader, ag_saved_layer *layer) {
    *layer = (ag_saved_layer){.name = ag_read_name(reader)};
    ag_layer_record *record = &layer->record;
    read_request(reader, layer);
    record->elapsed = ag_read_double(reader);
    record->duration = ag_read_double(reader);
    record->interruptible = (uint32_t)ag_read_uint(reader, 1);
    record->smooth = (uint32_t)ag_read_uint(reader, 1);
    record->current = (uint32_t)ag_read_uint(reader, 1);
    record->count = ag_read_byte(reader, AG_MAX_PLAYBACKS);
    for (uint32_t i = 0; i < record->count; i++) {
        layer->playbacks[i].index = i;
        read_playback(reader, &layer->playbacks[i], &record->playbacks[i]);
    }
    read_layer_parts(reader, layer);
    ag_require(reader, ag_is_sound_layer(record));
}

static bool is_valid(ag_state_reader reader) {
    ag_read_saved_instance(&reader);
    for (uint32_t left = ag_read_count(&reader); left && !reader.damaged; left--) ag_read_saved_variable(&reader);
    ag_saved_layer layer;
    for (uint32_t left = ag_read_count(&reader); left && !reader.damaged; left--) ag_read_saved_layer(&reader, &layer);
    return !reader.damaged && reader.at == reader.end;
}

bool ag_is_saved_character(const void *state, size_t size) {
    ag_state_reader reader = {.at = state, .end = (const uint8_t *)state + size};
    return ag_read_count(&reader) == AG_CHARACTER_MAGIC;
}

ag_status ag_open_state(ag_state_reader *reader, const void *state, size_t size, const char **why) {
    *reader = (ag_state_reader){.at = state, .end = (const uint8_t *)state + size};
    if (ag_is_saved_character(state, size)) {
        *why = "it is that of a character, so give it to ag_character_restore";
        return AG_ERROR_DAMAGED_STATE;
    }
    const ag_status status = ag_read_state_header(reader, AG_STATE_MAGIC, AG_STATE_VERSION, why);
    if (status || is_valid(*reader)) return status;
    *why = "it holds values that no instance has";
    return AG_ERROR_DAMAGED_STATE;
}
