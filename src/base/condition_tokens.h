/* The words and signs of a condition. */
#ifndef AG_LOAD_TOKENS_H
#define AG_LOAD_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ag_token_kind {
    AG_TOKEN_END,
    AG_TOKEN_NAME,
    AG_TOKEN_QUOTED_NAME,
    AG_TOKEN_NUMBER,
    AG_TOKEN_RELATION,
    AG_TOKEN_AND,
    AG_TOKEN_OR,
    AG_TOKEN_NOT,
    AG_TOKEN_OPEN,
    AG_TOKEN_CLOSE,
    AG_TOKEN_BAD
} ag_token_kind;

typedef struct ag_token {
    ag_token_kind kind;
    const char *start, *end;
    double number;
    uint8_t relation;
    const char *hint; /* for a bad one, or NULL */
} ag_token;

/* The first token in [text, end), after any space. */
ag_token ag_read_token(const char *text, const char *end);
bool ag_token_is(const ag_token *token, const char *word);

#endif
