/* The layout of a loaded graph: one immutable block, whose tables refer to each other by index. */
#ifndef AG_GRAPH_GRAPH_H
#define AG_GRAPH_GRAPH_H

#include "base/compiler.h"
#include "base/names.h"

#include <animgraph/debug.h>
#include <animgraph/sprite.h>
#include <math.h>

/* AG_NONE in 16 bits. */
enum { AG_NO_ID = 0xFFFF };

enum { AG_MAX_PLAYBACKS = 8, AG_MAX_SUB_GRAPH_DEPTH = 8 };

/* The spaces of a graph's names. Each layer's node paths have their own, from AG_SPACE_NODES on. */
enum {
    AG_SPACE_VARIABLES,
    AG_SPACE_CLIPS,
    AG_SPACE_SHEETS,
    AG_SPACE_LAYERS,
    AG_SPACE_EVENTS,
    AG_SPACE_MARKERS,
    AG_SPACE_TAGS,
    AG_SPACE_NODES
};

/* An instance keeps its variables in slots. */
typedef union ag_slot {
    float number;
    int32_t whole;
    uint32_t bits;
} ag_slot;

/* Always holds 1, so that a missing multiplier or weight variable needs no branch. */
enum { AG_SLOT_OF_ONE = 0 };

/* A run of items in another table. */
typedef struct ag_span {
    uint32_t first, count;
} ag_span;

/* Offsets into the strings, or 0; and where in the file it stands. */
typedef struct ag_notes {
    uint32_t name, description, meta, place;
} ag_notes;

/* Its slots: a float's value, then its target if it is damped; an int's value, then the same as a float;
 * a trigger's state, then the seconds that it has left (a double) if it has a lifetime. */
typedef struct ag_variable_def {
    uint8_t type;
    bool used; /* something in the graph names it */
    uint16_t slot;
    uint16_t set_slot; /* what setting a float writes: its value or its target */
    uint32_t watch;    /* the bit that a change sets in an instance; 0 if no condition names it */
    ag_slot min, max;
    double damping, lifetime;
    ag_notes notes;
    bool has_denormal_limit;
    uint8_t unused[7]; /* a power of two is quicker to index */
} ag_variable_def;

/* An event or a marker of a clip. */
typedef struct ag_moment {
    double phase; /* its time as a fraction of the clip's duration */
    uint32_t name, place;
    float value;
    bool on_frame; /* so that its phase is known before the clip's duration is */
} ag_moment;

typedef struct ag_sheet_def {
    uint32_t image, width, height, frame_count;
    ag_notes notes;
} ag_sheet_def;

/* An angle is counted in 2 to this power parts of a turn, so that whole turns fall away. */
enum { AG_TURN_BITS = 40 };

/* A sprite clip's frames. Its steps are the frames as they are shown: with `pingPong`, there and back. */
typedef struct ag_book {
    double per_second;               /* 1 / the duration, or 0 for a pose */
    double slack;                    /* a phase this far before a step is in it */
    uint64_t half_facing;            /* in parts of a turn */
    uint32_t frames, steps, facings; /* counts; all 0 in a clip of another kind */
    uint32_t pictures;               /* the first; each facing has one for each frame */
    uint32_t starts;                 /* of the bounds: the phase at which each step starts, and then 1 */
    uint32_t limits;                 /* of the bounds: 0, and the angle at which each facing ends; or AG_NONE */
    uint32_t after_end;              /* the step that is shown at phase 1 */
    float fade_in, fade_out;
    uint16_t facing_slot;
    bool needs_playback; /* it fades in or out, or a driven node plays it */
} ag_book;

typedef struct ag_clip_def {
    ag_book book;
    double duration;
    ag_span events, markers; /* of the moments; markers in order of time */
    ag_notes notes;
    bool loop;
    bool used; /* a motion names it */
} ag_clip_def;

/* A float holds a sum of this many distinct bits exactly. */
enum { AG_MASK_MOTIONS = 24 };

/* A node's motions count from 0, its own. Those of one tree are consecutive, and sorted by threshold so that no
 * rounding depends on the order in the file. */
