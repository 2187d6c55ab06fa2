/* Prints the table of `run`. Each sample has a row, and each other row starts with a sign: `>` for an event, `=` for
 * a transition that was taken, `?` for an explanation and `!` for an overflow.
 *
 * The program never sets a locale for numbers, so %f always writes a decimal point. */
#include "common/scenario/step_log.h"
#include "run.h"

#include <math.h>
#include <string.h>

/* In terminal columns. A name that is wider than WIDEST_COLUMN shifts its own row, and not the whole table. */
enum { WIDEST_COLUMN = 32, BAR_WIDTH = 20 };

static size_t widen(size_t width, const char *name) {
    const size_t length = display_width(name);
    return length > width && length <= WIDEST_COLUMN ? length : width;
}

static size_t time_width(const scenario *script) {
    double total = 0;
    for (uint32_t i = 0; i < script->step_count; i++) total += step_seconds(&script->steps[i]);
    return (size_t)snprintf(NULL, 0, "  %.3f", total);
}

table table_for(const scenario_player *player, const scenario *script) {
    const ag_graph *graph = player->graph;
    table layout = {player, time_width(script), strlen("entry"), strlen("clip"), 0, false};
    ag_node_info node;
    for (ag_node id = 0; ag_describe_node(graph, id, &node) == AG_OK; id++)
        if (node.kind == AG_NODE_PLAIN) layout.node_width = widen(layout.node_width, node.path);
    ag_clip_info clip;
    for (ag_clip id = 0; ag_describe_clip(graph, id, &clip) == AG_OK; id++) {
        layout.clip_width = widen(layout.clip_width, clip.name);
        layout.has_frames |= clip.frame_count != 0;
    }
    for (ag_layer layer = 1; layer < ag_layer_count(graph); layer++)
        layout.layer_width = widen(widen(layout.layer_width, "layer"), ag_layer_name(graph, layer));
    return layout;
}

static void add_cell(ag_text *text, const char *name, size_t width) {
    const uint32_t start = text->bytes.count;
    add_printable(text, "%s", name);
    const size_t length = display_width(ag_text_string(text) + start);
    ag_text_printf(text, "%*s  ", (int)(length < width ? width - length : 0), "");
}

void start_row(ag_text *text, const table *layout, double time, ag_layer layer) {
    if (time < 0)
        add_cell(text, "", layout->time_width);
    else
        ag_text_printf(text, "%*.3f  ", (int)layout->time_width, time);
    if (layout->layer_width)
        add_cell(text, layer == AG_NONE ? "" : ag_layer_name(layout->player->graph, layer), layout->layer_width);
}

void write_table_head(const table *layout, const scenario *script) {
    ag_text text = console_text();
    if (script->description) {
        add_printable(&text, "%s", script->description);
        ag_text_add(&text, "\n\n");
    }
    ag_text_printf(&text, "%*s  ", (int)layout->time_width, "time");
    if (layout->layer_width) add_cell(&text, "layer", layout->layer_width);
    add_cell(&text, "node", layout->node_width);
    add_cell(&text, "clip", layout->clip_width);
    ag_text_printf(&text, "clip time  %sweight\n", layout->has_frames ? "frame  " : "");
    console_write(stdout, &text);
}

static void add_variant(ag_text *text, const ag_graph *graph, const scenario_step *current) {
    if (current->variant == AG_NO_VARIANT)
        ag_text_add(text, "no variant");
    else
        ag_text_printf(text, "variant %s", ag_variant_name(graph, current->variant));
    if (current->variant_fade > 0) ag_text_printf(text, " over %s s", ag_format_float(current->variant_fade).text);
}

static void add_stop(ag_text *text, const ag_graph *graph, const scenario_step *current) {
    ag_text_printf(text, "stop %s", ag_layer_name(graph, current->stop));
    if (current->stop_fade > 0) ag_text_printf(text, " over %s s", ag_format_float(current->stop_fade).text);
}

static void add_play(ag_text *text, const ag_graph *graph, const scenario_step *current) {
    const ag_play_options *options = &current->play_options;
    ag_text_printf(text, "play %s", ag_node_path(graph, current->play));
    if (current->has_clip) ag_text_printf(text, " with %s", ag_clip_name(graph, current->clip));
    if (options->offset != 0) ag_text_printf(text, " from %s", ag_format_float(options->offset).text);
    if (options->speed != 0) ag_text_printf(text, " at speed %s", ag_format_float(options->speed).text);
}

