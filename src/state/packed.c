/* Packs and unpacks an instance: the header and the trailer around a body. */
#include "state/packed.h"

#include "base/float_mode.h"
#include "state/format.h"

enum { VERSION_BITS = 2, GRAPH_BITS = 13, SEAL_BITS = 32, CHECKSUM_BITS = 16 };

typedef struct packed_header {
    uint32_t version, is_difference, graph;
} packed_header;

static uint32_t graph_bits(const ag_graph *graph) { return (uint32_t)(graph->packed_key >> (64 - GRAPH_BITS)); }

static packed_header code_header(ag_coder *coder, packed_header header) {
    header.version = (uint32_t)ag_code_bits(coder, header.version, VERSION_BITS);
    header.is_difference = (uint32_t)ag_code_bits(coder, header.is_difference, 1);
    header.graph = (uint32_t)ag_code_bits(coder, header.graph, GRAPH_BITS);
    return header;
}

/* Returns the bits that fill up the last byte. */
static uint64_t code_padding(ag_coder *coder) { return ag_code_bits(coder, 0, (unsigned)((0 - coder->bits) % 8)); }

/* The baseline is hashed by its records, so it does not matter how it came to its state. */
static uint32_t find_seal(const ag_graph *graph, const ag_instance *baseline, const uint8_t *bytes, size_t size) {
    ag_coder hasher = {.job = AG_CODER_HASHES, .hash = graph->packed_key};
    if (baseline) ag_encode_body(&hasher, baseline, NULL);
    return (uint32_t)ag_mix_hash(hasher.hash, ag_checksum(bytes, size));
}

void ag_seal_packed_state(const ag_graph *graph, const ag_instance *baseline, uint8_t *bytes, size_t size) {
    ag_coder writer = {.job = AG_CODER_WRITES, .output = bytes + size};
    ag_code_bits(&writer, find_seal(graph, baseline, bytes, size), SEAL_BITS);
    ag_code_bits(&writer, ag_checksum(bytes, size + SEAL_BITS / 8), CHECKSUM_BITS);
}

size_t ag_max_packed_size(const ag_graph *graph) {
    return graph ? AG_PACKED_HEADER_BYTES + (size_t)((ag_most_body_bits(graph) + 7) / 8) + AG_PACKED_TRAILER_BYTES : 0;
}

/* ---- Packing ---- */

/* Returns the size. If `buffer` is NULL, it only counts. */
static size_t pack(const ag_instance *instance, const ag_instance *baseline, void *buffer) {
    const ag_graph *graph = instance->of.graph;
    ag_coder writer = {.job = AG_CODER_WRITES, .output = buffer};
    code_header(&writer, (packed_header){AG_PACKED_VERSION, baseline != NULL, graph_bits(graph)});
    ag_encode_body(&writer, instance, baseline);
    code_padding(&writer);
    const size_t size = (size_t)(writer.bits / 8);
    AG_ASSERT(size + AG_PACKED_TRAILER_BYTES <= ag_max_packed_size(graph));
    if (buffer) ag_seal_packed_state(graph, baseline, buffer, size);
    return size + AG_PACKED_TRAILER_BYTES;
}

ag_status ag_instance_pack(const ag_instance *instance, const ag_instance *baseline, void *buffer, size_t capacity,
                           size_t *size) {
    if (!instance || !size || (!buffer && capacity)) return AG_ERROR_ARGUMENT;
    if (baseline && baseline->of.graph != instance->of.graph) return AG_ERROR_WRONG_GRAPH;
    const ag_float_mode host = ag_enter_float_mode();
    const bool is_surely_enough = capacity >= ag_max_packed_size(instance->of.graph);
    *size = pack(instance, baseline, is_surely_enough ? buffer : NULL);
    if (!is_surely_enough && *size <= capacity) pack(instance, baseline, buffer);
    ag_leave_float_mode(host);
    return *size <= capacity ? AG_OK : AG_ERROR_NO_ROOM;
}

/* ---- Unpacking ---- */

/* Reads the header. `*baseline` becomes NULL if the state is a whole one. */
static ag_status open_packed(ag_coder *reader, const ag_graph *graph, const ag_instance **baseline) {
    const size_t size = (size_t)(reader->input_bits / 8);
    ag_coder trailer = {.job = AG_CODER_READS, .input = reader->input + size, .input_bits = SEAL_BITS + CHECKSUM_BITS};
    const uint64_t seal = ag_code_bits(&trailer, 0, SEAL_BITS), checksum = ag_code_bits(&trailer, 0, CHECKSUM_BITS);
    if (checksum != (uint16_t)ag_checksum(reader->input, size + SEAL_BITS / 8)) return AG_ERROR_DAMAGED_STATE;
    const packed_header header = code_header(reader, (packed_header){0});
    if (header.version != AG_PACKED_VERSION) return AG_ERROR_NEWER_STATE;
    if (header.graph != graph_bits(graph)) return AG_ERROR_WRONG_GRAPH;
    if (header.is_difference && !*baseline) return AG_ERROR_WRONG_BASELINE;
    if (!header.is_difference) *baseline = NULL;
    if (seal == find_seal(graph, *baseline, reader->input, size)) return AG_OK;
    return header.is_difference ? AG_ERROR_WRONG_BASELINE : AG_ERROR_WRONG_GRAPH;
}

/* The body is read twice, so that a refused one changes nothing. */
static ag_status unpack_body(ag_coder *reader, ag_instance *instance, const ag_instance *baseline) {
    ag_coder checker = *reader;
    ag_decode_body(&checker, instance->of.graph, baseline, NULL);
    if (code_padding(&checker) || checker.failed || checker.bits != checker.input_bits) return AG_ERROR_DAMAGED_STATE;
    ag_decode_body(reader, instance->of.graph, baseline, instance);
    return AG_OK;
}

ag_status ag_instance_unpack(ag_instance *instance, const ag_instance *baseline, const void *bytes, size_t size) {
    if (!instance || (!bytes && size)) return AG_ERROR_ARGUMENT;
    if (baseline && baseline->of.graph != instance->of.graph) return AG_ERROR_WRONG_GRAPH;
    if (size <= AG_PACKED_HEADER_BYTES + AG_PACKED_TRAILER_BYTES) return AG_ERROR_DAMAGED_STATE;
    ag_coder reader = {
        .job = AG_CODER_READS, .input = bytes, .input_bits = (uint64_t)(size - AG_PACKED_TRAILER_BYTES) * 8};
    const ag_float_mode host = ag_enter_float_mode();
    ag_status status = open_packed(&reader, instance->of.graph, &baseline);
    if (!status) status = unpack_body(&reader, instance, baseline);
    ag_leave_float_mode(host);
    return status;
}
