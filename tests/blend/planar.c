/* The three algorithms with two arguments. */
#include "blend/trees.h"

#define PLANE(algorithm, rest) TREE("algorithm: '" algorithm "', argument: ['x', 'y'], " rest)
#define CROSS "motions: ['a', 'b', 'c', 'd', 'e'], thresholds: [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]]"
#define CORNER "motions: ['a', 'b'], thresholds: [[1, 0], [0, 1]]"

TestSuite(cartesian, .fini = stop);
TestSuite(directional, .fini = stop);
TestSuite(simple, .fini = stop);
TestSuite(planar, .fini = stop);

Test(cartesian, weighs_by_gradient_bands) {
    start(PLANE("freeform-cartesian", CROSS));
    assert_weights_at(0, 1, 0, 0, 1, 0, 0);
    assert_weights_at(-0.25, 0, 0.75, 0, 0, 0.25, 0);
    assert_weights_at(0.5, 0.5, 1.0 / 3, 1.0 / 3, 1.0 / 3, 0, 0);
    assert_weights_at(3e38, 0, 0, 1, 0, 0, 0);
}

Test(directional, is_the_default_for_two_arguments) {
    start(TREE("argument: ['x', 'y'], " CROSS));
    const double half_turn = acos(-1), centre = 1 - 4 / (4 + half_turn * half_turn / 16);
    assert_weights_at(sqrt(0.5), sqrt(0.5), centre / (1 + centre), 0.5 / (1 + centre), 0.5 / (1 + centre), 0, 0);
}

Test(directional, goes_from_the_centre_to_a_motion_in_a_line) {
    start(PLANE("freeform-directional", CROSS));
    assert_weights_at(0, 0, 1, 0, 0, 0, 0);
    assert_weights_at(0, -0.25, 0.75, 0, 0, 0, 0.25);
    assert_weights_at(0, -1, 0, 0, 0, 0, 1);
    assert_weights_at(0, -3e38, 0, 0, 0, 0, 1);
}

Test(directional, shares_equally_where_it_has_no_centre) {
    start(PLANE("freeform-directional", CORNER));
    assert_weights_at(0, 0, 0.5, 0.5);
    assert_weights_at(9e-7, 0, 0.5, 0.5);
    assert_weights_at(2e-6, 0, 1, 0);
}

Test(directional, treats_both_sides_of_opposite_motions_alike) {
    start(PLANE("freeform-directional", "motions: ['a', 'b'], thresholds: [[1, 0], [-1, 0]]"));
    assert_weights_at(1, 1, 0.75, 0.25);
    assert_weights_at(1, -1, 0.75, 0.25);
}

Test(directional, gives_the_centre_what_lies_behind_every_motion) {
    start(PLANE("freeform-directional", "motions: ['a', 'b'], thresholds: [[0, 0], [1, 0]]"));
    assert_weights_at(-5, 0, 1, 0);
}

Test(simple, solves_for_the_two_neighbours) {
    start(PLANE("simple-directional", CROSS));
    assert_weights_at(0.25, 0.5, 0.25, 0.25, 0.5, 0, 0);
    assert_weights_at(-3, -1, 0, 0, 0, 0.75, 0.25);
    assert_weights_at(0, 0, 1, 0, 0, 0, 0);
}

Test(simple, shares_the_rest_where_it_has_no_centre) {
    start(PLANE("simple-directional", CORNER));
    assert_weights_at(0.5, 0.25, 0.625, 0.375);
    assert_weights_at(-1, -1, 0.5, 0.5);
}

Test(simple, fades_out_across_a_wide_gap) {
    start(PLANE("simple-directional", "motions: ['a', 'b'], thresholds: [[0, 0], [2, 0]]"));
    assert_weights_at(sqrt(0.5), sqrt(0.5), 0.75, 0.25);
    assert_weights_at(sqrt(0.5), -sqrt(0.5), 0.75, 0.25);
    assert_weights_at(-1, 0.5, 1, 0);
}

Test(planar, a_lone_motion_has_all_the_weight) {
    static const char *const graphs[] = {PLANE("freeform-cartesian", "motions: ['a'], thresholds: [[1, 0]]"),
                                         PLANE("freeform-directional", "motions: ['a'], thresholds: [[1, 0]]"),
                                         PLANE("simple-directional", "motions: ['a'], thresholds: [[0, 0]]")};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start(graphs[i]);
        assert_weights_at(-1, 0, 1);
        assert_weights_at(0, 0, 1);
    }
}

#define EXTREMES "motions: ['a', 'b', 'c', 'd'], thresholds: [[0, 0], [1e-5, 0], [0, 1e15], [-1e15, -1e15]]"

Test(planar, extreme_thresholds_still_give_weights_that_sum_to_one) {
    static const char *const graphs[] = {PLANE("freeform-cartesian", EXTREMES), PLANE("freeform-directional", EXTREMES),
                                         PLANE("simple-directional", EXTREMES)};
    static const double inputs[] = {-3e38, -1, 0, 1e-40, 1e-6, 1e-5, 1, 3e38};
    for (size_t i = 0; i < COUNT(graphs); i++) {
        start(graphs[i]);
        for (size_t j = 0; j < COUNT(inputs) * COUNT(inputs); j++) {
            set_float("x", inputs[j % COUNT(inputs)]);
            set_float("y", inputs[j / COUNT(inputs)]);
            step(0.01);
            const double sum = weight_of("a") + weight_of("b") + weight_of("c") + weight_of("d");
            cr_assert(is_near(sum, 1, 1e-5), "%g at (%g, %g) in %s", sum, float_value("x"), float_value("y"),
                      graphs[i]);
        }
    }
}
