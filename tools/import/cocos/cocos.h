/* Cocos Creator's animation graphs. docs/cocos.md says what becomes of each part. */
#ifndef IMPORT_COCOS_COCOS_H
#define IMPORT_COCOS_COCOS_H

#include "../machine/machine.h"

typedef struct cocos_entry {
    const cJSON *json;
    bool is_open;                  /* it is being read, so to meet it again is a cycle */
    const machine_node *listed_by; /* of a state: the sub-graph that was given `node` for it */
    machine_node *node;
    double latest_exit_time; /* of a state: among its transitions so far, or negative for none */
} cocos_entry;

/* One JSON list of objects, which refer to each other by their places in it. */
typedef struct cocos_file {
    import_job *job;
    import_source *source;
    cocos_entry *entries;
    uint32_t count;
} cocos_file;

/* `json` is NULL for one that is absent or null. `entry` is NULL for one that is written in place. */
typedef struct cocos_object {
    cocos_file *file;
    const cJSON *json;
    cocos_entry *entry;
} cocos_object;

typedef struct cocos_reader {
    machine *machine;
    import_job *job;
    import_source *input;
    bool is_old; /* it follows the rules of 3.7 and earlier */
    ag_names keys;
    ag_array substitutes; /* of const char *: uuids */
    ag_array documents;   /* of const cJSON *: the .meta files and clips that have been read */
} cocos_reader;

enum { KEY_OF_SUBSTITUTE, KEY_OF_DOCUMENT };

/* objects.c. A field of the wrong type is an error, and then counts as absent. */
cocos_object first_object(import_job *job, import_source *source);
place place_of_object(cocos_object object);
/* Of its name, where it has one. */
origin origin_of_object(cocos_object object, const char *what);
/* Without "cc.animation.". */
const char *type_of(cocos_object object);
bool is_a(cocos_object object, const char *type);
bool refuse_type(cocos_object object, const char *wanted);
/* The object that a value is, or refers to. */
cocos_object object_in(cocos_object owner, const cJSON *value);
cocos_object object_at(cocos_object owner, const char *key);
const cJSON *first_at(cocos_object owner, const char *key);
double number_in(cocos_object owner, const char *key, double fallback);
bool flag_in(cocos_object owner, const char *key, bool fallback);
const char *text_in(cocos_object owner, const char *key);
/* A whole number below `count`; 0 if it is absent, or after an error. */
unsigned choice_in(cocos_object owner, const char *key, unsigned count);
/* Of the asset that the field refers to; empty if it is null. */
const char *uuid_in(cocos_object owner, const char *key);
/* Reports a cycle, and returns false, if the object is being read already. */
bool enter_object(cocos_object object);
void leave_object(cocos_object object);
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a name
#define FOR_VALUES(item, owner, key) \
    for (const cJSON *item = first_at(owner, key); (item) && !(owner).file->job->failed; (item) = (item)->next)
// NOLINTEND(bugprone-macro-parentheses)

/* assets.c */
/* The first object of another file, whose mistakes are then errors. Its `json` is NULL if there is no such file. */
cocos_object open_asset(cocos_reader *reader, const char *uuid);
/* Without a word about its mistakes; NULL if it is no JSON. */
const cJSON *peek_json(cocos_reader *reader, const char *path);
/* For the layer that is being read. `stand_in` is its name if its own is not to be found. */
machine_clip *use_cocos_clip(cocos_reader *reader, const char *uuid, origin user, const char *stand_in);

/* motions.c */
machine_motion *read_cocos_motion(cocos_reader *reader, cocos_object motion, const machine_node *state);

/* blends.c. The state has its motion already, so that its summary counts each clip once. */
void keep_blend_rules(machine *it, const machine_node *state, machine_motion *motion);

/* states.c */
void read_state_machine(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node);
/* An event binding names a method of a script. */
void keep_binding(const machine *it, cocos_object owner, const char *key, const char *what, cJSON **meta);

/* Any leaves every state but an empty one, which has a priority. */
static inline bool is_left_by_any(const machine_node *node) { return node->kind == AG_NODE_PLAIN && !node->priority; }
/* The time of such a state falls below 0, where a graph counts the cycles played in either direction. */
static inline bool plays_backwards(const machine_node *node) {
    return node->clips.longest > 0 && node->speed < 0 && !node->multiplier;
}

/* transitions.c. The machine's states have their nodes. */
void read_cocos_transitions(cocos_reader *reader, machine_layer *layer, cocos_object object, machine_node *node);

/* rules.c */
void keep_cocos_rules(const cocos_reader *reader, machine_layer *layer);

/* fades.c */
void warn_of_interrupted_fades(const machine *it, const machine_layer *layer);

/* conditions.c. Returns false, having said why, if it cannot be carried over. */
bool read_cocos_condition(machine *it, cocos_object condition, machine_transition *transition);

#endif
