/* A recursive-descent parser for relaxed JSON. It stops at the first syntax error: the function that meets it reports
 * it and returns false, NULL or 0, and so do its callers. */
#include "base/hints.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "json/json.h"

#include <string.h>

enum { LONGEST_QUOTED_WORD = 40 }; /* bytes that a message quotes of an unexpected word */

typedef struct json_parser {
    ag_reporter *reporter;
    ag_document *document;
    const char *text;  /* the document's */
    uint32_t size, at; /* bytes of the text, and the offset of the next one to read */
    ag_json_rules rules;
    unsigned depth; /* of the lists and objects that are open */
} json_parser;

#define SYNTAX_ERROR(parser, offset, ...) ag_diagnose((parser)->reporter, AG_CODE_SYNTAX, offset, __VA_ARGS__)
#define DECIMAL_COMMA "a decimal comma: write a point in its place"

/* ---- Tokens ---- */

/* The next byte, or NUL at the end. */
static char peek(const json_parser *parser) { return (char)(parser->at < parser->size ? parser->text[parser->at] : 0); }

static bool comes_next(const json_parser *parser, const char *text) {
    return ag_starts_with(parser->text + parser->at, parser->size - parser->at, text);
}

static uint32_t character_at(const json_parser *parser, uint32_t at, uint32_t *length) {
    uint32_t character = 0;
    *length = (uint32_t)ag_utf8_decode(parser->text + at, parser->size - at, &character);
    return character;
}

/* An unquoted key may be in any script, and some scripts need the zero-width joiners. Other invisible characters and
 * curly quotes end the key, so that they get an error. */
static bool is_word_character(uint32_t character) {
    enum { NON_JOINER = 0x200C, JOINER = 0x200D };
    if (character == NON_JOINER || character == JOINER) return true;
    if (character >= 0x80) return !ag_is_invisible(character) && !ag_is_curly_quote(character);
    return ag_is_digit((int)character) || ag_is_letter((int)character) || character == '_' || character == '$';
}

/* The bytes of the unquoted word that comes next. */
static uint32_t word_length(const json_parser *parser) {
    uint32_t end = parser->at;
    for (uint32_t length; end < parser->size; end += length) {
        const uint32_t character = character_at(parser, end, &length);
        if (!is_word_character(character) && !(end > parser->at && character == '-')) break;
    }
    return end - parser->at;
}

/* Reports what stands in the place of `expected`, and names the cause if it is a common one. */
static bool unexpected(json_parser *parser, const char *expected) {
    if (parser->at >= parser->size) return SYNTAX_ERROR(parser, parser->at, "expected %s, but the file ends", expected);
    const char *found = parser->text + parser->at;
    uint32_t length;
    character_at(parser, parser->at, &length);
    const ag_hint hint = ag_character_hint(found, length);
    const char *cause =
        *found == '#' ? " (a comment starts with //)" : ag_conflict_hint(found, parser->size - parser->at);
    const uint32_t word = word_length(parser);
    if (word && word <= LONGEST_QUOTED_WORD) length = word;
    return SYNTAX_ERROR(parser, parser->at, "expected %s, but found '%.*s'%s%s", expected, (int)length, found, cause,
                        hint.text);
}

static bool skip_block_comment(json_parser *parser) {
    const uint32_t start = parser->at;
    for (parser->at += 2; !comes_next(parser, "*/"); parser->at++)
        if (parser->at >= parser->size) return SYNTAX_ERROR(parser, start, "this comment is never closed");
    parser->at += 2;
    return true;
}

/* An editor may show U+2028 and U+2029 as line ends, so they end a comment too. */
static bool is_at_end_of_line(const json_parser *parser) {
    const char next = peek(parser);
    if (next == '\xE2') return comes_next(parser, "\xE2\x80\xA8") || comes_next(parser, "\xE2\x80\xA9");
    return !next || next == '\n' || next == '\r';
}

static bool skip_space(json_parser *parser) {
    for (;;) {
        const char next = peek(parser);
        if (next == ' ' || next == '\n' || next == '\t' || next == '\r') {
            parser->at++;
        } else if (next == '/' && comes_next(parser, "//")) {
            while (!is_at_end_of_line(parser)) parser->at++;
        } else if (next == '/' && comes_next(parser, "/*")) {
            if (!skip_block_comment(parser)) return false;
        } else {
            return true;
        }
    }
}

