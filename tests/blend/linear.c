/* The weights of 1d trees. */
#include "blend/trees.h"

TestSuite(linear, .fini = stop);

Test(linear, blends_the_two_neighbours_in_any_order) {
    start(TREE("argument: 'x', motions: ['c', 'a', 'b'], thresholds: [3, -1, 1]"));
    assert_weights_at(0, 0, 0.5, 0.5, 0);
    assert_weights_at(2.5, 0, 0, 0.25, 0.75);
    assert_weights_at(1, 0, 0, 1, 0);
}

Test(linear, is_clamped_outside) {
    start(TREE("argument: 'x', motions: ['a', 'b'], thresholds: [0, 1]"));
    assert_weights_at(-0.001, 0, 1, 0);
    assert_weights_at(3e38, 0, 0, 1);
    assert_weights_at(-3e38, 0, 1, 0);
}

Test(linear, clamps_its_input_to_a_million) {
    start(TREE("argument: 'x', motions: ['a', 'b'], thresholds: [0, 4e6]"));
    assert_weights_at(3e6, 0, 0.75, 0.25);
}

Test(linear, drops_a_weight_under_a_millionth) {
    start(TREE("argument: 'x', motions: ['a', 'b'], thresholds: [0, 1]"));
    assert_weights_at(5e-7, 0, 1, 0);
    assert_weights_at(4e-6, 0, 1 - 4e-6, 4e-6);
}

Test(linear, takes_an_int) {
    start(TREE("argument: 'n', motions: ['a', 'b'], thresholds: [0, 4]"));
    set_int("n", 3);
    assert_weights_at(0, 0, 0.25, 0.75);
}

Test(linear, tells_very_close_thresholds_apart) {
    start(TREE("argument: 'x', motions: ['a', 'b'], thresholds: [0, 1e-14]"));
    assert_weights_at(0, 0, 1, 0);
    assert_weights_at(0.25e-14, 0, 0.75, 0.25);
    assert_weights_at(1e6, 0, 0, 1);
}
