/* --set, --dt and --steps, which make a scenario of one step for a bare graph. */
#ifndef CLI_RUNNING_OPTIONS_H
#define CLI_RUNNING_OPTIONS_H

#include "common/command_line.h"
#include "common/reading/scenario.h"

extern const option set_option, dt_option, steps_option;

/* Both report a usage error, and return false, if the options do not do. */
bool read_run_options(const command_line *line, const ag_graph *graph, ag_arena *arena, step *into);
bool check_no_run_options(const command_line *line);

#endif
