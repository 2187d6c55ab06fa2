/* The weights of random trees: against the reference, and whatever the order of the motions. */
#include "property/reference.h"
#include "property/scales.h"
#include "support/compare.h"
#include "support/trial_assert.h"

#include <math.h>

#define AT_VARIABLES "at %.9g, %.9g, %.9g, %.9g"
#define VARIABLES(of) (double)(of)[0], (double)(of)[1], (double)(of)[2], (double)(of)[3]

enum { INPUTS = 30 };

static void nested_reference(const nested_tree *weighed, const float *variables, double *weights) {
    reference_weights(&weighed->trunk, variables, weights);
    for (unsigned branch = 0; branch < weighed->branch_count; branch++) {
        double *leaves = weights + (branch + 1) * MOST_MOTIONS;
        reference_weights(&weighed->branches[branch], variables, leaves);
        for (unsigned i = 0; i < weighed->branches[branch].count; i++) leaves[i] *= weights[branch];
        weights[branch] = 0;
    }
}

static void compare_with_reference(const scales *open, const nested_tree *weighed, const float *variables) {
    float weights[MOST_LEAVES];
    double expected[MOST_LEAVES] = {0};
    scales_read(open, variables, weights);
    nested_reference(weighed, variables, expected);
    unsigned worst = 0;
    for (unsigned i = 0; i < MOST_LEAVES; i++)
        if (fabs((double)weights[i] - expected[i]) > fabs((double)weights[worst] - expected[worst])) worst = i;
    assert_trial(&open->running, fabs((double)weights[worst] - expected[worst]) < 1e-4,
                 "clip %u weighs %.9g, not %.9g, " AT_VARIABLES, worst, (double)weights[worst], expected[worst],
                 VARIABLES(variables));
}

static void check_reference(blend_algorithm algorithm) {
    for (unsigned seed = first_seed(), end = end_costly_seed(200); seed < end; seed++) {
        dice random = {seed};
        const nested_tree weighed = random_nested_tree(&random, algorithm, seed % 5 == 0);
        scales open = scales_start(seed, &weighed, &random);
        for (unsigned i = 0; i < INPUTS; i++) {
            float variables[TREE_VARIABLES];
            random_arguments(&random, &weighed.trunk, variables);
            compare_with_reference(&open, &weighed, variables);
        }
        scales_end(&open);
    }
}

Test(reference, one_dimension) { check_reference(BLEND_1D); }
Test(reference, direct) { check_reference(BLEND_DIRECT); }
Test(reference, freeform_cartesian) { check_reference(BLEND_CARTESIAN); }
Test(reference, freeform_directional) { check_reference(BLEND_DIRECTIONAL); }
Test(reference, simple_directional) { check_reference(BLEND_SIMPLE); }

static void compare_orders(const scales *listed, const scales *shuffled, const float *variables) {
    float weights[MOST_LEAVES], others[MOST_LEAVES];
    scales_read(listed, variables, weights);
    scales_read(shuffled, variables, others);
    unsigned leaf = 0;
    while (leaf + 1 < MOST_LEAVES && same_bits(weights[leaf], others[leaf])) leaf++;
    assert_trial(&shuffled->running, same_bits(weights[leaf], others[leaf]),
                 "clip %u weighs %a, but %a with the motions in order, " AT_VARIABLES, leaf, (double)others[leaf],
                 (double)weights[leaf], VARIABLES(variables));
}

static void check_order(blend_algorithm algorithm) {
    for (unsigned seed = first_seed(), end = end_costly_seed(200); seed < end; seed++) {
        dice random = {seed};
        const nested_tree weighed = random_nested_tree(&random, algorithm, seed % 5 == 0);
        scales listed = scales_start(seed, &weighed, NULL), shuffled = scales_start(seed, &weighed, &random);
        for (unsigned i = 0; i < INPUTS; i++) {
            float variables[TREE_VARIABLES];
            random_arguments(&random, &weighed.trunk, variables);
            compare_orders(&listed, &shuffled, variables);
        }
        scales_end(&listed);
        scales_end(&shuffled);
    }
}

Test(order, one_dimension) { check_order(BLEND_1D); }
Test(order, direct) { check_order(BLEND_DIRECT); }
Test(order, freeform_cartesian) { check_order(BLEND_CARTESIAN); }
Test(order, freeform_directional) { check_order(BLEND_DIRECTIONAL); }
Test(order, simple_directional) { check_order(BLEND_SIMPLE); }
