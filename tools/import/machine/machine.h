/* An engine's state machine in our terms, before its names are made valid and its transitions find their lists.
 * A reader builds it, having turned the engine's rules into the format's keys, and add_machine writes it. */
#ifndef IMPORT_MACHINE_MACHINE_H
#define IMPORT_MACHINE_MACHINE_H

#include "../tree.h"
#include "graph/graph.h"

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

/* In all of these, `wanted` is the engine's name, and `name` is ours, once it is known. `meta` may be NULL. */
typedef struct machine_variable {
    struct machine_variable *next, *as_float;
    origin origin;
    const char *wanted, *name;
    ag_type type;
    double value;
    bool waits;       /* a trigger, until it is used */
    bool is_constant; /* it stands for a fixed number of the engine's */
} machine_variable;

typedef struct machine_clip {
    struct machine_clip *next;
    origin origin; /* of its first use */
    const char *wanted, *name;
    const char *file; /* its stem, to tell clips of one name apart; or NULL */
    double duration;
    double speed, offset; /* the engine applies these and `mirror` wherever the clip plays */
    bool loop, mirror, is_made_up;
    bool ignores_mirror; /* the engine cannot mirror it, whoever asks */
    /* What an additive layer adds its difference from: this time of another clip, or of itself if there is none. */
    const cJSON *reference_id; /* as the engine's file refers to that clip */
    double reference_time;     /* in seconds; negative for a pose that is in no clip */
    uint32_t event_count;
    cJSON *events, *meta;
} machine_clip;

/* It has a clip, or children, or is empty. */
typedef struct machine_motion {
    struct machine_motion *next;
    origin origin;
    machine_clip *clip;
    LIST_OF(struct machine_motion) children;
    ag_algorithm algorithm;
    machine_variable *arguments[2], *weight;
    double speed, offset, threshold[2];
    bool mirror;
    bool normalize; /* a direct tree's weights are scaled to sum 1; otherwise they stay as they are */
} machine_motion;

typedef struct motion_summary {
    double shortest, longest, mean; /* of its clips' cycles, in seconds */
    uint32_t clips, with_events;
    bool loops;
} motion_summary;

typedef struct machine_node {
    struct machine_node *next, *parent;
    struct machine_node *entry, *exit, *any; /* of a sub-graph, as which a layer counts here */
    struct machine_node *scope;              /* while writing: the sub-graph that lists its last transition */
    LIST_OF(struct machine_node) children;
    origin origin;
    ag_node_kind kind;
    const char *wanted, *name, *tag;
    const char *layer, *wanted_path;
    uint32_t depth;
    machine_motion *motion; /* never an empty one */
    motion_summary clips;
    machine_variable *multiplier, *position;
    double speed, cycle;
    uint32_t priority; /* above 0 for one that transitions from any do not leave */
    bool is_timed;     /* a transition from it depends on its cycle */
    bool is_reached, is_reached_from_any;
    bool is_on_route;                                /* while routes are found: to meet it again is a cycle */
    struct machine_transition *first_way, *last_way; /* its transitions, linked by `next_way` */
    uint32_t ways_out;                               /* its transitions so far */
    bool has_sure_way;                               /* one of them tests nothing */
    cJSON *meta, *transitions;
} machine_node;

typedef struct machine_test {
    struct machine_test *next;
    machine_variable *left, *right; /* `right` is NULL for the number */
    unsigned relation;              /* a sum of AG_LESS, AG_EQUAL and AG_GREATER */
    double number;
    const struct machine_transition *negated; /* if set, the test is only that not all of this one's tests hold */
} machine_test;

typedef struct machine_transition {
    struct machine_transition *next;     /* in its layer */
    struct machine_transition *next_way; /* from its source */
    origin origin;
    machine_node *from, *to;
    LIST_OF(machine_test) tests;
    LIST_OF(struct machine_transition) special_cases; /* are tried just before it */
    double exit_time, until;                          /* negative for none */
    double duration, offset;
    double offset_seconds; /* becomes `offset` once the destination's length is known */
    ag_interruption gate;
    uint32_t rank; /* among those from its source */
    bool never, every_loop, relative, self, sync;
    bool is_left_out;                  /* only its special cases are written */
    bool is_alternative;               /* it stands for the same one of the engine's as the one before it */
    bool yields_to_source, is_ordered; /* the engine lets its siblings interrupt it; or only the earlier ones */
    cJSON *meta;
} machine_transition;

