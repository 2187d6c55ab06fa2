/* The weights of random trees: against the reference, and whatever the order of the motions. */
#include "property/reference.h"
#include "property/tree_fixture.h"
#include "support/compare.h"
#include "support/trial_assert.h"

#include <math.h>

#define AT_VARIABLES "at %.9g, %.9g, %.9g, %.9g"
#define VARIABLES(of) (double)(of)[0], (double)(of)[1], (double)(of)[2], (double)(of)[3]

enum { INPUTS = 30 };

static void nested_reference(const nested_tree *nested, const float *variables, double *weights) {
    reference_weights(&nested->root, variables, weights);
    for (unsigned branch = 0; branch < nested->branch_count; branch++) {
        double *leaves = weights + (branch + 1) * MAX_TREE_MOTIONS;
        reference_weights(&nested->branches[branch], variables, leaves);
        for (unsigned i = 0; i < nested->branches[branch].count; i++) leaves[i] *= weights[branch];
        weights[branch] = 0;
    }
}

static void compare_with_reference(const tree_fixture *fixture, const nested_tree *nested, const float *variables) {
    float weights[MAX_LEAVES];
    double expected[MAX_LEAVES] = {0};
    read_weights(fixture, variables, weights);
    nested_reference(nested, variables, expected);
    unsigned worst = 0;
    for (unsigned i = 0; i < MAX_LEAVES; i++)
        if (fabs((double)weights[i] - expected[i]) > fabs((double)weights[worst] - expected[worst])) worst = i;
    assert_trial(&fixture->running, fabs((double)weights[worst] - expected[worst]) < 1e-4,
                 "clip %u weighs %.9g, not %.9g, " AT_VARIABLES, worst, (double)weights[worst], expected[worst],
                 VARIABLES(variables));
}

static void check_reference(blend_algorithm algorithm) {
    for (unsigned seed = first_seed(), end = end_costly_seed(200); seed < end; seed++) {
        dice random = {seed};
        const nested_tree nested = random_nested_tree(&random, algorithm, seed % 5 == 0);
        tree_fixture fixture = tree_fixture_start(seed, &nested, &random);
        for (unsigned i = 0; i < INPUTS; i++) {
            float variables[TREE_VARIABLES];
            random_arguments(&random, &nested.root, variables);
            compare_with_reference(&fixture, &nested, variables);
        }
        tree_fixture_end(&fixture);
    }
}

Test(reference, one_dimension) { check_reference(BLEND_1D); }
Test(reference, direct) { check_reference(BLEND_DIRECT); }
Test(reference, freeform_cartesian) { check_reference(BLEND_CARTESIAN); }
Test(reference, freeform_directional) { check_reference(BLEND_DIRECTIONAL); }
Test(reference, simple_directional) { check_reference(BLEND_SIMPLE); }

static void compare_orders(const tree_fixture *listed, const tree_fixture *shuffled, const float *variables) {
    float weights[MAX_LEAVES], others[MAX_LEAVES];
    read_weights(listed, variables, weights);
    read_weights(shuffled, variables, others);
    unsigned leaf = 0;
    while (leaf + 1 < MAX_LEAVES && same_bits(weights[leaf], others[leaf])) leaf++;
    assert_trial(&shuffled->running, same_bits(weights[leaf], others[leaf]),
                 "clip %u weighs %a, but %a with the motions in order, " AT_VARIABLES, leaf, (double)others[leaf],
                 (double)weights[leaf], VARIABLES(variables));
}

static void check_order(blend_algorithm algorithm) {
    for (unsigned seed = first_seed(), end = end_costly_seed(200); seed < end; seed++) {
        dice random = {seed};
        const nested_tree nested = random_nested_tree(&random, algorithm, seed % 5 == 0);
        tree_fixture listed = tree_fixture_start(seed, &nested, NULL),
                     shuffled = tree_fixture_start(seed, &nested, &random);
        for (unsigned i = 0; i < INPUTS; i++) {
            float variables[TREE_VARIABLES];
            random_arguments(&random, &nested.root, variables);
            compare_orders(&listed, &shuffled, variables);
        }
        tree_fixture_end(&listed);
        tree_fixture_end(&shuffled);
    }
}

Test(order, one_dimension) { check_order(BLEND_1D); }
Test(order, direct) { check_order(BLEND_DIRECT); }
Test(order, freeform_cartesian) { check_order(BLEND_CARTESIAN); }
Test(order, freeform_directional) { check_order(BLEND_DIRECTIONAL); }
Test(order, simple_directional) { check_order(BLEND_SIMPLE); }
