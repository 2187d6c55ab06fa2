/* Searches for inputs on which two graphs play differently, and heads for the suspects that a proof has left. */
#ifndef AG_COMPARE_REFUTE_H
#define AG_COMPARE_REFUTE_H

#include "compare/proof.h"

#include <animgraph/compare.h>

/* If it finds any, it makes `result` AG_DIFFERENT, and puts its inputs and words in `arena`. */
void ag_refute(const ag_pair *pair, const ag_likeness_proof *proof, uint64_t max_steps, ag_memory *memory,
               ag_arena *arena, ag_comparison *result);

#endif
