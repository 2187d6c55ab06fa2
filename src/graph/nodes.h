/* Nodes. Their clips share one position, which is counted in cycles of the node. */
#ifndef AG_GRAPH_NODES_H
#define AG_GRAPH_NODES_H

#include "base/graph_limits.h"
#include "graph/common.h"

/* The entry, exit and any of a layer or sub-graph have consecutive ids, in that order. */
enum { AG_ANY_AFTER_ENTRY = 2 };

/* An event of one of a node's clips, at its place in the node's cycle. */
typedef struct ag_node_event {
    double phase;        /* in the node's cycle, from 0 to 1 */
    uint32_t clip_event; /* of `clip_events` */
    uint32_t motion;     /* the index in the node of the motion that plays the clip */
    uint32_t reverse;    /* going backwards, the node's event with this index comes in this one's turn */
    uint32_t order;      /* decides among events of one phase: the order of the file */
} ag_node_event;

/* A position at which all of the node's clips pass a sync marker of the same name. A node's last sync point only ends
 * the segment before it. */
typedef struct ag_sync_point {
    double position;     /* cycles */
    double per_position; /* 1 / the length of the segment that starts here, or 0 */
    uint32_t name;       /* the markers'; AG_NONE at the two ends of a one-shot */
} ag_sync_point;

/* The float just below 1. */
#define AG_LAST_LOOP_PHASE 0x1.fffffep-1F

/* How a node's samples follow from its position. The first two are quicker. They need a node that has a mask, and whose
 * clips all loop or all play once. */
typedef enum ag_sampler {
    AG_SAMPLER_IN_PHASE, /* all clips have the same phase */
    AG_SAMPLER_SYNCED,   /* every clip follows the sync points */
    AG_SAMPLER_GENERAL
} ag_sampler;

/* The fields that the fast path reads come first. Some repeat others in a form that spares it a branch. */
typedef struct ag_node_def {
    double rate;         /* cycles per second, before the multiplier and the blend's frequency are applied */
    double least, most;  /* bounds of its position: 0 and 1, or infinite if it loops */
    double wraps;        /* 1 if it loops, or else 0 */
    float last_phase;    /* just below 1 if it loops, or else 1 */
    float frequency;     /* stands in for a blend's if it has no trees: 0 if its cycle is 0, or else 1 */
    uint32_t clip_mask;  /* a bit for each motion that is a clip, if it has at most AG_MASK_MOTIONS */
    uint32_t dirty_mask; /* the dirty bits of the variables that its candidates' conditions name */
    uint16_t multiplier_slot;
    uint8_t sampler;                     /* an ag_sampler */
    bool many_samples;                   /* it can give more than two samples at once */
    ag_span motions, trees, sync_points; /* each of the table of that name */
    bool loops;
    bool has_exit_times; /* one of its candidates has an `exitTime` or an `until` */
    bool sync_points_loop;
    bool all_events;     /* every clip of a blend reports its events, and not only the heaviest */
    bool may_lack_cycle; /* some weights make its cycle 0, so that all its exit times hold */
    bool for_play;       /* the game is meant to ask for it with ag_play */
    bool final;          /* it is meant to be a dead end */
    uint8_t kind;        /* an ag_node_kind */
    uint16_t any;        /* the nearest any over it that has transitions, or AG_NO_ID */
    ag_span outgoing;    /* of `indices`: the transitions from it, in the order in which they are tried */
    ag_span node_events; /* sorted by phase */
    /* So many more follow those. They are the events of clips with no length, which come when a playback starts. */
    uint32_t zero_length_event_count;
    uint16_t layer;
    uint16_t parent;     /* the sub-graph that lists it, or AG_NO_ID */
    uint16_t entry;      /* of a sub-graph */
    uint16_t multiplier; /* the variable that scales its rate, or AG_NO_ID */
    uint16_t driver;     /* the variable that is its position, or AG_NO_ID */
    float speed, priority;
    float cycle;             /* seconds; 0 if its clips decide */
    ag_span tags;            /* of `indices` */
    float fade_in, fade_out; /* seconds: the longest of its sprite clips', and for `fade_out` of those that loop */
    ag_metadata metadata;    /* its name is its path */
} ag_node_def;

AG_INLINE bool ag_is_driven(const ag_node_def *node) { return node->driver != AG_NO_ID; }

/* Whether time brings the node to an end. */
AG_INLINE bool ag_is_one_shot(const ag_node_def *node) { return !node->loops && !ag_is_driven(node); }

/* Whether a layer can be at this node: it is plain, or the layer's own entry or exit. */
AG_INLINE bool ag_can_be_current(const ag_node_def *node) {
    const bool is_entry_or_exit = node->kind == AG_NODE_ENTRY || node->kind == AG_NODE_EXIT;
    return node->kind == AG_NODE_PLAIN || (is_entry_or_exit && node->parent == AG_NO_ID);
}

/* A gateway is a node that a route only passes through. A transition to a sub-graph goes on by the transitions from
 * its entry, and one to a sub-graph's exit by those from the sub-graph itself. Returns that gateway. */
AG_INLINE uint32_t ag_gateway_of(const ag_node_def *to) {
    return to->kind == AG_NODE_SUB_GRAPH ? to->entry : to->parent;
}

/* Whether `outer` is a sub-graph that holds `node`, at any depth. */
AG_INLINE bool ag_contains_node(const ag_node_def *nodes, uint32_t outer, uint32_t node) {
    do node = nodes[node].parent;
    while (node != AG_NO_ID && node != outer);
    return node != AG_NO_ID;
}

#endif
