#include "eval/fade.h"

#include "eval/draws.h"
#include "eval/windows.h"

/* Rounding adds up when a slow fade is interrupted again and again. Past this, the weights are normalised again. */
#define MOST_DRIFT 5e-6F

/* Playbacks are swapped and never overwritten, so that each keeps memory of its own for its weights. */
static void swap(ag_active_playback *a, ag_active_playback *b) {
    const ag_active_playback kept = *a;
    *a = *b;
    *b = kept;
}

static void drop_playback(ag_layer_update *update, uint32_t index) {
    ag_close_windows(update, &update->playbacks[index]);
    update->layer->count--;
    for (uint32_t i = index; i < update->layer->count; i++) swap(&update->playbacks[i], &update->playbacks[i + 1]);
}

void ag_end_fade(ag_layer_update *update) {
    ag_layer_instance *layer = update->layer;
    for (uint32_t i = 0; update->graph->most_open_windows && i < layer->count; i++)
        if (i != layer->current) ag_close_windows(update, &update->playbacks[i]);
    if (layer->current) swap(update->playbacks, ag_current_playback(update));
    update->playbacks[0].playback.weight = 1;
    layer->playbacks[0].choice = update->playbacks[0].playback.choice;
    ag_clear_fade(layer);
}

static void normalize_weights(ag_layer_update *update, float tolerance) {
    float sum = 0;
    for (uint32_t i = 0; i < update->layer->count; i++) sum += update->playbacks[i].playback.weight;
    for (uint32_t i = 0; i < update->layer->count && fabsf(sum - 1) > tolerance; i++)
        update->playbacks[i].playback.weight /= sum;
}

/* The next fade starts from the weights of this instant, so an interrupted fade never jumps. */
static void freeze_weights(ag_layer_update *update) {
    const float fade_share = ag_fade_share(update->layer, ag_fade_elapsed(update));
    for (uint32_t i = update->layer->count; i-- > 0;) {
        ag_playback *playback = &update->playbacks[i].playback;
        playback->weight = ag_weight_in_fade(playback, fade_share, i == update->layer->current);
        if (playback->weight == 0) drop_playback(update, i);
    }
    AG_ASSERT(update->layer->count >= 1);
    normalize_weights(update, MOST_DRIFT);
}

/* Of equals, the oldest goes. */
static void drop_lightest(ag_layer_update *update) {
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < update->layer->count; i++)
        if (ag_is_lighter(update->playbacks[i].playback.weight, update->playbacks[lightest].playback.weight))
            lightest = i;
    drop_playback(update, lightest);
    normalize_weights(update, 0);
}

/* Resumes the destination's newest playback that loops at the same speed. Returns false if there is none. */
static bool try_to_resume(ag_layer_update *update, ag_destination to) {
    for (uint32_t i = update->layer->count; i-- > 0;) {
        const ag_active_playback *active = &update->playbacks[i];
        if (active->choice->requested_as != to.choice || !active->choice->loops ||
            ag_playback_speed(&active->playback) != to.speed)
            continue;
        update->layer->current = (uint8_t)i;
        ag_resume_playback(update, &update->playbacks[i]);
        return true;
    }
    return false;
}

/* The new playback has a weight of 0. It gets its share from the fade. It starts in step with `source`, unless that is
 * NULL. */
static void add_playback(ag_layer_update *update, const ag_active_playback *source, ag_destination to,
                         const ag_transition_def *how) {
    if (update->layer->count == update->graph->max_playbacks) drop_lightest(update);
    update->layer->current = update->layer->count++;
    ag_active_playback *active = ag_current_playback(update);
    const bool may_differ = update->graph->counters_offset || update->instance->variant_number;
    const uint32_t choice = may_differ ? ag_draw_choice(update->instance, update->layer, to.choice) : to.choice;
    ag_prepare_playback(update, active, choice, to.speed, update->instance->next_playback++);
    ag_start_playback(update, active, source ? ag_played_in_sync(update, source, active) : how->offset);
}

/* In a cut, the source is out of sight at once, and no inertialization hides that. */
static void leave_current(ag_layer_update *update, const ag_transition_def *how, bool is_cut) {
    ag_active_playback *source = ag_current_playback(update);
    if (update->output->observer && is_cut && !update->has_cut) {
        update->has_cut = true;
        update->cut_from = ag_heaviest_clip(update->graph, source);
    }
    if (update->graph->has_opacity_timers) ag_advance_opacity_timers(update, update->now);
    if (how->cancels || is_cut) {
        source->playback.flags |= AG_PLAYBACK_CANCELLED;
        source->event_time = AG_NEVER;
    }
}

