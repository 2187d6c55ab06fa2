/* An update in which something happens: a layer goes from instant to instant.
 *
 * Rates do not change during an update, so a playback stays as it was at its `start`, and where it is at any instant
 * follows from that. It is moved once, at the end, by the same arithmetic as in a quiet update. */
#ifndef AG_EVAL_RUN_H
#define AG_EVAL_RUN_H

#include "eval/candidates.h"
#include "eval/playback.h"

#define AG_NEVER ((double)INFINITY)
/* Weights this close are equal, since two halves seldom round alike. */
#define AG_EQUAL_WEIGHTS 1e-6F

/* A playback during an update. Times are seconds from the update's start. */
typedef struct ag_active_playback {
    ag_playback playback;
    ag_opacity_timer opacity_timer; /* as it was at the run's `ramp_time` */
    const ag_node_def *node;
    ag_blend blend;
    float *room;        /* for the blend's weights; each track has its own */
    double start;       /* when `playback` held */
    double jumped_from; /* its position at `start`, before any variable drove it elsewhere */
    double speed;       /* cycles per second, without the sign */
    double cue_time, cue_cycle;
    uint32_t cue_rank; /* the next cue to report, counted in the direction of play */
    uint32_t loudest;  /* the motion that reports its events; AG_NONE until that is needed */
    bool is_new;       /* started at this instant */
} ag_active_playback;

typedef struct ag_layer_update {
    const ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
    ag_result_ends *ends; /* of the instance's results so far */
    ag_layer_instance *layer;
    uint32_t index;
    uint32_t taken, choices, entered;
    bool restless;        /* it passed over a transition that a later instant may take */
    bool halted;          /* it chooses no more in this update */
    uint8_t idle_request; /* the flags of a request to play that has done nothing so far, or 0 */
    double dt;
    double now, horizon; /* this instant, and the last time that still counts as it */
    double fade_start;   /* when the layer's `elapsed` held */
    double ramp_time;
    double judged; /* played, up to which `everyLoop` has had its instants */
    double next_choice, next;
    /* For the output's watcher: whether the layer has changed node without a fade since it was last told, and from
     * what. */
    bool has_cut;
    ag_played_clip cut_from;
    ag_active_playback playbacks[AG_MAX_PLAYBACKS];
} ag_layer_update;

AG_INLINE ag_active_playback *ag_current_playback(ag_layer_update *update) {
    return &update->playbacks[update->layer->current];
}
AG_INLINE bool ag_is_backward(const ag_active_playback *active) {
    return active->playback.flags & AG_PLAYBACK_BACKWARD;
}
AG_INLINE double ag_moved_by(const ag_active_playback *active, double time) {
    return active->speed * (time - active->start);
}
AG_INLINE double ag_played_at(const ag_active_playback *active, double time) {
    return active->playback.played + ag_moved_by(active, time);
}

/* Those of a driven node are passed by its jumps, and not in time. */
AG_INLINE bool ag_awaits_cues(const ag_active_playback *active) {
    return active->node->node_events.count && !ag_is_driven(active->node) &&
           !(active->playback.flags & AG_PLAYBACK_CANCELLED);
}

/* A position or phase as counted in the direction of play, or back again. */
AG_INLINE double ag_along(const ag_active_playback *active, double position) {
    return ag_is_backward(active) ? 1 - position : position;
}

/* When it will have moved this many cycles from its start. */
AG_INLINE double ag_time_after(const ag_active_playback *active, double cycles) {
    if (cycles <= AG_ROUNDING_CYCLES) return active->start;
    return active->speed > 0 ? active->start + cycles / active->speed : AG_NEVER;
}

AG_INLINE double ag_time_of_played(const ag_active_playback *active, double played) {
    return ag_time_after(active, played - active->playback.played);
}

/* The first of an `everyLoop` transition's marks that lies above `played`. */
AG_INLINE double ag_loop_mark_after(const ag_transition_def *transition, double played) {
    return transition->exit_time + (played < transition->exit_time ? 0 : floor(played - transition->exit_time) + 1);
}

/* Seconds. */
AG_INLINE double ag_fade_of(const ag_active_playback *source, const ag_transition_def *transition) {
    if (!transition->relative) return transition->duration;
    return source->speed > 0 ? ag_min(transition->duration / source->speed, 1e30) : 0;
}

AG_INLINE double ag_fade_elapsed(const ag_layer_update *update) {
    return update->layer->elapsed + (update->now - update->fade_start);
}
AG_INLINE double ag_fade_end(const ag_layer_update *update) {
    return update->layer->duration > 0 ? update->fade_start + (update->layer->duration - update->layer->elapsed)
                                       : AG_NEVER;
}

