/* Looking inside a graph, and asking an instance why it did what it did. None of this costs anything unless used. */
#ifndef ANIMGRAPH_DEBUG_H
#define ANIMGRAPH_DEBUG_H

#include <animgraph/animgraph.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_explanation ag_explanation;

/* ---- The graph's parts ------------------------------------------------------------------------------------------ */

/* In these, `meta` is the file's as strict JSON; it and `description` are NULL where the file has none. */
typedef struct ag_graph_info {
    const char *description, *meta;
    const char *model; /* as written, and so relative to the graph's file; or NULL */
    size_t bytes;      /* of memory that the graph takes */
} ag_graph_info;

typedef enum ag_type { AG_TYPE_FLOAT = 0, AG_TYPE_INT = 1, AG_TYPE_BOOL = 2, AG_TYPE_TRIGGER = 3 } ag_type;

typedef struct ag_variable_info {
    const char *name, *description, *meta;
    double value;    /* at the start; 0 or 1 for bools and triggers */
    double min, max; /* the type's whole range where the file gives none */
    double damping;  /* a half-life in seconds; 0 for none */
    double lifetime; /* seconds; infinite for "forever" */
    ag_type type;
} ag_variable_info;

typedef enum ag_node_kind {
    AG_NODE_PLAIN = 0,
    AG_NODE_SUB_GRAPH = 1,
    AG_NODE_ENTRY = 2,
    AG_NODE_EXIT = 3,
    AG_NODE_ANY = 4
} ag_node_kind;

typedef struct ag_node_info {
    const char *path, *description, *meta;
    ag_node_kind kind;
    ag_layer layer;
    ag_node sub_graph; /* the one that lists it, or AG_NONE */
    float priority;
    float speed;
    ag_variable speed_variable;    /* its `speedMultiplier`, or AG_NONE */
    ag_variable position_variable; /* the one that drives it, or AG_NONE */
    float cycle;                   /* seconds, if the file gives it; otherwise 0 */
    uint32_t motion_count;         /* see ag_describe_motion */
    uint32_t place;                /* the bytes before it in the file, read as UTF-8 without a byte order mark */
    bool loops;
} ag_node_info;

typedef struct ag_motion_info {
    const char *description, *meta;
    const char *algorithm; /* a blend tree's; NULL for a clip */
    ag_clip clip;          /* AG_NONE for a blend tree */
    float speed, cycle_offset;
    uint32_t parent;             /* the index of the tree that holds it; AG_NONE for the node's own motion */
    ag_variable arguments[2];    /* of a 1D or 2D tree; AG_NONE where it has none */
    float threshold[2];          /* its own, in a 1D or 2D tree */
    ag_variable weight_variable; /* its own, in a direct tree; otherwise AG_NONE */
    float angle_scale;           /* of a tree */
    bool normalize;              /* of a tree */
    bool mirror;
    bool adds_up; /* of a tree: its `normalize` is 'never' */
} ag_motion_info;

/* Which transitions may be taken during a fade. */
typedef enum ag_interruption {
    AG_INTERRUPTED_BY_ALL = 0,
    AG_INTERRUPTED_FROM_ANY = 1,
    AG_INTERRUPTED_BY_NONE = 2
} ag_interruption;

typedef struct ag_transition_info {
    const char *when; /* as written, or NULL */
    const char *description, *meta;
    double exit_time, until; /* in cycles; negative for none */
    double duration;         /* seconds, or cycles with `relative_duration` */
    double offset;           /* in cycles */
    ag_node to;
    ag_interruption interruptible;
    uint32_t source_count; /* see ag_transition_source */
    uint32_t place;        /* as in ag_node_info */
    bool every_loop, relative_duration, sync, self, inertial, cancels;
    bool smooth;  /* its `curve` */
    bool implied; /* it comes from `next`, or leads from an entry that no listed transition leaves */
} ag_transition_info;

