/* Transitions. Among the candidates of any node, one with a lower id is tried first. */
#ifndef AG_GRAPH_TRANSITIONS_H
#define AG_GRAPH_TRANSITIONS_H

#include "graph/conditions.h"

typedef struct ag_transition_def {
    uint32_t dirty_mask; /* the dirty bits of the variables that its condition names */
    ag_span terms;       /* its condition; `first` is AG_HOLDS if it has none */
    uint16_t to;
    uint16_t list;         /* the entry of the sub-graph or layer that lists it */
    double exit_time;      /* cycles; negative for none */
    double until;          /* cycles; infinite for none */
    double after[2];       /* seconds: the range that its wait is drawn from; negative for none */
    double duration;       /* of its fade: seconds, or with `relative` cycles of the source */
    double offset;         /* cycles into the destination */
    uint8_t interruptible; /* an ag_interruption: which transitions may be taken during its fade */
    bool every_loop, relative, smooth, inertial, sync, cancels, self;
    bool has_offset;      /* the file gives one, even of 0 */
    bool has_trigger;     /* its condition names one */
    bool implied;         /* it comes from `next`, or leads from an entry that no listed transition leaves */
    uint32_t draw_key;    /* tells the draw of its wait from those of other transitions: see eval/draws.h */
    ag_span sources;      /* of `indices`: the nodes in its `from` */
    ag_span tags;         /* of `indices`: the tags in its `from`, which only tools read */
    ag_metadata metadata; /* its name is its `when` */
    uint32_t when_place, until_place; /* bytes of the file */
} ag_transition_def;

/* Whether it has an `exitTime` or an `after`. */
AG_INLINE bool ag_waits(const ag_transition_def *transition) {
    return transition->exit_time >= 0 || transition->after[0] >= 0;
}

/* Whether the transition, once it holds, goes on holding for as long as the variables stay the same. */
AG_INLINE bool ag_is_lasting(const ag_transition_def *transition) {
    return !transition->has_trigger && !ag_waits(transition) && isinf(transition->until);
}

/* `interruptible` is a fade's ag_interruption. */
AG_INLINE bool ag_fade_holds_back(unsigned interruptible, bool is_from_any) {
    return interruptible == AG_INTERRUPTED_BY_NONE || (interruptible == AG_INTERRUPTED_FROM_ANY && !is_from_any);
}

#endif
