/* Reads a saved character: see saved.h. What follows the instance is read twice: first only to check it, with no
 * character, so that a refused state changes nothing. */
#include "base/float_mode.h"
#include "character/character.h"
#include "character/saved.h"
#include "state/format.h"
#include "state/read.h"

/* ---- The history ---- */

typedef struct saved_sample {
    const char *layer, *clip, *variant;
    ag_sample sample; /* without its ids */
} saved_sample;

static saved_sample read_sample(ag_state_reader *reader, bool has_delta) {
    saved_sample saved = {.layer = ag_read_name(reader)};
    saved.clip = ag_read_name(reader);
    saved.variant = ag_read_name(reader);
    const unsigned flags = ag_read_byte(reader, AG_ALL_SAVED_SAMPLE_FLAGS);
    saved.sample.mirror = flags & AG_SAVED_MIRROR;
    saved.sample.once = flags & AG_SAVED_ONCE;
    saved.sample.weight = ag_read_float(reader);
    saved.sample.layer_weight = ag_read_float(reader);
    saved.sample.time = ag_read_float(reader);
    saved.sample.delta = has_delta ? ag_read_float(reader) : 0;
    if (flags & AG_SAVED_MID_FADE) saved.sample.mid_fade = (uint16_t)ag_read_uint(reader, 2);
    return saved;
}

/* Returns false if the graph lacks one of the names. */
static bool find_ids(const ag_graph *graph, saved_sample *saved) {
    const ag_layer layer = ag_find_layer(graph, saved->layer);
    const ag_clip clip = ag_find_clip(graph, saved->clip);
    const ag_variant variant = ag_find_variant(graph, saved->variant);
    saved->sample.layer = (uint16_t)layer;
    saved->sample.clip = (uint16_t)clip;
    saved->sample.variant_number = (uint16_t)(*saved->variant ? variant + 1 : 0);
    return layer != AG_NONE && clip != AG_NONE && (!*saved->variant || variant != AG_NONE);
}

/* Returns whether the update fits into the character, which may be NULL. */
static bool read_update(ag_state_reader *reader, ag_character *character, uint32_t age, uint32_t count) {
    ag_past_update update = {.seconds = ag_read_float(reader)};
    update.sample_count = ag_read_count(reader);
    ag_require(reader, ag_is_sound_past_update(update, age, count));
    bool fits =
        character && age < character->history.capacity && update.sample_count <= character->rig->graph->max_samples;
    for (uint32_t i = 0; i < update.sample_count && !reader->damaged; i++) {
        saved_sample saved = read_sample(reader, age == 0);
        fits = fits && find_ids(character->rig->graph, &saved);
        if (fits) ag_edit_past_samples(character, age)[i] = saved.sample;
    }
    if (!fits) return false;
    character->history.updates[age] = update;
    return ag_check_samples(character->rig, ag_read_past_samples(character, age), update.sample_count) == AG_OK;
}

/* The history ends before the first update that an edited graph cannot blend. */
static void read_history(ag_state_reader *reader, ag_character *character) {
    const uint32_t count = ag_read_byte(reader, AG_VELOCITY_POSES);
    uint32_t kept = 0;
    for (uint32_t age = 0; age < count; age++) kept += read_update(reader, character, age, count) && kept == age;
    if (character) character->history.count = kept;
}

/* ---- Offsets ---- */

typedef struct saved_offset {
    const char *name;
    const char *layer; /* or NULL */
    bool is_curve;
    ag_offset_decay decay; /* without its layer */
    uint32_t width;
    ag_state_reader numbers; /* they have been checked */
} saved_offset;

static saved_offset read_offset(ag_state_reader *reader) {
    const unsigned flags = ag_read_byte(reader, AG_ALL_SAVED_OFFSET_FLAGS);
    saved_offset saved = {.name = ag_read_name(reader), .is_curve = flags & AG_SAVED_CURVE};
    saved.layer = flags & AG_SAVED_LAYER ? ag_read_name(reader) : NULL;
    saved.decay.lacks_new_velocity = flags & AG_SAVED_LACKS_NEW_VELOCITY;
    saved.decay.elapsed = ag_read_float(reader);
    saved.decay.duration = ag_read_float(reader);
    saved.width = ag_read_count(reader);
    saved.numbers = *reader;
    ag_require(reader, ag_is_sound_decay(&saved.decay) && (saved.is_curve || saved.width == AG_JOINT_WIDTH));
    for (uint64_t left = (uint64_t)saved.width * AG_OFFSET_POSES; left && !reader->damaged; left--)
        ag_require(reader, ag_is_sound_offset(ag_read_float(reader)));
    return saved;
}

