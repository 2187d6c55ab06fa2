/* Clips, with their events and sync markers. A phase is a time as a fraction of the clip's duration. */
#ifndef AG_GRAPH_CLIPS_H
#define AG_GRAPH_CLIPS_H

#include "graph/sprites.h"

/* An event or a sync marker of a clip. */
typedef struct ag_clip_event {
    double phase;
    double end;         /* of a window: above `phase`, and above 1 if it wraps round */
    uint32_t name;      /* an event's ag_event_name; for a marker, a number that all markers of its name share */
    uint32_t place;     /* the byte of the file at which its time stands */
    uint32_t end_place; /* the same for a window's end */
    uint32_t text;      /* an offset into `strings`; 0 for none */
    float value;
    bool is_window;
    bool may_wrap; /* the file has the clip as a loop */
    bool on_frame; /* it was given by a sprite's frame, so its phase is known before the clip's duration is */
} ag_clip_event;

typedef struct ag_clip_def {
    ag_flipbook flipbook;
    double duration; /* seconds; 0 for a pose */
    ag_span events;  /* of `clip_events`, in the order of the file */
    ag_span markers; /* of `clip_events`, in order of time */
    ag_metadata metadata;
    ag_root_parts root; /* its own `root`, laid over the graph's */
    bool loop;
    bool spins; /* it turns a joint right round; only a rig sets this */
    bool used;  /* a motion, a variant or a layer's reference names it, or the graph has a slot */
    /* As a variant's replacement it keeps the details that it gives itself, and takes the others from the original. */
    bool gives_loop, gives_events, gives_markers;
} ag_clip_def;

#endif
