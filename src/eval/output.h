/* An output's results and working memory: all in one block, sized by the graph. */
#ifndef AG_EVAL_OUTPUT_H
#define AG_EVAL_OUTPUT_H

#include "blend/blend.h"
#include "eval/route.h"
#include "eval/variables.h"

enum {
    AG_MAX_TAKEN = 256,   /* transitions of one layer in one update */
    AG_BLOCK_SIZE = 64,   /* instances that a batch blends before it advances them, so that they stay in the cache */
    AG_BLOCK_GROUPS = 32, /* beyond these, the block's playbacks are blended one by one */
};

/* Where an instance's results end, and so the next one's start. */
typedef struct ag_result_ends {
    uint32_t samples;
    uint32_t overflow; /* its own flags */
    uint32_t events, steps;
} ag_result_ends;

/* A playback's seat is its group times AG_GROUP_LANES, plus its lane. Group 0 holds only the seat that all nodes
 * without trees share. */
enum { AG_PLAIN_SEAT = 0, AG_NO_SEAT = 0xFFFF };

/* A playback that waits for a seat. */
typedef struct ag_queued {
    const ag_slot *slots;
    uint32_t node, seat_index;
} ag_queued;

/* A motion as a playback plays it. */
typedef struct ag_played_clip {
    uint16_t clip; /* AG_NO_ID for none */
    bool mirror, backward;
} ag_played_clip;

struct ag_output {
    const ag_graph *graph;
    ag_kernels kernels;
    size_t capacity, count, size;
    uint32_t max_events, max_trace;
    ag_result_ends *ends; /* of each instance, after one of zeros */
    ag_sample *samples;
    ag_event *events;
    ag_step *steps;

    struct ag_layer_update *layer_updates; /* one for each layer */
    ag_decay_cache *decays;
    float last_dt;
    double last_seconds;          /* what `last_dt` stands for */
    uint32_t silent_cues;         /* that this update has passed over */
    struct ag_observer *observer; /* of this update, or NULL */
    float *starts;                /* for the watcher */
    ag_router router;
    uint16_t *entered; /* the nodes that a layer has entered at this instant */

    ag_queued *queue;
    ag_group *groups;
    uint8_t *open_groups; /* for each node, its group that still has room, or 0 */
    uint16_t *seats;      /* for each playback of a block, its group and lane */
};

#endif
