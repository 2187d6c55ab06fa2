/* Reads the records of a saved state, and checks that they are sound. Their ids are left for restore.c to find. */
#ifndef AG_STATE_READ_H
#define AG_STATE_READ_H

#include "state/bytes.h"
#include "state/names.h"
#include "state/records.h"

/* In place of a variant number there is a name, which is "" for no variant. */
typedef struct ag_saved_instance {
    ag_instance_record record;
    const char *variant, *fading_variants[AG_MAX_FADING_VARIANTS];
} ag_saved_instance;

typedef struct ag_saved_variable {
    const char *name;
    uint32_t type;
    ag_variable_record record;
} ag_saved_variable;

/* Items that have been checked, and are read again when they are needed. */
typedef struct ag_saved_list {
    ag_state_reader items;
    uint32_t count;
} ag_saved_list;

typedef struct ag_saved_open_window {
    uint32_t playback_index, playback_id;
    ag_saved_window window;
} ag_saved_open_window;

typedef struct ag_saved_playback {
    ag_saved_choice choice;
    uint32_t index; /* as its windows give it */
    bool will_jump;
} ag_saved_playback;

typedef struct ag_saved_layer {
    const char *name;
    ag_layer_record record; /* without windows and dropped playbacks */
    ag_saved_choice requested;
    ag_saved_playback playbacks[AG_MAX_PLAYBACKS]; /* one for each of the record's */
    ag_saved_list last_options, windows;
} ag_saved_layer;

bool ag_is_saved_character(const void *state, size_t size);
/* Checks the whole state. On success the reader is at the start of its body. Otherwise `why` says what is wrong. */
ag_status ag_open_state(ag_state_reader *reader, const void *state, size_t size, const char **why);
ag_saved_instance ag_read_saved_instance(ag_state_reader *reader);
ag_saved_variable ag_read_saved_variable(ag_state_reader *reader);
void ag_read_saved_layer(ag_state_reader *reader, ag_saved_layer *layer);
/* The items of a layer's two lists. */
ag_saved_choice ag_read_saved_choice(ag_state_reader *reader);
ag_saved_open_window ag_read_saved_window(ag_state_reader *reader);

/* restore.c. Gives the report of a state that is refused, unless `report` is NULL. */
void ag_report_refusal(const ag_graph *graph, const char *why, ag_report **report);

#endif
