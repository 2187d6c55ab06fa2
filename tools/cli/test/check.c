#include "check.h"

#include "analysis.h"
#include "common/checksum.h"

static ag_text name_step(const checker *it, ag_layer layer) {
    const step *current = it->player->step;
    ag_text text = console_text();
    ag_text_printf(&text, "step %u", (unsigned)current->number);
    if (current->description) ag_text_printf(&text, " (%s)", current->description);
    if (layer != AG_BASE_LAYER) ag_text_printf(&text, ", layer '%s'", ag_layer_name(it->player->graph, layer));
    ag_text_add(&text, ": ");
    return text;
}

void check_failed(checker *it, const expectation *expected, const cJSON *value, ag_node goal, const char *format, ...) {
    it->failed_layer = expected->layer;
    if (++it->failures > MOST_FAILURES_SHOWN) return;
    ag_text message = name_step(it, expected->layer);
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(&message, format, arguments);
    va_end(arguments);
    remark failure = {0};
    remark_start(&failure, AG_SEVERITY_ERROR, "failed-expectation", it->file->path, "%s", ag_text_string(&message));
    remark_quote(&failure, &it->file->source, ag_json_offset(value));
    if (it->start && it->explained != expected && it->explanations++ < MOST_FAILURES_EXPLAINED)
        explain_step(&failure, it->file, it->player, it->start, expected->layer, goal);
    it->explained = expected;
    remark_deliver(&failure, it->results);
    ag_text_free(&message);
}

static void warn_of_overflow(checker *it) {
    const uint32_t fresh = ag_overflow(it->player->output, 0) & ~it->overflow;
    it->overflow |= fresh;
    for (size_t i = 0; i < OVERFLOW_KIND_COUNT; i++) {
        if (!(fresh & overflow_kinds[i].flag)) continue;
        ag_text step_name = name_step(it, AG_BASE_LAYER);
        remark warning = {0};
        remark_start(&warning, AG_SEVERITY_WARNING, "overflow", it->file->path, "%s%s", ag_text_string(&step_name),
                     overflow_kinds[i].message);
        remark_quote(&warning, &it->file->source, it->player->step->offset);
        remark_deliver(&warning, it->results);
        ag_text_free(&step_name);
    }
}

void check_start_of_step(checker *it, const step *next) {
    player_begin_step(it->player, next);
    it->logs_events = it->adds_checksums = false;
    for (uint32_t i = 0; i < next->expectation_count; i++) {
        it->logs_events |= next->expectations[i].events != NULL;
        it->adds_checksums |= next->expectations[i].checksum != NULL;
    }
    if (!it->start) it->start = ag_instance_create(it->player->graph);
    if (!it->start) console_memory()->failed = true;
    if (it->player->step->expectation_count) ag_instance_copy(it->start, it->player->instance);
}

bool check_update(checker *it) {
    if (player_is_over_budget(it->player) || !player_update(it->player)) return false;
    warn_of_overflow(it);
    if (it->logs_events) log_events(&it->events, it->player->output);
    if (it->adds_checksums) add_to_checksums(&it->checksums, it->player);
    return true;
}

static void check_node(checker *it, const expectation *expected) {
    const ag_node wanted = ag_find_node(it->player->graph, expected->layer, expected->node->valuestring);
    const ag_node actual = player_layer(it->player, expected->layer).node;
    if (actual != wanted)
        check_failed(it, expected, expected->node, wanted, "node: expected '%s', got '%s'", expected->node->valuestring,
                     ag_node_path(it->player->graph, actual));
}

static void check_finished(checker *it, const expectation *expected) {
    const ag_layer_state state = player_layer(it->player, expected->layer);
    const ag_node goal = state.finished ? AG_NONE : ag_find_node(it->player->graph, expected->layer, "exit");
    if (state.finished != ag_bool_or(expected->finished, false))
        check_failed(it, expected, expected->finished, goal, "finished: expected %s, got %s (the node is '%s')",
                     state.finished ? "false" : "true", state.finished ? "true" : "false",
                     ag_node_path(it->player->graph, state.node));
}

static void check_checksum(checker *it, const expectation *expected) {
    const checksum actual = checksum_of_layer(&it->checksums, expected->layer);
    const double *part = actual.parts;
    bool is_same = true;
    for (const cJSON *wanted = expected->checksum->child; wanted; wanted = wanted->next)
        is_same &= checksum_distance(wanted->valuedouble, *part++) <= expected->tolerance;
    if (!is_same)
        check_failed(it, expected, expected->checksum, AG_NONE,
                     "checksum: a fade, a clip or an event within the step differs from the recording; 'animgraph run' "
                     "shows each update");
}

static void check_if_given(checker *it, const expectation *expected, const cJSON *value,
                           void (*check)(checker *, const expectation *)) {
    if (!value) return;
    it->checks++;
    check(it, expected);
}

static void report_limit(checker *it) {
    remark failure = {0};
    remark_start(&failure, AG_SEVERITY_ERROR, ag_code_name(AG_CODE_LIMIT), it->file->path,
                 "step %u: the limit is %d %s", (unsigned)it->player->step->number, MOST_COST, COST_IN_WORDS);
    remark_quote(&failure, &it->file->source, it->player->step->offset);
    remark_deliver(&failure, it->results);
    it->failures++;
}

void check_step(checker *it) {
    const step *current = it->player->step;
    for (uint32_t i = 0; i < current->expectation_count && !player_is_over_budget(it->player); i++) {
        const expectation *expected = &current->expectations[i];
        const uint32_t failures_before = it->failures;
        check_if_given(it, expected, expected->node, check_node);
        check_if_given(it, expected, expected->finished, check_finished);
        check_if_given(it, expected, expected->weights, check_weights);
        check_if_given(it, expected, expected->times, check_times);
        check_if_given(it, expected, expected->frames, check_frames);
        check_if_given(it, expected, expected->events, check_events);
        /* It follows from any other difference, and says less. */
        if (it->failures == failures_before) check_if_given(it, expected, expected->checksum, check_checksum);
    }
    if (player_is_over_budget(it->player)) report_limit(it);
    event_log_free(&it->events);
    ag_array_free(console_memory(), &it->checksums);
}

void checker_free(checker *it) {
    event_log_free(&it->events);
    ag_array_free(console_memory(), &it->checksums);
    ag_array_free(console_memory(), &it->clips);
    ag_instance_destroy(it->start);
}
