/* UTF-8 as RFC 3629 defines it: overlong forms and surrogates are not valid. */
#include "base/utf8.h"

#include <string.h>

size_t ag_utf8_decode(const char *text, size_t size, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!size) return 0;
    const unsigned char first = (unsigned char)text[0];
    *character = first;
    if (first < 0x80) return 1;
    const size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC0 || first > 0xF4 || length > size) return 0;
    uint32_t value = first & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!ag_utf8_continues(text[i])) return 0;
        value = value << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || ag_is_high_surrogate(value) || ag_is_low_surrogate(value))
        return 0;
    *character = value;
    return length;
}

size_t ag_utf8_encode(uint32_t character, char *bytes) {
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, character >>= 6) bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(lead[length] | character);
    return length;
}

bool ag_utf8_is_valid(const char *text, size_t size) {
    uint32_t character;
    for (size_t at = 0, length; at < size; at += length) {
        length = ag_utf8_decode(text + at, size - at, &character);
        if (!length) return false;
    }
    return true;
}

bool ag_has_control_character(const char *text) {
    while ((unsigned char)*text >= ' ') text++;
    return *text != '\0';
}

bool ag_has_utf16_bom(const void *bytes, size_t size) {
    return size >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2));
}

bool ag_is_invisible(uint32_t character) {
    /* Most of Unicode's spaces, joiners and marks of direction are in these three runs. */
    const bool is_in_run = (character >= 0x2000 && character <= 0x200F) ||
                           (character >= 0x2028 && character <= 0x202F) || (character >= 0x205F && character <= 0x2069);
    enum { NO_BREAK_SPACE = 0xA0, IDEOGRAPHIC_SPACE = 0x3000, BYTE_ORDER_MARK = 0xFEFF };
    return is_in_run || (character >= 0x80 && character <= NO_BREAK_SPACE) || character == IDEOGRAPHIC_SPACE ||
           character == BYTE_ORDER_MARK;
}

bool ag_is_curly_quote(uint32_t character) {
    return (character >= 0x2018 && character <= 0x201F) || character == 0xAB || character == 0xBB;
}
