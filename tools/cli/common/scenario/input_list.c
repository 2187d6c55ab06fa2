#include "input_list.h"

#include "common/console.h"
#include "common/graph_info.h"
#include "player.h"

/* ---- Steps ---- */

static void add_assignment(const ag_graph *graph, const ag_input *input, scenario_step *step) {
    const ag_variable variable = ag_find_variable(graph, input->name);
    const ag_type type = variable_info(graph, variable).type;
    const double value = type == AG_TYPE_FLOAT ? as_decimal((float)input->value) : input->value;
    step->assignments[step->assignment_count++] = (variable_assignment){value, variable, type};
}

static void add_to_step(const ag_graph *graph, const ag_input *input, scenario_step *step) {
    switch (input->kind) {
    case AG_INPUT_SET: add_assignment(graph, input, step); break;
    case AG_INPUT_VARIANT:
        step->has_variant = true;
        step->variant = input->name ? ag_find_variant(graph, input->name) : AG_NO_VARIANT;
        break;
    case AG_INPUT_PLAY:
        step->play = ag_find_node(graph, ag_find_layer(graph, input->layer), input->name);
        step->play_options.force = input->force;
        step->play_options.restart = input->restart;
        step->has_clip = input->clip != NULL;
        step->clip = ag_find_clip(graph, input->clip);
        break;
    case AG_INPUT_UPDATE:
        step->dt = (float)input->value == (float)DEFAULT_DT ? DEFAULT_DT : as_decimal((float)input->value);
        step->update_count = input->count;
        break;
    }
}

static bool takes_inputs(const ag_graph *graph, const ag_input_list *list) {
    ag_instance *instance = ag_instance_create(graph);
    bool takes_all = instance != NULL;
    if (!instance) console_memory()->failed = true;
    for (uint32_t i = 0; takes_all && i < list->count; i++)
        takes_all =
            list->inputs[i].kind == AG_INPUT_UPDATE || ag_apply_input(instance, &list->inputs[i], NULL) == AG_OK;
    ag_instance_destroy(instance);
    return takes_all;
}

bool scenario_of_inputs(ag_arena *arena, const ag_graph *graph, const ag_input_list *list, scenario *script) {
    scenario_step *steps = AG_TAKE(console_memory(), arena, scenario_step, list->count);
    variable_assignment *assignments = AG_TAKE(console_memory(), arena, variable_assignment, list->count);
    if (!steps || !assignments || !takes_inputs(graph, list)) return false;
    *script = (scenario){.steps = steps, .seed = list->seed};
    for (uint32_t i = 0; i < list->count; i++) {
        scenario_step *step = &steps[script->step_count];
        if (!step->number)
            *step = (scenario_step){.assignments = assignments + i, .number = script->step_count + 1, .play = AG_NONE};
        add_to_step(graph, &list->inputs[i], step);
        script->step_count += list->inputs[i].kind == AG_INPUT_UPDATE;
    }
    return true;
}

/* ---- Words ---- */

static void add_setting(ag_text *text, const ag_input *input) {
    if (input->type == AG_TYPE_TRIGGER)
        ag_text_printf(text, "%s %s", input->value != 0 ? "fire" : "clear", input->name);
    else if (input->type == AG_TYPE_BOOL)
        ag_text_printf(text, "set %s = %s", input->name, input->value != 0 ? "true" : "false");
    else
        ag_text_printf(
            text, "set %s = %s", input->name,
            (input->type == AG_TYPE_INT ? ag_format_double(input->value) : ag_format_float((float)input->value)).text);
}

static void add_call(ag_text *text, const ag_input *input) {
    if (input->kind == AG_INPUT_SET) {
        add_setting(text, input);
    } else if (input->kind == AG_INPUT_VARIANT) {
        ag_text_printf(text, "switch to %s%s", input->name ? "the variant " : "no variant",
                       input->name ? input->name : "");
    } else {
        ag_text_printf(text, "%s %s", input->restart ? "restart" : "play", input->name);
        if (input->clip) ag_text_printf(text, " with the clip %s", input->clip);
        if (strcmp(input->layer, "base") != 0) ag_text_printf(text, " in the layer %s", input->layer);
        if (input->force) ag_text_add(text, " by force");
    }
}

void add_input_words(ag_text *text, const ag_input_list *list) {
    const uint32_t start = text->bytes.count;
    double waited = 0; /* seconds since the last call that is no update */
    if (list->seed) ag_text_printf(text, "use the seed %u", (unsigned)list->seed);
    for (uint32_t i = 0; i < list->count; i++) {
        const ag_input *input = &list->inputs[i];
        const bool has_words = text->bytes.count > start, follows_update = i && input[-1].kind == AG_INPUT_UPDATE;
        if (input->kind == AG_INPUT_UPDATE) {
            waited += as_decimal((float)input->value) * input->count;
            continue;
        }
        if (has_words) ag_text_add(text, follows_update ? "; " : ", ");
        if (waited > 0)
            ag_text_printf(text, "after %s s ", ag_format_digits(waited, 6).text);
        else if (follows_update)
            ag_text_add(text, has_words ? "then " : "start; then ");
        add_call(text, input);
        waited = 0;
    }
    if (waited > 0)
        ag_text_printf(text, "%swait %s s", text->bytes.count > start ? "; " : "", ag_format_digits(waited, 6).text);
    if (text->bytes.count == start) ag_text_add(text, "start");
}
