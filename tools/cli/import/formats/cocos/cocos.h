/* Imports Cocos Creator's animation graphs. docs/cocos.md says what becomes of each part. */
#ifndef IMPORT_COCOS_COCOS_H
#define IMPORT_COCOS_COCOS_H

#include "import/formats/machine/build.h"

/* The start of the types of a graph's objects. */
#define TYPE_PREFIX "cc.animation."

/* An object in a file's list. */
typedef struct cocos_entry {
    const cJSON *json;
    bool is_open;                  /* it is being read, so to meet it again is a cycle */
    const machine_node *listed_by; /* of a state: the sub-graph that has `node` for it */
    machine_node *node;
    double latest_exit_time; /* of a state: among its transitions so far, or negative for none */
} cocos_entry;

/* A file is one JSON list of objects, which refer to each other by their indices. */
typedef struct cocos_file {
    import_source *source;
    cocos_entry *entries;
    uint32_t count;
} cocos_file;

/* `json` is NULL if the object is absent or null. `entry` is NULL if it is written in place, and not referred to. */
typedef struct cocos_object {
    cocos_file *file;
    const cJSON *json;
    cocos_entry *entry;
} cocos_object;

typedef struct cocos_reader {
    state_machine *machine;
    import_job *job;
    import_source *input;
    bool is_old;       /* it follows the rules of 3.7 and earlier */
    job_map documents; /* of ag_document *, by their paths: the .meta files and clips that have been read */
} cocos_reader;

/* objects.c. A field of the wrong type is reported, and then counts as absent. */
cocos_object first_object(import_source *source);
/* The place of the object's name, if it has one. */
place place_of_object(cocos_object object);
static inline origin origin_of_object(cocos_object object, const char *what) {
    return (origin){place_of_object(object), what};
}
/* Without TYPE_PREFIX. */
const char *type_of(cocos_object object);
bool is_a(cocos_object object, const char *type);
/* Reports that the object stands where something else is expected. Returns false. */
bool refuse_type(cocos_object object, const char *expected);
/* The object that a value is, or refers to. */
cocos_object object_in(cocos_object owner, const cJSON *value);
cocos_object object_at(cocos_object owner, const char *key);
const cJSON *first_at(cocos_object owner, const char *key);
double number_in(cocos_object owner, const char *key, double fallback);
bool flag_in(cocos_object owner, const char *key, bool fallback);
const char *text_in(cocos_object owner, const char *key);
/* Returns a whole number below `count`, or 0 if the field is absent or wrong. */
unsigned choice_in(cocos_object owner, const char *key, unsigned count);
/* A number that a variable may stand for. */
typedef struct bindable {
    const char *name; /* of the variable; if it is empty, `number` counts */
    double number;
} bindable;
/* The field is a plain number, or an object with a `variable` and a `value`. */
bindable bindable_in(cocos_object owner, const char *key, double fallback);
/* Returns the uuid of the asset that the field refers to, or "" if it is null. */
const char *uuid_in(cocos_object owner, const char *key);
/* Reports a cycle, and returns false, if the object is being read already. */
bool enter_object(cocos_object object);
void leave_object(cocos_object object);
/* An event binding names a method of a script, which can only be kept in `meta`. */
void keep_binding(cocos_object owner, const char *key, const char *what, cJSON *meta);
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a name
#define FOR_VALUES(item, owner, key) \
    for (const cJSON *item = first_at(owner, key); (item) && !(owner).file->source->job->failed; (item) = (item)->next)
// NOLINTEND(bugprone-macro-parentheses)

/* assets.c. Returns the first object of another file, whose mistakes are errors. Its `json` is NULL if it is absent. */
cocos_object open_asset(cocos_reader *reader, const char *uuid);
/* Reads a file without reporting its mistakes. Returns NULL if it is not JSON. */
const cJSON *peek_json(cocos_reader *reader, const char *path);
/* Returns a clip for the layer that is being read. `stand_in` is its name if its own is not found. */
machine_clip *use_cocos_clip(cocos_reader *reader, const char *uuid, origin user, const char *stand_in);
/* A clip_finder, for a cocos_reader. */
machine_clip *find_cocos_clip(void *reader, const clip_reference *reference, origin user, const char *stand_in);

/* motions.c. Gives a state its motion. */
void read_cocos_motion(cocos_reader *reader, machine_node *state, cocos_object motion);

/* states.c */
void read_state_machine(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node);

/* Cocos's Any leaves every state except an empty one. The import gives those a priority. */
static inline bool is_left_by_any(const machine_node *node) { return node->kind == AG_NODE_PLAIN && !node->priority; }
/* In Cocos the time of such a state falls below 0. A graph counts the cycles played in either direction. */
static inline bool plays_backwards(const machine_node *node) {
    return node->clips.longest > 0 && node->speed < 0 && !node->multiplier;
}

/* transitions.c. Call it once the state machine's states have their nodes. */
void read_cocos_transitions(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node);

/* rules.c. Call it once all of the layer's transitions are read. */
void apply_cocos_rules(const cocos_reader *reader, machine_layer *layer);

#endif
