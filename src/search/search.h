/* Searches for inputs that lead to a goal, by playing them with the real evaluator. So what it finds is certain, and
 * what it does not find is not proved impossible.
 *
 * It plays one graph, or two in step. Those get the same inputs by name, and each ignores the ones that it cannot take.
 *
 *   state  The instances after an update.
 *   move   Some inputs, and then one update. transition_moves.c and other_moves.c list those that are worth trying.
 *   aim    Conditions that the caller would like to hold or fail. Each move is also tried with values that meet an aim.
 *
 * There are three stages:
 *
 *   1. search.c visits states, the most novel first (novelty.c), and among those the ones with the fewest moves.
 *   2. If that finds nothing, random_play.c tries long random games.
 *   3. shrink.c makes what was found short, and its numbers round.
 *
 * Work is counted in steps, and not in time, so the result is the same on every machine. The caller must have set the
 * default floating-point mode. */
#ifndef AG_SEARCH_SEARCH_H
#define AG_SEARCH_SEARCH_H

#include "base/memory.h"
#include "graph/instance.h"

#include <animgraph/search.h>

enum { AG_MAX_SEARCHED_GRAPHS = 2, AG_MAX_AIM_CONDITIONS = 4 };

/* An update that the search has made. The arrays have an item for each graph. */
typedef struct ag_searched_update {
    const ag_instance *previous[AG_MAX_SEARCHED_GRAPHS]; /* as the last update left it */
    const ag_instance *before[AG_MAX_SEARCHED_GRAPHS];   /* with the inputs applied, so fired triggers are waiting */
    const ag_instance *after[AG_MAX_SEARCHED_GRAPHS];
    const ag_output *outputs[AG_MAX_SEARCHED_GRAPHS]; /* with a trace */
    float dt;

    /* The goal test may set these. */
    uint64_t steps; /* the work that it has done: see ag_update_in_steps */
    /* Updates that it has played on a copy, and that the result is to end with. */
    float further_dt;
    uint32_t further_count;
} ag_searched_update;

/* Whether the update has reached the goal. It must go by the update alone, and not by earlier calls. */
typedef bool ag_goal_test(ag_searched_update *update, void *user);
/* About how many moves the goal is away from these instances, or AG_NONE if it is out of reach. */
typedef uint32_t ag_goal_estimate(const ag_instance *const *instances, void *user);

typedef struct ag_aim_condition {
    ag_span terms;  /* of its graph. They need not be a transition's */
    uint32_t graph; /* 0 or 1 */
    uint32_t layer; /* whose windows `window()` asks about */
    bool holds;
} ag_aim_condition;

typedef struct ag_aim {
    ag_aim_condition conditions[AG_MAX_AIM_CONDITIONS];
    uint32_t count;
    uint32_t node; /* of the first graph: the aim applies only where that is current. AG_NONE for everywhere */
    /* Its moves change only the variables that it names. The search then tells states apart by all other variables,
     * since those must have been set by earlier moves. */
    bool is_alone;
} ag_aim;

typedef struct ag_search_options {
    const ag_graph *graphs[AG_MAX_SEARCHED_GRAPHS]; /* the second may be NULL */
    ag_goal_test *is_goal;
    ag_goal_estimate *estimate; /* or NULL */
    /* NULL, or a function that is shown the last update of the result. */
    void (*on_found)(ag_searched_update *update, void *user);
    void *user;
    const ag_aim *aims;
    uint32_t aim_count;

    /* With `has_layer`, it tries only the moves that concern this layer, and the layers that its conditions read. */
    uint32_t layer;
    bool has_layer;
    bool plays;            /* requests to play are moves too */
    bool forces;           /* so are forced ones */
    bool watches_samples;  /* it also stops within fades, and at each frame and facing of a sprite */
    bool only_first_graph; /* it makes no input that the first graph cannot take */
    /* For each graph, NULL or a flag for each node: with `plays`, only these are asked for. */
    const bool *playable[AG_MAX_SEARCHED_GRAPHS];

    /* A step takes about 10 ns. To shrink what was found may take a quarter more. */
    uint64_t max_steps; /* 0 for 50 million */
    size_t max_bytes;   /* for the states; 0 for 64 MiB */
} ag_search_options;

typedef struct ag_search_result {
    ag_input_list inputs; /* if `is_found`. The goal test's last call was about their end */
    uint64_t steps;       /* that it took */
    bool is_found;
    bool is_over_budget; /* it ended with states left to visit */
} ag_search_result;

/* The inputs are put in `arena`. The caller must check `memory->failed`. */
ag_search_result ag_search(const ag_search_options *options, ag_memory *memory, ag_arena *arena);

/* Makes an update, and returns the steps that it counts for. */
uint64_t ag_update_in_steps(ag_instance *instance, float dt, ag_output *output);

/* For estimates: writes for each node the fewest transitions that lead from it to a node that `is_target` marks, or
 * AG_NONE. It ignores conditions. A target may also be a gateway or an `any`. */
void ag_find_distances(const ag_graph *graph, const bool *is_target, uint32_t *distances, ag_memory *memory);

#endif
