/* Clips, with their events and sync markers. A phase is a time as a fraction of the clip's duration. */
#ifndef AG_GRAPH_CLIPS_H
#define AG_GRAPH_CLIPS_H

#include "graph/sprites.h"

/* An event or a sync marker of a clip. */
typedef struct ag_clip_event {
    double phase;
    uint32_t name;  /* an event's ag_event_name; for a marker, a number that all markers of its name share */
    uint32_t place; /* the byte of the file at which its time stands */
    float value;
    bool on_frame; /* it was given by a sprite's frame, so its phase is known before the clip's duration is */
} ag_clip_event;

typedef struct ag_clip_def {
    ag_flipbook flipbook;
    double duration; /* seconds; 0 for a pose */
    ag_span events;  /* of `clip_events`, in the order of the file */
    ag_span markers; /* of `clip_events`, in order of time */
    ag_metadata metadata;
    bool loop;
    bool used; /* a motion or a layer's reference names it */
} ag_clip_def;

#endif