typedef struct machine_layer {
    struct machine_layer *next;
    origin origin;
    const char *wanted;
    machine_node *root;
    LIST_OF(machine_transition) transitions; /* in the order in which they are tried */
    double weight;
    bool additive;
    bool any_goes_first;   /* before the transitions of nodes inside sub-graphs too */
    cJSON *mask, *exclude; /* its `meta` is its root's */
    /* Of an additive one: the reference pose of its first clip, and how the others' compare. */
    const machine_clip *reference;
    double reference_time;
    bool references_differ, needs_reference; /* the latter, if one is not its clip's own start */
} machine_layer;

typedef struct machine {
    import_job *job;
    origin origin;
    LIST_OF(machine_variable) variables;
    LIST_OF(machine_clip) clips;
    LIST_OF(machine_layer) layers;
    ag_names keys; /* of variables and clips, to their places in `keyed` */
    ag_array keyed;
    double angle_scale;
    bool resumes_loops; /* as a graph does by default, where a transition leads to one that is still fading out */
    cJSON *meta;
} machine;

/* parts.c. The two that warn put the origin's `what` before the message. */
void lose(const machine *it, origin of, const char *format, ...) AG_PRINTF(3, 4);
void change(const machine *it, origin of, const char *format, ...) AG_PRINTF(3, 4);
/* Makes `*meta` if it is NULL. */
cJSON *keep_in(const machine *it, cJSON **meta, const char *key, cJSON *value);
/* The place for what has this key, which is NULL at first. It moves with the next call. */
enum { KEY_OF_VARIABLE, KEY_OF_CONSTANT, KEY_OF_CLIP };
void **keyed(machine *it, uint32_t space, const char *key);
machine_layer *add_layer(machine *it, place at, const char *wanted);
/* NULL, after an error, if sub-graphs go too deep. */
machine_node *add_node(const machine *it, machine_node *parent, ag_node_kind kind, place at, const char *wanted);
/* `to` may be NULL. It is not yet in its layer. */
machine_transition *new_transition(const machine *it, place at, machine_node *from, machine_node *to);
/* Makes it fit the format, and adds it. */
void add_transition(const machine *it, machine_layer *layer, machine_transition *transition);
/* Brings its offset into [0, 1). `loops` is said of its destination. */
void fit_offset(const machine *it, machine_transition *transition, bool loops);
/* For one that is in its layer already. `why` follows the word "since" in the warning. */
void leave_transition_out(const machine *it, machine_transition *transition, const char *why);
/* Says that a fade lets only the transitions of its destination interrupt it. */
void lose_interruption(const machine *it, const machine_transition *transition);
/* `settings` may be empty. */
void keep_script(const machine *it, machine_node *node, place at, const char *name, cJSON *settings);
/* The next below `top`, parents first. */
machine_node *next_node(const machine_node *top, const machine_node *node);
/* Whether a sub-graph around it has a transition from any. */
bool is_under_any(const machine_node *node);
static inline bool is_layer_exit(const machine_node *node) {
    return node->kind == AG_NODE_EXIT && !node->parent->parent;
}

/* variables.c. A variable that is used is declared if need be, with a warning. */
machine_variable *declare_variable(machine *it, place at, const char *wanted, ag_type type);
/* For one of a type that the format lacks. */
void lose_variable(const machine *it, place at, const char *wanted);
machine_variable *use_variable(machine *it, origin user, const char *wanted, ag_type type);
machine_variable *use_number(machine *it, origin user, const char *wanted, bool may_be_int);
machine_variable *use_constant(machine *it, origin user, double value);
cJSON *write_variables(const machine *it);

/* conditions.c. `as_flag` says that the engine takes the variable for a bool or a trigger. */
void add_test(const machine *it, machine_transition *to, machine_test test, bool as_flag);
void copy_tests(const machine *it, machine_transition *to, const machine_transition *from);
/* With tests of its own, and without the special cases. It is in no list. */
machine_transition *copy_transition(const machine *it, const machine_transition *original);
/* A copy without the tests that hold whenever those of `given` do. */
machine_transition *without_implied_tests(const machine *it, const machine_transition *original,
                                          const machine_transition *given);
