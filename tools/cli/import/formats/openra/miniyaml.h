/* OpenRA's MiniYaml: lines of `key: value`, indented into a tree, and how such trees merge and inherit. */
#ifndef IMPORT_OPENRA_MINIYAML_H
#define IMPORT_OPENRA_MINIYAML_H

#include "import/formats/spans.h"

enum { DEEPEST_YAML = 32 };

/* Nodes do not change once they are made, so trees share them. */
typedef struct yaml {
    const char *key;
    const char *value; /* NULL if it is empty */
    place at, value_at;
    const struct yaml *block; /* the node that it was written under; NULL at the top */
    const struct yaml *const *children;
    uint32_t count;
    uint32_t weight;  /* the steps that handling it costs */
    bool names_files; /* its file gives sprite files by `Filename`, and not by a sequence's value */
} yaml;

/* What the keys of a file tell. */
typedef struct yaml_signs {
    bool has_fields; /* of a sequence */
    bool is_new, names_files;
    unsigned first_indent; /* the spaces before the first indented line; 0 if it has a tab */
} yaml_signs;

/* The fields that a clip is made from, ending in NULL. */
extern const char *const field_names[];
bool is_field_name(span key);

yaml_signs read_signs(const import_source *source);
/* A node whose children are the file's units. NULL after an error. */
const yaml *parse_yaml(import_job *job, import_source *source, yaml_signs signs);

const yaml *child_of(const yaml *node, const char *key);

/* The units of all files, merged. */
typedef struct unit_list {
    import_job *job;
    const yaml *root;
    ag_names by_name;
} unit_list;

unit_list merge_files(import_job *job, const yaml *const *files, uint32_t count, bool later_wins);
const yaml *find_unit(const unit_list *units, const char *name);
/* With its `Inherits` and removals carried out, at every depth. NULL after an error. */
const yaml *resolve_unit(const unit_list *units, const yaml *unit);

#endif
