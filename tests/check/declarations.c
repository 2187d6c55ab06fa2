/* The warnings that need no solver. */
#include "check/warnings.h"

Test(declarations, every_kind_of_use_counts_for_a_variable) {
    static const mistake cases[] = {
        {.marked = "{ variables: { ^idle: 0, a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, go: 'trigger' },"
                   "  clips: { run: { frames: 0, duration: 1, facings: 2, facing: 'a' } },"
                   "  nodes: { n: { speedMultiplier: 'b', motion: { algorithm: 'direct', argument: ['c'], motions: ["
                   "    { argument: 'd', motions: ['run'], thresholds: [0] }] } } },"
                   "  transitions: [{ from: 'n', to: 'exit', when: 'go && 1 < abs(e)' }],"
                   "  layers: [{ name: 'upper', weight: 'f', nodes: {} }] }"},
    };
    EXPECT_WARNINGS("unused-variable", cases);
}

Test(declarations, a_clip_is_used_by_any_motion) {
    static const mistake cases[] = {
        {.marked = "{ variables: { x: 0 }, clips: { a: 1, ^b: 1, c: 1 }, nodes: { n: { motion: 'a' } },"
                   "  layers: [{ name: 'upper', nodes: { n: { motion: { argument: 'x', motions: [{ clip: 'c' }], "
                   "thresholds: [0] } } } }] }"},
        {.marked = "{ nodes: { n: { motion: 'a' } } }"},
        {.marked = "{ clips: { a: 1, b: 1, c: 1, ^d: 1 }, variants: { v: { a: 'c' } },"
                   "  nodes: { n: { motion: { random: ['a', 'b'] } } } }"},
        {.marked = "{ clips: { a: 1, b: 1 }, nodes: { n: { slot: true } } }"},
    };
    EXPECT_WARNINGS("unused-clip", cases);
}

#define TREE(keys) "{ argument: ['x', 'y'], motions: ['loop', 'once'], " keys " }"
#define PLAYING(motion) GRAPH "nodes: { a: { motion: " motion " } } }"

Test(declarations, only_a_directional_tree_needs_a_centre) {
    static const mistake cases[] = {
        {.marked = PLAYING("^" TREE("thresholds: [[0, 1], [1, 0]]"))},
        {.marked = PLAYING(TREE("thresholds: [[0, 1], [0, 0]]"))},
        {.marked = PLAYING(TREE("thresholds: [[0, 1], [1, 0]], algorithm: 'freeform-cartesian'"))},
        {.marked = PLAYING("{ argument: 'z', thresholds: [0], motions: [^" TREE("thresholds: [[0, 1], [1, 0]]") "] }")},
        {.marked = PLAYING("{ random: ['loop', ^" TREE("thresholds: [[0, 1], [1, 0]]") "] }")},
        {.marked = GRAPH
         "variants: { v: { loop: 'pose' } }, nodes: { a: { motion: ^" TREE("thresholds: [[0, 1], [1, 0]]") " } } }"},
    };
    EXPECT_WARNINGS("no-centre", cases);
}

#define FROM_A(keys) GRAPH ABC "transitions: [{ from: 'a', to: 'b', when: 'p', " keys " }] }"

Test(declarations, keys_that_need_another) {
    static const mistake cases[] = {
        {.marked = FROM_A("^interruptible: false"), .says = "it guards the fade, and not the node"},
        {.marked = FROM_A("^curve: 'smooth', ^relativeDuration: true")},
        {.marked = FROM_A("duration: 1, curve: 'smooth', relativeDuration: true, interruptible: false")},
        {.marked = GRAPH "nodes: { a: { ^speed: 2, ^speedMultiplier: 'x' } } }"},
    };
    EXPECT_WARNINGS("no-effect", cases);
}
