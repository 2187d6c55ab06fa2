/* A file named on the command line: a graph, or a scenario together with its graph. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "console.h"
#include "scenario.h"

typedef enum input_use {
    INPUT_TO_RUN,     /* either kind; expectations are not read */
    INPUT_TO_TEST,    /* a scenario */
    INPUT_TO_VALIDATE /* either kind */
} input_use;

enum { REPORT_OF_GRAPH, REPORT_OF_SCENARIO, REPORT_COUNT };

typedef struct input {
    const char *path;
    const char *graph_path; /* of the file that holds the graph: `path`, unless a scenario names another */
    exit_status status;     /* unless it is fine, only the reports may be used */
    ag_report *reports[REPORT_COUNT];
    ag_graph *graph;
    bool is_scenario;
    scenario scenario;
    ag_document document;
    ag_text bytes;
} input;

/* The input is to be closed whatever its status. */
input input_open(const char *path, input_use use);
void input_close(input *file);

bool input_has_diagnostics(const input *file);
/* Writes the diagnostics as lines: to `stream`, or to standard error if a file could not be read. */
void input_write_diagnostics(const input *file, FILE *stream);

#endif
