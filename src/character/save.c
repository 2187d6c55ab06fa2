/* Writes a character in the saved form: see saved.h. */
#include "base/float_mode.h"
#include "character/character.h"
#include "character/saved.h"
#include "state/bytes.h"
#include "state/format.h"

static void write_instance(ag_state_writer *out, const ag_instance *instance) {
    size_t size = 0;
    ag_instance_save(instance, NULL, 0, &size);
    ag_write_uint(out, size, 4);
    if (out->bytes) ag_instance_save(instance, out->bytes + out->size, size, &size);
    out->size += size;
}

static void write_sample(ag_state_writer *out, const ag_graph *graph, const ag_sample *sample, bool has_delta) {
    ag_write_name(out, ag_layer_name(graph, sample->layer));
    ag_write_name(out, ag_clip_name(graph, sample->clip));
    ag_write_name(out, sample->variant_number ? ag_variant_name(graph, sample->variant_number - 1U) : "");
    ag_write_uint(out,
                  (sample->mirror ? AG_SAVED_MIRROR : 0U) | (sample->once ? AG_SAVED_ONCE : 0U) |
                      (sample->mid_fade ? AG_SAVED_MID_FADE : 0U),
                  1);
    ag_write_float(out, sample->weight);
    ag_write_float(out, sample->layer_weight);
    ag_write_float(out, sample->time);
    if (has_delta) ag_write_float(out, sample->delta);
    if (sample->mid_fade) ag_write_uint(out, sample->mid_fade, 2);
}

static void write_history(ag_state_writer *out, const ag_character *character) {
    ag_write_uint(out, character->history.count, 1);
    for (uint32_t age = 0; age < character->history.count; age++) {
        const ag_past_update *update = &character->history.updates[age];
        ag_write_float(out, update->seconds);
        ag_write_uint(out, update->sample_count, 4);
        for (uint32_t i = 0; i < update->sample_count; i++)
            write_sample(out, character->rig->graph, &ag_read_past_samples(character, age)[i], age == 0);
    }
}

static void write_offset(ag_state_writer *out, const ag_rig *rig, const ag_offsets *offsets, uint32_t target) {
    const ag_model *model = rig->model;
    const ag_offset_decay *decay = &ag_read_decays(model, offsets)[target];
    const ag_target_numbers numbers = ag_numbers_of(model, target);
    const bool is_curve = target >= ag_joint_count(model), has_layer = decay->layer != AG_NO_ID;
    ag_write_uint(out,
                  (is_curve ? AG_SAVED_CURVE : 0U) | (has_layer ? AG_SAVED_LAYER : 0U) |
                      (decay->lacks_new_velocity ? AG_SAVED_LACKS_NEW_VELOCITY : 0U),
                  1);
    ag_write_name(out, ag_target_name(model, target));
    if (has_layer) ag_write_name(out, ag_layer_name(rig->graph, decay->layer));
    ag_write_float(out, decay->elapsed);
    ag_write_float(out, decay->duration);
    ag_write_uint(out, numbers.width, 4);
    for (uint32_t i = 0; i < numbers.width; i++)
        for (size_t pose = 0; pose < AG_OFFSET_POSES; pose++)
            ag_write_float(out, ag_get_number(ag_read_offset_pose(model, offsets, pose), numbers, i));
}

/* Returns how many it wrote. `offsets` may be NULL. */
static uint32_t write_offsets(ag_state_writer *out, const ag_rig *rig, const ag_offsets *offsets) {
    uint32_t count = 0;
    for (uint32_t target = 0; offsets && target < ag_target_count(rig->model); target++) {
        if (ag_read_decays(rig->model, offsets)[target].duration == 0) continue;
        write_offset(out, rig, offsets, target);
        count++;
    }
    return count;
}

/* Returns the size of the whole. */
static size_t write_body(void *bytes, const ag_character *character) {
    const ag_float_mode host = ag_enter_float_mode();
    ag_state_writer out = {bytes, AG_STATE_HEADER_BYTES};
    write_instance(&out, ag_read_instance(character));
    write_history(&out, character);
    for (ag_offsets_kind kind = 0; kind < AG_OFFSETS_KINDS; kind++) {
        const ag_offsets *offsets = ag_running_offsets(character, kind);
        ag_write_uint(&out, write_offsets(&(ag_state_writer){0}, character->rig, offsets), 4);
        write_offsets(&out, character->rig, offsets);
    }
    ag_leave_float_mode(host);
    return out.size;
}

ag_status ag_character_save(const ag_character *character, void *buffer, size_t capacity, size_t *size) {
    if (!character || !size || (!buffer && capacity)) return AG_ERROR_ARGUMENT;
    *size = write_body(NULL, character);
    if (!buffer || *size > capacity) return AG_ERROR_NO_ROOM;
    write_body(buffer, character);
    ag_write_state_header(buffer, *size, AG_CHARACTER_MAGIC, AG_CHARACTER_VERSION);
    return AG_OK;
}
