/* Drives the character under test by name, and fails the test if a call does. */
#include "support/character_assert.h"

#include <string.h>

character hero;

void start(const char *text) { start_with(text, (ag_load_options){0}); }

void start_with(const char *text, ag_load_options options) {
    stop();
    options.allocator = ledger_allocator(&hero.memory);
    hero.graph = ag_graph_load_memory(text, strlen(text), &options, &hero.report);
    cr_assert_not_null(hero.graph, "%s", ag_report_text(hero.report));
    hero.instance = ag_instance_create(hero.graph);
    hero.output = ag_output_create(hero.graph, 1);
    cr_assert(hero.instance);
    cr_assert(hero.output);
}

void stop(void) {
    ag_output_destroy(hero.output);
    ag_instance_destroy(hero.instance);
    ag_graph_destroy(hero.graph);
    ag_report_destroy(hero.report);
    REQUIRE(hero.memory.live_blocks == 0);
    hero = (character){0};
}

void use_output(size_t capacity, ag_output_options options) {
    ag_output_destroy(hero.output);
    hero.output = ag_output_create_with(hero.graph, capacity, &options);
    cr_assert_not_null(hero.output);
}

ag_variable variable_id(const char *name) {
    const ag_variable variable = ag_find_variable(hero.graph, name);
    cr_assert_neq(variable, AG_NONE, "no variable '%s'", name);
    return variable;
}

ag_node node_id(const char *path) {
    ag_node node = AG_NONE;
    for (ag_layer layer = 0; layer < ag_layer_count(hero.graph) && node == AG_NONE; layer++)
        node = ag_find_node(hero.graph, layer, path);
    cr_assert_neq(node, AG_NONE, "no node '%s'", path);
    return node;
}

static void succeed(ag_status status, const char *subject) {
    cr_assert_eq(status, AG_OK, "%s: %s", subject, ag_status_text(status));
}

void set_float(const char *name, double value) {
    succeed(ag_set_float(hero.instance, variable_id(name), (float)value), name);
}

void set_int(const char *name, int32_t value) { succeed(ag_set_int(hero.instance, variable_id(name), value), name); }

void set_bool(const char *name, bool value) { succeed(ag_set_bool(hero.instance, variable_id(name), value), name); }

void fire(const char *name) { succeed(ag_fire(hero.instance, variable_id(name)), name); }

void play(const char *path, ag_play_options options) { succeed(ag_play(hero.instance, node_id(path), &options), path); }

void step(double dt) { succeed(ag_update(hero.instance, (float)dt, hero.output), "update"); }

double float_value(const char *name) {
    float value = 0;
    succeed(ag_get_float(hero.instance, variable_id(name), &value), name);
    return (double)value;
}

int32_t int_value(const char *name) {
    int32_t value = 0;
    succeed(ag_get_int(hero.instance, variable_id(name), &value), name);
    return value;
}

bool bool_value(const char *name) {
    bool value = false;
    succeed(ag_get_bool(hero.instance, variable_id(name), &value), name);
    return value;
}

ag_layer_state layer_state(ag_layer layer) {
    ag_layer_state state;
    succeed(ag_get_layer(hero.instance, layer, &state), "layer");
    return state;
}

const char *current_path(ag_layer layer) { return ag_node_path(hero.graph, ag_current_node(hero.instance, layer)); }

size_t sample_count(void) {
    size_t count = 0;
    ag_samples(hero.output, 0, &count);
    return count;
}

ag_sample sample_at(size_t index) {
    size_t count = 0;
    const ag_sample *samples = ag_samples(hero.output, 0, &count);
    cr_assert_lt(index, count, "there are only %zu samples", count);
    return samples[index];
}

static bool is_of(ag_sample sample, const char *clip) { return !strcmp(ag_clip_name(hero.graph, sample.clip), clip); }

ag_sample sample_of(const char *clip) {
    ag_sample heaviest = {0};
    for (size_t i = 0; i < sample_count(); i++)
        if (is_of(sample_at(i), clip) && sample_at(i).weight > heaviest.weight) heaviest = sample_at(i);
    cr_assert(heaviest.weight > 0, "no sample of '%s'", clip);
    return heaviest;
}

double weight_of(const char *clip) {
    cr_assert_neq(ag_find_clip(hero.graph, clip), AG_NONE, "no clip '%s'", clip);
    double weight = 0;
    for (size_t i = 0; i < sample_count(); i++)
        if (is_of(sample_at(i), clip)) weight += (double)sample_at(i).weight;
    return weight;
}

size_t event_count(void) {
    size_t count = 0;
    ag_events(hero.output, 0, &count);
    return count;
}

ag_event event_at(size_t index) {
    size_t count = 0;
    const ag_event *events = ag_events(hero.output, 0, &count);
    cr_assert_lt(index, count, "there are only %zu events", count);
    return events[index];
}

const char *events_text(void) {
    static const char *const kinds[] = {"clip", "finish", "leave", "enter", "open", "close"};
    static char text[1024];
    text[0] = '\0';
    for (size_t i = 0; i < event_count(); i++) {
        const size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%s %s", i ? ", " : "", kinds[event_at(i).kind], event_at(i).name);
    }
    return text;
}
