/* What the analyses share.
 *
 * They see a layer as **stops** and **ways**. A stop is a node that can be current, or a **gateway** that a route
 * passes: a sub-graph's entry on the way in, and the sub-graph itself on the way out. A way is one transition from one
 * of its sources, and is known by its place in the graph's links. */
#ifndef AG_CHECK_CHECKER_H
#define AG_CHECK_CHECKER_H

#include "base/report.h"
#include "check/solver.h"

typedef struct ag_way {
    uint32_t link, transition, from;
} ag_way;

/* Bits for what is known of a route: whether it has a trigger, and one of the last three for when it can start. */
enum { AG_BY_TRIGGER = 1, AG_AT_ANY_TIME = 2, AG_AT_EXIT_TIME = 4, AG_AT_LOOP_END = 8 };

typedef struct ag_node_facts {
    double head_start;    /* the most that it can have played as it is entered */
    bool gated;           /* it can be entered by a fade that only an any interrupts */
    bool closed;          /* a gateway whose hops all end at once, and inside its sub-graph */
    bool always_routes;   /* a gateway that has a route whatever the variables are */
    uint32_t first_bar;   /* the first transition that may bar others here (at an any: anywhere), or AG_NONE */
    ag_span keys;         /* of the index of its ways */
    bool reached;         /* by some route, or because the game is meant to play it. A sub-graph is if a part is */
    uint32_t arrival;     /* a transition that leads here and can be taken, or AG_NONE */
    uint32_t trigger_way; /* the first transition of such a route that has a trigger, or AG_NONE */
} ag_node_facts;

typedef struct ag_transition_facts {
    bool never, always; /* its condition holds */
    bool warned;        /* that it is never taken */
} ag_transition_facts;

typedef struct ag_way_facts {
    bool open;        /* it may be taken, once its source is reached */
    uint8_t arrivals; /* of a hop: the bits of every route that takes it */
} ag_way_facts;

typedef struct ag_checker {
    const ag_graph *graph;
    const ag_node_def *nodes;
    const ag_transition_def *transitions;
    const uint32_t *links;
    ag_reporter *reporter;
    ag_memory *memory;
    ag_arena arena;
    ag_solver solver;
    ag_node_facts *node_facts;
    ag_transition_facts *transition_facts;
    ag_way_facts *way_facts;
    float *least_priorities; /* of each layer */
    ag_array keys;           /* index.c */
    ag_array ways;           /* a stack of those that are being looked at */
    bool any_is_silent;      /* it is supposed that no transition from any holds */
    struct ag_returns *returns;
    uint64_t analysis_limit, question_steps;
    uint32_t unchecked, first_unchecked; /* in this analysis: how many questions stayed open, and the first's place */
} ag_checker;

/* check.c. Each question has a share of its analysis' budget, so that a hard one does not starve the others. */
void ag_begin_question(ag_checker *checker);
void ag_leave_unchecked(ag_checker *checker, uint32_t place);

/* facts.c. Gathering needs the facts of the transitions, from ag_check_conditions. */
void ag_gather_facts(ag_checker *checker);
/* Where a transition's destination leads first. */
uint32_t ag_next_stop(const ag_checker *checker, uint32_t transition);
/* A way from any without `self`, to the stop itself or to a sub-graph around it. */
bool ag_is_already_there(const ag_checker *checker, uint32_t stop, ag_way way);
/* That, or its destination's priority is too low. */
bool ag_is_passed_over(const ag_checker *checker, uint32_t stop, ag_way way);
/* Whether its route ends at a node, whatever the variables are. */
bool ag_always_arrives(const ag_checker *checker, uint32_t transition);

static inline bool ag_is_gateway(const ag_node_def *node) {
    return node->kind == AG_NODE_SUB_GRAPH || (node->kind == AG_NODE_ENTRY && node->parent != AG_NO_ID);
}

static inline bool ag_is_from_any(const ag_checker *checker, ag_way way) {
    return checker->nodes[way.from].kind == AG_NODE_ANY;
}

/* A transition from any that is passed over because the layer is already there may **bar** the later ones from any in
 * its list: see eval/judge.c. */
static inline bool ag_may_bar(const ag_transition_def *transition) {
    return !transition->self && ag_is_lasting(transition);
}

static inline bool ag_share_bars(const ag_checker *checker, ag_way a, ag_way b) {
    return ag_is_from_any(checker, a) && ag_is_from_any(checker, b) &&
           checker->transitions[a.transition].list == checker->transitions[b.transition].list;
}

static inline ag_way ag_way_from(const ag_checker *checker, uint32_t source, uint32_t index) {
    const uint32_t link = checker->nodes[source].outgoing.first + index;
    return (ag_way){link, checker->links[link], source};
}

static inline const char *ag_path_of(const ag_checker *checker, uint32_t node) {
    return ag_node_path(checker->graph, node);
}

static inline ag_number_text ag_format_value(bool whole, double value) {
    return whole ? ag_format_double(value) : ag_format_float((float)value);
}

/* index.c */
void ag_index_ways(ag_checker *checker);
/* Adds to the stack of ways those of a stop that come before a transition, in no order. It leaves out some, but not
 * all, whose conditions cannot hold as things are supposed. */
ag_span ag_push_ways(ag_checker *checker, uint32_t stop, uint32_t before);

/* rivals.c. Supposes that the way's condition holds, and that of no earlier way that would be taken instead. If that is
 * impossible, `rivals` tells of these. With NULL it does not ask ag_may_return, which only a hop can do without. */
typedef struct ag_rivals {
    uint32_t first, count; /* a transition that holds somewhere, and how many do */
} ag_rivals;
ag_verdict ag_suppose_taken(ag_checker *checker, uint32_t stop, ag_way way, ag_rivals *rivals);
/* Whether `way` is not taken at the stop whenever the conditions of both hold. */
typedef enum ag_rivalry { AG_NO_RIVAL, AG_BARS, AG_GOES_FIRST } ag_rivalry;
ag_rivalry ag_rivalry_at(const ag_checker *checker, uint32_t stop, ag_way earlier, ag_way way);

/* returns.c. Whether the earlier way may be passed over, since its destination was entered at the same instant.
 * Nothing may be supposed but that the way holds, as the answer is kept. */
bool ag_may_return(ag_checker *checker, ag_way earlier, ag_way way);

/* The analyses, in the order in which they build on each other. */
void ag_check_declarations(ag_checker *checker);
void ag_check_conditions(ag_checker *checker);
void ag_check_shadows(ag_checker *checker);
void ag_find_reach(ag_checker *checker);
void ag_check_unreachable(ag_checker *checker);
void ag_check_dead_ends(ag_checker *checker);
void ag_check_triggers(ag_checker *checker);
void ag_check_loops(ag_checker *checker);

#endif
