/* For a game's debug tools: lists the parts of a graph, looks inside an instance, and explains why a transition was or
 * was not taken. None of this costs anything unless it is used. The conventions of animgraph.h hold here too. */
#ifndef ANIMGRAPH_DEBUG_H
#define ANIMGRAPH_DEBUG_H

#include <animgraph/pose.h>
#include <animgraph/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ag_explanation ag_explanation;

/* ---- The graph's parts ------------------------------------------------------------------------------------------ */

/* In the structs below, `description` and `meta` are the part's keys of those names, or NULL if the file does not give
 * them. `meta` is strict JSON, even if the file is not. */
typedef struct ag_graph_info {
    const char *description, *meta;
    const char *model; /* the path as written, and so relative to the graph's file; or NULL */
    size_t bytes;      /* the memory that the graph takes */
    /* Its `root`. Without that key the joint is NULL, and the others have their defaults. */
    const char *root_joint;
    float root_up[3];
    ag_root_parts root;
} ag_graph_info;

typedef enum ag_type { AG_TYPE_FLOAT = 0, AG_TYPE_INT = 1, AG_TYPE_BOOL = 2, AG_TYPE_TRIGGER = 3 } ag_type;

typedef struct ag_variable_info {
    const char *name, *description, *meta;
    double value;    /* its value in a new instance; 0 or 1 for bools and triggers */
    double min, max; /* the limits of its type, if the file gives none */
    double damping;  /* a half-life in seconds; 0 if it is not damped */
    double lifetime; /* seconds that a fired trigger waits; infinite for "forever" */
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
    ag_node sub_graph; /* the sub-graph that lists it, or AG_NONE */
    float priority;
    float speed;
    ag_variable speed_variable;    /* its `speedMultiplier`, or AG_NONE */
    ag_variable position_variable; /* the variable that drives its position, or AG_NONE */
    float cycle;                   /* seconds, if the file gives it; otherwise 0 */
    uint32_t motion_count;         /* its clips and blend trees: see ag_describe_motion */
    uint32_t option_count;         /* the items of its `random`, or 0: see ag_describe_option */
    uint32_t place;                /* its byte offset in the file, read as UTF-8 without a byte order mark */
    bool loops;                    /* its motion does, or one of its options, with no variant */
    bool repeats;                  /* it may draw the same option twice running */
    bool slot;
} ag_node_info;

/* An item of a node's `random`. */
typedef struct ag_option_info {
    float weight;
    uint32_t motion;       /* its own index, for ag_describe_motion */
    uint32_t motion_count; /* itself and the motions inside it, whose indices follow */
} ag_option_info;

typedef struct ag_motion_info {
    const char *description, *meta;
    const char *algorithm; /* a blend tree's algorithm; NULL for a clip */
    ag_clip clip;          /* AG_NONE for a blend tree */
    float speed, cycle_offset;
    uint32_t parent;             /* the index of the tree that holds it; AG_NONE for the node's motion or an option */
    ag_variable arguments[2];    /* the x and y of a 1D or 2D tree; AG_NONE for each that it does not have */
    float threshold[2];          /* where it lies in its parent, if that is a 1D or 2D tree */
    ag_variable weight_variable; /* gives its weight, if its parent is a direct tree; otherwise AG_NONE */
    float angle_scale;           /* a tree's `angleScale` */
    bool normalize;              /* a tree's `normalize` is true */
    bool mirror;
    bool adds_up; /* a tree's `normalize` is 'never', so its weights may sum to more than 1 */
} ag_motion_info;

/* Says which transitions may be taken during a fade. */
typedef enum ag_interruption {
    AG_INTERRUPTED_BY_ALL = 0,
    AG_INTERRUPTED_FROM_ANY = 1,
    AG_INTERRUPTED_BY_NONE = 2
} ag_interruption;

