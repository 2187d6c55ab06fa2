/* Reads buffers and their views. A buffer is opened when an accessor first needs it, so those of meshes never are. */
#include "base/file.h"
#include "base/hints.h"
#include "gltf/reader.h"

#include <string.h>

/* ---- The two kinds of URI that a buffer may have: base64 data, and a relative path ---- */

/* Ignores the case of `text`, as URI schemes do. */
static bool starts_with(const char *text, const char *start) {
    while (*start && ag_lower_case(*text) == *start) text++, start++;
    return !*start;
}

/* The six bits that a character stands for, or -1. */
static int base64_digit(char c) {
    if (ag_is_letter(c)) return ag_is_lower(c) ? c - 'a' + 26 : c - 'A';
    return ag_is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

/* Decodes in place, so it may be called only once for each URI. Returns no bytes after an error. */
static ag_bytes decode_data(ag_gltf *file, const cJSON *uri) {
    static const char marker[] = ";base64,";
    const char *at = uri->valuestring, *comma = strchr(at, ',');
    if (!comma || comma + 1 - at < (int)strlen(marker) || !starts_with(comma + 1 - strlen(marker), marker)) {
        ag_gltf_report(file, AG_CODE_SYNTAX, uri, " holds data, but without '%s'", marker);
        return (ag_bytes){0};
    }
    unsigned char *bytes = (unsigned char *)uri->valuestring;
    size_t size = 0;
    uint32_t bits = 0, bit_count = 0;
    at = comma + 1;
    for (int digit; (digit = base64_digit(*at)) >= 0; at++) {
        bits = (bits & 0xFF) << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) bytes[size++] = (unsigned char)(bits >> (bit_count -= 8));
    }
    if (!at[strspn(at, "=")]) return (ag_bytes){bytes, size};
    ag_gltf_report(file, AG_CODE_SYNTAX, uri, " is not base64 at character %zu of its data", (size_t)(at - comma));
    return (ag_bytes){0};
}

static bool decode_path(ag_gltf *file, const cJSON *uri, ag_text *path) {
    if (!ag_gltf_decode_uri(uri->valuestring, path))
        return ag_gltf_report(file, AG_CODE_SYNTAX, uri, " holds %%00, which no path can");
    if (!*uri->valuestring) return ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, uri, " is empty");
    if (ag_gltf_is_relative(ag_text_string(path))) return !ag_gltf_failed(file);
    const bool is_remote = starts_with(uri->valuestring, "http:") || starts_with(uri->valuestring, "https:");
    return ag_gltf_report(file, AG_CODE_UNREADABLE, uri,
                          " is '%s', but %s: put the file beside the model, and name it by a relative path",
                          uri->valuestring, is_remote ? "animgraph downloads nothing" : "that is an absolute address");
}

/* ---- Buffers and views ---- */

/* A failure is reported at the URI in the model, since that is what the user can change. */
static ag_bytes open_file(ag_gltf *file, const cJSON *uri, const char *path) {
    ag_file_bytes *opened = AG_APPEND(file->reporter->memory, &file->files, ag_file_bytes, 1);
    if (!opened) return (ag_bytes){0};
    ag_note_file(file->reporter, path);
    ag_reporter opening = ag_reporter_start(file->reporter->memory);
    *opened = ag_open_file(&opening, &file->options->files, path, file->file_bytes_left);
    const ag_finding *cause = opening.findings.count ? opening.findings.items : NULL;
    if (cause ? cause->code == AG_CODE_LIMIT : opened->size > file->file_bytes_left)
        ag_gltf_report(file, AG_CODE_LIMIT, uri, " takes the buffers' files past their limit of %d MiB",
                       AG_MAX_MODEL_BYTES >> 20);
    else if (cause)
        ag_gltf_report(file, cause->code, uri, ", '%s': %s", uri->valuestring,
                       ag_text_string(&opening.messages) + cause->message);
    ag_reporter_finish(&opening, "", "", 0, NULL);
    if (ag_gltf_failed(file)) return (ag_bytes){0};
    file->file_bytes_left -= opened->size;
    const ag_bytes bytes = {(const unsigned char *)opened->bytes, opened->size};
    if (ag_bytes_start_with(bytes, AG_LFS_POINTER))
        ag_gltf_report(file, AG_CODE_UNREADABLE, uri, ", '%s', is a Git LFS pointer: run 'git lfs pull'",
                       uri->valuestring);
    return bytes;
}

