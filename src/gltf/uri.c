/* Decodes the two kinds of URI that a buffer may have: a relative path, and base64 data. */
#include "gltf/reader.h"

#include <string.h>

static bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* Ignores the case of `text`, as URI schemes do. */
static bool starts_with(const char *text, const char *start) {
    while (*start && (is_letter(*text) ? *text | 0x20 : *text) == *start) text++, start++;
    return !*start;
}

bool ag_gltf_is_data(const cJSON *uri) { return starts_with(uri->valuestring, "data:"); }

/* The six bits that a character stands for, or -1. */
static int base64_digit(char c) {
    if (is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
    return is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

ag_bytes ag_gltf_decode_data(ag_gltf *file, const cJSON *uri) {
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

static int hex_digit(char c) {
    return is_digit(c) ? c - '0' : is_letter(c) && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* A drive, as in C:/art, looks like a scheme too. */
static bool is_relative(const char *path) { return *path != '/' && path[strcspn(path, ":/")] != ':'; }

/* Exporters forget to escape, so a % that starts no escape stands for itself, and a backslash for a slash. */
bool ag_gltf_decode_path(ag_gltf *file, const cJSON *uri, ag_text *path) {
    for (const char *at = uri->valuestring; *at; at++) {
        const bool is_escape = *at == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        const char byte = (char)(is_escape ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : *at);
        if (!byte) return ag_gltf_report(file, AG_CODE_SYNTAX, uri, " holds %%00, which no path can");
        ag_text_append(path, byte == '\\' ? "/" : &byte, 1);
        if (is_escape) at += 2;
    }
    if (!*uri->valuestring) return ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, uri, " is empty");
    if (is_relative(ag_text_string(path))) return !ag_gltf_failed(file);
    const bool is_remote = starts_with(uri->valuestring, "http:") || starts_with(uri->valuestring, "https:");
    return ag_gltf_report(file, AG_CODE_UNREADABLE, uri,
                          " is '%s', but %s: put the file beside the model, and name it by a relative path",
                          uri->valuestring, is_remote ? "animgraph downloads nothing" : "that is an absolute address");
}
