/* Splits the text of a transition's `when` into names, numbers and signs. */
#ifndef AG_BASE_CONDITION_TOKENS_H
#define AG_BASE_CONDITION_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How the left side of a comparison can turn out against the right. */
enum { AG_LESS = 1, AG_EQUAL = 2, AG_GREATER = 4, AG_ANY_OUTCOME = AG_LESS | AG_EQUAL | AG_GREATER };

typedef enum ag_token_kind {
    AG_TOKEN_END,
    AG_TOKEN_NAME,
    AG_TOKEN_QUOTED_NAME, /* in backticks, which are part of the token */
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
    double number;    /* of AG_TOKEN_NUMBER */
    uint8_t relation; /* of AG_TOKEN_RELATION: the outcomes that make it hold */
    const char *hint; /* of AG_TOKEN_BAD: what to write instead. NULL for the others */
} ag_token;

/* The first token in [text, end), after any space. */
ag_token ag_read_token(const char *text, const char *end);
/* Whether the token is this name, written without backticks. */
bool ag_token_is(const ag_token *token, const char *word);

#endif
