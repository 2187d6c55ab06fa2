/* Opens a file that a command reads: a graph, or a scenario together with its graph. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "common/command_line.h"
#include "common/scenario/scenario.h"
#include "file_kind.h"
#include "graph_cache.h"

typedef enum input_use {
    INPUT_TO_RUN,     /* expectations are not read */
    INPUT_TO_TEST,    /* a file of no known kind is read as a scenario, and not as a graph */
    INPUT_TO_VIEW,    /* the graph is searched for warnings */
    INPUT_TO_VALIDATE /* it is searched too, and the file may also be a model or an engine's state machine */
} input_use;

/* REPORT_OF_FILE has a failure to read the file, and all about a scenario and any graph inside it. */
enum { REPORT_OF_GRAPH, REPORT_OF_FILE, REPORT_COUNT };

typedef struct input {
    const char *path;
    const char *graph_path; /* the file that holds the graph: `path`, unless a scenario names another */
    exit_status status;     /* unless it is STATUS_FINE, only the reports may be used */
    ag_report *reports[REPORT_COUNT];
    const ag_graph *graph;      /* NULL for a model, an engine's file and a file that is passed over */
    const ag_rig *rig;          /* that of `graph`: the cached one, or `own_rig` */
    ag_rig *own_rig;            /* for a scenario that names its root joint; otherwise NULL */
    bool has_root_joint;        /* `rig` gives root motion */
    const cached_graph *cached; /* the graph with its text, even if it has errors; or NULL */
    bool is_scenario, is_model, is_passed_over;
    bool is_engine_file; /* from Unity or Cocos. It is left to `validate` to check its `bytes` */
    scenario scenario;
    source_file source;   /* of a scenario */
    ag_document document; /* of a scenario, whose steps point into it */
    ag_text bytes;
    const graph_cache *cache; /* the one that holds `cached` */
} input;

/* Whether the bytes are those of an engine's state machine, whatever the file is called. */
typedef bool engine_file_test(const char *bytes, size_t size);

typedef struct input_options {
    input_use use;
    graph_cache *cache;       /* has the load options, and keeps the graph. One that is there already gives no report */
    bool may_pass_over;       /* the file was found in a folder, so it may be another tool's JSON */
    bool is_in_linked_folder; /* the search reached it through a link */
    engine_file_test *is_engine_file; /* or NULL, to go by the extension alone */
} input_options;

/* Close the input whatever its status. */
input input_open(const char *path, const input_options *options);
void input_close(input *file);
/* Reads other bytes for an open scenario, and takes them over. They may differ from its own only in their steps, since
 * the result borrows its graph. Close the result first, or let input_replace put it in the scenario's place. */
input input_with_new_steps(const input *file, ag_text bytes);
void input_replace(input *file, const input *with_new_steps);
/* Writes the diagnostics to standard error. */
void input_write_diagnostics(const input *file);

/* Opens a command's only file, and calls `perform` with it unless it has errors, which are then written. `root_joint`
 * is as in a graph_cache. */
exit_status with_input(const command_line *line, input_use use, const char *root_joint,
                       exit_status (*perform)(const command_line *line, const input *file));

#endif