/* run.c: updates the instance's layers from `first` on, and ends its update. */
void ag_run_layers(ag_instance *instance, uint32_t first, double dt, ag_output *output, ag_result_ends *ends);
/* Brings a layer to the update's first instant, before anything is chosen. */
void ag_begin_layer_update(ag_layer_update *update, ag_instance *instance, double dt, ag_result_ends *ends);

/* track.c */
void ag_continue_track(ag_layer_update *update, ag_active_playback *active, const ag_playback *playback);
/* Readies a track for a node; its direction is then known, but not yet where it starts. */
void ag_ready_track(ag_layer_update *update, ag_active_playback *active, uint32_t node, uint32_t id);
void ag_start_track(ag_layer_update *update, ag_active_playback *active, double played);
void ag_resume_track(ag_layer_update *update, ag_active_playback *active);
/* Where a playback of `to`, already readied, starts in order to be in step with `from`: as its played. */
double ag_played_in_sync(const ag_layer_update *update, const ag_active_playback *from, const ag_active_playback *to);

/* ramps.c. Brings the ramps to a time, which must be done before another playback becomes the current one. */
void ag_move_ramps(ag_layer_update *update, double time);
bool ag_ramp_is_moving(ag_layer_update *update, const ag_active_playback *active);

/* cues.c. Places are in cycles along the direction of play. */
void ag_seat_cues(ag_layer_update *update, ag_active_playback *active, double place, bool from_place_on);
/* Reports the cues of this instant; or only those before a new cycle. */
void ag_report_cues(ag_layer_update *update, ag_active_playback *active, bool new_cycle_too);
void ag_report_poses(ag_layer_update *update, ag_active_playback *active);
/* Those that a driven node has jumped over in this update, or that it starts on. */
void ag_report_jump(ag_layer_update *update, const ag_active_playback *active);
void ag_skip_cues(ag_layer_update *update, ag_active_playback *active);
/* The places of the nearest cues, reported or not; infinite if there is none. */
double ag_cue_after(const ag_graph *graph, const ag_active_playback *active, double place);
double ag_cue_up_to(const ag_graph *graph, const ag_active_playback *active, double place);

/* record.c */
ag_event *ag_record_event(ag_layer_update *update, const ag_active_playback *active, ag_event_kind kind);
void ag_record_step(ag_layer_update *update, ag_step step);
AG_INLINE bool ag_events_are_full(const ag_layer_update *update) { return update->ends->overflow & AG_OVERFLOW_EVENTS; }

/* fade.c */
typedef struct ag_entrance {
    uint32_t node;
    double fade;
    const ag_transition_def *how;
} ag_entrance;
/* Returns the length of the fade that it started. */
double ag_enter(ag_layer_update *update, ag_entrance entrance);
void ag_end_fade(ag_layer_update *update);

/* judge.c */
enum { AG_REASON_JUST_ENTERED = 1 << 30 };

/* One pass over the current node's candidates. */
typedef struct ag_transition_scan {
    ag_ordered_candidates candidates;
    uint32_t blocker;   /* the last transition from any that bars later ones of its list, or AG_NONE */
    bool thorough;      /* find every reason, and not just the first */
    bool has_held_back; /* an earlier candidate led into a node that was just entered; later ones may not overtake it
                           there */
    /* The verdict on the candidate found last: */
    uint32_t reasons, to;
    double due; /* when its exit time comes */
} ag_transition_scan;
void ag_begin_scan(ag_layer_update *update, ag_transition_scan *scan, bool thorough);
bool ag_scan_next(ag_layer_update *update, ag_transition_scan *scan);

/* choose.c */
void ag_take_request(ag_layer_update *update);
/* Whether this instant is an exit time whose condition still holds: a trigger may have gone since it was planned. */
bool ag_exit_time_comes(ag_layer_update *update);
void ag_choose(ag_layer_update *update);

/* stretch.c */
ag_played_clip ag_heaviest_clip(const ag_graph *graph, const ag_active_playback *active);

/* settle.c: moves the playbacks to the update's end, writes their samples, and notes how long it will be quiet. */
void ag_settle(ag_layer_update *update);
/* The signed cycles from a track's start to the update's end. */
double ag_last_step(ag_layer_update *update, const ag_active_playback *active);
/* Takes whole cycles off, so that a double keeps its resolution. */
void ag_fold(const ag_graph *graph, ag_playback *playback);
void ag_keep_deltas_finite(ag_sample *sample, const ag_sample *end);

#endif
