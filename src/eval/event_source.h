/* Which motions of a playback report their clips' events and windows. */
#ifndef AG_EVAL_EVENT_SOURCE_H
#define AG_EVAL_EVENT_SOURCE_H

#include "eval/active_playback.h"

/* Weights that differ by less than this share count as equal, since two halves seldom round alike. */
#define AG_EQUAL_WEIGHTS 1e-6F

/* The heaviest motion whose clip has events, and of equals the first in the file. */
static inline uint32_t ag_find_event_source(const ag_graph *graph, const ag_active_playback *active) {
    const ag_node_event *events = ag_graph_node_events(graph) + active->choice->node_events.first;
    const ag_node_event *end = events + active->choice->node_events.count + active->choice->zero_length_event_count;
    float most = 0;
    for (const ag_node_event *event = events; event < end; event++)
        most = ag_max_float(most, ag_motion_weight(&active->blend, event->motion));
    const float enough = most * (1 - AG_EQUAL_WEIGHTS);
    const ag_node_event *first = NULL;
    for (const ag_node_event *event = events; event < end; event++)
        if (ag_motion_weight(&active->blend, event->motion) >= enough && (!first || event->order < first->order))
            first = event;
    return first ? first->motion : 0;
}

static inline bool ag_motion_reports(const ag_graph *graph, ag_active_playback *active, uint32_t motion) {
    if (ag_motion_weight(&active->blend, motion) == 0) return false;
    if (active->choice->all_events) return true;
    if (active->event_source == AG_NONE) active->event_source = ag_find_event_source(graph, active);
    return motion == active->event_source;
}

#endif
