/* A rule's subject is the part of the graph that it depends on. A proof follows only those layers. */
#ifndef AG_RULES_SUBJECT_H
#define AG_RULES_SUBJECT_H

#include "base/memory.h"
#include "graph/graph.h"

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

static inline bool ag_is_test(const ag_term *term) {
    return term->kind == AG_TERM_COMPARE || term->kind == AG_TERM_TRIGGER;
}
/* Lists the variables that a term reads, and returns how many those are. */
uint32_t ag_variables_of_term(const ag_graph *graph, const ag_term *term, uint32_t variables[4]);
bool ag_tests_damped_variable(const ag_graph *graph, const ag_term *term);
/* What the test asks about if it is a `window()`, an `in()` or a `tagged()`. Otherwise NULL. */
const ag_call *ag_state_call_of(const ag_graph *graph, const ag_term *term);
/* Whether the test holds if that call gives this result. */
static inline bool ag_call_test_holds(const ag_term *test, bool result) {
    return (test->relation & (result ? AG_GREATER : AG_EQUAL)) != 0;
}

#endif
