#include "check.h"

#include <string.h>

static ag_text start_remark(const checker *it, uint32_t offset, const char *severity) {
    const step *current = it->player->step;
    ag_place place = AG_FIRST_PLACE;
    ag_place_advance(&place, it->file->document.text, it->file->document.size, offset);
    ag_text text = console_text();
    add_printable(&text, "%s:%u:%u: %s: step %u", it->file->path, (unsigned)place.line, (unsigned)place.column,
                  severity, (unsigned)current->number);
    if (current->description) add_printable(&text, " (%s)", current->description);
    return text;
}

void check_failed(checker *it, const expectation *expected, const cJSON *value, const char *format, ...) {
    if (++it->failures > MOST_FAILURES_SHOWN) return;
    ag_text text = start_remark(it, ag_json_offset(value), "error");
    if (expected->layer != AG_BASE_LAYER)
        add_printable(&text, ", layer '%s'", ag_layer_name(it->player->graph, expected->layer));
    ag_text_add(&text, ": ");
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(&text, format, arguments);
    va_end(arguments);
    ag_text_add(&text, "\n");
    console_write(stdout, &text);
}

static void warn_of_overflow(checker *it) {
    const uint32_t fresh = ag_overflow(it->player->output, 0) & ~it->overflow;
    it->overflow |= fresh;
    for (size_t i = 0; i < OVERFLOW_KIND_COUNT; i++) {
        if (!(fresh & overflow_kinds[i].flag)) continue;
        ag_text text = start_remark(it, it->player->step->offset, "warning");
        ag_text_printf(&text, ": %s\n", overflow_kinds[i].message);
        console_write(stdout, &text);
    }
}

void check_update(checker *it) {
    warn_of_overflow(it);
    record_events(it);
}

static void check_node(checker *it, const expectation *expected) {
    const char *actual = ag_node_path(it->player->graph, player_layer(it->player, expected->layer).node);
    if (strcmp(actual, expected->node->valuestring) != 0)
        check_failed(it, expected, expected->node, "node: expected '%s', got '%s'", expected->node->valuestring,
                     actual);
}

static void check_finished(checker *it, const expectation *expected) {
    const ag_layer_state state = player_layer(it->player, expected->layer);
    if (state.finished != ag_bool_or(expected->finished, false))
        check_failed(it, expected, expected->finished, "finished: expected %s, got %s (the node is '%s')",
                     state.finished ? "false" : "true", state.finished ? "true" : "false",
                     ag_node_path(it->player->graph, state.node));
}

static void check_if_given(checker *it, const expectation *expected, const cJSON *value,
                           void (*check)(checker *, const expectation *)) {
    if (!value) return;
    it->checks++;
    check(it, expected);
}

void check_step(checker *it) {
    const step *current = it->player->step;
    for (uint32_t i = 0; i < current->expectation_count; i++) {
        const expectation *expected = &current->expectations[i];
        check_if_given(it, expected, expected->node, check_node);
        check_if_given(it, expected, expected->finished, check_finished);
        check_if_given(it, expected, expected->weights, check_weights);
        check_if_given(it, expected, expected->times, check_times);
        check_if_given(it, expected, expected->events, check_events);
    }
    it->events.count = 0;
    it->events_lost = false;
}

void checker_free(checker *it) { ag_array_free(console_memory(), &it->events); }
