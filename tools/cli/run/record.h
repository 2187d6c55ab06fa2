/* `run --record`: a scenario that expects what happens today. */
#ifndef CLI_RUNNING_RECORD_H
#define CLI_RUNNING_RECORD_H

#include "common/command_line.h"
#include "common/reading/input.h"

extern const option record_option;

/* Plays the script, which is the file's own or one step for its graph, and writes where the option says. */
exit_status record(const command_line *line, const input *file, const scenario *script);

#endif
