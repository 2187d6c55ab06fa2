/* Searches a loaded graph for mistakes. A warning is given only when it is proved. checker.h has the method. */
#ifndef AG_CHECK_CHECK_H
#define AG_CHECK_CHECK_H

#include "base/report.h"

/* A `budget` is in millions of the solver's steps; 0 for the default. */
static inline uint64_t ag_steps_of_budget(uint32_t budget) {
    enum { DEFAULT_BUDGET = 100, STEPS_PER_BUDGET_UNIT = 1000000 };
    return (uint64_t)(budget ? budget : DEFAULT_BUDGET) * STEPS_PER_BUDGET_UNIT;
}

void ag_check_graph(const ag_graph *graph, ag_reporter *reporter, uint32_t budget);

#endif