static ag_bytes follow_uri(ag_gltf *file, const cJSON *uri) {
    if (starts_with(uri->valuestring, "data:")) return decode_data(file, uri);
    ag_text relative = {file->reporter->memory, {0}}, path = relative;
    if (decode_path(file, uri, &relative)) ag_add_path_beside(&path, file->path, ag_text_string(&relative));
    const ag_bytes bytes = ag_gltf_failed(file) ? (ag_bytes){0} : open_file(file, uri, ag_text_string(&path));
    ag_text_free(&relative);
    ag_text_free(&path);
    return bytes;
}

static ag_bytes read_buffer(ag_gltf *file, uint32_t index) {
    const cJSON *buffer = file->buffers.items[index];
    const uint32_t size = ag_gltf_uint(file, ag_gltf_require(file, buffer, "byteLength", AG_JSON_NUMBER), 1);
    if (!ag_gltf_check_extensions(file, buffer)) return (ag_bytes){0};
    const cJSON *uri = ag_gltf_get(file, buffer, "uri", AG_JSON_TEXT);
    if (!uri && (index || !file->binary.at))
        ag_gltf_report(file, AG_CODE_MISSING_KEY, buffer, " needs 'uri', as it is not the BIN chunk of a .glb");
    const ag_bytes bytes = uri ? follow_uri(file, uri) : file->binary;
    if (bytes.size < size)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, buffer, " is cut short: it has %zu of its %u bytes", bytes.size,
                       (unsigned)size);
    return ag_gltf_failed(file) ? (ag_bytes){0} : (ag_bytes){bytes.at, size};
}

static uint32_t buffer_of(ag_gltf *file, const cJSON *object) {
    return ag_gltf_index(file, ag_gltf_require(file, object, "buffer", AG_JSON_NUMBER), &file->buffers);
}

static uint32_t length_of(ag_gltf *file, const cJSON *object) {
    return ag_gltf_uint(file, ag_gltf_require(file, object, "byteLength", AG_JSON_NUMBER), 1);
}

bool ag_gltf_has_data(ag_gltf *file, const cJSON *view) {
    const uint32_t owner = buffer_of(file, view);
    return owner != AG_NONE && (ag_gltf_peek(file, file->buffers.items[owner], "uri") || (!owner && file->binary.at));
}

ag_bytes ag_gltf_read_range(ag_gltf *file, const cJSON *object) {
    const uint64_t offset = ag_gltf_uint(file, ag_gltf_get(file, object, "byteOffset", AG_JSON_NUMBER), 0);
    const uint32_t size = length_of(file, object), owner = buffer_of(file, object);
    if (owner == AG_NONE) return (ag_bytes){0};
    ag_bytes *buffer = (ag_bytes *)file->buffers.records + owner;
    if (!buffer->at) *buffer = read_buffer(file, owner);
    if (offset + size <= buffer->size) return (ag_bytes){buffer->at + offset, size};
    ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, object, " ends at byte %llu, but buffers[%u] has %zu",
                   (unsigned long long)offset + size, (unsigned)owner, buffer->size);
    return (ag_bytes){0};
}

ag_bytes ag_gltf_read_view(ag_gltf *file, const cJSON *index, uint32_t *stride) {
    const uint32_t id = ag_gltf_index(file, index, &file->views);
    if (id == AG_NONE || !ag_gltf_check_extensions(file, file->views.items[id])) return (ag_bytes){0};
    const cJSON *view = file->views.items[id];
    *stride = ag_gltf_uint(file, ag_gltf_get(file, view, "byteStride", AG_JSON_NUMBER), 0);
    ag_bytes *bytes = (ag_bytes *)file->views.records + id;
    if (!bytes->at) *bytes = ag_gltf_decompress(file, view, length_of(file, view));
    if (!bytes->at) *bytes = ag_gltf_read_range(file, view);
    return ag_gltf_failed(file) ? (ag_bytes){0} : *bytes;
}

void ag_gltf_close_buffers(ag_gltf *file) {
    for (uint32_t i = 0; i < file->files.count; i++) ag_close_file(&AG_ITEMS(file->files, ag_file_bytes)[i]);
    ag_array_free(file->reporter->memory, &file->files);
}
