/* Looks for inputs that break a rule, by playing them with the real evaluator. */
#ifndef AG_RULES_COUNTEREXAMPLE_H
#define AG_RULES_COUNTEREXAMPLE_H

#include "rules/proof.h"
#include "search/search.h"

typedef struct ag_search_budget {
    uint64_t steps;
    size_t bytes;
} ag_search_budget;

/* `proof` is one that has failed, and whose subject is whole. If this finds a breach it fills in `result`, with inputs
 * that lie in `arena`. The caller must check `memory->failed`. */
void ag_find_counterexample(ag_proof *proof, ag_search_budget budget, ag_rule_result *result, ag_memory *memory,
                            ag_arena *arena);

#endif
