/* The table's rows of prose, each behind a sign: `>` an event, `=` a step taken, `?` an explanation, `!` an overflow.
 */
#include "table.h"

#include "common/console.h"
#include "common/events.h"

#include <string.h>

static void add_event_row(ag_text *text, const table *layout, const ag_event *event) {
    start_row(text, layout, player_time_of(layout->player, event->time), event->layer);
    add_printable(text, "> %s %s", event_kind_names[event->kind], event->name);
    if (event->kind == AG_EVENT_CLIP) {
        add_printable(text, " (of %s", ag_clip_name(layout->player->graph, event->clip));
        if (event->value != 0) ag_text_printf(text, ", value %s", ag_format_float(event->value).text);
        ag_text_add(text, ")");
    }
    ag_text_add(text, "\n");
}

static void add_cause(ag_text *text, const ag_transition_info *info) {
    if (info->when) add_printable(text, ", when %s", info->when);
    if (info->exit_time >= 0) ag_text_printf(text, ", exit time %s", ag_format_float((float)info->exit_time).text);
}

static void add_trace_row(ag_text *text, const table *layout, const ag_step *taken) {
    const ag_graph *graph = layout->player->graph;
    const char *from = ag_node_path(graph, taken->from), *to = ag_node_path(graph, taken->to);
    ag_transition_info info = {.exit_time = -1};
    ag_describe_transition(graph, taken->transition, &info);
    start_row(text, layout, player_time_of(layout->player, taken->time), taken->layer);
    switch (taken->kind) {
    case AG_STEP_TRANSITION: add_printable(text, "= took %s -> %s", from, to); break;
    case AG_STEP_HOP: add_printable(text, "=   on to %s", ag_node_path(graph, info.to)); break;
    case AG_STEP_PLAY: add_printable(text, "= played %s -> %s", from, to); break;
    case AG_STEP_PLAY_REFUSED: add_printable(text, "= did not play %s: %s has a higher priority", to, from); break;
    }
    add_cause(text, &info);
    if (taken->fade > 0 && (taken->kind == AG_STEP_TRANSITION || taken->kind == AG_STEP_PLAY))
        ag_text_printf(text, ", fade %s s", ag_format_float(taken->fade).text);
    ag_text_add(text, "\n");
}

static void add_overflow_rows(ag_text *text, const table *layout) {
    for (size_t i = 0; i < OVERFLOW_KIND_COUNT; i++) {
        if (!(ag_overflow(layout->player->output, 0) & overflow_kinds[i].flag)) continue;
        start_row(text, layout, NO_TIME, AG_NONE);
        ag_text_printf(text, "! overflow: %s\n", overflow_kinds[i].message);
    }
}

/* Both lists are in order of time. At one instant, the steps follow the events. */
void add_history_rows(ag_text *text, const table *layout) {
    size_t event_count, step_count, event = 0, taken = 0;
    const ag_event *events = ag_events(layout->player->output, 0, &event_count);
    const ag_step *trace = ag_trace(layout->player->output, 0, &step_count);
    while (event < event_count || taken < step_count) {
        if (taken == step_count || (event < event_count && events[event].time <= trace[taken].time))
            add_event_row(text, layout, &events[event++]);
        else
            add_trace_row(text, layout, &trace[taken++]);
    }
    add_overflow_rows(text, layout);
}

void add_explanation_rows(ag_text *text, const table *layout, ag_layer layer) {
    ag_explanation *explanation = player_explain(layout->player, layer);
    for (const char *line = ag_explanation_text(explanation); *line;) {
        const size_t length = strcspn(line, "\n");
        start_row(text, layout, NO_TIME, AG_NONE);
        add_printable(text, "? %.*s", (int)length, line);
        ag_text_add(text, "\n");
        line += length + (line[length] != '\0');
    }
    ag_explanation_destroy(explanation);
}
