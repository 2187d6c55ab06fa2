/* A scan goes through the current node's candidate transitions in order, and finds for each the reasons why it is not
 * taken at this instant. Updates and explanations both use it, so they cannot disagree. */
#ifndef AG_EVAL_TRANSITION_SCAN_H
#define AG_EVAL_TRANSITION_SCAN_H

#include "eval/candidates.h"
#include "eval/layer_update.h"

/* One more ag_reason, which explanations never give: its destination was already entered at this instant. That is what
 * ends a loop of transitions that all hold. */
enum { AG_REASON_JUST_ENTERED = 1 << 30 };
/* The reasons that time alone takes away. */
enum { AG_REASONS_TO_WAIT = AG_REASON_EXIT_TIME | AG_REASON_AFTER };

typedef struct ag_transition_scan {
    ag_ordered_candidates candidates;
    bool finds_all_reasons; /* or else it passes over the candidates whose conditions fail */
    /* A transition from any that holds, and leads to where the layer already is; or AG_NONE. If it has no trigger and
     * no timing, it blocks the later transitions from any in the same `transitions` list of the file. So while
     * "any -> dead" holds, a later "any -> fall" does not make a dead character fall. */
    uint32_t blocker;
    bool met_just_entered; /* an earlier candidate led into a node that was just entered, whether taken or not */
    /* The result for the candidate that was found last. */
    uint32_t reasons; /* ag_reason flags; 0 if it can be taken */
    uint32_t to;      /* the node at the end of its route, or AG_NO_ID */
    double due;       /* when its exit time and its `after` have come, in seconds from the update's start */
} ag_transition_scan;

void ag_begin_scan(ag_layer_update *update, ag_transition_scan *scan, bool finds_all_reasons);
/* Evaluates the next candidate. Returns false if there is none. */
bool ag_scan_next(ag_layer_update *update, ag_transition_scan *scan);

/* The first of `exit_time`, `exit_time + 1` and so on that lies above `played`. */
AG_INLINE double ag_next_loop_exit_time(const ag_transition_def *transition, double played) {
    return transition->exit_time + (played < transition->exit_time ? 0 : floor(played - transition->exit_time) + 1);
}

/* A fade in cycles of a very slow source is cut to this, which a float still holds. */
#define AG_LONGEST_FADE_SECONDS 1e30

AG_INLINE double ag_fade_seconds(const ag_active_playback *source, const ag_transition_def *transition) {
    if (!transition->relative) return transition->duration;
    return source->speed > 0 ? ag_min(transition->duration / source->speed, AG_LONGEST_FADE_SECONDS) : 0;
}

#endif