/* Reads \uXXXX, or returns AG_NONE. */
static uint32_t scan_unit(json_parser *parser) {
    if (!comes_next(parser, "\\u")) return AG_NONE;
    uint32_t unit = 0;
    parser->at += 2;
    for (int i = 0; i < 4; i++, parser->at++) {
        const int digit = ag_hex_digit(peek(parser));
        if (digit < 0) return AG_NONE;
        unit = unit << 4 | (uint32_t)digit;
    }
    return unit;
}

/* Reads an escape, and returns its character. */
static uint32_t scan_escape(json_parser *parser) {
    static const char letters[] = "\"'\\/bfnrt", meanings[] = "\"'\\/\b\f\n\r\t";
    const uint32_t start = parser->at;
    const char *letter = strchr(letters, parser->text[start + 1]);
    if (letter) {
        parser->at += 2;
        return (unsigned char)meanings[letter - letters];
    }
    const uint32_t unit = scan_unit(parser), low = ag_is_high_surrogate(unit) ? scan_unit(parser) : 0;
    if (ag_is_low_surrogate(low)) return ag_join_surrogates(unit, low);
    if (unit == AG_NONE) return SYNTAX_ERROR(parser, start, "unknown escape; write \\\\ for a backslash");
    if (ag_is_high_surrogate(unit) || ag_is_low_surrogate(unit))
        return SYNTAX_ERROR(parser, start, "this escape is half of a surrogate pair");
    return unit ? unit : SYNTAX_ERROR(parser, start, "text cannot hold \\u0000");
}

/* Returns the offset of the quote that closes the text which comes next. */
static uint32_t find_closing_quote(json_parser *parser) {
    const char *text = parser->text;
    uint32_t at = parser->at + 1;
    for (; at < parser->size && text[at] != '\n' && text[at] != '\r'; at++) {
        if (text[at] == text[parser->at]) return at;
        if ((unsigned char)text[at] < ' ' && text[at] != '\t')
            return SYNTAX_ERROR(parser, at, "a control character in text; write it as \\u%04x", (unsigned)text[at]);
        at += text[at] == '\\';
    }
    const uint32_t length = (at < parser->size ? at : parser->size) - parser->at;
    return SYNTAX_ERROR(parser, parser->at, "this text is not closed on its line%s",
                        ag_character_hint(text + parser->at, length).text);
}

static char *scan_string(json_parser *parser) {
    const uint32_t end = find_closing_quote(parser);
    char *string = end ? ag_arena_take(parser->reporter->memory, &parser->document->arena, end - parser->at) : NULL;
    if (!string) return NULL;
    parser->at++;
    for (char *to = string; parser->at < end;) {
        if (peek(parser) != '\\') {
            *to++ = parser->text[parser->at++];
            continue;
        }
        const uint32_t character = scan_escape(parser);
        if (!character) return NULL;
        to += ag_utf8_encode(character, to);
    }
    parser->at++;
    return string;
}

static char *scan_key(json_parser *parser) {
    if (peek(parser) == '"' || peek(parser) == '\'') return scan_string(parser);
    const uint32_t length = word_length(parser);
    if (!length) {
        unexpected(parser, "a key or '}'");
        return NULL;
    }
    char *key = ag_arena_take(parser->reporter->memory, &parser->document->arena, length + 1);
    if (key) memcpy(key, parser->text + parser->at, length);
    parser->at += length;
    return key;
}

/* Reports what stands in the place of a value. */
static bool refuse_word(json_parser *parser) {
    json_parser after_sign = *parser;
    after_sign.at += peek(parser) == '-' || peek(parser) == '+';
    const uint32_t word = word_length(&after_sign), length = after_sign.at + word - parser->at;
    const char *text = parser->text + parser->at;
    const ag_hint hint = ag_value_hint(text, length);
    if (*hint.text && length <= LONGEST_QUOTED_WORD)
        return SYNTAX_ERROR(parser, parser->at, "'%.*s' is no value%s", (int)length, text, hint.text);
    return unexpected(parser, word && word == length ? "a value (text goes in quotes)" : "a value");
}

