/* What every importer works with: the inputs, memory, a bound on the work, and diagnostics. */
#ifndef IMPORT_JOB_H
#define IMPORT_JOB_H

#include "import.h"

#include "base/names.h"
#include "escape.h"

typedef struct import_source {
    import_job *job;
    const char *path;
    const char *text; /* as UTF-8 with a NUL; offsets count in this. Empty for a glTF model */
    size_t size;      /* of `text`, in bytes */
    cJSON *json;      /* with its repeated keys; NULL if the text is not JSON */
    bool is_text;     /* if not, `text` is only what could be decoded, and may hold any bytes */
    bool is_model;
    const ag_model *model; /* NULL unless it is a model without errors */
    ag_reporter reporter, remarks;
    ag_reporter decoding; /* says why it is not text or not JSON. It is shown only if no format takes the file */
} import_source;

/* A place for a diagnostic. The offset is in bytes of the source's `text`, or AG_NOWHERE for the whole file. */
typedef struct place {
    import_source *source;
    uint32_t offset;
} place;

/* A part of an engine's file: where it is, and how messages name it. */
typedef struct origin {
    place at;
    const char *what; /* such as "layer 'Arms', state 'Aim'" */
} origin;

/* A map from strings to pointers. Start with it zeroed. */
typedef struct job_map {
    ag_names keys;
    ag_array values; /* of void *, in the order in which the keys were added */
} job_map;

/* A model with its report. Neither is in the job's memory. */
typedef struct job_model {
    ag_model *model;
    ag_report *report;
} job_model;

/* An importer need neither check an allocation nor free it. If memory runs out, the job jumps to `on_out_of_memory`,
 * and all of its memory is freed when it ends. */
struct import_job {
    import_options options;
    import_result result;
    ag_memory memory;
    ag_memory fallible_memory; /* returns NULL and does not jump, for code that holds a resource */
    ag_quota quota;
    escape_route *on_out_of_memory;
    const char *first_path;  /* the file that `fatal_report` names */
    ag_report *fatal_report; /* says that memory ran out, or is NULL */
    ag_array models;         /* of job_model */
    struct block *blocks;    /* all that is allocated */
    ag_array sources;        /* of import_source * */
    job_map warnings;        /* held back until the end, so that repeats can be counted */
    ag_names errors;         /* those that were given, so that each is given once */
    size_t spent;            /* in steps; see job_spend */
    bool is_remarking;       /* warnings now go to the result's `remarks` */
    bool failed, exhausted;  /* there was an error; all steps are spent */
};

#define JOB_NEW(job, type, count) ((type *)job_allocate(job, sizeof(type) * (count)))
#define JOB_PUSH(job, array, type) (*AG_APPEND(&(job)->memory, array, type, 1))

/* Called after the jump. Frees all that the job holds, and leaves a result that says why. */
void job_give_up(import_job *job);

/* The memory is zeroed. */
void *job_allocate(import_job *job, size_t size);
char *job_copy(import_job *job, const char *text, size_t size);
char *job_strdup(import_job *job, const char *text);
char *job_printf(import_job *job, const char *format, ...) AG_PRINTF(2, 3);
char *job_vprintf(import_job *job, const char *format, va_list arguments) AG_PRINTF(2, 0);

/* Returns where the key's value is kept, which is NULL for a new key. The slot moves when another key is added. */
void **map_slot(import_job *job, job_map *map, const char *key);
/* Returns NULL if the key is absent. */
void *map_find(const job_map *map, const char *key);

static inline import_source *job_source(const import_job *job, uint32_t index) {
    return AG_ITEMS(job->sources, import_source *)[index];
}
static inline import_job *job_at(place at) { return at.source->job; }
static inline place whole_of(import_source *source) { return (place){source, AG_NOWHERE}; }

/* Reads a file that an input names, with the options' `peek`. */
bool job_peek(import_job *job, const char *path, size_t most, ag_text *contents);
/* The path of an asset in the project of `input`, or NULL. */
const char *find_asset_path(const import_source *input, const char *id);

/* References, inheritance and counts let a small file ask for any amount of work, so such work is counted in steps. One
 * step is about one frame or one key. Past the limit this reports an error, and returns false from then on. */
bool job_spend(place at, uint64_t steps);
/* Whether work that nobody asked for may go on. It stops when half of the steps or of the memory are used. */
bool job_has_room_to_spare(const import_job *job);
/* The cost of building a motion or an event; of a state, a transition or a warning; and of a layer. */
enum { STEPS_OF_A_VALUE = 4, STEPS_OF_A_PART = 16, STEPS_OF_A_LAYER = 64 };
/* How much one step buys of comparing, of walking along a list, and of copying or searching text. */
enum { COMPARISONS_IN_A_STEP = 16, LINKS_IN_A_STEP = 64, COPIED_BYTES_IN_A_STEP = 16, SEARCHED_BYTES_IN_A_STEP = 256 };

/* Reports an error, after which the source's job gives no graph. Returns false. */
bool refuse(ag_code code, place at, const char *format, ...) AG_PRINTF(3, 4);
/* Takes back all errors, unless the steps are spent. It follows optional work that began with no error. */
void forget_errors(import_job *job);
/* Warns of what is lost or changed. Of the warnings with the same format and topic, only the first is shown, with a
 * count of the rest. If the topic is NULL, the place is the topic. */
void warn_at(ag_code code, place at, const char *topic, const char *format, ...) AG_PRINTF(4, 5);
#define warn_lost(...) warn_at(AG_CODE_NOT_IMPORTED, __VA_ARGS__)
#define warn_changed(...) warn_at(AG_CODE_ADJUSTED, __VA_ARGS__)
/* Adds a report for each source to the result. */
void finish_reports(import_job *job);

#endif
