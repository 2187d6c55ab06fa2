/* A condition is a list of terms in postfix order, with each `!` pushed down into the tests. An update only jumps from
 * test to test. The terms for `&&` and `||` are there for explanations and warnings. */
#ifndef AG_GRAPH_CONDITIONS_H
#define AG_GRAPH_CONDITIONS_H

#include "base/condition_tokens.h"
#include "graph/common.h"

/* A call such as `window(canChain)`. Each layer lists its own, and each of them once. Those of rules come last. */
typedef struct ag_call_def {
    ag_call call;
    /* Where an update keeps the result, as 0 or 1, for the conditions to read. A `length()` has no cell, since it
     * follows from two variables. */
    uint16_t cell;
} ag_call_def;

typedef enum ag_operand_kind {
    AG_OPERAND_NUMBER,
    AG_OPERAND_FLOAT,
    AG_OPERAND_WHOLE,
    AG_OPERAND_LENGTH /* of the floats in `cell` and `second_cell` */
} ag_operand_kind;

/* One side of a comparison. A bool is compared as a whole number. */
typedef struct ag_operand {
    double number; /* of AG_OPERAND_NUMBER */
    uint16_t cell, second_cell;
    /* AG_NO_ID for a number. The graph's calls are numbered after its variables, as if they were further ones. */
    uint16_t variable;
    uint8_t kind;  /* an ag_operand_kind */
    bool absolute; /* it stands in `abs()` */
} ag_operand;

/* The first two are tests. The others are `&&` and `||`. */
typedef enum ag_term_kind { AG_TERM_COMPARE, AG_TERM_TRIGGER, AG_TERM_ALL, AG_TERM_ANY } ag_term_kind;

/* Where a jump leads once the result of the whole condition is known. */
#define AG_HOLDS 0xFFFFFFFEU
#define AG_FAILS 0xFFFFFFFFU

typedef struct ag_term {
    uint8_t kind;           /* an ag_term_kind */
    uint8_t relation;       /* the outcomes that make a comparison hold: `<=` is AG_LESS | AG_EQUAL */
    uint32_t yes, no;       /* the test of `terms` to go on with if this one holds or fails; or AG_HOLDS or AG_FAILS */
    ag_operand left, right; /* a trigger is `left` */
    uint32_t parent;        /* the `&&` or `||` of `terms` that it is part of, or AG_NONE */
    uint32_t text;          /* as written, as an offset into `strings` */
} ag_term;

AG_INLINE bool ag_is_test(const ag_term *term) {
    return term->kind == AG_TERM_COMPARE || term->kind == AG_TERM_TRIGGER;
}

#endif
