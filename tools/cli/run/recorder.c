/* Writes each step of a recording: what it does, and what each layer then expects. */
#include "recorder.h"

#include "common/console.h"
#include "common/graph_info.h"
#include "common/json_writer.h"
#include "common/scenario/step_log.h"

#include <math.h>

/* Four decimals are short to read, and a tenth of the default tolerance. A tolerance of its own gets nine. */
static double rounded(double number, const recording_detail *detail) {
    const double scale = detail->tolerance > 0 ? 1e9 : 1e4;
    return round(number * scale) / scale;
}

static bool is_set_again(const scenario_step *current, uint32_t index) {
    for (uint32_t later = index + 1; later < current->assignment_count; later++)
        if (current->assignments[later].variable == current->assignments[index].variable) return true;
    return false;
}

static void add_set(ag_text *json, const scenario_player *player) {
    json_open_object(json, "set");
    for (uint32_t i = 0; i < player->step->assignment_count; i++) {
        const variable_assignment *given = &player->step->assignments[i];
        const char *name = ag_variable_name(player->graph, given->variable);
        if (is_set_again(player->step, i)) continue;
        if (given->type == AG_TYPE_BOOL || given->type == AG_TYPE_TRIGGER)
            json_bool(json, name, given->value != 0);
        else
            json_double(json, name, given->value);
    }
    json_close_object(json);
}

/* Adds `key: name`, or with a fade the long form, in which the name has the key `name_key`. */
static void add_with_fade(ag_text *json, const char *key, const char *name_key, const char *name, float fade) {
    if (fade == 0) {
        json_string(json, key, name);
        return;
    }
    json_open_object(json, key);
    json_string(json, name_key, name);
    json_float(json, "fade", fade);
    json_close_object(json);
}

static bool are_defaults(const ag_play_options *options) {
    return options->fade == 0 && options->offset == 0 && options->speed == 0 && !options->restart && !options->force &&
           !options->inertial;
}

static void add_play(ag_text *json, const scenario_player *player) {
    const ag_play_options *options = &player->step->play_options;
    const ag_node_info node = node_info(player->graph, player->step->play);
    if (node.layer == AG_BASE_LAYER && !player->step->has_clip && are_defaults(options)) {
        json_string(json, "play", node.path);
        return;
    }
    json_open_object(json, "play");
    json_string(json, "node", node.path);
    if (node.layer != AG_BASE_LAYER) json_string(json, "layer", ag_layer_name(player->graph, node.layer));
    if (player->step->has_clip) json_string(json, "clip", ag_clip_name(player->graph, player->step->clip));
    if (options->offset != 0) json_float(json, "offset", options->offset);
    if (options->speed != 0) json_float(json, "speed", options->speed);
    if (options->fade != 0) json_float(json, "fade", options->fade);
    if (options->restart) json_bool(json, "restart", true);
    if (options->force) json_bool(json, "force", true);
    if (options->inertial) json_bool(json, "inertial", true);
    json_close_object(json);
}

static void add_actions(ag_text *json, const scenario_player *player) {
    const scenario_step *current = player->step;
    if (current->description) json_string(json, "description", current->description);
    if (current->assignment_count) add_set(json, player);
    if (current->has_variant)
        add_with_fade(json, "variant", "name", ag_variant_name(player->graph, current->variant), current->variant_fade);
    if (current->has_stop)
        add_with_fade(json, "stop", "layer", ag_layer_name(player->graph, current->stop), current->stop_fade);
    if (current->play != AG_NONE) add_play(json, player);
    if (current->dt != DEFAULT_DT) json_double(json, "dt", current->dt);
    if (current->seconds > 0)
        json_double(json, "seconds", current->seconds);
    else if (current->update_count != 1)
        json_number(json, "count", current->update_count);
}

typedef enum clip_value { CLIP_WEIGHT, CLIP_TIME, CLIP_FRAME } clip_value;

/* Returns NaN if the clip has no such value. */
static double value_of(const scenario_player *player, const clip_summary *clip, clip_value which) {
    if (which != CLIP_FRAME) return which == CLIP_WEIGHT ? clip->weight : clip->heaviest->time;
    ag_sprite sprite;
    const bool is_sprite = ag_sample_sprite(player->instance, clip->heaviest, &sprite) == AG_OK;
    return is_sprite && !is_from_atlas(player->graph, &sprite) ? (double)sprite.frame : (double)NAN;
}

