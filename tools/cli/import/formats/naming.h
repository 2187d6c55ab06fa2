/* Makes foreign names valid and distinct. */
#ifndef IMPORT_NAMING_H
#define IMPORT_NAMING_H

#include "job.h"

typedef enum name_kind {
    NAME_OF_NODE,
    NAME_OF_VARIABLE,
    NAME_OF_OTHER, /* a sheet, a clip or a layer */
    NAME_OF_FILE   /* on any system */
} name_kind;

/* Start with `{.kind = ...}`. */
typedef struct namer {
    name_kind kind;
    ag_names names;
    ag_array counts;
} namer;

/* Keeps a name for who asks for exactly that, so that no other is changed into it. */
void reserve_name(import_job *job, namer *it, const char *wanted);
/* `wanted`, or something like it. If it differs, `*reason` says why; otherwise it is NULL. */
const char *take_name(import_job *job, namer *it, const char *wanted, const char **reason);

/* The name of a file, without its folders. A backslash counts as a slash. */
const char *file_name_of(const char *path);
/* The same, without its extension. */
char *stem_of(import_job *job, const char *path);

#endif
