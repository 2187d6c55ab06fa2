/* A growing string, and conversions between numbers and text that do not depend on the host's locale. */
#ifndef AG_BASE_TEXT_H
#define AG_BASE_TEXT_H

#include "base/compiler.h"
#include "base/memory.h"

#include <stdarg.h>

typedef struct ag_text {
    ag_memory *memory;
    ag_array bytes; /* followed by a NUL that is not counted */
} ag_text;

void ag_text_append(ag_text *text, const char *bytes, size_t size);
void ag_text_add(ag_text *text, const char *string);
void ag_text_printf(ag_text *text, const char *format, ...) AG_PRINTF(2, 3);
void ag_text_vprintf(ag_text *text, const char *format, va_list arguments) AG_PRINTF(2, 0);
/* Writes control characters as escapes, so that a user's text can neither break a line nor drive a terminal. */
void ag_text_add_printable(ag_text *text, const char *string);
void ag_text_truncate(ag_text *text, uint32_t size);
const char *ag_text_string(const ag_text *text);
void ag_text_free(ag_text *text);

/* Unlike those of ctype.h, these know only ASCII, whatever the locale. */
static inline bool ag_is_digit(int character) { return character >= '0' && character <= '9'; }
static inline bool ag_is_lower(int character) { return character >= 'a' && character <= 'z'; }
static inline bool ag_is_upper(int character) { return character >= 'A' && character <= 'Z'; }
static inline bool ag_is_letter(int character) { return ag_is_lower(character) || ag_is_upper(character); }
static inline int ag_lower_case(int character) { return ag_is_upper(character) ? character - 'A' + 'a' : character; }
/* The value of a hexadecimal digit, or -1. */
static inline int ag_hex_digit(int character) {
    const int lower = ag_lower_case(character);
    return ag_is_digit(lower) ? lower - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* Whether the `size` bytes of `text` start with the string `start`. */
bool ag_starts_with(const char *text, size_t size, const char *start);
/* Whether `name` is in a list such as "walk|Any State". */
bool ag_is_listed(const char *name, const char *list);

typedef struct ag_number_text {
    char text[32];
} ag_number_text;

/* The first two write the fewest digits that read back as the same double, or as the same float. */
ag_number_text ag_format_double(double number);
ag_number_text ag_format_float(float number);
ag_number_text ag_format_digits(double number, int significant_digits);

/* Reads a decimal number with an optional sign, such as 12, -.5 or +1e-3. Returns its length, or 0 if there is none. */
size_t ag_read_number(const char *text, size_t size, double *number);

#endif
