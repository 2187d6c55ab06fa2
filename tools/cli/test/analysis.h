/* Finds out what a layer did in a step that failed, and what kept it from the goal, which is the node that was
 * expected.
 *
 * By the end of the step the cause may be gone: a trigger has expired, a window has closed, or the layer is
 * somewhere else. So replay.c plays the step again, blockers.c keeps for each transition towards the goal the moment
 * at which it came closest to being taken, and failure_notes.c words the result. */
#ifndef CLI_TEST_ANALYSIS_H
#define CLI_TEST_ANALYSIS_H

#include "common/input/input.h"
#include "common/results/results.h"
#include "common/scenario/player.h"

enum { MOST_MOVES_KEPT = 6 };

/* One entry of an update's trace: a transition, a hop, or a request to play. */
typedef struct move {
    ag_step taken;
    double time; /* seconds on the scenario's clock, as are all times here */
} move;

/* Why one transition was not taken. */
typedef struct blocker {
    ag_text why;
    double time;
    double due;  /* when its exit time and its `after` would have come, if nothing else blocks it; otherwise negative */
    double left; /* when the layer left `from`; negative if it has not */
    uint64_t blamed;  /* a bit for each test of its condition that is to blame */
    uint32_t reasons; /* ag_reason bits */
    uint32_t size;    /* the number of reasons and blamed tests; 0 if nothing blocks it */
    uint32_t visit;   /* the analysis's `visit` when the transition was last a candidate */
    ag_node from;
    ag_variable trigger; /* a trigger that was fired at the wrong time, or AG_NONE */
} blocker;

typedef struct step_analysis {
    const ag_graph *graph;
    ag_layer layer;
    ag_node goal; /* or AG_NONE, and then only the moves are recorded */
    ag_node first_node;
    move moves[MOST_MOVES_KEPT]; /* a ring of the latest ones */
    uint64_t move_count;
    uint32_t visit;            /* how many nodes the layer has entered in this step */
    double goal_left;          /* when the layer last left the goal; negative if it has not */
    const uint32_t *distances; /* from distances_to, by node */
    blocker *blockers;         /* by transition; NULL without a goal */
    ag_array blocked;          /* of ag_transition: those that have had a blocker */
    ag_array into_goal;        /* of ag_transition: the first few that lead straight to the goal */
    ag_arena arena;
} step_analysis;

/* Adds notes to a failure of the step that `played` has just finished. `start` is its instance before that step's first
 * update. */
void explain_step(ag_diagnostic *failure, const input *file, const scenario_player *played, const ag_instance *start,
                  ag_layer layer, ag_node goal);
void replay_step(step_analysis *analysis, const scenario_player *played, const ag_instance *start);

/* Returns false if memory runs out. Free the analysis either way. */
bool analysis_start(step_analysis *analysis, const ag_instance *start, ag_layer layer, ag_node goal);
void analysis_free(step_analysis *analysis);

/* An instance to inspect, at one moment of the step. */
typedef struct moment {
    const ag_instance *instance;
    double time;
    /* If not NULL, `instance` is from the start of an update, and this has that update's trace. Earlier layers are then
     * seen where the trace has them `seconds` into it. */
    const ag_output *traced;
    float seconds;
    bool has_refired; /* the triggers which this instant used up have been fired again in `instance` */
} moment;

/* Records what blocks each candidate now. */
void record_blockers(step_analysis *analysis, const moment *now);
/* Records which transitions lost to this move. */
void record_blockers_of_move(step_analysis *analysis, const move *made, const moment *now);
void record_move(step_analysis *analysis, const move *made);

/* Adds text such as " (when speed > 1 && in(base, run)), where speed is 0 and base is in idle". */
void add_conditions_and_values(ag_text *why, ag_transition transition, const moment *now);
/* For each `window()` that is to blame, adds when the layer's current node has that window. */
void add_window_times(ag_text *why, const ag_candidate *candidate, const ag_instance *instance, ag_layer layer);

/* Returns for each node the fewest transitions that lead from it to the goal, whatever their conditions, or AG_NONE if
 * none do. Hops do not count, and a sub-graph is measured from its entry. Returns NULL if memory runs out. */
const uint32_t *distances_to(const ag_graph *graph, ag_node goal, ag_arena *arena);

#endif
