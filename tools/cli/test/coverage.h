/* Records which nodes the scenarios have entered, and which transitions they have taken. */
#ifndef CLI_TEST_COVERAGE_H
#define CLI_TEST_COVERAGE_H

#include "common/input/graph_cache.h"
#include "common/results/results.h"

/* A zeroed one is empty. */
typedef struct graph_coverage {
    ag_array reached; /* of bool *, by cached graph: NULL, or a flag for each node and then each transition */
    ag_arena arena;
} graph_coverage;

/* Records the nodes and transitions in the output's trace. */
void cover_update(graph_coverage *coverage, const cached_graph *graph, const ag_output *output);
/* Warns of what was not reached, in each cached graph that has no errors. Returns the sums. */
coverage_count report_coverage(const graph_coverage *coverage, const graph_cache *graphs, command_results *to);
void coverage_free(graph_coverage *coverage);

double percent_reached(const coverage_count *count);
/* Rounds down to one decimal, so that only full coverage shows as 100. */
ag_number_text shown_percent(const coverage_count *count);

#endif
