/* Makes the names in other tools' files valid and distinct. */
#ifndef IMPORT_NAMING_H
#define IMPORT_NAMING_H

#include "job.h"

typedef enum name_kind {
    NAME_OF_NODE,
    NAME_OF_VARIABLE,
    NAME_OF_OTHER, /* a sheet, a clip or a layer */
    NAME_OF_FILE   /* valid on every system */
} name_kind;

/* The names that are in use in one scope. Start with `{.kind = ...}`. */
typedef struct scope_namer {
    name_kind kind;
    ag_names names;
    ag_array counts; /* of unsigned: the last number that each repeated name was given */
} scope_namer;

/* Sets a name aside for the part that has exactly that name, so that no other name is changed into it. */
void reserve_name(import_job *job, scope_namer *namer, const char *wanted);
/* Returns `wanted`, or a name like it. `*reason` says why it differs, or is NULL. `reason` itself may be NULL. */
const char *take_name(import_job *job, scope_namer *namer, const char *wanted, const char **reason);

/* The name of a file, without its folders. A backslash counts as a slash. */
const char *file_name_of(const char *path);
/* The same, without its extension. */
char *stem_of(import_job *job, const char *path);

#endif
