/* The output of `run --json`. Scripts rely on it: keys may be added, but none may change. */
#ifndef CLI_RUNNING_JSON_LINES_H
#define CLI_RUNNING_JSON_LINES_H

#include "pose_printer.h"

void write_json_update(const player *it, const poser *pose);

/* The keys that --explain adds: to the update, and to each layer. */
void add_json_trace(ag_text *json, const player *it);
void add_json_candidates(ag_text *json, const player *it, ag_layer layer);
/* The member `name: value`, as the instance has it now. */
void add_json_variable(ag_text *json, const player *it, ag_variable variable);

#endif
