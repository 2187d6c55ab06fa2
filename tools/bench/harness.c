/* The benchmark's errors, files, random numbers and timer. */
#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TIMED_FRAMES = 3, MIN_ROUNDS = 7, MAX_ROUNDS = 20000, SMOKE_CROWD = 1000 };

void fail(const char *message) {
    fprintf(stderr, "bench: %s\n", message);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory, "out of memory");
    return memory;
}

char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    char *text = NULL;
    require(file && getdelim(&text, &(size_t){0}, '\0', file) > 0,
            "cannot read a graph; run this from the repository's root");
    fclose(file);
    return text;
}

ag_graph *load_text(const char *text, const ag_load_options *options) {
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), options, &report);
    if (!graph) fail(ag_report_text(report));
    ag_report_destroy(report);
    return graph;
}

ag_graph *load_file(const char *path) {
    char *text = read_file(path);
    ag_graph *graph = load_text(text, &(ag_load_options){.file_name = path});
    free(text);
    return graph;
}

/* SplitMix64. */
float random_between(uint64_t *state, float low, float high) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * ((float)(bits >> 40) * 0x1p-24F);
}

bool about_every(uint64_t *state, float seconds) { return random_between(state, 0, seconds) < DT; }

size_t crowd_size(const bench_settings *settings, size_t count) { return settings->smoke ? SMOKE_CROWD : count; }

contender named(contender entry, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry.name, sizeof entry.name, format, arguments);
    va_end(arguments);
    return entry;
}

static double nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The first frame is not counted, since the caches still hold the previous contender's data. */
static double time_round(const contender *entry, uint32_t round) {
    const clockid_t clock = entry->wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    double total = 0;
    for (uint32_t frame = 0; frame <= TIMED_FRAMES; frame++) {
        if (entry->prepare) entry->prepare(entry->context, round * (TIMED_FRAMES + 1) + frame);
        const double start = nanoseconds(clock);
        entry->run(entry->context);
        if (frame > 0) total += nanoseconds(clock) - start;
    }
    return total / TIMED_FRAMES / (double)entry->items;
}

static bool time_is_up(const bench_settings *settings, uint32_t rounds, double start) {
    if (settings->smoke || rounds == MAX_ROUNDS) return true;
    return rounds >= MIN_ROUNDS && nanoseconds(CLOCK_MONOTONIC) - start >= settings->seconds * 1e9;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void measure(const bench_settings *settings, contender *contenders, size_t count) {
    double(*times)[MAX_ROUNDS] = allocate(count, sizeof *times);
    const double start = nanoseconds(CLOCK_MONOTONIC);
    uint32_t rounds = 0;
    do {
        /* Every other round runs backwards, so that a contender does not always follow the same one. */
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

void measure_and_print(const bench_settings *settings, contender *contenders, size_t count, const char *first) {
    measure(settings, contenders, count);
    printf("  %-44s %9s %9s   / %s: best, median\n", "", "best ns", "median ns", first);
    for (size_t i = 0; i < count; i++) {
        const contender *entry = &contenders[i];
        printf("  %-44s %9.1f %9.1f   %6.2f %6.2f\n", entry->name, entry->best, entry->median,
               entry->best / contenders->best, entry->median / contenders->median);
    }
}
