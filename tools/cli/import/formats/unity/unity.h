/* Imports Unity's Animator controllers. docs/unity.md says what becomes of each part. */
#ifndef IMPORT_UNITY_UNITY_H
#define IMPORT_UNITY_UNITY_H

#include "import/formats/machine/build.h"
#include "import/formats/spans.h"

/* Unity's class ids, as in the header "--- !u!74 &7400000". */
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

/* The `type` of a reference to a part of a model, and the `fileID` of the clip in an .anim file. */
enum { REFERENCE_INTO_MODEL = 3, ID_OF_ANIM_CLIP = 7400000 };

typedef struct unity_file {
    import_job *job;
    import_source *source; /* NULL for clips and .meta files, whose mistakes make them unusable but are not errors */
    const char *guid;
    job_map objects; /* of unity_object *, by their ids */
    bool is_damaged;
} unity_file;

/* A value in a file. `json` is NULL if the value is absent. */
typedef struct unity_value {
    unity_file *file;
    const cJSON *json;
} unity_value;

typedef struct unity_object {
    unity_value fields;
    const char *class_name;
    place at;
    uint32_t class_id, size; /* `size` is in bytes of text */
    bool is_generic_clip;    /* it has curves, and they are not a humanoid's */
    bool has_muscles;        /* it is a humanoid's clip */
    bool is_open;            /* it is being read, so to meet it again is a cycle */
    /* A state or a state machine has these for the layer that read it last, since synced layers share their objects. */
    const machine_layer *layer;
    machine_node *node;
    const machine_layer *replaced_in; /* the synced layer in which `replacement` is its motion */
    unity_value replacement;
} unity_object;

/* A file of the project. */
typedef struct unity_asset {
    const char *path; /* NULL if the project lacks it */
    unity_file *file; /* NULL until it is read, or if it cannot be */
    unity_value meta; /* its `file` is NULL until it is read */
    uint32_t meta_size;
    const char *root_node;    /* of a generic rig, or empty; it is set with `meta` */
    double frames_per_second; /* of a model: 0 until it is read, and negative if the file does not tell */
    bool has_tried_file;
} unity_asset;

typedef struct unity_reader {
    state_machine *machine;
    import_job *job;
    import_source *input;
    ag_arena arena; /* for the YAML trees */
    job_map assets; /* of unity_asset *, by their guids */
} unity_reader;

/* yaml.c. One YAML document as a cJSON tree whose values know their places. Every scalar is a string. */
typedef struct yaml_result {
    const cJSON *root;   /* NULL if the document is empty, or has a problem */
    const char *problem; /* NULL, or the message of an error with this code and offset */
    ag_code code;
    uint32_t offset;
} yaml_result;
/* `start` is the text's offset in its file. The lists and maps under the keys in `unread`, as in "a|b", are skipped. */
yaml_result parse_document(import_job *job, ag_arena *arena, text_span text, uint32_t start, const char *unread);

/* objects.c. A field of the wrong type is reported, and then counts as absent. */
unity_value field_of(unity_value map, const char *key);
/* Returns the first of the two fields that is present. */
unity_value either_field(unity_value map, const char *key, const char *old_key);
place place_of_value(unity_value value);
const char *text_at(unity_value map, const char *key);
double number_at(unity_value map, const char *key, double fallback);
bool flag_at(unity_value map, const char *key);
/* Returns a whole number below `count`, or 0 if the field is absent or wrong. */
unsigned choice_at(unity_value map, const char *key, unsigned count);
unity_value first_item(unity_value list);
#define FOR_ITEMS(item, list)                                                              \
    for (unity_value item = first_item(list); (item).json && !(item).file->job->exhausted; \
         (item).json = (item).json->next)

unity_file *read_unity_file(unity_reader *reader, import_source *source);
unity_asset *find_asset(unity_reader *reader, const char *guid);
/* Returns the contents of the asset's .meta file. */
unity_value meta_of(unity_reader *reader, unity_asset *asset);
bool is_null(unity_value reference);
/* Returns a string that is the same for all references to one object. */
const char *reference_key(unity_value reference);
/* NULL if the reference is null, or leads nowhere. */
unity_object *follow(unity_reader *reader, unity_value reference);
/* The same, but an object of another class is an error. */
unity_object *follow_to(unity_reader *reader, unity_value reference, uint32_t class_id);
/* Reports a cycle, and returns false, if the object is being read already. */
bool open_object(unity_value reference, unity_object *object);

/* clips.c. Returns a clip for the layer that is being read. `stand_in` is its name if its own is not found. */
machine_clip *use_clip(unity_reader *reader, unity_value reference, origin user, const char *stand_in);

clip_reference reference_to_clip(unity_value value);
/* A clip_finder, for a unity_reader. */
machine_clip *find_unity_clip(void *reader, const clip_reference *reference, origin user, const char *stand_in);

/* motions.c. `depth` is the number of blend trees above the motion. */
machine_motion *read_motion(unity_reader *reader, machine_node *state, unity_value reference, uint32_t depth);

/* masks.c */
void read_mask(unity_reader *reader, unity_value reference, machine_layer *layer);

/* states.c */
typedef struct unity_layer {
    unity_reader *reader;
    machine_layer *layer;
    unity_value fields;
    const struct unity_layer *leader; /* the layer that this one is synced with, or NULL */
    ag_array members;                 /* of unity_object *: its state machines and states, parents first */
} unity_layer;
void read_states(unity_layer *layer);
/* NULL unless the reference leads to a state or a state machine of the layer. */
machine_node *node_of(const unity_layer *layer, unity_value reference);

/* transitions.c */
void read_transitions(unity_layer *layer);

/* rules.c. Call it once all of the layer's transitions are read. */
void apply_unity_rules(machine_layer *layer);
/* Call it for each layer once all are read. */
void set_cycles(const unity_layer *own);

#endif
