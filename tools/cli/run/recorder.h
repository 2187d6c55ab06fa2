/* Plays steps, and writes them as a scenario that expects what came of them. The viewer's module has it too. */
#ifndef CLI_RUNNING_RECORDER_H
#define CLI_RUNNING_RECORDER_H

#include "common/player.h"

/* Adds the key `steps` to an open object. With `splits`, each update that has events becomes a step of its own, so that
 * a failure points to the moment. */
void add_recorded_steps(ag_text *json, const ag_graph *graph, const scenario *script, bool splits);
/* Lays out the whole recording for its file. It is empty if that would be too large to be read. */
ag_text finish_recording(const ag_text *json);

/* record_step.c: plays the step that the player has begun, and adds it with its expectations. */
void add_recorded_step(ag_text *json, player *it);

#endif
