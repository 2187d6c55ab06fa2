/* A record of consecutive updates of one instance. Two records are compared with a tolerance for rounded times. */
#ifndef TESTS_PROPERTY_TIMELINE_H
#define TESTS_PROPERTY_TIMELINE_H

#include "support/trial.h"

enum { MAX_EVENTS = 512, MAX_STEPS = 128 };

typedef struct timeline {
    ag_instance *instance;
    ag_output *output;
    float elapsed;
    bool overflowed;
    size_t event_count, step_count;
    /* With times from the start of the first update. An update that overflows may add the `close` of each window. */
    ag_event events[3 * MAX_EVENTS];
    ag_step steps[2 * MAX_STEPS];
} timeline;

timeline *timeline_create(const trial *running);
void timeline_destroy(timeline *destroyed);
/* Starts again from a copy of `from`. At most two updates follow. */
void timeline_restart(timeline *line, const ag_instance *from);
void timeline_advance(timeline *line, float dt);
/* Writes the events and samples to standard error. */
void timeline_print(const timeline *line, const char *title);
/* Says what differs in nodes, weights, times, opacities or events, or returns NULL. */
const char *timeline_difference(const timeline *a, const timeline *b);

#endif
