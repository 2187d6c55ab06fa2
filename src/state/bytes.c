#include "state/bytes.h"

#include "base/utf8.h"
#include "graph/variables.h"
#include "state/format.h"

#include <string.h>

/* ---- Writing ---- */

void ag_write_uint(ag_state_writer *out, uint64_t bits, size_t size) {
    for (size_t i = 0; out->bytes && i < size; i++) out->bytes[out->size + i] = (uint8_t)(bits >> 8 * i);
    out->size += size;
}

void ag_write_float(ag_state_writer *out, float number) { ag_write_uint(out, (ag_cell){.number = number}.bits, 4); }

void ag_write_double(ag_state_writer *out, double number) {
    ag_write_uint(out, (ag_double_bits){.number = number}.bits, 8);
}

void ag_write_name(ag_state_writer *out, const char *name) {
    const size_t size = strlen(name) + 1;
    if (out->bytes) memcpy(out->bytes + out->size, name, size);
    out->size += size;
}

void ag_write_state_header(void *state, size_t size, uint32_t magic, uint32_t version) {
    ag_state_writer header = {state, 0};
    ag_write_uint(&header, magic, 4);
    ag_write_uint(&header, version, 4);
    ag_write_uint(&header, size, 4);
    ag_write_uint(&header, ag_checksum(header.bytes + AG_STATE_HEADER_BYTES, size - AG_STATE_HEADER_BYTES), 4);
}

/* ---- Reading ---- */

void ag_require(ag_state_reader *reader, bool is_valid) {
    if (is_valid) return;
    reader->damaged = true;
    reader->at = reader->end;
}

uint64_t ag_read_uint(ag_state_reader *reader, size_t size) {
    ag_require(reader, (size_t)(reader->end - reader->at) >= size);
    uint64_t bits = 0;
    for (size_t i = 0; i < size && !reader->damaged; i++) bits |= (uint64_t)*reader->at++ << 8 * i;
    return bits;
}

uint32_t ag_read_count(ag_state_reader *reader) { return (uint32_t)ag_read_uint(reader, 4); }

uint8_t ag_read_byte(ag_state_reader *reader, unsigned max) {
    const uint64_t byte = ag_read_uint(reader, 1);
    ag_require(reader, byte <= max);
    return reader->damaged ? 0 : (uint8_t)byte;
}

float ag_read_float(ag_state_reader *reader) { return (ag_cell){.bits = ag_read_count(reader)}.number; }
double ag_read_double(ag_state_reader *reader) { return (ag_double_bits){.bits = ag_read_uint(reader, 8)}.number; }

const char *ag_read_name(ag_state_reader *reader) {
    const char *name = (const char *)reader->at;
    const uint8_t *end = memchr(name, 0, (size_t)(reader->end - reader->at));
    ag_require(reader, end && ag_utf8_is_valid(name, (size_t)(end - reader->at)));
    if (reader->damaged) return "";
    reader->at = end + 1;
    return name;
}

ag_status ag_read_state_header(ag_state_reader *reader, uint32_t magic, uint32_t version, const char **why) {
    const size_t size = (size_t)(reader->end - reader->at);
    const bool has_magic = ag_read_count(reader) == magic;
    reader->version = ag_read_count(reader);
    const uint32_t whole = ag_read_count(reader), checksum = ag_read_count(reader);
    if (has_magic && reader->version > version) {
        *why = "it was saved in a later format, and needs a later animgraph";
        return AG_ERROR_NEWER_STATE;
    }
    if (!has_magic)
        *why = "it does not start as a saved state does";
    else if (reader->damaged || size != whole)
        *why = reader->damaged || size < whole ? "it is cut short" : "it is longer than it says";
    else if (!reader->version || checksum != ag_checksum(reader->at, size - AG_STATE_HEADER_BYTES))
        *why = "its bytes have changed since it was saved";
    else
        *why = NULL;
    return *why ? AG_ERROR_DAMAGED_STATE : AG_OK;
}
