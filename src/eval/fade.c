/* Entering a node: which playbacks go on, and with what weight. */
#include "eval/run.h"

/* Swaps, so that every track keeps a room of its own. */
static void swap(ag_track *a, ag_track *b) {
    const ag_track kept = *a;
    *a = *b;
    *b = kept;
}

static void drop(ag_run *run, uint32_t index) {
    run->layer->count--;
    for (uint32_t i = index; i < run->layer->count; i++) swap(&run->tracks[i], &run->tracks[i + 1]);
}

void ag_end_fade(ag_run *run) {
    ag_layer_now *layer = run->layer;
    if (layer->current) swap(run->tracks, ag_current_track(run));
    run->tracks[0].playback.weight = 1;
    layer->count = 1;
    layer->current = 0;
    layer->elapsed = layer->duration = 0;
    layer->gate = AG_GATE_OPEN;
    layer->smooth = false;
}

static void scale_to_one(ag_run *run, float tolerance) {
    float sum = 0;
    for (uint32_t i = 0; i < run->layer->count; i++) sum += run->tracks[i].playback.weight;
    for (uint32_t i = 0; i < run->layer->count && fabsf(sum - 1) > tolerance; i++)
        run->tracks[i].playback.weight /= sum;
}

static void freeze(ag_run *run) {
    const float faded = ag_faded(run->layer, ag_fade_elapsed(run));
    for (uint32_t i = run->layer->count; i-- > 0;) {
        ag_playback *playback = &run->tracks[i].playback;
        playback->weight = ag_weight_in_fade(playback, faded, i == run->layer->current);
        if (playback->weight == 0) drop(run, i);
    }
    scale_to_one(run, 5e-6F); /* rounding adds up if a slow fade is interrupted again and again */
}

static void make_room(ag_run *run) {
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < run->layer->count; i++)
        if (run->tracks[i].playback.weight < run->tracks[lightest].playback.weight * (1 - AG_EQUAL_WEIGHTS))
            lightest = i;
    drop(run, lightest);
    scale_to_one(run, 0);
}

static bool resume(ag_run *run, uint32_t node) {
    for (uint32_t i = run->layer->count; i-- > 0;) {
        if (run->tracks[i].playback.node != node) continue;
        run->layer->current = (uint8_t)i;
        ag_resume_track(run, &run->tracks[i]);
        return true;
    }
    return false;
}

static void start(ag_run *run, const ag_track *source, ag_entrance entrance) {
    if (run->layer->count == run->graph->max_playbacks) make_room(run);
    run->layer->current = run->layer->count++;
    ag_track *track = ag_current_track(run);
    ag_ready_track(run, track, entrance.node, run->instance->next_playback++);
    ag_start_track(run, track, entrance.how->sync ? ag_played_in_sync(run, source, track) : entrance.how->offset);
}

/* `is_cut`: the source is out of sight at once, with no inertia to hide that. */
static void leave(ag_run *run, const ag_transition_def *how, bool is_cut) {
    ag_track *source = ag_current_track(run);
    if (run->output->watcher && is_cut && !run->has_cut) {
        run->has_cut = true;
        run->cut_from = ag_heaviest_clip(run->graph, source);
    }
    if (run->graph->has_ramps) ag_move_ramps(run, run->now);
    if (how->cancels || is_cut) {
        source->playback.flags |= AG_CANCELLED;
        source->cue_time = AG_NEVER;
    }
}

double ag_enter(ag_run *run, ag_entrance entrance) {
    ag_layer_now *layer = run->layer;
    const ag_transition_def *how = entrance.how;
    const ag_track source = *ag_current_track(run);
    const bool unseen = source.node->kind == AG_NODE_ENTRY && !source.node->motions.count;
    const bool fades = entrance.fade > AG_SAME_INSTANT && !unseen;
    const bool is_cut = !fades || (run->graph->shows_cuts && !how->inertial);
    const bool keeps_playbacks = fades && !how->inertial && run->graph->max_playbacks > 1;
    if (!unseen) ag_record_event(run, &source, AG_EVENT_LEAVE);
    leave(run, how, is_cut);
    if (keeps_playbacks)
        freeze(run);
    else
        layer->count = 0;

    const bool may_resume = ag_graph_nodes(run->graph)[entrance.node].loops && entrance.node != source.playback.node &&
                            !how->has_offset && !how->sync;
    if (!may_resume || !resume(run, entrance.node)) start(run, &source, entrance);
    run->fade_start = run->now;
    layer->elapsed = 0;
    layer->duration = entrance.fade;
    layer->gate = how->gate;
    layer->smooth = how->smooth;
    if (!keeps_playbacks)
        ag_current_track(run)->playback.weight = 1; /* it fades from itself, which keeps the gate shut */
    if (!fades) ag_end_fade(run);

    run->judged = ag_played_at(ag_current_track(run), run->horizon) + AG_ROUNDING;
    run->output->entered[run->entered++] = (uint16_t)entrance.node;
    ag_event *event = ag_record_event(run, ag_current_track(run), AG_EVENT_ENTER);
    const double shown_fade = is_cut ? 0 : layer->duration;
    if (event) {
        event->fade = (float)shown_fade;
        event->inertial = fades && how->inertial;
    }
    return shown_fade;
}
