/* What a layer did in a step that failed, and what kept it from the node that was expected.
 *
 * By the step's end the cause may be gone: a trigger has lapsed, a window has closed, or the layer is somewhere else.
 * So the step is played again, and each transition towards the goal is judged at the moment when it came closest. */
#ifndef CLI_TESTING_INQUIRY_H
#define CLI_TESTING_INQUIRY_H

#include "common/player.h"
#include "common/reading/input.h"
#include "common/results/draft.h"

enum { MOST_MOVES_KEPT = 6 };

/* A step of the trace. */
typedef struct move {
    ag_step taken;
    double time; /* on the scenario's clock */
} move;

/* Why one transition was not taken. */
typedef struct obstacle {
    ag_text why;
    double time;
    double due;      /* when its exit time would come, if nothing else is in its way; otherwise negative */
    double left;     /* when the layer left the node, or negative */
    uint64_t blamed; /* a bit for each test of its condition that is to blame */
    uint32_t reasons;
    uint32_t size; /* reasons and blamed tests together; 0 if there is no obstacle */
    uint32_t stay; /* the nodes that the layer had entered when it was last a candidate */
    ag_node from;
    ag_variable trigger; /* one whose timing is at fault, or AG_NONE */
} obstacle;

typedef struct inquiry {
    const ag_graph *graph;
    ag_layer layer;
    ag_node goal; /* or AG_NONE */
    ag_node first_node;
    move moves[MOST_MOVES_KEPT]; /* the last ones, in a ring */
    uint64_t move_count;
    uint32_t stay;
    double goal_left; /* when the layer last left the goal, or negative */
    const uint32_t *distances;
    obstacle *obstacles; /* for each transition; NULL without a goal */
    ag_array watched;    /* the transitions that have had an obstacle */
    ag_array ways_in;    /* some of the transitions that lead straight to the goal */
    ag_arena arena;
} inquiry;

/* Adds notes to a failure of the player's step, which has been played. `start` is its instance before any update. */
void explain_step(remark *failure, const input *file, const player *played, const ag_instance *start, ag_layer layer,
                  ag_node goal);

/* replay.c */
void replay_step(inquiry *it, const player *played, const ag_instance *start);

/* obstacles.c */
bool inquiry_start(inquiry *it, const ag_instance *start, ag_layer layer, ag_node goal);
void inquiry_free(inquiry *it);
/* With `is_rearmed`, the instance has had the triggers back that this instant used up. */
void judge_moment(inquiry *it, const ag_instance *instance, double time, bool is_rearmed);
void note_move(inquiry *it, const move *made);
/* `values` has the variables as the update found them. */
void judge_move(inquiry *it, const move *made, const ag_instance *values);
/* Returns the text to write the reason into, or NULL if an obstacle is known that tells more. */
ag_text *keep_obstacle(inquiry *it, ag_transition transition, obstacle found);

/* inference.c */
void infer_obstacles(inquiry *it, const move *made, const ag_instance *values);
void add_closed_routes(ag_text *why, const inquiry *it, ag_transition blocked, const ag_instance *values);

#endif
