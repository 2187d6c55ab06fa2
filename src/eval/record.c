/* Appends to an instance's events and trace. Instants come in order, so what does not fit is the latest. */
#include "eval/run.h"

/* Layers may reach one instant at times a rounding apart, and the list must still be in order. */
static float not_before(const ag_run *run, const float *previous) {
    return previous ? ag_max_float((float)run->now, *previous) : (float)run->now;
}

ag_event *ag_record_event(ag_run *run, const ag_track *track, ag_event_kind kind) {
    const uint32_t count = run->ends->events - run->ends[-1].events;
    if (count == run->output->max_events || ag_events_are_full(run)) {
        run->ends->overflow |= AG_OVERFLOW_EVENTS;
        return NULL;
    }
    ag_event *event = &run->output->events[run->ends->events++];
    *event = (ag_event){.name = ag_graph_text(run->graph, track->node->notes.name),
                        .kind = kind,
                        .time = not_before(run, count ? &event[-1].time : NULL),
                        .layer = run->index,
                        .node = track->playback.node,
                        .playback = track->playback.id,
                        .name_id = AG_NONE,
                        .clip = AG_NONE};
    return event;
}

void ag_record_step(ag_run *run, ag_step step) {
    const uint32_t count = run->ends->steps - run->ends[-1].steps;
    if (count == run->output->max_trace) {
        if (count) run->ends->overflow |= AG_OVERFLOW_TRACE;
        return;
    }
    ag_step *added = &run->output->steps[run->ends->steps++];
    step.time = not_before(run, count ? &added[-1].time : NULL);
    step.layer = run->index;
    *added = step;
}
