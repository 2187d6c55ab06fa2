/* No instance ever stands in a sub-graph's entry or exit, or in a node that is left at once, so the library cannot
 * explain their transitions. The order in which they are tried, and the variables, still tell why. */
#include "analysis.h"
#include "base/condition_tokens.h"
#include "describe.h"

#include <string.h>

enum { MOST_VALUES_SHOWN = 8, MOST_ROUTES_SHOWN = 3 };

/* The size of an obstacle that is only inferred, so that any that was seen replaces it. */
#define INFERRED UINT32_MAX

static ag_variable variable_of(const ag_graph *graph, const ag_token *token) {
    const int quoted = token->kind == AG_TOKEN_QUOTED_NAME;
    if (!quoted && token->kind != AG_TOKEN_NAME) return AG_NONE;
    ag_text name = console_text();
    ag_text_append(&name, token->start + quoted, (size_t)(token->end - token->start - 2 * quoted));
    const ag_variable variable = ag_find_variable(graph, ag_text_string(&name));
    ag_text_free(&name);
    return variable;
}

/* A trigger that was waiting as the update began may be gone by now, so its value is empty. */
static ag_number_text value_of(const ag_instance *values, ag_variable variable) {
    float real;
    int32_t whole;
    bool truth = false;
    if (ag_get_float(values, variable, &real) == AG_OK) return ag_format_float(real);
    if (ag_get_int(values, variable, &whole) == AG_OK) return ag_format_double(whole);
    ag_get_bool(values, variable, &truth);
    if (is_trigger(ag_instance_graph(values), variable))
        return truth ? (ag_number_text){""} : (ag_number_text){"not fired"};
    return truth ? (ag_number_text){"true"} : (ag_number_text){"false"};
}

static bool is_among(ag_variable variable, const ag_variable *list, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (list[i] == variable) return true;
    return false;
}

/* ", where speed is 0 and grounded is false" */
static void add_values(ag_text *why, const char *when, const ag_instance *values) {
    const ag_graph *graph = ag_instance_graph(values);
    const char *end = when + strlen(when);
    ag_variable shown[MOST_VALUES_SHOWN];
    size_t count = 0;
    for (ag_token token = ag_read_token(when, end); token.kind != AG_TOKEN_END && count < MOST_VALUES_SHOWN;
         token = ag_read_token(token.end, end)) {
        const ag_variable variable = variable_of(graph, &token);
        if (variable == AG_NONE || is_among(variable, shown, count)) continue;
        const ag_number_text value = value_of(values, variable);
        if (!*value.text) continue;
        ag_text_printf(why, "%s %s is %s", count ? " and" : ", where", ag_variable_name(graph, variable), value.text);
        shown[count++] = variable;
    }
}

static void add_terms_and_values(ag_text *why, const ag_graph *graph, ag_transition transition,
                                 const ag_instance *values) {
    const char *when = transition_info(graph, transition).when;
    add_terms(why, graph, transition);
    if (when) add_values(why, when, values);
}

static bool leaves(const ag_graph *graph, ag_transition transition, ag_node node) {
    for (uint32_t i = 0, source; (source = ag_transition_source(graph, transition, i)) != AG_NONE; i++)
        if (source == node) return true;
    return false;
}

static void add_defeat(ag_text *why, const ag_graph *graph, ag_transition loser, ag_transition winner,
                       const ag_instance *values) {
    const char *instead = ag_node_path(graph, transition_info(graph, winner).to);
    if (winner < loser) {
        ag_text_printf(why, "the earlier one to %s was taken", instead);
        return;
    }
    ag_text_printf(why, "the one to %s was taken, as this one did not hold", instead);
    add_terms_and_values(why, graph, loser, values);
}

void infer_obstacles(inquiry *it, const move *made, const ag_instance *values) {
    const ag_step *taken = &made->taken;
    const ag_node from =
        taken->kind == AG_STEP_HOP ? ag_transition_source(it->graph, taken->transition, 0) : taken->from;
    const obstacle found = {.time = made->time, .due = -1, .size = INFERRED, .from = from, .trigger = AG_NONE};
    for (uint32_t i = 0; i < it->ways_in.count; i++) {
        const ag_transition way_in = AG_ITEMS(it->ways_in, ag_transition)[i];
        if (way_in == taken->transition || !leaves(it->graph, way_in, from)) continue;
        ag_text *why = keep_obstacle(it, way_in, found);
        if (why) add_defeat(why, it->graph, way_in, taken->transition, values);
    }
}

/* Whether `hop` is one of the ways on for a transition that leads to the sub-graph or the exit `to`. */
static bool goes_on_from(const ag_graph *graph, ag_transition hop, ag_node to) {
    const ag_node_info end = node_info(graph, to), start = node_info(graph, ag_transition_source(graph, hop, 0));
    return end.kind == AG_NODE_EXIT ? leaves(graph, hop, end.sub_graph)
                                    : start.kind == AG_NODE_ENTRY && start.sub_graph == to;
}

void add_closed_routes(ag_text *why, const inquiry *it, ag_transition blocked, const ag_instance *values) {
    for (uint32_t i = 0, shown = 0; i < it->ways_in.count && shown < MOST_ROUTES_SHOWN; i++) {
        const ag_transition hop = AG_ITEMS(it->ways_in, ag_transition)[i];
        if (!goes_on_from(it->graph, hop, transition_info(it->graph, blocked).to)) continue;
        ag_text_printf(why, "; not the one to %s", ag_node_path(it->graph, transition_info(it->graph, hop).to));
        add_terms_and_values(why, it->graph, hop, values);
        shown++;
    }
}
