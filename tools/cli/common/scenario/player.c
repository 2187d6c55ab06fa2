/* Plays steps, and answers questions about the last update. */
#include "player.h"

#include "base/assert.h"
#include "base/maths.h"
#include "common/console.h"

#include <string.h>

const overflow_kind overflow_kinds[OVERFLOW_KIND_COUNT] = {
    {AG_OVERFLOW_TRANSITIONS, "transitions",
     "a layer took 256 transitions in one update, or chose too often, and played on without choosing"},
    {AG_OVERFLOW_EVENTS, "events", "an update had more than 65536 events, and only the earliest were kept"},
    {AG_OVERFLOW_TRACE, "trace", "an update's trace had more than 65536 steps, and only the earliest were kept"},
};

static ag_output_options output_options(bool explains) {
    return (ag_output_options){.max_events = MOST_EVENTS, .max_trace = explains ? MOST_TRACE_STEPS : 0};
}

bool player_start(scenario_player *player, const ag_graph *graph, uint32_t seed, bool explains) {
    const ag_output_options options = output_options(explains);
    *player = (scenario_player){.graph = graph, .instance = ag_instance_create(graph), .explains = explains};
    player->output = player->own_output = ag_output_create_with(graph, 1, &options);
    ag_set_seed(player->instance, seed);
    if (!player->instance || !player->output) console_memory()->failed = true;
    return player->instance && player->output;
}

bool player_use_rig(scenario_player *player, const ag_rig *rig, bool wants_pose) {
    const ag_character_options options = {.output = output_options(player->explains),
                                          .no_inertialization = !wants_pose};
    ag_character *character = ag_character_create(rig, &options);
    if (!character) {
        console_memory()->failed = true;
        return false;
    }
    ag_set_seed(ag_character_instance(character), ag_get_seed(player->instance));
    player_free(player);
    player->character = character;
    player->instance = ag_character_instance(character);
    player->own_output = NULL;
    ag_character_resample(character, &player->frame);
    player->output = player->frame.output;
    return true;
}

void player_free(scenario_player *player) {
    ag_output_destroy(player->own_output);
    if (!player->character) ag_instance_destroy(player->instance);
    ag_character_destroy(player->character);
}

uint64_t cost_of_output(const ag_output *output) {
    size_t samples, events;
    ag_samples(output, 0, &samples);
    ag_events(output, 0, &events);
    return samples + EVENT_COST * (ag_overflow(output, 0) & AG_OVERFLOW_EVENTS ? MOST_EVENTS : (uint64_t)events);
}

void player_begin_step(scenario_player *player, const scenario_step *next) {
    player->step = next;
    player->updates_done = 0;
    player->step_start = player->time;
    for (uint32_t i = 0; i < next->assignment_count; i++) make_assignment(player->instance, &next->assignments[i]);
    if (next->has_variant) ag_set_variant(player->instance, next->variant, next->variant_fade);
    if (next->has_stop) ag_stop(player->instance, next->stop, next->stop_fade);
    if (next->has_clip)
        ag_play_clip(player->instance, next->play, next->clip, &next->play_options);
    else if (next->play != AG_NONE)
        ag_play(player->instance, next->play, &next->play_options);
    if (next->update_count) return;
    if (player->character)
        ag_character_resample(player->character, &player->frame);
    else
        ag_resample(player->instance, player->own_output);
    player->cost += cost_of_output(player->output);
}

void player_resume_step(scenario_player *player, const scenario_player *other, const ag_instance *start) {
    ag_instance_copy(player->instance, start);
    player->step = other->step;
    player->updates_done = 0;
    player->time = player->step_start = other->step_start;
}

