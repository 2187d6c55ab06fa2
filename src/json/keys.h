/* Checks an object against a table of its keys: their names, types, ranges and words. */
#ifndef AG_JSON_KEYS_H
#define AG_JSON_KEYS_H

#include "base/hints.h"
#include "json/json.h"

enum {
    AG_JSON_BOOL = cJSON_True | cJSON_False,
    AG_JSON_NUMBER = cJSON_Number,
    AG_JSON_TEXT = cJSON_String,
    AG_JSON_LIST = cJSON_Array,
    AG_JSON_OBJECT = cJSON_Object,
    AG_JSON_ANYTHING = AG_JSON_BOOL | AG_JSON_NUMBER | AG_JSON_TEXT | AG_JSON_LIST | AG_JSON_OBJECT | cJSON_NULL,
};

/* Every range lies within what a 32-bit float holds. */
typedef enum ag_range {
    AG_ANY_NUMBER,
    AG_NOT_NEGATIVE,
    AG_POSITIVE,
    AG_NOT_ZERO,
    AG_BELOW_ONE,     /* [0, 1) */
    AG_FRACTION,      /* [0, 1] */
    AG_WHOLE,         /* a 32-bit int */
    AG_COUNTING,      /* a whole number, 0 or more */
    AG_COUNT_OF_SOME, /* a whole number, 1 or more */
    AG_UNSIGNED,      /* an unsigned 32-bit int */
} ag_range;

/* A key, and the form that its value must have. Without a name it is only a form, as for the items of a list. `items`,
 * `members`, `tables` and `length` are only for `animgraph schema`: the code that loads a value checks its contents. */
typedef struct ag_key {
    const char *name;
    const char *help;
    const char *const *words;             /* the texts that it may be, ending in NULL; NULL for any text */
    const char *fallback;                 /* as JSON, if leaving the key out is the same as giving one fixed value */
    const struct ag_key *items;           /* of a list */
    const struct ag_key *members;         /* of an object whose keys are the user's names */
    const struct ag_key_table *tables[3]; /* of any other object, which follows one of them */
    int types;
    ag_range range; /* if it is a number */
    uint8_t length; /* of a list; 0 for any */
    bool required;
} ag_key;

/* Keys that people often write in an object that does not have them. Give `meant`, `cure` or both. */
typedef struct ag_mistaken_key {
    const char *names; /* with '|' between them */
    const char *meant; /* the table's key for the same purpose. It then counts as given, to spare further errors */
    const char *cure;  /* what to do. Without it the message says to write `meant` */
} ag_mistaken_key;

typedef struct ag_key_table {
    const char *what; /* such as "a transition" */
    const ag_key *keys;
    size_t count;
    const ag_mistaken_key *mistakes; /* ending in one without names; or NULL */
} ag_key_table;

enum { AG_MOST_KEYS = 28 };

/* An object's values, indexed like the keys of its table. One that is absent, or was reported as wrong, is NULL. */
typedef struct ag_fields {
    const cJSON *object;
    const cJSON *values[AG_MOST_KEYS];
    uint32_t given; /* a bit for each key that is there, even if it is wrong or misspelt */
} ag_fields;

/* Checks each member, and reports the keys that are unknown or missing. Returns false if `value` is no object. */
bool ag_read_fields(ag_reporter *reporter, const cJSON *value, const ag_key_table *table, ag_fields *fields);
/* Checks one value as if it had this key. `what` names it in messages. */
bool ag_check_value(ag_reporter *reporter, const cJSON *value, const ag_key *key, const char *what);
bool ag_check_type(ag_reporter *reporter, const cJSON *value, int types, const char *what);
bool ag_check_number(ag_reporter *reporter, const cJSON *value, ag_range range, const char *what);
/* Reads a list of exactly `count` numbers. If it is NULL or wrong, this returns false and leaves `numbers` alone. */
bool ag_read_numbers(ag_reporter *reporter, const cJSON *list, ag_range range, double *numbers, unsigned count);
/* Hints for text where one of `types` should be, and for a list with too many numbers. */
ag_hint ag_text_hint(const cJSON *value, int types);
const char *ag_list_hint(const cJSON *list, uint32_t wanted);
void ag_report_missing(ag_reporter *reporter, const cJSON *object, const ag_key_table *table, unsigned key);

/* Whether a member of the object is among its values: one that is unknown or wrong is not. */
bool ag_is_accepted(const ag_fields *fields, const cJSON *member);
static inline bool ag_is_given(const ag_fields *fields, unsigned key) { return fields->given >> key & 1; }
static inline double ag_number_or(const cJSON *value, double fallback) {
    return value && cJSON_IsNumber(value) ? value->valuedouble : fallback;
}
static inline bool ag_bool_or(const cJSON *value, bool fallback) {
    return cJSON_IsBool(value) ? cJSON_IsTrue(value) : fallback;
}
/* The index of the value's text in `words`, which end in NULL. */
unsigned ag_word_or(const cJSON *value, const char *const *words, unsigned fallback);

/* These go through a value that is either one item or a list of them. */
static inline const cJSON *ag_first_of(const cJSON *value) { return cJSON_IsArray(value) ? value->child : value; }
static inline const cJSON *ag_next_of(const cJSON *value, const cJSON *item) {
    return item == value ? NULL : item->next;
}

#endif
