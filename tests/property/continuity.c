/* Blend weights are continuous in their arguments. The test bisects each segment of a random line, and keeps the half
 * in which the weights change more. A smooth change shrinks with the segment, but a jump does not. */
#include "property/reference.h"
#include "property/tree_fixture.h"
#include "support/trial_assert.h"

#include <math.h>

enum { LINES = 4, SEGMENTS = 8, HALVINGS = 20 };

typedef struct weights_at {
    float variables[TREE_VARIABLES];
    float weights[MAX_LEAVES];
} weights_at;

static weights_at read_between(const tree_fixture *fixture, const weights_at *from, const weights_at *to, float share) {
    weights_at between;
    for (size_t i = 0; i < TREE_VARIABLES; i++)
        between.variables[i] = from->variables[i] + (to->variables[i] - from->variables[i]) * share;
    read_weights(fixture, between.variables, between.weights);
    return between;
}

static double change(const weights_at *from, const weights_at *to) {
    double sum = 0;
    for (size_t i = 0; i < MAX_TREE_MOTIONS; i++) sum += fabs((double)(to->weights[i] - from->weights[i]));
    return sum;
}

static void check_segment(const tree_fixture *fixture, weights_at from, weights_at to) {
    for (unsigned i = 0; i < HALVINGS; i++) {
        const weights_at middle = read_between(fixture, &from, &to, 0.5F);
        *(change(&from, &middle) > change(&middle, &to) ? &to : &from) = middle;
    }
    assert_trial(&fixture->running, change(&from, &to) < 2e-3, "a jump of %g at %.9g, %.9g, %.9g, %.9g",
                 change(&from, &to), (double)from.variables[0], (double)from.variables[1], (double)from.variables[2],
                 (double)from.variables[3]);
}

static void check_line(const tree_fixture *fixture, const tree *blend, dice *random) {
    weights_at first, last;
    random_arguments(random, blend, first.variables);
    random_arguments(random, blend, last.variables);
    for (unsigned i = 0; i < SEGMENTS; i++)
        check_segment(fixture, read_between(fixture, &first, &last, (float)i / SEGMENTS),
                      read_between(fixture, &first, &last, (float)(i + 1) / SEGMENTS));
}

/* A directional tree jumps at the origin unless a motion lies there, and a normalized one jumps at a sum of 0. */
static bool promises_continuity(const tree *blend) {
    const bool by_direction = blend->algorithm == BLEND_DIRECTIONAL || blend->algorithm == BLEND_SIMPLE;
    return by_direction ? origin_of(blend) < blend->count : !blend->normalize;
}

static void check_continuity(blend_algorithm algorithm) {
    for (unsigned seed = first_seed(), end = end_costly_seed(100); seed < end; seed++) {
        dice random = {seed};
        nested_tree nested;
        do nested = random_nested_tree(&random, algorithm, false);
        while (!promises_continuity(&nested.root));
        tree_fixture fixture = tree_fixture_start(seed, &nested, NULL);
        for (unsigned i = 0; i < LINES; i++) check_line(&fixture, &nested.root, &random);
        tree_fixture_end(&fixture);
    }
}

Test(continuity, one_dimension) { check_continuity(BLEND_1D); }
Test(continuity, direct) { check_continuity(BLEND_DIRECT); }
Test(continuity, freeform_cartesian) { check_continuity(BLEND_CARTESIAN); }
Test(continuity, freeform_directional) { check_continuity(BLEND_DIRECTIONAL); }
Test(continuity, simple_directional) { check_continuity(BLEND_SIMPLE); }
