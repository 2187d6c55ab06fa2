/* An update of one instance, and the main loop of the full path.
 *
 * An update is a span of continuous time in which the variables hold still. Most layers pass it on the fast path, where
 * nothing happens but that their playbacks move on. ag_update_layers in fast_path.h chooses each layer's path.
 *
 * The full path goes from instant to instant. An instant is a time at which something happens: the update's start, an
 * exit time or an `after`, the end of a fade, a clip's event, a window's edge or a one-shot's end. All layers go
 * together in order of time, because they share the triggers. Every layer can use a trigger at the same instant. After
 * that instant, a used trigger is gone for all of them, whatever its lifetime.
 *
 * A quiet layer is left out of those instants, and then takes the fast path, unless it sees an earlier one change. */
#include "eval/update.h"

#include "base/float_mode.h"
#include "eval/calls.h"
#include "eval/end_update.h"
#include "eval/fade.h"
#include "eval/fast_path.h"
#include "eval/node_events.h"
#include "eval/observer.h"
#include "eval/transitions.h"
#include "eval/variants.h"
#include "eval/windows.h"

/* ---- One instant of one layer ---- */

static void finish_if_due(ag_layer_update *update, ag_active_playback *active) {
    if (active->finish_time > update->instant_end) return;
    active->finish_time = AG_NEVER;
    active->playback.flags |= AG_PLAYBACK_OVER;
    ag_close_windows(update, active);
    if (active->choice->motions.count && !(active->playback.flags & AG_PLAYBACK_CANCELLED))
        ag_record_event(update, active, AG_EVENT_FINISH);
}

/* The events that older playbacks have reached by this instant. They come before its transitions. */
static void report_what_was_reached(ag_layer_update *update, bool is_first_instant) {
    ag_active_playback *const end = update->playbacks + update->layer->count;
    for (ag_active_playback *active = update->playbacks; active < end; active++) {
        if (active->is_new) continue;
        if (is_first_instant && ag_is_driven(active->choice)) ag_report_driven_events(update, active);
        if (active->has_stale_windows) ag_settle_windows(update, active);
        if (active->event_time <= update->instant_end) ag_report_due_events(update, active, AG_THIS_CYCLE_ONLY);
    }
    for (ag_active_playback *active = update->playbacks; active < end; active++)
        if (!active->is_new) finish_if_due(update, active);
}

/* The events at the very start of a new playback or of a new cycle. They come after the instant's transitions, so a
 * node that is left at the end of its loop does not report its first event once more. */
static void report_what_starts(ag_layer_update *update) {
    ag_active_playback *const end = update->playbacks + update->layer->count;
    for (ag_active_playback *active = update->playbacks; active < end; active++) {
        if (active->has_stale_windows) ag_settle_windows(update, active);
        if (active->is_new) ag_report_zero_length_events(update, active);
        if (active->is_new && ag_is_driven(active->choice)) ag_report_driven_events(update, active);
        if (active->event_time <= update->instant_end) ag_report_due_events(update, active, AG_NEW_CYCLE_TOO);
    }
    for (ag_active_playback *active = update->playbacks; active < end; active++) {
        if (active->is_new) finish_if_due(update, active);
        active->is_new = false;
    }
}

/* The next time at which the layer may change its playbacks. */
static double next_change(const ag_layer_update *update) {
    return ag_min(ag_min(update->next_exit_time, update->next_window_edge), ag_fade_end(update));
}

/* If a change and an event fall into one instant, that instant gets the change's time. So adding an event to a clip
 * never shifts the time of a transition. */
static double find_next_instant(const ag_layer_update *update) {
    if (ag_is_update_end(update, update->now)) return AG_NEVER;
    double event = AG_NEVER;
    for (const ag_active_playback *active = update->playbacks; active < update->playbacks + update->layer->count;
         active++)
        event = ag_min(event, ag_min(active->finish_time, ag_events_are_full(update) ? AG_NEVER : active->event_time));
    const double change = next_change(update), last = update->dt + AG_LATE_END_SECONDS;
    const bool event_comes_first = event < change - AG_SAME_INSTANT_SECONDS || change > last;
    const double next = event_comes_first ? event : change;
    if (next > last) return AG_NEVER;
    return ag_is_update_end(update, next) ? update->dt : next;
}

