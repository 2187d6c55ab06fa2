/* The importers' interface: from the bytes of other tools' files to graphs as JSON trees. The caller opens, prints and
 * writes all files. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "json/json.h"

#include <animgraph/pose.h>

/* From --frame-count: how many frames one of OpenRA's sprite files has. */
typedef struct frame_count {
    const char *file;
    uint32_t count;
} frame_count;

/* From --era: whether to follow the old or the new rules of OpenRA or Cocos. */
typedef enum import_era { ERA_BY_CONTENT, ERA_OLD, ERA_NEW } import_era;

/* Apart from the first three functions, which are required, zeroed options mean the defaults. */
typedef struct import_options {
    /* Appends at least the first `most` bytes of a file that an input names, or returns false. */
    bool (*peek)(const char *path, size_t most, ag_text *contents);
    /* Loads a model and its buffers, and adds their paths to `read`, each with its NUL. */
    ag_model *(*load_model)(const char *path, const ag_text *bytes, ag_text *read, ag_report **report);
    /* The path of the asset with this id in the project that `input` belongs to, or NULL. It must outlive the job. */
    const char *(*find_asset)(const char *input, const char *id, void *project);
    /* The path of the asset with this index in that project, or NULL past the last. May be NULL. */
    const char *(*list_asset)(const char *input, uint32_t index, void *project);
    /* Whether an input comes from a pipe, so that its paths lead from the current folder. May be NULL. */
    bool (*is_piped)(const char *path);
    void *project;
    bool has_project_folder; /* whether --project was given */
    bool is_for_folder;      /* there is room for several graphs */
    /* Set by `validate`. State machines then get the loader's warnings too, by its `allow` and `check_budget`. */
    const ag_load_options *validation;
    ag_allocator allocator;
    uint32_t sheet_size[2]; /* in pixels, for an image whose size cannot be read */
    double frames_per_second;
    const char *unit, *tileset;
    const frame_count *frame_counts;
    size_t frame_count_count;
    import_era era;
} import_options;

typedef struct imported_graph {
    const char *name; /* valid as a file's name, and unique even if letter case is ignored */
    cJSON *root;
    ag_array paths;        /* of cJSON *: the strings that are paths, relative to the current folder */
    const ag_model *model; /* the one that it names, or NULL */
    bool is_state_machine; /* if so, it may load with warnings, which the original deserves too */
} imported_graph;

typedef struct import_result {
    ag_array graphs;    /* of imported_graph; none after an error */
    ag_array reports;   /* of ag_report *, one for each file that was read */
    ag_array remarks;   /* of ag_report *: warnings about what was added unasked, which --strict lets pass */
    ag_array files;     /* of const char *: the inputs, and the files that they led to */
    bool is_collection; /* the format makes a graph of each file or unit, even if there is only one */
    bool has_several;   /* there is more than one file or unit, counting those that were left out */
} import_result;

typedef struct import_job import_job;

/* The job owns the result. Returns NULL if memory runs out; if that happens later, the result has a report of it. */
import_job *import_start(const import_options *options);
/* The path must outlive the job. */
void import_add(import_job *job, const char *path, const char *bytes, size_t size);
const import_result *import_run(import_job *job);
void import_free(import_job *job);

/* Whether the bytes start as a Unity controller or a Cocos animation graph does. */
bool starts_like_state_machine(const char *bytes, size_t size);

#endif
