/* A timeline cuts the played count of a choice into sections. Within one, no exit time comes, no `until` passes, and no
 * window that a condition reads opens or closes. It holds for the choice in all variants. */
#ifndef AG_RULES_TIMELINE_H
#define AG_RULES_TIMELINE_H

#include "check/domain.h"
#include "rules/subject.h"

/* A set of the two truth values. */
typedef enum ag_truth { AG_FALSE = 1, AG_TRUE = 2, AG_EITHER = 3 } ag_truth;

enum { AG_MAX_WAITS = 32, AG_MAX_SECTIONS = 4096 };

/* Cycles. The evaluator's tolerance is in seconds, so this bounds it where the rate has no bound. */
#define AG_WIDEST_TOLERANCE 1e-5

/* How a choice moves, before its `speedMultiplier`. */
typedef struct ag_tempo {
    ag_value_range rate; /* cycles per second without the sign, for as long as it has a cycle */
    ag_truth has_cycle;
} ag_tempo;

typedef struct ag_timeline {
    uint32_t choice;
    /* Cycles at which each section starts, and then where the last one ends, which is infinite unless it repeats. */
    double *starts;
    uint32_t section_count;
    uint32_t repeats_from; /* the section that follows the last, or AG_NONE */
    double tolerance;      /* cycles: what lies this close after a start comes at the same instant */

    ag_tempo *tempos; /* for each variant number */
    ag_tempo any_tempo;
    ag_truth is_backward;
    bool may_loop, may_end;
    bool may_rewind;        /* an input may set its played count back: it turns round, or a loop becomes a one-shot */
    bool has_loose_windows; /* its played count does not tell when its windows open */
    bool may_be_resumed;

    uint32_t waits[AG_MAX_WAITS]; /* its candidates that have an `after` */
    uint32_t wait_count;
} ag_timeline;

/* `choice` is one that stands for itself. Returns NULL if it has too many sections or waits, or memory runs out. */
const ag_timeline *ag_make_timeline(const ag_subject *subject, uint32_t choice, ag_memory *memory, ag_arena *arena);

uint32_t ag_section_at(const ag_timeline *timeline, double played);
/* Whether the section lies at or beyond this played count. */
static inline bool ag_has_played(const ag_timeline *timeline, uint32_t section, double played) {
    return played <= timeline->starts[section] + timeline->tolerance;
}
/* Whether the section starts at one of the exit times of a transition with `everyLoop`. */
bool ag_starts_at_loop_exit(const ag_timeline *timeline, uint32_t section, double exit_time);
ag_truth ag_is_window_open_in(const ag_graph *graph, const ag_timeline *timeline, uint32_t section,
                              uint32_t variant_number, ag_event_name name);

#endif
