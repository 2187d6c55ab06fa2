/* Puts a step, and a transition's ends and conditions, into words. */
#include "describe.h"

#include "common/results/results.h"

#include <math.h>

enum { MOST_SOURCES_SHOWN = 5 };

void add_conditions(ag_text *text, const ag_graph *graph, ag_transition transition) {
    const ag_transition_info info = transition_info(graph, transition);
    const char *names[] = {"when", "exit time", "until"};
    const ag_number_text exit_time = ag_format_float((float)info.exit_time), until = ag_format_float((float)info.until);
    const char *values[] = {info.when, info.exit_time >= 0 ? exit_time.text : NULL,
                            info.until >= 0 ? until.text : NULL};
    bool is_open = false;
    for (size_t i = 0; i < AG_COUNT(values); i++) {
        if (values[i]) ag_text_printf(text, "%s%s %s", is_open ? ", " : " (", names[i], values[i]);
        is_open |= values[i] != NULL;
    }
    ag_text_add(text, is_open ? ")" : "");
}

void add_transition_words(ag_text *text, const ag_graph *graph, ag_transition transition) {
    const ag_transition_info info = transition_info(graph, transition);
    for (uint32_t i = 0; i < info.source_count && i <= MOST_SOURCES_SHOWN; i++) {
        const char *name = ag_node_path(graph, ag_transition_source(graph, transition, i));
        ag_text_printf(text, "%s%s", i ? ", " : "", i < MOST_SOURCES_SHOWN ? name : "...");
    }
    ag_text_printf(text, " -> %s", ag_node_path(graph, info.to));
    add_conditions(text, graph, transition);
}

ag_number_text seconds(double time) { return ag_format_digits(round(time * 1e4) / 1e4, 12); }

ag_diagnostic step_diagnostic(const input *file, const scenario_step *step, ag_layer layer, ag_severity severity,
                              const char *code, const char *message) {
    ag_text name = console_text();
    ag_text_printf(&name, "step %u", (unsigned)step->number);
    if (step->description) ag_text_printf(&name, " (%s)", step->description);
    if (layer != AG_BASE_LAYER) ag_text_printf(&name, ", layer '%s'", ag_layer_name(file->graph, layer));
    const ag_diagnostic diagnostic =
        make_diagnostic(severity, code, file->path, "%s: %s", ag_text_string(&name), message);
    ag_text_free(&name);
    return diagnostic;
}
