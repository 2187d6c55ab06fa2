/* An output: the results of a call and all its working memory, in one block that is sized by the graph. */
#ifndef AG_EVAL_OUTPUT_H
#define AG_EVAL_OUTPUT_H

#include "blend/blend.h"
#include "eval/route.h"
#include "eval/tile.h"
#include "eval/variables.h"

struct ag_layer_update;

enum { AG_MAX_TRANSITIONS_TAKEN = 256 }; /* by one layer in one update */

/* Where one instance's results end in the output's arrays, and so where the next one's start. */
typedef struct ag_result_ends {
    uint32_t samples;
    uint32_t overflow; /* the instance's own ag_overflow_flag values */
    uint32_t events, steps;
} ag_result_ends;

/* Is told of each node that a layer is about to enter on the full path. The check of a rule makes this the first member
 * of a struct of its own. */
typedef struct ag_entry_watcher {
    void (*will_enter)(struct ag_entry_watcher *watcher, struct ag_layer_update *update, uint32_t node);
} ag_entry_watcher;

struct ag_output {
    const ag_graph *graph;
    ag_kernels kernels;
    size_t capacity;                /* instances that one call may update */
    size_t count;                   /* instances that the last call did update */
    size_t size;                    /* bytes of the whole block */
    uint32_t max_events, max_trace; /* for each instance */

    /* The results of all instances, packed one after another. */
    ag_result_ends *ends; /* the first is all zeros, and instance n has entry n + 1 */
    ag_sample *samples;
    ag_event *events;
    ag_step *steps;

    /* Working memory of an update. */
    struct ag_layer_update *layer_updates; /* one for each layer */
    ag_decay_cache *decays;                /* one for each damped variable */
    float last_dt;
    double last_seconds;     /* what ag_exact_seconds made of `last_dt` */
    uint32_t skipped_events; /* that this update has passed without reporting them */
    ag_router router;
    bool has_entered;                /* some layer has entered a node at this instant */
    uint16_t *entered;               /* the nodes that the layer in hand has entered at this instant */
    ag_entry_watcher *entry_watcher; /* or NULL */

    /* Working memory of an update that has an observer. */
    struct ag_observer *observer; /* of this call, or NULL */
    ag_instance *state_before;    /* a copy of the instance in hand */
    ag_sample *interval_samples;
    float *start_times; /* each of those samples' clip time at the interval's start */

    /* Working memory of a batch, for one tile at a time. An output for one instance has none. */
    ag_tile *tile;         /* for instances that are not in a crowd */
    ag_layer_work *layers; /* one for each layer */
    ag_group *groups;
    uint32_t group_count, most_groups;
    uint8_t *open_groups; /* for each choice, 1 more than the index of its newest group; or 0 */
};

#endif