/* Whether the byte at `after` is a digit that follows a digit and a comma. */
static bool is_decimal_comma(const char *text, uint32_t after) {
    return after >= 2 && text[after - 1] == ',' && ag_is_digit(text[after - 2]) && ag_is_digit(text[after]);
}

/* Skips a list, an object or a text of strict JSON, without checking what it holds or how deep it is. */
static bool skip_value(json_parser *parser) {
    const uint32_t start = parser->at;
    uint32_t depth = 0;
    for (bool in_text = false; parser->at < parser->size;) {
        const char next = parser->text[parser->at++];
        if (next == '"') in_text = !in_text;
        if (in_text) {
            parser->at += next == '\\';
            continue;
        }
        if (next == '{' || next == '[') depth++;
        if (next == '}' || next == ']') depth--;
        if (!depth) return true;
    }
    return SYNTAX_ERROR(parser, start, "this '%c' is never closed", parser->text[start]);
}

static bool scan_number(json_parser *parser, double *number) {
    const uint32_t start = parser->at;
    const char *text = parser->text + start;
    const uint32_t length = (uint32_t)ag_read_number(text, parser->size - start, number);
    if (!length) return refuse_word(parser);
    parser->at += length;
    if (peek(parser) == '.' || word_length(parser)) return unexpected(parser, "the end of the number");
    const uint32_t sign = text[0] == '-' || text[0] == '+';
    if (length <= sign + 1 || text[sign] != '0' || !ag_is_digit(text[sign + 1])) return true;
    if (is_decimal_comma(parser->text, start)) return SYNTAX_ERROR(parser, start - 1, DECIMAL_COMMA);
    return SYNTAX_ERROR(parser, start, "a number cannot start with a spare 0; for a fraction use a point");
}

/* ---- Values ---- */

static ag_json_value *parse_value(json_parser *parser, bool is_unread);

static bool take(json_parser *parser, char wanted) {
    const bool found = peek(parser) == wanted;
    parser->at += found;
    return found;
}

static ag_json_value *parse_member(json_parser *parser) {
    const uint32_t key_offset = parser->at;
    char *key = scan_key(parser);
    if (!key || !skip_space(parser)) return NULL;
    if (!take(parser, ':')) {
        const ag_hint hint = ag_character_hint(key, strlen(key)); /* a full-width colon is read as a letter */
        if (is_decimal_comma(parser->text, key_offset))
            SYNTAX_ERROR(parser, key_offset - 1, DECIMAL_COMMA);
        else if (*hint.text)
            SYNTAX_ERROR(parser, key_offset, "expected ':' after the key '%s'%s", key, hint.text);
        else
            unexpected(parser, "':' after the key");
        return NULL;
    }
    ag_json_value *value = parse_value(parser, parser->rules.unread_key && !strcmp(key, parser->rules.unread_key));
    if (!value) return NULL;
    value->item.string = key;
    value->key_offset = key_offset;
    return value;
}

static bool parse_items(json_parser *parser, ag_json_value *container, bool is_object) {
    if (++parser->depth > parser->rules.max_depth)
        return ag_diagnose(parser->reporter, AG_CODE_LIMIT, parser->at, "nested deeper than the limit of %u",
                           parser->rules.max_depth);
    container->item.type = is_object ? cJSON_Object : cJSON_Array;
    parser->at++;
    for (bool separated = true;; separated = take(parser, ',')) {
        if (!skip_space(parser)) return false;
        if (take(parser, is_object ? '}' : ']')) break;
        if (!peek(parser))
            return SYNTAX_ERROR(parser, container->offset, "this '%c' is never closed", is_object ? '{' : '[');
        if (!separated) return unexpected(parser, is_object ? "',' or '}'" : "',' or ']'");
        ag_json_value *item = is_object ? parse_member(parser) : parse_value(parser, false);
        if (!item || !skip_space(parser)) return false;
        cJSON_AddItemToArray(&container->item, &item->item); /* This only links the item, so it suits objects too. */
    }
    parser->depth--;
    return true;
}

