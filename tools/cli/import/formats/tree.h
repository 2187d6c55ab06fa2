/* Builds cJSON trees in a job's memory, which cJSON's own functions cannot use. Keys and strings are copied. */
#ifndef IMPORT_TREE_H
#define IMPORT_TREE_H

#include "job.h"

cJSON *new_object(import_job *job);
cJSON *new_list(import_job *job);
cJSON *new_number(import_job *job, double number);
cJSON *new_text(import_job *job, const char *text);
cJSON *new_bool(import_job *job, bool truth);
/* A number only if it reads back as the same text, so that a colour such as 001122 stays a string. */
cJSON *new_number_or_text(import_job *job, const char *text);
/* A deep copy. Of repeated keys, only the first is copied. */
cJSON *new_copy(import_job *job, const cJSON *value);

/* Ties a value that was built here to the part of the engine's file that it stands for. The default is NULL. */
cJSON *with_origin(cJSON *value, const origin *of);
const origin *origin_of(const cJSON *value);

static inline bool is_zero(const double pair[2]) { return pair[0] == 0 && pair[1] == 0; }
/* Rounds a computed number to the digits that a float can tell apart, so that 0.1 + 0.2 is written as 0.3. */
double rounded(double number);

/* Adds a value to an object, or to a list if `key` is NULL. Returns the value. */
cJSON *put(cJSON *container, const char *key, cJSON *value);
/* These add a new value, in the memory of the container's job. */
cJSON *put_object(cJSON *container, const char *key);
cJSON *put_list(cJSON *container, const char *key);
cJSON *put_text(cJSON *container, const char *key, const char *text);
void put_bool(cJSON *container, const char *key, bool truth);
void put_pair(cJSON *container, const char *key, const double pair[2]);
void put_number(cJSON *container, const char *key, double number);
/* Uses the fewest digits that give the same float. */
void put_float(cJSON *container, const char *key, double number);
/* Adds a list or an object only if it is not empty. */
void put_if_filled(cJSON *container, const char *key, cJSON *value);
/* The object under `key`, which is added if it is not there. */
cJSON *ensure_object(cJSON *object, const char *key);
/* Adds the transition from `entry` to the first node, so that the order of a graph's keys does not decide its start. */
void put_entry(cJSON *graph);

/* Returns NULL if `object` is NULL, is not an object, or lacks the key. */
static inline cJSON *member_of(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* Only a value that was parsed from the source has a place. */
static inline place place_of(import_source *source, const cJSON *value) {
    return (place){source, ag_json_key_offset(value)};
}

#endif
