/* Unity's Animator controllers. docs/unity.md says what becomes of each part. */
#ifndef IMPORT_UNITY_UNITY_H
#define IMPORT_UNITY_UNITY_H

#include "../machine/machine.h"
#include "../spans.h"

enum {
    CLASS_CLIP = 74,
    CLASS_CONTROLLER = 91,
    CLASS_SCRIPT = 114,
    CLASS_TREE = 206,
    CLASS_OVERRIDE = 221,
    CLASS_MASK = 319,
    CLASS_OLD_MASK = 1011,
    CLASS_STATE_TRANSITION = 1101,
    CLASS_STATE = 1102,
    CLASS_MACHINE = 1107,
    CLASS_TRANSITION = 1109,
};

typedef struct unity_file {
    import_job *job;
    import_source *source; /* NULL for clips and .meta files, whose mistakes only make them unusable */
    const char *path, *guid;
    ag_names ids;
    ag_array objects; /* of unity_object * */
    bool is_damaged;
} unity_file;

/* `json` is NULL for one that is absent. */
typedef struct unity_value {
    unity_file *file;
    const cJSON *json;
} unity_value;

typedef struct unity_object {
    unity_value fields;
    const char *class_name;
    place at;
    uint32_t class_id, size;
    bool is_generic_clip; /* it has curves, and they are not a humanoid's */
    bool is_open;         /* it is being read, so to meet it again is a cycle */
    /* Of a state or a state machine, in the layer that was read last: */
    const machine_layer *layer;
    machine_node *node;
    const machine_layer *replaced_in; /* a synced layer, which has `replacement` for its motion */
    unity_value replacement;
} unity_object;

typedef struct unity_asset {
    const char *path; /* NULL if the project lacks it */
    unity_file *file; /* NULL until it is read, or if it cannot be */
    unity_value meta;
    uint32_t meta_size;
    double frames_per_second;
    bool has_tried_file, has_tried_meta;
} unity_asset;

typedef struct unity_reader {
    machine *machine;
    import_job *job;
    import_source *input;
    ag_arena arena;
    ag_names guids, overridden;
    ag_array assets;    /* of unity_asset * */
    ag_array overrides; /* of unity_value: references to clips */
} unity_reader;

/* values.c. One of the wrong type is an error, and then counts as absent. */
unity_value field_of(unity_value map, const char *key);
/* The first of the two that is there. */
unity_value either_field(unity_value map, const char *key, const char *old_key);
place place_of_value(unity_value value);
const char *text_at(unity_value map, const char *key);
double number_at(unity_value map, const char *key, double fallback);
bool flag_at(unity_value map, const char *key);
/* A whole number below `count`; 0 if it is absent, or after an error. */
unsigned choice_at(unity_value map, const char *key, unsigned count);
unity_value first_item(unity_value list);
#define FOR_ITEMS(item, list)                                                              \
    for (unity_value item = first_item(list); (item).json && !(item).file->job->exhausted; \
         (item).json = (item).json->next)

/* files.c */
unity_file *read_unity_file(unity_reader *reader, import_source *source);
unity_asset *find_asset(unity_reader *reader, const char *guid);
unity_value meta_of(unity_reader *reader, unity_asset *asset);
bool is_null(unity_value reference);
/* The same for all references to one object. */
const char *key_of(unity_value reference);
/* NULL if the reference is null, or leads nowhere. */
unity_object *follow(unity_reader *reader, unity_value reference);
/* The same; and an object of another class is an error. */
unity_object *follow_to(unity_reader *reader, unity_value reference, uint32_t class_id);
/* Reports a cycle, and returns false, if the object is being read already. */
bool open_object(unity_value reference, unity_object *object);

/* clips.c. For the layer that is being read. `stand_in` is its name if its own is not to be found. */
machine_clip *use_clip(unity_reader *reader, unity_value reference, origin user, const char *stand_in);

/* fbx.c. 0 if the start of the file does not tell. */
double fbx_frames_per_second(span bytes);

/* motions.c */
machine_motion *read_motion(unity_reader *reader, unity_value reference, const machine_node *state);

/* masks.c */
void read_mask(unity_reader *reader, unity_value reference, machine_layer *layer);

/* scripts.c */
void keep_scripts(unity_reader *reader, unity_value references, machine_node *node);

/* states.c, transitions.c and timing.c */
typedef struct unity_layer {
    unity_reader *reader;
    machine_layer *layer;
    unity_value fields;
    bool is_synced;
    ag_array members; /* of unity_object *: its state machines and states, parents first */
} unity_layer;
void read_states(unity_layer *it, unity_value machine_reference);
/* NULL unless the reference leads to a state or a state machine of the layer. */
machine_node *node_of(const unity_layer *it, unity_value reference);
void read_transitions(unity_layer *it);
/* Reads one, but for its destination. */
void read_condition_and_timing(machine *it, unity_value fields, machine_transition *transition);

/* rules.c. What Unity does without being told, once all transitions are known. */
void keep_rules(machine *it, machine_layer *layer);
/* For each layer, once all are read. `leader` is the one that it is synced with, or NULL. */
void set_cycles(const machine *it, machine_layer *layer, const machine_layer *leader, bool affects_timing);

#endif
