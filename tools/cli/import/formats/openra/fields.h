/* The fields of a sequence, or of one part of a `Combine`. Those that nobody takes end up in `meta`. */
#ifndef IMPORT_OPENRA_FIELDS_H
#define IMPORT_OPENRA_FIELDS_H

#include "miniyaml.h"

typedef struct fields {
    import_job *job;
    const yaml *owner;
    ag_array nodes; /* of const yaml *; NULL where one was taken */
    bool is_wrong;  /* an error was reported */
} fields;

/* The owner's own, and those of `defaults` (which may be NULL) that it lacks. */
fields gather_fields(import_job *job, const yaml *owner, const yaml *defaults);
/* These give NULL if there is no such field. */
const yaml *peek_field(const fields *all, const char *key);
const yaml *take_field(fields *all, const char *key);
/* Reports an error in a field's value. Returns false. */
bool refuse_field(fields *all, ag_code code, const yaml *field, const char *wanted);

/* A field that is absent or empty gives the fallback, or false. */
int32_t take_whole(fields *all, const char *key, int32_t least, int32_t fallback);
bool take_flag(fields *all, const char *key);
/* Of uint32_t; empty if there is none. */
ag_array take_frame_list(fields *all);
/* Leaves a field that has a depth beside its x and y. */
void take_offset(fields *all, double offset[2]);

/* Reports each field that is left. Returns them as an object, or NULL if there are none. */
cJSON *keep_the_rest(const fields *all);

#endif
