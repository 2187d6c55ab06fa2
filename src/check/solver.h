/* A small constraint solver. It answers one question: do any values of the variables make these conditions hold and
 * those fail?
 *
 * The caller takes a checkpoint, assumes that some conditions hold or fail, asks ag_solve, and backtracks to the
 * checkpoint. Assumptions add up, so an analysis can make more of them as it follows a path through the graph.
 *
 * The solver keeps a domain for each variable, and works in two stages:
 *
 *   propagation  An assumption at once narrows the domains by every test that it cannot do without. `x > 1 && p` is
 *                settled by that alone. `x > 1 || p` leaves a choice, so it is kept as an open goal.
 *   search       ag_solve picks a test of an open goal, tries each of its outcomes in turn, and propagates again.
 *
 * AG_IMPOSSIBLE is a proof. So is AG_POSSIBLE, unless variables are compared with each other or stand in `length()`:
 * then only ag_find_values proves that values exist. Work is counted in steps, and not in time, so that a graph gets
 * the same warnings on every machine.
 *
 * In a graph with calls, further variables follow the graph's own: the result of each call, the node that each layer
 * is at, and how many cycles the source has played. calls.h has the rules that tie those together. */
#ifndef AG_CHECK_SOLVER_H
#define AG_CHECK_SOLVER_H

#include "check/choice_lists.h"
#include "check/domain.h"
#include "check/terms.h"

typedef enum ag_answer { AG_IMPOSSIBLE, AG_POSSIBLE, AG_OUT_OF_STEPS } ag_answer;

/* Variables and earlier layers hold still through an instant, but `window()` changes with the node. So each assumption
 * is made in a view, which says what playback it is about. */
typedef enum ag_view_kind {
    AG_VIEW_SOURCE,  /* one playback at one time, which all assumptions in this view share */
    AG_VIEW_UNKNOWN, /* any playback: each test of a window turns out as the assumption needs */
    AG_VIEW_ENTERED, /* the start of the node `id`; where that leaves a doubt, as AG_VIEW_UNKNOWN */
    AG_VIEW_OVER,    /* a one-shot past its end, where no window is open */
    /* All of a playback of the choice `id`. The assumption must be met whichever of its windows are open, and wherever
     * the other layers are. */
    AG_VIEW_THROUGHOUT
} ag_view_kind;

typedef struct ag_view {
    uint8_t kind; /* an ag_view_kind */
    uint16_t id;
} ag_view;

/* The lengths of the solver's arrays of the same names. */
typedef struct ag_checkpoint {
    uint32_t undo_log, goals, orderings, decided_calls;
} ag_checkpoint;

/* How to take back one change: to `byte`, or if that is NULL to the domain of `variable`. */
typedef struct ag_undo {
    uint8_t *byte;
    uint8_t old_byte;
    uint32_t variable;
    ag_domain old_domain;
} ag_undo;

/* What kinds of test a condition has. All are false in a graph without calls. */
typedef struct ag_tested {
    bool windows, layers; /* `window()`; `in()` or `tagged()` */
    bool variables;       /* any other test */
} ag_tested;

typedef struct ag_solver {
    const ag_graph *graph;
    ag_memory *memory;
    ag_domain *domains;          /* for each variable */
    struct ag_term_state *terms; /* for each of the graph's terms */
    uint32_t *first_alike;       /* for each transition: the first of its layer whose `when` has the same text */
    uint8_t *assumed;            /* for each such first transition: whether an open goal says that it holds or fails */
    uint8_t *ranks;              /* working room of has_strict_cycle: for each variable, of its value and magnitude */
    ag_array undo_log;           /* of ag_undo, oldest first */
    ag_array goals;              /* the assumptions that propagation did not settle */
    ag_array orderings;          /* term ids: the tests between two variables whose outcome is assumed */
    ag_array decisions;          /* the search's stack */
    uint64_t steps, step_limit;  /* the analyses add the cost of their own work to `steps` */
    ag_view view;                /* of the assumptions to come. An analysis that changes it must put it back */
    ag_choice_lists choice_lists;
    ag_tested *tested; /* for each transition */

    /* These are NULL or empty in a graph without calls. */
    struct ag_call_state *calls; /* for each call */
    uint32_t *first_lengths;     /* for each variable: the first `length()` that has it, or AG_NONE */
    bool *may_be_seen;           /* for each node: whether `in()` and `tagged()` can find its layer there */
    ag_array decided_calls;      /* call ids: those but `length()` whose result is assumed */
} ag_solver;

