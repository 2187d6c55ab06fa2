/* A crowd, and for each member a twin: an instance that gets the same calls, and is updated alone on the portable
 * path. It aborts if a call's status differs between the two. It uses no floating-point operation, so that the golden
 * run can include it. */
#ifndef TESTS_SUPPORT_TWINS_H
#define TESTS_SUPPORT_TWINS_H

#include "support/dice.h"

#include <animgraph/crowd.h>

enum { MOST_TWINS = 150 };

typedef struct twin_counts {
    size_t updates;
    size_t fading;     /* updates after which a layer was mid-fade */
    size_t uneventful; /* updates that gave no event */
    size_t moving;     /* updates whose root motion went forwards or back */
} twin_counts;

typedef struct twins {
    const ag_graph *graph;
    const ag_rig *rig; /* if this is set after twins_start, the updates give root motion */
    dice random;
    unsigned unrest; /* how often the game does something, in percent */
    ag_crowd *crowd, *snapshot;
    size_t count;
    ag_instance *instances[MOST_TWINS];
    ag_instance *spare;
    ag_output *batch, *single;
    uint64_t digest; /* of all that the crowd has given */
    twin_counts counts;
} twins;

/* It picks the number of members, which is at most `most`. */
void twins_start(twins *all, const ag_graph *graph, dice random, ag_isa isa, size_t most);
/* These two return what differed, or NULL. A frame makes random calls, and updates random ranges. */
const char *twins_play(twins *all, unsigned frames);
const char *twins_end(twins *all);

/* twins_input.c */
typedef struct member_range {
    size_t first, count;
} member_range;

member_range random_range(twins *all);
void give_twins_input(twins *all);

#endif
