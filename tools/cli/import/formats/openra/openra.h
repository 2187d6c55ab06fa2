/* Imports OpenRA's sequence files. They are in MiniYaml: lines of `key: value`, indented into a tree, which can inherit
 * from other trees. At the top are units, below them sequences, and below those fields. */
#ifndef IMPORT_OPENRA_OPENRA_H
#define IMPORT_OPENRA_OPENRA_H

#include "import/formats/spans.h"
#include "import/formats/sprite_graph.h"

enum { MOST_YAML_DEPTH = 32 };

/* A line with the lines below it. Nodes do not change once they are made, so trees can share them. */
typedef struct yaml {
    const char *key;
    const char *value; /* NULL if it is empty */
    place at, value_at;
    const struct yaml *block; /* the node that it was written under; NULL at the top */
    const struct yaml *const *children;
    uint32_t count;
    uint32_t steps;   /* what it costs to copy this line; see job_spend */
    bool names_files; /* its file gives sprite files by `Filename`, and not by a sequence's value */
} yaml;

/* What the lines of a file show about its style. */
typedef struct yaml_style {
    bool has_fields; /* some key is a field of a sequence */
    bool is_new, names_files;
    unsigned first_indent; /* the spaces before the first indented line; 0 if it has a tab */
} yaml_style;

/* miniyaml.c. The fields that a clip is made from, ending in NULL. */
extern const char *const field_names[];
bool is_field_name(text_span key);

yaml_style read_style(const import_source *source);
/* Returns a node whose children are the file's units, or NULL after an error. */
const yaml *parse_yaml(import_source *source, yaml_style style);

const yaml *child_of(const yaml *node, const char *key);

/* merge.c. The units of all files, merged. */
typedef struct unit_list {
    import_job *job;
    const yaml *root;
    ag_names by_name;
} unit_list;

unit_list merge_files(import_job *job, const yaml *const *files, uint32_t count, bool later_wins);
const yaml *find_unit(const unit_list *units, const char *name);
/* Returns the unit with its `Inherits` and removals carried out at every depth, or NULL after an error. */
const yaml *resolve_unit(const unit_list *units, const yaml *unit);

/* fields.c. The fields of a sequence, or of one part of a `Combine`. Those that are never taken end up in `meta`. */
typedef struct fields {
    import_job *job;
    const yaml *owner;
    ag_array nodes; /* of const yaml *; NULL where one was taken */
    bool is_wrong;  /* an error was reported */
} fields;

/* Gathers the owner's fields, and those of `defaults` that it lacks. `defaults` may be NULL. */
fields gather_fields(import_job *job, const yaml *owner, const yaml *defaults);
/* These return NULL if there is no such field. Taking a field removes it. */
const yaml *peek_field(const fields *all, const char *key);
const yaml *take_field(fields *all, const char *key);
/* Reports that a field's value must be `expected`. Returns false. */
bool refuse_field(fields *all, ag_code code, const yaml *field, const char *expected);

/* The same as take_field, but reports a field that has fields of its own. */
const yaml *take_leaf(fields *all, const char *key);
/* A field that is absent or empty gives the fallback, or false. */
int32_t take_int(fields *all, const char *key, int32_t least, int32_t fallback);
bool take_flag(fields *all, const char *key);
/* Reads x and y. A field that also has a depth is not removed, so that it is kept in `meta`. */
void take_offset(fields *all, double offset[2]);

/* Warns of each field that is left, and returns them as an object. */
cJSON *keep_leftovers(const fields *all);

/* One unit while its graph is built. */
typedef struct unit_builder {
    sprite_graph graph;
    const yaml *unit, *defaults;
    bool is_new;
    bool has_tileset; /* some sequence has a file for the tileset of --tileset */
} unit_builder;

/* sequence.c. Returns false if the sequence gives no clip. */
bool add_sequence(unit_builder *unit, const yaml *sequence);

#endif
