/* Appends to an instance's events and trace. Instants come in order, so what does not fit is the latest. */
#include "eval/run.h"

/* Layers may reach one instant at times a rounding apart, and the list must still be in order. */
static float not_before(const ag_layer_update *update, const float *previous) {
    return previous ? ag_max_float((float)update->now, *previous) : (float)update->now;
}

ag_event *ag_record_event(ag_layer_update *update, const ag_active_playback *active, ag_event_kind kind) {
    const uint32_t count = update->ends->events - update->ends[-1].events;
    if (count == update->output->max_events || ag_events_are_full(update)) {
        update->ends->overflow |= AG_OVERFLOW_EVENTS;
        return NULL;
    }
    ag_event *event = &update->output->events[update->ends->events++];
    *event = (ag_event){.name = ag_graph_text(update->graph, active->node->metadata.name),
                        .kind = kind,
                        .time = not_before(update, count ? &event[-1].time : NULL),
                        .layer = update->index,
                        .node = active->playback.node,
                        .playback = active->playback.id,
                        .name_id = AG_NONE,
                        .clip = AG_NONE};
    return event;
}

void ag_record_step(ag_layer_update *update, ag_step step) {
    const uint32_t count = update->ends->steps - update->ends[-1].steps;
    if (count == update->output->max_trace) {
        if (count) update->ends->overflow |= AG_OVERFLOW_TRACE;
        return;
    }
    ag_step *added = &update->output->steps[update->ends->steps++];
    step.time = not_before(update, count ? &added[-1].time : NULL);
    step.layer = update->index;
    *added = step;
}