typedef struct ag_motion_def {
    /* Its sample is this one plus `per_unit` times the playback's weight, phase, cycles moved and layer weight.
     * `clip` is AG_NO_ID for a tree. */
    ag_sample sample;
    float per_unit[4];
    float cycle;    /* seconds */
    float bit;      /* of a state motion: 2 to the power of its index, in a node of at most AG_MASK_MOTIONS */
    uint32_t knots; /* its phase at each of the node's marks, or AG_NONE if it follows the position */
    float offset;   /* of its phase, in cycles */
} ag_motion_def;

AG_INLINE bool ag_is_reversed(const ag_motion_def *motion) { return signbit(motion->per_unit[1]); }

/* What an update seldom needs to know of the motion with the same index. */
typedef struct ag_motion_detail {
    ag_notes notes; /* its name is a tree's algorithm */
    float speed, cycle_offset, threshold[2], angle_scale;
    uint16_t arguments[2], weight_variable;
    bool normalize, adds_up;
    uint32_t parent; /* as listed */
    uint32_t listed; /* the index of the motion that would have this one's, if trees kept the file's order */
} ag_motion_detail;

typedef enum ag_algorithm {
    AG_BLEND_1D,
    AG_BLEND_DIRECTIONAL,
    AG_BLEND_CARTESIAN,
    AG_BLEND_SIMPLE,
    AG_BLEND_DIRECT
} ag_algorithm;

typedef struct ag_tree_def {
    uint32_t motion; /* its own index in the node */
    ag_span motions; /* its children's */
    uint32_t rows;   /* of the floats: see blend/rows.h */
    uint32_t stride; /* floats in a row */
    uint32_t links;  /* for each child: its number of bands, or in a direct tree its variable's slot */
    uint32_t most_bands;
    uint32_t states;     /* a bit for each of its state motions, in a node of at most AG_MASK_MOTIONS */
    float centre_cycle;  /* the mean of the centre's */
    float floor;         /* the centre makes up a sum below this */
    float angle_squared; /* angleScale squared */
    uint16_t x_slot, y_slot;
    uint8_t algorithm;
    bool has_origin;
    bool adds_up; /* a direct tree whose weights are never scaled, so that their sum may exceed 1 */
} ag_tree_def;

/* A clip event, at its place in a node's cycle. A node's cues are sorted by phase. */
typedef struct ag_cue {
    double phase;
    uint32_t moment, motion;
    uint32_t reverse; /* the cue that has this one's rank when the node plays backwards */
    uint32_t order;   /* among cues of one phase */
} ag_cue;

/* Where like markers of a node's clips pass together. A node's last mark only ends the segment before it. */
typedef struct ag_mark {
    double position;
    double per_position; /* 1 / the length of the segment that starts here, or 0 */
    uint32_t name;       /* AG_NONE at the ends of a one-shot */
} ag_mark;

/* The float just below 1. */
#define AG_LAST_LOOP_PHASE 0x1.fffffep-1F

/* How a node's samples follow from its position. The first two need a mask, and clips that all loop or all do not. */
typedef enum ag_sampler {
    AG_IN_STEP, /* all clips have one phase */
    AG_WARPED,  /* every clip has knots */
    AG_ASSORTED
} ag_sampler;

/* What a quiet update reads comes first, and spares it a branch where it can. */
typedef struct ag_node_def {
    double rate;        /* cycles per second at a multiplier and a frequency of 1 */
    double least, most; /* of its position */
    double wraps;       /* 1 if it loops, or else 0 */
    float last_phase;   /* just below 1 if it loops, or else 1 */
    float frequency;    /* 0 if it has no trees and its cycle is 0, or else 1 */
    uint32_t states;    /* a bit for each state motion, if it has at most AG_MASK_MOTIONS */
    uint32_t watch;     /* the variables that its candidates' conditions name */
    uint16_t multiplier_slot;
    uint8_t sampler;
    bool many_samples; /* it can give more than two at once */
    ag_span motions, trees, marks;
    bool loops;
    bool timed; /* one of its candidates has an exit time or a window */
    bool marks_loop, all_events;
    bool may_lack_cycle; /* some weights make its cycle 0, so that all its exit times hold */
    bool for_play;       /* the game is meant to ask for it */
    bool final;          /* it is meant to have no way on */
    uint8_t kind;
    uint16_t any;  /* the nearest any over it that has transitions, or AG_NO_ID */
    ag_span exits; /* of the links: the transitions from it, in the order in which they are tried */
    ag_span cues;
    uint32_t pose_cues; /* more, after those: a pose has no time to pass, so they come when a playback starts */
    uint16_t layer, parent;
    uint16_t entry; /* a sub-graph's; its exit and its any come next */
    uint16_t multiplier;
    uint16_t driver; /* the variable that is its position, or AG_NO_ID */
    float speed, priority;
    float cycle;             /* seconds, or 0 if its clips decide */
    ag_span tags;            /* of the links */
    float fade_in, fade_out; /* the longest of its sprite clips', and for `fade_out` of those that loop */
    ag_notes notes;
} ag_node_def;

