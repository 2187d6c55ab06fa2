/* Entering a node: which playbacks go on, and with what weight. */
#include "eval/run.h"

/* Swaps, so that every track keeps a room of its own. */
static void swap(ag_active_playback *a, ag_active_playback *b) {
    const ag_active_playback kept = *a;
    *a = *b;
    *b = kept;
}

static void drop(ag_layer_update *update, uint32_t index) {
    update->layer->count--;
    for (uint32_t i = index; i < update->layer->count; i++) swap(&update->playbacks[i], &update->playbacks[i + 1]);
}

void ag_end_fade(ag_layer_update *update) {
    ag_layer_instance *layer = update->layer;
    if (layer->current) swap(update->playbacks, ag_current_playback(update));
    update->playbacks[0].playback.weight = 1;
    layer->count = 1;
    layer->current = 0;
    layer->elapsed = layer->duration = 0;
    layer->interruptible = AG_INTERRUPTED_BY_ALL;
    layer->smooth = false;
}

static void scale_to_one(ag_layer_update *update, float tolerance) {
    float sum = 0;
    for (uint32_t i = 0; i < update->layer->count; i++) sum += update->playbacks[i].playback.weight;
    for (uint32_t i = 0; i < update->layer->count && fabsf(sum - 1) > tolerance; i++)
        update->playbacks[i].playback.weight /= sum;
}

static void freeze(ag_layer_update *update) {
    const float faded = ag_fade_share(update->layer, ag_fade_elapsed(update));
    for (uint32_t i = update->layer->count; i-- > 0;) {
        ag_playback *playback = &update->playbacks[i].playback;
        playback->weight = ag_weight_in_fade(playback, faded, i == update->layer->current);
        if (playback->weight == 0) drop(update, i);
    }
    scale_to_one(update, 5e-6F); /* rounding adds up if a slow fade is interrupted again and again */
}

static void make_room(ag_layer_update *update) {
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < update->layer->count; i++)
        if (update->playbacks[i].playback.weight < update->playbacks[lightest].playback.weight * (1 - AG_EQUAL_WEIGHTS))
            lightest = i;
    drop(update, lightest);
    scale_to_one(update, 0);
}

static bool resume(ag_layer_update *update, uint32_t node) {
    for (uint32_t i = update->layer->count; i-- > 0;) {
        if (update->playbacks[i].playback.node != node) continue;
        update->layer->current = (uint8_t)i;
        ag_resume_track(update, &update->playbacks[i]);
        return true;
    }
    return false;
}

static void start(ag_layer_update *update, const ag_active_playback *source, ag_entrance entrance) {
    if (update->layer->count == update->graph->max_playbacks) make_room(update);
    update->layer->current = update->layer->count++;
    ag_active_playback *active = ag_current_playback(update);
    ag_ready_track(update, active, entrance.node, update->instance->next_playback++);
    ag_start_track(update, active,
                   entrance.how->sync ? ag_played_in_sync(update, source, active) : entrance.how->offset);
}

/* `is_cut`: the source is out of sight at once, with no inertia to hide that. */
static void leave(ag_layer_update *update, const ag_transition_def *how, bool is_cut) {
    ag_active_playback *source = ag_current_playback(update);
    if (update->output->observer && is_cut && !update->has_cut) {
        update->has_cut = true;
        update->cut_from = ag_heaviest_clip(update->graph, source);
    }
    if (update->graph->has_opacity_timers) ag_move_ramps(update, update->now);
    if (how->cancels || is_cut) {
        source->playback.flags |= AG_PLAYBACK_CANCELLED;
        source->cue_time = AG_NEVER;
    }
}

double ag_enter(ag_layer_update *update, ag_entrance entrance) {
    ag_layer_instance *layer = update->layer;
    const ag_transition_def *how = entrance.how;
    const ag_active_playback source = *ag_current_playback(update);
    const bool unseen = source.node->kind == AG_NODE_ENTRY && !source.node->motions.count;
    const bool fades = entrance.fade > AG_SAME_INSTANT_SECONDS && !unseen;
    const bool is_cut = !fades || (update->graph->shows_cuts && !how->inertial);
    const bool keeps_playbacks = fades && !how->inertial && update->graph->max_playbacks > 1;
    if (!unseen) ag_record_event(update, &source, AG_EVENT_LEAVE);
    leave(update, how, is_cut);
    if (keeps_playbacks)
        freeze(update);
    else
        layer->count = 0;

    const bool may_resume = ag_graph_nodes(update->graph)[entrance.node].loops &&
                            entrance.node != source.playback.node && !how->has_offset && !how->sync;
    if (!may_resume || !resume(update, entrance.node)) start(update, &source, entrance);
    update->fade_start = update->now;
    layer->elapsed = 0;
    layer->duration = entrance.fade;
    layer->interruptible = how->interruptible;
    layer->smooth = how->smooth;
    if (!keeps_playbacks)
        ag_current_playback(update)->playback.weight = 1; /* it fades from itself, which keeps the gate shut */
    if (!fades) ag_end_fade(update);

    update->judged = ag_played_at(ag_current_playback(update), update->horizon) + AG_ROUNDING_CYCLES;
    update->output->entered[update->entered++] = (uint16_t)entrance.node;
    ag_event *event = ag_record_event(update, ag_current_playback(update), AG_EVENT_ENTER);
    const double shown_fade = is_cut ? 0 : layer->duration;
    if (event) {
        event->fade = (float)shown_fade;
        event->inertial = fades && how->inertial;
    }
    return shown_fade;
}
