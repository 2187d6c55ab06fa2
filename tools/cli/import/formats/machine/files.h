/* An engine's files, and how they are related. A *base* holds a state machine. An *override* only replaces the clips of
 * a base or of another override: it is Unity's override controller, or Cocos's variant. */
#ifndef IMPORT_MACHINE_FILES_H
#define IMPORT_MACHINE_FILES_H

#include "import/formats/formats.h"
#include "machine.h"

enum { MOST_CHAINED_OVERRIDES = 32 };

typedef struct machine_file {
    import_source *source;
    const char *id;   /* the engine's, from its .meta file; "" if it has none */
    const char *path; /* where the project has that id, or NULL */
    bool is_input, is_override;
    bool is_open;   /* its chain is being followed, so to meet it again is a cycle */
    bool is_broken; /* it or its chain has an error */
    bool is_read;   /* a graph was made from `source` */

    const char *parent_id; /* of the file that it overrides; NULL if the base is in this same file */
    place parent_at;
    job_map replacements; /* of clip_reference *, by the ids of the clips that they replace */

    struct machine_file *parent;
    struct machine_file *base; /* at the end of its chain, which may be itself; NULL if the chain is broken */
    uint32_t depth;            /* the number of overrides in its chain, counting itself */
    ag_array overrides;        /* of a base: the machine_file * of each override that leads to it */
} machine_file;

typedef struct machine_engine {
    const import_format *format;
    const char *override_ending;            /* of the name of an override's file */
    const char *no_parent, *missing_parent; /* the errors for an override that names no file, or a missing one */
    /* Returns the id in the file's .meta file, or "". */
    const char *(*read_id)(import_source *source);
    /* If the file is an override, this sets `is_override`, `parent_id`, `parent_at` and `replacements`. */
    void (*read_override)(machine_file *file);
    /* Fills in the machine from a base, and ends with a call of read_variants. */
    void (*read_base)(state_machine *machine, import_source *source);
} machine_engine;

/* files.c. Returns a file for each of the job's inputs. Each has its `base`, unless an error was reported. */
machine_file *relate_inputs(import_job *job, const machine_engine *engine);
/* Adds a replacement to an override, unless it has one for that clip already. */
void add_replacement(machine_file *override, const char *original_id, clip_reference replacement);

/* write.c. Adds a graph for each input to the job's result, or one for a base and its overrides if one is wanted. */
void import_machines(import_job *job, const machine_engine *engine);

/* variants.c. Returns the engine's clip for a reference. `stand_in` is its name if its own is not found. */
typedef machine_clip *clip_finder(void *reader, const clip_reference *reference, origin user, const char *stand_in);
/* Returns what the graph plays where the base names `original`. */
const clip_reference *reference_to_play(const state_machine *machine, const clip_reference *original);
/* Notes that the layer that is being read plays `clip` where the base names `original`. */
void note_use(state_machine *machine, const clip_reference *original, machine_clip *clip);
/* Finds the clips of the machine's variants. Call it once all layers are read. */
void read_variants(state_machine *machine, clip_finder *find_clip, void *reader);

#endif