static inline uint32_t ag_node_variable(const ag_solver *solver, uint32_t layer) {
    return solver->graph->variables.count + solver->graph->calls.count + layer;
}

static inline uint32_t ag_played_variable(const ag_solver *solver) {
    return ag_node_variable(solver, solver->graph->layers.count);
}

/* The id after the layer's last node. */
static inline uint32_t ag_layer_end(const ag_graph *graph, uint32_t layer) {
    return layer + 1 < graph->layers.count ? ag_graph_layers(graph)[layer + 1].entry : graph->nodes.count;
}

/* The caller must check `memory->failed`. */
ag_solver ag_start_solver(const ag_graph *graph, ag_memory *memory, ag_arena *arena);
void ag_free_solver(ag_solver *solver);

/* A lack of memory counts too, so that it ends every search and proves nothing. */
static inline bool ag_is_out_of_steps(const ag_solver *solver) {
    return solver->steps > solver->step_limit || solver->memory->failed;
}

/* Allows `more` steps from now on, but no more than `ceiling` in all. */
static inline void ag_allow_steps(ag_solver *solver, uint64_t more, uint64_t ceiling) {
    solver->step_limit = solver->steps + more < ceiling ? solver->steps + more : ceiling;
}

ag_checkpoint ag_checkpoint_of(const ag_solver *solver);
void ag_backtrack(ag_solver *solver, ag_checkpoint checkpoint);

/* Assumes that a transition's condition holds or fails. Returns false if propagation refutes that, and the caller must
 * then backtrack. Out of steps it may assume less than was asked, which can only make more seem possible. */
bool ag_assume_in_view(ag_solver *solver, ag_view view, uint32_t transition, bool holds);

static inline bool ag_assume(ag_solver *solver, uint32_t transition, bool holds) {
    return ag_assume_in_view(solver, solver->view, transition, holds);
}

/* Assumes that AG_VIEW_SOURCE is a playback of `node` for which the transition is due. It returns as ag_assume does. */
bool ag_assume_source(ag_solver *solver, uint32_t node, const ag_transition_def *transition);
/* Assumes that later layers see the node's layer there. The graph must have calls. It returns as ag_assume does. */
bool ag_assume_node(ag_solver *solver, uint32_t node);
/* These two are about one test of the graph's `terms`. Its outcomes say how its left side compares with its right: a
 * set of AG_LESS, AG_EQUAL and AG_GREATER. The second takes any set but "unequal", and returns as ag_assume does. */
unsigned ag_possible_outcomes(const ag_solver *solver, uint32_t test);
bool ag_assume_outcomes(ag_solver *solver, uint32_t test, unsigned outcomes);
/* Returns false, and assumes nothing, if the variable cannot have that value. */
bool ag_assume_value(ag_solver *solver, uint32_t variable, double value);
/* Searches for one solution and keeps its decisions as assumptions, so that later queries have no goals to search
 * again. The caller can then backtrack only to a checkpoint from before the first goal. */
bool ag_commit_to_solution(ag_solver *solver);

/* These three leave the assumptions as they were. */
ag_answer ag_solve(ag_solver *solver);
ag_answer ag_solve_in_view(ag_solver *solver, ag_view view, uint32_t transition, bool holds);
/* Writes a value for each variable, and prefers the one that it starts with. Returns whether it found a solution. */
bool ag_find_values(ag_solver *solver, double *values);

static inline ag_answer ag_solve_assuming(ag_solver *solver, uint32_t transition, bool holds) {
    return ag_solve_in_view(solver, solver->view, transition, holds);
}

#endif
