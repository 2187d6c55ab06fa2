/* The state of an instance, as records that hold all that decides how it plays on, and nothing else: none of the fast
 * path's notes and no stale byte. The saved form and the packed form are two ways to write them down.
 *
 * A record that comes from outside is *sound* if some graph could have it, and *fits* if this one can. Only a record
 * that is sound and fits may be put into an instance. */
#ifndef AG_STATE_RECORDS_H
#define AG_STATE_RECORDS_H

#include "graph/instance.h"

/* All of a playback's flags but AG_PLAYBACK_DROPPED. */
enum { AG_RECORDED_FLAGS = 2 * AG_PLAYBACK_UNSTARTED - 1 };

/* What belongs to the instance as a whole. */
typedef struct ag_instance_record {
    uint32_t next_playback, seed, variant_number;
    ag_variant_fade fade;
} ag_instance_record;

/* Fields that a variable's type does not have are 0. */
typedef struct ag_variable_record {
    ag_cell value;  /* of a bool or a trigger: 0 or 1 */
    ag_cell target; /* what a float was last set to */
    double left;    /* seconds for which a trigger still waits */
} ag_variable_record;

typedef struct ag_request_record {
    uint32_t flags; /* AG_REQUEST values; if it is 0, so is the rest */
    uint32_t choice;
    float fade;
    float offset, speed; /* both 0 without AG_REQUEST_TIMED */
} ag_request_record;

typedef struct ag_playback_record {
    double position, played;
    ag_opacity_timer timer;
    float weight, speed;
    uint32_t id;
    uint32_t choice; /* with no variant */
    uint32_t flags;  /* within AG_RECORDED_FLAGS */
    uint32_t window_count;
    const uint32_t *windows; /* the open ones, of the graph's `windows` */
} ag_playback_record;

typedef struct ag_layer_record {
    ag_request_record request;
    double elapsed, duration, waited;
    uint32_t entries, interruptible, smooth, current, count;
    uint32_t dropped_count; /* so many playbacks follow the others, of which only `id` and the windows count */
    ag_playback_record playbacks[AG_MAX_PLAYBACKS];
} ag_layer_record;

/* records.c. A layer's record points into the instance for its windows. */
ag_instance_record ag_record_instance(const ag_instance *instance);
ag_variable_record ag_record_variable(const ag_instance *instance, ag_variable id);
void ag_record_layer(const ag_instance *instance, ag_layer id, ag_layer_record *record);

/* Put the instance's record first, since the layers take their variant from it. The next update takes the full path. */
void ag_put_instance(ag_instance *instance, const ag_instance_record *record);
void ag_put_variable(ag_instance *instance, ag_variable id, const ag_variable_record *record);
void ag_put_layer(ag_instance *instance, ag_layer id, const ag_layer_record *record);
/* Appends a dropped playback that has no windows yet. The layer must have room. */
void ag_put_dropped_playback(ag_instance *instance, ag_layer id, uint32_t playback_id);

/* validate.c. The first three look at no id. */
bool ag_is_sound_variant_fade(const ag_variant_fade *fade);
bool ag_is_sound_variable(uint32_t type, const ag_variable_record *record);
bool ag_is_sound_layer(const ag_layer_record *record);
/* Whether the fade is among different variants of the graph, none of which is the instance's own. */
bool ag_instance_fits(const ag_graph *graph, const ag_instance_record *record);
bool ag_variable_fits(const ag_variable_def *variable, const ag_variable_record *record);
bool ag_layer_fits(const ag_graph *graph, ag_layer id, uint32_t variant_number, const ag_layer_record *record);
/* Whether the game can ask for this choice. */
bool ag_can_be_requested(const ag_graph *graph, uint32_t choice);
/* Whether a playback with these windows open could have one more. */
bool ag_can_open(const ag_graph *graph, const uint32_t *open, uint32_t count, uint32_t window);
/* Makes a playback of one of the layer's choices fit, and returns whether that changed it. */
bool ag_fit_playback(const ag_graph *graph, uint32_t variant_number, bool is_current, ag_playback_record *playback);

#endif
