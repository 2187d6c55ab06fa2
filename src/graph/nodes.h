/* Nodes, as parts of a state machine. What they play is in choices.h. */
#ifndef AG_GRAPH_NODES_H
#define AG_GRAPH_NODES_H

#include "base/graph_limits.h"
#include "graph/common.h"

/* The entry, exit and any of a layer or sub-graph have consecutive ids, in that order. */
enum { AG_EXIT_AFTER_ENTRY = 1, AG_ANY_AFTER_ENTRY = 2 };

typedef struct ag_node_def {
    uint32_t dirty_mask; /* the dirty bits of the variables that its candidates' conditions name */
    ag_span outgoing;    /* of `indices`: the transitions from it, in the order in which they are tried */
    uint16_t any;        /* the nearest any over it that has transitions, or AG_NO_ID */
    uint16_t layer;
    uint16_t parent;     /* the sub-graph that lists it, or AG_NO_ID */
    uint16_t entry;      /* of a sub-graph */
    uint8_t kind;        /* an ag_node_kind */
    bool has_exit_times; /* one of its candidates has an `exitTime` or an `until` */
    bool is_playable;    /* ag_play accepts it */
    bool for_play;       /* the game is meant to ask for it with ag_play */
    bool final;          /* it is meant to be a dead end */
    double longest_wait; /* seconds: the most that the `after` of any of its candidates can be, or 0 */

    ag_span choices;       /* its motion, or the options of its `random`, with no variant */
    uint32_t slot_choices; /* of a slot: its first in `choices`, which has one for each clip. Otherwise AG_NONE */
    /* With `repeat: false`, the cell that holds 1 more than the option that it drew last, or 0. Otherwise AG_NO_ID. */
    uint16_t last_option_cell;
    bool is_random, is_slot;
    /* These hold if they do for any of its choices, in any variant. */
    bool may_play_clips, may_loop, may_have_cycle, may_lack_cycle;

    uint16_t multiplier; /* the variable that scales its rate, or AG_NO_ID */
    uint16_t driver;     /* the variable that is its position, or AG_NO_ID */
    bool all_events;     /* its `events` is 'all' */
    double rate;         /* its `speed`, divided by its `cycle` if it has one */
    float speed, priority;
    float cycle;          /* seconds; 0 if its clips decide */
    ag_span tags;         /* of `indices` */
    ag_metadata metadata; /* its name is its path */
} ag_node_def;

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
