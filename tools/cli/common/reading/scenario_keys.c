#include "scenario_keys.h"

#include "load/format.h"

static const ag_key a_step = {.types = AG_JSON_OBJECT, .tables = {&step_keys}};
static const ag_key an_expectation = {.types = AG_JSON_OBJECT, .tables = {&expectation_keys}};
static const ag_key a_setting = {.types = AG_JSON_NUMBER | AG_JSON_BOOL};
static const ag_key a_number = {.types = AG_JSON_NUMBER};
static const ag_key a_frame = {.types = AG_JSON_NUMBER, .range = AG_COUNTING};
static const ag_key an_event = {.help = "'clip NAME', 'finish NODE', 'leave NODE' or 'enter NODE'",
                                .types = AG_JSON_TEXT};

static const ag_key root[] = {
    [SCENARIO_SCHEMA] = {"$schema", "a JSON Schema, for editors", .types = AG_JSON_TEXT},
    [SCENARIO_DESCRIPTION] = {"description", "what the scenario shows", .types = AG_JSON_TEXT},
    [SCENARIO_GRAPH] = {"graph", "a path relative to this file, or the graph itself",
                        .types = AG_JSON_TEXT | AG_JSON_OBJECT, .required = true, .tables = {&ag_root_keys}},
    [SCENARIO_STEPS] = {"steps", "a list of what to do and to expect", .types = AG_JSON_LIST, .required = true,
                        .items = &a_step},
};
const ag_key_table scenario_keys = {"a scenario", root, AG_COUNT(root), NULL};

static const ag_key step[] = {
    [STEP_DESCRIPTION] = {"description", "what the step shows", .types = AG_JSON_TEXT},
    [STEP_SET] = {"set", "values for variables; true fires a trigger", .types = AG_JSON_OBJECT, .members = &a_setting},
    [STEP_PLAY] = {"play", "a node to ask for", .types = AG_JSON_TEXT | AG_JSON_OBJECT, .tables = {&play_keys}},
    [STEP_DT] = {"dt", "the seconds of each update", .types = AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE,
                 .fallback = "0.016666666666666666"},
    [STEP_COUNT] = {"count", "the number of updates", .types = AG_JSON_NUMBER, .range = AG_COUNTING, .fallback = "1"},
    [STEP_EXPECT] = {"expect", "what must hold after the updates", .types = AG_JSON_OBJECT | AG_JSON_LIST,
                     .tables = {&expectation_keys}, .items = &an_expectation},
};
const ag_key_table step_keys = {"a step", step, AG_COUNT(step), NULL};

static const ag_key play[] = {
    [PLAY_NODE] = {"node", "the path of a plain node", .types = AG_JSON_TEXT, .required = true},
    [PLAY_LAYER] = {"layer", "the layer that has the node", .types = AG_JSON_TEXT, .fallback = "\"base\""},
    [PLAY_FADE] = {"fade", "the cross-fade in seconds", .types = AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE,
                   .fallback = "0"},
    [PLAY_RESTART] = {"restart", "enter it even if it is the current node", .types = AG_JSON_BOOL, .fallback = "false"},
    [PLAY_FORCE] = {"force", "enter it even if the current node has a higher priority", .types = AG_JSON_BOOL,
                    .fallback = "false"},
    [PLAY_INERTIAL] = {"inertial", "cut to it, and let the pose catch up over the fade", .types = AG_JSON_BOOL,
                       .fallback = "false"},
};
const ag_key_table play_keys = {"a play request", play, AG_COUNT(play), NULL};

static const ag_key expectation[] = {
    [EXPECT_LAYER] = {"layer", "the layer that the other keys concern", .types = AG_JSON_TEXT, .fallback = "\"base\""},
    [EXPECT_NODE] = {"node", "the path of the current node", .types = AG_JSON_TEXT},
    [EXPECT_FINISHED] = {"finished", "whether the layer has reached exit", .types = AG_JSON_BOOL},
    [EXPECT_WEIGHTS] = {"weights", "each clip's weight; those not listed weigh 0", .types = AG_JSON_OBJECT,
                        .members = &a_number},
    [EXPECT_TIMES] = {"times", "the time of each listed clip's heaviest sample", .types = AG_JSON_OBJECT,
                      .members = &a_number},
    [EXPECT_FRAMES] = {"frames", "the frame of each listed sprite clip's heaviest sample", .types = AG_JSON_OBJECT,
                       .members = &a_frame},
    [EXPECT_EVENTS] = {"events", "all of the layer's events during the step, in order", .types = AG_JSON_LIST,
                       .items = &an_event},
    [EXPECT_CHECKSUM] = {"checksum", "two numbers from a recording, which sum up all that the layer played in the step",
                         .types = AG_JSON_LIST, .items = &a_number},
    [EXPECT_TOLERANCE] = {"tolerance", "how far a weight, a time or a checksum may be off", .types = AG_JSON_NUMBER,
                          .range = AG_NOT_NEGATIVE, .fallback = "0.001"},
};
const ag_key_table expectation_keys = {"an expectation", expectation, AG_COUNT(expectation), NULL};
