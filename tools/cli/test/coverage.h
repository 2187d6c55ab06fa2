/* Records which nodes the scenarios have entered, which transitions they have taken, and which variants they have
 * played. */
#ifndef CLI_TEST_COVERAGE_H
#define CLI_TEST_COVERAGE_H

#include "common/input/graph_cache.h"
#include "common/results/results.h"
#include "common/scenario/player.h"

/* Sets the graph's `reached` flags for the variant and the trace of the player's last update. */
void cover_update(const cached_graph *graph, const scenario_player *player);
/* Warns of what was not reached, in each cached graph that has no errors. Returns the sums. */
coverage_count report_coverage(const graph_cache *graphs, command_results *to);

double percent_reached(const coverage_count *count);
/* Rounds down to one decimal, so that only full coverage shows as 100. */
ag_number_text shown_percent(const coverage_count *count);

#endif