typedef struct ag_transition_info {
    const char *when; /* its condition as written, or NULL */
    const char *description, *meta;
    double exit_time, until; /* cycles; negative if it has none */
    double after[2];         /* seconds: the least and the most of its `after`; negative if it has none */
    double duration;         /* of its fade: seconds, or cycles if `relative_duration` is set */
    double offset;           /* cycles into the destination at which that starts */
    ag_node to;
    ag_interruption interruptible;
    uint32_t source_count; /* the nodes in its `from`: see ag_transition_source */
    uint32_t tag_count;    /* the tags in its `from`: see ag_transition_tag */
    uint32_t place;        /* its byte offset in the file, as for a node */
    bool every_loop, relative_duration, sync, self, inertial, cancels;
    bool smooth;  /* its `curve` is 'smooth' */
    bool implied; /* it comes from `next`, or leads from an entry that no listed transition leaves */
} ag_transition_info;

/* Each ag_describe_ call gives AG_ERROR_UNKNOWN_ID past the last id or index, so a loop can run until it fails. */
AG_API ag_status ag_describe_graph(const ag_graph *graph, ag_graph_info *info);
AG_API ag_status ag_describe_variable(const ag_graph *graph, ag_variable variable, ag_variable_info *info);
AG_API ag_status ag_describe_node(const ag_graph *graph, ag_node node, ag_node_info *info);
/* Returns one of the tags that the node itself lists, or AG_NONE past the last. */
AG_API ag_tag ag_node_tag(const ag_graph *graph, ag_node node, uint32_t index);
/* Index 0 is the node's own motion, or its first option. The motions of one tree have consecutive indices, in the order
 * of the file. ag_variant_clip says what a variant plays in place of a clip. */
AG_API ag_status ag_describe_motion(const ag_graph *graph, ag_node node, uint32_t index, ag_motion_info *info);
AG_API ag_status ag_describe_option(const ag_graph *graph, ag_node node, uint32_t index, ag_option_info *info);
/* Whether the node's motion, or one of its options, loops in a variant or with AG_NO_VARIANT. */
AG_API bool ag_node_loops(const ag_graph *graph, ag_variant variant, ag_node node);

/* Among the transitions that any one node can take, the one with the lower id is tried first. */
AG_API uint32_t ag_transition_count(const ag_graph *graph);
AG_API ag_status ag_describe_transition(const ag_graph *graph, ag_transition transition, ag_transition_info *info);
/* Returns one of the nodes in the transition's `from`, or AG_NONE past the last. */
AG_API ag_node ag_transition_source(const ag_graph *graph, ag_transition transition, uint32_t index);
/* Returns one of the tags in the transition's `from`, or AG_NONE past the last. The nodes that have these tags are
 * among the transition's sources. */
AG_API ag_tag ag_transition_tag(const ag_graph *graph, ag_transition transition, uint32_t index);

/* Gives one frame of a sprite clip without playing it, with a weight and an opacity of 1. The index counts through all
 * frames of the first facing, then those of the second, and so on. */
AG_API ag_status ag_describe_frame(const ag_graph *graph, ag_clip clip, uint32_t index, ag_sprite *sprite);
/* Returns the variable whose angle chooses among the clip's facings, or AG_NONE if it has fewer than two. */
AG_API ag_variable ag_facing_variable(const ag_graph *graph, ag_clip clip);

typedef enum ag_ik_type { AG_IK_TWO_BONE = 0, AG_IK_AIM = 1, AG_IK_FEET = 2 } ag_ik_type;

/* A float variable, or else a number. */
typedef struct ag_ik_input {
    ag_variable variable; /* or AG_NONE */
    float number;
} ag_ik_input;

/* An item of the graph's `ik`. A vector that the file leaves out, or that its type does not have, is zero. */
typedef struct ag_ik_info {
    const char *description, *meta;
    ag_ik_type type;
    uint32_t joint_count; /* see ag_ik_joint */
    uint32_t leg_count;   /* see ag_describe_leg */
    ag_ik_input weight, target[3], pole[3], axis[3], up[3];
    ag_ik_input limit; /* degrees */
    bool has_pole, level;
} ag_ik_info;

typedef struct ag_leg_info {
    ag_ik_input ground, normal[3];
} ag_leg_info;

