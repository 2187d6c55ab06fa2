/* What every format works with: the inputs, memory, a bound on the work, and diagnostics. */
#ifndef IMPORT_JOB_H
#define IMPORT_JOB_H

#include "import.h"

#include "base/names.h"

#include <setjmp.h>

typedef struct import_source {
    const char *path, *bytes;
    size_t size;
    const char *text; /* as UTF-8, ending in a NUL: what places count in. NULL if the bytes are no text */
    size_t text_size;
    cJSON *json;   /* with its repeated keys; NULL if the text is no JSON object */
    cJSON *list;   /* likewise, if it is a JSON list */
    bool is_model; /* then it has none of the above */
    ag_reporter reporter;
} import_source;

typedef struct place {
    import_source *source;
    uint32_t offset;
} place;

/* A part of an engine's file, and what the engine calls it. */
typedef struct origin {
    place at;
    const char *what; /* such as "layer 'Arms', state 'Aim'" */
} origin;

struct import_job {
    import_options options;
    import_result result;
    ag_memory memory;          /* jumps to `escape` rather than fail. What is not released goes with the job */
    ag_memory fallible_memory; /* the same without the jump, for code that has a file open */
    ag_quota quota;
    jmp_buf escape;
    const char *first_path;
    ag_report *last_word; /* why the job gave up, or NULL */
    ag_model *model;      /* of the first source that is one. Neither is in the job's memory */
    ag_report *model_report;
    struct block *blocks;
    ag_array sources; /* of import_source * */
    ag_array losses;
    ag_names topics;
    size_t spent;
    bool failed, exhausted;
};

#define JOB_NEW(job, type, count) ((type *)job_take(job, sizeof(type) * (count)))
#define JOB_PUSH(job, array, type) (*AG_APPEND(&(job)->memory, array, type, 1))

/* After the jump: frees all that the job holds, and leaves a result that says why. */
void job_give_up(import_job *job);

/* Zeroed. */
void *job_take(import_job *job, size_t size);
char *job_copy(import_job *job, const char *text, size_t size);
char *job_printf(import_job *job, const char *format, ...) AG_PRINTF(2, 3);
char *job_vprintf(import_job *job, const char *format, va_list arguments) AG_PRINTF(2, 0);

static inline import_source *job_source(const import_job *job, uint32_t index) {
    return AG_ITEMS(job->sources, import_source *)[index];
}
static inline place whole_of(import_source *source) { return (place){source, AG_NOWHERE}; }

/* Reads a file that an input names, with the options' `peek`. */
bool job_peek(import_job *job, const char *path, size_t most, ag_text *contents);
/* The path of an asset in the project of `input`, or NULL. */
const char *job_find_asset(import_job *job, const import_source *input, const char *id);
/* Pays for work that the inputs' size does not bound, in steps of about one frame or one key. Once they are used up
 * it reports that, and returns false from then on. */
bool job_spend(import_job *job, place at, uint64_t steps);

/* Reports an error, after which the job gives no graph. Returns false. */
bool refuse(import_job *job, ag_code code, place at, const char *format, ...) AG_PRINTF(4, 5);
/* Warn of what is lost or changed. Of the warnings with one format and one topic the first is shown, with a count of
 * the rest. A NULL topic stands for the place. */
void leave_out(import_job *job, place at, const char *topic, const char *format, ...) AG_PRINTF(4, 5);
void adjust(import_job *job, place at, const char *topic, const char *format, ...) AG_PRINTF(4, 5);
void finish_reports(import_job *job);

#endif
