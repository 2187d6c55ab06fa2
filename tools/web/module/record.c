/* Turns what was played into a scenario, with the recorder of `run --record`. For each step, JavaScript passes the
 * inputs and then the updates. */
#include "module.h"
#include "run/recorder.h"

#include <stdlib.h>

static ag_array steps;                         /* of scenario_step */
static ag_array assignments;                   /* of variable_assignment, for all steps in order */
static scenario_step next = {.play = AG_NONE}; /* the step whose inputs are being collected */

EXPORT void js_record_set(ag_variable variable, ag_type type, double value) {
    if (!CONSOLE_PUSH(&assignments, variable_assignment, {value, variable, type})) abort();
    next.assignment_count++;
}

EXPORT void js_record_updates(double dt, uint32_t count) {
    next.dt = count ? dt : DEFAULT_DT;
    next.update_count = count;
    if (!CONSOLE_PUSH(&steps, scenario_step, next)) abort();
    next = (scenario_step){.play = AG_NONE};
}

/* A step has room for one request, so an earlier one gets a step of its own. */
EXPORT void js_record_play(ag_node node, ag_clip clip, const ag_play_options *options) {
    if (next.play != AG_NONE) js_record_updates(DEFAULT_DT, 0);
    next.play = node;
    next.clip = clip;
    next.has_clip = clip != AG_NONE;
    next.play_options = *options;
}

/* A step stops one layer, and does so before it plays a node. */
EXPORT void js_record_stop(ag_layer layer, float fade) {
    if (next.has_stop || next.play != AG_NONE) js_record_updates(DEFAULT_DT, 0);
    next.has_stop = true;
    next.stop = layer;
    next.stop_fade = fade;
}

/* A step has room for one change of variant. */
EXPORT void js_record_variant(ag_variant variant, float fade) {
    if (next.has_variant) js_record_updates(DEFAULT_DT, 0);
    next.has_variant = true;
    next.variant = variant;
    next.variant_fade = fade;
}

/* `source` is JSON: the graph's path, or the graph itself. Returns the scenario, which lasts until the next call, or an
 * empty text if that is too large. */
EXPORT const char *js_record_finish(const ag_graph *graph, const char *source, uint32_t seed) {
    static ag_text result;
    const scenario script = {.steps = steps.items, .step_count = steps.count, .seed = seed};
    for (uint32_t i = 0, first = 0; i < steps.count; first += script.steps[i++].assignment_count)
        if (script.steps[i].assignment_count)
            script.steps[i].assignments = &AG_ITEMS(assignments, variable_assignment)[first];
    ag_text json = console_text();
    ag_text_printf(&json, "{\"graph\": %s", source);
    add_recorded_steps(&json, graph, &script, true);
    ag_text_add(&json, "}");
    if (result.memory) ag_text_free(&result);
    result = finish_recording(&json);
    ag_text_free(&json);
    ag_array_free(console_memory(), &steps);
    ag_array_free(console_memory(), &assignments);
    return ag_text_string(&result);
}
