/* The conditions of one or two graphs, merged so that the solver can take them together.
 *
 * The solver reads a graph, so this makes one that has nothing but variables and conditions. Variables of one name
 * become one, whose range covers both. Each `window()`, `in()` and `tagged()` becomes a further bool, which is free of
 * all others. So the solver may find values that no game has, but AG_IMPOSSIBLE is still a proof. */
#ifndef AG_SEARCH_MERGED_H
#define AG_SEARCH_MERGED_H

#include "check/solver.h"
#include "search/search.h"

typedef struct ag_merged_variable {
    const char *name;                     /* NULL for the result of a call */
    uint32_t ids[AG_MAX_SEARCHED_GRAPHS]; /* of the variable or the call in each graph, or AG_NONE */
    uint32_t layer;                       /* whose windows a `window()` asks about */
} ag_merged_variable;

typedef struct ag_merged {
    const ag_graph *sources[AG_MAX_SEARCHED_GRAPHS];
    ag_graph *graph; /* its transitions are the conditions: those of the sources' transitions, and then the aims' */
    ag_solver solver;
    ag_merged_variable *variables;
    uint32_t *merged_ids[AG_MAX_SEARCHED_GRAPHS]; /* for each variable of a source */
    uint32_t input_count;                         /* the variables that a game sets. The calls' results follow */
    uint32_t first_aim_condition;                 /* each aim has AG_MAX_AIM_CONDITIONS from here on */
} ag_merged;

/* It reads only the options' graphs and aims. The caller must check `memory->failed`, and free the solver. */
ag_merged ag_merge_conditions(const ag_search_options *options, ag_memory *memory, ag_arena *arena);

static inline uint32_t ag_merged_condition(const ag_merged *merged, uint32_t graph, uint32_t transition) {
    return graph ? merged->sources[0]->transitions.count + transition : transition;
}

/* Makes these values the ones that ag_merged_holds tests, and that the solver keeps where it can. */
void ag_prefer_values(ag_merged *merged, const double *values);
bool ag_merged_holds(ag_merged *merged, uint32_t condition);

bool ag_condition_names(ag_merged *merged, uint32_t condition, uint32_t variable);

#endif
