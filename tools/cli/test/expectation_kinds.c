/* What the checks of all keys share: reporting a failure, and comparing and writing values. */
#include "expectation_kinds.h"

#include "analysis.h"
#include "describe.h"

#include <math.h>

void check_failed(step_checker *checker, const expectation *expected, const cJSON *place, ag_node goal,
                  const char *format, ...) {
    checker->failed_layer = expected->layer;
    if (++checker->failures > MOST_FAILURES_SHOWN || !checker->results) return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = keep_text_list(lasting_arena(), format, arguments);
    va_end(arguments);
    ag_diagnostic failure = step_diagnostic(checker->file, checker->player.step, expected->layer, AG_SEVERITY_ERROR,
                                            "failed-expectation", message);
    quote_place(&failure, &checker->file->source, ag_json_offset(place));
    if (checker->explained != expected && checker->explanations++ < MOST_FAILURES_EXPLAINED)
        explain_step(&failure, checker->file, &checker->player, checker->start, expected->layer, goal);
    checker->explained = expected;
    results_add(checker->results, &failure);
}

bool node_has_event(const ag_instance *instance, ag_node node, ag_event_name name) {
    const ag_graph *graph = ag_instance_graph(instance);
    ag_motion_info motion;
    ag_clip_event_info event;
    for (uint32_t i = 0; ag_describe_motion(graph, node, i, &motion) == AG_OK; i++)
        for (uint32_t k = 0; ag_describe_clip_event(graph, ag_get_variant(instance), motion.clip, k, &event) == AG_OK;
             k++)
            if (event.name_id == name) return true;
    return false;
}

ag_node only_node_with(const step_checker *checker, ag_layer layer, node_test *has, uint32_t id) {
    const ag_graph *graph = checker->file->graph;
    if (checker->failures >= MOST_FAILURES_SHOWN) return AG_NONE;
    ag_node found = AG_NONE;
    for (ag_node node = 0; node < ag_node_count(graph); node++) {
        const ag_node_info info = node_info(graph, node);
        if (info.layer != layer || info.kind != AG_NODE_PLAIN || !has(checker->player.instance, node, id)) continue;
        if (found != AG_NONE) return AG_NONE;
        found = node;
    }
    return found == player_layer(&checker->player, layer).node ? AG_NONE : found;
}

double float_distance(double a, double b) { return fabs((double)(float)a - (float)b); }

/* A quarter of the tolerance is spent on rounding, which leaves room for the rounding to a float. Adding 0 turns -0
 * into 0. */
double round_within(double number, double tolerance) {
    static const double scales[] = {1e4, 1e5, 1e6, 1e7};
    for (size_t i = 0; i < AG_COUNT(scales); i++) {
        const double rounded = round(number * scales[i]) / scales[i] + 0.0;
        if (fabs(rounded - number) <= tolerance / 4) return rounded;
    }
    return number;
}

ag_number_text format_within(double number, double tolerance) {
    return ag_format_float((float)round_within(number, tolerance));
}

bool start_item(list_excerpt *list) {
    const uint32_t index = list->count++, end = list->first + MOST_ITEMS_SHOWN;
    const bool shown = index >= list->first && index < end, starts_gap = !shown && (index == 0 || index == end);
    if (index && (shown || starts_gap)) ag_text_add(&list->text, ", ");
    if (starts_gap) ag_text_add(&list->text, "...");
    return shown;
}
