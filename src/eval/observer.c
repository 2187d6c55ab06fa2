#include "eval/observer.h"

#include "base/float_mode.h"
#include "eval/fast_path.h"
#include "eval/variants.h"

#include <string.h>

/* From the cheapest to the dearest. */
typedef enum update_kind { STEADY_WITHOUT_FADE, STEADY, EVENTFUL } update_kind;

/* ---- Comparing the states before and after an update ---- */

static bool is_same_visit(const ag_playback *before, const ag_playback *after) {
    return before->id == after->id && before->flags == after->flags && before->weight == after->weight;
}

AG_INLINE update_kind compare_layers(const ag_layer_instance *before, const ag_layer_instance *after, double dt) {
    if (before->count != after->count || before->current != after->current) return EVENTFUL;
    for (uint32_t i = 0; i < before->count; i++)
        if (!is_same_visit(&before->playbacks[i], &after->playbacks[i])) return EVENTFUL;
    if (before->count == 1 && (before->duration == 0 || before->playbacks[0].weight == 1)) return STEADY_WITHOUT_FADE;
    return before->duration == after->duration && before->elapsed + dt == after->elapsed ? STEADY : EVENTFUL;
}

AG_INLINE update_kind compare_states(const ag_instance *before, const ag_instance *after, double dt,
                                     const ag_observer *observer) {
    if (ag_variants_fade(before)) return EVENTFUL;
    update_kind kind = dt < observer->samples_suffice_below ? STEADY_WITHOUT_FADE : STEADY;
    for (uint32_t i = 0; i < before->of.graph->layers.count; i++) {
        if (!ag_observes_layer(observer, i)) continue;
        const update_kind own = compare_layers(ag_read_layer(before, i), ag_read_layer(after, i), dt);
        if (own > kind) kind = own;
    }
    return kind;
}

/* ---- A steady update as an interval ---- */

/* Fills in what interval.c reads of a layer's working state. Returns false if a position may have had whole cycles
 * taken off, since the two states then do not show how far it went. */
static bool describe_layer(ag_layer_update *update, ag_instance *before, const ag_instance *after, double dt) {
    const ag_layer_instance *last = ag_read_layer(after, update->index);
    update->layer = ag_edit_layer(before, update->index);
    update->dt = dt;
    update->fade_time = 0;
    update->has_cut = false;
    for (uint32_t i = 0; i < last->count; i++) {
        if (fabs(last->playbacks[i].position) >= AG_FOLD_AT / 2) return false;
        ag_active_playback *active = &update->playbacks[i];
        active->playback = last->playbacks[i];
        active->start_position = update->layer->playbacks[i].position;
        active->choice = &ag_graph_choices(update->graph)[active->playback.choice];
        /* Only the short cut for one playback has not left its blend here. */
        if (last->count == 1)
            active->blend = ag_blend_node(update->output, active->choice, before->cells, active->weights);
    }
    return true;
}

static bool report_steady_update(ag_instance *before, const ag_instance *after, double dt, ag_output *output,
                                 ag_observer *observer) {
    for (uint32_t i = 0; i < output->graph->layers.count; i++) {
        output->layer_updates[i].instance = before;
        if (ag_observes_layer(observer, i) && !describe_layer(&output->layer_updates[i], before, after, dt))
            return false;
    }
    observer->is_from_states = true;
    observer->interval_ends(observer, output, dt, true);
    return true;
}

/* ---- Updates ---- */

static void repeat_in_full(ag_instance *instance, double dt, ag_output *output, ag_result_ends *ends,
                           ag_observer *observer) {
    memcpy(instance, output->state_before, output->graph->instance_size);
    instance->dirty = 0;
    *ends = (ag_result_ends){ends[-1].samples, 0, ends[-1].events, ends[-1].steps};
    observer->is_from_states = false;
    ag_update_in_full(instance, 0, dt, output, ends);
}

AG_INLINE void update_and_report(ag_instance *instance, double dt, ag_output *output, ag_result_ends *ends,
                                 ag_observer *observer) {
    AG_ASSERT(!output->observer);
    ag_instance *before = memcpy(output->state_before, instance, output->graph->instance_size);
    ag_fast_path path = ag_begin_fast_path(output, false);
    path.samples += ends[-1].samples;
    ag_update_layers(&path, instance, dt, ends, path.graph->layers.count);

    const update_kind kind = compare_states(before, instance, dt, observer);
    if (AG_LIKELY(kind == STEADY_WITHOUT_FADE)) {
        ag_report_samples(observer, output, ends);
        return;
    }
    output->observer = observer;
    observer->index = (size_t)(ends - 1 - output->ends);
    if (kind == EVENTFUL || !report_steady_update(before, instance, dt, output, observer))
        repeat_in_full(instance, dt, output, ends, observer);
    output->observer = NULL;
}

void ag_update_layers_observed(ag_instance *instance, double dt, ag_output *output, ag_result_ends *ends) {
    ag_observer *observer = output->observer;
    output->observer = NULL;
    update_and_report(instance, dt, output, ends, observer);
    output->observer = observer;
}

ag_status ag_update_observed(ag_instance *instance, float dt, ag_output *output, ag_observer *observer) {
    const ag_status status = ag_check_update(instance, dt, output);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    output->observer = NULL;
    update_and_report(instance, ag_begin_update(instance, ag_pin(dt), output), output, output->ends + 1, observer);
    ag_leave_float_mode(host);
    return AG_OK;
}
