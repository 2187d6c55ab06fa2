#include "json/scan.h"

#include "base/hints.h"
#include "base/utf8.h"

#include <string.h>

enum { LONGEST_QUOTED_WORD = 40 };

bool ag_syntax_error(ag_scanner *scanner, uint32_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(scanner->reporter, AG_CODE_SYNTAX, offset, format, arguments);
    va_end(arguments);
    return false;
}

static bool comes_next(const ag_scanner *scanner, const char *text) {
    return ag_starts_with(scanner->text + scanner->at, scanner->size - scanner->at, text);
}

static uint32_t character_at(const ag_scanner *scanner, uint32_t at, uint32_t *length) {
    uint32_t character = 0;
    *length = (uint32_t)ag_utf8_decode(scanner->text + at, scanner->size - at, &character);
    return character;
}

/* An unquoted key may be in any script, some of which need the joiners. But a blank or a quote must never become a
 * part of one unnoticed. */
static bool is_word_character(uint32_t character) {
    enum { NON_JOINER = 0x200C, JOINER = 0x200D };
    if (character == NON_JOINER || character == JOINER) return true;
    if (character >= 0x80) return !ag_is_invisible(character) && !ag_is_curly_quote(character);
    const int letter = ag_lower_case((int)character);
    return ag_is_digit(letter) || (letter >= 'a' && letter <= 'z') || letter == '_' || letter == '$';
}

uint32_t ag_word_length(const ag_scanner *scanner) {
    uint32_t end = scanner->at;
    for (uint32_t length; end < scanner->size; end += length) {
        const uint32_t character = character_at(scanner, end, &length);
        if (!is_word_character(character) && !(end > scanner->at && character == '-')) break;
    }
    return end - scanner->at;
}

bool ag_unexpected(ag_scanner *scanner, const char *expected) {
    if (scanner->at >= scanner->size)
        return ag_syntax_error(scanner, scanner->at, "expected %s, but the file ends", expected);
    const char *found = scanner->text + scanner->at;
    uint32_t length;
    character_at(scanner, scanner->at, &length);
    const ag_hint hint = ag_character_hint(found, length);
    const char *cause =
        *found == '#' ? " (a comment starts with //)" : ag_conflict_hint(found, scanner->size - scanner->at);
    const uint32_t word = ag_word_length(scanner);
    if (word && word <= LONGEST_QUOTED_WORD) length = word;
    return ag_syntax_error(scanner, scanner->at, "expected %s, but found '%.*s'%s%s", expected, (int)length, found,
                           cause, hint.text);
}

static bool skip_block_comment(ag_scanner *scanner) {
    const uint32_t start = scanner->at;
    for (scanner->at += 2; !comes_next(scanner, "*/"); scanner->at++)
        if (scanner->at >= scanner->size) return ag_syntax_error(scanner, start, "this comment is never closed");
    scanner->at += 2;
    return true;
}

/* An editor may show Unicode's separators as line ends, so what follows one must not pass for comment. */
static bool is_at_end_of_line(const ag_scanner *scanner) {
    const char next = ag_peek(scanner);
    if (next == '\xE2') return comes_next(scanner, "\xE2\x80\xA8") || comes_next(scanner, "\xE2\x80\xA9");
    return !next || next == '\n' || next == '\r';
}

bool ag_skip_space(ag_scanner *scanner) {
    for (;;) {
        const char next = ag_peek(scanner);
        if (next == ' ' || next == '\n' || next == '\t' || next == '\r') {
            scanner->at++;
        } else if (next == '/' && comes_next(scanner, "//")) {
            while (!is_at_end_of_line(scanner)) scanner->at++;
        } else if (next == '/' && comes_next(scanner, "/*")) {
            if (!skip_block_comment(scanner)) return false;
        } else {
            return true;
        }
    }
}

