/* The state of a graph while it is being read, and the helpers that all parts of the loader share.
 *
 * The loader goes on after an error, so as to report the others too. What it builds from then on is never packed, and
 * only has to be safe to read. A function named ag_use_... looks up a name, or reports why not and returns AG_NONE. */
#ifndef AG_LOAD_LOADER_H
#define AG_LOAD_LOADER_H

#include "base/suggest.h"
#include "graph/graph.h"
#include "load/format.h"
#include "load/hooks.h"

/* The name spaces of `own_names`, and what a name in each maps to. */
enum {
    AG_SPACE_DECLARED,          /* a clip of the file: its index in `declared` */
    AG_SPACE_DETAILS,           /* a clip of the options: its index in their `clips` */
    AG_SPACE_REPLACED,          /* a clip to replace: its index in the options' `replacements` */
    AG_SPACE_REPLACEMENTS_USED, /* those of them that the graph names */
    AG_SPACE_PLAYED,            /* a clip that has its own details: its id */
    AG_SPACE_INHERITED,         /* a replaced clip: the id of the replacement that inherits its details */
    AG_SPACE_WINDOWS,           /* the events' names that some window has */
    AG_SPACE_CALLS,             /* a call in a layer's conditions, as numbers in a text: its index in `calls` */
    AG_SPACE_UNKNOWN_JOINTS,    /* the joints that were reported as unknown */
    AG_SPACE_MIRRORED_JOINTS,   /* the joints that have a partner */
    AG_SPACE_ATLASES,           /* the paths in a sheet's `atlas`: its index in `atlases` */
    AG_SPACE_SHEET_TAGS,        /* a tag of an atlas: the first sheet that has it */
    AG_SPACE_SHARED_TAGS,       /* one that several sheets have: the second of them */
    AG_SPACE_REPORTED           /* plus a name space of the graph: its names that have had an error */
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define AG_ARRAY_FIELD(name, type) ag_array name;

typedef struct ag_loader {
    ag_memory *memory;
    ag_reporter *reporter;
    const ag_load_options *options;
    const char *file;            /* the path that those in the graph are relative to, or NULL */
    const ag_file_system *files; /* through which they are opened */
    ag_load_hooks *hooks;        /* or NULL */
    const ag_model *model;       /* NULL unless it was read */
    ag_graph header;
    AG_TABLES(AG_ARRAY_FIELD)
    ag_names names, own_names;         /* only the first goes into the graph */
    ag_array declared;                 /* of ag_declared_clip */
    ag_array authored_durations;       /* a double for each clip: the seconds that the file's times refer to */
    ag_array layouts, regions;         /* how each sheet is cut: see sheets.h */
    ag_array atlases;                  /* of ag_loaded_atlas * */
    ag_array frame_origins;            /* of ag_frame_origin */
    uint64_t atlas_steps, atlas_bytes; /* the work of reading all atlases, which has a limit */
    bool has_atlas, has_equipment;
    bool has_root_joint;       /* the graph or the game names one */
    ag_array scopes;           /* of ag_scope: those of the layer that is being read, the inner ones first */
    ag_array deferred, points; /* the trees that still lack their rows, and their thresholds: see motions.c */
    ag_text path;              /* scratch space for a node's path */
    uint32_t listed_nodes, listed_transitions, played_markers, motions_in_2d; /* totals that have a limit */
    uint64_t tag_search_steps;
    bool is_in_rules;           /* the condition that is being read is a rule's, which no update tests */
    bool has_counters;          /* the graph has an `after` or a `random` */
    uint32_t watched_variables; /* how many have a dirty bit */
    /* A declaration of this kind could not be read, so a name that is not found may be one of them. */
    bool variables_broken, sheets_broken, nodes_broken, model_broken, atlas_broken;
    /* There are no `clips`, no model and no atlas, so a clip lasts 1 s unless the options say otherwise. */
    bool durations_implied;
} ag_loader;

/* For each table, such as `nodes`: ag_loaded_nodes, and ag_add_nodes, which may move the earlier items. */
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

// NOLINTBEGIN(bugprone-macro-parentheses): the macro declares a variable
/* Goes through a list or an object, which may be NULL, until the load is stopped. */
#define AG_EACH(loader, item, container)                                                             \
    for (const cJSON *item = (container) ? (container)->child : NULL; (item) && !ag_stopped(loader); \
         (item) = (item)->next)
// NOLINTEND(bugprone-macro-parentheses)

/* Like ag_diagnose, at the place of a value. */
#define ag_diagnose_at(loader, code, value, ...) \
    ag_diagnose((loader)->reporter, code, ag_json_offset(value), __VA_ARGS__)
/* Does nothing if `member` is NULL. */
void ag_warn_no_effect(ag_loader *loader, const cJSON *member, const char *where);
/* True only the first time, so that a wrong or missing declaration gives one error however often it is used. */
bool ag_is_first_error(ag_loader *loader, uint32_t space, const char *name);
/* Offers those names of a name space that start with `prefix`, without it. */
void ag_suggest_names(const ag_loader *loader, const ag_names *names, uint32_t space, const char *prefix,
                      ag_suggestion *suggestion);

/* These report what is wrong, and return whether all is well. `one`, `other` and `at` may be NULL. */
bool ag_check_either(ag_loader *loader, const cJSON *one, const cJSON *other);
bool ag_within_limit(ag_loader *loader, uint32_t place, uint64_t count, uint32_t limit, const char *what);
bool ag_check_measure(ag_loader *loader, const cJSON *at, double number, const char *what); /* see AG_LARGEST_MEASURE */
bool ag_check_path(ag_loader *loader, const cJSON *path);
bool ag_check_name(ag_loader *loader, uint32_t place, const char *name);

/* These return an offset into the graph's strings. */
static inline uint32_t ag_store_text(ag_loader *loader, const char *text) {
    return ag_names_store(loader->memory, &loader->names, text);
}
uint32_t ag_store_json(ag_loader *loader, const cJSON *value); /* 0 if the value is NULL */
static inline uint32_t ag_add_name(ag_loader *loader, uint32_t space, const char *name, uint32_t id) {
    return ag_names_add(loader->memory, &loader->names, space, name, id);
}
/* The id of an event or a tag, which its first use declares. `table` holds each id's offset into the strings. */
uint32_t ag_intern_name(ag_loader *loader, uint32_t space, ag_array *table, const char *name);
/* Reads `description`, `meta` and `allow`. The caller sets the name. */
ag_metadata ag_read_metadata(ag_loader *loader, const ag_fields *fields, uint32_t place);
ag_code_set ag_allowed_by(const ag_fields *fields);
static inline void ag_add_index(ag_loader *loader, uint32_t index) { AG_PUSH(loader->memory, &loader->indices, index); }

/* Adds a cell that no variable has to the instance, and returns it. */
static inline uint16_t ag_add_cell(ag_loader *loader) {
    ag_add_first_values(loader, 1);
    return (uint16_t)(loader->first_values.count - 1);
}

/* The last step of a load that had no error. It is in pack.c. */
ag_graph *ag_pack(ag_loader *loader);

#endif
