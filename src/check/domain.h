/* The values that one variable may still have. */
#ifndef AG_CHECK_DOMAIN_H
#define AG_CHECK_DOMAIN_H

#include "graph/graph.h"

enum { AG_UNEQUAL = AG_LESS | AG_GREATER };

/* Both ends belong to it. It is never open, since floats too have neighbours. */
typedef struct ag_interval {
    double low, high;
} ag_interval;

/* Bools and triggers are whole numbers from 0 to 1. */
typedef struct ag_domain {
    ag_interval value, magnitude;
    bool whole;
} ag_domain;

ag_domain ag_declared_domain(const ag_variable_def *variable);
/* Keeps the values that, or whose magnitudes, stand in `relation` to any in `other`. Returns whether some are left.
 * AG_UNEQUAL keeps all. */
bool ag_narrow_domain(ag_domain *domain, bool absolute, unsigned relation, ag_interval other);
/* `wanted` if that is left, or else a value that is short to write. */
double ag_pick_value(const ag_domain *domain, double wanted);

/* What comparing a value of each can give. */
static inline unsigned ag_outcomes(ag_interval left, ag_interval right) {
    const bool meet = left.low <= right.high && right.low <= left.high;
    return (left.low < right.high ? AG_LESS : 0U) | (meet ? AG_EQUAL : 0U) | (left.high > right.low ? AG_GREATER : 0U);
}

#endif
