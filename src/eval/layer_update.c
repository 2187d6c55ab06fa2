/* Starting a layer's update on the full path, and keeping its timers and results. */
#include "eval/layer_update.h"

#include "eval/candidates.h"
#include "eval/draws.h"
#include "eval/windows.h"

#include <string.h>

/* A restore into an edited graph leaves these: in dropped playbacks, or for lack of room in the layer's entry. */
static void close_leftover_windows(ag_layer_update *update) {
    ag_layer_instance *layer = update->layer;
    for (uint32_t i = 0; i < layer->count; i++) {
        if (!(layer->playbacks[i].flags & (AG_PLAYBACK_DROPPED | AG_PLAYBACK_UNSTARTED))) continue;
        ag_active_playback *active = &update->playbacks[i];
        active->playback = layer->playbacks[i];
        active->choice = &ag_graph_choices(update->graph)[active->playback.choice];
        memcpy(active->open, ag_read_open_windows(update->graph, layer, i), ag_open_windows_size(update->graph));
        ag_close_windows(update, active);
    }
    while (layer->playbacks[layer->count - 1].flags & AG_PLAYBACK_DROPPED) layer->count--;
}

/* Turns the layer's `condition_bits` into `may_hold`. A candidate beyond the first 32 has no such bit. */
static uint32_t recall_conditions(const ag_graph *graph, const ag_layer_instance *layer) {
    ag_candidate_iterator candidates = {graph, &ag_graph_nodes(graph)[ag_current_node_of(graph, layer)], 0};
    uint32_t may_hold = 0, bit = 1;
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates)); bit <<= 1)
        may_hold |= (uint32_t)(!bit || layer->condition_bits & bit) << (transition - ag_graph_transitions(graph)) % 32;
    return may_hold;
}

void ag_begin_layer_update(ag_layer_update *update, ag_instance *instance, double dt, ag_result_ends *ends) {
    update->instance = instance;
    update->ends = ends;
    update->layer = ag_edit_layer(instance, update->index);
    update->dt = dt;
    update->transitions_taken = update->scans = update->unserved_request = 0;
    update->has_overflowed = update->has_deferred = update->has_cut = false;
    update->fade_time = update->opacity_time = update->wait_time = update->steady_since = update->next_instant = 0;
    update->waited = ag_read_counters(update->graph, update->layer).waited;
    update->next_exit_time = update->next_window_edge = AG_NEVER;
    update->may_hold =
        update->outlook == AG_OUTLOOK_UNKNOWN ? UINT32_MAX : recall_conditions(update->graph, update->layer);
    ag_move_to_instant(update, 0);
    if (update->graph->most_open_windows) close_leftover_windows(update);

    const ag_playback *playbacks = update->layer->playbacks;
    AG_ASSERT(update->layer->count >= 1);
    AG_ASSERT(update->layer->count <= update->graph->max_playbacks);
    if (playbacks[0].flags & AG_PLAYBACK_UNSTARTED) {
        AG_ASSERT(update->layer->count == 1);
        const uint32_t entry = ag_graph_choices(update->graph)[playbacks[0].choice].requested_as;
        ag_prepare_playback(update, update->playbacks, ag_draw_choice(instance, update->layer, entry), 1,
                            playbacks[0].id);
        ag_start_playback(update, update->playbacks, 0);
        update->playbacks[0].playback.weight = 1;
    } else {
        for (uint32_t i = 0; i < update->layer->count; i++) {
            ag_continue_playback(update, &update->playbacks[i], &playbacks[i]);
            update->playbacks[i].opacity_timer = ag_read_opacity_timer(update->graph, update->layer, i);
            if (update->playbacks[i].open)
                memcpy(update->playbacks[i].open, ag_read_open_windows(update->graph, update->layer, i),
                       ag_open_windows_size(update->graph));
        }
    }
    update->scanned_until = ag_current_playback(update)->playback.played + AG_ROUNDING_CYCLES;
}

void ag_advance_opacity_timers(ag_layer_update *update, double time) {
    const double seconds = time - update->opacity_time;
    update->opacity_time = time;
    for (ag_active_playback *active = update->playbacks; active < update->playbacks + update->layer->count; active++) {
        ag_opacity_timer *timer = &active->opacity_timer;
        timer->age = ag_min(timer->age + seconds, active->choice->fade_in);
        timer->away = ag_clamp(timer->away + (active == ag_current_playback(update) ? -seconds : seconds), 0,
                               active->choice->fade_out);
    }
}

/* Two layers may reach one instant at times that differ by rounding, and the list must still be in order. */
static float time_not_before(const ag_layer_update *update, const float *previous) {
    return previous ? ag_max_float((float)update->now, *previous) : (float)update->now;
}

ag_event *ag_record_event(ag_layer_update *update, const ag_active_playback *active, ag_event_kind kind) {
    const uint32_t count = update->ends->events - update->ends[-1].events;
    if (kind != AG_EVENT_CLOSE && (count >= update->output->max_events || ag_events_are_full(update))) {
        update->ends->overflow |= AG_OVERFLOW_EVENTS;
        return NULL;
    }
    ag_event *event = &update->output->events[update->ends->events++];
    *event = (ag_event){.name = ag_graph_text(update->graph, ag_node_of(update, active)->metadata.name),
                        .kind = kind,
                        .time = time_not_before(update, count ? &event[-1].time : NULL),
                        .layer = update->index,
                        .node = active->choice->node,
                        .playback = active->playback.id,
                        .name_id = AG_NONE,
                        .clip = AG_NONE};
    return event;
}

ag_event *ag_record_clip_event(ag_layer_update *update, const ag_active_playback *active, ag_event_kind kind,
                               uint32_t clip_event, ag_clip clip) {
    ag_event *event = ag_record_event(update, active, kind);
    if (!event) return NULL;
    const ag_clip_event *def = &ag_graph_clip_events(update->graph)[clip_event];
    event->name = ag_event_name_text(update->graph, def->name);
    event->text = ag_graph_text(update->graph, def->text);
    event->name_id = def->name;
    event->clip = clip;
    event->value = def->value;
    return event;
}

void ag_record_step(ag_layer_update *update, ag_step step) {
    const uint32_t count = update->ends->steps - update->ends[-1].steps;
    if (count == update->output->max_trace) {
        if (count) update->ends->overflow |= AG_OVERFLOW_TRACE; /* an output without a trace does not overflow */
        return;
    }
    ag_step *added = &update->output->steps[update->ends->steps++];
    step.time = time_not_before(update, count ? &added[-1].time : NULL);
    step.layer = update->index;
    *added = step;
}
