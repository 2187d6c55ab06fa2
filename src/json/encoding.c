/* Turns a file's bytes into valid UTF-8. Every input that is text comes through here, whatever its format. */
#include "base/hints.h"
#include "base/utf8.h"
#include "json/json.h"

#include <string.h>

static uint32_t unit_at(const unsigned char *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static bool decode_utf16(ag_reporter *reporter, ag_document *document, const unsigned char *bytes, size_t size) {
    const bool big_endian = bytes[0] == 0xFE;
    char *text = ag_arena_take(reporter->memory, &document->arena, size / 2 * 3); /* a unit becomes at most 3 bytes */
    if (!text) return false;
    document->text = text;
    document->size = 0;
    size_t at = 2;
    for (; at + 1 < size; at += 2) {
        uint32_t character = unit_at(bytes + at, big_endian);
        const uint32_t next = at + 3 < size ? unit_at(bytes + at + 2, big_endian) : 0;
        if (ag_is_high_surrogate(character) && ag_is_low_surrogate(next)) {
            character = ag_join_surrogates(character, next);
            at += 2;
        } else if (ag_is_high_surrogate(character) || ag_is_low_surrogate(character)) {
            break;
        }
        document->size += ag_utf8_encode(character, text + document->size);
    }
    if (at == size) return true;
    return ag_diagnose(reporter, AG_CODE_SYNTAX, (uint32_t)document->size, "half a character in UTF-16 text");
}

static bool refuse_byte(ag_reporter *reporter, const char *text, size_t size, uint32_t at) {
    if (!text[at] && at == size - 1)
        return ag_diagnose(reporter, AG_CODE_SYNTAX, at,
                           "a NUL byte ends the text: its size must not count a terminator");
    return ag_diagnose(reporter, AG_CODE_SYNTAX, at, "the byte 0x%02X is not UTF-8 text: save the file as UTF-8",
                       (unsigned)(unsigned char)text[at]);
}

/* A line-based format would read a marker as a key. `=======` is left to the parsers, since a comment may hold it. */
static bool is_conflict_marker(const char *text, size_t size, size_t at) {
    return (!at || text[at - 1] == '\n' || text[at - 1] == '\r') &&
           (ag_starts_with(text + at, size - at, "<<<<<<< ") || ag_starts_with(text + at, size - at, ">>>>>>> "));
}

static bool check_text(ag_reporter *reporter, const char *text, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character = (unsigned char)text[at];
        length = character < 0x80 ? 1 : ag_utf8_decode(text + at, size - at, &character);
        if (!length || !character) return refuse_byte(reporter, text, size, (uint32_t)at);
        if ((character == '<' || character == '>') && is_conflict_marker(text, size, at))
            return ag_diagnose(reporter, AG_CODE_SYNTAX, (uint32_t)at,
                               "this is a merge-conflict marker: finish the merge");
    }
    return true;
}

bool ag_json_decode_any_size(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size) {
    const size_t mark = ag_starts_with(bytes, size, "\xEF\xBB\xBF") ? 3 : 0;
    document->text = bytes + mark;
    document->size = size - mark;
    if (ag_starts_with(document->text, document->size, AG_LFS_POINTER))
        return ag_diagnose(reporter, AG_CODE_SYNTAX, 0, "this is a Git LFS pointer: run 'git lfs pull'");
    if (ag_has_utf16_bom(bytes, size) && !decode_utf16(reporter, document, (const unsigned char *)bytes, size))
        return false;
    return check_text(reporter, document->text, document->size);
}

bool ag_json_decode(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size) {
    if (size <= AG_MAX_FILE_BYTES) return ag_json_decode_any_size(reporter, document, bytes, size);
    return ag_diagnose(reporter, AG_CODE_LIMIT, 0, "the file is larger than the limit of %d MiB",
                       AG_MAX_FILE_BYTES >> 20);
}
