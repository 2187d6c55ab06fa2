/* From a file's bytes to valid UTF-8. */
#include "base/utf8.h"
#include "json/json.h"

#include <string.h>

static uint32_t unit_at(const unsigned char *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static bool decode_utf16(ag_reporter *reporter, ag_document *document, const unsigned char *bytes, size_t size) {
    const bool big_endian = bytes[0] == 0xFE;
    char *text = ag_arena_take(reporter->memory, &document->arena, size / 2 * 3);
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
    if (at != size) ag_diagnose(reporter, AG_CODE_SYNTAX, (uint32_t)document->size, "half a character in UTF-16 text");
    return at == size;
}

static bool check_utf8(ag_reporter *reporter, const char *text, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character = (unsigned char)text[at];
        length = character < 0x80 ? 1 : ag_utf8_decode(text + at, size - at, &character);
        if (length && character) continue;
        if (length)
            ag_diagnose(reporter, AG_CODE_SYNTAX, (uint32_t)at,
                        "a NUL byte: the file is binary, or UTF-16 without a BOM; save it as UTF-8");
        else
            ag_diagnose(reporter, AG_CODE_SYNTAX, (uint32_t)at,
                        "the byte 0x%02X is not UTF-8: the file may be in Windows-1252; save it as UTF-8",
                        (unsigned)character);
        return false;
    }
    return true;
}

bool ag_json_decode(ag_reporter *reporter, ag_document *document, const char *bytes, size_t size) {
    if (size > AG_MAX_FILE_BYTES) {
        ag_diagnose(reporter, AG_CODE_LIMIT, 0, "the file is larger than the limit of %d MiB", AG_MAX_FILE_BYTES >> 20);
        return false;
    }
    const size_t mark = size >= 3 && !memcmp(bytes, "\xEF\xBB\xBF", 3) ? 3 : 0;
    document->text = bytes + mark;
    document->size = size - mark;
    const bool utf16 = size >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2));
    if (utf16 && !decode_utf16(reporter, document, (const unsigned char *)bytes, size)) return false;
    return check_utf8(reporter, document->text, document->size);
}
