/* Brings a saved state into an instance, whose graph may have been edited since. */
#include "base/float_mode.h"
#include "base/maths.h"
#include "base/report.h"
#include "eval/playback.h"
#include "eval/variables.h"
#include "state/format.h"
#include "state/read.h"

#include <string.h>

typedef struct restore_job {
    ag_instance *instance;
    const ag_graph *graph;
    ag_reporter *reporter; /* NULL if the caller wants no report; nothing is allocated then */
} restore_job;

static void AG_PRINTF(2, 3) report_dropped(const restore_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (job->reporter) ag_vdiagnose(job->reporter, AG_CODE_STATE_DROPPED, AG_NOWHERE, format, arguments);
    va_end(arguments);
}

static void restore_variable(const restore_job *job, const ag_saved_variable *saved) {
    const ag_variable id = ag_find_variable(job->graph, saved->name);
    const ag_variable_def *variable = id == AG_NONE ? NULL : ag_variable_at(job->graph, id);
    if (!variable) {
        report_dropped(job, "the variable '%s' is gone", saved->name);
    } else if (variable->type != saved->type && !(ag_is_numeric(variable->type) && ag_is_numeric(saved->type))) {
        report_dropped(job, "the variable '%s' has another type, so it starts anew", saved->name);
    } else if (variable->type == AG_TYPE_FLOAT) {
        ag_snap_float(job->instance, id, (float)saved->value);
        ag_set_float(job->instance, id, (float)saved->target);
    } else if (variable->type == AG_TYPE_INT) {
        ag_set_int(job->instance, id, (int32_t)ag_clamp(floor(saved->target + 0.5), INT32_MIN, INT32_MAX));
    } else if (variable->type == AG_TYPE_BOOL) {
        ag_set_bool(job->instance, id, saved->value != 0);
    } else if (saved->value != 0) {
        ag_arm_trigger(job->instance, variable, ag_min(saved->target, variable->lifetime));
    } else {
        ag_clear_trigger(job->instance, id);
    }
}

static void remove_playback(ag_saved_layer *saved, uint32_t index) {
    saved->count--;
    for (uint32_t i = index; i < saved->count; i++) {
        saved->playbacks[i] = saved->playbacks[i + 1];
        saved->opacity_timers[i] = saved->opacity_timers[i + 1];
        saved->paths[i] = saved->paths[i + 1];
    }
    if (saved->current > index) {
        saved->current--;
    } else if (saved->current == index && saved->count) {
        saved->current = (uint8_t)(saved->count - 1);
        saved->playbacks[saved->current].flags &= (uint8_t)~AG_PLAYBACK_CANCELLED;
    }
}

/* An edit may have turned the node into a loop, a one-shot or a driven node. A driven playback is put straight where
 * its variable says, so that it reports no events on the way. The exception is a move that the game had made just
 * before saving, whose events are still to be reported. */
static void fit_to_node(const restore_job *job, ag_playback *playback) {
    const ag_choice_def *choice = &ag_graph_choices(job->graph)[playback->choice];
    if (!ag_is_one_shot(choice)) playback->flags &= (uint8_t)~AG_PLAYBACK_OVER;
    if (!choice->loops && (playback->position < 0 || playback->position > 1)) {
        playback->position = ag_fraction(playback->position);
        playback->played = playback->flags & AG_PLAYBACK_BACKWARD ? 1 - playback->position : playback->position;
    }
    if (ag_is_driven(choice) && !(playback->flags & AG_SAVED_JUMP))
        playback->position = ag_driven_position(job->graph, choice, job->instance->slots);
    playback->flags &= (uint8_t)~AG_SAVED_JUMP;
}

static void find_nodes(const restore_job *job, ag_layer layer, ag_saved_layer *saved) {
    for (uint32_t i = saved->count; i-- > 0;) {
        const ag_node node = ag_find_node(job->graph, layer, saved->paths[i]);
        if (node != AG_NONE && ag_can_be_current(&ag_graph_nodes(job->graph)[node])) {
            saved->playbacks[i].choice = (uint16_t)ag_graph_nodes(job->graph)[node].choices.first;
            fit_to_node(job, &saved->playbacks[i]);
            continue;
        }
        report_dropped(job, "layer '%s' was playing '%s', which is %s", saved->name, saved->paths[i],
                       node == AG_NONE ? "gone" : "no longer a node that plays");
        remove_playback(saved, i);
    }
}

static void fit_to_max_playbacks(const restore_job *job, ag_saved_layer *saved) {
    while (saved->count > job->graph->max_playbacks) {
        uint32_t lightest = saved->current == 0;
        for (uint32_t i = 0; i < saved->count; i++)
            if (i != saved->current && saved->playbacks[i].weight < saved->playbacks[lightest].weight) lightest = i;
        report_dropped(job, "layer '%s' has no room for '%s', which was fading out", saved->name,
                       saved->paths[lightest]);
        remove_playback(saved, lightest);
    }
}