/* `sees_change` says that an earlier layer has just changed what one of this layer's conditions reads. */
static void run_instant(ag_layer_update *update, bool is_first_instant, bool sees_change) {
    ag_move_to_instant(update, update->next_instant);
    /* Before any transition, only a layer's entry can be new: this is the instance's first update. */
    if (update->playbacks[0].is_new && update->playbacks[0].choice->motions.count)
        ag_record_event(update, update->playbacks, AG_EVENT_ENTER);
    report_what_was_reached(update, is_first_instant);

    const bool fade_ends = ag_fade_end(update) <= update->instant_end;
    if (fade_ends) ag_end_fade(update);
    if (fade_ends || sees_change) update->steady_since = update->now;
    if (is_first_instant) ag_take_request(update);
    const bool passes_edge = update->next_window_edge <= update->instant_end;
    if (is_first_instant || fade_ends || sees_change || passes_edge || ag_confirm_exit_time(update))
        ag_take_transitions(update);

    report_what_starts(update);
    update->next_instant = find_next_instant(update);
}

/* ---- All layers ---- */

/* An instant that has only events ends no interval. Such instants are skipped once the output has no more room for
 * events, and root motion must not depend on that room. */
static void tell_observer(ag_output *output, double time) {
    ag_layer_update *const first = output->layer_updates, *const end = first + output->graph->layers.count;
    bool may_change = false;
    for (const ag_layer_update *update = first; update < end; update++)
        may_change |= next_change(update) <= ag_end_of_instant(update, time);
    if (!may_change) return;
    output->observer->interval_ends(output->observer, output, time, false);
    for (ag_layer_update *update = first; update < end; update++) update->has_cut = false;
}

/* Brings in a quiet layer after all, since an earlier layer has changed what its conditions read. If the first instant
 * is past, all that the layer has missed is a scan that would have found nothing. */
static void wake_layer(ag_layer_update *update, bool is_first_instant) {
    update->outlook = AG_OUTLOOK_UNKNOWN;
    ag_begin_layer_update(update, update->instance, update->dt, update->ends);
    if (is_first_instant) return;
    ag_take_request(update);
    update->scans = 1;
    update->next_instant = AG_NEVER;
}

/* Runs the layers for which `now` is an instant, and returns the next instant of any. */
static double run_layers(ag_output *output, ag_layer_update *first, const ag_layer_update *end, double now,
                         bool is_first_instant) {
    double next = AG_NEVER;
    output->has_entered = false;
    for (ag_layer_update *update = first; update < end; update++) {
        const bool sees_change = output->has_entered && ag_graph_layers(output->graph)[update->index].reads_layers &&
                                 ag_sees_other_layers_change(update);
        if (update->outlook == AG_OUTLOOK_QUIET) {
            if (!sees_change) continue;
            wake_layer(update, is_first_instant);
        }
        const bool is_due = update->next_instant <= now + AG_SAME_INSTANT_SECONDS;
        if (sees_change && !is_due) update->next_instant = ag_max(now, update->now);
        if (sees_change || is_due) run_instant(update, is_first_instant, sees_change);
        next = ag_min(next, update->next_instant);
    }
    return next;
}

