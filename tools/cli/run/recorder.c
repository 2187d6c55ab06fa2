/* Writes each step of a recording: what it does, and what each layer then expects. */
#include "recorder.h"

#include "common/console.h"
#include "common/json_writer.h"
#include "common/scenario/step_log.h"

#include <math.h>

/* Rounds to four decimals, which is short to read and a tenth of the default tolerance. */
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

typedef enum clip_value { CLIP_WEIGHT, CLIP_TIME, CLIP_FRAME } clip_value;

/* Returns NaN if the clip has no such value. */
static double value_of(const player *it, const clip_summary *clip, clip_value which) {
    if (which != CLIP_FRAME) return which == CLIP_WEIGHT ? clip->weight : clip->heaviest->time;
    ag_sprite sprite;
    return ag_sample_sprite(it->instance, clip->heaviest, &sprite) == AG_OK ? (double)sprite.frame : (double)NAN;
}

/* Adds nothing, and returns false, if no clip has a value. */
static bool add_clip_values(ag_text *json, const char *key, const player *it, ag_layer layer, clip_value which) {
    size_t count;
    const ag_sample *samples = player_samples(it, layer, &count);
    bool is_open = false;
    for (size_t i = 0; i < count; i++) {
        const clip_summary clip = player_clip(it, layer, samples[i].clip);
        if (clip.first != &samples[i] || isnan(value_of(it, &clip, which))) continue;
        if (!is_open) json_open_object(json, key);
        json_double(json, ag_clip_name(it->graph, samples[i].clip), rounded(value_of(it, &clip, which)));
        is_open = true;
    }
    if (is_open) json_close_object(json);
    return is_open;
}

static void add_events(ag_text *json, const step_log *log, ag_layer layer) {
    json_open_list(json, "events");
    uint32_t index = 0;
    for (const logged_event *event; (event = next_event(log, layer, &index));) {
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

static void add_expectation(ag_text *json, const char *key, const player *it, const step_log *log, ag_layer layer) {
    const ag_layer_state state = player_layer(it, layer);
    json_open_object(json, key);
    if (layer != AG_BASE_LAYER) json_string(json, "layer", ag_layer_name(it->graph, layer));
    json_string(json, "node", ag_node_path(it->graph, state.node));
    if (state.finished) json_bool(json, "finished", true);
    if (!add_clip_values(json, "weights", it, layer, CLIP_WEIGHT)) {
        json_open_object(json, "weights");
        json_close_object(json);
    }
    add_clip_values(json, "times", it, layer, CLIP_TIME);
    add_clip_values(json, "frames", it, layer, CLIP_FRAME);
    if (!log->is_incomplete) add_events(json, log, layer);
    if (it->step->update_count) add_checksum(json, checksum_of_layer(log, layer));
    json_close_object(json);
}

/* Plays the step that the player has begun, and adds it with its expectations. */
static void add_recorded_step(ag_text *json, player *it) {
    step_log log = {0};
    while (player_update(it)) {
        log_events(&log, it);
        log_checksums(&log, it);
    }
    if (log.is_incomplete)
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
    step_log_free(&log);
}

/* A recorded step takes more than 64 bytes, so more steps than this would exceed the size limit of a file. */
enum { MOST_STEPS = AG_MAX_FILE_BYTES / 64 };

/* Adds a step for the updates from `start` up to `end`. Only the first piece keeps the step's `set` and `play`. */
static void add_piece(ag_array *pieces, const step *whole, uint32_t start, uint32_t end) {
    step *added = AG_APPEND(console_memory(), pieces, step, 1);
    if (!added) return;
    *added = start ? (step){.dt = whole->dt, .play = AG_NONE} : *whole;
    added->update_count = end - start;
    added->number = pieces->count;
}

static void split_step(player *it, const step *whole, ag_array *pieces) {
    uint32_t done = 0;
    player_begin_step(it, whole);
    while (pieces->count < MOST_STEPS && player_update(it)) {
        size_t count;
        ag_events(it->output, 0, &count);
        if (!count) continue;
        if (it->updates_done - 1 > done) add_piece(pieces, whole, done, it->updates_done - 1);
        add_piece(pieces, whole, it->updates_done - 1, it->updates_done);
        done = it->updates_done;
    }
    if (done < whole->update_count || !done) add_piece(pieces, whole, done, whole->update_count);
}

static ag_array split_at_events(const ag_graph *graph, const scenario *script) {
    ag_array pieces = {0};
    player it;
    const bool started = player_start(&it, graph, false);
    for (uint32_t i = 0; started && i < script->step_count; i++) split_step(&it, &script->steps[i], &pieces);
    player_free(&it);
    return pieces;
}

void add_recorded_steps(ag_text *json, const ag_graph *graph, const scenario *script, bool splits) {
    ag_array pieces = splits ? split_at_events(graph, script) : (ag_array){0};
    const step *steps = splits ? pieces.items : script->steps;
    const uint32_t count = splits ? pieces.count : script->step_count;
    player it;
    const bool started = player_start(&it, graph, false);
    json_open_list(json, "steps");
    for (uint32_t i = 0; started && i < count && json->bytes.count <= AG_MAX_FILE_BYTES; i++) {
        player_begin_step(&it, &steps[i]);
        add_recorded_step(json, &it);
    }
    json_close_list(json);
    player_free(&it);
    ag_array_free(console_memory(), &pieces);
}

ag_text finish_recording(const ag_text *json) {
    ag_text tidy = console_text();
    add_tidied_text(&tidy, json);
    if (tidy.bytes.count > AG_MAX_FILE_BYTES) ag_text_free(&tidy);
    return tidy;
}
