/* A scenario: steps that drive one instance, and what is expected after each. */
#ifndef CLI_READING_SCENARIO_H
#define CLI_READING_SCENARIO_H

#include "base/names.h"
#include "common/assignment.h"
#include "json/keys.h"

#include <animgraph/debug.h>

/* In one scenario or run, so that a mistyped count cannot hang a build. It is two days of play at 60 Hz. */
enum { MOST_UPDATES = 10000000 };
/* Its tree stays in memory while its graph loads. */
enum { MOST_VALUES = 2000000 };

#define DEFAULT_DT (1.0 / 60)

/* The values stay in the tree, where they know their places. Each has been checked, or is NULL. */
typedef struct expectation {
    const cJSON *node, *finished, *weights, *times, *frames, *events, *checksum;
    double tolerance;
    ag_layer layer;
} expectation;

typedef struct step {
    const char *description; /* or NULL */
    assignment *assignments;
    expectation *expectations;
    double dt;
    uint32_t assignment_count, expectation_count, update_count;
    uint32_t number; /* from 1; 0 for the step that run's options make */
    uint32_t offset;
    ag_node play; /* or AG_NONE */
    ag_play_options play_options;
} step;

typedef struct scenario {
    const char *description; /* or NULL */
    step *steps;
    uint32_t step_count;
} scenario;

typedef struct scenario_reader {
    ag_reporter *reporter;
    ag_arena *arena;
    const ag_graph *graph;
    bool skips_expectations;
    ag_names *missed; /* the names that have been reported as unknown; NULL to report each use */
} scenario_reader;

/* The root's values. One that is absent or wrong is NULL. */
typedef struct scenario_outline {
    const cJSON *description, *graph, *steps;
} scenario_outline;

scenario_outline read_outline(ag_reporter *reporter, const cJSON *root);
/* The result may be played only if nothing was reported. */
scenario read_scenario(const scenario_reader *reader, const scenario_outline *outline);

/* Reads the member `name: value` of a `set`. */
assignment read_assignment(const scenario_reader *reader, const cJSON *member);
void read_expectations(const scenario_reader *reader, const cJSON *value, step *into);

#endif
