/* Compares what a step did with what it expects, and says what differs. */
#ifndef CLI_TESTING_CHECK_H
#define CLI_TESTING_CHECK_H

#include "common/events.h"
#include "common/player.h"
#include "common/reading/input.h"
#include "common/results/results.h"

/* In one scenario. After the first few they mostly follow from each other. */
enum { MOST_FAILURES_SHOWN = 20, MOST_FAILURES_EXPLAINED = 5 };

typedef struct checker {
    const input *file;
    player *player;
    results *results;
    ag_instance *start;           /* as it was before the step's first update */
    const expectation *explained; /* the last whose failure was explained */
    event_log events;             /* of the step so far, if it expects any */
    ag_array checksums;           /* likewise, for each layer */
    bool logs_events, adds_checksums;
    ag_array clips;        /* working room for check_samples.c */
    ag_layer failed_layer; /* of the last failure */
    uint32_t overflow;     /* the flags that have been reported */
    uint32_t checks, failures, explanations;
} checker;

/* These play a step: its start, each update until there is none left, and then its expectations. */
void check_start_of_step(checker *it, const step *next);
bool check_update(checker *it);
void check_step(checker *it);
void checker_free(checker *it);

/* Counts a failure, and reports it with its place and step. `goal` is a node that the layer should have entered, or
 * AG_NONE. */
void check_failed(checker *it, const expectation *expected, const cJSON *value, ag_node goal, const char *format, ...)
    AG_PRINTF(5, 6);

/* The parts that check_update and check_step are made of. */
void check_events(checker *it, const expectation *expected);
void check_weights(checker *it, const expectation *expected);
void check_times(checker *it, const expectation *expected);
void check_frames(checker *it, const expectation *expected);

#endif