/* Reads \uXXXX, or returns AG_NONE. */
static uint32_t scan_unit(ag_scanner *scanner) {
    if (!comes_next(scanner, "\\u")) return AG_NONE;
    uint32_t unit = 0;
    scanner->at += 2;
    for (int i = 0; i < 4; i++, scanner->at++) {
        const int digit = ag_lower_case(ag_peek(scanner));
        if (!ag_is_digit(digit) && (digit < 'a' || digit > 'f')) return AG_NONE;
        unit = unit << 4 | (uint32_t)(ag_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return unit;
}

/* Returns the character, or 0 on an error. */
static uint32_t scan_escape(ag_scanner *scanner) {
    static const char letters[] = "\"'\\/bfnrt", meanings[] = "\"'\\/\b\f\n\r\t";
    const uint32_t start = scanner->at;
    const char *letter = strchr(letters, scanner->text[start + 1]);
    if (letter) {
        scanner->at += 2;
        return (unsigned char)meanings[letter - letters];
    }
    const uint32_t unit = scan_unit(scanner), low = ag_is_high_surrogate(unit) ? scan_unit(scanner) : 0;
    if (ag_is_low_surrogate(low)) return ag_join_surrogates(unit, low);
    if (unit == AG_NONE) return ag_syntax_error(scanner, start, "unknown escape; write \\\\ for a backslash");
    if (ag_is_high_surrogate(unit) || ag_is_low_surrogate(unit))
        return ag_syntax_error(scanner, start, "this escape is half of a surrogate pair");
    return unit ? unit : ag_syntax_error(scanner, start, "text cannot hold \\u0000");
}

/* Returns the offset of the closing quote, or 0. */
static uint32_t find_closing_quote(ag_scanner *scanner) {
    const char *text = scanner->text;
    uint32_t at = scanner->at + 1;
    for (; at < scanner->size && text[at] != '\n' && text[at] != '\r'; at++) {
        if (text[at] == text[scanner->at]) return at;
        if ((unsigned char)text[at] < ' ' && text[at] != '\t')
            return ag_syntax_error(scanner, at, "a control character in text; write it as \\u%04x", (unsigned)text[at]);
        at += text[at] == '\\';
    }
    const uint32_t length = (at < scanner->size ? at : scanner->size) - scanner->at;
    return ag_syntax_error(scanner, scanner->at, "this text is not closed on its line%s",
                           ag_character_hint(text + scanner->at, length).text);
}

char *ag_scan_string(ag_scanner *scanner) {
    const uint32_t end = find_closing_quote(scanner);
    char *string = end ? ag_arena_take(scanner->reporter->memory, scanner->arena, end - scanner->at) : NULL;
    if (!string) return NULL;
    scanner->at++;
    for (char *to = string; scanner->at < end;) {
        if (ag_peek(scanner) != '\\') {
            *to++ = scanner->text[scanner->at++];
            continue;
        }
        const uint32_t character = scan_escape(scanner);
        if (!character) return NULL;
        to += ag_utf8_encode(character, to);
    }
    scanner->at++;
    return string;
}

char *ag_scan_key(ag_scanner *scanner) {
    if (ag_peek(scanner) == '"' || ag_peek(scanner) == '\'') return ag_scan_string(scanner);
    const uint32_t length = ag_word_length(scanner);
    if (!length) {
        ag_unexpected(scanner, "a key or '}'");
        return NULL;
    }
    char *key = ag_arena_take(scanner->reporter->memory, scanner->arena, length + 1);
    if (key) memcpy(key, scanner->text + scanner->at, length);
    scanner->at += length;
    return key;
}

bool ag_refuse_word(ag_scanner *scanner) {
    ag_scanner after_sign = *scanner;
    after_sign.at += ag_peek(scanner) == '-' || ag_peek(scanner) == '+';
    const uint32_t word = ag_word_length(&after_sign), length = after_sign.at + word - scanner->at;
    const char *text = scanner->text + scanner->at;
    const ag_hint hint = ag_value_hint(text, length);
    if (*hint.text && length <= LONGEST_QUOTED_WORD)
        return ag_syntax_error(scanner, scanner->at, "'%.*s' is no value%s", (int)length, text, hint.text);
    return ag_unexpected(scanner, word && word == length ? "a value (text goes in quotes)" : "a value");
}

bool ag_is_decimal_comma(const char *text, uint32_t after) {
    return after >= 2 && text[after - 1] == ',' && ag_is_digit(text[after - 2]) && ag_is_digit(text[after]);
}

bool ag_skip_value(ag_scanner *scanner) {
    const uint32_t start = scanner->at;
    uint32_t depth = 0;
    for (bool in_text = false; scanner->at < scanner->size;) {
        const char next = scanner->text[scanner->at++];
        if (next == '"') in_text = !in_text;
        if (in_text) {
            scanner->at += next == '\\';
            continue;
        }
        if (next == '{' || next == '[') depth++;
        if (next == '}' || next == ']') depth--;
        if (!depth) return true;
    }
    return ag_syntax_error(scanner, start, "this '%c' is never closed", scanner->text[start]);
}

bool ag_scan_number(ag_scanner *scanner, double *number) {
    const uint32_t start = scanner->at;
    const char *text = scanner->text + start;
    const uint32_t length = (uint32_t)ag_read_number(text, scanner->size - start, number);
    if (!length) return ag_refuse_word(scanner);
    scanner->at += length;
    if (ag_peek(scanner) == '.' || ag_word_length(scanner)) return ag_unexpected(scanner, "the end of the number");
    const uint32_t sign = text[0] == '-' || text[0] == '+';
    if (length <= sign + 1 || text[sign] != '0' || !ag_is_digit(text[sign + 1])) return true;
    if (ag_is_decimal_comma(scanner->text, start)) return ag_syntax_error(scanner, start - 1, AG_DECIMAL_COMMA);
    return ag_syntax_error(scanner, start, "a number cannot start with a spare 0; for a fraction use a point");
}
