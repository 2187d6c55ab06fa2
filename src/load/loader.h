/* A graph while it is being read. The loader goes on after an error, to report the others too; what it builds then
 * only has to be safe to look at. */
#ifndef AG_LOAD_LOADER_H
#define AG_LOAD_LOADER_H

#include "base/suggest.h"
#include "graph/graph.h"
#include "load/format.h"
#include "load/hooks.h"

/* The type of a variable whose declaration was wrong. It fits everywhere, so that one mistake gives one error. */
enum { AG_TYPE_BROKEN = AG_TYPE_TRIGGER + 1 };

/* The spaces of the loader's own names. Each of the graph's has one from AG_SPACE_BLAMED on. */
enum {
    AG_SPACE_DECLARED,
    AG_SPACE_DETAILS,
    AG_SPACE_REPLACED,
    AG_SPACE_REPLACED_AND_SEEN,
    AG_SPACE_PLAYED,     /* the id of the clip that has this name and its own details */
    AG_SPACE_TAKEN_OVER, /* the id of the replacement that has the details of this clip */
    AG_SPACE_UNKNOWN_JOINTS,
    AG_SPACE_MIRRORED_JOINTS,
    AG_SPACE_BLAMED
};

/* A layer or a sub-graph: one list of nodes and transitions. */
typedef struct ag_scope {
    const cJSON *transitions;
    uint32_t entry;
    uint32_t first_listed; /* its first node that is not built in, or AG_NONE */
    ag_span nexts;
} ag_scope;

typedef struct ag_next {
    const cJSON *value;
    uint32_t node;
} ag_next;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define AG_ARRAY_FIELD(name, type) ag_array name;

typedef struct ag_loader {
    ag_memory *memory;
    ag_reporter *reporter;
    const ag_load_options *options;
    ag_load_hooks *hooks;    /* or NULL */
    const ag_outline *model; /* NULL unless it was read */
    ag_graph header;
    AG_TABLES(AG_ARRAY_FIELD)
    ag_names names, own_names;
    ag_array declared;           /* clips as the file gives them */
    ag_array authored_durations; /* for each clip: the seconds that the times in the file refer to */
    ag_array layouts, cells;     /* how each sheet is cut: see sprites.h */
    ag_array scopes, nexts;      /* of the layer that is being read; inner scopes first */
    ag_array deferred, points;   /* trees that still lack their rows, and their thresholds */
    ag_text path;                /* working room for a node's */
    uint32_t listed_nodes, listed_transitions, watched_variables, played_markers, plane_motions;
    bool variables_broken, sheets_broken, nodes_broken, model_broken;
    bool durations_implied; /* the graph has neither `clips` nor a model, so a clip lasts 1 s unless the game knows
                               better */
} ag_loader;

#define AG_LOADER_ACCESS(name, type)                                                                     \
    static inline type *ag_loaded_##name(const ag_loader *loader) { return (type *)loader->name.items; } \
    static inline type *ag_add_##name(ag_loader *loader, size_t count) {                                 \
        return AG_APPEND(loader->memory, &loader->name, type, count);                                    \
    }
AG_TABLES(AG_LOADER_ACCESS)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool ag_stopped(const ag_loader *loader) { return ag_reporter_stopped(loader->reporter); }
static inline const char *ag_loaded_text(const ag_loader *loader, uint32_t offset) {
    return ag_names_text(&loader->names, offset);
}

/* The items of a list or object, for as long as reading on makes sense. */
#define AG_EACH(loader, item, container)                                                             \
    for (const cJSON *item = (container) ? (container)->child : NULL; (item) && !ag_stopped(loader); \
         (item) = (item)->next)

/* loader.c */
void ag_complain(ag_loader *loader, ag_code code, const cJSON *value, const char *format, ...) AG_PRINTF(4, 5);
void ag_warn_no_effect(ag_loader *loader, const cJSON *member, const char *where);
/* Two members, or NULL, of which an object may have only one. */
bool ag_check_either(ag_loader *loader, const cJSON *one, const cJSON *other);
bool ag_within_limit(ag_loader *loader, uint32_t place, size_t count, uint32_t limit, const char *what);
/* Reports a number whose size is above AG_LARGEST_MEASURE. `at` is the value that it comes from, or NULL. */
bool ag_check_measure(ag_loader *loader, const cJSON *at, double number, const char *what);
/* A declaration that is wrong or missing is one mistake, however often its name is used. */
bool ag_is_first_blame(ag_loader *loader, uint32_t space, const char *name);
bool ag_check_path(ag_loader *loader, const cJSON *path);
bool ag_check_name(ag_loader *loader, uint32_t place, const char *name);
/* Offers the names of a space that start with `prefix`, without it. */
void ag_suggest_names(const ag_loader *loader, const ag_names *names, uint32_t space, const char *prefix,
                      ag_suggestion *suggestion);