enum { AG_ANY_AFTER_ENTRY = 2 };

AG_INLINE bool ag_is_driven(const ag_node_def *node) { return node->driver != AG_NO_ID; }
/* Whether time brings it to an end. */
AG_INLINE bool ag_is_one_shot(const ag_node_def *node) { return !node->loops && !ag_is_driven(node); }

typedef enum ag_operand_kind { AG_OPERAND_NUMBER, AG_OPERAND_FLOAT, AG_OPERAND_WHOLE } ag_operand_kind;

typedef struct ag_operand {
    double number;
    uint16_t slot, variable;
    uint8_t kind;
    bool absolute;
} ag_operand;

typedef enum ag_term_kind { AG_TERM_COMPARE, AG_TERM_TRIGGER, AG_TERM_ALL, AG_TERM_ANY } ag_term_kind;
enum { AG_LESS = 1, AG_EQUAL = 2, AG_GREATER = 4, AG_ANY_OUTCOME = AG_LESS | AG_EQUAL | AG_GREATER };

/* What a jump leads to when the answer is known. */
#define AG_HOLDS 0xFFFFFFFEU
#define AG_FAILS 0xFFFFFFFFU

/* A condition is its terms in postfix order, with each `!` pushed down into the comparisons. The evaluator only jumps
 * from test to test; the groups are there to explain it. */
typedef struct ag_term {
    uint8_t kind;
    uint8_t relation; /* the outcomes of comparing left with right that make it hold */
    uint32_t yes, no;
    ag_operand left, right;
    uint32_t parent, text;
} ag_term;

typedef enum ag_gate {
    AG_GATE_OPEN = AG_INTERRUPTED_BY_ALL,
    AG_GATE_ANY = AG_INTERRUPTED_FROM_ANY,
    AG_GATE_SHUT = AG_INTERRUPTED_BY_NONE
} ag_gate;

typedef struct ag_transition_def {
    uint32_t watch;
    ag_span terms; /* `first` is AG_HOLDS if there is no condition */
    uint16_t to;
    uint16_t list;    /* the entry of the sub-graph or layer that lists it */
    double exit_time; /* negative for none */
    double until;     /* infinite for none */
    double duration, offset;
    uint8_t gate;
    bool every_loop, relative, smooth, inertial, sync, has_offset, cancels, self, has_trigger, implied;
    ag_span sources; /* of the links */
    ag_notes notes;  /* its name is its `when` */
    uint32_t when_place, until_place;
} ag_transition_def;

typedef struct ag_layer_def {
    float weight; /* times the value in `weight_slot` */
    uint16_t weight_slot, weight_variable;
    uint16_t entry;
    uint16_t reference_clip;
    bool additive, masked, from_rest;
    bool lists_transitions; /* apart from one that only says where the layer starts */
    bool adds_up;           /* one of its trees does */
    float reference_time;
    uint32_t hop_watch;     /* the variables that decide routes through its sub-graphs */
    uint32_t most_motions;  /* of any of its nodes */
    ag_span mask, excluded; /* of the links: offsets into the strings */
    ag_notes notes;
} ag_layer_def;

/* The root's `mirror`. */
typedef struct ag_mirror_def {
    float axis[3];  /* zero if it is not given */
    ag_span joints; /* of the links: pairs of offsets into the strings */
    uint32_t place;
    bool is_given;
} ag_mirror_def;

/* The variables come first: see ag_variable_at. */
#define AG_TABLES(X)                    \
    X(variables, ag_variable_def)       \
    X(layers, ag_layer_def)             \
    X(nodes, ag_node_def)               \
    X(motions, ag_motion_def)           \
    X(trees, ag_tree_def)               \
    X(floats, float)                    \
    X(links, uint32_t)                  \
    X(transitions, ag_transition_def)   \
    X(terms, ag_term)                   \
    X(marks, ag_mark)                   \
    X(knots, double)                    \
    X(cues, ag_cue)                     \
    X(moments, ag_moment)               \
    X(clips, ag_clip_def)               \
    X(motion_details, ag_motion_detail) \
    X(sheets, ag_sheet_def)             \
    X(pictures, ag_sprite)              \
    X(bounds, double)                   \
    X(event_names, uint32_t)            \
    X(tag_names, uint32_t)              \
    X(first_values, ag_slot)

