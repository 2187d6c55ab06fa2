/* A domain is the set of values that one variable may still have, given what the solver has assumed. */
#ifndef AG_CHECK_DOMAIN_H
#define AG_CHECK_DOMAIN_H

#include "graph/graph.h"

/* Both ends are included. No open interval is needed: `x > 1` starts at the next int or float after 1. */
typedef struct ag_value_range {
    double low, high;
} ag_value_range;

typedef struct ag_domain {
    ag_value_range value;
    ag_value_range magnitude; /* of abs(value). It can cut a hole around 0 out of `value` */
    bool whole;               /* it holds ints. Bools and triggers are ints from 0 to 1 */
} ag_domain;

/* All values that the variable's type, `min` and `max` allow. */
ag_domain ag_declared_domain(const ag_variable_def *variable);
/* Keeps the values (with `absolute`, the magnitudes) that compare with some number in `other` as one of `outcomes`.
 * Returns whether any are left. `!=` removes nothing, since an interval has no holes. */
bool ag_narrow_domain(ag_domain *domain, bool absolute, unsigned outcomes, ag_value_range other);
/* Returns `preferred` if the domain holds it, or else one of its values that takes few digits to write. */
double ag_pick_value(const ag_domain *domain, double preferred);

#endif
