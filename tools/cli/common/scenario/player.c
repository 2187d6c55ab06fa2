/* Plays steps, and answers questions about the last update. */
#include "player.h"

#include "base/assert.h"
#include "base/maths.h"
#include "common/console.h"

#include <string.h>

const overflow_kind overflow_kinds[OVERFLOW_KIND_COUNT] = {
    {AG_OVERFLOW_TRANSITIONS, "transitions",
     "a layer took 256 transitions in one update, and played on without choosing"},
    {AG_OVERFLOW_EVENTS, "events", "an update had more than 65536 events, and only the earliest were kept"},
    {AG_OVERFLOW_TRACE, "trace", "an update's trace had more than 65536 steps, and only the earliest were kept"},
};

bool player_start(player *it, const ag_graph *graph, bool explains) {
    const ag_output_options options = {.max_events = MOST_EVENTS, .max_trace = explains ? MOST_TRACE_STEPS : 0};
    *it = (player){.graph = graph,
                   .instance = ag_instance_create(graph),
                   .output = ag_output_create_with(graph, 1, &options),
                   .explains = explains};
    if (!it->instance || !it->output) console_memory()->failed = true;
    return it->instance && it->output;
}

void player_free(player *it) {
    ag_output_destroy(it->output);
    ag_instance_destroy(it->instance);
}

uint64_t cost_of_output(const ag_output *output) {
    size_t samples, events;
    ag_samples(output, 0, &samples);
    ag_events(output, 0, &events);
    return samples + EVENT_COST * (ag_overflow(output, 0) & AG_OVERFLOW_EVENTS ? MOST_EVENTS : (uint64_t)events);
}

void player_begin_step(player *it, const step *next) {
    it->step = next;
    it->updates_done = 0;
    it->step_start = it->time;
    for (uint32_t i = 0; i < next->assignment_count; i++) make_assignment(it->instance, &next->assignments[i]);
    if (next->play != AG_NONE) ag_play(it->instance, next->play, &next->play_options);
    if (next->update_count) return;
    ag_resample(it->instance, it->output);
    it->cost += cost_of_output(it->output);
}

void player_resume_step(player *it, const player *other, const ag_instance *start) {
    ag_instance_copy(it->instance, start);
    it->step = other->step;
    it->updates_done = 0;
    it->time = it->step_start = other->step_start;
}

void player_rewind_update(player *it, const player *other, const ag_instance *before) {
    ag_instance_copy(it->instance, before);
    float value;
    for (ag_variable variable = 0; variable < ag_variable_count(it->graph); variable++)
        if (ag_get_float(other->instance, variable, &value) == AG_OK) ag_snap_float(it->instance, variable, value);
}

bool player_update(player *it) {
    AG_ASSERT(it->updates_done <= it->step->update_count);
    if (it->updates_done == it->step->update_count) return false;
    if (it->root_motion_rig)
        ag_update_with_root_motion(it->instance, (float)it->step->dt, it->output, it->root_motion_rig, &it->motion);
    else
        ag_update(it->instance, (float)it->step->dt, it->output);
    it->cost += cost_of_output(it->output);
    it->updates_done++;
    it->update_start = it->time;
    it->time = it->step_start + it->updates_done * it->step->dt; /* a running sum would drift */
    return true;
}

/* Widens a float to the double with the same shortest digits, so that 0.1F becomes 0.1 and not 0.10000000149. */
static double as_decimal(float number) {
    const ag_number_text digits = ag_format_float(number);
    double decimal = 0;
    ag_read_number(digits.text, strlen(digits.text), &decimal);
    return decimal;
}

double player_time_of(const player *it, float seconds_into_update) {
    if (seconds_into_update >= (float)it->step->dt) return it->time;
    return ag_min(it->update_start + as_decimal(seconds_into_update), it->time);
}

ag_layer_state player_layer(const player *it, ag_layer layer) {
    ag_layer_state state = {0};
    ag_get_layer(it->instance, layer, &state);
    return state;
}

const ag_sample *player_samples(const player *it, ag_layer layer, size_t *count) {
    size_t total, first = 0;
    const ag_sample *samples = ag_samples(it->output, 0, &total);
    while (first < total && samples[first].layer != layer) first++;
    *count = 0;
    while (first + *count < total && samples[first + *count].layer == layer) ++*count;
    return *count ? samples + first : samples;
}

void add_to_summary(clip_summary *it, const ag_sample *sample) {
    if (!it->first) it->first = sample;
    if (!it->heaviest || sample->weight > it->heaviest->weight) it->heaviest = sample;
    it->weight += sample->weight;
}

clip_summary player_clip(const player *it, ag_layer layer, ag_clip clip) {
    size_t count;
    const ag_sample *samples = player_samples(it, layer, &count);
    clip_summary summary = {0};
    for (size_t i = 0; i < count; i++)
        if (samples[i].clip == clip) add_to_summary(&summary, &samples[i]);
    return summary;
}

ag_explanation *player_explain(const player *it, ag_layer layer) {
    ag_explanation *explanation = ag_explain(it->instance, layer);
    if (!explanation) console_memory()->failed = true;
    return explanation;
}
