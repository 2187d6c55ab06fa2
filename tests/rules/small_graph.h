/* Random graphs that are small enough to try every input in every state. All their times are multiples of 0.25 s. */
#ifndef TESTS_RULES_SMALL_GRAPH_H
#define TESTS_RULES_SMALL_GRAPH_H

#include "support/trial_assert.h"

/* Each graph has one of these, since together they would make too many states. */
typedef enum graph_feature {
    NO_FEATURE,
    SUB_GRAPH,     /* the base layer's n2 is one */
    VARIANT,       /* which changes lengths, windows and looping */
    MULTIPLIER,    /* x scales the rate of some nodes, and conditions test it */
    RESUMED_LOOPS, /* fades let loops be resumed, and some have `sync` */
    FEATURE_COUNT
} graph_feature;

/* Its variables are the bools p and q, the triggers `go` and `soon`, and the float x, in that order. */
trial start_small_graph(unsigned seed, graph_feature feature);

#endif
