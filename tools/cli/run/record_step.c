/* One step of a recording: what it does, and what came of it. */
#include "common/checksum.h"
#include "common/console.h"
#include "common/events.h"
#include "common/json_writer.h"
#include "recorder.h"

#include <math.h>

/* A tenth of the default tolerance: short to read, and well within it. */
static double rounded(double number) { return round(number * 1e4) / 1e4; }

static bool is_set_again(const step *current, uint32_t index) {
    for (uint32_t later = index + 1; later < current->assignment_count; later++)
        if (current->assignments[later].variable == current->assignments[index].variable) return true;
    return false;
}

static void add_set(ag_text *json, const player *it) {
    json_open_object(json, "set");
    for (uint32_t i = 0; i < it->step->assignment_count; i++) {
        const assignment *given = &it->step->assignments[i];
        const char *name = ag_variable_name(it->graph, given->variable);
        if (is_set_again(it->step, i)) continue;
        if (given->type == AG_TYPE_BOOL || given->type == AG_TYPE_TRIGGER)
            json_bool(json, name, given->value != 0);
        else
            json_double(json, name, given->value);
    }
    json_close_object(json);
}

static void add_play(ag_text *json, const player *it) {
    const ag_play_options *options = &it->step->play_options;
    ag_node_info node = {0};
    ag_describe_node(it->graph, it->step->play, &node);
    if (node.layer == AG_BASE_LAYER && options->fade == 0 && !options->restart && !options->force &&
        !options->inertial) {
        json_string(json, "play", node.path);
        return;
    }
    json_open_object(json, "play");
    json_string(json, "node", node.path);
    if (node.layer != AG_BASE_LAYER) json_string(json, "layer", ag_layer_name(it->graph, node.layer));
    if (options->fade != 0) json_float(json, "fade", options->fade);
    if (options->restart) json_bool(json, "restart", true);
    if (options->force) json_bool(json, "force", true);
    if (options->inertial) json_bool(json, "inertial", true);
    json_close_object(json);
}

static void add_actions(ag_text *json, const player *it) {
    const step *current = it->step;
    if (current->description) json_string(json, "description", current->description);
    if (current->assignment_count) add_set(json, it);
    if (current->play != AG_NONE) add_play(json, it);
    if (current->dt != DEFAULT_DT) json_double(json, "dt", current->dt);
    if (current->update_count != 1) json_number(json, "count", current->update_count);
}

/* NaN where a clip has no such value. */
typedef double (*clip_value)(const player *it, const clip_summary *clip);

static double weight_of(const player *it, const clip_summary *clip) {
    (void)it;
    return clip->weight;
}

static double time_of(const player *it, const clip_summary *clip) {
    (void)it;
    return clip->heaviest->time;
}

static double frame_of(const player *it, const clip_summary *clip) {
    ag_sprite sprite;
    return ag_sample_sprite(it->instance, clip->heaviest, &sprite) == AG_OK ? (double)sprite.frame : (double)NAN;
}

/* Adds nothing, and returns false, if no clip has a value. */
static bool add_clip_values(ag_text *json, const char *key, const player *it, ag_layer layer, clip_value value_of) {
    size_t count;
    const ag_sample *samples = player_samples(it, layer, &count);
    bool is_open = false;
    for (size_t i = 0; i < count; i++) {
        const clip_summary clip = player_clip(it, layer, samples[i].clip);
        if (clip.first != &samples[i] || isnan(value_of(it, &clip))) continue;
        if (!is_open) json_open_object(json, key);
        json_double(json, ag_clip_name(it->graph, samples[i].clip), rounded(value_of(it, &clip)));
        is_open = true;
    }
    if (is_open) json_close_object(json);
    return is_open;
}

static void add_events(ag_text *json, const event_log *events, ag_layer layer) {
    json_open_list(json, "events");
    uint32_t index = 0;
    for (const logged_event *event; (event = next_event(events, layer, &index));) {
        ag_text text = console_text();
        ag_text_printf(&text, "%s %s", event_kind_names[event->kind], event->name);
        json_string(json, NULL, ag_text_string(&text));
        ag_text_free(&text);
    }
    json_close_list(json);
}

static void add_checksum(ag_text *json, checksum sum) {
    json_open_list(json, "checksum");
    for (size_t part = 0; part < CHECKSUM_PARTS; part++) json_double(json, NULL, rounded(sum.parts[part]));
    json_close_list(json);
}

/* What the updates of a step gave. */
typedef struct step_log {
    event_log events;
    ag_array checksums;
} step_log;

static void add_expectation(ag_text *json, const char *key, const player *it, const step_log *log, ag_layer layer) {
    const ag_layer_state state = player_layer(it, layer);
    json_open_object(json, key);
    if (layer != AG_BASE_LAYER) json_string(json, "layer", ag_layer_name(it->graph, layer));
    json_string(json, "node", ag_node_path(it->graph, state.node));
    if (state.finished) json_bool(json, "finished", true);
    if (!add_clip_values(json, "weights", it, layer, weight_of)) {
        json_open_object(json, "weights");
        json_close_object(json);
    }
    add_clip_values(json, "times", it, layer, time_of);
    add_clip_values(json, "frames", it, layer, frame_of);
    if (!log->events.is_incomplete) add_events(json, &log->events, layer);
    if (it->step->update_count) add_checksum(json, checksum_of_layer(&log->checksums, layer));
    json_close_object(json);
}

void add_recorded_step(ag_text *json, player *it) {
    step_log log = {0};
    while (player_update(it)) {
        log_events(&log.events, it->output);
        add_to_checksums(&log.checksums, it);
    }
    if (log.events.is_incomplete)
        fprintf(stderr, "animgraph: step %u has too many events to list, so only its checksum holds them\n",
                (unsigned)it->step->number);
    const bool has_layers = ag_layer_count(it->graph) > 1;
    json_open_object(json, NULL);
    add_actions(json, it);
    if (has_layers) json_open_list(json, "expect");
    for (ag_layer layer = 0; layer < ag_layer_count(it->graph); layer++)
        add_expectation(json, has_layers ? NULL : "expect", it, &log, layer);
    if (has_layers) json_close_list(json);
    json_close_object(json);
    event_log_free(&log.events);
    ag_array_free(console_memory(), &log.checksums);
}
