/* The keys of the scenario format. The rows have the same form as those of the graph format in load/format.h. */
#ifndef CLI_SCENARIO_KEYS_H
#define CLI_SCENARIO_KEYS_H

#include "load/format.h"

/* A graph inside a scenario starts one level down. */
enum { MOST_SCENARIO_DEPTH = AG_MAX_JSON_DEPTH + 1 };

/* How an event is written, for help and for messages. */
#define EVENT_FORMS "'clip NAME', 'open NAME', 'close NAME', 'finish NODE', 'leave NODE' or 'enter NODE'"

#define SCENARIO_KEYS(KEY)                                                                                            \
    KEY(SCENARIO_SCHEMA, "$schema", "a JSON Schema, for editors", AG_JSON_TEXT)                                       \
    KEY(SCENARIO_DESCRIPTION, "description", "what the scenario shows", AG_JSON_TEXT)                                 \
    KEY(SCENARIO_GRAPH, "graph", "a path relative to this file, or the graph itself", AG_JSON_TEXT | AG_JSON_OBJECT,  \
        .required = true, .tables = {&ag_root_keys})                                                                  \
    KEY(SCENARIO_SEED, "seed", "what the random motions and waits follow from", AG_JSON_NUMBER, .range = AG_UNSIGNED, \
        .fallback = "0")                                                                                              \
    KEY(SCENARIO_ROOT_JOINT, "rootJoint", "the root joint, in place of the graph's", AG_JSON_TEXT)                    \
    KEY(SCENARIO_STEPS, "steps", "a list of what to do and to expect", AG_JSON_LIST, .required = true, .items = &a_step)
AG_NUMBER_KEYS(SCENARIO_KEYS, 0);

#define STEP_KEYS(KEY)                                                                                                \
    KEY(STEP_DESCRIPTION, "description", "what the step shows", AG_JSON_TEXT)                                         \
    KEY(STEP_SET, "set", "values for variables; true fires a trigger", AG_JSON_OBJECT, .members = &a_setting)         \
    KEY(STEP_VARIANT, "variant", "a variant to switch to; null for the graph's own clips",                            \
        AG_JSON_TEXT | AG_JSON_OBJECT | cJSON_NULL, .tables = {&variant_switch_keys})                                 \
    KEY(STEP_STOP, "stop", "a layer to end; true for the base layer", AG_JSON_BOOL | AG_JSON_TEXT | AG_JSON_OBJECT,   \
        .tables = {&stop_keys})                                                                                       \
    KEY(STEP_PLAY, "play", "a node to ask for", AG_JSON_TEXT | AG_JSON_OBJECT, .tables = {&play_keys})                \
    KEY(STEP_DT, "dt", "the seconds of each update", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE,                        \
        .fallback = "0.016666666666666666")                                                                           \
    KEY(STEP_COUNT, "count", "the number of updates", AG_JSON_NUMBER, .range = AG_COUNTING, .fallback = "1")          \
    KEY(STEP_SECONDS, "seconds", "in place of count: how long the step lasts, with its last update shortened to fit", \
        AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE)                                                                     \
    KEY(STEP_EXPECT, "expect", "what must hold after the updates", AG_JSON_OBJECT | AG_JSON_LIST,                     \
        .tables = {&expectation_keys}, .items = &an_expectation)
AG_NUMBER_KEYS(STEP_KEYS, 0);

#define VARIANT_SWITCH_KEYS(KEY)                                                                       \
    KEY(SWITCH_NAME, "name", "the variant; null for the graph's own clips", AG_JSON_TEXT | cJSON_NULL, \
        .required = true)                                                                              \
    KEY(SWITCH_FADE, "fade", "the seconds over which the old clips fade out", AG_JSON_NUMBER,          \
        .range = AG_NOT_NEGATIVE, .fallback = "0")
AG_NUMBER_KEYS(VARIANT_SWITCH_KEYS, 0);

#define STOP_KEYS(KEY)                                                                                      \
    KEY(STOP_LAYER, "layer", "the layer to end", AG_JSON_TEXT, .fallback = "\"base\"")                      \
    KEY(STOP_FADE, "fade", "the seconds over which it fades out", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, \
        .fallback = "0")
AG_NUMBER_KEYS(STOP_KEYS, 0);

