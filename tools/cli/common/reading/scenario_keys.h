/* The keys of the scenario format. Each enum follows its table's order. */
#ifndef CLI_READING_SCENARIO_KEYS_H
#define CLI_READING_SCENARIO_KEYS_H

#include "json/keys.h"

/* A graph in a scenario starts one level down. */
enum { MOST_SCENARIO_DEPTH = AG_MAX_JSON_DEPTH + 1 };

enum { SCENARIO_SCHEMA, SCENARIO_DESCRIPTION, SCENARIO_GRAPH, SCENARIO_STEPS };
enum { STEP_DESCRIPTION, STEP_SET, STEP_PLAY, STEP_DT, STEP_COUNT, STEP_EXPECT };
enum { PLAY_NODE, PLAY_LAYER, PLAY_FADE, PLAY_RESTART, PLAY_FORCE, PLAY_INERTIAL };
enum {
    EXPECT_LAYER,
    EXPECT_NODE,
    EXPECT_FINISHED,
    EXPECT_WEIGHTS,
    EXPECT_TIMES,
    EXPECT_FRAMES,
    EXPECT_EVENTS,
    EXPECT_CHECKSUM,
    EXPECT_TOLERANCE
};

extern const ag_key_table scenario_keys, step_keys, play_keys, expectation_keys;

#endif
