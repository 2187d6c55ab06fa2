/* Tells glTF from other files, and checks the header and the chunks of a .glb. */
#include "json/gltf_container.h"

#include "base/assert.h"
#include "base/hints.h"
#include "base/utf8.h"

#include <string.h>

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static ag_bytes after(ag_bytes bytes, size_t count) {
    AG_ASSERT(count <= bytes.size);
    return (ag_bytes){bytes.at + count, bytes.size - count};
}

static bool is_key_of_gltf(ag_bytes text) {
    static const char *const keys[] = {"\"asset\"", "\"accessors\"", "\"bufferViews\"", "\"buffers\""};
    for (size_t i = 0; i < AG_COUNT(keys); i++)
        if (ag_bytes_start_with(text, keys[i])) return true;
    return false;
}

/* Scans the root's keys without parsing, as the text may be only the start of a file. Comments and single quotes end
 * the search: a graph may have them, and glTF may not. */
static bool has_key_of_gltf(ag_bytes text) {
    size_t depth = 0;
    bool in_text = false, in_value = true;
    for (size_t at = 0; at < text.size; at++) {
        const unsigned char next = text.at[at];
        if (!in_text && !in_value && depth == 1 && is_key_of_gltf(after(text, at))) return true;
        if (next == '"') in_text = !in_text;
        if (in_text) {
            at += next == '\\';
            continue;
        }
        if (next == '/' || next == '\'' || (!depth && next > ' ' && next < 0x80 && next != '{')) return false;
        if (next == '{' || next == '[') depth++;
        if (next == '}' || next == ']') depth--;
        if (next == '{' || next == ',' || next == ':') in_value = next == ':';
    }
    return false;
}

/* Narrows the start of the text to one byte for each character, and scans that. */
static bool is_gltf_in_utf16(ag_bytes text) {
    if (!ag_has_utf16_bom(text.at, text.size)) return false;
    const bool is_big_endian = text.at[0] == 0xFE;
    unsigned char narrow[1024];
    size_t count = 0;
    for (size_t at = 2; at + 1 < text.size && count < sizeof narrow; at += 2)
        narrow[count++] = text.at[at + !is_big_endian] ? '?' : text.at[at + is_big_endian];
    return has_key_of_gltf((ag_bytes){narrow, count});
}

bool ag_looks_like_model(const void *bytes, size_t size) {
    const ag_bytes start = {bytes, size};
    return ag_bytes_start_with(start, "glTF") || has_key_of_gltf(start) || is_gltf_in_utf16(start);
}

/* Reports an error, and gives no bytes. */
#define REFUSE(reporter, code, ...) (ag_diagnose(reporter, code, AG_NOWHERE, __VA_ARGS__), (ag_bytes){0})

/* Takes the next chunk off `rest` if it is of this type. A chunk's header is its size and then its type. */
static ag_bytes take_chunk(ag_reporter *reporter, ag_bytes *rest, const char type[4]) {
    if (rest->size < CHUNK_HEADER_BYTES || memcmp(rest->at + 4, type, 4) != 0) return (ag_bytes){0};
    const ag_bytes chunk = {rest->at + CHUNK_HEADER_BYTES, ag_little_endian(rest->at, 4)};
    if (chunk.size > rest->size - CHUNK_HEADER_BYTES)
        return REFUSE(reporter, AG_CODE_SYNTAX, "the %s chunk of %zu bytes runs past the end of the .glb", type,
                      chunk.size);
    *rest = after(*rest, CHUNK_HEADER_BYTES + chunk.size);
    return chunk;
}

static ag_bytes unpack_binary(ag_reporter *reporter, ag_bytes whole, ag_bytes *binary) {
    if (whole.size < HEADER_BYTES) return REFUSE(reporter, AG_CODE_SYNTAX, "the .glb is cut short, within its header");
    const uint32_t version = ag_little_endian(whole.at + 4, 4), size = ag_little_endian(whole.at + 8, 4);
    if (version != 2)
        return REFUSE(reporter, AG_CODE_UNSUPPORTED_VERSION, "this is a .glb of glTF %u: export it as glTF 2.0",
                      (unsigned)version);
    if (size > whole.size)
        return REFUSE(reporter, AG_CODE_SYNTAX, "the .glb is cut short: it has %zu of its %u bytes", whole.size,
                      (unsigned)size);
    ag_bytes rest = {whole.at + HEADER_BYTES, size < HEADER_BYTES ? 0 : size - HEADER_BYTES};
    ag_bytes json = take_chunk(reporter, &rest, "JSON");
    if (json.at) *binary = take_chunk(reporter, &rest, "BIN");
    if (reporter->errors) return (ag_bytes){0};
    if (!json.at) return REFUSE(reporter, AG_CODE_SYNTAX, "the .glb does not start with a JSON chunk");
    while (json.size && !json.at[json.size - 1]) json.size--; /* some exporters pad with NULs in place of spaces */
    return json;
}

/* An empty file and one in UTF-16 are left to the JSON parser. */
static bool may_be_json_object(ag_bytes text) {
    size_t at = ag_bytes_start_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    while (at < text.size && text.at[at] && strchr(" \t\r\n", text.at[at])) at++;
    return at == text.size || text.at[at] == '{' || ag_has_utf16_bom(text.at, text.size);
}

ag_bytes ag_gltf_unpack(ag_reporter *reporter, ag_bytes whole, ag_bytes *binary) {
    if (whole.size > AG_MAX_MODEL_BYTES)
        return REFUSE(reporter, AG_CODE_LIMIT, "the file is larger than the limit of %d MiB", AG_MAX_MODEL_BYTES >> 20);
    if (ag_bytes_start_with(whole, "glTF")) return unpack_binary(reporter, whole, binary);
    if (may_be_json_object(whole)) return whole;
    if (ag_bytes_start_with(whole, AG_LFS_POINTER))
        return REFUSE(reporter, AG_CODE_SYNTAX, "this is a Git LFS pointer: run 'git lfs pull'");
    return REFUSE(reporter, AG_CODE_UNKNOWN_FORMAT, "this is not glTF: export the model as glTF 2.0");
}

/* Exporters forget to escape, so a % that starts no escape stands for itself, and a backslash for a slash. */
bool ag_gltf_decode_uri(const char *uri, ag_text *path) {
    for (const char *at = uri; *at; at++) {
        const bool is_escape = *at == '%' && ag_hex_digit(at[1]) >= 0 && ag_hex_digit(at[2]) >= 0;
        const char byte = (char)(is_escape ? ag_hex_digit(at[1]) * 16 + ag_hex_digit(at[2]) : *at);
        if (!byte) return false;
        ag_text_append(path, byte == '\\' ? "/" : &byte, 1);
        if (is_escape) at += 2;
    }
    return true;
}
