/* A trial is one run of a property test: a seed, its random graph, and the generator for its input.
 *
 *   ANIMGRAPH_EFFORT=100   tries 100 times as many seeds
 *   ANIMGRAPH_SEED=1234    starts at that seed, such as one that a failure printed */
#ifndef TESTS_SUPPORT_TRIAL_H
#define TESTS_SUPPORT_TRIAL_H

#include "support/random_graph.h"

#include <animgraph/debug.h>

typedef struct trial {
    unsigned seed;
    dice random;
    buffer text;
    ag_graph *graph;
} trial;

unsigned first_seed(void);
unsigned end_seed(unsigned usual_count);
/* As end_seed, but with a quarter as many seeds under AddressSanitizer, where each takes several times as long. */
unsigned end_costly_seed(unsigned usual_count);

/* Some seeds leave features out, since a plain graph takes other paths through the evaluator than a rich one. */
trial trial_start(unsigned seed, unsigned features);
/* For a trial whose text the caller has written. */
void trial_load(trial *loaded, const ag_load_options *options);
/* Writes the graph and the seed to standard error. */
void trial_print(const trial *failed);
void trial_end(trial *ended);

ag_instance *trial_instance(const trial *running);
ag_output *trial_output(const trial *running, size_t capacity, ag_output_options options);

#endif