uint32_t ag_store_text(ag_loader *loader, const char *text);
ag_metadata ag_read_metadata(ag_loader *loader, const ag_fields *fields, uint32_t place);
ag_code_set ag_allowed_by(const ag_fields *fields);
void ag_add_index(ag_loader *loader, uint32_t link);

/* variables.c. `types` is a sum of 1 << ag_type. Look-ups report what is wrong, and then return AG_NONE. */
void ag_load_variables(ag_loader *loader, const cJSON *variables);
uint32_t ag_look_up_variable(ag_loader *loader, const cJSON *at, const char *name);
/* Adds its declaration to the diagnostic given last. */
void ag_relate_type(ag_loader *loader, uint32_t variable);
uint32_t ag_use_variable(ag_loader *loader, const cJSON *name, unsigned types, ag_code code, const char *need);

/* sheets.c */
void ag_load_sheets(ag_loader *loader, const cJSON *sheets);

/* model.c. Without a model that was read, they find nothing and check nothing. */
void ag_load_model(ag_loader *loader, const ag_fields *root);
/* Negative if the model has no such animation. */
double ag_model_duration(const ag_loader *loader, const char *clip);
void ag_report_unknown_clip(ag_loader *loader, uint32_t place, const char *clip);
void ag_report_missing_duration(ag_loader *loader, uint32_t place, const char *clip, bool has_frames);
void ag_check_mask_joint(ag_loader *loader, const cJSON *joint);
void ag_load_mirror(ag_loader *loader, const cJSON *mirror);

/* clips.c */
void ag_load_clips(ag_loader *loader, const cJSON *clips);
uint32_t ag_use_clip(ag_loader *loader, const cJSON *name);
void ag_check_replacements(ag_loader *loader);

/* moments.c */
typedef struct ag_declared_clip {
    ag_clip_def clip; /* with the moments' `phase` still in seconds */
    uint32_t object_place;
    bool has_duration;
} ag_declared_clip;
ag_span ag_read_moments(ag_loader *loader, const ag_fields *clip, const ag_flipbook *flipbook, bool markers);
/* Copies moments from seconds to phases of `duration`. */
ag_span ag_place_moments(ag_loader *loader, ag_span moments, double duration, const char *clip);
void ag_order_markers(ag_loader *loader, const ag_clip_def *clip);

/* motions.c, trees.c, markers.c and cues.c */
typedef struct ag_motion_site {
    uint32_t node, index, listed, depth;
} ag_motion_site;
void ag_load_node_motion(ag_loader *loader, uint32_t node, const cJSON *motion);
void ag_load_motion(ag_loader *loader, ag_motion_site site, const cJSON *motion);
/* rows.c. For the tree that is added next. */
struct ag_point;
void ag_defer_rows(ag_loader *loader, const ag_fields *tree, const struct ag_point *points, uint32_t count);
void ag_add_deferred_rows(ag_loader *loader);

void ag_load_tree(ag_loader *loader, ag_motion_site site, const cJSON *tree);
void ag_align_markers(ag_loader *loader, ag_node_def *node, const cJSON *at);
void ag_gather_cues(ag_loader *loader, ag_node_def *node);

/* layers.c, nodes.c, transitions.c and links.c */
void ag_load_layers(ag_loader *loader, const ag_fields *root, const cJSON *at);
/* Returns the scope's entry. `parent` is AG_NO_ID for a layer. */
uint32_t ag_load_scope(ag_loader *loader, const ag_fields *fields, uint32_t parent, uint32_t place);
uint32_t ag_use_node(ag_loader *loader, uint32_t entry, const cJSON *name);
void ag_load_transitions(ag_loader *loader);
void ag_link_layer(ag_loader *loader, ag_layer_def *layer, uint32_t first_transition);

/* tags.c */
ag_span ag_load_tags(ag_loader *loader, const cJSON *tags);

/* condition.c */
void ag_load_condition(ag_loader *loader, const cJSON *when, ag_transition_def *transition);

/* pack.c */
ag_graph *ag_pack(ag_loader *loader);

#endif