/* Keeps `to` from holding where all the tests of `of` do. Returns false if it cannot, as a trigger has no negation. */
bool add_negation(const machine *it, machine_transition *to, const machine_transition *of);
bool relation_holds(unsigned relation, double left, double right);
bool has_trigger(const machine_transition *transition);
/* False only if one never holds, or two of their tests rule each other out. */
bool may_hold_together(const machine *it, const machine_transition *one, const machine_transition *other);
/* NULL if there is nothing to test. */
const char *condition_text(const machine *it, const machine_transition *transition);

/* routes.c. A route is a transition that has only `to`, which is a plain node or the layer's exit, and the tests under
 * which the hops lead there. Apart from triggers, the tests of two routes rule each other out. */
typedef struct machine_routes {
    LIST_OF(machine_transition) all;
    bool may_be_closed; /* for some values of the variables, none of them may hold */
} machine_routes;
/* Those that are possible while the transition's own tests hold. To a plain node there is just one. */
machine_routes find_routes(const machine *it, const machine_transition *transition);
/* Returns a copy of `general` that also has the tests of `when`, and is tried just before it. */
machine_transition *add_special_case(const machine *it, machine_transition *general, const machine_transition *when);
/* A graph passes over a transition from any to a sub-graph anywhere inside that. This makes it hold in every state but
 * the one that it leads to. */
void lead_back_into_sub_graph(const machine *it, machine_transition *transition, const machine_routes *routes);

/* clips.c */
machine_clip *add_keyed_clip(machine *it, origin user, const char *key, const char *wanted);
/* For a clip of `state` whose own name may not be found. Those in trees are numbered, by `count`. */
const char *name_stand_in(const machine *it, const machine_node *state, bool is_in_tree, uint32_t *count);
/* For a clip whose length is not known. `id` is the engine's. */
void make_stand_in(const machine *it, machine_clip *clip, const char *id);
/* `value` is 0 for none. */
void add_event(const machine *it, machine_clip *clip, const char *name, double seconds, double value);
/* For the event that was added last, where its arguments are more than a number. */
void keep_arguments(const machine *it, machine_clip *clip, const char *event, cJSON *arguments);
/* Says that an additive layer plays `clip`. `reference` is the clip that its `reference_id` names, or else itself. */
void note_reference(const machine *it, machine_layer *layer, const machine_clip *clip, const machine_clip *reference);
cJSON *write_clips(const machine *it);

/* motions.c */
machine_motion *new_motion(const machine *it, origin of);
/* Reports it, and returns false, if a tree may not lie this far below a node. */
bool check_tree_depth(const machine *it, origin of, uint32_t depth);
/* Makes a tree valid, once its children are there. It may end up empty. An empty child of a direct tree is kept only if
 * it has a `weight`. */
void mend_tree(machine *it, machine_motion *tree);
static inline bool is_empty(const machine_motion *motion) {
    return !motion || (!motion->clip && !motion->children.count);
}
/* Whether it is the stand-in pose that mend_tree gives to an empty motion. */
bool is_empty_slot(machine *it, const machine_motion *motion);
/* The copy has the same children. Writing them again is paid for. */
machine_motion *copy_motion(const machine *it, const machine_motion *original);
void set_motion(machine_node *node, machine_motion *motion);
cJSON *write_motion(const machine *it, const machine_motion *motion);

/* masks.c. Paths are those of joints, and one that is not listed is on. */
typedef struct masked_path {
    const char *path;
    bool is_on;
} masked_path;
void set_mask(const machine *it, machine_layer *layer, origin of, const masked_path *paths, uint32_t count);
/* For one that is not to be found. `id` is the engine's. */
void lose_mask(const machine *it, machine_layer *layer, origin of, const char *id);

/* transitions.c */
void write_transitions(const machine *it, const machine_layer *layer);

/* write.c: calls `read` for each input, and adds the graphs to the job's result. */
void import_machines(import_job *job, void (*read)(machine *it, import_source *source));

/* verify.c: loads the graph, and reports what is wrong with it at the origins of its values. */
void verify_graph(import_job *job, const cJSON *root);

#endif