#define PLAY_KEYS(KEY)                                                                                             \
    KEY(PLAY_NODE, "node", "the path of a plain node", AG_JSON_TEXT, .required = true)                             \
    KEY(PLAY_LAYER, "layer", "the layer that has the node", AG_JSON_TEXT, .fallback = "\"base\"")                  \
    KEY(PLAY_CLIP, "clip", "the clip to play, if the node is a slot", AG_JSON_TEXT)                                \
    KEY(PLAY_OFFSET, "offset", "cycles into the node at which it starts", AG_JSON_NUMBER, .range = AG_BELOW_ONE,   \
        .fallback = "0")                                                                                           \
    KEY(PLAY_SPEED, "speed", "multiplies the rate of this playback; negative plays backwards", AG_JSON_NUMBER,     \
        .range = AG_NOT_ZERO, .fallback = "1")                                                                     \
    KEY(PLAY_FADE, "fade", "the cross-fade in seconds", AG_JSON_NUMBER, .range = AG_NOT_NEGATIVE, .fallback = "0") \
    KEY(PLAY_RESTART, "restart", "enter it even if it is the current node", AG_JSON_BOOL, .fallback = "false")     \
    KEY(PLAY_FORCE, "force", "enter it even if the current node has a higher priority", AG_JSON_BOOL,              \
        .fallback = "false")                                                                                       \
    KEY(PLAY_INERTIAL, "inertial", "cut to it, and let the pose catch up over the fade", AG_JSON_BOOL,             \
        .fallback = "false")
AG_NUMBER_KEYS(PLAY_KEYS, 0);

#define EXPECTATION_KEYS(KEY)                                                                                          \
    KEY(EXPECT_LAYER, "layer", "the layer that the other keys concern", AG_JSON_TEXT, .fallback = "\"base\"")          \
    KEY(EXPECT_NODE, "node", "the path of the current node", AG_JSON_TEXT)                                             \
    KEY(EXPECT_FINISHED, "finished", "whether the layer has reached exit", AG_JSON_BOOL)                               \
    KEY(EXPECT_WEIGHTS, "weights", "each clip's weight; those not listed weigh 0", AG_JSON_OBJECT,                     \
        .members = &a_number)                                                                                          \
    KEY(EXPECT_TIMES, "times", "the time of each listed clip's heaviest sample", AG_JSON_OBJECT, .members = &a_number) \
    KEY(EXPECT_FRAMES, "frames", "the frame of each listed sprite clip's heaviest sample", AG_JSON_OBJECT,             \
        .members = &a_frame)                                                                                           \
    KEY(EXPECT_EVENTS, "events", "all of the layer's events during the step, in order", AG_JSON_LIST,                  \
        .items = &an_event)                                                                                            \
    KEY(EXPECT_INCLUDES, "includes", "events of the layer that must come during the step",                             \
        AG_JSON_TEXT | AG_JSON_LIST, .items = &an_event)                                                               \
    KEY(EXPECT_EXCLUDES, "excludes", "events of the layer that must not come during the step",                         \
        AG_JSON_TEXT | AG_JSON_LIST, .items = &an_event)                                                               \
    KEY(EXPECT_TAGS, "tags", "all of the current node's tags, in any order", AG_JSON_TEXT | AG_JSON_LIST,              \
        .items = &a_name)                                                                                              \
    KEY(EXPECT_WINDOWS, "windows", "all of the layer's open windows, in any order", AG_JSON_TEXT | AG_JSON_LIST,       \
        .items = &a_name)                                                                                              \
    KEY(EXPECT_VARIABLES, "variables", "each listed variable's value; a trigger is true while it waits",               \
        AG_JSON_OBJECT, .members = &a_setting)                                                                         \
    KEY(EXPECT_JOINTS, "joints", "each listed joint's position in model space", AG_JSON_OBJECT, .members = &a_vector)  \
    KEY(EXPECT_ROOT, "root", "the root motion over the whole step", AG_JSON_OBJECT, .tables = {&root_motion_keys})     \
    KEY(EXPECT_CHECKSUM, "checksum",                                                                                   \
        "two numbers from a recording, which sum up all that the layer played in the step", AG_JSON_LIST,              \
        .items = &a_number)                                                                                            \
    KEY(EXPECT_TOLERANCE, "tolerance", "how far a number may be off, unless it is a frame or an int", AG_JSON_NUMBER,  \
        .range = AG_NOT_NEGATIVE, .fallback = "0.001")
AG_NUMBER_KEYS(EXPECTATION_KEYS, 0);

#define ROOT_MOTION_KEYS(KEY)                                                                        \
    KEY(MOTION_TRANSLATION, "translation",                                                           \
        "the travel along the character's own axes, as they were when the step began", AG_JSON_LIST, \
        .items = &a_number, .length = 3)                                                             \
    KEY(MOTION_TURN, "turn", "the turn in radians, anticlockwise", AG_JSON_NUMBER)
AG_NUMBER_KEYS(ROOT_MOTION_KEYS, 0);

extern const ag_key_table scenario_keys, step_keys, variant_switch_keys, stop_keys, play_keys, expectation_keys,
    root_motion_keys;

#endif
