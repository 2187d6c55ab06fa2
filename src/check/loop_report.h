/* The search for instant loops. It takes each way in turn, looks for a loop through it, and then sets it aside. */
#ifndef AG_CHECK_LOOPS_H
#define AG_CHECK_LOOPS_H

#include "check/checker.h"

typedef enum ag_way_use {
    AG_SET_ASIDE,
    AG_IN_A_LOOP, /* which was reported. One mistake makes many long loops, so it now counts only for short ones */
    AG_IN_PLAY
} ag_way_use;

/* A stop on the path that is being tried. A way that bars later ones leads to another for the same stop, with the rest
 * of its ways. */
typedef struct ag_path_stop {
    uint32_t stop;
    uint32_t nodes;      /* on the path up to here, without gateways */
    uint32_t barred;     /* the list whose ways from any are barred, or AG_NONE */
    ag_span ways;        /* on the checker's stack: those that are still to be tried, in order */
    uint32_t stack_size; /* before it came */
    ag_way way;          /* the one that the path takes; its link is AG_NONE before the first */
    ag_checkpoint before_way;
} ag_path_stop;

typedef struct ag_loop_search {
    ag_checker *checker;
    uint8_t *uses; /* for each way */
    ag_array path;
    bool *on_path; /* for each node */
    /* loop_approach.c */
    struct ag_incoming *incoming;
    uint32_t *first_incoming, *approached, *queue;
    uint32_t approach;
    /* loop_report.c */
    ag_instance *instance;
    ag_output *output;
    double *values;
    bool *named;
    uint64_t hop_tests; /* in all the gateways */
    ag_array ring;      /* the stops of a loop */
} ag_loop_search;

static inline bool ag_is_due_at_once(const ag_transition_def *transition, const ag_node_def *source) {
    return (transition->exit_time <= 0 && !transition->every_loop) || source->frequency == 0;
}

/* loop_approach.c: the ways, backwards. */
void ag_list_incoming(ag_loop_search *search);
/* Marks the stops from which the source may be reached at this instant. Returns false if it ran out of steps. */
bool ag_mark_approaches(ag_loop_search *search, uint32_t source);
static inline bool ag_approaches(const ag_loop_search *search, uint32_t stop) {
    return search->approached[stop] == search->approach;
}

/* loop_path.c. Looks for a loop that starts at a stop, and reports it. */
typedef struct ag_loop_bounds {
    uint32_t most_nodes;
    ag_way_use least_use;
    bool approaches_only;
} ag_loop_bounds;
ag_verdict ag_find_loop(ag_loop_search *search, uint32_t start, ag_loop_bounds bounds);

/* loop_report.c. The path from its stop `first` on is a loop. Reports it, if the evaluator runs round it too. */
bool ag_report_loop(ag_loop_search *search, uint32_t first);

#endif
