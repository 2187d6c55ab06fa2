/* Numbers at the ends of a float's range. */
#include "support/character_assert.h"

#include <float.h>

TestSuite(extremes, .fini = stop);

Test(extremes, a_delta_past_the_largest_float_is_the_largest) {
    start("{ variables: { x: 0.5 }, clips: { a: 1, pose: 0 }, nodes: { a: { speed: -100,"
          "  motion: { argument: 'x', thresholds: [0, 1], motions: ['a', 'pose'] } } } }");
    step(FLT_MAX);
    cr_assert_eq(sample_of("a").delta, -FLT_MAX);
    cr_assert_eq(sample_of("pose").delta, 0);
}

/* Each interruption rounds the weights, and so little of the fade has passed that it hardly pulls them back. */
Test(extremes, weights_still_sum_to_one_after_many_interruptions_of_a_slow_fade) {
    start("{ nodes: { a: { motion: 'a' }, b: { motion: 'b' }, c: { motion: 'c' } } }");
    step(0);
    for (unsigned i = 0; i < 20000; i++) {
        play(i % 2 ? "b" : "c", (ag_play_options){.fade = 2e5F});
        step(0.005);
    }
    assert_within(weight_of("a") + weight_of("b") + weight_of("c"), 1, 3e-5);
}
