#include "race.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { TIMED_FRAMES = 3, FEWEST_ROUNDS = 7, MOST_ROUNDS = 20000, SMOKE_CROWD = 1000 };

size_t crowd_size(const bench_settings *settings, size_t count) { return settings->smoke ? SMOKE_CROWD : count; }

contender named(contender entrant, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entrant.name, sizeof entrant.name, format, arguments);
    va_end(arguments);
    return entrant;
}

static double nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The first frame is not counted: it finds the caches full of the contender before. */
static double time_round(const contender *entrant, uint32_t round) {
    const clockid_t clock = entrant->wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    double total = 0;
    for (uint32_t frame = 0; frame <= TIMED_FRAMES; frame++) {
        if (entrant->prepare) entrant->prepare(entrant->context, round * (TIMED_FRAMES + 1) + frame);
        const double start = nanoseconds(clock);
        entrant->run(entrant->context);
        if (frame > 0) total += nanoseconds(clock) - start;
    }
    return total / TIMED_FRAMES / (double)entrant->items;
}

static bool time_is_up(const bench_settings *settings, uint32_t rounds, double start) {
    if (settings->smoke || rounds == MOST_ROUNDS) return true;
    return rounds >= FEWEST_ROUNDS && nanoseconds(CLOCK_MONOTONIC) - start >= settings->seconds * 1e9;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void race(const bench_settings *settings, contender *contenders, size_t count) {
    double(*times)[MOST_ROUNDS] = allocate(count, sizeof *times);
    const double start = nanoseconds(CLOCK_MONOTONIC);
    uint32_t rounds = 0;
    do {
        /* Every other round runs backwards, so that nobody always inherits the same contender's caches. */
        for (size_t turn = 0; turn < count; turn++) {
            const size_t i = rounds % 2 ? count - 1 - turn : turn;
            times[i][rounds] = time_round(&contenders[i], rounds);
        }
    } while (!time_is_up(settings, ++rounds, start));

    for (size_t i = 0; i < count; i++) {
        qsort(times[i], rounds, sizeof(double), ascending);
        contenders[i].best = times[i][0];
        contenders[i].median = times[i][rounds / 2];
        if (contenders[i].destroy) contenders[i].destroy(contenders[i].context);
    }
    free(times);
}

void race_and_print(const bench_settings *settings, contender *contenders, size_t count, const char *first) {
    race(settings, contenders, count);
    printf("  %-44s %9s %9s   / %s: best, median\n", "", "best ns", "median ns", first);
    for (size_t i = 0; i < count; i++) {
        const contender *entrant = &contenders[i];
        printf("  %-44s %9.1f %9.1f   %6.2f %6.2f\n", entrant->name, entrant->best, entrant->median,
               entrant->best / contenders->best, entrant->median / contenders->median);
    }
}

void give_memory_back(void *context, uint32_t frame) {
    (void)context, (void)frame;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