void ag_update_in_full(ag_instance *instance, uint32_t first_layer, double dt, ag_output *output,
                       ag_result_ends *ends) {
    AG_ASSERT(first_layer == 0 || !output->observer);
    ag_layer_update *const first = output->layer_updates + first_layer;
    ag_layer_update *const end = output->layer_updates + output->graph->layers.count;
    output->skipped_events = 0;
    for (ag_layer_update *update = first; update < end; update++)
        if (update->outlook != AG_OUTLOOK_QUIET) ag_begin_layer_update(update, instance, dt, ends);

    bool is_first_instant = true;
    for (double now = 0; now < AG_NEVER; is_first_instant = false) {
        if (!is_first_instant && output->observer) tell_observer(output, now);
        if (!is_first_instant && instance->has_triggers) ag_expire_triggers(instance, now);
        now = run_layers(output, first, end, now, is_first_instant);
    }

    if (output->observer) output->observer->interval_ends(output->observer, output, dt, true);
    if (instance->has_triggers) ag_age_triggers(instance, dt);
    if (ag_variants_fade(instance)) {
        AG_ASSERT(first_layer == 0);
        ag_advance_variant_fade(instance, dt);
    }
    for (ag_layer_update *update = first; update < end; update++) {
        (update->outlook == AG_OUTLOOK_QUIET ? ag_follow_plan : ag_end_layer_update)(update);
        update->outlook = AG_OUTLOOK_UNKNOWN;
    }
}

/* ---- Choosing the path ---- */

/* Sets the outlook of each layer from `first` on. Returns whether any needs the full path. */
static bool look_ahead(ag_instance *instance, ag_first_layer first, double dt, ag_output *output,
                       ag_result_ends *ends) {
    const ag_fast_path path = ag_begin_fast_path(output, false);
    bool needs_full_path = false;
    for (uint32_t i = first.index; i < path.graph->layers.count; i++) {
        ag_layer_update *update = &output->layer_updates[i];
        const ag_fast_layer fast = {instance, ag_edit_layer(instance, i), i, dt};
        const bool is_first = i == first.index;
        const bool is_unchanged = is_first ? first.is_unchanged : ag_changes_have_no_effect(&path, &fast, first.dirty);
        update->instance = instance;
        update->layer = fast.layer;
        update->ends = ends;
        update->dt = dt;
        update->outlook = is_unchanged ? ag_look_ahead(output, &fast, is_first) : AG_OUTLOOK_UNKNOWN;
        needs_full_path |= update->outlook < AG_OUTLOOK_FADE_ENDS;
    }
    return needs_full_path;
}

/* The end of a fade is an instant, which the other layers on the full path must have too. And wake_layer does not make
 * up for the scans of windows. */
static bool can_be_left_out(const ag_layer_update *update) {
    const ag_layer_def *layer = &ag_graph_layers(update->graph)[update->index];
    return update->outlook == AG_OUTLOOK_QUIET && !(layer->reads_layers && layer->reads_windows);
}

void ag_update_other_layers(ag_instance *instance, ag_first_layer first, double dt, ag_output *output,
                            ag_result_ends *ends) {
    ag_layer_update *update = output->layer_updates + first.index;
    const ag_layer_update *const end = output->layer_updates + output->graph->layers.count;
    if (look_ahead(instance, first, dt, output, ends)) {
        for (; update < end; update++)
            if (update->outlook != AG_OUTLOOK_UNKNOWN && !can_be_left_out(update))
                update->outlook = AG_OUTLOOK_EVENTFUL;
        ag_update_in_full(instance, first.index, dt, output, ends);
        return;
    }
    if (ag_variants_fade(instance)) ag_advance_variant_fade(instance, dt);
    for (; update < end; update++) {
        ag_follow_plan(update);
        update->outlook = AG_OUTLOOK_UNKNOWN;
    }
    if (instance->has_triggers) ag_age_triggers(instance, dt);
}

ag_status ag_update(ag_instance *instance, float dt, ag_output *output) {
    const ag_status status = ag_check_update(instance, dt, output);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    /* ag_pin keeps the compiler from using `dt` before the mode is set. */
    const double seconds = ag_begin_update(instance, ag_pin(dt), output);
    ag_fast_path path = ag_begin_fast_path(output, false);
    ag_update_layers(&path, instance, seconds, output->ends + 1, path.graph->layers.count);
    ag_leave_float_mode(host);
    return AG_OK;
}
