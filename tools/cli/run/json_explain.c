/* What --explain adds to `run --json`. */
#include "json_lines.h"

#include "common/json_writer.h"

static const char *const step_kind_names[] = {[AG_STEP_TRANSITION] = "transition",
                                              [AG_STEP_HOP] = "hop",
                                              [AG_STEP_PLAY] = "play",
                                              [AG_STEP_PLAY_REFUSED] = "play-refused"};

static const struct {
    ag_reason flag;
    const char *name;
} reasons[] = {
    {AG_REASON_CONDITION, "condition"}, {AG_REASON_EXIT_TIME, "exit-time"}, {AG_REASON_WINDOW_CLOSED, "window-closed"},
    {AG_REASON_FADE, "fade"},           {AG_REASON_NO_ROUTE, "no-route"},   {AG_REASON_ALREADY_THERE, "already-there"},
    {AG_REASON_PRIORITY, "priority"},   {AG_REASON_EARLIER, "earlier"},
};

static void add_id(ag_text *json, const char *key, ag_transition transition) {
    if (transition == AG_NONE)
        json_null(json, key);
    else
        json_number(json, key, transition);
}

static void add_transition(ag_text *json, const ag_graph *graph, ag_transition transition) {
    ag_transition_info info = {0};
    ag_describe_transition(graph, transition, &info);
    add_id(json, "transition", transition);
    json_string(json, "when", info.when);
}

static void add_trace_step(ag_text *json, const player *it, const ag_step *taken) {
    json_open_object(json, NULL);
    json_string(json, "kind", step_kind_names[taken->kind]);
    json_string(json, "layer", ag_layer_name(it->graph, taken->layer));
    json_number(json, "time", player_time_of(it, taken->time));
    json_string(json, "from", ag_node_path(it->graph, taken->from));
    json_string(json, "to", ag_node_path(it->graph, taken->to));
    add_transition(json, it->graph, taken->transition);
    json_float(json, "fade", taken->fade);
    json_close_object(json);
}

void add_json_trace(ag_text *json, const player *it) {
    size_t count;
    const ag_step *trace = ag_trace(it->output, 0, &count);
    json_open_list(json, "trace");
    for (size_t i = 0; i < count; i++) add_trace_step(json, it, &trace[i]);
    json_close_list(json);
}

static void add_test(ag_text *json, const player *it, const ag_test *test) {
    json_open_object(json, NULL);
    json_string(json, "text", test->text);
    json_bool(json, "holds", test->holds);
    json_bool(json, "toBlame", test->to_blame);
    json_open_object(json, "variables");
    if (test->left != AG_NONE) add_json_variable(json, it, test->left);
    if (test->right != AG_NONE && test->right != test->left) add_json_variable(json, it, test->right);
    json_close_object(json);
    json_close_object(json);
}

static void add_reasons(ag_text *json, uint32_t flags) {
    json_open_list(json, "reasons");
    for (size_t i = 0; i < AG_COUNT(reasons); i++)
        if (flags & reasons[i].flag) json_string(json, NULL, reasons[i].name);
    json_close_list(json);
}

/* The end of its route, or what it names if it has none. */
static ag_node destination(const ag_graph *graph, const ag_candidate *candidate) {
    ag_transition_info info = {0};
    ag_describe_transition(graph, candidate->transition, &info);
    return candidate->to != AG_NONE ? candidate->to : info.to;
}

static void add_candidate(ag_text *json, const player *it, const ag_candidate *candidate) {
    json_open_object(json, NULL);
    json_string(json, "from", ag_node_path(it->graph, candidate->from));
    json_string(json, "to", ag_node_path(it->graph, destination(it->graph, candidate)));
    add_transition(json, it->graph, candidate->transition);
    add_reasons(json, candidate->reasons);
    json_string(json, "why", candidate->why);
    json_number(json, "secondsLeft", candidate->seconds_left);
    add_id(json, "earlier", candidate->earlier);
    json_open_list(json, "tests");
    for (uint32_t i = 0; i < candidate->test_count; i++) add_test(json, it, &candidate->tests[i]);
    json_close_list(json);
    json_close_object(json);
}

void add_json_candidates(ag_text *json, const player *it, ag_layer layer) {
    ag_explanation *explanation = player_explain(it, layer);
    size_t count = 0;
    const ag_candidate *candidates = explanation ? ag_explanation_candidates(explanation, &count) : NULL;
    json_open_list(json, "candidates");
    for (size_t i = 0; i < count; i++) add_candidate(json, it, &candidates[i]);
    json_close_list(json);
    ag_explanation_destroy(explanation);
}