typedef struct ag_table {
    uint32_t offset, count;
} ag_table;

#define AG_TABLE_FIELD(name, type) ag_table name;

struct ag_graph {
    AG_TABLES(AG_TABLE_FIELD)
    ag_table name_entries, strings;
    ag_span damped, triggers; /* of the links: variables */
    uint32_t name_root;
    uint32_t model; /* an offset into the strings, or 0 */
    ag_mirror_def mirror;
    uint32_t size, instance_size;
    uint32_t layers_offset, layer_size; /* within an instance */
    uint32_t max_playbacks;             /* that a layer has room for */
    bool shows_cuts;      /* fades keep their time and their gate, but only the current playback is sampled */
    uint32_t most_steps;  /* of any book */
    bool has_ramps;       /* a node has a `fade_in` or a `fade_out` */
    bool has_vast_clips;  /* a few of their cycles are more seconds than a float holds */
    uint64_t max_samples; /* of one instance */
    double last_mark;     /* no exit time or window reaches beyond this */
    ag_notes notes;
};

/* Stands before the graph in its allocation, so that the block itself holds no pointer. */
typedef union ag_graph_owner {
    ag_allocator allocator;
    char room[32];
} ag_graph_owner;

static inline ag_memory ag_graph_memory(const ag_graph *graph) {
    return (ag_memory){((const ag_graph_owner *)(const void *)graph - 1)->allocator, false};
}

AG_INLINE const void *ag_table_items(const ag_graph *graph, ag_table table) {
    return (const char *)graph + table.offset;
}

#define AG_TABLE_GETTER(name, type) \
    AG_INLINE const type *ag_graph_##name(const ag_graph *graph) { return ag_table_items(graph, graph->name); }
AG_TABLES(AG_TABLE_GETTER)

/* Spares the setters a load. */
AG_INLINE const ag_variable_def *ag_variable_at(const ag_graph *graph, uint32_t variable) {
    return (const ag_variable_def *)(const void *)(graph + 1) + variable;
}

/* NULL for offset 0. */
AG_INLINE const char *ag_graph_text(const ag_graph *graph, uint32_t offset) {
    return offset ? (const char *)ag_table_items(graph, graph->strings) + offset : NULL;
}

AG_INLINE bool ag_is_numeric(unsigned type) { return type == AG_TYPE_FLOAT || type == AG_TYPE_INT; }

AG_INLINE double ag_slot_number(const ag_variable_def *variable, ag_slot slot) {
    return variable->type == AG_TYPE_FLOAT ? (double)slot.number : (double)slot.whole;
}

AG_INLINE uint32_t ag_widen_id(uint16_t id) { return id == AG_NO_ID ? AG_NONE : id; }

/* Whether a layer can be at this node: it is plain, or the layer's own entry or exit. */
AG_INLINE bool ag_can_be_current(const ag_node_def *node) {
    const bool is_end = node->kind == AG_NODE_ENTRY || node->kind == AG_NODE_EXIT;
    return node->kind == AG_NODE_PLAIN || (is_end && node->parent == AG_NO_ID);
}

/* The node whose transitions go on from a sub-graph or a sub-graph's exit, when another leads there. */
AG_INLINE uint32_t ag_gateway_of(const ag_node_def *to) {
    return to->kind == AG_NODE_SUB_GRAPH ? to->entry : to->parent;
}

/* One that would hold for as long as its variables do. */
AG_INLINE bool ag_is_lasting(const ag_transition_def *transition) {
    return !transition->has_trigger && transition->exit_time < 0 && isinf(transition->until);
}

/* Whether `outer` is a sub-graph that holds `node`, at any depth. */
AG_INLINE bool ag_holds_node(const ag_node_def *nodes, uint32_t outer, uint32_t node) {
    do node = nodes[node].parent;
    while (node != AG_NO_ID && node != outer);
    return node != AG_NO_ID;
}

#endif
