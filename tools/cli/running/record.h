/* `run --record`: a scenario that expects what happens today. */
#ifndef CLI_RUNNING_RECORD_H
#define CLI_RUNNING_RECORD_H

#include "../command_line.h"
#include "../player.h"
#include "../reading/input.h"

extern const option record_option;

/* Plays the script, which is the file's own or one step for its graph, and writes where the option says. */
exit_status record(const command_line *line, const input *file, const scenario *script);
/* Plays the step that the player has begun, and adds it with its expectations. */
void add_recorded_step(ag_text *json, player *it);

#endif
