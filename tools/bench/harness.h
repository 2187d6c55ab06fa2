/* What every section of the benchmark uses: errors, files, random numbers and the timer.
 *
 * The machine may be noisy, so the contenders (the pieces of code that one table compares) take turns in short rounds.
 * A busy spell then slows them all alike. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <animgraph/animgraph.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The number of instances for which the ratios are quoted, and how many of them one call updates. */
enum { CROWD = 10240, CHUNK = 256 };
#define DT (1.0F / 60)

enum { MOST_NAMED_MODELS = 8 };

typedef struct bench_settings {
    double seconds;                        /* spent on each table */
    bool smoke;                            /* one round on small crowds, which only shows that everything runs */
    const char *models[MOST_NAMED_MODELS]; /* paths */
    size_t model_count;
} bench_settings;

typedef struct contender {
    char name[48];
    void (*prepare)(void *context, uint32_t frame); /* not timed, and may be NULL; all get the same frame numbers */
    void (*run)(void *context);                     /* timed */
    void (*destroy)(void *context);                 /* may be NULL */
    void *context;
    size_t items;        /* the number of instances or graphs that one run handles */
    bool wall_clock;     /* if false, the thread's CPU time is measured, which leaves out other programs */
    double best, median; /* of the rounds, in nanoseconds per item */
} contender;

_Noreturn void fail(const char *message);

static inline void require(bool condition, const char *message) {
    if (!condition) fail(message);
}

/* These exit if they fail. The memory is zeroed. */
void *allocate(size_t count, size_t size);
char *read_file(const char *path);
ag_graph *load_text(const char *text, const ag_load_options *options);
ag_graph *load_file(const char *path);

/* The end of the chunk that starts at `first`. */
static inline size_t chunk_end(size_t first, size_t count) { return count - first < CHUNK ? count : first + CHUNK; }

/* Any state is a good seed. */
float random_between(uint64_t *state, float low, float high);
/* When it is called once a frame, this returns true every so many seconds on average. */
bool about_every(uint64_t *state, float seconds);

/* Returns `count`, or the size of a few chunks in a smoke run. */
size_t crowd_size(const bench_settings *settings, size_t count);
__attribute__((format(printf, 2, 3))) contender named(contender entry, const char *format, ...);
/* Fills in each contender's times, and destroys its context. */
void measure(const bench_settings *settings, contender *contenders, size_t count);
/* Measures, and prints the times with their ratios to those of the first contender, which is called `first`. */
void measure_and_print(const bench_settings *settings, contender *contenders, size_t count, const char *first);

#endif
