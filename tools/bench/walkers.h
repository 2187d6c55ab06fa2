/* The locomotion crowd's inputs, and the hand-written baseline on the same inputs. */
#ifndef BENCH_WALKERS_H
#define BENCH_WALKERS_H

#include "harness.h"

typedef struct walker {
    float speed, turn;
} walker;

/* Sets the inputs from the frame's number alone. Every walker gets new values in every frame. That is the hardest case
 * for a branch predictor, and no weights can be kept from the frame before. */
void steer_walkers(walker *walkers, size_t count, uint32_t frame);

contender hand_written(size_t count);

/* Exits unless the graph gives the baseline's weights and times. Returns the largest difference. */
double compare_with_baseline(const ag_graph *graph, ag_isa isa);

#endif
