/* Packs and unpacks a character: the header and the checksum around its past and its instance. */
#include "character/packed.h"

#include "base/float_mode.h"
#include "state/bytes.h"
#include "state/format.h"

enum { VERSION_BITS = 2, GRAPH_BITS = 14 };

/* Codes all that comes before the instance, and returns its size in bytes. */
static size_t code_front(ag_past_coder *coder) {
    const uint64_t graph_bits = coder->rig->graph->packed_key >> (64 - GRAPH_BITS);
    coder->refusal = AG_ERROR_DAMAGED_STATE;
    if (ag_code_bits(&coder->bits, AG_PACKED_CHARACTER_VERSION, VERSION_BITS) != AG_PACKED_CHARACTER_VERSION)
        coder->refusal = AG_ERROR_NEWER_STATE;
    else if (ag_code_bits(&coder->bits, graph_bits, GRAPH_BITS) != graph_bits)
        coder->refusal = AG_ERROR_WRONG_GRAPH;
    coder->bits.failed |= coder->refusal != AG_ERROR_DAMAGED_STATE;
    ag_code_past(coder);
    coder->bits.failed |= ag_code_bits(&coder->bits, 0, (unsigned)((0 - coder->bits.bits) % 8)) != 0;
    return (size_t)(coder->bits.bits / 8);
}

static size_t most_packed_bytes(const ag_rig *rig) {
    const size_t front = (size_t)((VERSION_BITS + GRAPH_BITS + ag_most_past_bits(rig) + 7) / 8);
    return front + ag_max_packed_size(rig->graph) + AG_PACKED_CHECKSUM_BYTES;
}

size_t ag_character_max_packed_size(const ag_rig *rig) { return rig ? most_packed_bytes(rig) : 0; }

static const ag_instance *instance_or_null(const ag_character *character) {
    return character ? ag_read_instance(character) : NULL;
}

/* Returns the size. `buffer` has room for all; if it is NULL, this only counts. */
static size_t pack_character(const ag_character *character, const ag_character *baseline, uint8_t *buffer,
                             size_t capacity) {
    ag_past_coder writer = {.bits = {.job = AG_CODER_WRITES, .output = buffer},
                            .rig = character->rig,
                            .from = character,
                            .baseline = baseline};
    const size_t front = code_front(&writer);
    size_t instance_size = 0;
    ag_instance_pack(ag_read_instance(character), instance_or_null(baseline), buffer ? buffer + front : NULL,
                     buffer ? capacity - front : 0, &instance_size);
    ag_state_writer out = {buffer, front + instance_size};
    ag_write_uint(&out, buffer ? ag_checksum(buffer, out.size) : 0, AG_PACKED_CHECKSUM_BYTES);
    AG_ASSERT(out.size <= most_packed_bytes(character->rig));
    return out.size;
}

ag_status ag_character_pack(const ag_character *character, const ag_character *baseline, void *buffer, size_t capacity,
                            size_t *size) {
    if (!character || !size || (!buffer && capacity)) return AG_ERROR_ARGUMENT;
    if (baseline && baseline->rig != character->rig) return AG_ERROR_WRONG_GRAPH;
    const ag_float_mode host = ag_enter_float_mode();
    const bool is_surely_enough = capacity >= most_packed_bytes(character->rig);
    *size = pack_character(character, baseline, is_surely_enough ? buffer : NULL, capacity);
    if (!is_surely_enough && *size <= capacity) pack_character(character, baseline, buffer, capacity);
    ag_leave_float_mode(host);
    return *size <= capacity ? AG_OK : AG_ERROR_NO_ROOM;
}

static bool ends_in_checksum(const uint8_t *bytes, size_t size) {
    if (size <= AG_PACKED_CHECKSUM_BYTES) return false;
    ag_state_reader trailer = {.at = bytes + size - AG_PACKED_CHECKSUM_BYTES, .end = bytes + size};
    return ag_read_count(&trailer) == ag_checksum(bytes, size - AG_PACKED_CHECKSUM_BYTES);
}

/* The past is read twice, so that a refused character changes nothing. `size` leaves out the checksum. */
static ag_status unpack_character(ag_character *character, const ag_character *baseline, const uint8_t *bytes,
                                  size_t size) {
    ag_past_coder reader = {.bits = {.job = AG_CODER_READS, .input = bytes, .input_bits = (uint64_t)size * 8},
                            .rig = character->rig,
                            .baseline = baseline};
    ag_past_coder checker = reader;
    const size_t front = code_front(&checker);
    if (checker.bits.failed) return checker.refusal;
    const ag_status status =
        ag_instance_unpack(ag_edit_instance(character), instance_or_null(baseline), bytes + front, size - front);
    if (status) return status;
    reader.to = character;
    code_front(&reader);
    return AG_OK;
}

static ag_status unpack_instance(ag_character *character, const ag_character *baseline, const void *bytes,
                                 size_t size) {
    const ag_status status = ag_instance_unpack(ag_edit_instance(character), instance_or_null(baseline), bytes, size);
    if (!status) ag_forget_past(character);
    return status;
}

ag_status ag_character_unpack(ag_character *character, const ag_character *baseline, const void *bytes, size_t size) {
    if (!character || (!bytes && size)) return AG_ERROR_ARGUMENT;
    if (baseline && baseline->rig != character->rig) return AG_ERROR_WRONG_GRAPH;
    if (!ends_in_checksum(bytes, size)) return unpack_instance(character, baseline, bytes, size);
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = unpack_character(character, baseline, bytes, size - AG_PACKED_CHECKSUM_BYTES);
    ag_leave_float_mode(host);
    return status;
}
