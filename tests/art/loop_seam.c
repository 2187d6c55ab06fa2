/* The warning loop-seam. */
#include "art/fixture.h"

#define ROOTED "{ root: { joint: 'root' }, "
#define LEFT(motion, keys) \
    "{ nodes: { a: { motion: " motion " }, b: {} }, transitions: [{ from: 'a', to: 'b', " keys " }] }"

Test(loop_seam, a_fall_that_stands_up_again) {
    static const mistake cases[] = {
        {.marked = "{ nodes: { a: { motion: ^'fall' }, b: { motion: 'fall' } } }",
         .says = "jumps 0.8 m (50% of the character's size) each time round: give the clip 'loop: false'"},
        {.marked = "{ clips: { ^fall: {} }, nodes: { a: { motion: 'fall' } } }"},
        {.marked = "{ clips: { fall: { loop: false } }, nodes: { a: { motion: 'fall' } } }"},
        {.marked = "{ clips: { fall: { pingPong: true } }, nodes: { a: { motion: 'fall' } } }"},
        {.marked = "{ clips: { ^rise: { animation: 'wave', end: 0.5 } }, nodes: { a: { motion: 'rise' } } }",
         .says = "'hand.R' jumps"},
        {.marked = "{ variants: { v: { idle: ^'fall' } }, nodes: { a: { motion: 'idle' } } }"},
        {.marked = "{ nodes: { a: { slot: true }, b: { motion: 'wave' }, c: { motion: 'clipped' } } }"},
    };
    EXPECT_MOTION_WARNINGS("loop-seam", cases);
}

Test(loop_seam, is_silenced_on_the_clip_or_on_the_node) {
    static const mistake cases[] = {
        {.marked = "{ clips: { fall: { allow: 'loop-seam' } }, nodes: { a: { motion: 'fall' } } }"},
        {.marked = "{ clips: { fall: {} }, nodes: { a: { motion: 'fall', allow: 'loop-seam' } } }"},
        {.marked = "{ allow: 'loop-seam', nodes: { a: { motion: 'fall' } } }"},
    };
    EXPECT_MOTION_WARNINGS("loop-seam", cases);
}

Test(loop_seam, not_if_the_node_is_left_before_it_shows) {
    static const mistake cases[] = {
        {.marked = "{ nodes: { a: { motion: 'fall', next: 'b' }, b: {} } }"},
        {.marked = LEFT("'fall'", "exitTime: 0.8, duration: 0.2")},
        {.marked = LEFT("'fall'", "exitTime: 1, duration: 0.2, inertial: true")},
        {.marked = LEFT("'fall'", "after: 0.5, duration: 0.2")},
        {.marked = LEFT("^'fall'", "exitTime: 1, duration: 0.2")},
        {.marked = LEFT("^'fall'", "exitTime: 2")},
        {.marked = "{ nodes: { a: { motion: 'fall', speed: 0 } } }"},
    };
    EXPECT_MOTION_WARNINGS("loop-seam", cases);
}

Test(loop_seam, travel_counts_only_if_the_graph_leaves_it_in_the_pose) {
    static const mistake cases[] = {
        {.marked = ROOTED "nodes: { a: { motion: 'walk' } } }"},
        {.marked = "{ nodes: { a: { motion: 'walk' } } }"},
        {.marked = ROOTED "clips: { ^walk: { root: false } }, nodes: { a: { motion: 'walk' } } }",
         .says = "let 'root' take its travel"},
    };
    EXPECT_MOTION_WARNINGS("loop-seam", cases);
}

Test(loop_seam, only_within_a_layer_s_mask) {
    static const mistake cases[] = {
        {.marked = "{ nodes: { a: { motion: 'idle' } }, layers: [{ name: 'l', mask: ['spine'], nodes: { b: { motion: "
                   "'fall' } } }] }"},
        {.marked = "{ nodes: { a: { motion: 'idle' } }, layers: [{ name: 'l', additive: true, nodes: { b: { motion: "
                   "^'fall' } } }] }"},
    };
    EXPECT_MOTION_WARNINGS("loop-seam", cases);
}