static void add_assignment(ag_text *text, const ag_graph *graph, const variable_assignment *assignment) {
    const char *name = ag_variable_name(graph, assignment->variable);
    if (assignment->type == AG_TYPE_TRIGGER)
        ag_text_printf(text, "%s %s", assignment->value != 0 ? "fire" : "clear", name);
    else if (assignment->type == AG_TYPE_BOOL)
        ag_text_printf(text, "%s = %s", name, assignment->value != 0 ? "true" : "false");
    else
        ag_text_printf(text, "%s = %s", name, ag_format_double(assignment->value).text);
}

/* Returns the list, ready for its next item. */
static ag_text *continue_list(ag_text *list) {
    if (*ag_text_string(list)) ag_text_add(list, ", ");
    return list;
}

static ag_text list_actions(const ag_graph *graph, const scenario_step *current) {
    ag_text list = console_text();
    for (uint32_t i = 0; i < current->assignment_count; i++)
        add_assignment(continue_list(&list), graph, &current->assignments[i]);
    if (current->has_variant) add_variant(continue_list(&list), graph, current);
    if (current->has_stop) add_stop(continue_list(&list), graph, current);
    if (current->play != AG_NONE) add_play(continue_list(&list), graph, current);
    return list;
}

void write_table_step(const table *layout) {
    const scenario_step *current = layout->player->step;
    ag_text actions = list_actions(layout->player->graph, current);
    const bool acts = *ag_text_string(&actions);
    if (!acts && !current->description) return;
    ag_text heading = console_text(), text = console_text();
    if (current->number) ag_text_printf(&heading, "%u. ", (unsigned)current->number);
    if (current->description) ag_text_printf(&heading, "%s%s", current->description, acts ? " (" : "");
    ag_text_add(&heading, ag_text_string(&actions));
    ag_text_free(&actions);
    if (current->description && acts) ag_text_add(&heading, ")");
    ag_text_add(&text, "\n");
    add_printable(&text, "%s", ag_text_string(&heading));
    ag_text_add(&text, "\n");
    ag_text_free(&heading);
    console_write(stdout, &text);
}

static void add_sprite_notes(ag_text *text, const ag_sprite *sprite) {
    if (sprite->flip_x) ag_text_add(text, "  (flipX)");
    if (sprite->flip_y) ag_text_add(text, "  (flipY)");
    if (sprite->opacity != 1) ag_text_printf(text, "  (opacity %.3f)", sprite->opacity);
}

static void add_sample_cells(ag_text *text, const table *layout, const ag_sample *sample) {
    add_cell(text, ag_clip_name(layout->player->graph, sample->clip), layout->clip_width);
    ag_text_printf(text, "%9.3f  ", sample->time);
    ag_sprite sprite;
    const bool is_sprite = ag_sample_sprite(layout->player->instance, sample, &sprite) == AG_OK;
    if (is_sprite) ag_text_printf(text, "%5u  ", (unsigned)sprite.frame);
    if (!is_sprite && layout->has_frames) ag_text_printf(text, "%5s  ", "");
    ag_text_printf(text, "%6.3f  ", sample->weight);
    const long filled = lroundf(sample->weight * BAR_WIDTH);
    for (long i = 0; i < BAR_WIDTH; i++) ag_text_add(text, i < filled ? "#" : ".");
    if (is_sprite) add_sprite_notes(text, &sprite);
    if (!is_sprite && sample->mirror) ag_text_add(text, "  (mirror)");
}

/* Adds what holds for the whole layer, which is shown on its first row. */
static void add_layer_notes(ag_text *text, const scenario_player *player, ag_layer layer) {
    const ag_layer_state state = player_layer(player, layer);
    const char *variant = ag_variant_name(player->graph, ag_get_variant(player->instance));
    if (state.weight != 1) ag_text_printf(text, "  (layer weight %.3f)", state.weight);
    if (state.finished) ag_text_add(text, "  (finished)");
    if (variant && layer == AG_BASE_LAYER) add_printable(text, "  (variant %s)", variant);
    uint32_t index = 0;
    for (const char *name; (name = next_open_window(player, layer, &index));)
        add_printable(text, "  (window %s)", name);
}

