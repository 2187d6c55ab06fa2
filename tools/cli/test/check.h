/* Plays a scenario's steps, compares each with its expectations, and reports the differences. */
#ifndef CLI_TEST_CHECK_H
#define CLI_TEST_CHECK_H

#include "common/input/input.h"
#include "common/results/results.h"
#include "common/scenario/step_log.h"

/* The limits for one scenario. After the first few, failures mostly follow from each other. */
enum { MOST_FAILURES_SHOWN = 20, MOST_FAILURES_EXPLAINED = 5 };

/* Set the first three fields, and zero the others. */
typedef struct step_checker {
    const input *file;
    scenario_player *player;
    command_results *results;
    ag_instance *start;           /* a copy of the instance from before the step's first update */
    const expectation *explained; /* the last one whose failure got notes */
    step_log log;
    bool logs_events, logs_checksums; /* whether the step expects any */
    ag_array clips;                   /* of clip_total, by clip */
    ag_layer failed_layer;            /* the layer of the last failure */
    uint32_t overflow;                /* the ag_overflow_flag bits that have been reported */
    uint32_t checks, failures, explanations;
} step_checker;

/* To play a step, call the first, then check_update until it returns false, and then check_step. */
void check_start_of_step(step_checker *checker, const scenario_step *next);
bool check_update(step_checker *checker);
void check_step(step_checker *checker);
void checker_free(step_checker *checker);

#endif
