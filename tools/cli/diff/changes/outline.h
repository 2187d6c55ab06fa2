/* A graph file as a tree of parts, in which two ways of writing the same thing have the same shape. Short forms are
 * written out, keys that have their default are left out, and each name leads to the part that it names. The tree
 * follows the tables of load/format.h, so a new key of the format needs no code here. */
#ifndef DIFF_OUTLINE_H
#define DIFF_OUTLINE_H

#include "common/console.h"
#include "load/format.h"

#include <animgraph/debug.h>

typedef enum part_kind {
    PART_VALUE,  /* a number, a text or a bool; or what the format does not look into, such as `meta` */
    PART_OBJECT, /* its keys are those of a table */
    PART_MAP,    /* its keys are the user's names */
    PART_LIST
} part_kind;

typedef struct graph_part graph_part;

/* A stretch of a value's text. A path or a condition has one for each name in it. */
typedef struct text_piece {
    const char *text;   /* NULL if it does not count */
    graph_part *target; /* the part that the text names, or NULL */
    struct text_piece *next;
} text_piece;

struct graph_part {
    part_kind kind;
    const ag_key *form;        /* what the format says about it */
    const ag_key_table *table; /* of an object */
    const char *name;          /* its key; NULL in a list */
    graph_part *named_after;   /* the clip that its name stands for, in a variant */
    const cJSON *written;      /* as in the file */
    text_piece *pieces;        /* of a value */
    graph_part *parent, *first, *last, *next;
    uint32_t index, count;    /* its place among its siblings, and the number of its children */
    uint32_t serial;          /* unique in its outline */
    uint32_t offset;          /* in the graph's text */
    ag_transition transition; /* its id, if it is one */
    bool is_ordered;          /* the order of its children means something */
    bool is_implied;          /* a transition that the file does not list */
    bool is_old;

    /* Pairing fills in the rest. */
    graph_part *partner; /* the same part in the other graph, or NULL */
    uint32_t identity;   /* the same number for parts with the same contents */
    struct part_use *uses;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): `child` is a name
#define FOR_PARTS(child, container) for (graph_part *child = first_part(container); child; child = child->next)
static inline graph_part *first_part(const graph_part *container) { return container ? container->first : NULL; }

typedef struct graph_outline {
    const ag_graph *graph;
    ag_document document;
    graph_part *root;
    ag_names members;      /* of the maps: the name space is a map's serial, and the value is the member's */
    ag_array parts;        /* of graph_part *, by serial */
    ag_names transitions;  /* their ids: the name space is a transition's place */
    ag_names replacements; /* the clips that a variant plays in place of others */
    ag_names literal_ids;  /* from a JSON text to its index in `literals` */
    ag_array literals;     /* of ag_document */
    bool has_atlas, is_old;
} graph_outline;

/* `text` is what `graph` was loaded from, and must outlive the outline. */
void outline_graph(graph_outline *outline, const ag_graph *graph, const char *text, size_t size, bool is_old);
void outline_free(graph_outline *outline);

/* Both return NULL if the container is NULL or has no such child. The first is for objects, and the second for maps. */
graph_part *part_at(const graph_part *object, const char *key);
graph_part *part_named(const graph_outline *outline, const graph_part *map, const char *name);

static inline const char *key_name(const ag_key_table *table, unsigned key) { return table->keys[key].name; }
static inline const cJSON *written_at(const cJSON *object, const ag_key_table *table, unsigned key) {
    return cJSON_GetObjectItemCaseSensitive(object, key_name(table, key));
}
static inline bool is_key(const graph_part *part, const ag_key_table *table, unsigned key) {
    return part->form == &table->keys[key];
}
static inline bool is_node(const graph_part *part) {
    return part->table == &ag_plain_keys || part->table == &ag_sub_graph_keys;
}
static inline bool is_transition(const graph_part *part) { return part->table == &ag_transition_keys; }
/* Whether it is the root, a layer or a sub-graph. */
static inline bool is_scope(const graph_part *part) {
    return part->table == &ag_root_keys || part->table == &ag_layer_keys || part->table == &ag_sub_graph_keys;
}
/* The layer or the root that holds the part, or that it is. */
const graph_part *layer_of(const graph_part *part);

/* ---- values.c ---- */

/* Half a list of changes would mislead, so the command ends if memory runs out. */
void exit_if_out_of_memory(void);
/* Returns zeroed memory from the lasting arena. */
void *take_or_exit(size_t size);
#define NEW_ITEMS(type, count) ((type *)take_or_exit(sizeof(type) * (count)))
/* Moves the text into the lasting arena. */
const char *lasting_copy(ag_text *text);

/* These three make a value that the file does not have. It lasts as long as the outline. */
const cJSON *json_number_of(double number);
const cJSON *json_text_of(const char *text);
const cJSON *literal(graph_outline *outline, const char *json);
/* Returns JSON that is the same for equal values, however their numbers are spelt and their keys ordered. */
const char *canonical_text(const cJSON *value);

/* ---- defaults.c ---- */

void note_inheritance(graph_outline *outline);
/* What leaving a key out of this object stands for, or NULL if no value does. */
const cJSON *default_of(graph_outline *outline, const graph_part *object, const ag_key *key);
/* Whether it means something to give the key an empty list or object. */
bool may_be_empty(const graph_outline *outline, const graph_part *object, const ag_key *key);

/* ---- references.c ---- */

/* Splits the values that hold names into pieces, and finds what each names. */
void link_references(graph_outline *outline);

#endif
