/* One graph, instance and output, driven by name. Suites that use it have `.fini = stop`. */
#ifndef TESTS_SUPPORT_CHARACTER_ASSERT_H
#define TESTS_SUPPORT_CHARACTER_ASSERT_H

#include "support/allocator.h"
#include "support/require.h"

#include <animgraph/debug.h>
#include <criterion/criterion.h>
#include <math.h>

typedef struct character {
    ag_graph *graph;
    ag_instance *instance;
    ag_output *output;
    ag_report *report;
    ledger memory;
} character;

/* Each test has a process of its own. */
extern character hero;

/* Both stop any earlier character. */
void start(const char *text);
void start_with(const char *text, ag_load_options options);
/* Destroys the character, and checks that no memory is left. */
void stop(void);
/* Replaces the output. */
void use_output(size_t capacity, ag_output_options options);

ag_variable variable_id(const char *name);
/* In the first layer that has it. */
ag_node node_id(const char *path);

void set_float(const char *name, double value);
void set_int(const char *name, int32_t value);
void set_bool(const char *name, bool value);
void fire(const char *name);
void play(const char *path, ag_play_options options);
void step(double dt);

double float_value(const char *name);
int32_t int_value(const char *name);
bool bool_value(const char *name);
ag_layer_state layer_state(ag_layer layer);
const char *current_path(ag_layer layer);

size_t sample_count(void);
ag_sample sample_at(size_t index);
/* The clip's heaviest sample, which must exist. */
ag_sample sample_of(const char *clip);
/* Summed over the clip's samples. */
double weight_of(const char *clip);
size_t event_count(void);
ag_event event_at(size_t index);
/* Such as "leave a, enter b, clip step". */
const char *events_text(void);

static inline bool is_near(double actual, double expected, double tolerance) {
    return fabs(actual - expected) <= tolerance;
}

#define assert_within(actual, expected, tolerance)                                                       \
    cr_assert(is_near((double)(actual), (double)(expected), tolerance), "%s is %.9g, not %.9g", #actual, \
              (double)(actual), (double)(expected))
#define assert_near(actual, expected) assert_within(actual, expected, 2e-6)
#define assert_node(path) cr_assert_str_eq(current_path(AG_BASE_LAYER), path)
#define assert_weight(clip, expected) assert_near(weight_of(clip), expected)
#define assert_time(clip, expected) assert_near(sample_of(clip).time, expected)
#define assert_events(expected) cr_assert_str_eq(events_text(), expected)

#endif
