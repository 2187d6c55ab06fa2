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

/* What one layer must be doing. */
typedef struct expectation {
    const cJSON
        *object; /* in the scenario's tree, so that a failure can show its place. Its values have been checked */
    double tolerance;
    ag_layer layer;
    uint32_t keys; /* a bit for each of the EXPECTATION_KEYS that it has */
} expectation;

static inline bool has_key_bit(uint32_t keys, unsigned key) { return keys >> key & 1; }
/* Returns the value of one of the EXPECTATION_KEYS, or NULL if it is not given. */
const cJSON *expected_value(const expectation *expected, unsigned key);

typedef struct scenario_step {
    const char *description; /* or NULL */
    variable_assignment *assignments;
    expectation *expectations;
    double dt;      /* the seconds of each update */
    double seconds; /* of the whole step, if it gives them in place of a count; otherwise 0 */
    double last_dt; /* the seconds of the last update, if that is shortened; otherwise 0 */
    uint32_t assignment_count, expectation_count, update_count;
    uint32_t expected_keys; /* the `keys` of all its expectations */
    uint32_t number;        /* counted from 1; 0 for the step that is made from the options of `run` */
    uint32_t offset;        /* in the scenario's text */
    ag_node play;           /* or AG_NONE */
    ag_play_options play_options;
    ag_clip clip;       /* for the slot that is played, if `has_clip` is set */
    ag_variant variant; /* to switch to, if `has_variant` is set. It may be AG_NO_VARIANT */
    float variant_fade; /* seconds */
    ag_layer stop;      /* the layer to end, if `has_stop` is set */
    float stop_fade;    /* seconds */
    bool has_clip, has_variant, has_stop;
} scenario_step;

static inline double step_seconds(const scenario_step *step) {
    return step->last_dt > 0 ? step->seconds : step->update_count * step->dt;
}

typedef struct scenario {
    const char *description, *root_joint; /* or NULL */
    scenario_step *steps;
    uint32_t step_count;
    uint32_t seed;
    uint32_t expected_keys; /* those of all its steps */
} scenario;

/* The values of a scenario's root. One that is absent or wrong is NULL. */
typedef struct scenario_root {
    const cJSON *description, *graph, *seed, *root_joint, *steps;
} scenario_root;

/* What a scenario's steps are checked against. */
typedef struct scenario_context {
    const ag_rig *rig;
    bool has_root_joint;    /* the rig gives root motion */
    bool with_expectations; /* false leaves them unread */
} scenario_context;

/* A scenario is read in two stages, because its steps can be checked only once its graph is loaded. The result may be
 * played only if no error was reported. */
scenario_root read_scenario_root(ag_reporter *reporter, const cJSON *root);
scenario read_scenario(ag_reporter *reporter, ag_arena *arena, const scenario_context *context,
                       const scenario_root *root);
/* Reports that the key `member` cannot be used with a graph that has no model. */
void report_missing_model(ag_reporter *reporter, const cJSON *member);
/* Reads one member `name: value` as if it were in a step's `set`. */
variable_assignment read_lone_assignment(ag_reporter *reporter, const ag_graph *graph, const cJSON *member);
/* Reads the path of a node to play, which is in the first layer that has such a node. */
ag_node read_lone_node(ag_reporter *reporter, const ag_graph *graph, const char *path);
/* Reads the name of a variant. */
ag_variant read_lone_variant(ag_reporter *reporter, const ag_graph *graph, const char *name);

#endif
