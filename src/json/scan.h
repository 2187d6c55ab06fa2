/* The tokens of relaxed JSON. After the first syntax error nothing more is read. */
#ifndef AG_JSON_SCAN_H
#define AG_JSON_SCAN_H

#include "json/json.h"

typedef struct ag_scanner {
    ag_reporter *reporter;
    ag_arena *arena;
    const char *text;
    uint32_t size, at;
} ag_scanner;

/* The next byte, or NUL at the end. */
static inline char ag_peek(const ag_scanner *scanner) {
    return (char)(scanner->at < scanner->size ? scanner->text[scanner->at] : '\0');
}

/* Reports the error, and returns false. */
bool ag_syntax_error(ag_scanner *scanner, uint32_t offset, const char *format, ...) AG_PRINTF(3, 4);
/* Says what stands in the place of what was expected, and names the cause if it is a common one. Returns false. */
bool ag_unexpected(ag_scanner *scanner, const char *expected);
/* The same for what stands in the place of a value. */
bool ag_refuse_word(ag_scanner *scanner);
/* Whether the byte at `after` is a digit that follows a digit and a comma. */
bool ag_is_decimal_comma(const char *text, uint32_t after);
#define AG_DECIMAL_COMMA "a decimal comma: write a point in its place"

bool ag_skip_space(ag_scanner *scanner);
/* The length of the unquoted word that comes next. */
uint32_t ag_word_length(const ag_scanner *scanner);
/* Both return NULL on an error. */
char *ag_scan_string(ag_scanner *scanner);
char *ag_scan_key(ag_scanner *scanner);
/* Passes over a list, an object or a text of strict JSON, whatever it holds and however deep it is. */
bool ag_skip_value(ag_scanner *scanner);
bool ag_scan_number(ag_scanner *scanner, double *number);

#endif