static bool parse_word(json_parser *parser, cJSON *item) {
    static const struct {
        const char *word;
        int type;
    } words[] = {{"true", cJSON_True}, {"false", cJSON_False}, {"null", cJSON_NULL}};
    char word[8] = "";
    const uint32_t length = word_length(parser);
    if (length < sizeof word) memcpy(word, parser->text + parser->at, length);
    ag_suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < AG_COUNT(words); i++) {
        if (!strcmp(word, words[i].word)) {
            item->type = words[i].type;
            parser->at += length;
            return true;
        }
        ag_suggest(&suggestion, words[i].word);
    }
    if (suggestion.text[0]) return SYNTAX_ERROR(parser, parser->at, "'%s' is no value%s", word, suggestion.text);
    return refuse_word(parser);
}

static bool parse_contents(json_parser *parser, ag_json_value *value) {
    const char next = peek(parser);
    if (next == '{' || next == '[') return parse_items(parser, value, next == '{');
    if (next == '"' || next == '\'') {
        value->item.type = cJSON_String;
        value->item.valuestring = scan_string(parser);
        return value->item.valuestring != NULL;
    }
    if (!next || !strchr("0123456789+-.", next)) return parse_word(parser, &value->item);
    value->item.type = cJSON_Number;
    return scan_number(parser, &value->item.valuedouble);
}

static ag_json_value *parse_value(json_parser *parser, bool is_unread) {
    if (!skip_space(parser)) return NULL;
    if (parser->document->value_count == parser->rules.most_values) {
        ag_diagnose(parser->reporter, AG_CODE_LIMIT, parser->at, "here the file passes the limit of %u JSON values",
                    (unsigned)parser->rules.most_values);
        return NULL;
    }
    parser->document->value_count++;
    ag_json_value *value = ag_arena_take(parser->reporter->memory, &parser->document->arena, sizeof *value);
    if (!value) return NULL;
    value->offset = value->key_offset = parser->at;
    if (is_unread && peek(parser) && strchr("{[\"", peek(parser))) value->item.type = cJSON_Raw;
    if (!(value->item.type == cJSON_Raw ? skip_value(parser) : parse_contents(parser, value))) return NULL;
    value->end = parser->at;
    return value;
}

static cJSON *parse_root(json_parser *parser) {
    if (!skip_space(parser)) return NULL;
    if (!peek(parser)) {
        SYNTAX_ERROR(parser, 0, "the file is empty");
        return NULL;
    }
    ag_json_value *root = parse_value(parser, false);
    if (!root || !skip_space(parser)) return NULL;
    return !peek(parser) || unexpected(parser, "the end of the file") ? &root->item : NULL;
}

static json_parser parser_at(ag_reporter *reporter, ag_document *document, uint32_t offset, ag_json_rules rules) {
    return (json_parser){reporter, document, document->text, (uint32_t)document->size, offset, rules, 0};
}

ag_document ag_json_parse_by(ag_reporter *reporter, const char *bytes, size_t size, const ag_json_rules *rules) {
    ag_document document = {.text = ""};
    if (!ag_json_decode_any_size(reporter, &document, bytes, size)) return document;
    json_parser parser = parser_at(reporter, &document, 0, *rules);
    document.root = parse_root(&parser);
    return document;
}

void ag_json_expand(ag_reporter *reporter, ag_document *document, cJSON *raw, const ag_json_rules *rules) {
    json_parser parser = parser_at(reporter, document, ag_json_offset(raw), *rules);
    parser.rules.unread_key = NULL;
    if (parse_contents(&parser, (ag_json_value *)raw)) return;
    raw->type = cJSON_NULL;
    raw->child = NULL;
}

ag_document ag_json_parse_with_repeats(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth) {
    ag_document document = {.text = ""};
    if (!ag_json_decode(reporter, &document, bytes, size)) return document;
    json_parser parser = parser_at(reporter, &document, 0, (ag_json_rules){UINT32_MAX, max_depth, NULL});
    document.root = parse_root(&parser);
    return document;
}

ag_document ag_json_parse(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth) {
    const ag_document document = ag_json_parse_with_repeats(reporter, bytes, size, max_depth);
    if (document.root) ag_json_drop_repeated_keys(reporter, document.root);
    return document;
}

void ag_document_free(const ag_memory *memory, ag_document *document) { ag_arena_free(memory, &document->arena); }
