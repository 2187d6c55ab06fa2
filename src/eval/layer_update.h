/* The working state of one layer on the full path. A variable called `update` is always one of these, and so stands for
 * one layer. All times are seconds from the update's start. */
#ifndef AG_EVAL_LAYER_UPDATE_H
#define AG_EVAL_LAYER_UPDATE_H

#include "eval/active_playback.h"
#include "eval/samples.h"

/* What the fast path's notes say of a layer, before an update. */
typedef enum ag_outlook {
    AG_OUTLOOK_UNKNOWN,   /* they are void, or the game has changed something */
    AG_OUTLOOK_EVENTFUL,  /* they know which conditions hold, but time may bring something */
    AG_OUTLOOK_FADE_ENDS, /* nothing happens but that its fade ends, which only drops playbacks */
    AG_OUTLOOK_QUIET      /* nothing happens */
} ag_outlook;

struct ag_layer_update {
    const ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
    ag_result_ends *ends;     /* of the instance's results so far, in all its layers. They start at `ends[-1]` */
    ag_layer_instance *layer; /* until the update ends, use this struct's `playbacks` and not the layer's own */
    uint32_t index;           /* of the layer */
    ag_outlook outlook; /* AG_OUTLOOK_UNKNOWN between updates. While it is quiet, the full path leaves the layer out */

    double dt;
    double now;              /* this instant */
    double instant_end;      /* the last time that still counts as this instant */
    double next_instant;     /* or AG_NEVER */
    double next_exit_time;   /* when the transitions must be scanned again, or AG_NEVER */
    double next_window_edge; /* the same, for conditions that read windows */
    double steady_since;     /* when a node was last entered, a fade ended, or an earlier layer changed a call */
    double wait_time;        /* the time up to which `waited` has counted */
    double waited;           /* seconds for which the current node had been current by then */
    double fade_time;        /* the time up to which the layer's `elapsed` has counted */
    double opacity_time;     /* the time up to which the opacity timers have counted */
    /* An `everyLoop` transition holds only at the instants when the current playback passes its exit times. Those up to
     * this many played cycles have had their turn. */
    double scanned_until;

    uint32_t transitions_taken, scans; /* so far in this update; both have a limit */
    /* A bit for each candidate whose condition may hold, by its transition's id modulo 32. A condition that has failed
     * goes on failing until a call has a new result, since triggers only go away and cannot be negated. */
    uint32_t may_hold;
    uint32_t entered_count; /* of the output's `entered` */
    bool has_deferred;   /* a transition holds, but waits for a later instant since its destination was just entered */
    bool has_overflowed; /* it has reached a limit, and takes no more transitions in this update */
    uint8_t unserved_request; /* the AG_REQUEST flags of a request to play that has not been served, or 0 */

    /* For the output's observer: whether the layer has changed node without a fade since the last interval ended, and
     * what it played before. */
    bool has_cut;
    ag_played_clip cut_from;

    ag_sampling plan[AG_MAX_PLAYBACKS];             /* the fast path's, from ag_look_ahead */
    ag_active_playback playbacks[AG_MAX_PLAYBACKS]; /* the layer's `count` and `current` apply to these */
};

AG_INLINE ag_active_playback *ag_current_playback(ag_layer_update *update) {
    AG_ASSERT(update->layer->current < update->layer->count);
    return &update->playbacks[update->layer->current];
}

AG_INLINE const ag_node_def *ag_node_of(const ag_layer_update *update, const ag_active_playback *active) {
    return &ag_graph_nodes(update->graph)[active->choice->node];
}

AG_INLINE bool ag_is_update_end(const ag_layer_update *update, double time) {
    return time >= update->dt - AG_SAME_INSTANT_SECONDS;
}

/* The last time that counts as the instant at `time`. The update's last instant reaches further than the others. */
AG_INLINE double ag_end_of_instant(const ag_layer_update *update, double time) {
    return ag_is_update_end(update, time) ? update->dt + AG_LATE_END_SECONDS : time + AG_SAME_INSTANT_SECONDS;
}

AG_INLINE void ag_move_to_instant(ag_layer_update *update, double time) {
    update->now = ag_is_update_end(update, time) && time > 0 ? update->dt : time;
    update->instant_end = ag_end_of_instant(update, time);
    update->entered_count = 0;
}

/* Seconds that the layer's fade has run by this instant. */
AG_INLINE double ag_fade_elapsed(const ag_layer_update *update) {
    return update->layer->elapsed + (update->now - update->fade_time);
}

/* AG_NEVER if there is no fade. */
AG_INLINE double ag_fade_end(const ag_layer_update *update) {
    const ag_layer_instance *layer = update->layer;
    return layer->duration > 0 ? update->fade_time + (layer->duration - layer->elapsed) : AG_NEVER;
}

AG_INLINE bool ag_events_are_full(const ag_layer_update *update) { return update->ends->overflow & AG_OVERFLOW_EVENTS; }

/* The playback's share of its layer at this instant. */
AG_INLINE float ag_weight_now(ag_layer_update *update, const ag_active_playback *active) {
    const float fade_share = ag_shown_fade_share(update->graph, update->layer, ag_fade_elapsed(update));
    return ag_weight_in_fade(&active->playback, fade_share, active == ag_current_playback(update));
}

/* Brings a layer to the update's first instant, before any transition is taken. */
void ag_begin_layer_update(ag_layer_update *update, ag_instance *instance, double dt, ag_result_ends *ends);
/* Opacity timers let sprites fade in and out. `age` counts from a playback's start. `away` grows while it is not the
 * current one and shrinks while it is, so call this before another playback becomes the current one. */
void ag_advance_opacity_timers(ag_layer_update *update, double time);

/* These append to the instance's results. What does not fit is dropped and sets an overflow flag; an event is then
 * NULL. There is always room for a `close`. */
ag_event *ag_record_event(ag_layer_update *update, const ag_active_playback *active, ag_event_kind kind);
/* Records an event of one of the playback's clips, without a weight. */
ag_event *ag_record_clip_event(ag_layer_update *update, const ag_active_playback *active, ag_event_kind kind,
                               uint32_t clip_event, ag_clip clip);
void ag_record_step(ag_layer_update *update, ag_step step);

#endif