/* Adds nothing, and returns false, if no clip has a value. */
static bool add_clip_values(ag_text *json, const char *key, const scenario_player *player, ag_layer layer,
                            clip_value which, const recording_detail *detail) {
    size_t count;
    const ag_sample *samples = player_samples(player, layer, &count);
    bool is_open = false;
    for (size_t i = 0; i < count; i++) {
        const clip_summary clip = player_clip(player, layer, samples[i].clip);
        if (clip.first != &samples[i] || isnan(value_of(player, &clip, which))) continue;
        if (!is_open) json_open_object(json, key);
        json_double(json, ag_clip_name(player->graph, samples[i].clip),
                    rounded(value_of(player, &clip, which), detail));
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

/* Adds nothing if none is open, since the events then say as much. */
static void add_windows(ag_text *json, const scenario_player *player, ag_layer layer) {
    uint32_t index = 0;
    const char *name = next_open_window(player, layer, &index);
    if (!name) return;
    json_open_list(json, "windows");
    for (; name; name = next_open_window(player, layer, &index)) json_string(json, NULL, name);
    json_close_list(json);
}

static void add_tags(ag_text *json, const scenario_player *player, ag_layer layer) {
    json_open_list(json, "tags");
    for (ag_tag tag = 0; tag < ag_tag_count(player->graph); tag++)
        if (ag_has_tag(player->instance, layer, tag)) json_string(json, NULL, ag_tag_name(player->graph, tag));
    json_close_list(json);
}

static void add_checksum(ag_text *json, checksum sum, const recording_detail *detail) {
    json_open_list(json, "checksum");
    for (size_t part = 0; part < CHECKSUM_PARTS; part++) json_double(json, NULL, rounded(sum.parts[part], detail));
    json_close_list(json);
}

static void add_expectation(ag_text *json, const char *key, const scenario_player *player, const step_log *log,
                            ag_layer layer, const recording_detail *detail) {
    const ag_layer_state state = player_layer(player, layer);
    json_open_object(json, key);
    if (layer != AG_BASE_LAYER) json_string(json, "layer", ag_layer_name(player->graph, layer));
    json_string(json, "node", ag_node_path(player->graph, state.node));
    if (state.finished) json_bool(json, "finished", true);
    if (detail->with_tags) add_tags(json, player, layer);
    if (!add_clip_values(json, "weights", player, layer, CLIP_WEIGHT, detail)) {
        json_open_object(json, "weights");
        json_close_object(json);
    }
    add_clip_values(json, "times", player, layer, CLIP_TIME, detail);
    add_clip_values(json, "frames", player, layer, CLIP_FRAME, detail);
    add_windows(json, player, layer);
    if (!log->is_incomplete) add_events(json, log, layer);
    if (player->step->update_count) add_checksum(json, checksum_of_layer(log, layer), detail);
    if (detail->tolerance > 0) json_double(json, "tolerance", detail->tolerance);
    if (detail->last_keys && layer == AG_BASE_LAYER) ag_text_printf(json, ",%s", detail->last_keys);
    json_close_object(json);
}

/* Plays the step that the player has begun, and adds it with its expectations. */
static void add_recorded_step(ag_text *json, scenario_player *player, const recording_detail *detail) {
    step_log log = {0};
    while (player_update(player)) {
        log_events(&log, player);
        log_checksums(&log, player);
    }
    if (log.is_incomplete)
        fprintf(stderr, "animgraph: step %u has too many events to list, so only its checksum holds them\n",
                (unsigned)player->step->number);
    const bool has_layers = ag_layer_count(player->graph) > 1;
    json_open_object(json, NULL);
    add_actions(json, player);
    if (has_layers) json_open_list(json, "expect");
    for (ag_layer layer = 0; layer < ag_layer_count(player->graph); layer++)
        add_expectation(json, has_layers ? NULL : "expect", player, &log, layer, detail);
    if (has_layers) json_close_list(json);
    json_close_object(json);
    step_log_free(&log);
}

/* A recorded step takes more than 64 bytes, so more steps than this would exceed the size limit of a file. */
enum { MOST_STEPS = AG_MAX_FILE_BYTES / 64 };

/* Adds a step for the updates from `start` up to `end`. Only the first piece keeps the step's inputs. */
static void add_piece(ag_array *pieces, const scenario_step *whole, uint32_t start, uint32_t end) {
    scenario_step *added = AG_APPEND(console_memory(), pieces, scenario_step, 1);
    if (!added) return;
    *added = start ? (scenario_step){.dt = whole->dt, .play = AG_NONE} : *whole;
    added->update_count = end - start;
    added->number = pieces->count;
}

static void split_step(scenario_player *player, const scenario_step *whole, ag_array *pieces) {
    uint32_t done = 0;
    player_begin_step(player, whole);
    while (pieces->count < MOST_STEPS && player_update(player)) {
        size_t count;
        ag_events(player->output, 0, &count);
        if (!count) continue;
        if (player->updates_done - 1 > done) add_piece(pieces, whole, done, player->updates_done - 1);
        add_piece(pieces, whole, player->updates_done - 1, player->updates_done);
        done = player->updates_done;
    }
    if (done < whole->update_count || !done) add_piece(pieces, whole, done, whole->update_count);
}

static ag_array split_at_events(const ag_graph *graph, const scenario *script) {
    ag_array pieces = {0};
    scenario_player player;
    const bool started = player_start(&player, graph, script->seed, false);
    for (uint32_t i = 0; started && i < script->step_count; i++) split_step(&player, &script->steps[i], &pieces);
    player_free(&player);
    return pieces;
}

void add_recorded_steps(ag_text *json, const ag_graph *graph, const scenario *script, bool splits) {
    add_detailed_steps(json, graph, script, &(recording_detail){.splits = splits});
}

void add_detailed_steps(ag_text *json, const ag_graph *graph, const scenario *script, const recording_detail *detail) {
    const bool splits = detail->splits;
    ag_array pieces = splits ? split_at_events(graph, script) : (ag_array){0};
    const scenario_step *steps = splits ? pieces.items : script->steps;
    const uint32_t count = splits ? pieces.count : script->step_count;
    scenario_player player;
    const bool started = player_start(&player, graph, script->seed, false);
    if (script->seed) json_number(json, "seed", script->seed);
    json_open_list(json, "steps");
    for (uint32_t i = 0; started && i < count && json->bytes.count <= AG_MAX_FILE_BYTES; i++) {
        player_begin_step(&player, &steps[i]);
        recording_detail own = *detail;
        if (i + 1 < count) own.last_keys = NULL;
        add_recorded_step(json, &player, &own);
    }
    json_close_list(json);
    player_free(&player);
    ag_array_free(console_memory(), &pieces);
}

ag_text finish_recording(const ag_text *json) {
    ag_text tidy = console_text();
    add_tidied_text(&tidy, json);
    if (tidy.bytes.count > AG_MAX_FILE_BYTES) ag_text_free(&tidy);
    return tidy;
}
