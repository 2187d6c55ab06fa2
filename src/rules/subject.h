/* A rule's subject is the part of the graph that it depends on. A proof follows only those layers. */
#ifndef AG_RULES_SUBJECT_H
#define AG_RULES_SUBJECT_H

#include "base/memory.h"
#include "check/terms.h"

typedef struct ag_subject_layer {
    uint32_t id;
    bool is_read;       /* by the rule, or by a layer that is. The others only compete for triggers */
    bool *reads_window; /* for each event name: whether the layer's conditions or the rule ask about it */
    uint32_t *requests; /* the choices that the game may ask for */
    uint32_t request_count;
} ag_subject_layer;

typedef struct ag_subject_variable {
    bool is_tested;         /* by a condition of the subject's layers, or by the rule's */
    bool is_in_rule;        /* the rule's condition names it */
    bool steers_motion;     /* it may change a rate, or which windows are open */
    bool is_tested_outside; /* by another layer, which may use it up if it is a trigger */
    uint32_t trigger;       /* its index in `triggers`, if it is one of those */
} ag_subject_variable;

typedef struct ag_subject {
    const ag_graph *graph;
    const ag_rule_def *rule;
    ag_subject_layer *layers; /* in the graph's order */
    uint32_t layer_count;
    uint32_t *layer_indices; /* for each layer of the graph: its index in `layers`, or AG_NONE */
    ag_subject_variable *variables;
    uint32_t *triggers; /* the variables that are tested triggers */
    uint32_t trigger_count;
    bool has_lengths;  /* one of its conditions has a `length()` */
    bool lacks_rivals; /* a layer that is left out tests one of those that has a lifetime */

    /* For each node. */
    bool *is_target, *is_from, *is_played;
    bool *may_start_late; /* a transition with `sync` or an `offset` may lead to it */
} ag_subject;

/* With `has_rivals`, it also takes the layers that may use up a trigger which waits for one of its own. The caller must
 * check `memory->failed`. */
ag_subject ag_find_subject(const ag_graph *graph, const ag_rule_def *rule, bool has_rivals, ag_memory *memory,
                           ag_arena *arena);

#endif