/* The windows that a change of node ends are closed before its `leave`. */
static void close_before_leaving(ag_layer_update *update, bool cancels, bool keeps_playbacks) {
    for (uint32_t i = 0; i < update->layer->count; i++)
        if (!keeps_playbacks || (cancels && i == update->layer->current))
            ag_close_windows(update, &update->playbacks[i]);
}

/* Starts the wait for an `after`, and moves on to the next random draws. */
static void count_entry(ag_layer_update *update) {
    update->waited = 0;
    update->wait_time = update->now;
    ag_layer_counters *counters = ag_edit_counters(update->graph, update->layer);
    if (counters) counters->entries++;
}

/* Lets later scans and later layers see the node that has been entered. */
static void note_entered(ag_layer_update *update) {
    const ag_active_playback *current = ag_current_playback(update);
    update->scanned_until = ag_played_at(current, update->instant_end) + AG_ROUNDING_CYCLES;
    AG_ASSERT(update->entered_count <= AG_MAX_TRANSITIONS_TAKEN);
    update->output->entered[update->entered_count++] = current->choice->node;
    update->output->has_entered = true;
    update->steady_since = update->now;
    update->may_hold = UINT32_MAX;
    update->layer->playbacks[update->layer->current].choice = current->playback.choice;
}

static double enter_node(ag_layer_update *update, ag_destination to, double fade, const ag_transition_def *how) {
    ag_layer_instance *layer = update->layer;
    const ag_choice_def *left = ag_current_playback(update)->choice;
    const bool leaves_empty_entry =
        !left->motions.count && ag_graph_nodes(update->graph)[left->node].kind == AG_NODE_ENTRY;
    const bool has_fade = fade > AG_SAME_INSTANT_SECONDS && !leaves_empty_entry;
    const bool is_cut = !has_fade || (update->graph->shows_cuts && !how->inertial);
    const bool keeps_playbacks = has_fade && !how->inertial && update->graph->max_playbacks > 1;
    if (update->graph->most_open_windows) close_before_leaving(update, how->cancels || is_cut, keeps_playbacks);
    if (!leaves_empty_entry) ag_record_event(update, ag_current_playback(update), AG_EVENT_LEAVE);
    leave_current(update, how, is_cut);
    ag_active_playback source; /* a copy for `sync`, since it may be dropped */
    if (how->sync) source = *ag_current_playback(update);
    if (keeps_playbacks)
        freeze_weights(update);
    else
        layer->count = 0;

    count_entry(update);
    const bool may_resume = to.choice != left->requested_as && !how->has_offset && !how->sync;
    if (!may_resume || !try_to_resume(update, to)) add_playback(update, how->sync ? &source : NULL, to, how);
    update->fade_time = update->now;
    layer->elapsed = 0;
    layer->duration = fade;
    layer->interruptible = how->interruptible;
    layer->smooth = how->smooth;
    /* With no other playback the fade changes no weight. It still runs, and so holds transitions back. */
    if (!keeps_playbacks) ag_current_playback(update)->playback.weight = 1;
    if (!has_fade) ag_end_fade(update);

    note_entered(update);
    const double shown_fade = is_cut ? 0 : layer->duration;
    ag_event *event = ag_record_event(update, ag_current_playback(update), AG_EVENT_ENTER);
    if (event) {
        event->fade = (float)shown_fade;
        event->inertial = has_fade && how->inertial;
    }
    return shown_fade;
}

/* A looping sprite that is left for a node with no motion stays for all of its `fadeOut`. That is only for show, so a
 * fade that holds transitions back keeps its length, and what would have been a cut still cancels the source. */
double ag_enter_node(ag_layer_update *update, ag_destination to, double fade, const ag_transition_def *how) {
    ag_entry_watcher *watcher = update->output->entry_watcher;
    if (AG_UNLIKELY(watcher)) watcher->will_enter(watcher, update, ag_graph_choices(update->graph)[to.choice].node);
    const double fade_out = ag_current_playback(update)->choice->fade_out;
    const bool is_cut = fade <= AG_SAME_INSTANT_SECONDS;
    if (AG_LIKELY(fade_out <= fade) || ag_graph_choices(update->graph)[to.choice].motions.count || how->inertial ||
        (!is_cut && how->interruptible != AG_INTERRUPTED_BY_ALL))
        return enter_node(update, to, fade, how);
    ag_transition_def longer = *how;
    longer.cancels |= is_cut;
    longer.interruptible = AG_INTERRUPTED_BY_ALL;
    return enter_node(update, to, fade_out, &longer);
}
