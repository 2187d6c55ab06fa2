/* Reads the records of a saved state, and checks that an instance could have written them. */
#ifndef AG_STATE_READ_H
#define AG_STATE_READ_H

#include "graph/instance.h"

/* Once `damaged` is set, it reads only zeros and empty names, so callers need to check only at the end. */
typedef struct ag_state_reader {
    const uint8_t *at, *end;
    uint32_t version;
    bool damaged;
} ag_state_reader;

typedef struct ag_saved_variable {
    const char *name;
    uint32_t type;
    double value;
    double target; /* what a number was last set to; for a trigger, the seconds that it has left */
} ag_saved_variable;

typedef struct ag_saved_layer {
    const char *name, *requested;
    double elapsed, duration;
    float requested_fade;
    uint8_t request, interruptible, smooth, current, count;
    const char *paths[AG_MAX_PLAYBACKS];
    ag_playback playbacks[AG_MAX_PLAYBACKS];
    ag_opacity_timer opacity_timers[AG_MAX_PLAYBACKS];
} ag_saved_layer;

/* Checks the whole state. On success the reader is at the start of its body. Otherwise `why` says what is wrong. */
ag_status ag_open_state(ag_state_reader *reader, const void *state, size_t size, const char **why);
uint32_t ag_read_count(ag_state_reader *reader);
ag_saved_variable ag_read_saved_variable(ag_state_reader *reader);
void ag_read_saved_layer(ag_state_reader *reader, ag_saved_layer *layer);

#endif
