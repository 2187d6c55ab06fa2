/* Building JSON in a job's memory. Keys and texts are copied. */
#ifndef IMPORT_TREE_H
#define IMPORT_TREE_H

#include "job.h"

cJSON *new_object(import_job *job);
cJSON *new_list(import_job *job);
cJSON *new_number(import_job *job, double number);
cJSON *new_pair(import_job *job, double first, double second);
cJSON *new_text(import_job *job, const char *text);
cJSON *new_bool(import_job *job, bool truth);
/* Of repeated keys, the first is copied. */
cJSON *new_copy(import_job *job, const cJSON *value);

/* What a value that was built here stands for, or NULL. */
cJSON *with_origin(cJSON *value, const origin *of);
const origin *origin_of(const cJSON *value);

static inline bool is_zero(const double pair[2]) { return pair[0] == 0 && pair[1] == 0; }
/* Rounds what was worked out to the digits that a float can tell apart. */
double tidy_number(double number);
/* With the fewest digits that give the same float. */
void put_float(import_job *job, cJSON *container, const char *key, double number);

/* `key` is NULL for a list. Returns the value. */
cJSON *put(import_job *job, cJSON *container, const char *key, cJSON *value);
void put_number(import_job *job, cJSON *container, const char *key, double number);
/* The object under `key`, which is added if it is not there. */
cJSON *part_of(import_job *job, cJSON *object, const char *key);
/* Gives a graph without transitions the one from `entry` to its first node, so that the order of its keys does not
 * decide where it starts. */
void put_entry(import_job *job, cJSON *graph);

/* NULL if `object` is NULL, no object, or without the key. */
static inline cJSON *member_of(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* Only for a value that was read from the source. */
static inline place place_of(import_source *source, const cJSON *value) {
    return (place){source, ag_json_key_offset(value)};
}

#endif
