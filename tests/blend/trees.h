/* Graphs of one tree over the clips a, b, c and so on, with the variables x, y and the int n. */
#ifndef TESTS_BLEND_TREES_H
#define TESTS_BLEND_TREES_H

#include "support/character_assert.h"

#define TREE(keys) "{ variables: { x: 0, y: 0, n: { type: 'int' } }, nodes: { only: { motion: { " keys " } } } }"

/* The weights of a, b, c and so on at (x, y). No other clip may have a sample, nor one whose weight is given as 0. */
#define assert_weights_at(x, y, ...)                                                               \
    cr_assert(weighs(x, y, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__}))), \
              "the weights at (%g, %g)", (double)(x), (double)(y))

static inline bool weighs(double x, double y, const double *expected, size_t count) {
    set_float("x", x);
    set_float("y", y);
    step(0.01);
    size_t samples = 0;
    bool agrees = true;
    for (size_t i = 0; i < count; i++) {
        const char clip[] = {(char)('a' + i), '\0'};
        samples += expected[i] > 0;
        if (is_near(weight_of(clip), expected[i], 2e-6)) continue;
        fprintf(stderr, "%s weighs %.9g, not %.9g\n", clip, weight_of(clip), expected[i]);
        agrees = false;
    }
    if (samples == sample_count()) return agrees;
    fprintf(stderr, "there are %zu samples, not %zu\n", (size_t)sample_count(), samples);
    return false;
}

#endif
