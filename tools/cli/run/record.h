/* Makes the text of a scenario file that expects what a graph does in some steps. */
#ifndef CLI_RUN_RECORD_H
#define CLI_RUN_RECORD_H

#include "common/input/source.h"
#include "common/scenario/scenario.h"

typedef struct recording {
    const ag_graph *graph;
    /* The recording names the file at `graph_path` if that is a graph's. Otherwise it holds a copy of `source`. */
    const char *graph_path;
    const source_file *source;
    const scenario *script;
    const char *target;    /* the path that it will be written to */
    double tolerance;      /* of its expectations; 0 for the default */
    bool splits;           /* each update that has events becomes a step of its own */
    bool with_tags;        /* it expects the current nodes' tags too */
    const char *last_keys; /* NULL, or the JSON of further keys for the last step's first expectation */
} recording;

/* The result is empty if it would be too large to read back. */
ag_text make_recording(const recording *wanted);

#endif
