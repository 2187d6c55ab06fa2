/* A scenario: steps that drive one instance, and what is expected after each. */
#ifndef CLI_SCENARIO_H
#define CLI_SCENARIO_H

#include "json/keys.h"

#include <animgraph/debug.h>

/* The updates of one scenario or run, so that a mistyped count cannot hang a build. That is two days at 60 Hz. */
enum { MOST_UPDATES = 10000000 };

#define DEFAULT_DT (1.0 / 60)

/* A value for a variable of any type, as a step's `set` gives it. */
typedef struct variable_assignment {
    double value; /* 0 or 1 for a bool or a trigger */
    ag_variable variable;
    ag_type type;
} variable_assignment;

/* The variable and the value were checked when they were read, so these calls cannot fail. */
static inline void make_assignment(ag_instance *instance, const variable_assignment *assignment) {
    switch (assignment->type) {
    case AG_TYPE_FLOAT: ag_set_float(instance, assignment->variable, (float)assignment->value); break;
    case AG_TYPE_INT: ag_set_int(instance, assignment->variable, (int32_t)assignment->value); break;
    case AG_TYPE_BOOL: ag_set_bool(instance, assignment->variable, assignment->value != 0); break;
    case AG_TYPE_TRIGGER: (assignment->value != 0 ? ag_fire : ag_clear_trigger)(instance, assignment->variable); break;
    }
}

/* What one layer must be doing. The values point into the scenario's tree, so that a failure can show their place.
 * Each has been checked, and is NULL if it is not given. */
typedef struct expectation {
    const cJSON *node, *finished, *weights, *times, *frames, *events, *checksum;
    double tolerance;
    ag_layer layer;
} expectation;

typedef struct scenario_step {
    const char *description; /* or NULL */
    variable_assignment *assignments;
    expectation *expectations;
    double dt; /* the seconds of each update */
    uint32_t assignment_count, expectation_count, update_count;
    uint32_t number; /* counted from 1; 0 for the step that is made from the options of `run` */
    uint32_t offset; /* in the scenario's text */
    ag_node play;    /* or AG_NONE */
    ag_play_options play_options;
} scenario_step;

typedef struct scenario {
    const char *description; /* or NULL */
    scenario_step *steps;
    uint32_t step_count;
} scenario;

/* The values of a scenario's root. One that is absent or wrong is NULL. */
typedef struct scenario_root {
    const cJSON *description, *graph, *steps;
} scenario_root;

/* A scenario is read in two stages, because its steps can be checked only once its graph is loaded. The result may be
 * played only if no error was reported. */
scenario_root read_scenario_root(ag_reporter *reporter, const cJSON *root);
scenario read_scenario(ag_reporter *reporter, ag_arena *arena, const ag_graph *graph, const scenario_root *root,
                       bool with_expectations);
/* Reads one member `name: value` as if it were in a step's `set`. */
variable_assignment read_lone_assignment(ag_reporter *reporter, const ag_graph *graph, const cJSON *member);

#endif
