/* An engine's state machine in memory. An importer fills it in with build.h, and write.c turns it into a graph. */
#ifndef IMPORT_MACHINE_MACHINE_H
#define IMPORT_MACHINE_MACHINE_H

#include "import/formats/tree.h"

#include <animgraph/debug.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define LIST_OF(type)       \
    struct {                \
        type *first, *last; \
        uint32_t count;     \
    }
#define LIST_ADD(list, item) \
    ((list).count++, *((list).last ? &(list).last->next : &(list).first) = (item), (list).last = (item))
#define LIST_CLEAR(list) ((list).first = (list).last = NULL, (list).count = 0)
#define FOR_EACH(type, item, list) for (type *item = (list).first; item; item = item->next)
// NOLINTEND(bugprone-macro-parentheses)

/* In the structs below, `engine_name` is the name in the engine's file. `name` is the valid and distinct one in the
 * graph, and is set while writing. `meta` is an object, which is written unless it is empty. */
typedef struct machine_variable {
    struct machine_variable *next;
    struct machine_variable *as_float; /* the variable that was added for the places that need a float, or NULL */
    origin origin;
    const char *engine_name, *name;
    ag_type type;
    double value;
    bool waits;       /* of a trigger: it stays set until it is used */
    bool is_constant; /* it stands for a fixed number in the engine's file */
} machine_variable;

/* How an engine's file names a clip. */
typedef struct clip_reference {
    const char *id; /* the same for all references to one clip */
    place at;
    const void *value; /* whatever else the engine's importer needs to find the clip */
} clip_reference;

typedef struct machine_clip {
    struct machine_clip *next;
    origin origin; /* of its first use */
    const char *id, *engine_name, *name;
    const char *file;     /* its file's stem, which tells clips of one name apart; or NULL */
    double duration;      /* in seconds */
    double speed, offset; /* the engine applies these and `mirror` wherever the clip plays. `offset` is in cycles */
    bool loop, mirror;
    bool is_unnamed;           /* the clip's own name is unknown, so `engine_name` is its file's or its state's */
    bool ignores_mirror;       /* the engine cannot mirror it */
    const cJSON *reference_id; /* how the engine refers to the clip with its additive reference pose; NULL for itself */
    double reference_time;     /* of that pose, in seconds; negative if it lies outside the clip */
    const char *root_joint;    /* that the engine takes root motion from; NULL if that is not known */
    ag_root_parts root;        /* with `root_joint`: the parts that it takes */
    uint32_t event_count;
    cJSON *events, *meta;

    const struct machine_variant *variant; /* the first that plays it, if only variants do; otherwise NULL */
    const struct machine_variant *last_replaced_by;
    uint32_t use_count; /* by the graph's own motions */
    bool sets_timing;   /* its duration went into the keys of a node or a transition */
    bool has_events_in_a_variant, loops_in_a_variant;
    bool replaces_events, replaces_one_shot; /* it must say that it has no events, or loops, or it would inherit */
} machine_clip;

typedef struct machine_replacement {
    struct machine_replacement *next;
    const machine_clip *original, *clip;
} machine_replacement;

typedef struct machine_variant {
    struct machine_variant *next;
    origin origin;
    const char *engine_name;
    const struct machine_file *override; /* NULL if it stands for the base's own clips */
    LIST_OF(machine_replacement) replacements;
    bool is_optional; /* no input would be lost without it, so its warnings are only remarks */
} machine_variant;

typedef enum blend_kind { BLEND_1D, BLEND_DIRECTIONAL, BLEND_CARTESIAN, BLEND_SIMPLE, BLEND_DIRECT } blend_kind;

/* A clip, a blend tree with children, or an empty motion with neither. */
typedef struct machine_motion {
    struct machine_motion *next;
    origin origin;
    machine_clip *clip;
    LIST_OF(struct machine_motion) children;
    blend_kind algorithm;
    machine_variable *arguments[2], *weight; /* only the children of a direct tree have a weight */
    double speed, offset, threshold[2];      /* `offset` is in cycles, and `threshold` its place in the parent's tree */
    bool mirror;
    bool normalize; /* a direct tree's weights are scaled to sum 1 */
} machine_motion;

/* Totals over all the clips in a motion. */
typedef struct motion_summary {
    double shortest, longest, mean; /* of their cycles, in seconds */
    uint32_t clips, with_events;
    bool loops; /* at least one does */
} motion_summary;

