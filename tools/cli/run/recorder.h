/* Plays steps, and writes them as a scenario that expects what happened. The viewer's WebAssembly module uses it
 * too. */
#ifndef CLI_RUN_RECORDER_H
#define CLI_RUN_RECORDER_H

#include "common/scenario/player.h"

/* Adds the keys `seed` and `steps` to an open object. With `splits`, each update that has events becomes a step of its
 * own, so that a failure points to the right moment. */
void add_recorded_steps(ag_text *json, const ag_graph *graph, const scenario *script, bool splits);

typedef struct recording_detail {
    double tolerance; /* of the expectations; 0 for the default */
    bool splits;
    bool with_tags;        /* the current nodes' tags are expected too */
    const char *last_keys; /* NULL, or the JSON of further keys for the last step's first expectation */
} recording_detail;

void add_detailed_steps(ag_text *json, const ag_graph *graph, const scenario *script, const recording_detail *detail);
/* Lays out the whole recording for its file. The result is empty if it would be too large to read back. */
ag_text finish_recording(const ag_text *json);

#endif
