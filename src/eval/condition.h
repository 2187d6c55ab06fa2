/* Whether a condition holds. */
#ifndef AG_EVAL_CONDITION_H
#define AG_EVAL_CONDITION_H

#include "base/maths.h"
#include "graph/instance.h"

#include <float.h>

/* The result is rounded to a float, as a variable is. So `length(x, y) > 0.1` is false after setting them to 0.1 and 0.
 */
AG_INLINE double ag_length_of(double x, double y) { return (float)ag_min(sqrt(x * x + y * y), FLT_MAX); }

/* Its value before any `abs`. A double holds every float and every int exactly. */
AG_INLINE double ag_operand_value(const ag_operand *operand, const ag_cell *cells) {
    if (operand->kind == AG_OPERAND_NUMBER) return operand->number;
    const ag_cell cell = cells[operand->cell];
    if (AG_UNLIKELY(operand->kind == AG_OPERAND_LENGTH))
        return ag_length_of(cell.number, cells[operand->second_cell].number);
    return operand->kind == AG_OPERAND_FLOAT ? (double)cell.number : (double)cell.whole;
}

/* How the left side of a comparison compares with its right: AG_LESS, AG_EQUAL or AG_GREATER. */
AG_INLINE unsigned ag_outcome_of(const ag_term *test, const ag_cell *cells) {
    double left = ag_operand_value(&test->left, cells), right = ag_operand_value(&test->right, cells);
    if (test->left.absolute) left = fabs(left);
    if (test->right.absolute) right = fabs(right);
    return 1U << ((left >= right) + (left > right));
}

/* A trigger that another layer has used at this instant still holds for `layer`. */
AG_INLINE bool ag_test_holds(const ag_term *test, const ag_cell *cells, uint32_t layer) {
    if (test->kind == AG_TERM_TRIGGER) {
        const uint32_t trigger = cells[test->left.cell].bits;
        return trigger != AG_TRIGGER_IDLE && trigger != AG_TRIGGER_USED + layer;
    }
    return test->relation & ag_outcome_of(test, cells);
}

AG_INLINE bool ag_condition_holds(const ag_graph *graph, const ag_transition_def *transition, const ag_cell *cells,
                                  uint32_t layer) {
    uint32_t at = transition->terms.first;
    while (at < AG_HOLDS) {
        const ag_term *test = &ag_graph_terms(graph)[at];
        at = ag_test_holds(test, cells, layer) ? test->yes : test->no;
    }
    return at == AG_HOLDS;
}

#endif
