/* The shorthands that the rows of scenario_keys.h use, and the tables that are made from those rows. */
#include "scenario_keys.h"

static const ag_key a_step = {.types = AG_JSON_OBJECT, .tables = {&step_keys}};
static const ag_key an_expectation = {.types = AG_JSON_OBJECT, .tables = {&expectation_keys}};
static const ag_key a_setting = {.types = AG_JSON_NUMBER | AG_JSON_BOOL};
static const ag_key a_number = {.types = AG_JSON_NUMBER};
static const ag_key a_name = {.types = AG_JSON_TEXT};
static const ag_key a_vector = {.types = AG_JSON_LIST, .items = &a_number, .length = 3};
static const ag_key a_frame = {.types = AG_JSON_NUMBER, .range = AG_COUNTING};
static const ag_key an_event = {.help = EVENT_FORMS, .types = AG_JSON_TEXT};

#define ROW(id, key, text, ...) [id] = {.name = (key), .help = (text), .types = __VA_ARGS__},
#define TABLE(what, list) \
    { what, (const ag_key[]){list(ROW)}, list##_END, NULL }

const ag_key_table scenario_keys = TABLE("a scenario", SCENARIO_KEYS);
const ag_key_table step_keys = TABLE("a step", STEP_KEYS);
const ag_key_table variant_switch_keys = TABLE("a switch of variant", VARIANT_SWITCH_KEYS);
const ag_key_table stop_keys = TABLE("a stop request", STOP_KEYS);
const ag_key_table play_keys = TABLE("a play request", PLAY_KEYS);
const ag_key_table expectation_keys = TABLE("an expectation", EXPECTATION_KEYS);
const ag_key_table root_motion_keys = TABLE("an expected root motion", ROOT_MOTION_KEYS);
