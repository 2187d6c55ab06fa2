/* The input is a saved or a packed character. It is tried as it is, and then as the part that only a character has,
 * with a sound instance, header and checksum around it. Last, it is taken as a series of calls. */
#include "support/drive.h"

#include "character/packed.h"
#include "character/saved.h"
#include "state/bytes.h"
#include "state/format.h"
#include "support/frames.h"
#include "support/random_model.h"

#include <string.h>

enum { MAX_CALLS = 40, PACKED_HEADER_BYTES = 2 };

/* It is in the middle of an inertial transition, and neither it nor its rig is ever freed. */
static ag_character *make_original(const ag_rig *rig, ag_workspace *workspace) {
    ag_character *character = ag_character_create(rig, &(ag_character_options){.workspace = workspace});
    for (unsigned frame = 0; frame < 5; frame++) {
        if (frame == 3) REQUIRE(ag_fire(ag_character_instance(character), 2) == AG_OK);
        REQUIRE(ag_character_advance(character, 1.0F / 60, NULL) == AG_OK);
    }
    return character;
}

static const ag_rig *make_rig(uint64_t seed) {
    drawn_model *drawn = draw_model(&(dice){seed});
    const ag_rig_options options = {.model = ag_model_create(&drawn->source, NULL, NULL), .root.joint = "node1"};
    free(drawn);
    return ag_rig_load_memory(drawn_model_graph, strlen(drawn_model_graph), &options, NULL);
}

/* Returns a copy of one of two originals, which play one graph on different models. */
static ag_character *new_character(size_t index) {
    static ag_workspace *workspaces[2];
    static ag_character *originals[2];
    if (!originals[index]) {
        const ag_rig *rig = make_rig(index + 1);
        workspaces[index] = ag_workspace_create(rig, NULL);
        originals[index] = make_original(rig, workspaces[index]);
    }
    const ag_character_options options = {.workspace = workspaces[index]};
    ag_character *character = ag_character_create(ag_character_rig(originals[index]), &options);
    REQUIRE(ag_character_copy(character, originals[index]) == AG_OK);
    return character;
}

/* Whatever state a character is in, it must survive being saved and being packed. */
static void check_round_trips(ag_character *character, const ag_character *baseline) {
    ag_character *copy = new_character(0);
    buffer saved = saved_character(character), packed = packed_character(character, baseline);
    REQUIRE(ag_character_restore(copy, saved.bytes, saved.size, NULL) == AG_OK);
    REQUIRE(same_character(copy, character));
    REQUIRE(ag_character_copy(copy, baseline) == AG_OK);
    REQUIRE(ag_character_unpack(copy, copy, packed.bytes, packed.size) == AG_OK);
    REQUIRE(same_character(copy, character));
    buffer_free(&saved);
    buffer_free(&packed);
    ag_character_destroy(copy);
}

static void play_on(ag_character *character, ag_character *baseline) {
    const ag_play_options options = {.fade = 0.25F, .restart = true, .inertial = true};
    ag_instance *instance = ag_character_instance(character);
    ag_frame frame;
    check_round_trips(character, baseline);
    REQUIRE(ag_character_pose(character, &frame) == AG_OK);
    REQUIRE(ag_play(instance, ag_find_node(ag_instance_graph(instance), AG_BASE_LAYER, "c"), &options) == AG_OK);
    REQUIRE(ag_character_update(character, 0.01F, &frame) == AG_OK);
    REQUIRE(ag_character_smooth(baseline, character, 0.5F) == AG_OK);
    check_round_trips(baseline, character);
}

static bool read_state(input_bytes state, bool is_packed) {
    ag_character *character = new_character(0), *baseline = new_character(0);
    ag_report *report = NULL;
    const ag_status status = is_packed ? ag_character_unpack(character, character, state.bytes, state.size)
                                       : ag_character_restore(character, state.bytes, state.size, &report);
    if (!is_packed) REQUIRE(check_report(report) == (status != AG_OK));
    if (status == AG_OK)
        play_on(character, baseline);
    else
        REQUIRE(!memcmp(character, baseline, character->size));
    ag_report_destroy(report);
    ag_character_destroy(character);
    ag_character_destroy(baseline);
    return status == AG_OK;
}

/* ---- Repairs, which let the fuzzer get inside ---- */

static void append_word(buffer *state, uint64_t word) {
    ag_write_uint(&(ag_state_writer){(uint8_t *)buffer_extend(state, 4), 0}, word, 4);
}

static buffer repair_saved(ag_character *sound, input_bytes past) {
    buffer state = {0}, instance = saved_state(ag_character_instance(sound));
    buffer_extend(&state, AG_STATE_HEADER_BYTES);
    append_word(&state, instance.size);
    buffer_append(&state, instance.bytes, instance.size);
    buffer_append(&state, past.bytes, past.size);
    ag_write_state_header(state.bytes, state.size, AG_CHARACTER_MAGIC, AG_CHARACTER_VERSION);
    buffer_free(&instance);
    return state;
}

/* A past must end in its last byte, which few inputs do. So this finds where it ends, and cuts it there. */
static buffer repair_packed(ag_character *sound, input_bytes past) {
    ag_past_coder reader = {
        .bits = {.job = AG_CODER_READS, .input = (const uint8_t *)past.bytes, .input_bits = 8 * (uint64_t)past.size},
        .rig = ag_character_rig(sound),
        .baseline = sound};
    ag_code_past(&reader);
    buffer state = packed_character(sound, NULL), instance = packed_state(ag_character_instance(sound), NULL);
    state.size = PACKED_HEADER_BYTES;
    buffer_append(&state, past.bytes, reader.bits.failed ? past.size : (size_t)(reader.bits.bits + 7) / 8);
    char *last = &state.bytes[state.size - 1];
    if (!reader.bits.failed && reader.bits.bits % 8) *last = (char)(*last & ((1 << reader.bits.bits % 8) - 1));
    buffer_append(&state, instance.bytes, instance.size);
    append_word(&state, ag_checksum((const uint8_t *)state.bytes, state.size));
    buffer_free(&instance);
    return state;
}

static bool read_repaired(input_bytes past, bool is_packed) {
    ag_character *sound = new_character(0);
    buffer state = is_packed ? repair_packed(sound, past) : repair_saved(sound, past);
    const bool is_accepted = read_state((input_bytes){state.bytes, state.size}, is_packed);
    buffer_free(&state);
    ag_character_destroy(sound);
    return is_accepted;
}

/* ---- Calls ---- */

static void make_calls(input_bytes calls) {
    ag_character *character = new_character(0), *earlier = new_character(0), *other = new_character(1);
    ag_frame frame;
    for (unsigned i = 0; i < MAX_CALLS && calls.size; i++) {
        switch (take_below(&calls, 8)) {
        case 0: REQUIRE(ag_character_update(character, 1.0F / 60, &frame) == AG_OK); break;
        case 1: ag_character_advance(character, take_float(&calls), &frame); break;
        case 2: ag_character_smooth(character, earlier, take_float(&calls)); break;
        case 3: ag_character_smooth(character, other, take_float(&calls)); break;
        case 4: REQUIRE(ag_character_copy(earlier, character) == AG_OK); break;
        default: calls = give_input(ag_character_instance(character), calls);
        }
    }
    check_round_trips(character, earlier);
    ag_character_destroy(character);
    ag_character_destroy(earlier);
    ag_character_destroy(other);
}

bool fuzz(input_bytes input) {
    make_calls(input);
    return read_state(input, false) || read_state(input, true) || read_repaired(input, false) ||
           read_repaired(input, true);
}
