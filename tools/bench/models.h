/* The models with real clips that the sections `clips` and `poses` measure. */
#ifndef BENCH_MODELS_H
#define BENCH_MODELS_H

#include "harness.h"

enum { MOST_MODELS = MOST_NAMED_MODELS + 1 };

typedef struct bench_model {
    const char *name, *path;
    const char *clips[3]; /* its idle, walk and run; or NULL for its first animations */
} bench_model;

/* Lists the models that the command line names, or else the samples, and then the mannequin. Returns how many. It
 * prints a line for each sample that is missing. */
size_t list_models(const bench_settings *settings, bench_model models[MOST_MODELS]);

#endif