AG_API uint32_t ag_ik_count(const ag_graph *graph);
AG_API ag_status ag_describe_ik(const ag_graph *graph, uint32_t ik, ag_ik_info *info);
AG_API ag_status ag_describe_leg(const ag_graph *graph, uint32_t ik, uint32_t leg, ag_leg_info *info);
/* Lists the names of its joints, and returns NULL past the last. Feet have the pelvis, and then three for each leg. */
AG_API const char *ag_ik_joint(const ag_graph *graph, uint32_t ik, uint32_t index);

/* ---- The keyframes of a glTF file ------------------------------------------------------------------------------- */

/* `model` was built from `source`, and has the same ids. Both last only until the function returns. */
typedef void ag_model_visitor(const ag_model_source *source, const ag_model *model, void *user);

/* Loads a model as ag_model_load_file does, and calls `visit` once with the arrays that the file was read into. A tool
 * can list or store them, and ag_model_create takes them. Returns false, without calling, if the file has errors. */
AG_API bool ag_visit_model_file(const char *path, const ag_model_options *options, ag_model_visitor *visit, void *user,
                                ag_report **report);

/* ---- What an instance holds ------------------------------------------------------------------------------------- */

typedef struct ag_variable_state {
    double value;  /* 0 or 1 for a bool; for a trigger, 1 while it waits */
    double target; /* the value that a damped float is moving towards; otherwise the same as `value` */
} ag_variable_state;

/* A playback is one visit to a node, from entering it until it has faded out. */
typedef struct ag_playback_state {
    double position, played; /* cycles, as in ag_layer_state */
    ag_node node;
    uint32_t id;       /* the `playback` of its samples and events */
    uint32_t option;   /* the item of its node's `random` that it drew, or AG_NONE */
    ag_clip slot_clip; /* the clip that came with the request to play a slot, or AG_NONE */
    float speed;       /* that came with the request to play it, or 1 */
    float weight;      /* its share of the layer, in [0, 1], even if its node has no motion */
    bool current;      /* it was entered last; any others are fading out */
    bool loops;        /* what it plays does: the option that it drew, in the present variant */
} ag_playback_state;

/* Reads a variable of any type. */
AG_API ag_status ag_get_variable(const ag_instance *instance, ag_variable variable, ag_variable_state *state);
/* Reads one of a layer's playbacks, oldest first. ag_layer_state says how many there are, and past the last the status
 * is AG_ERROR_UNKNOWN_ID. */
AG_API ag_status ag_get_playback(const ag_instance *instance, ag_layer layer, uint32_t index, ag_playback_state *state);

/* How an item of the graph's `ik` has turned out. What its type does not have is 0. */
typedef struct ag_ik_state {
    double distance; /* two-bone: from the third joint to the target */
    double degrees;  /* aim: from its axis to the target */
    double drop;     /* feet: how far the pelvis is lowered */
    float weight;
    float target[3];
} ag_ik_state;

/* Measures a pose to which the graph's IK has been applied. */
AG_API ag_status ag_get_ik(ag_pose *pose, const ag_rig *rig, const ag_instance *instance, uint32_t ik,
                           ag_ik_state *state);

/* ---- What the last update did ----------------------------------------------------------------------------------- */

typedef enum ag_step_kind {
    AG_STEP_TRANSITION = 0,
    AG_STEP_HOP = 1,         /* the route of the transition before it went through a sub-graph's entry or exit */
    AG_STEP_PLAY = 2,        /* a request from ag_play was served */
    AG_STEP_PLAY_REFUSED = 3 /* a request was refused, since the current node has a higher priority */
} ag_step_kind;

typedef struct ag_step {
    ag_step_kind kind;
    float time; /* seconds from the start of the update */
    ag_layer layer;
    ag_transition transition; /* AG_NONE for a request to play */
    ag_node from, to;         /* the node that was current, and the one at the end of the route */
    float fade;               /* seconds */
} ag_step;

/* Returns the transitions that an instance took in the output's last update, in order of time. `index` is as for
 * ag_samples. The trace is empty unless the output was created with `max_trace`. */
AG_API const ag_step *ag_trace(const ag_output *output, size_t index, size_t *count);

/* ---- Why a transition is not taken ------------------------------------------------------------------------------ */

