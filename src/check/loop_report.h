/* The last stage of the search for instant loops: see loop_report.c. */
#ifndef AG_CHECK_LOOP_REPORT_H
#define AG_CHECK_LOOP_REPORT_H

#include "check/checker.h"

/* An edge of a loop, with the node at which it is taken. For an edge from any that is not its `from`. */
typedef struct ag_loop_edge {
    uint32_t node;
    const ag_edge *edge;
} ag_loop_edge;

/* Working room, which is made when the first loop is found. Its owner sets `checker`, and destroys `output`. */
typedef struct ag_loop_reporter {
    ag_checker *checker;
    ag_instance *instance;
    ag_output *output;
    double *values;     /* for each variable */
    bool *is_tested;    /* for each variable: whether a condition of the loop names it */
    uint64_t hop_tests; /* the most tests that the evaluator can make in all the graph's gateways */
} ag_loop_reporter;

/* The solver must hold the loop's assumptions, and its first edge must not be a hop. Returns whether it warned. */
bool ag_report_loop(ag_loop_reporter *reporter, const ag_loop_edge *edges, uint32_t count);

#endif
