/* The warning pose-jump. */
#include "art/fixture.h"

#define START                                                                                                       \
    "{ variables: { p: false, x: 0 }, clips: { fall: { loop: false }, wave: { loop: false, events: [{ time: 0.98, " \
    "end: 1, name: 'done' }] } },"
#define FROM(a, b, transition) \
    START "nodes: { a: { motion: " a " }, b: { motion: " b " } }, transitions: [" transition "] }"
#define GOES(keys) "{ from: 'a', to: 'b', " keys " }"
#define TREE "{ argument: 'x', motions: ['idle', 'lie'], thresholds: [0, 1] }"

Test(pose_jump, a_cut_or_a_fade_that_is_too_short) {
    static const mistake cases[] = {
        {.marked = FROM("'lie'", "'idle'", "^" GOES("when: 'p'")),
         .says = "jumps 0.8 m (50% of the character's size) with no fade: give the transition 'duration: 0.2'"},
        {.marked = FROM("'lie'", "'idle'", GOES("when: 'p', duration: 0.2"))},
        {.marked = FROM("'lie'", "'idle'", "^" GOES("when: 'p', duration: 0.03")), .says = "in 0.03 s"},
        {.marked = FROM("'lie'", "'idle'", "^" GOES("when: 'p', duration: 0.03, inertial: true"))},
        {.marked = FROM("'lie'", "'idle'", GOES("when: 'p', duration: 0.2, relativeDuration: true"))},
        {.marked = FROM("'lie'", "'idle'", GOES("when: 'p', allow: 'pose-jump'"))},
        {.marked = FROM("'idle'", "'fall'", GOES("when: 'p'"))},
        {.marked = FROM("'fall', ^next: 'b'", "'idle'", ""), .says = "in place of 'next'"},
    };
    EXPECT_MOTION_WARNINGS("pose-jump", cases);
}

Test(pose_jump, goes_by_the_moments_at_both_ends) {
    static const mistake cases[] = {
        {.marked = FROM("'fall', next: 'b'", "'lie'", "")},
        {.marked = FROM("'fall'", "'lie'", GOES("when: 'p'"))},
        {.marked = FROM("'wave'", "'idle'", GOES("exitTime: 1"))},
        {.marked = FROM("'wave'", "'idle'", "^" GOES("exitTime: 0.5")), .says = "'hand.R' jumps 0.8 m"},
        {.marked = FROM("'wave'", "'idle'", "^" GOES("when: 'p', until: 0.8"))},
        {.marked = FROM("'wave'", "'idle'", GOES("when: 'window(done)'"))},
        {.marked = FROM("'idle'", "'wave'", "^" GOES("when: 'p', offset: 0.5"))},
        {.marked = FROM("'lie'", "'fall', speed: -1", GOES("when: 'p'"))},
        {.marked = FROM("'lie'", "{ clip: 'fall', speed: -1 }", GOES("when: 'p'"))},
        {.marked = FROM("'lie'", "'fall', position: 'x'", GOES("when: 'p'"))},
        {.marked = FROM("'walk'", "'walk'", GOES("when: 'p', sync: true"))},
        {.marked = FROM("'walk'", "'walk'", "^" GOES("exitTime: 0.5"))},
        {.marked = FROM("'walk'", "'clipped'", GOES("exitTime: 1"))},
    };
    EXPECT_MOTION_WARNINGS("pose-jump", cases);
}

Test(pose_jump, must_suit_each_clip_that_can_be_left) {
    static const mistake cases[] = {
        {.marked = FROM(TREE, "'idle'", "^" GOES("when: 'p'")), .says = "from 'a' (clip 'lie')"},
        {.marked = FROM(TREE, "'idle'", GOES("when: 'x < 0.01'"))},
        {.marked = FROM("'lie'", TREE, GOES("when: 'p'"))},
        {.marked = FROM("'idle'", "{ random: ['wave', 'lie'] }", "^" GOES("when: 'p'"))},
        {.marked = FROM("'idle'", "{ random: ['wave', 'lie'], weights: [1, 0] }", GOES("when: 'p'"))},
        {.marked = "{ variants: { v: { wave: 'lie' } }, nodes: { a: { motion: 'idle', ^next: 'b' }, b: { motion: "
                   "'wave' } } }",
         .says = "in the variant 'v'"},
    };
    EXPECT_MOTION_WARNINGS("pose-jump", cases);
}

#define ANY_TO_B "{ from: 'any', to: 'b', when: 'p' }"

Test(pose_jump, follows_any_routes_and_layers) {
    static const mistake cases[] = {
        {.marked = FROM("'lie'", "'idle'", "^" ANY_TO_B)},
        {.marked = FROM("'lie', priority: 1", "'idle'", ANY_TO_B)},
        {.marked = FROM("'lie', meta: { final: true }", "'idle'", ANY_TO_B)},
        {.marked =
             START "nodes: { a: { motion: 'idle' }, b: { nodes: { c: { motion: 'lie' } } } }, transitions: [^" GOES(
                 "when: 'p'") "] }"},
        {.marked = START "nodes: { n: { motion: 'lie' } }, layers: [{ name: 'l', mask: ['spine'], nodes: { a: { "
                         "motion: 'wave' }, b: {} },"
                         "transitions: [^" GOES("exitTime: 0.5") "," GOES("exitTime: 1") "] }] }"},
    };
    EXPECT_MOTION_WARNINGS("pose-jump", cases);
}
