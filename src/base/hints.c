#include "base/hints.h"

#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

static const char curly[] = " (use a straight quote in place of the curly one)";
static const char invisible[] = " (there is an invisible character here, such as a no-break space)";
static const char dash[] = " (type '-' in place of the dash)";
static const char wide[] = " (there is a full-width character here: type the narrow one)";
static const char relation[] = " (write a comparison as '>=', '<=' or '!=')";
static const char accent[] = " (there is a combining accent here, which is not the same as an accented letter)";

typedef struct look_alike {
    uint16_t first, last;
    bool mimics_syntax;
    const char *hint;
} look_alike;

/* The first range that holds a character counts. */
static const look_alike look_alikes[] = {
    {0x00A0, 0x00A0, true, invisible}, {0x00AB, 0x00AB, true, curly},     {0x00AD, 0x00AD, false, invisible},
    {0x00BB, 0x00BB, true, curly},     {0x0300, 0x036F, false, accent},   {0x200C, 0x200D, false, invisible},
    {0x2000, 0x200F, true, invisible}, {0x2010, 0x2015, false, dash},     {0x2018, 0x201F, true, curly},
    {0x2028, 0x202F, true, invisible}, {0x205F, 0x2069, true, invisible}, {0x2212, 0x2212, false, dash},
    {0x2260, 0x2260, false, relation}, {0x2264, 0x2265, false, relation}, {0x3000, 0x3000, true, invisible},
    {0xFEFF, 0xFEFF, true, invisible}, {0xFF02, 0xFF02, true, wide},      {0xFF07, 0xFF07, true, wide},
    {0xFF0C, 0xFF0C, true, wide},      {0xFF1A, 0xFF1A, true, wide},      {0xFF01, 0xFF5E, false, wide},
};

static look_alike find_look_alike(uint32_t character) {
    for (size_t i = 0; character >= 0x80 && i < AG_COUNT(look_alikes); i++)
        if (character >= look_alikes[i].first && character <= look_alikes[i].last) return look_alikes[i];
    return (look_alike){.hint = ""};
}

bool ag_mimics_syntax(uint32_t character) { return find_look_alike(character).mimics_syntax; }
bool ag_is_curly_quote(uint32_t character) { return find_look_alike(character).hint == curly; }

const char *ag_character_hint(const char *text, size_t size) {
    const char *hint = "";
    uint32_t character;
    for (size_t at = 0; at < size && !*hint; at++)
        if (ag_utf8_decode(text + at, size - at, &character)) hint = find_look_alike(character).hint;
    return hint;
}

/* Letter case aside. `start` is in lower case. */
static bool starts_with(const char *text, size_t size, const char *start) {
    for (size_t i = 0; start[i]; i++)
        if (i == size || (text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]) != start[i]) return false;
    return true;
}

static bool has_decimal_comma(const char *text, size_t size) {
    double number;
    const size_t whole = ag_read_number(text, size, &number), rest = whole + 1;
    return rest < size && text[whole] == ',' && ag_read_number(text + rest, size - rest, &number) == size - rest;
}

const char *ag_value_hint(const char *text, size_t size) {
    static const char truth[] = " (a bool is true or false, in lower case)";
    static const char nothing[] = " (leave the key out where there is no value)";
    static const char finite[] = " (a number must be finite)";
    static const char *const words[][2] = {{"true", truth},   {"false", truth},     {"yes", truth},
                                           {"no", truth},     {"on", truth},        {"off", truth},
                                           {"none", nothing}, {"nil", nothing},     {"undefined", nothing},
                                           {"nan", finite},   {"infinity", finite}, {"inf", finite}};
    if (has_decimal_comma(text, size)) return " (write a point in place of the decimal comma)";
    const size_t sign = size && (text[0] == '-' || text[0] == '+');
    for (size_t i = 0; i < AG_COUNT(words); i++)
        if (size - sign == strlen(words[i][0]) && starts_with(text + sign, size - sign, words[i][0]))
            return words[i][1];
    return ag_character_hint(text, size);
}

const char *ag_line_hint(const char *text, size_t size) {
    static const char marker[] = " (this is a merge-conflict marker)";
    static const char page[] = " (this is a web page: download the raw file)";
    static const char *const starts[][2] = {
        {"<<<<<<<", marker},         {"|||||||", marker},
        {"=======", marker},         {">>>>>>>", marker},
        {"<!doctype html", page},    {"<html", page},
        {"<?xml", " (this is XML)"}, {"```", " (this is a Markdown code fence: delete the line)"}};
    for (size_t i = 0; i < AG_COUNT(starts); i++)
        if (starts_with(text, size, starts[i][0])) return starts[i][1];
    return "";
}
