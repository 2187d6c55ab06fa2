/* A graph's variables, and the cells in which an instance keeps their values. */
#ifndef AG_GRAPH_VARIABLES_H
#define AG_GRAPH_VARIABLES_H

#include "graph/common.h"

typedef union ag_cell {
    float number;
    int32_t whole;
    uint32_t bits;
} ag_cell;

/* This cell always holds 1, so that a missing multiplier or weight variable needs no branch. */
enum { AG_CELL_OF_ONE = 0 };

/* A variable takes one or more consecutive cells:
 *
 *   float    its value; then, if it is damped, the value that was set
 *   int      its value; then the same as a float, for blend trees
 *   bool     0 or 1
 *   trigger  an AG_TRIGGER_ value; then, if it has a lifetime, two cells for a double: the seconds that it has left */
typedef struct ag_variable_def {
    uint8_t type;        /* an ag_type */
    bool used;           /* something in the graph names it */
    uint16_t cell;       /* its first */
    uint16_t set_cell;   /* the one that setting a float writes: its second if it is damped, or else its first */
    uint32_t dirty_mask; /* the bit that a change sets in an instance's `dirty`; 0 if no condition names it */
    ag_cell min, max;
    double damping;  /* a half-life in seconds; 0 for none */
    double lifetime; /* seconds that a fired trigger waits; may be infinite */
    ag_metadata metadata;
    bool has_denormal_limit; /* clamping to `min` or `max` then depends on the floating-point mode */
    uint8_t padding[7];      /* to a power of two, which is quicker to index */
} ag_variable_def;

AG_INLINE bool ag_is_numeric(unsigned type) { return type == AG_TYPE_FLOAT || type == AG_TYPE_INT; }

AG_INLINE double ag_cell_number(const ag_variable_def *variable, ag_cell cell) {
    return variable->type == AG_TYPE_FLOAT ? (double)cell.number : (double)cell.whole;
}

#endif
