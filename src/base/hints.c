/* Finds the hints that end error messages. */
#include "base/hints.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdio.h>

static bool is_ascii(char byte) { return (unsigned char)byte < 0x80; }

ag_hint ag_character_hint(const char *text, size_t size) {
    ag_hint hint = {""};
    for (size_t at = 0; at < size && !*hint.text; at++) {
        uint32_t character;
        const size_t length = ag_utf8_decode(text + at, size - at, &character);
        if (length < 2) continue;
        const bool is_alone = (!at || is_ascii(text[at - 1])) && (at + length == size || is_ascii(text[at + length]));
        if (ag_is_invisible(character))
            snprintf(hint.text, sizeof hint.text, " (there is an invisible character here, U+%04X)",
                     (unsigned)character);
        else if (is_alone || ag_is_curly_quote(character))
            snprintf(hint.text, sizeof hint.text, " ('%.*s' is U+%04X, not an ASCII character)", (int)length, text + at,
                     (unsigned)character);
    }
    return hint;
}

static bool has_decimal_comma(const char *text, size_t size) {
    double number;
    const size_t whole = ag_read_number(text, size, &number), rest = whole + 1;
    return rest < size && text[whole] == ',' && ag_read_number(text + rest, size - rest, &number) == size - rest;
}

ag_hint ag_value_hint(const char *text, size_t size) {
    if (has_decimal_comma(text, size)) return (ag_hint){" (write a point in place of the decimal comma)"};
    const size_t sign = size && (text[0] == '-' || text[0] == '+');
    char word[16] = ""; /* its start in lower case, with room for more than any listed word */
    for (size_t i = 0; sign + i < size && i + 1 < sizeof word; i++) word[i] = (char)ag_lower_case(text[sign + i]);
    if (ag_is_listed(word, "true|false|yes|no|on|off")) return (ag_hint){" (a bool is true or false, in lower case)"};
    if (ag_is_listed(word, "none|nil|undefined")) return (ag_hint){" (leave the key out where there is no value)"};
    if (ag_is_listed(word, "nan|infinity|inf")) return (ag_hint){" (a number must be finite)"};
    return ag_character_hint(text, size);
}

const char *ag_conflict_hint(const char *line, size_t size) {
    static const char *const markers[] = {"<<<<<<<", "|||||||", "=======", ">>>>>>>"};
    for (size_t i = 0; i < AG_COUNT(markers); i++)
        if (ag_starts_with(line, size, markers[i])) return " (this is a merge-conflict marker)";
    return "";
}
