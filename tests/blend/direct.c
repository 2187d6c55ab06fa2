/* The weights of direct trees. */
#include "blend/trees.h"

#define DIRECT "algorithm: 'direct', argument: ['x', 'y'], motions: ['a', 'b']"

TestSuite(direct, .fini = stop);

Test(direct, leaves_a_shortfall_unassigned) {
    start(TREE(DIRECT));
    assert_weights_at(0.25, 0.5, 0.25, 0.5);
    assert_weights_at(-1, 0.5, 0, 0.5);
    assert_weights_at(0, 0, 0, 0);
}

Test(direct, scales_an_excess_down) {
    start(TREE(DIRECT));
    assert_weights_at(3, 1, 0.75, 0.25);
    assert_weights_at(3e38, 3e38, 0.5, 0.5);
}

Test(direct, normalizes_any_sum_above_zero) {
    start(TREE(DIRECT ", normalize: true"));
    assert_weights_at(0.1, 0.3, 0.25, 0.75);
    assert_weights_at(1e-12, 0, 1, 0);
    assert_weights_at(0, -1, 0, 0);
}

Test(direct, adds_up_if_it_is_never_normalized) {
    start(TREE(DIRECT ", normalize: 'never'"));
    assert_weights_at(1, 1, 1, 1);
    assert_weights_at(0.25, -1, 0.25, 0);
    assert_weights_at(3, 0.5, 3, 0.5);
}

Test(direct, bounds_a_weight_that_adds_up_however_deep_it_lies) {
    start(TREE("algorithm: 'direct', normalize: 'never', argument: ['x'], motions: [{ " DIRECT
               ", normalize: 'never' }]"));
    assert_weights_at(2, 3, 4, 6);
    assert_weights_at(3e38, 3e38, 1000, 1000);
}

Test(direct, keeps_a_tiny_weight) {
    start(TREE(DIRECT));
    assert_weights_at(1e-8, 0.5, 1e-8, 0.5);
}

Test(direct, weighs_a_lone_motion_by_its_variable) {
    start(TREE("algorithm: 'direct', argument: ['x'], motions: ['a']"));
    assert_weights_at(0.25, 0, 0.25);
}

Test(direct, stands_still_while_nothing_has_weight) {
    start(TREE(DIRECT));
    step(0.5);
    set_float("x", 0.5);
    step(0.25);
    assert_time("a", 0.25);
}
