/* Timing on a noisy machine. Contenders take turns in short rounds, so that a busy spell slows them all alike. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "support.h"

typedef struct bench_settings {
    double seconds; /* for each table */
    bool smoke;     /* one round on small crowds: it shows that everything runs, and its times mean nothing */
} bench_settings;

/* The size of a crowd: `count`, or a few chunks in a smoke run. */
size_t crowd_size(const bench_settings *settings, size_t count);

typedef struct contender {
    char name[48];
    void (*prepare)(void *context, uint32_t frame); /* not timed, and may be NULL; all get the same frame numbers */
    void (*run)(void *context);                     /* timed */
    void (*destroy)(void *context);                 /* may be NULL */
    void *context;
    size_t items;        /* that one run handles */
    bool wall_clock;     /* otherwise the thread's CPU time, which leaves out the turns of other programs */
    double best, median; /* of the rounds, in nanoseconds per item */
} contender;

__attribute__((format(printf, 2, 3))) contender named(contender entrant, const char *format, ...);

/* A `prepare` for loads. As in a run of the command, every page is new.
 * Otherwise only a small graph would fit in what malloc has kept. */
void give_memory_back(void *context, uint32_t frame);

/* Fills in each contender's times, and destroys its context. */
void race(const bench_settings *settings, contender *contenders, size_t count);

/* Races, and prints the times with their ratios to the first contender's, which is called `first`. */
void race_and_print(const bench_settings *settings, contender *contenders, size_t count, const char *first);

#endif
