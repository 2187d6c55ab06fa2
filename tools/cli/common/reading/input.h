/* A file that a command reads: a graph, or a scenario together with its graph. */
#ifndef CLI_READING_INPUT_H
#define CLI_READING_INPUT_H

#include "file_kind.h"
#include "graph_cache.h"
#include "import/formats/import.h"
#include "scenario.h"

typedef enum input_use {
    INPUT_TO_RUN,     /* expectations are not read */
    INPUT_TO_TEST,    /* a file that is of neither kind is read as a scenario */
    INPUT_TO_VIEW,    /* the graph is searched for warnings */
    INPUT_TO_VALIDATE /* likewise; and the file may be a model or another engine's */
} input_use;

/* The diagnostics of a graph that stands in a scenario are in the scenario's report. */
enum { REPORT_OF_GRAPH, REPORT_OF_SCENARIO, REPORT_COUNT };

typedef struct input {
    const char *path;
    const char *graph_path; /* of the file that holds the graph: `path`, unless a scenario names another */
    exit_status status;     /* unless it is fine, only the reports may be used */
    ag_report *reports[REPORT_COUNT];
    const ag_graph *graph;
    const cached_graph *cached; /* the graph with its text, even if it has errors; or NULL */
    bool is_scenario;
    bool is_model;                 /* which only `validate` takes. It has no graph either */
    import_job *import;            /* of an engine's own file, which only `validate` takes; or NULL */
    const import_result *imported; /* it has the reports */
    bool is_passed_over;           /* then it is fine, but has no graph */
    scenario scenario;
    source_file source; /* of a scenario */
    ag_document document;
    ag_text bytes;
    graph_cache own_cache;
} input;

typedef struct input_options {
    input_use use;
    graph_cache *cache;       /* holds the graph and the load options. A graph that is there already gives no report */
    bool may_pass_over;       /* JSON that is neither a graph nor a scenario */
    bool is_in_linked_folder; /* a search came to it through a link */
    const import_options *importing; /* NULL unless it is to validate */
} input_options;

/* The input is to be closed whatever its status. */
input input_open(const char *path, input_use use);
input input_open_with(const char *path, const input_options *options);
void input_close(input *file);
/* NULL past the last. */
const ag_report *input_imported_report(const input *file, uint32_t index);

/* Writes the diagnostics: to `stream`, or to standard error if a file could not be read. */
void input_write_diagnostics(const input *file, FILE *stream);

/* Loads the graph that a scenario names or holds. */
void load_graph_of_scenario(input *file, graph_cache *graphs, ag_reporter *reporter, const cJSON *graph);

#endif
