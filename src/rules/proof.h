/* Proves a rule by visiting every state that a character can get into, under every input and timing.
 *
 * It runs a model of the evaluator in which the variables have no values. Whenever the model needs to know something
 * that is open, such as whether `speed > 1` or which timer comes first, it makes a decision. One pass through the model
 * with one list of decisions is a run, and proof.c makes a run for every such list. So the model can be written as
 * plain code that mirrors src/eval, and a change there needs its counterpart here:
 *
 *   steps.c     what can happen next to a state: an update starts, or time passes to the next instant
 *   choosing.c  one layer's transitions at an instant
 *   playing.c   how a playback starts and moves, and the timers that it sets
 *
 * conditions.h says how conditions are decided, and chains.c how long chains of transitions are kept short.
 *
 * Where the model is in doubt, it allows more than the evaluator does. So a rule that no run breaks is proved, but a
 * run that breaks it is only a suspicion, which counterexample.c must confirm.
 *
 * A `layer` here is an index into the subject's layers. */
#ifndef AG_RULES_PROOF_H
#define AG_RULES_PROOF_H

#include "check/solver.h"
#include "rules/contest.h"
#include "rules/key_set.h"
#include "rules/state.h"

typedef enum ag_proof_status {
    AG_PROOF_HOLDS,     /* no run has broken the rule, so far or at all */
    AG_PROOF_SUSPECTS,  /* a run has broken it, or a state of `reachable` has no path to the target */
    AG_PROOF_UNDECIDED, /* each state of `reachable` has a path, but not each a sure one */
    AG_PROOF_TOO_LARGE  /* it has run out of steps or memory, or passed one of its limits */
} ag_proof_status;

/* What is known of a condition from one of its tests on. */
typedef struct ag_test_plan {
    ag_truth result;
    uint32_t next; /* if the result is open: the test to decide */
} ag_test_plan;

/* What is known in one run only. */
typedef struct ag_run {
    uint32_t depth;     /* how many decisions it has made */
    bool has_ended;     /* it leads to no state: its decisions contradict each other, or it is of no further interest */
    bool has_entered;   /* some layer has entered a node */
    bool has_arrived;   /* the rule's layer has entered the target */
    bool is_in_premise; /* the rule's `when` is being made to hold */
    bool wants_rest;    /* the player makes every open condition of the layer in hand fail */
    bool has_wanted_rest;       /* that was so in some layer */
    bool is_broken_off;         /* it ends within its instant */
    ag_move_traits move;        /* what it counts as in a contest */
    uint32_t needed_multiplier; /* a variable that must not be 0 if any timer is to come; or AG_NONE */
} ag_run;

typedef struct ag_stored_state {
    int64_t *bounds;   /* of its zone */
    uint32_t key;      /* its number in `keys` */
    uint32_t previous; /* the next older state with that key, or AG_NONE */
    uint32_t vertex;   /* in the contest, if there is one */
} ag_stored_state;

typedef struct ag_proof {
    const ag_graph *graph;
    const ag_rule_def *rule;
    ag_subject subject;
    bool has_subject; /* or else there was no memory even for that */
    uint32_t rule_layer;
    /* A rough proof forgets how the clocks of different layers compare, leaves out the layers that only compete for
     * triggers, and breaks chains. An exact one does none of that, and may take far more states. */
    bool is_exact;

    ag_quota quota;
    ag_memory memory; /* within the quota */
    ag_arena arena;
    ag_solver solver; /* its `steps` count all the work */
    ag_proof_status status;
    bool has_met_premise; /* some run has made the `when` of a `reaches` hold */

    const ag_timeline **timelines; /* for each choice, or NULL until it is needed */
    ag_key_set keys;               /* all of a state but its zone. Each has the newest of its `states` as its value */
    ag_array states;               /* of ag_stored_state */
    ag_array key;                  /* working room, of bytes */
    ag_contest contest;            /* only for `reachable` */
    uint32_t goal;                 /* its vertex at which the target has been entered */
    ag_key_set situations; /* see reachable.c. Each has the value 1 if any of its states has a path, or else 0 */

    /* The run in hand. */
    ag_array decisions;
    ag_run run;
    ag_proof_state state;
    uint32_t *trigger_users; /* for each of the subject's triggers: the last layer that has used it, or AG_NONE */
    uint8_t *open_windows;   /* for each layer and event name: an ag_truth once it is decided for this playback, or 0 */

    /* Working room. A mark counts only while it equals its stamp, so a new stamp clears them all. */
    uint64_t *entered_marks, *gateway_marks; /* for each node */
    uint64_t entered_stamp, gateway_stamp;
    struct ag_hop *hops;    /* of the route in hand */
    uint32_t *queue;        /* of nodes */
    ag_array guesses;       /* see conditions.c */
    ag_test_plan *plans;    /* for each term */
    double *values;         /* for each variable */
    ag_ticks *horizons;     /* for each clock */
    uint32_t *clock_groups; /* likewise */
} ag_proof;

