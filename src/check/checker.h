/* What the analyses share. There is a file for each warning, and each asks the solver about the graph's conditions.
 * Where an analysis is in doubt, it assumes that a transition can be taken. That may hide a warning, but cannot make a
 * false one.
 *
 * The analyses see a layer as a directed graph:
 *
 *   edge     One transition from one of its sources, so `from: ['a', 'b']` makes two edges.
 *   gateway  A node that is only passed through: a sub-graph's entry on the way in, and the sub-graph itself on the way
 *            out. An edge from a gateway is a hop.
 *   route    An edge and the hops that follow it, as far as a node that can be current.
 *   blocker  A lasting transition from any whose condition holds, but which is not taken because the layer is already
 *            at its destination. It blocks the later transitions from any in its list, as the transition scan in
 *            eval/transition_scan.c does. */
#ifndef AG_CHECK_CHECKER_H
#define AG_CHECK_CHECKER_H

#include "base/report.h"
#include "check/destinations.h"
#include "check/solver.h"
#include "eval/playback.h"

/* Seconds. An `after` of up to this may have come at the instant at which its source is entered. */
#define AG_SHORTEST_WAIT (2 * AG_LATE_END_SECONDS)

/* What is known of a route: whether it has a trigger, and one of the last three for when it can start. */
enum { AG_ROUTE_HAS_TRIGGER = 1, AG_ROUTE_AT_ANY_TIME = 2, AG_ROUTE_AFTER_WAIT = 4, AG_ROUTE_ONCE_A_LOOP = 8 };

typedef struct ag_edge {
    const ag_transition_def *transition;
    uint32_t id;       /* the transition's. A lower one is tried earlier */
    uint32_t from, to; /* nodes. `to` is the destination if that can be current, or else the gateway that leads on */
    bool from_any, to_gateway;
    bool may_be_taken;   /* once its source is reached. shadowed.c finds this */
    uint8_t route_flags; /* of a hop: the AG_ROUTE_ bits of all the routes that take it. unreachable.c finds these */
} ag_edge;

typedef struct ag_checked_node {
    ag_edge *edges, *edges_end; /* those from it, in the order in which they are tried */

    /* graph_info.c finds these. */
    double played_on_entry; /* cycles: the most that it can have played as it is entered */
    uint32_t first_blocker; /* the first transition that may block here (of an any: under it), or AG_NONE */
    bool has_any_only_fade; /* it can be entered by a fade that only transitions from any may interrupt */
    bool is_simple_entry;   /* a sub-graph's entry whose hops all lead straight to plain nodes of that sub-graph */
    bool always_has_route;  /* a gateway from which a route leads on whatever the variables are */
    /* Whether a transition can start a choice of it that has a cycle, and one that has none. */
    bool may_start_with_cycle, may_start_without_cycle;

    /* unreachable.c finds these. */
    bool reached;             /* by a route, or because the game is meant to play it. A sub-graph is if a part is */
    uint32_t reached_by;      /* a transition that leads here and can be taken, or AG_NONE */
    uint32_t triggered_route; /* the first transition of a route that leads here and has a trigger, or AG_NONE */

    bool is_opening; /* the layer comes to it from its entry with no input. dead_end.c finds this */
} ag_checked_node;

/* never_true.c finds these. */
typedef struct ag_checked_transition {
    bool never_holds;  /* its condition is never true, or its `until` comes too early */
    bool always_holds; /* its condition is true for all values */
    bool reported;     /* a warning says that it is never taken. shadowed.c sets this too */
} ag_checked_transition;

