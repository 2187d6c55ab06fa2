/* The grammar of relaxed JSON. */
#include "json/scan.h"

#include "base/hints.h"
#include "base/suggest.h"

#include <string.h>

typedef struct parser {
    ag_scanner scanner;
    ag_json_rules rules;
    uint32_t *value_count;
    unsigned depth;
} parser;

static ag_json_value *parse_value(parser *p, bool is_unread);

static bool take(ag_scanner *scanner, char wanted) {
    const bool found = ag_peek(scanner) == wanted;
    scanner->at += found;
    return found;
}

static ag_json_value *parse_member(parser *p) {
    ag_scanner *scanner = &p->scanner;
    const uint32_t key_offset = scanner->at;
    char *key = ag_scan_key(scanner);
    if (!key || !ag_skip_space(scanner)) return NULL;
    if (!take(scanner, ':')) {
        const ag_hint hint = ag_character_hint(key, strlen(key)); /* a full-width colon is read as a letter */
        if (ag_is_decimal_comma(scanner->text, key_offset))
            ag_syntax_error(scanner, key_offset - 1, AG_DECIMAL_COMMA);
        else if (*hint.text)
            ag_syntax_error(scanner, key_offset, "expected ':' after the key '%s'%s", key, hint.text);
        else
            ag_unexpected(scanner, "':' after the key");
        return NULL;
    }
    ag_json_value *value = parse_value(p, p->rules.unread_key && !strcmp(key, p->rules.unread_key));
    if (!value) return NULL;
    value->item.string = key;
    value->key_offset = key_offset;
    return value;
}

static bool parse_items(parser *p, ag_json_value *container, bool is_object) {
    ag_scanner *scanner = &p->scanner;
    if (++p->depth > p->rules.max_depth) {
        ag_diagnose(scanner->reporter, AG_CODE_LIMIT, scanner->at, "nested deeper than the limit of %u",
                    p->rules.max_depth);
        return false;
    }
    container->item.type = is_object ? cJSON_Object : cJSON_Array;
    scanner->at++;
    for (bool separated = true;; separated = take(scanner, ',')) {
        if (!ag_skip_space(scanner)) return false;
        if (take(scanner, is_object ? '}' : ']')) break;
        if (!ag_peek(scanner))
            return ag_syntax_error(scanner, container->offset, "this '%c' is never closed", is_object ? '{' : '[');
        if (!separated) return ag_unexpected(scanner, is_object ? "',' or '}'" : "',' or ']'");
        ag_json_value *item = is_object ? parse_member(p) : parse_value(p, false);
        if (!item || !ag_skip_space(scanner)) return false;
        cJSON_AddItemToArray(&container->item, &item->item); /* only links it, so it serves objects too */
    }
    p->depth--;
    return true;
}

static bool parse_word(ag_scanner *scanner, cJSON *item) {
    static const struct {
        const char *word;
        int type;
    } words[] = {{"true", cJSON_True}, {"false", cJSON_False}, {"null", cJSON_NULL}};
    char word[8] = "";
    const uint32_t length = ag_word_length(scanner);
    if (length < sizeof word) memcpy(word, scanner->text + scanner->at, length);
    ag_suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < AG_COUNT(words); i++) {
        if (!strcmp(word, words[i].word)) {
            item->type = words[i].type;
            scanner->at += length;
            return true;
        }
        ag_suggest(&suggestion, words[i].word);
    }
    if (suggestion.text[0]) return ag_syntax_error(scanner, scanner->at, "'%s' is no value%s", word, suggestion.text);
    return ag_refuse_word(scanner);
}

static bool parse_contents(parser *p, ag_json_value *value) {
    ag_scanner *scanner = &p->scanner;
    const char next = ag_peek(scanner);
    if (next == '{' || next == '[') return parse_items(p, value, next == '{');
    if (next == '"' || next == '\'') {
        value->item.type = cJSON_String;
        value->item.valuestring = ag_scan_string(scanner);
        return value->item.valuestring != NULL;
    }
    if (!next || !strchr("0123456789+-.", next)) return parse_word(scanner, &value->item);
    value->item.type = cJSON_Number;
    return ag_scan_number(scanner, &value->item.valuedouble);
}

static ag_json_value *parse_value(parser *p, bool is_unread) {
    ag_scanner *scanner = &p->scanner;
    if (!ag_skip_space(scanner)) return NULL;
    if (*p->value_count == p->rules.most_values) {
        ag_diagnose(scanner->reporter, AG_CODE_LIMIT, scanner->at, "here the file passes the limit of %u JSON values",
                    (unsigned)p->rules.most_values);
        return NULL;
    }
    ++*p->value_count;
    ag_json_value *value = ag_arena_take(scanner->reporter->memory, scanner->arena, sizeof *value);
    if (!value) return NULL;
    value->offset = value->key_offset = scanner->at;
    if (is_unread && ag_peek(scanner) && strchr("{[\"", ag_peek(scanner))) value->item.type = cJSON_Raw;
    if (!(value->item.type == cJSON_Raw ? ag_skip_value(scanner) : parse_contents(p, value))) return NULL;
    value->end = scanner->at;
    return value;
}

static cJSON *parse_root(parser *p) {
    if (!ag_skip_space(&p->scanner)) return NULL;
    if (!ag_peek(&p->scanner)) {
        ag_syntax_error(&p->scanner, 0, "the file is empty");
        return NULL;
    }
    ag_json_value *root = parse_value(p, false);
    if (!root || !ag_skip_space(&p->scanner)) return NULL;
    return !ag_peek(&p->scanner) || ag_unexpected(&p->scanner, "the end of the file") ? &root->item : NULL;
}

static parser parser_at(ag_reporter *reporter, ag_document *document, uint32_t offset, ag_json_rules rules) {
    const ag_scanner scanner = {reporter, &document->arena, document->text, (uint32_t)document->size, offset};
    return (parser){scanner, rules, &document->value_count, 0};
}

ag_document ag_json_parse_by(ag_reporter *reporter, const char *bytes, size_t size, const ag_json_rules *rules) {
    ag_document document = {.text = ""};
    if (!ag_json_decode_any_size(reporter, &document, bytes, size)) return document;
    parser p = parser_at(reporter, &document, 0, *rules);
    document.root = parse_root(&p);
    return document;
}

void ag_json_expand(ag_reporter *reporter, ag_document *document, cJSON *raw, const ag_json_rules *rules) {
    parser p = parser_at(reporter, document, ag_json_offset(raw), *rules);
    p.rules.unread_key = NULL;
    if (parse_contents(&p, (ag_json_value *)raw)) return;
    raw->type = cJSON_NULL;
    raw->child = NULL;
}

ag_document ag_json_parse_with_repeats(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth) {
    ag_document document = {.text = ""};
    if (!ag_json_decode(reporter, &document, bytes, size)) return document;
    parser p = parser_at(reporter, &document, 0, (ag_json_rules){UINT32_MAX, max_depth, NULL});
    document.root = parse_root(&p);
    return document;
}

ag_document ag_json_parse(ag_reporter *reporter, const char *bytes, size_t size, unsigned max_depth) {
    const ag_document document = ag_json_parse_with_repeats(reporter, bytes, size, max_depth);
    if (document.root) ag_json_drop_repeated_keys(reporter, document.root);
    return document;
}

void ag_document_free(const ag_memory *memory, ag_document *document) { ag_arena_free(memory, &document->arena); }
