/* Writes `run --json`: one line for each update. Scripts rely on it, so keys may be added but none may change. */
#include "common/json_writer.h"
#include "common/scenario/step_log.h"
#include "run.h"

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
    {AG_REASON_PRIORITY, "priority"},   {AG_REASON_EARLIER, "earlier"},     {AG_REASON_AFTER, "after"},
};

/* Adds the member `name: value`, with the instance's current value. */
static void add_json_variable(ag_text *json, const scenario_player *player, ag_variable variable) {
    const ag_variable_info info = variable_info(player->graph, variable);
    ag_variable_state state;
    ag_get_variable(player->instance, variable, &state);
    if (info.type == AG_TYPE_FLOAT)
        json_float(json, info.name, (float)state.value);
    else if (info.type == AG_TYPE_INT)
        json_number(json, info.name, state.value);
    else
        json_bool(json, info.name, state.value != 0);
}

static void add_id(ag_text *json, const char *key, ag_transition transition) {
    if (transition == AG_NONE)
        json_null(json, key);
    else
        json_number(json, key, transition);
}

static void add_transition(ag_text *json, const ag_graph *graph, ag_transition transition) {
    add_id(json, "transition", transition);
    json_string(json, "when", transition_info(graph, transition).when);
}

static void add_trace_step(ag_text *json, const scenario_player *player, const ag_step *taken) {
    json_open_object(json, NULL);
    json_string(json, "kind", step_kind_names[taken->kind]);
    json_string(json, "layer", ag_layer_name(player->graph, taken->layer));
    json_number(json, "time", player_time_of(player, taken->time));
    json_string(json, "from", ag_node_path(player->graph, taken->from));
    json_string(json, "to", ag_node_path(player->graph, taken->to));
    add_transition(json, player->graph, taken->transition);
    json_float(json, "fade", taken->fade);
    json_close_object(json);
}

static void add_json_trace(ag_text *json, const scenario_player *player) {
    size_t count;
    const ag_step *trace = ag_trace(player->output, 0, &count);
    json_open_list(json, "trace");
    for (size_t i = 0; i < count; i++) add_trace_step(json, player, &trace[i]);
    json_close_list(json);
}

static void add_test(ag_text *json, const scenario_player *player, const ag_test *test) {
    json_open_object(json, NULL);
    json_string(json, "text", test->text);
    json_bool(json, "holds", test->holds);
    json_bool(json, "toBlame", test->to_blame);
    json_open_object(json, "variables");
    const test_variables read = variables_of_test(test);
    for (uint32_t i = 0; i < read.count; i++) add_json_variable(json, player, read.ids[i]);
    json_close_object(json);
    json_close_object(json);
}

static void add_reasons(ag_text *json, uint32_t flags) {
    json_open_list(json, "reasons");
    for (size_t i = 0; i < AG_COUNT(reasons); i++)
        if (flags & reasons[i].flag) json_string(json, NULL, reasons[i].name);
    json_close_list(json);
}

/* Returns the end of the candidate's route, or the transition's own `to` if it has no route. */
static ag_node destination(const ag_graph *graph, const ag_candidate *candidate) {
    return candidate->to != AG_NONE ? candidate->to : transition_info(graph, candidate->transition).to;
}

static void add_candidate(ag_text *json, const scenario_player *player, const ag_candidate *candidate) {
    json_open_object(json, NULL);
    json_string(json, "from", ag_node_path(player->graph, candidate->from));
    json_string(json, "to", ag_node_path(player->graph, destination(player->graph, candidate)));
    add_transition(json, player->graph, candidate->transition);
    add_reasons(json, candidate->reasons);
    json_string(json, "why", candidate->why);
    json_number(json, "secondsLeft", candidate->seconds_left);
    add_id(json, "earlier", candidate->earlier);
    json_open_list(json, "tests");
    for (uint32_t i = 0; i < candidate->test_count; i++) add_test(json, player, &candidate->tests[i]);
    json_close_list(json);
    json_close_object(json);
}

static void add_json_candidates(ag_text *json, const scenario_player *player, ag_layer layer) {
    ag_explanation *explanation = explain_layer(player->instance, layer);
    size_t count;
    const ag_candidate *candidates = ag_explanation_candidates(explanation, &count);
    json_open_list(json, "candidates");
    for (size_t i = 0; i < count; i++) add_candidate(json, player, &candidates[i]);
    json_close_list(json);
    ag_explanation_destroy(explanation);
}

static void add_sample(ag_text *json, const scenario_player *player, const ag_sample *sample) {
    const ag_graph *graph = player->graph;
    json_open_object(json, NULL);
    json_string(json, "clip", ag_clip_name(graph, sample->clip));
    json_float(json, "time", sample->time);
    json_float(json, "weight", sample->weight);
    json_string(json, "node", ag_node_path(graph, sample->node));
    json_float(json, "delta", sample->delta);
    json_number(json, "playback", sample->playback);
    if (sample->mirror) json_bool(json, "mirror", true);
    add_sprite_keys(json, player->instance, graph, sample);
    json_close_object(json);
}

static void add_samples(ag_text *json, const scenario_player *player, ag_layer layer) {
    size_t count;
    const ag_sample *samples = player_samples(player, layer, &count);
    json_open_list(json, "samples");
    for (size_t i = 0; i < count; i++) add_sample(json, player, &samples[i]);
    json_close_list(json);
}