typedef struct ag_checker {
    const ag_graph *graph;
    const ag_node_def *nodes;
    const ag_transition_def *transitions;
    ag_reporter *reporter;
    ag_memory *memory;
    ag_arena arena; /* is freed when all analyses are done */
    ag_solver solver;

    ag_edge *edges; /* node by node */
    uint32_t edge_count;
    ag_checked_node *node_info;             /* for each node */
    ag_checked_transition *transition_info; /* for each transition */
    float *lowest_priorities;               /* for each layer: of its nodes, and at most 0 */

    struct ag_edge_key *edge_keys;     /* the index of edge_index.c */
    ag_array edge_stack;               /* of pointers to edges: the lists that are being worked on */
    bool any_assumed_to_fail;          /* no transition from any holds, so ag_push_candidates leaves them out */
    struct ag_reentry_search *reentry; /* working room of precedence.c, or NULL until it is needed */
    ag_destinations destinations;      /* working room of ag_destinations_of */

    uint64_t analysis_steps;        /* the budget of the analysis that is running */
    uint32_t unchecked_count;       /* how many of its queries ran out of steps */
    uint32_t first_unchecked_place; /* the earliest byte of the file that those were about */
} ag_checker;

// NOLINTBEGIN(bugprone-macro-parentheses): the macro declares a variable
#define AG_EACH_EDGE(edge, checker, node) \
    for (ag_edge *edge = (checker)->node_info[node].edges; (edge) < (checker)->node_info[node].edges_end; (edge)++)
/* The edges from the node, and from each any over it. */
#define AG_EACH_CANDIDATE(edge, checker, node)                                                    \
    for (uint32_t source_ = (node); source_ != AG_NO_ID; source_ = (checker)->nodes[source_].any) \
        AG_EACH_EDGE (edge, checker, source_)
// NOLINTEND(bugprone-macro-parentheses)

/* check.c. The caller must check `memory->failed`. */
ag_checker ag_start_checker(const ag_graph *graph, ag_reporter *reporter);
void ag_free_checker(ag_checker *checker);

/* A query is the work on one condition, edge or node. It gets only a part of the analysis's budget, so that a
 * hard one cannot starve the others. One that runs out must be noted, for the warning not-checked. */
void ag_begin_query(ag_checker *checker);
void ag_note_unchecked(ag_checker *checker, uint32_t place);

/* graph_info.c */
void ag_list_edges(ag_checker *checker);
/* Needs the results of ag_check_never_true. */
void ag_gather_node_info(ag_checker *checker);
/* Where the edge's routes can end. The result lasts until the next call, and its cost is counted. */
const ag_destinations *ag_destinations_of(ag_checker *checker, const ag_edge *edge);
/* Whether the edge is from any, has no `self`, and leads to `node` or to a sub-graph around it. */
bool ag_is_already_there(const ag_checker *checker, uint32_t node, const ag_edge *edge);
/* Whether the edge is never taken at `node`: it is already there, or is from any and leads to a lower priority. */
bool ag_is_skipped_at(const ag_checker *checker, uint32_t node, const ag_edge *edge);
/* Whether the edge's exit time and `after` let it through as a transition starts `node`, for some choice of motion. */
bool ag_may_be_due_at_start(const ag_checker *checker, uint32_t node, const ag_edge *edge);
/* The same, for every choice of motion. */
bool ag_is_due_at_start(const ag_checker *checker, uint32_t node, const ag_edge *edge);

/* Whether the edge has a route whatever the variables are. */
static inline bool ag_always_arrives(const ag_checker *checker, const ag_edge *edge) {
    return !edge->to_gateway || checker->node_info[edge->to].always_has_route;
}

static inline bool ag_may_block(const ag_edge *edge) {
    return edge->from_any && !edge->transition->self && ag_is_lasting(edge->transition);
}

static inline bool ag_is_gateway(const ag_node_def *node) {
    return node->kind == AG_NODE_SUB_GRAPH || (node->kind == AG_NODE_ENTRY && node->parent != AG_NO_ID);
}

static inline uint32_t ag_source_id(const ag_checker *checker, const ag_transition_def *transition, uint32_t index) {
    return ag_graph_indices(checker->graph)[transition->sources.first + index];
}

