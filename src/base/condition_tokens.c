/* Reads the tokens of a condition. */
#include "base/condition_tokens.h"

#include "base/text.h"

#include <string.h>

/* The first match wins, so longer signs come first. The bad ones are the spellings of other languages. */
static const struct {
    const char *text;
    ag_token_kind kind;
    uint8_t relation;
    const char *hint;
} signs[] = {
    {"===", AG_TOKEN_BAD, 0, "compare with '=='"},
    {"!==", AG_TOKEN_BAD, 0, "compare with '!='"},
    {"=>", AG_TOKEN_BAD, 0, "write '>='"},
    {"=<", AG_TOKEN_BAD, 0, "write '<='"},
    {"<>", AG_TOKEN_BAD, 0, "write '!='"},
    {"&&", AG_TOKEN_AND, 0, NULL},
    {"||", AG_TOKEN_OR, 0, NULL},
    {"<=", AG_TOKEN_RELATION, AG_LESS | AG_EQUAL, NULL},
    {">=", AG_TOKEN_RELATION, AG_GREATER | AG_EQUAL, NULL},
    {"==", AG_TOKEN_RELATION, AG_EQUAL, NULL},
    {"!=", AG_TOKEN_RELATION, AG_LESS | AG_GREATER, NULL},
    {"<", AG_TOKEN_RELATION, AG_LESS, NULL},
    {">", AG_TOKEN_RELATION, AG_GREATER, NULL},
    {"!", AG_TOKEN_NOT, 0, NULL},
    {"(", AG_TOKEN_OPEN, 0, NULL},
    {")", AG_TOKEN_CLOSE, 0, NULL},
    {"=", AG_TOKEN_BAD, 0, "did you mean '=='?"},
    {"&", AG_TOKEN_BAD, 0, "did you mean '&&'?"},
    {"|", AG_TOKEN_BAD, 0, "did you mean '||'?"},
    {",", AG_TOKEN_BAD, 0, "numbers have a decimal point, and parts are joined with '&&' or '||'"},
};

static bool starts_name(char c) { return ag_is_letter(c) || c == '_' || (unsigned char)c >= 0x80; }

static ag_token read_quoted(const char *text, const char *end) {
    const char *close = memchr(text + 1, '`', (size_t)(end - text - 1));
    if (close) return (ag_token){.kind = AG_TOKEN_QUOTED_NAME, .start = text, .end = close + 1};
    return (ag_token){.kind = AG_TOKEN_BAD, .start = text, .end = text + 1, .hint = "the name is never closed"};
}

ag_token ag_read_token(const char *text, const char *end) {
    while (text < end && (*text == ' ' || *text == '\t' || *text == '\n' || *text == '\r')) text++;
    ag_token token = {.kind = AG_TOKEN_END, .start = text, .end = text};
    if (text == end) return token;
    if (*text == '`') return read_quoted(text, end);
    if (starts_name(*text)) {
        while (token.end < end && (starts_name(*token.end) || ag_is_digit(*token.end))) token.end++;
        token.kind = AG_TOKEN_NAME;
        return token;
    }
    token.end += ag_read_number(text, (size_t)(end - text), &token.number);
    token.kind = AG_TOKEN_NUMBER;
    if (token.end > text) return token;
    for (size_t i = 0; i < AG_COUNT(signs); i++) {
        const size_t length = strlen(signs[i].text);
        if (!strncmp(text, signs[i].text, length))
            return (ag_token){signs[i].kind, text, text + length, 0, signs[i].relation, signs[i].hint};
    }
    return (ag_token){
        AG_TOKEN_BAD, text, text + 1, 0, 0, "conditions have no arithmetic, and odd names go in backticks"};
}

bool ag_token_is(const ag_token *token, const char *word) {
    const size_t length = (size_t)(token->end - token->start);
    return token->kind == AG_TOKEN_NAME && length == strlen(word) && !memcmp(token->start, word, length);
}
