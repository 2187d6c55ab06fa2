/* Giving up, memory, files and random numbers. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <animgraph/animgraph.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The crowd that the ratios are quoted for, and how many of it one call updates. */
enum { CROWD = 10240, CHUNK = 256 };
#define DT (1.0F / 60)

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
/* Asked once a frame, it is true every so many seconds on average. */
bool about_every(uint64_t *state, float seconds);

#endif
