/* A state of a proof stands for many instances: all that are at the same nodes and sections, and whose clocks read
 * what its zone allows. */
#ifndef AG_RULES_STATE_H
#define AG_RULES_STATE_H

#include "rules/timeline.h"
#include "rules/zone.h"

/* Each layer has two clocks after these: see ag_entry_clock and ag_section_clock. */
enum { AG_ZERO_CLOCK, AG_DEADLINE_CLOCK, AG_FIRST_LAYER_CLOCK };

/* These count from when the layer's node was entered, and from when its section began. */
static inline uint32_t ag_entry_clock(uint32_t layer) { return AG_FIRST_LAYER_CLOCK + 2 * layer; }
static inline uint32_t ag_section_clock(uint32_t layer) { return AG_FIRST_LAYER_CLOCK + 2 * layer + 1; }

/* States are compared as bytes, so these structs have no padding. */

/* The timers of one layer that have come at this instant. */
typedef struct ag_fired_timers {
    uint32_t waits;         /* as in `waits_over` */
    uint16_t section, fade; /* 0 or 1 */
} ag_fired_timers;

typedef struct ag_proof_layer {
    ag_tick_range fade;    /* how long the running fade lasts, if it holds transitions back */
    ag_fired_timers fired; /* all 0 between instants */
    uint32_t waits_over;   /* a bit for each of its timeline's `waits` */
    uint16_t section;      /* of its timeline */
    uint16_t choice;       /* of the current playback, with no variant */
    uint16_t request;      /* the choice of a request to play that waits for a `next`, or AG_NO_ID */
    uint16_t luck;         /* see playing.c */
    uint8_t interruptible; /* an ag_interruption */
    uint8_t has_cycle;     /* an ag_truth, as far as it has been decided for the present inputs */
    /* A transition may hold that its last scan has not taken: it was deferred, or its route had a trigger that may be
     * gone. */
    uint16_t is_unsettled;
} ag_proof_layer;

/* The outcome that has been decided for one test of the variables. */
typedef struct ag_fact {
    uint32_t term;
    uint16_t outcomes;
    uint16_t is_premise; /* it was decided to make the rule's `when` hold */
} ag_fact;

enum { AG_MAX_CLAUSE_TERMS = 64 };

/* A condition that has been decided to fail, though not by which of its tests. */
typedef struct ag_clause {
    ag_span terms;
    uint64_t fixed, results; /* a bit for each term: whether it had a known result then, and which */
} ag_clause;

typedef enum ag_input_mode {
    AG_BEFORE_START,   /* no update has been made */
    AG_INPUTS_OPEN,    /* an update comes next, with any inputs */
    AG_WITHIN_INSTANT, /* a chain of transitions has been broken off, and goes on with any inputs: see chains.c */
    AG_INPUTS_HELD,    /* an update is under way, so the facts hold until the next instant */
    AG_INPUTS_FROZEN   /* the game has made the rule's `when` hold, and changes nothing more */
} ag_input_mode;

typedef struct ag_state_header {
    uint16_t mode;            /* an ag_input_mode */
    uint16_t variant_number;  /* AG_NO_ID until it is decided */
    uint16_t has_seen_motion; /* a window or a cycle that the variables steer has been decided: see contest.h */
    uint16_t next_layer;      /* with AG_WITHIN_INSTANT: the layer that goes on choosing */
} ag_state_header;

typedef struct ag_proof_state {
    ag_state_header header;
    ag_proof_layer *layers; /* for each of the subject's */
    uint8_t *triggers;      /* for each of the subject's: an ag_truth for whether it waits */
    ag_array facts;         /* of ag_fact, by term */
    ag_array clauses;       /* of ag_clause, by term */
    ag_zone zone;
} ag_proof_state;

#endif
