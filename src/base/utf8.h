/* Encodes and decodes UTF-8, and tells kinds of character apart. */
#ifndef AG_BASE_UTF8_H
#define AG_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns the character's length in bytes, or 0 if it is not valid UTF-8. */
size_t ag_utf8_decode(const char *text, size_t size, uint32_t *character);
/* Writes at most 4 bytes, and returns how many. */
size_t ag_utf8_encode(uint32_t character, char *bytes);
bool ag_utf8_is_valid(const char *text, size_t size);
/* Whether the string holds a byte below a space. */
bool ag_has_control_character(const char *text);
bool ag_has_utf16_bom(const void *bytes, size_t size);
/* Whether a character outside ASCII shows as a blank or as nothing. */
bool ag_is_invisible(uint32_t character);
/* The quotes that word processors put in the place of straight ones, the angled ones included. */
bool ag_is_curly_quote(uint32_t character);

static inline bool ag_utf8_continues(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }
static inline bool ag_is_high_surrogate(uint32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
static inline bool ag_is_low_surrogate(uint32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
static inline uint32_t ag_join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

#endif
