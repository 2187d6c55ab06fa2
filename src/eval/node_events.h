/* Reports the clip events and the edges of windows that a playback passes. Each has a cursor that walks its events in
 * the direction of play, cycle after cycle. A parameter named `along` is a position along that direction: see
 * ag_along_play. */
#ifndef AG_EVAL_NODE_EVENTS_H
#define AG_EVAL_NODE_EVENTS_H

#include "eval/layer_update.h"

/* Whether time brings the playback to events. A driven node passes its events only when its variable moves. */
AG_INLINE bool ag_awaits_events(const ag_active_playback *active) {
    return active->choice->node_events.count && !ag_is_driven(active->choice) &&
           !(active->playback.flags & AG_PLAYBACK_CANCELLED);
}

/* Puts the cursor on the next event to report. With `inclusive`, one that lies right at `along` counts. */
void ag_seek_events(ag_layer_update *update, ag_active_playback *active, double along, bool inclusive);
/* Reports the events of this instant. With AG_THIS_CYCLE_ONLY, those at the very start of a cycle wait. */
typedef enum ag_due_events { AG_THIS_CYCLE_ONLY, AG_NEW_CYCLE_TOO } ag_due_events;
void ag_report_due_events(ag_layer_update *update, ag_active_playback *active, ag_due_events which);
/* Passes over the events of this instant without reporting them, but for those at the start of a cycle. */
void ag_skip_due_events(ag_layer_update *update, ag_active_playback *active);
/* Reports the events of clips that have no length, for a playback that has just started. */
void ag_report_zero_length_events(ag_layer_update *update, ag_active_playback *active);
/* Reports the events that a driven node has jumped over in this update, or that it starts on. */
void ag_report_driven_events(ag_layer_update *update, ag_active_playback *active);

/* Where the nearest events lie along the direction of play, whether or not they are reported. Infinite if there is
 * none. */
double ag_first_event_after(const ag_graph *graph, const ag_active_playback *active, double along);
double ag_last_event_up_to(const ag_graph *graph, const ag_active_playback *active, double along);

#endif
