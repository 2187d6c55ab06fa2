/* No input makes the weights pop. Each stretch of a random line is halved towards its larger change: a slope shrinks
 * with the stretch, and a jump does not. */
#include "property/reference.h"
#include "property/scales.h"
#include "support/trial_assert.h"

#include <math.h>

enum { LINES = 4, STRETCHES = 8, HALVINGS = 20 };

typedef struct reading {
    float variables[TREE_VARIABLES];
    float weights[MOST_LEAVES];
} reading;

static reading read_between(const scales *open, const reading *from, const reading *to, float share) {
    reading between;
    for (size_t i = 0; i < TREE_VARIABLES; i++)
        between.variables[i] = from->variables[i] + (to->variables[i] - from->variables[i]) * share;
    scales_read(open, between.variables, between.weights);
    return between;
}

static double change(const reading *from, const reading *to) {
    double sum = 0;
    for (size_t i = 0; i < MOST_MOTIONS; i++) sum += fabs((double)(to->weights[i] - from->weights[i]));
    return sum;
}

static void check_stretch(const scales *open, reading from, reading to) {
    for (unsigned i = 0; i < HALVINGS; i++) {
        const reading middle = read_between(open, &from, &to, 0.5F);
        *(change(&from, &middle) > change(&middle, &to) ? &to : &from) = middle;
    }
    assert_trial(&open->running, change(&from, &to) < 2e-3, "a jump of %g at %.9g, %.9g, %.9g, %.9g",
                 change(&from, &to), (double)from.variables[0], (double)from.variables[1], (double)from.variables[2],
                 (double)from.variables[3]);
}

static void check_line(const scales *open, const tree *blend, dice *random) {
    reading first, last;
    random_arguments(random, blend, first.variables);
    random_arguments(random, blend, last.variables);
    for (unsigned i = 0; i < STRETCHES; i++)
        check_stretch(open, read_between(open, &first, &last, (float)i / STRETCHES),
                      read_between(open, &first, &last, (float)(i + 1) / STRETCHES));
}

/* Directions have no meaning at the origin, nor shares at a sum of 0. */
static bool promises_continuity(const tree *blend) {
    const bool by_direction = blend->algorithm == BLEND_DIRECTIONAL || blend->algorithm == BLEND_SIMPLE;
    return by_direction ? origin_of(blend) < blend->count : !blend->normalize;
}

static void check_continuity(blend_algorithm algorithm) {
    for (unsigned seed = first_seed(), end = end_costly_seed(100); seed < end; seed++) {
        dice random = {seed};
        nested_tree weighed;
        do weighed = random_nested_tree(&random, algorithm, false);
        while (!promises_continuity(&weighed.trunk));
        scales open = scales_start(seed, &weighed, NULL);
        for (unsigned i = 0; i < LINES; i++) check_line(&open, &weighed.trunk, &random);
        scales_end(&open);
    }
}

Test(continuity, one_dimension) { check_continuity(BLEND_1D); }
Test(continuity, direct) { check_continuity(BLEND_DIRECT); }
Test(continuity, freeform_cartesian) { check_continuity(BLEND_CARTESIAN); }
Test(continuity, freeform_directional) { check_continuity(BLEND_DIRECTIONAL); }
Test(continuity, simple_directional) { check_continuity(BLEND_SIMPLE); }
