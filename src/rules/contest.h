/* Decides `reachable`, as a contest of two sides on the states and decisions of a proof.
 *
 * The player stands for the inputs, and wants to get to the target. The opponent decides all that a state leaves open
 * and the inputs cannot choose, such as which of two timers comes first. So where the player can force a win, every
 * instance has some input that leads to the target. Where no path at all leads there, none has.
 *
 * The player may choose after the opponent, since whoever picks the inputs knows the whole instance. That does not hold
 * for a variable on which the opponent's decision depended. So once a window or a cycle has been decided, the variables
 * that steer motions belong to the opponent too.
 *
 * A rough proof lets the opponent fire one layer's timers for ever, while a timer of another layer never comes. No
 * instance does that. So the player also wins by making time pass without end while one layer waits for such a timer.
 */
#ifndef AG_RULES_CONTEST_H
#define AG_RULES_CONTEST_H

#include "base/memory.h"

typedef enum ag_side { AG_PLAYER, AG_OPPONENT } ag_side;

/* A point of the contest at which one side moves. */
typedef struct ag_vertex {
    uint32_t first_way_in; /* of `moves`, or AG_NONE */
    uint32_t move_count;   /* of those from it */
    uint8_t side;          /* an ag_side */
    bool is_won;           /* the player can force a win from here */
    bool has_path;         /* some moves lead to a win */

    /* Working room of contest.c. */
    bool may_outwait;
    uint32_t wins_needed;
} ag_vertex;

/* A bit for each layer. Those past the last bit have none. */
typedef uint32_t ag_layer_bits;
static inline ag_layer_bits ag_layer_bit(uint32_t layer) { return layer < 32 ? (ag_layer_bits)1 << layer : 0; }

typedef struct ag_move_traits {
    bool is_unsure;         /* it may be impossible for a real instance, so no win can rest on it */
    ag_layer_bits moved_on; /* layers in which a timer has come, or a playback has started or been set back */
    ag_layer_bits awaited;  /* time has passed, and these had a timer that must come, whatever the inputs are */
} ag_move_traits;

typedef struct ag_contest {
    ag_memory *memory;
    ag_array vertices, moves;
} ag_contest;

/* Returns its number, or AG_NONE if memory runs out. */
uint32_t ag_add_vertex(ag_contest *contest, ag_side side);
void ag_add_move(ag_contest *contest, uint32_t from, uint32_t to, ag_move_traits traits);
/* Sets `is_won` and `has_path` of every vertex, given the one at which the player has won. If it needs more steps than
 * it may take, it leaves some wins out. */
void ag_solve_contest(ag_contest *contest, uint32_t goal, uint64_t most_steps);
void ag_free_contest(ag_contest *contest);

static inline const ag_vertex *ag_vertex_at(const ag_contest *contest, uint32_t id) {
    return &AG_ITEMS(contest->vertices, const ag_vertex)[id];
}

#endif
