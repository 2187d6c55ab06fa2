/* Says what the variables, layers and windows that a condition reads were at one moment. */
#include "analysis.h"
#include "describe.h"

enum { MOST_VALUES_SHOWN = 8 };

/* Formats a value. It is empty for a trigger that was set as the update began, since that may have been used up
 * since. */
static ag_number_text value_of(const ag_instance *values, ag_variable variable) {
    const ag_type type = variable_info(ag_instance_graph(values), variable).type;
    ag_variable_state state;
    ag_get_variable(values, variable, &state);
    if (type == AG_TYPE_FLOAT) return ag_format_float((float)state.value);
    if (type == AG_TYPE_INT) return ag_format_double(state.value);
    if (type == AG_TYPE_TRIGGER) return state.value != 0 ? (ag_number_text){""} : (ag_number_text){"not fired"};
    return state.value != 0 ? (ag_number_text){"true"} : (ag_number_text){"false"};
}

/* Returns the layer of an `in()` or a `tagged()`, or else AG_NONE. */
static ag_layer layer_of_test(const ag_test *test) {
    const ag_function function = test->left_call.function;
    return function == AG_FUNCTION_IN || function == AG_FUNCTION_TAGGED ? test->left_call.arguments[0] : AG_NONE;
}

static ag_node node_at(const moment *now, ag_layer layer) {
    ag_node node = ag_current_node(now->instance, layer);
    size_t count = 0;
    const ag_step *trace = now->traced ? ag_trace(now->traced, 0, &count) : NULL;
    for (size_t i = 0; i < count && trace[i].time <= now->seconds; i++)
        if (trace[i].layer == layer && trace[i].kind != AG_STEP_PLAY_REFUSED) node = trace[i].to;
    return node;
}

/* The clauses so far, so that nothing is said twice. */
typedef struct value_list {
    const char *subjects[MOST_VALUES_SHOWN]; /* names that belong to the graph, and so can be compared as pointers */
    size_t count;
} value_list;

static void add_clause(ag_text *why, value_list *list, const char *subject, const char *verb, const char *value) {
    for (size_t i = 0; i < list->count; i++)
        if (list->subjects[i] == subject) return;
    if (!*value || list->count == MOST_VALUES_SHOWN) return;
    ag_text_printf(why, "%s %s %s %s", list->count ? " and" : ", where", subject, verb, value);
    list->subjects[list->count++] = subject;
}

static void add_values_of_test(ag_text *why, value_list *list, const ag_test *test, const moment *now) {
    const ag_graph *graph = ag_instance_graph(now->instance);
    const test_variables read = variables_of_test(test);
    for (uint32_t i = 0; i < read.count; i++)
        add_clause(why, list, ag_variable_name(graph, read.ids[i]), "is", value_of(now->instance, read.ids[i]).text);
    const ag_layer layer = layer_of_test(test);
    if (layer != AG_NONE)
        add_clause(why, list, ag_layer_name(graph, layer), "is in", ag_node_path(graph, node_at(now, layer)));
}

void add_conditions_and_values(ag_text *why, ag_transition transition, const moment *now) {
    add_conditions(why, ag_instance_graph(now->instance), transition);
    ag_explanation *explanation = ag_explain_condition(now->instance, transition);
    if (!explanation) console_memory()->failed = true;
    const ag_candidate *condition = ag_explanation_candidates(explanation, NULL);
    value_list list = {.count = 0};
    for (uint32_t i = 0; condition && i < condition->test_count; i++)
        add_values_of_test(why, &list, &condition->tests[i], now);
    ag_explanation_destroy(explanation);
}

/* Returns false, and adds nothing, if the clip has no such window. */
static bool add_window_of_clip(ag_text *why, const ag_instance *instance, ag_clip clip, ag_event_name name) {
    const ag_graph *graph = ag_instance_graph(instance);
    const ag_variant variant = ag_get_variant(instance);
    ag_clip_event_info event;
    for (uint32_t i = 0; ag_describe_clip_event(graph, variant, clip, i, &event) == AG_OK; i++) {
        if (!event.window || event.name_id != name) continue;
        ag_text_printf(why, "; the clip '%s' has %s from %s s to %s s",
                       ag_clip_name(graph, ag_variant_clip(graph, variant, clip)), event.name, seconds(event.time).text,
                       seconds(event.end).text);
        return true;
    }
    return false;
}

/* Looks only at what the playback plays: a slot's clip, or the option that it drew. */
static bool add_window_of_playback(ag_text *why, const ag_instance *instance, const ag_playback_state *playback,
                                   ag_event_name name) {
    const ag_graph *graph = ag_instance_graph(instance);
    if (playback->slot_clip != AG_NONE) return add_window_of_clip(why, instance, playback->slot_clip, name);
    ag_option_info played = {.motion_count = node_info(graph, playback->node).motion_count};
    ag_describe_option(graph, playback->node, playback->option, &played);
    ag_motion_info motion;
    for (uint32_t i = 0;
         i < played.motion_count && ag_describe_motion(graph, playback->node, played.motion + i, &motion) == AG_OK; i++)
        if (add_window_of_clip(why, instance, motion.clip, name)) return true;
    return false;
}

void add_window_times(ag_text *why, const ag_candidate *candidate, const ag_instance *instance, ag_layer layer) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_playback_state playback = {.current = false};
    for (uint32_t i = 0; !playback.current && ag_get_playback(instance, layer, i, &playback) == AG_OK;) i++;
    for (uint32_t i = 0; i < candidate->test_count; i++) {
        const ag_call *call = &candidate->tests[i].left_call;
        if (call->function != AG_FUNCTION_WINDOW || !candidate->tests[i].to_blame) continue;
        if (!add_window_of_playback(why, instance, &playback, call->arguments[0]))
            ag_text_printf(why, "; '%s' plays no clip that has %s", ag_node_path(graph, playback.node),
                           ag_event_name_text(graph, call->arguments[0]));
    }
}
