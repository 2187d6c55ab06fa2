/* Opens and closes windows.
 *
 * Whether a playback is inside a window follows from its position alone, and conditions read that. Whether the window
 * is open is what the game has been told, and is kept in the playback's `open` list. Only an event changes that list,
 * so every `open` has one `close`. The two differ only once an output has no more room for events.
 *
 * A window's edges are among the node events, whose cursor (node_events.c) finds them in time. A parameter named
 * `along` is a position along the direction of play: see ag_along_play. */
#ifndef AG_EVAL_WINDOWS_H
#define AG_EVAL_WINDOWS_H

#include "eval/layer_update.h"

/* Whether the playback comes into or out of the windows of this name as it passes `along`. */
bool ag_windows_change_at(const ag_graph *graph, ag_active_playback *active, ag_event_name name, double along);
/* Reports that change, unless the game knows of it already. */
void ag_pass_window_edge(ag_layer_update *update, ag_active_playback *active, ag_event_name name, double along);

/* These report what has changed other than by passing an edge, as when a playback starts or its blend shifts. The first
 * looks at a given place, and the second at where the playback is at this instant. */
void ag_settle_windows_at(ag_layer_update *update, ag_active_playback *active, double along);
void ag_settle_windows(ag_layer_update *update, ag_active_playback *active);
void ag_close_first_window(ag_layer_update *update, ag_active_playback *active);

/* For a playback that reports no more. */
AG_INLINE void ag_close_windows(ag_layer_update *update, ag_active_playback *active) {
    while (AG_UNLIKELY(active->open) && active->open->count) ag_close_first_window(update, active);
}

/* For conditions: whether the playback is inside a window of this name at this instant, and when it next passes an
 * edge of any. */
bool ag_is_inside_window(const ag_layer_update *update, ag_active_playback *active, ag_event_name name);
double ag_next_window_edge(const ag_layer_update *update, ag_active_playback *active);

/* Whether other weights in its blend could change which windows the playback is inside, at its stored position. */
bool ag_windows_depend_on_blend(const ag_graph *graph, const ag_active_playback *active);

#endif
