/* Trees within trees, and the cycle that a node's clips share. */
#include "blend/trees.h"

TestSuite(nested, .fini = stop);

Test(nested, weights_multiply) {
    start(TREE("argument: 'x', thresholds: [0, 1], motions: ['a',"
               "  { argument: 'y', thresholds: [0, 1], motions: ['b',"
               "    { algorithm: 'direct', argument: ['y'], motions: ['c'] }] }]"));
    assert_weights_at(0.5, 0.25, 0.5, 0.375, 0.03125);
    assert_weights_at(0, 0.25, 1, 0, 0);
}

Test(nested, clips_share_a_cycle_of_their_weighted_mean_length) {
    start("{ variables: { x: 0.25 }, clips: { a: 1, b: 6 }, nodes: { only: { motion:"
          "  { argument: 'x', thresholds: [0, 1], motions: ['a', { clip: 'b', speed: -2 }] } } } }");
    step(0.375);
    assert_time("a", 0.25);
    assert_time("b", 4.5);
    set_float("x", 1);
    step(0.75);
    assert_time("b", 3);
}

Test(nested, the_cycle_ignores_what_is_left_unassigned) {
    start("{ variables: { x: 0.1, y: 0.3 }, clips: { a: 1, b: 5 }, nodes: { only: { motion:"
          "  { algorithm: 'direct', argument: ['x', 'y'], motions: ['a', 'b'] } } } }");
    step(1);
    assert_time("a", 0.25);
}

Test(nested, a_node_loops_if_any_clip_does_whatever_its_weight) {
    start("{ variables: { x: 0 }, clips: { a: { duration: 1, loop: false }, b: 1 }, nodes: { only: { motion:"
          "  { argument: 'x', thresholds: [0, 1], motions: ['a', 'b'] } } } }");
    step(1.25);
    assert_time("a", 1);
    assert_events("enter only");
    set_float("x", 1);
    step(0);
    assert_time("b", 0.25);
}
