/* A loaded graph: one immutable block that holds no pointer. Its tables refer to each other by index. */
#ifndef AG_GRAPH_GRAPH_H
#define AG_GRAPH_GRAPH_H

#include "base/names.h"
#include "graph/choices.h"
#include "graph/clips.h"
#include "graph/ik.h"
#include "graph/layers.h"
#include "graph/motions.h"
#include "graph/nodes.h"
#include "graph/rules.h"
#include "graph/transitions.h"
#include "graph/variables.h"
#include "graph/variants.h"

enum {
    AG_MAX_PLAYBACKS = 8,
    AG_MAX_FADING_VARIANTS = 3 /* beside the one that was set last */
};

/* The name spaces of a graph. Each layer's node paths have one of their own, from AG_SPACE_NODES on. */
enum {
    AG_SPACE_VARIABLES,
    AG_SPACE_CLIPS,
    AG_SPACE_SHEETS,
    AG_SPACE_LAYERS,
    AG_SPACE_EVENTS,
    AG_SPACE_MARKERS,
    AG_SPACE_TAGS,
    AG_SPACE_VARIANTS,
    AG_SPACE_SLICES,
    AG_SPACE_NODES
};

/* Every table, with the type of its items. For each there is a getter, such as ag_graph_nodes(graph). The tables of
 * plain numbers hold the lists of other parts, which say what they mean. The variables must come first: see
 * ag_variable_at. */
#define AG_TABLES(X)                    \
    X(variables, ag_variable_def)       \
    X(layers, ag_layer_def)             \
    X(nodes, ag_node_def)               \
    X(choices, ag_choice_def)           \
    X(motions, ag_motion_def)           \
    X(trees, ag_tree_def)               \
    X(floats, float)                    \
    X(indices, uint32_t)                \
    X(transitions, ag_transition_def)   \
    X(terms, ag_term)                   \
    X(calls, ag_call_def)               \
    X(sync_points, ag_sync_point)       \
    X(sync_phases, double)              \
    X(node_events, ag_node_event)       \
    X(windows, ag_window_def)           \
    X(clip_events, ag_clip_event)       \
    X(clips, ag_clip_def)               \
    X(motion_details, ag_motion_detail) \
    X(variants, ag_variant_def)         \
    X(replacements, ag_replacement_def) \
    X(iks, ag_ik_def)                   \
    X(ik_legs, ag_leg_def)              \
    X(ik_joints, uint32_t)              \
    X(rules, ag_rule_def)               \
    X(sheets, ag_sheet_def)             \
    X(sprite_frames, ag_sprite)         \
    X(facings, ag_facing_def)           \
    X(slices, ag_slice_def)             \
    X(slice_names, uint32_t)            \
    X(bounds, double)                   \
    X(event_names, uint32_t)            \
    X(tag_names, uint32_t)              \
    X(first_values, ag_cell)

typedef struct ag_table {
    uint32_t offset; /* bytes from the start of the graph */
    uint32_t count;  /* items */
} ag_table;

/* The root's key `mirror`. */
typedef struct ag_mirror_def {
    float axis[3];  /* zero if it is not given */
    ag_span joints; /* of `indices`: pairs of names, as offsets into `strings` */
    uint32_t place; /* the byte of the file at which it stands */
    bool is_given;
} ag_mirror_def;

/* The root's key `root`. */
typedef struct ag_root_def {
    uint32_t joint; /* its name, as an offset into `strings`; or 0 */
    float up[3];    /* in model space; of any length but 0 */
    ag_root_parts parts;
} ag_root_def;

#define AG_TABLE_FIELD(name, type) ag_table name;

struct ag_graph {
    AG_TABLES(AG_TABLE_FIELD)
    ag_table name_entries, strings; /* a copy of the loader's ag_names, whose root is `name_root` */
    ag_span damped, triggers;       /* of `indices`: the variables of those kinds */
    uint32_t name_root;
    uint32_t model; /* its path, as an offset into `strings`; or 0 */
    ag_mirror_def mirror;
    ag_root_def root;
    uint32_t size, instance_size;       /* bytes */
    uint32_t layers_offset, layer_size; /* bytes within an instance */
    /* Bytes to the parts of an instance that only some graphs have, or else 0. The last two count from a layer. */
    uint32_t variant_fade_offset, counters_offset, open_windows_offset;
    uint32_t most_open_windows; /* that one playback can have */
    uint32_t max_playbacks;     /* that a layer has room for */
    bool shows_cuts;     /* fades still run and hold transitions back, but only the current playback is sampled */
    uint32_t most_steps; /* of any flipbook */
    /* With equipment, its first in `indices`: for each of the clips' sprite frames, how many earlier ones are of the
     * same sheet. */
    uint32_t sprite_ranks;
    uint32_t choice_traits;  /* the AG_TRAIT_ values that any choice has */
    bool has_opacity_timers; /* a node has a `fade_in` or a `fade_out` */
    uint64_t max_samples;    /* of one instance in one update */
    uint64_t packed_key;     /* see state/packed.h */
    double last_exit_time;   /* cycles: no `exitTime` or `until` is later than this */
    ag_metadata metadata;
};

/* This stands before the graph in its allocation, so that the graph itself holds no pointer. */
typedef union ag_graph_owner {
    ag_allocator allocator;
    char padding[32]; /* keeps the graph aligned */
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

/* The first table comes right after the struct, which spares the setters a load of its offset. */
AG_INLINE const ag_variable_def *ag_variable_at(const ag_graph *graph, uint32_t variable) {
    AG_ASSERT(variable < graph->variables.count);
    return (const ag_variable_def *)(const void *)(graph + 1) + variable;
}

AG_INLINE ag_facing_def ag_facing_at(const ag_graph *graph, const ag_flipbook *flipbook, uint32_t facing) {
    AG_ASSERT(facing < flipbook->facings);
    if (flipbook->uneven_facings != AG_NONE) return ag_graph_facings(graph)[flipbook->uneven_facings + facing];
    return (ag_facing_def){flipbook->frames, flipbook->steps,  flipbook->sprite_frames + facing * flipbook->frames,
                           flipbook->starts, flipbook->starts, 1};
}

/* Returns what is played for a choice in the variant with this number. */
AG_INLINE uint32_t ag_choice_in_variant(const ag_graph *graph, uint32_t choice, uint32_t variant_number) {
    AG_ASSERT(variant_number <= graph->variants.count);
    const uint32_t by_variant = ag_graph_choices(graph)[choice].by_variant;
    return by_variant == AG_NONE ? choice : ag_graph_indices(graph)[by_variant + variant_number];
}

/* Whether the sample's time wraps round at its clip's end. */
AG_INLINE bool ag_sample_loops(const ag_graph *graph, const ag_sample *sample) {
    return ag_graph_clips(graph)[sample->clip].loop && !sample->once;
}

/* NULL if the operand is a number or a variable. */
AG_INLINE const ag_call_def *ag_call_of(const ag_graph *graph, const ag_operand *operand) {
    const bool is_call = operand->variable != AG_NO_ID && operand->variable >= graph->variables.count;
    return is_call ? &ag_graph_calls(graph)[operand->variable - graph->variables.count] : NULL;
}

/* NULL for the offset 0. */
AG_INLINE const char *ag_graph_text(const ag_graph *graph, uint32_t offset) {
    AG_ASSERT(!offset || offset < graph->strings.count);
    return offset ? (const char *)ag_table_items(graph, graph->strings) + offset : NULL;
}

#endif