typedef enum ag_reason {
    AG_REASON_CONDITION = 1,      /* its `when` is false: see the tests that are to blame */
    AG_REASON_EXIT_TIME = 2,      /* its exit time has not come yet: see `seconds_left` */
    AG_REASON_WINDOW_CLOSED = 4,  /* its `until` has passed */
    AG_REASON_FADE = 8,           /* it may not interrupt the running fade */
    AG_REASON_NO_ROUTE = 16,      /* it leads to a sub-graph's entry or exit, and no transition on from there holds */
    AG_REASON_ALREADY_THERE = 32, /* it leads from `any` to where the layer is, and does not have `self` */
    AG_REASON_PRIORITY = 64,      /* it leads from `any` to a node of lower priority than the current one */
    AG_REASON_EARLIER = 128,      /* an earlier transition comes first: see `earlier` */
    AG_REASON_AFTER = 256 /* the node has not been current for as long as its `after` asks: see `seconds_left` */
} ag_reason;

typedef enum ag_function {
    AG_FUNCTION_NONE = 0,
    AG_FUNCTION_LENGTH = 1, /* its arguments are two variables */
    AG_FUNCTION_WINDOW = 2, /* an event name, and AG_NONE */
    AG_FUNCTION_IN = 3,     /* a layer and a node */
    AG_FUNCTION_TAGGED = 4  /* a layer and a tag */
} ag_function;

/* A call in a condition, such as `length(vx, vz)`. */
typedef struct ag_call {
    ag_function function;
    uint32_t arguments[2];
} ag_call;

/* A test is one comparison, bool, trigger, `window()`, `in()` or `tagged()` of a condition. */
typedef struct ag_test {
    const char *text;               /* as written, with a `!` if it stands under one */
    double left_value, right_value; /* its two sides, before any `abs`; 0 or 1 for bools and triggers */
    ag_variable left, right;        /* AG_NONE if that side is a number or a call, or if there is no second side */
    ag_call left_call, right_call;  /* AG_FUNCTION_NONE unless that side is a call */
    bool holds;
    bool to_blame;                      /* it fails, and so does every part of the condition around it */
    bool left_absolute, right_absolute; /* that side stands in `abs()` */
} ag_test;

/* A candidate is a transition that leaves the current node, or an `any` over it. */
typedef struct ag_candidate {
    const char *why;      /* the reasons in English, with the variables' values */
    const ag_test *tests; /* those of its condition, in the order in which they are written */
    double seconds_left;  /* until its exit time and its `after` have come; infinite if the node stands still */
    uint32_t test_count;
    uint32_t reasons; /* a sum of ag_reason values; 0 for the candidate that would be taken now */
    ag_transition transition;
    ag_transition earlier; /* the one that comes first, with AG_REASON_EARLIER; otherwise AG_NONE */
    ag_node from;          /* the current node, or an `any` over it */
    ag_node to;            /* the end of its route, or AG_NONE if there is no route */
} ag_candidate;

/* Evaluates each candidate of the layer by the rules of an update, but changes nothing. So `in()` and `tagged()` see
 * the earlier layers where the next update's first transitions will put them. Destroy the result afterwards.
 * Returns NULL if memory runs out or there is no such layer. */
AG_API ag_explanation *ag_explain(const ag_instance *instance, ag_layer layer);
/* Evaluates only the condition of one transition, whichever node is current. The result has a single candidate, whose
 * `reasons` is AG_REASON_CONDITION or 0, and whose `from` and `to` are the transition's first source and its own `to`.
 * Returns NULL if memory runs out or there is no such transition. */
AG_API ag_explanation *ag_explain_condition(const ag_instance *instance, ag_transition transition);
/* Returns the candidates in the order in which they are tried. */
AG_API const ag_candidate *ag_explanation_candidates(const ag_explanation *explanation, size_t *count);
/* Returns a line for each candidate, which ag_explain puts after a line for the layer. It is never NULL. */
AG_API const char *ag_explanation_text(const ag_explanation *explanation);
AG_API void ag_explanation_destroy(ag_explanation *explanation);

#ifdef __cplusplus
}
#endif

#endif