/* A state, a sub-graph or a built-in node. Each layer's root is a sub-graph at depth 0. */
typedef struct machine_node {
    struct machine_node *next, *parent;
    struct machine_node *entry, *exit, *any; /* of a sub-graph; they are not among its `children` */
    struct machine_node *scope;              /* while writing: the sub-graph that lists its last transition */
    LIST_OF(struct machine_node) children;
    origin origin;
    ag_node_kind kind;
    const char *engine_name, *name, *tag;
    const char *layer, *engine_path; /* how messages name its layer, and its path in that layer */
    uint32_t depth;
    machine_motion *motion; /* NULL in place of an empty one */
    motion_summary clips;
    uint32_t stand_in_count; /* numbers the stand-ins in its blend trees */
    machine_variable *multiplier, *position;
    double speed, cycle; /* `cycle` is in seconds, or 0 if the motion decides */
    uint32_t priority;   /* above 0 if transitions from any do not leave it */
    bool is_timed;       /* a transition from it depends on the length of its cycle */
    bool sets_timing;    /* that length went into the keys of a transition, or of a node in another layer */
    bool is_reached, is_reached_from_any;
    bool is_on_route; /* find_routes is passing through it, so to meet it again is a cycle */
    struct machine_transition *first_out, *last_out; /* the transitions from it, linked by `next_out` */
    uint32_t out_count;                              /* how many there are, not counting alternatives */
    bool has_unconditional;                          /* one of them has no condition */
    cJSON *meta, *transitions;
} machine_node;

/* One comparison of a condition. A condition holds if all of its terms do. */
typedef struct machine_term {
    struct machine_term *next;
    machine_variable *left, *right; /* if `right` is NULL, `left` is compared with `number` */
    unsigned relation;              /* a sum of AG_LESS, AG_EQUAL and AG_GREATER */
    double number;
    const struct machine_transition *negated; /* if set, the term is only that this one's condition does not hold */
} machine_term;

typedef struct machine_transition {
    struct machine_transition *next;     /* in its layer */
    struct machine_transition *next_out; /* from its source */
    origin origin;
    machine_node *from, *to;
    LIST_OF(machine_term) terms;
    LIST_OF(struct machine_transition) special_cases; /* narrower copies, which are tried just before it */
    double exit_time, until;                          /* in cycles; negative for none */
    double duration;                                  /* in seconds, or in cycles of the source if `relative` is set */
    double offset;                                    /* in cycles of the destination */
    double offset_seconds;                            /* becomes `offset` once the destination's length is known */
    ag_interruption interruption;
    uint32_t rank; /* its place among the transitions from its source, from 0 */
    bool never;    /* its condition can never hold */
    bool every_loop, relative, self, sync;
    bool is_left_out;      /* only its special cases are written */
    bool is_alternative;   /* it comes from the same transition of the engine's as the one before it */
    bool yields_to_source; /* in the engine, the other transitions from its source may interrupt it */
    bool is_ordered;       /* in the engine, only earlier transitions may interrupt it */
    cJSON *meta;
} machine_transition;

typedef struct machine_layer {
    struct machine_layer *next;
    origin origin;
    const char *engine_name;
    machine_node *root;                      /* it has the layer's `meta` */
    LIST_OF(machine_transition) transitions; /* in the order in which they are tried */
    double weight;
    bool additive;
    bool any_goes_first;           /* transitions from any are tried even before those of the nodes inside sub-graphs */
    cJSON *mask, *exclude;         /* lists of joints, or NULL */
    const machine_clip *reference; /* of an additive layer: the clip with the reference pose of its first clip */
    double reference_time;         /* in seconds */
    bool references_differ;        /* its clips do not all have that reference pose */
    bool needs_reference;          /* some clip's reference pose is not that clip's own start */
} machine_layer;

typedef struct state_machine {
    import_job *job;
    origin origin;
    import_source *input;                /* the file in whose project the assets are */
    const char *id;                      /* the engine's, of the base */
    const struct machine_file *override; /* the one whose clips the graph plays as its own, or NULL */
    LIST_OF(machine_variable) variables;
    LIST_OF(machine_clip) clips;
    LIST_OF(machine_layer) layers;
    LIST_OF(machine_variant) variants;
    job_map variables_by_name, constants_by_name, clips_by_id;
    job_map uses;       /* what the graph plays for each clip that the base names, by that clip's id; see variants.c */
    double angle_scale; /* the `angleScale` of its freeform directional trees */
    bool resumes_loops; /* a transition into a loop that is still fading out resumes it, as in a graph */
    cJSON *meta;
} state_machine;

static inline bool is_numeric(const machine_variable *variable) {
    return variable->type == AG_TYPE_FLOAT || variable->type == AG_TYPE_INT;
}
static inline bool is_empty(const machine_motion *motion) {
    return !motion || (!motion->clip && !motion->children.count);
}
static inline bool is_layer_exit(const machine_node *node) {
    return node->kind == AG_NODE_EXIT && !node->parent->parent;
}
/* Whether the transitions from a node have timing. Those from the other kinds are hops, which take no time. */
static inline bool has_timing(const machine_node *node) {
    return node->kind == AG_NODE_PLAIN || node->kind == AG_NODE_ANY;
}

#endif
