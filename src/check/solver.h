/* Whether any values of the variables make some conditions hold, and others fail.
 *
 * Suppositions pile up, and are taken back to a checkpoint. "Impossible" is a proof. "Possible" is one too, except
 * where variables are compared with each other; there ag_find_values is. */
#ifndef AG_CHECK_SOLVER_H
#define AG_CHECK_SOLVER_H

#include "check/domain.h"

typedef enum ag_verdict { AG_IMPOSSIBLE, AG_POSSIBLE, AG_UNSURE } ag_verdict;

/* What is known of the term with the same index. */
typedef struct ag_term_state {
    uint32_t open_parts; /* of a group: those that may yet hold or fail */
    uint8_t excluded;    /* the outcomes that a test of two variables is supposed not to have */
    uint8_t truth, need;
} ag_term_state;

typedef struct ag_goal {
    uint32_t transition;
    bool holds;
} ag_goal;

typedef struct ag_checkpoint {
    uint32_t changes, goals, orders;
} ag_checkpoint;

/* How to take one change back: of a byte, or if that is NULL of a variable's domain. */
typedef struct ag_change {
    uint8_t *byte;
    uint8_t old_byte;
    uint32_t variable;
    ag_domain old_domain;
} ag_change;

typedef struct ag_solver {
    const ag_graph *graph;
    ag_memory *memory;
    ag_domain *domains;
    ag_term_state *terms;
    uint32_t *twins; /* for each transition, the first with the same `when` */
    uint8_t *stated; /* for that one: whether it is supposed to hold or to fail */
    uint8_t *ranks;  /* working room for orders.c */
    ag_array changes, decisions;
    ag_array goals;  /* the suppositions that the domains alone do not settle */
    ag_array orders; /* the terms that have `excluded` outcomes */
    uint64_t steps, limit;
} ag_solver;

/* solver.c */
ag_solver ag_start_solver(const ag_graph *graph, ag_memory *memory, ag_arena *arena);
void ag_free_solver(ag_solver *solver);
ag_checkpoint ag_checkpoint_of(const ag_solver *solver);
void ag_go_back(ag_solver *solver, ag_checkpoint checkpoint);
/* These return false if that is plainly impossible, and must then be taken back. Once the steps are spent they may
 * suppose less than was asked, which can only make more seem possible. */
bool ag_suppose(ag_solver *solver, uint32_t transition, bool holds);
bool ag_suppose_outcome(ag_solver *solver, uint32_t term, unsigned outcomes);
bool ag_narrow(ag_solver *solver, const ag_operand *operand, unsigned relation, ag_interval other);
/* Compares a variable with the other side of its test. */
bool ag_narrow_sides(ag_solver *solver, const ag_term *test, unsigned outcomes);
unsigned ag_possible_outcomes(const ag_solver *solver, uint32_t term);

static inline bool ag_is_spent(const ag_solver *solver) {
    return solver->steps > solver->limit || solver->memory->failed;
}

/* goals.c */
typedef enum ag_progress { AG_GOAL_FAILS, AG_GOAL_MET, AG_GOAL_OPEN } ag_progress;
/* Supposes whatever the goal cannot do without. If it stays open, `test` receives one that may settle it. */
ag_progress ag_pursue(ag_solver *solver, ag_goal goal, uint32_t *test);

/* orders.c: whether the orders make a variable less than itself, by way of this one. */
bool ag_order_is_circular(ag_solver *solver, uint32_t term);
bool ag_narrow_by_orders(ag_solver *solver);

/* search.c. Supposes what it takes to meet every goal, so that none is left. Only a checkpoint from before the
 * first goal can then be gone back to. */
bool ag_settle_goals(ag_solver *solver);
/* These leave no supposition behind. */
ag_verdict ag_solve(ag_solver *solver);
ag_verdict ag_solve_with(ag_solver *solver, uint32_t transition, bool holds);
/* A value for each variable: its first one, where that will do. */
bool ag_find_values(ag_solver *solver, double *values);

#endif
