/* The order of things at an instant, and of the instants of all layers. */
#include "eval/run.h"

#include "eval/interval.h"

static bool is_the_end(const ag_layer_update *update, double time) {
    return time >= update->dt - AG_SAME_INSTANT_SECONDS;
}

static double horizon_of(const ag_layer_update *update, double time) {
    return is_the_end(update, time) ? update->dt + AG_LATE_END_SECONDS : time + AG_SAME_INSTANT_SECONDS;
}

static void move_to(ag_layer_update *update, double time) {
    update->now = is_the_end(update, time) && time > 0 ? update->dt : time;
    update->horizon = horizon_of(update, time);
    update->entered = 0;
}

void ag_begin_layer_update(ag_layer_update *update, ag_instance *instance, double dt, ag_result_ends *ends) {
    update->instance = instance;
    update->ends = ends;
    update->layer = ag_edit_layer(instance, update->index);
    update->dt = dt;
    update->taken = update->choices = update->idle_request = 0;
    update->halted = update->has_cut = false;
    update->fade_start = update->ramp_time = update->next = 0;
    move_to(update, 0);
    const ag_playback *playbacks = update->layer->playbacks;
    if (playbacks[0].flags & AG_PLAYBACK_UNSTARTED) {
        ag_ready_track(update, update->playbacks, playbacks[0].node, playbacks[0].id);
        ag_start_track(update, update->playbacks, 0);
        update->playbacks[0].playback.weight = 1;
    } else {
        for (uint32_t i = 0; i < update->layer->count; i++) {
            ag_continue_track(update, &update->playbacks[i], &playbacks[i]);
            update->playbacks[i].opacity_timer = ag_read_opacity_timer(update->graph, update->layer, i);
        }
    }
    update->judged = ag_current_playback(update)->playback.played + AG_ROUNDING_CYCLES;
}

/* When a one-shot that is not over yet will be. */
static double finish_time(const ag_active_playback *active) {
    if (!ag_is_one_shot(active->node) || active->playback.flags & AG_PLAYBACK_OVER) return AG_NEVER;
    return active->playback.flags & AG_PLAYBACK_NO_CYCLE ? active->start : ag_time_of_played(active, 1);
}

static void finish_if_due(ag_layer_update *update, ag_active_playback *active) {
    if (finish_time(active) > update->horizon) return;
    active->playback.flags |= AG_PLAYBACK_OVER;
    if (active->node->motions.count && !(active->playback.flags & AG_PLAYBACK_CANCELLED))
        ag_record_event(update, active, AG_EVENT_FINISH);
}

/* Before transitions, what the old playbacks have reached; after them, what starts. */
static void report(ag_layer_update *update, bool starts, bool is_first) {
    ag_active_playback *const end = update->playbacks + update->layer->count;
    for (ag_active_playback *active = update->playbacks; active < end; active++) {
        if (starts && active->is_new) ag_report_poses(update, active);
        if (ag_is_driven(active->node) && (active->is_new ? starts : is_first && !starts))
            ag_report_jump(update, active);
        if (active->cue_time <= update->horizon && (starts || !active->is_new)) ag_report_cues(update, active, starts);
    }
    for (ag_active_playback *active = update->playbacks; active < end; active++) {
        if (active->is_new == starts) finish_if_due(update, active);
        if (starts) active->is_new = false;
    }
}

/* A choice keeps its own time, and takes along the events that come just before it. */
static double find_next_instant(const ag_layer_update *update) {
    if (is_the_end(update, update->now)) return AG_NEVER;
    double event = AG_NEVER;
    for (const ag_active_playback *active = update->playbacks; active < update->playbacks + update->layer->count;
         active++)
        event = ag_min(event, ag_min(finish_time(active), ag_events_are_full(update) ? AG_NEVER : active->cue_time));
    const double choice = ag_min(update->next_choice, ag_fade_end(update));
    const double next =
        event < choice - AG_SAME_INSTANT_SECONDS || choice > update->dt + AG_LATE_END_SECONDS ? event : choice;
    return next > update->dt + AG_LATE_END_SECONDS ? AG_NEVER : is_the_end(update, next) ? update->dt : next;
}

static void run_instant(ag_layer_update *update, bool is_first) {
    move_to(update, update->next);
    if (update->playbacks[0].is_new && update->playbacks[0].node->motions.count)
        ag_record_event(update, update->playbacks, AG_EVENT_ENTER);
    report(update, false, is_first);
    const bool fade_ends = ag_fade_end(update) <= update->horizon;
    if (fade_ends) ag_end_fade(update);
    if (is_first) ag_take_request(update);
    if (is_first || fade_ends || ag_exit_time_comes(update)) ag_choose(update);
    report(update, true, is_first);
    update->next = find_next_instant(update);
}

/* Not at an instant of events alone, so that the room for those changes nothing. */
static void tell_watcher(ag_output *output, double time) {
    for (const ag_layer_update *update = output->layer_updates;
         update < output->layer_updates + output->graph->layers.count; update++) {
        if (ag_min(update->next_choice, ag_fade_end(update)) > horizon_of(update, time)) continue;
        output->observer->interval_ends(output->observer, output, time, false);
        for (uint32_t i = 0; i < output->graph->layers.count; i++) output->layer_updates[i].has_cut = false;
        return;
    }
}

void ag_run_layers(ag_instance *instance, uint32_t first, double dt, ag_output *output, ag_result_ends *ends) {
    ag_layer_update *const layer_updates = output->layer_updates + first, *const end = output->layer_updates +
                                                                                       output->graph->layers.count;
    output->silent_cues = 0;
    for (ag_layer_update *update = layer_updates; update < end; update++)
        ag_begin_layer_update(update, instance, dt, ends);
    bool is_first = true;
    for (double time = 0; time < AG_NEVER; is_first = false) {
        if (!is_first && output->observer) tell_watcher(output, time);
        if (!is_first && instance->has_triggers) ag_lapse_triggers(instance, time);
        const double horizon = time + AG_SAME_INSTANT_SECONDS;
        time = AG_NEVER;
        for (ag_layer_update *update = layer_updates; update < end; update++) {
            if (update->next <= horizon) run_instant(update, is_first);
            time = ag_min(time, update->next);
        }
    }
    if (output->observer) output->observer->interval_ends(output->observer, output, dt, true);
    if (instance->has_triggers) ag_age_triggers(instance, dt);
    for (ag_layer_update *update = layer_updates; update < end; update++) ag_settle(update);
}