/* proof.c. The proof must stay in its place. Free it whatever the result. */
ag_proof_status ag_prove(ag_proof *proof, const ag_graph *graph, const ag_rule_def *rule, bool is_exact,
                         uint64_t most_steps, size_t most_bytes);
void ag_free_proof(ag_proof *proof);
/* Ends the run and the proof. */
void ag_stop_proof(ag_proof *proof, ag_proof_status status);

static inline bool ag_is_contest(const ag_proof *proof) { return proof->rule->kind == AG_RULE_REACHABLE; }

/* stored_states.c */
/* Returns a stored state that stands for `state`, or AG_NONE if memory runs out. */
uint32_t ag_store_proof_state(ag_proof *proof);
void ag_load_proof_state(ag_proof *proof, uint32_t id);

static inline ag_stored_state *ag_stored_state_at(const ag_proof *proof, uint32_t id) {
    return &AG_ITEMS(proof->states, ag_stored_state)[id];
}

/* reachable.c */
ag_proof_status ag_judge_reachable(ag_proof *proof);
/* After that has suspected a breach: whether it has shown that no input leads this instance to the target, and whether
 * it has such a state at this node. */
bool ag_is_stuck(ag_proof *proof, const ag_instance *instance);
void ag_mark_stuck_nodes(const ag_proof *proof, bool *is_marked);

/* decisions.c */
/* Returns a number below `count`. Further runs get the others. */
uint32_t ag_decide(ag_proof *proof, ag_side side, uint32_t count);
/* This needs a decision only for AG_EITHER. */
bool ag_decide_truth(ag_proof *proof, ag_side side, ag_truth truth);
/* Decides which of two limits the clocks meet, of which at least one holds. Returns whether it is the first. */
bool ag_narrow_either_way(ag_proof *proof, ag_clock_limit one, ag_clock_limit other);
/* Returns false after the last run. */
bool ag_plan_next_run(ag_proof *proof);
/* Adds the run as moves from one vertex, through those of its decisions, to another. */
void ag_add_run_to_contest(ag_proof *proof, uint32_t from, uint32_t to, ag_move_traits traits);

static inline uint32_t ag_node_in(const ag_proof *proof, uint32_t layer) {
    return ag_graph_choices(proof->graph)[proof->state.layers[layer].choice].node;
}

static inline const ag_timeline *ag_timeline_in(const ag_proof *proof, uint32_t layer) {
    return proof->timelines[proof->state.layers[layer].choice];
}

static inline uint8_t *ag_open_windows_in(const ag_proof *proof, uint32_t layer) {
    return proof->open_windows + (size_t)layer * proof->graph->event_names.count;
}

/* steps.c. Each of these changes `state` into one that may follow it. */
typedef void ag_proof_step(ag_proof *proof);
enum { AG_MOST_STEP_KINDS = 3 };
/* Lists the steps that apply to `state`, and returns their number. */
uint32_t ag_list_steps(const ag_proof *proof, ag_proof_step *steps[AG_MOST_STEP_KINDS]);
void ag_forget_inputs(ag_proof *proof);
/* Whether the layers might do something else if the same inputs were given again in a new update. */
bool ag_must_hold_inputs(const ag_proof *proof);
/* Whether a trigger of the subject's is gone after this instant. */
bool ag_trigger_ends_now(const ag_proof *proof, uint32_t trigger);
/* For `never`, at a target: suspects a breach if the rule's condition can hold. */
void ag_try_breach(ag_proof *proof);

/* choosing.c. `may_request` lets the game ask for a node first. */
void ag_choose_transitions(ag_proof *proof, uint32_t layer, bool may_request);
/* Whether the timers that have come make the evaluator look at the layer's transitions. */
bool ag_must_choose(ag_proof *proof, uint32_t layer);

/* playing.c */
/* Starts or resumes a playback, with no fade that holds transitions back. */
void ag_start_playing(ag_proof *proof, uint32_t layer, uint32_t requested, const ag_transition_def *how,
                      bool may_resume);
/* Lets the inputs of an update that starts set the played count back. */
void ag_maybe_rewind(ag_proof *proof, uint32_t layer, bool has_new_inputs);
bool ag_has_cycle(ag_proof *proof, uint32_t layer);
/* Cycles per second without the sign, at any time in the present section. */
ag_value_range ag_rate_in(const ag_proof *proof, uint32_t layer);
bool ag_has_timers(const ag_proof *proof);
/* Moves the clocks to the next instant, and decides which timers come at it. Returns whether any does. */
bool ag_fire_timers(ag_proof *proof);
/* Takes from the zone what no timer can tell. */
void ag_forget_idle_clocks(ag_proof *proof);
/* Adds to the zone all times before the next timer. */
void ag_let_time_pass(ag_proof *proof);

/* chains.c. The layer has just entered a node. */
void ag_maybe_break_chain(ag_proof *proof, uint32_t layer);

#endif
