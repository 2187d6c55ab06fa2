/* The order of things at an instant, and of the instants of all layers. */
#include "eval/run.h"

#include "eval/stretch.h"

static bool is_the_end(const ag_run *run, double time) { return time >= run->dt - AG_SAME_INSTANT; }

static double horizon_of(const ag_run *run, double time) {
    return is_the_end(run, time) ? run->dt + AG_LATE_END : time + AG_SAME_INSTANT;
}

static void move_to(ag_run *run, double time) {
    run->now = is_the_end(run, time) && time > 0 ? run->dt : time;
    run->horizon = horizon_of(run, time);
    run->entered = 0;
}

void ag_begin_run(ag_run *run, ag_instance *instance, double dt, ag_ends *ends) {
    run->instance = instance;
    run->ends = ends;
    run->layer = ag_layer_of(instance, run->index);
    run->dt = dt;
    run->taken = run->choices = run->idle_request = 0;
    run->halted = run->has_cut = false;
    run->fade_start = run->ramp_time = run->next = 0;
    move_to(run, 0);
    const ag_playback *playbacks = run->layer->playbacks;
    if (playbacks[0].flags & AG_UNSTARTED) {
        ag_ready_track(run, run->tracks, playbacks[0].node, playbacks[0].id);
        ag_start_track(run, run->tracks, 0);
        run->tracks[0].playback.weight = 1;
    } else {
        for (uint32_t i = 0; i < run->layer->count; i++) {
            ag_continue_track(run, &run->tracks[i], &playbacks[i]);
            run->tracks[i].ramp = ag_read_ramp(run->graph, run->layer, i);
        }
    }
    run->judged = ag_current_track(run)->playback.played + AG_ROUNDING;
}

/* When a one-shot that is not over yet will be. */
static double finish_time(const ag_track *track) {
    if (!ag_is_one_shot(track->node) || track->playback.flags & AG_OVER) return AG_NEVER;
    return track->playback.flags & AG_NO_CYCLE ? track->start : ag_time_of_played(track, 1);
}

static void finish_if_due(ag_run *run, ag_track *track) {
    if (finish_time(track) > run->horizon) return;
    track->playback.flags |= AG_OVER;
    if (track->node->motions.count && !(track->playback.flags & AG_CANCELLED))
        ag_record_event(run, track, AG_EVENT_FINISH);
}

/* Before transitions, what the old playbacks have reached; after them, what starts. */
static void report(ag_run *run, bool starts, bool is_first) {
    ag_track *const end = run->tracks + run->layer->count;
    for (ag_track *track = run->tracks; track < end; track++) {
        if (starts && track->is_new) ag_report_poses(run, track);
        if (ag_is_driven(track->node) && (track->is_new ? starts : is_first && !starts)) ag_report_jump(run, track);
        if (track->cue_time <= run->horizon && (starts || !track->is_new)) ag_report_cues(run, track, starts);
    }
    for (ag_track *track = run->tracks; track < end; track++) {
        if (track->is_new == starts) finish_if_due(run, track);
        if (starts) track->is_new = false;
    }
}

/* A choice keeps its own time, and takes along the events that come just before it. */
static double find_next_instant(const ag_run *run) {
    if (is_the_end(run, run->now)) return AG_NEVER;
    double event = AG_NEVER;
    for (const ag_track *track = run->tracks; track < run->tracks + run->layer->count; track++)
        event = ag_min(event, ag_min(finish_time(track), ag_events_are_full(run) ? AG_NEVER : track->cue_time));
    const double choice = ag_min(run->next_choice, ag_fade_end(run));
    const double next = event < choice - AG_SAME_INSTANT || choice > run->dt + AG_LATE_END ? event : choice;
    return next > run->dt + AG_LATE_END ? AG_NEVER : is_the_end(run, next) ? run->dt : next;
}

static void run_instant(ag_run *run, bool is_first) {
    move_to(run, run->next);
    if (run->tracks[0].is_new && run->tracks[0].node->motions.count) ag_record_event(run, run->tracks, AG_EVENT_ENTER);
    report(run, false, is_first);
    const bool fade_ends = ag_fade_end(run) <= run->horizon;
    if (fade_ends) ag_end_fade(run);
    if (is_first) ag_take_request(run);
    if (is_first || fade_ends || ag_exit_time_comes(run)) ag_choose(run);
    report(run, true, is_first);
    run->next = find_next_instant(run);
}

/* Not at an instant of events alone, so that the room for those changes nothing. */
static void tell_watcher(ag_output *output, double time) {
    for (const ag_run *run = output->runs; run < output->runs + output->graph->layers.count; run++) {
        if (ag_min(run->next_choice, ag_fade_end(run)) > horizon_of(run, time)) continue;
        output->watcher->stretch_ends(output->watcher, output, time, false);
        for (uint32_t i = 0; i < output->graph->layers.count; i++) output->runs[i].has_cut = false;
        return;
    }
}

void ag_run_layers(ag_instance *instance, uint32_t first, double dt, ag_output *output, ag_ends *ends) {
    ag_run *const runs = output->runs + first, *const end = output->runs + output->graph->layers.count;
    output->silent_cues = 0;
    for (ag_run *run = runs; run < end; run++) ag_begin_run(run, instance, dt, ends);
    bool is_first = true;
    for (double time = 0; time < AG_NEVER; is_first = false) {
        if (!is_first && output->watcher) tell_watcher(output, time);
        if (!is_first && instance->has_triggers) ag_lapse_triggers(instance, time);
        const double horizon = time + AG_SAME_INSTANT;
        time = AG_NEVER;
        for (ag_run *run = runs; run < end; run++) {
            if (run->next <= horizon) run_instant(run, is_first);
            time = ag_min(time, run->next);
        }
    }
    if (output->watcher) output->watcher->stretch_ends(output->watcher, output, dt, true);
    if (instance->has_triggers) ag_age_triggers(instance, dt);
    for (ag_run *run = runs; run < end; run++) ag_settle(run);
}