static inline const ag_node_def *ag_source_of(const ag_checker *checker, const ag_transition_def *transition,
                                              uint32_t index) {
    return &checker->nodes[ag_source_id(checker, transition, index)];
}

static inline ag_view ag_view_on_entry(uint32_t node) { return (ag_view){AG_VIEW_ENTERED, (uint16_t)node}; }

static inline ag_number_text ag_format_value(bool whole, double value) {
    return whole ? ag_format_double(value) : ag_format_float((float)value);
}

/* edge_index.c */
void ag_index_edges(ag_checker *checker);
/* Pushes onto `edge_stack` the edges that are tried at `node` before the transition `before`, and returns where they
 * are. The node's own come first; apart from that they have no order. It leaves out many, but not all, of those whose
 * conditions cannot hold under the solver's assumptions. */
ag_span ag_push_candidates(ag_checker *checker, uint32_t node, uint32_t before);
void ag_push_edge(ag_checker *checker, const ag_edge *edge);

/* A push may move the stack. */
static inline const ag_edge **ag_edge_stack(const ag_checker *checker) { return checker->edge_stack.items; }

/* precedence.c */

/* What an edge whose condition holds does to a later one. */
typedef enum ag_precedence { AG_NO_PRECEDENCE, AG_BLOCKS, AG_TAKEN_FIRST } ag_precedence;

/* The earlier transitions that keep one from being taken. */
typedef struct ag_shadow {
    uint32_t example; /* the transition to name in a warning */
    uint32_t count;   /* 0, 1, or any larger number for several */
} ag_shadow;

/* Whether the edge can be taken at `node`. It assumes that the edge's condition holds, and the caller must backtrack.
 *
 * With a `shadow`, AG_IMPOSSIBLE is a proof, and `shadow` then receives the earlier transitions that are to blame. With
 * NULL it is a proof only for a hop, but AG_POSSIBLE leaves it assumed that those earlier transitions fail. */
ag_answer ag_assume_taken(ag_checker *checker, uint32_t node, const ag_edge *edge, ag_shadow *shadow);

/* loop_report.c, the last stage of the search for instant loops */

/* An edge of a loop, with the node at which it is taken. For an edge from any that is not its `from`. */
typedef struct ag_loop_edge {
    uint32_t node;
    const ag_edge *edge;
} ag_loop_edge;

/* Working room, which is made when the first loop is found. Its owner sets `checker`, and destroys `output`. */
typedef struct ag_loop_reporter {
    ag_checker *checker;
    ag_instance *instance;
    ag_output *output;
    uint32_t variant;   /* of the instance, or AG_NO_VARIANT */
    uint32_t *starts;   /* for each layer: the node that it starts at, or AG_NONE for its entry */
    double *values;     /* for each variable */
    bool *is_tested;    /* for each variable: whether a condition of the loop names it */
    uint64_t hop_tests; /* the most tests that the evaluator can make in all the graph's gateways */
} ag_loop_reporter;

/* The solver must hold the loop's assumptions, and its first edge must not be a hop. Returns whether it warned. */
bool ag_report_loop(ag_loop_reporter *reporter, const ag_loop_edge *edges, uint32_t count);
/* The same for a loop that starts at a final node, whose first edge needs a trigger or a wait. It lists no hops. */
bool ag_report_restart(ag_loop_reporter *reporter, const ag_loop_edge *edges, uint32_t count);

/* The analyses, in the order in which they build on each other. */
void ag_check_declarations(ag_checker *checker);
void ag_check_variants(ag_checker *checker);
void ag_check_never_true(ag_checker *checker);
void ag_check_shadowed(ag_checker *checker);
void ag_check_unreachable(ag_checker *checker);
void ag_check_dead_ends(ag_checker *checker);
void ag_check_missed_triggers(ag_checker *checker);
void ag_check_final_restarts(ag_checker *checker);
void ag_check_instant_loops(ag_checker *checker);

#endif