static void add_mask_weights(ag_text *json, const ag_graph *graph, ag_layer layer, uint32_t count) {
    bool are_all_whole = true;
    for (uint32_t i = 0; i < count; i++) are_all_whole &= ag_mask_weight(graph, layer, i) == 1;
    if (are_all_whole) return;
    json_open_list(json, "maskWeights");
    for (uint32_t i = 0; i < count; i++) json_float(json, NULL, ag_mask_weight(graph, layer, i));
    json_close_list(json);
}

static void add_blending(ag_text *json, const ag_graph *graph, ag_layer layer) {
    ag_layer_info info = {0};
    ag_describe_layer(graph, layer, &info);
    json_bool(json, "additive", info.additive);
    if (info.model_space) json_string(json, "space", "model");
    if (info.excluded_count) {
        json_open_list(json, "exclude");
        for (uint32_t i = 0; i < info.excluded_count; i++) json_string(json, NULL, ag_excluded_joint(graph, layer, i));
        json_close_list(json);
    }
    if (!info.masked) {
        json_null(json, "mask");
        return;
    }
    json_open_list(json, "mask");
    for (uint32_t i = 0; i < info.mask_count; i++) json_string(json, NULL, ag_mask_joint(graph, layer, i));
    json_close_list(json);
    add_mask_weights(json, graph, layer, info.mask_count);
}

/* Adds the tags of a node and of the sub-graphs around it, each once. */
static void add_tags(ag_text *json, const ag_graph *graph, ag_node node) {
    if (!ag_tag_count(graph)) return;
    json_open_list(json, "tags");
    ag_node_info info;
    for (; ag_describe_node(graph, node, &info) == AG_OK; node = info.sub_graph) {
        ag_tag tag;
        for (uint32_t i = 0; (tag = ag_node_tag(graph, node, i)) != AG_NONE; i++)
            if (!ag_node_has_tag(graph, info.sub_graph, tag)) json_string(json, NULL, ag_tag_name(graph, tag));
    }
    json_close_list(json);
}

static void add_windows(ag_text *json, const scenario_player *player, ag_layer layer) {
    json_open_list(json, "windows");
    uint32_t index = 0;
    for (const char *name; (name = next_open_window(player, layer, &index));) json_string(json, NULL, name);
    json_close_list(json);
}

static void add_layer(ag_text *json, const scenario_player *player, ag_layer layer) {
    const ag_layer_state state = player_layer(player, layer);
    json_open_object(json, NULL);
    json_string(json, "name", ag_layer_name(player->graph, layer));
    json_string(json, "node", ag_node_path(player->graph, state.node));
    add_tags(json, player->graph, state.node);
    json_bool(json, "finished", state.finished);
    json_float(json, "weight", state.weight);
    add_blending(json, player->graph, layer);
    json_number(json, "position", state.position);
    json_number(json, "played", state.played);
    json_float(json, "fadeProgress", state.fade_progress);
    add_windows(json, player, layer);
    add_samples(json, player, layer);
    if (player->explains) add_json_candidates(json, player, layer);
    json_close_object(json);
}

static void add_layers(ag_text *json, const scenario_player *player) {
    json_open_list(json, "layers");
    for (ag_layer layer = 0; layer < ag_layer_count(player->graph); layer++) add_layer(json, player, layer);
    json_close_list(json);
}

static void add_event(ag_text *json, const scenario_player *player, const ag_event *event) {
    json_open_object(json, NULL);
    json_string(json, "kind", event_kind_names[event->kind]);
    json_string(json, "name", event->name);
    json_string(json, "layer", ag_layer_name(player->graph, event->layer));
    json_number(json, "time", player_time_of(player, event->time));
    json_string(json, "node", ag_node_path(player->graph, event->node));
    json_number(json, "playback", event->playback);
    if (is_clip_event(event->kind)) {
        json_string(json, "clip", ag_clip_name(player->graph, event->clip));
        json_float(json, "weight", event->weight);
        json_float(json, "value", event->value);
        if (event->text) json_string(json, "text", event->text);
    }
    json_close_object(json);
}

static void add_events(ag_text *json, const scenario_player *player) {
    size_t count;
    const ag_event *events = ag_events(player->output, 0, &count);
    json_open_list(json, "events");
    for (size_t i = 0; i < count; i++) add_event(json, player, &events[i]);
    json_close_list(json);
}

static void add_variables(ag_text *json, const scenario_player *player) {
    json_open_object(json, "variables");
    for (ag_variable variable = 0; variable < ag_variable_count(player->graph); variable++)
        add_json_variable(json, player, variable);
    json_close_object(json);
}

static void add_overflow(ag_text *json, const scenario_player *player) {
    json_open_list(json, "overflow");
    for (size_t i = 0; i < OVERFLOW_KIND_COUNT; i++)
        if (ag_overflow(player->output, 0) & overflow_kinds[i].flag) json_string(json, NULL, overflow_kinds[i].name);
    json_close_list(json);
}

void write_json_update(const scenario_player *player, pose_printer *pose) {
    ag_text json = console_text();
    json_open_object(&json, NULL);
    json_number(&json, "time", player->time);
    if (player->step->number) json_number(&json, "step", player->step->number);
    json_string(&json, "variant", ag_variant_name(player->graph, ag_get_variant(player->instance)));
    add_layers(&json, player);
    add_events(&json, player);
    add_variables(&json, player);
    add_overflow(&json, player);
    if (player->explains) add_json_trace(&json, player);
    add_json_pose(&json, pose);
    json_close_object(&json);
    ag_text_add(&json, "\n");
    console_write(stdout, &json);
}
