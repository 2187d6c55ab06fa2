/* Plays a scenario's steps, compares each with its expectations, and reports the differences. */
#ifndef CLI_TEST_CHECK_H
#define CLI_TEST_CHECK_H

#include "common/input/input.h"
#include "common/results/results.h"
#include "common/scenario/poser.h"
#include "common/scenario/step_log.h"

/* The limits for one scenario. After the first few, failures mostly follow from each other. */
enum { MOST_FAILURES_SHOWN = 20, MOST_FAILURES_EXPLAINED = 5 };

/* The new text for the value of a key that failed. */
typedef struct rewritten_value {
    const scenario_step *step;
    ag_layer layer;
    const cJSON *value;
    ag_text text;
} rewritten_value;

typedef struct step_checker {
    const input *file;
    scenario_player player;
    scenario_poser poser;
    command_results *results;     /* or NULL, to count the failures and report nothing */
    ag_array *rewrites;           /* if not NULL, it receives a rewritten_value for each key that fails */
    char quote;                   /* for the strings in those */
    ag_instance *start;           /* a copy of the instance from before the step's first update */
    const expectation *explained; /* the last one whose failure got notes */
    step_log log;
    ag_array clips;        /* of clip_total, by clip */
    ag_layer failed_layer; /* the layer of the last failure */
    uint32_t overflow;     /* the ag_overflow_flag bits that have been reported */
    uint32_t checks, failures, explanations;
} step_checker;

/* With `covers`, playing sets the graph's `reached` flags. */
step_checker checker_start(const input *file, command_results *results, bool covers);
/* Plays and checks the next step, and returns it. Returns NULL at the end, or if the budget or memory has run out. */
const scenario_step *check_next_step(step_checker *checker);
void checker_free(step_checker *checker);

#endif
