/* Which nodes the scenarios have entered, and which transitions they have taken. */
#ifndef CLI_TESTING_COVERAGE_H
#define CLI_TESTING_COVERAGE_H

#include "common/reading/graph_cache.h"
#include "common/results/results.h"

/* Start with it zeroed. */
typedef struct coverage {
    ag_array marks; /* for each graph on the shelf, NULL or a bool for each node and then for each transition */
    ag_arena arena;
} coverage;

/* Marks what the output's trace holds. */
void cover_update(coverage *it, const cached_graph *graph, const ag_output *output);
/* Warns of what was not reached, in every graph on the shelf that has loaded. Returns the sums. */
coverage_count report_coverage(const coverage *it, const graph_cache *graphs, results *to);
void coverage_free(coverage *it);

double percent_reached(const coverage_count *count);
/* Rounded down, so that only all is 100. */
ag_number_text shown_percent(const coverage_count *count);

#endif