AG_API ag_status ag_describe_graph(const ag_graph *graph, ag_graph_info *info);
AG_API ag_status ag_describe_variable(const ag_graph *graph, ag_variable variable, ag_variable_info *info);
AG_API ag_status ag_describe_node(const ag_graph *graph, ag_node node, ag_node_info *info);
/* One of the tags that the node itself lists. AG_NONE past the last. */
AG_API ag_tag ag_node_tag(const ag_graph *graph, ag_node node, uint32_t index);
/* Index 0 is the node's own motion. The motions of one tree have consecutive indices, in file order. */
AG_API ag_status ag_describe_motion(const ag_graph *graph, ag_node node, uint32_t index, ag_motion_info *info);

/* Among the candidates of any node, a transition with a lower id is tried first. */
AG_API uint32_t ag_transition_count(const ag_graph *graph);
AG_API ag_status ag_describe_transition(const ag_graph *graph, ag_transition transition, ag_transition_info *info);
/* One of the nodes in `from`. AG_NONE past the last. */
AG_API ag_node ag_transition_source(const ag_graph *graph, ag_transition transition, uint32_t index);

/* ---- What the last update did ----------------------------------------------------------------------------------- */

typedef enum ag_step_kind {
    AG_STEP_TRANSITION = 0,
    AG_STEP_HOP = 1, /* through a sub-graph's entry or exit, on the route of the transition before it */
    AG_STEP_PLAY = 2,
    AG_STEP_PLAY_REFUSED = 3 /* the current node has a higher priority */
} ag_step_kind;

typedef struct ag_step {
    ag_step_kind kind;
    float time; /* seconds from the start of the update */
    ag_layer layer;
    ag_transition transition; /* AG_NONE for play */
    ag_node from, to;         /* the node that was current, and the one at the end of the route */
    float fade;               /* seconds */
} ag_step;

/* The transitions that an instance took in the output's last update, in order of time. It is empty unless the output
 * was made with `max_trace`. */
AG_API const ag_step *ag_trace(const ag_output *output, size_t index, size_t *count);

/* ---- Why a transition is not taken ------------------------------------------------------------------------------ */

typedef enum ag_reason {
    AG_REASON_CONDITION = 1,      /* `when` is false: see the tests that are to blame */
    AG_REASON_EXIT_TIME = 2,      /* not reached yet: see `seconds_left` */
    AG_REASON_WINDOW_CLOSED = 4,  /* `until` has passed */
    AG_REASON_FADE = 8,           /* the running fade cannot be interrupted by it */
    AG_REASON_NO_ROUTE = 16,      /* no way through the sub-graph's entry or exit holds */
    AG_REASON_ALREADY_THERE = 32, /* from any, to where the layer is, without `self` */
    AG_REASON_PRIORITY = 64,      /* from any, to a node of lower priority than the current one */
    AG_REASON_EARLIER = 128       /* passed over for an earlier one: see `earlier` */
} ag_reason;

/* One comparison, bool or trigger of a condition. */
typedef struct ag_test {
    const char *text;               /* as written, with a `!` if it stands under one */
    double left_value, right_value; /* of the variables or numbers, before `abs`; 0 or 1 for bools and triggers */
    ag_variable left, right;        /* AG_NONE for a number, and for no second side */
    bool holds;
    bool to_blame; /* it fails, and so does every part of the condition around it */
} ag_test;

typedef struct ag_candidate {
    const char *why; /* the reasons in English, with the values */
    const ag_test *tests;
    double seconds_left; /* to its exit time at the present rate; 0 if reached, infinite if the node stands still */
    uint32_t test_count;
    uint32_t reasons; /* a sum of ag_reason values; 0 for the one that would be taken now */
    ag_transition transition;
    ag_transition earlier; /* or AG_NONE */
    ag_node from;          /* the current node, or an any over it */
    ag_node to;            /* the end of its route, or AG_NONE if there is none */
} ag_candidate;

/* Judges each candidate transition of the layer's current node as things stand, by the evaluator's own rules.
 * It allocates, and returns NULL if memory runs out or there is no such layer. */
AG_API ag_explanation *ag_explain(const ag_instance *instance, ag_layer layer);
/* In the order in which they are tried. */
AG_API const ag_candidate *ag_explanation_candidates(const ag_explanation *explanation, size_t *count);
/* A line for the layer, then one for each candidate. Never NULL. */
AG_API const char *ag_explanation_text(const ag_explanation *explanation);
AG_API void ag_explanation_destroy(ag_explanation *explanation);

#ifdef __cplusplus
}
#endif

#endif
