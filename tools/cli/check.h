/* Compares what a step did with what it expects, and says what differs. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "input.h"
#include "player.h"

/* In one scenario. After the first few they mostly follow from each other. */
enum { MOST_FAILURES_SHOWN = 20 };

typedef struct checker {
    const input *file;
    const player *player;
    ag_array events;   /* of the step so far, if it expects any */
    bool events_lost;  /* some of the step's did not fit */
    uint32_t overflow; /* the flags that have been reported */
    uint32_t checks, failures;
} checker;

/* To be called after each of a step's updates, and then after the last. */
void check_update(checker *it);
void check_step(checker *it);
void checker_free(checker *it);

/* Counts a failure, and writes it with its place and step. */
void check_failed(checker *it, const expectation *expected, const cJSON *value, const char *format, ...)
    AG_PRINTF(4, 5);

/* The parts that check_update and check_step are made of. */
void record_events(checker *it);
void check_events(checker *it, const expectation *expected);
void check_weights(checker *it, const expectation *expected);
void check_times(checker *it, const expectation *expected);

#endif