static bool has_sample_of(ag_node node, const ag_sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (samples[i].node == node) return true;
    return false;
}

/* The current node gets a last row of its own if it outputs nothing. */
static void add_layer_rows(ag_text *text, const table *layout, ag_layer layer) {
    const scenario_player *player = layout->player;
    const ag_layer_state state = player_layer(player, layer);
    size_t count;
    const ag_sample *samples = player_samples(player, layer, &count);
    const size_t rows = count + !has_sample_of(state.node, samples, count);
    for (size_t row = 0; row < rows; row++) {
        const bool is_sample = row < count;
        const bool continues = row && is_sample && samples[row].playback == samples[row - 1].playback;
        start_row(text, layout, !row && layer == AG_BASE_LAYER ? player->time : NO_TIME, row ? AG_NONE : layer);
        add_cell(text, continues ? "" : ag_node_path(player->graph, is_sample ? samples[row].node : state.node),
                 layout->node_width);
        if (is_sample)
            add_sample_cells(text, layout, &samples[row]);
        else
            ag_text_add(text, "-");
        if (!row) add_layer_notes(text, player, layer);
        ag_text_add(text, "\n");
    }
}

static void add_event_row(ag_text *text, const table *layout, const ag_event *event) {
    start_row(text, layout, player_time_of(layout->player, event->time), event->layer);
    add_printable(text, "> %s %s", event_kind_names[event->kind], event->name);
    if (is_clip_event(event->kind)) {
        add_printable(text, " (of %s", ag_clip_name(layout->player->graph, event->clip));
        if (event->value != 0) ag_text_printf(text, ", value %s", ag_format_float(event->value).text);
        if (event->text) add_printable(text, ", text '%s'", event->text);
        ag_text_add(text, ")");
    }
    ag_text_add(text, "\n");
}

static void add_trace_row(ag_text *text, const table *layout, const ag_step *taken) {
    const ag_graph *graph = layout->player->graph;
    const char *from = ag_node_path(graph, taken->from), *to = ag_node_path(graph, taken->to);
    const ag_transition_info info = transition_info(graph, taken->transition);
    start_row(text, layout, player_time_of(layout->player, taken->time), taken->layer);
    switch (taken->kind) {
    case AG_STEP_TRANSITION: add_printable(text, "= took %s -> %s", from, to); break;
    case AG_STEP_HOP: add_printable(text, "=   on to %s", ag_node_path(graph, info.to)); break;
    case AG_STEP_PLAY: add_printable(text, "= played %s -> %s", from, to); break;
    case AG_STEP_PLAY_REFUSED: add_printable(text, "= did not play %s: %s has a higher priority", to, from); break;
    }
    if (info.when) add_printable(text, ", when %s", info.when);
    if (info.exit_time >= 0) ag_text_printf(text, ", exit time %s", ag_format_float((float)info.exit_time).text);
    if (info.after[0] >= 0) ag_text_printf(text, ", after %s s", format_wait(&info).text);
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

/* Merges the events and the trace, which are each in order of time. At one instant the events come first. */
static void add_history_rows(ag_text *text, const table *layout) {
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

static void add_explanation_rows(ag_text *text, const table *layout, ag_layer layer) {
    ag_explanation *explanation = explain_layer(layout->player->instance, layer);
    for (const char *line = ag_explanation_text(explanation); *line;) {
        const size_t length = strcspn(line, "\n");
        start_row(text, layout, NO_TIME, AG_NONE);
        add_printable(text, "? %.*s", (int)length, line);
        ag_text_add(text, "\n");
        line += length + (line[length] != '\0');
    }
    ag_explanation_destroy(explanation);
}

void write_table_update(const table *layout) {
    ag_text text = console_text();
    add_history_rows(&text, layout);
    for (ag_layer layer = 0; layer < ag_layer_count(layout->player->graph); layer++) {
        add_layer_rows(&text, layout, layer);
        if (layout->player->explains) add_explanation_rows(&text, layout, layer);
    }
    console_write(stdout, &text);
}
