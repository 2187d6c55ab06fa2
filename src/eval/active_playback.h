/* A playback while the full path works on it. All times are seconds from the update's start.
 *
 * Rates do not change during an update. So a playback is not moved from instant to instant: it stays as it was at its
 * `start`, and where it is at any time follows from that. It is moved once, at the end, by the same arithmetic as on
 * the fast path. */
#ifndef AG_EVAL_ACTIVE_PLAYBACK_H
#define AG_EVAL_ACTIVE_PLAYBACK_H

#include "eval/pace.h"
#include "eval/playback.h"

/* The time of what will not happen. */
#define AG_NEVER ((double)INFINITY)

typedef struct ag_layer_update ag_layer_update;

/* A motion's clip, as a playback plays it. */
typedef struct ag_played_clip {
    uint16_t clip; /* AG_NO_ID for none */
    bool mirror, backward;
} ag_played_clip;

typedef struct ag_active_playback {
    ag_playback playback;           /* as it was at `start` */
    ag_opacity_timer opacity_timer; /* as it was at the layer update's `opacity_time` */
    const ag_choice_def *choice;
    ag_blend blend;
    float *weights;        /* the memory for its blend; no two playbacks share it */
    ag_open_windows *open; /* likewise for its open windows; NULL if the graph has none */
    double start;          /* 0, or the time at which it was entered */
    double start_position; /* as `playback.position`, but before a variable drove it elsewhere in this update */
    double speed;          /* cycles per second, without the sign; the mean, if its pace is uneven */
    double finish_time;    /* when it will be over; AG_NEVER unless it is a one-shot that is not over yet */
    /* The next of its choice's events to report: */
    double event_time;      /* AG_NEVER if it reports no more in this update */
    double event_cycle;     /* the whole cycles before it, along the direction of play */
    uint32_t event_index;   /* within the cycle, counted in the direction of play */
    uint32_t event_source;  /* the one motion of a blend that reports its events; AG_NONE until that is needed */
    bool has_stale_windows; /* which windows it is inside may have changed, other than by passing an edge */
    bool is_new;            /* it was started at this instant */
    ag_pace pace;           /* unless its choice `has_paces`, only `starts` is set */
} ag_active_playback;

AG_INLINE bool ag_is_backward(const ag_active_playback *active) {
    return active->playback.flags & AG_PLAYBACK_BACKWARD;
}

/* A position as counted along the direction of play, so that it grows as time passes. This is its own inverse. */
AG_INLINE double ag_along_play(const ag_active_playback *active, double position) {
    return ag_is_backward(active) ? 1 - position : position;
}

/* For a playback whose pace is uneven, these convert a distance from its start: see pace.h. Few have one, so they are
 * not inlined. */
double ag_even_to_cycles(const ag_active_playback *active, double even_cycles);
double ag_cycles_to_even(const ag_active_playback *active, double cycles);

/* The cycles from its start to `time`, without the sign. */
AG_INLINE double ag_cycles_by(const ag_active_playback *active, double time) {
    const double cycles = active->speed * (time - active->start);
    return AG_UNLIKELY(active->pace.starts) ? ag_even_to_cycles(active, cycles) : cycles;
}

AG_INLINE double ag_played_at(const ag_active_playback *active, double time) {
    return active->playback.played + ag_cycles_by(active, time);
}

/* When it will have moved this many cycles from its start. */
AG_INLINE double ag_time_after(const ag_active_playback *active, double cycles) {
    if (cycles <= AG_ROUNDING_CYCLES) return active->start;
    if (AG_UNLIKELY(active->pace.starts)) cycles = ag_cycles_to_even(active, cycles);
    return active->speed > 0 ? active->start + cycles / active->speed : AG_NEVER;
}

AG_INLINE double ag_time_of_played(const ag_active_playback *active, double played) {
    return ag_time_after(active, played - active->playback.played);
}

ag_played_clip ag_heaviest_clip(const ag_graph *graph, const ag_active_playback *active);

/* Takes up a playback of the last update. */
void ag_continue_playback(ag_layer_update *update, ag_active_playback *active, const ag_playback *playback);
/* The first step of a new playback. Afterwards its direction is known, which ag_played_in_sync needs. */
void ag_prepare_playback(ag_layer_update *update, ag_active_playback *active, uint32_t choice, float speed,
                         uint32_t id);
/* The second step, which puts it `played` cycles into its node. */
void ag_start_playback(ag_layer_update *update, ag_active_playback *active, double played);
/* Makes a loop that was fading out the current playback again, where it is. */
void ag_resume_playback(ag_layer_update *update, ag_active_playback *active);
/* How many cycles into its node `to` must start, in order to be in step with `from`. */
double ag_played_in_sync(const ag_layer_update *update, const ag_active_playback *from, const ag_active_playback *to);

#endif