/* The remaining playbacks take over the weight of those that were dropped. */
static void normalize_weights(ag_saved_layer *saved) {
    float sum = 0;
    for (uint32_t i = 0; i < saved->count; i++) sum += saved->playbacks[i].weight;
    for (uint32_t i = 0; i < saved->count; i++)
        saved->playbacks[i].weight = sum > 0 ? saved->playbacks[i].weight / sum : (float)(i == saved->current);
}

static void end_fade(ag_saved_layer *saved) {
    saved->elapsed = saved->duration = 0;
    saved->interruptible = AG_INTERRUPTED_BY_ALL;
    saved->smooth = false;
}

static void restore_request(const restore_job *job, ag_layer layer, const ag_saved_layer *saved) {
    const ag_play_options options = {.fade = saved->requested_fade,
                                     .restart = saved->request & AG_REQUEST_RESTART,
                                     .force = saved->request & AG_REQUEST_FORCE,
                                     .inertial = saved->request & AG_REQUEST_INERTIAL};
    if (!strcmp(saved->requested, "exit")
            ? ag_stop(job->instance, layer, options.fade)
            : ag_play(job->instance, ag_find_node(job->graph, layer, saved->requested), &options))
        report_dropped(job, "layer '%s' was asked to play '%s', which is no longer a plain node", saved->name,
                       saved->requested);
}

/* Every `fast_until_played` is 0, so the next update takes the full path. A layer that has lost all its playbacks
 * stays in its entry. */
static void restore_layer(const restore_job *job, ag_saved_layer *saved) {
    const ag_layer id = ag_find_layer(job->graph, saved->name);
    if (id == AG_NONE) {
        report_dropped(job, "the layer '%s' is gone", saved->name);
        return;
    }
    if (saved->request) restore_request(job, id, saved);
    const uint32_t count = saved->count;
    find_nodes(job, id, saved);
    /* A fade ends if the other nodes are gone from the graph. If they are dropped only for lack of room, it runs on, so
     * that it holds back the same transitions. */
    if (saved->count < count && saved->count == 1) end_fade(saved);
    fit_to_max_playbacks(job, saved);
    if (!saved->count) return;
    if (saved->count < count) normalize_weights(saved);
    ag_layer_instance *layer = ag_edit_layer(job->instance, id);
    layer->count = saved->count;
    layer->current = saved->current;
    layer->interruptible = saved->interruptible;
    layer->smooth = saved->smooth;
    layer->elapsed = saved->elapsed;
    layer->duration = saved->duration;
    for (uint32_t i = 0; i < saved->count; i++) {
        layer->playbacks[i] = saved->playbacks[i];
        if (job->graph->shows_cuts && i != saved->current) layer->playbacks[i].flags |= AG_PLAYBACK_CANCELLED;
        ag_write_opacity_timer(job->graph, layer, i, saved->opacity_timers[i]);
    }
}

static void restore(const restore_job *job, ag_state_reader *reader) {
    ag_instance_reset(job->instance);
    /* Mark each layer's entry. One that no saved playback replaces needs a new playback id below. */
    for (uint32_t i = 0; i < job->graph->layers.count; i++)
        ag_edit_layer(job->instance, i)->playbacks[0].fast_until_played = -1;
    job->instance->next_playback = ag_read_count(reader);
    for (uint32_t left = ag_read_count(reader); left; left--) {
        const ag_saved_variable saved = ag_read_saved_variable(reader);
        restore_variable(job, &saved);
    }
    for (uint32_t left = ag_read_count(reader); left; left--) {
        ag_saved_layer saved;
        ag_read_saved_layer(reader, &saved);
        restore_layer(job, &saved);
    }
    for (uint32_t i = 0; i < job->graph->layers.count; i++) {
        ag_playback *first = ag_edit_layer(job->instance, i)->playbacks;
        if (first->fast_until_played < 0) first->id = job->instance->next_playback++;
    }
}

ag_status ag_instance_restore(ag_instance *instance, const void *state, size_t size, ag_report **report) {
    if (report) *report = NULL;
    if (!instance || (!state && size)) return AG_ERROR_ARGUMENT;
    const ag_float_mode host = ag_enter_float_mode();
    ag_memory memory = ag_graph_memory(instance->of.graph);
    ag_reporter reporter = ag_reporter_start(&memory);
    ag_state_reader reader;
    const char *why;
    const ag_status status = ag_open_state(&reader, state ? state : "", size, &why);
    if (!status)
        restore(&(restore_job){instance, instance->of.graph, report ? &reporter : NULL}, &reader);
    else if (report)
        ag_diagnose(&reporter, AG_CODE_BAD_STATE, AG_NOWHERE, "the state is refused: %s", why);
    ag_reporter_finish(&reporter, "<state>", "", 0, report);
    ag_leave_float_mode(host);
    return status;
}