bool player_update(scenario_player *player) {
    AG_ASSERT(player->updates_done <= player->step->update_count);
    if (player->updates_done == player->step->update_count) return false;
    const scenario_step *step = player->step;
    const bool is_shortened = ++player->updates_done == step->update_count && step->last_dt > 0;
    player->dt = is_shortened ? step->last_dt : step->dt;
    if (player->character)
        ag_character_advance(player->character, (float)player->dt, &player->frame);
    else
        ag_update(player->instance, (float)player->dt, player->own_output);
    player->cost += cost_of_output(player->output);
    player->update_start = player->time;
    /* A running sum would drift. */
    player->time = player->step_start + (is_shortened ? step->seconds : player->updates_done * step->dt);
    return true;
}

double as_decimal(float number) {
    const ag_number_text digits = ag_format_float(number);
    double decimal = 0;
    ag_read_number(digits.text, strlen(digits.text), &decimal);
    return decimal;
}

double player_time_of(const scenario_player *player, float seconds_into_update) {
    if (seconds_into_update >= (float)player->dt) return player->time;
    return ag_min(player->update_start + as_decimal(seconds_into_update), player->time);
}

ag_layer_state player_layer(const scenario_player *player, ag_layer layer) {
    ag_layer_state state = {0};
    ag_get_layer(player->instance, layer, &state);
    return state;
}

const ag_sample *player_samples(const scenario_player *player, ag_layer layer, size_t *count) {
    size_t total, first = 0;
    const ag_sample *samples = ag_samples(player->output, 0, &total);
    while (first < total && samples[first].layer != layer) first++;
    *count = 0;
    while (first + *count < total && samples[first + *count].layer == layer) ++*count;
    return *count ? samples + first : samples;
}

static bool is_open_before(const ag_instance *instance, ag_layer layer, uint32_t index, ag_event_name name) {
    ag_window_state earlier;
    while (index-- && ag_get_window(instance, layer, index, &earlier) == AG_OK)
        if (earlier.name_id == name) return true;
    return false;
}

const char *next_open_window(const scenario_player *player, ag_layer layer, uint32_t *index) {
    ag_window_state window;
    while (ag_get_window(player->instance, layer, *index, &window) == AG_OK)
        if (!is_open_before(player->instance, layer, (*index)++, window.name_id)) return window.name;
    return NULL;
}

void add_to_summary(clip_summary *summary, const ag_sample *sample) {
    if (!summary->first) summary->first = sample;
    if (!summary->heaviest || sample->weight > summary->heaviest->weight) summary->heaviest = sample;
    summary->weight += sample->weight;
}

clip_summary player_clip(const scenario_player *player, ag_layer layer, ag_clip clip) {
    size_t count;
    const ag_sample *samples = player_samples(player, layer, &count);
    clip_summary summary = {0};
    for (size_t i = 0; i < count; i++)
        if (samples[i].clip == clip) add_to_summary(&summary, &samples[i]);
    return summary;
}

ag_explanation *explain_layer(const ag_instance *instance, ag_layer layer) {
    ag_explanation *explanation = ag_explain(instance, layer);
    if (!explanation) console_memory()->failed = true;
    return explanation;
}

bool probed_start(probed_player *probed, const ag_graph *graph, uint32_t seed, bool explains) {
    *probed = (probed_player){.before = ag_instance_create(graph)};
    if (!probed->before) console_memory()->failed = true;
    return probed->before && player_start(&probed->player, graph, seed, explains) &&
           player_start(&probed->probe, graph, seed, false);
}

void probed_free(probed_player *probed) {
    player_free(&probed->probe);
    player_free(&probed->player);
    ag_instance_destroy(probed->before);
}

bool probed_update(probed_player *probed) {
    ag_instance_copy(probed->before, probed->player.instance);
    return player_update(&probed->player);
}

/* An update first moves the damped floats and then holds them still, so those take their values from after it. */
ag_instance *rewind_probe(probed_player *probed) {
    ag_instance *probe = probed->probe.instance;
    ag_instance_copy(probe, probed->before);
    float value;
    for (ag_variable variable = 0; variable < ag_variable_count(probed->player.graph); variable++)
        if (ag_get_float(probed->player.instance, variable, &value) == AG_OK) ag_snap_float(probe, variable, value);
    return probe;
}