/* An offset whose joint or curve is gone has nothing to move. One whose layer is gone runs to its end. */
static void restore_offset(const ag_rig *rig, ag_offsets *offsets, saved_offset *saved) {
    const ag_model *model = rig->model;
    const uint32_t target = ag_find_target(model, saved->name, saved->is_curve);
    if (target == AG_NONE) return;
    const ag_layer layer = saved->layer ? ag_find_layer(rig->graph, saved->layer) : AG_NONE;
    saved->decay.layer = (uint16_t)(layer == AG_NONE ? AG_NO_ID : layer);
    ag_open_offsets(model, offsets);
    ag_edit_decays(model, offsets)[target] = saved->decay;
    offsets->lacks_new_velocity |= saved->decay.lacks_new_velocity;
    const ag_target_numbers numbers = ag_numbers_of(model, target);
    for (uint32_t i = 0; i < numbers.width && i < saved->width; i++)
        for (size_t pose = 0; pose < AG_OFFSET_POSES; pose++)
            ag_set_number(ag_edit_offset_pose(model, offsets, pose), numbers, i, ag_read_float(&saved->numbers));
}

/* ---- The whole ---- */

/* Returns whether it is sound. The character is NULL, or has forgotten its past. */
static bool read_past(ag_state_reader reader, ag_character *character) {
    read_history(&reader, character);
    for (ag_offsets_kind kind = 0; kind < AG_OFFSETS_KINDS; kind++) {
        ag_offsets *offsets = character ? ag_edit_offsets(character, kind) : NULL;
        for (uint32_t left = ag_read_count(&reader); left && !reader.damaged; left--) {
            saved_offset saved = read_offset(&reader);
            if (offsets) restore_offset(character->rig, offsets, &saved);
        }
    }
    return !reader.damaged && reader.at == reader.end;
}

typedef struct saved_parts {
    const void *instance;
    size_t instance_size;
    ag_state_reader past;
} saved_parts;

/* Checks all but the saved instance. */
static ag_status open_character(saved_parts *parts, const void *state, size_t size, const char **why) {
    ag_state_reader reader = {.at = state, .end = (const uint8_t *)state + size};
    const ag_status status = ag_read_state_header(&reader, AG_CHARACTER_MAGIC, AG_CHARACTER_VERSION, why);
    if (status) return status;
    parts->instance_size = ag_read_count(&reader);
    parts->instance = reader.at;
    ag_require(&reader, parts->instance_size <= (size_t)(reader.end - reader.at));
    if (!reader.damaged) reader.at += parts->instance_size;
    parts->past = reader;
    *why = "it holds values that no character has";
    return read_past(reader, NULL) ? AG_OK : AG_ERROR_DAMAGED_STATE;
}

static ag_status restore_parts(ag_character *character, const void *state, size_t size, ag_report **report) {
    saved_parts parts = {.instance = state, .instance_size = size};
    const bool has_past = size && ag_is_saved_character(state, size);
    const char *why = NULL;
    ag_status status = has_past ? open_character(&parts, state, size, &why) : AG_OK;
    if (status) {
        ag_report_refusal(character->rig->graph, why, report);
        return status;
    }
    status = ag_instance_restore(ag_edit_instance(character), parts.instance, parts.instance_size, report);
    if (status) return status;
    ag_forget_past(character);
    if (has_past) read_past(parts.past, character);
    return AG_OK;
}

ag_status ag_character_restore(ag_character *character, const void *state, size_t size, ag_report **report) {
    if (report) *report = NULL;
    if (!character || (!state && size)) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = restore_parts(character, state, size, report);
    ag_leave_float_mode(host);
    return status;
}
