/* From the bytes of foreign files to graphs as JSON trees. Printing and writing are left to the caller. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "json/json.h"

#include <animgraph/pose.h>

typedef struct frame_count {
    const char *file;
    uint32_t count;
} frame_count;

typedef enum import_era { ERA_BY_CONTENT, ERA_OLD, ERA_NEW } import_era;

/* Zeroed options mean the defaults. */
typedef struct import_options {
    /* Appends at least the first `most` bytes of a file that an input names, or returns false. If it is NULL, there
     * are no such files. */
    bool (*peek)(const char *path, size_t most, ag_text *contents);
    /* Whether an input comes from a pipe, so that its paths lead from the current folder. May be NULL. */
    bool (*is_piped)(const char *path);
    /* The path of the asset with this id in the project that `input` belongs to, or NULL. May be NULL. */
    const char *(*find_asset)(const char *input, const char *id, void *project);
    void *project;
    bool has_project_folder; /* which the user has named */
    /* If not NULL, state machines are searched for warnings too, with its `allow` and `check_budget`. */
    const ag_load_options *validation;
    ag_allocator allocator;
    uint32_t sheet_size[2]; /* of an image that does not tell */
    double frames_per_second;
    const char *unit, *tileset;
    const frame_count *frame_counts;
    size_t frame_count_count;
    import_era era;
} import_options;

typedef struct imported_graph {
    const char *name; /* fit for a file, and unlike the others' even where letter case does not count */
    cJSON *root;
    ag_array paths;        /* of cJSON *: the texts that are paths. They lead from the current folder */
    const ag_model *model; /* the one that it names, or NULL */
    bool has_logic;        /* which may deserve warnings, as the original does */
} imported_graph;

typedef struct import_result {
    ag_array graphs;    /* of imported_graph; none after an error */
    ag_array reports;   /* of ag_report *, one for each file that was read */
    ag_array files;     /* of const char *: the inputs, and the files that they led to */
    bool is_collection; /* the format makes a graph of each file or unit, even if this input has only one */
    bool has_several;   /* and this input has more, even if they were left out */
} import_result;

typedef struct import_job import_job;

/* A job owns all that it gives. NULL if memory runs out; if it does so later, the result says it. */
import_job *import_start(const import_options *options);
/* The path must outlive the job. */
void import_add(import_job *job, const char *path, const char *bytes, size_t size);
const import_result *import_run(import_job *job);
void import_free(import_job *job);

/* The first signs of a file, without spaces and whatever its encoding. */
typedef struct file_start {
    char text[48];
} file_start;
file_start start_of(const char *bytes, size_t size);
/* "a Unity controller" or "a Cocos animation graph", by how the bytes start; or NULL. */
const char *state_machine_kind(const char *bytes, size_t size);
/* Appends the id that a .meta file of Unity or Cocos gives its asset. Unity's is within the first 256 bytes. */
void add_asset_id(ag_text *id, const char *bytes, size_t size);

#endif
