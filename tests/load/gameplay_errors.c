/* Mistakes in windows, random motions, variants, slots, `after`, sources by tag and the calls of conditions. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define EVENT(clip, text) \
    "{ clips: { a: { " clip ", events: [{ name: 'w', " text " }] } }, nodes: { a: { motion: 'a' } } }"
#define LOOP "duration: 1"
#define ONCE "duration: 1, loop: false"
#define SPRITE "frames: [0, 1, 2], duration: 1, loop: false"

Test(gameplay_errors, in_a_window) {
    static const mistake mistakes[] = {
        {EVENT(ONCE, "time: 0, end: 1, text: ''"), "", NULL},
        {EVENT(LOOP, "time: 0.5, end: 1.5"), "", NULL},
        {EVENT(SPRITE, "frame: 1, endFrame: 1"), "", NULL},
        {EVENT(LOOP, "time: 0.5, end: ^0.5"), "out-of-range", "never open"},
        {EVENT(ONCE, "time: 0.5, end: ^0.2"), "out-of-range", "only a window on a looping clip"},
        {EVENT(ONCE, "time: 0.5, end: ^1.2"), "out-of-range", "'end' is 1.2, but the clip 'a' ends at 1"},
        {EVENT(LOOP, "time: 0.5, end: ^1.6"), "out-of-range", NULL},
        {EVENT(LOOP, "time: ^2, end: 3"), "out-of-range", "'time' is 2"},
        {EVENT(LOOP, "time: 0.5, ^duration: 0.1"), "unknown-key", "its 'end'"},
        {EVENT(LOOP, "time: 0.5, text: ^1"), "wrong-type", NULL},
        {EVENT(SPRITE, "time: 0.5, ^endFrame: 2"), "unknown-key", "give 'end'"},
        {EVENT(SPRITE, "frame: 0, ^end: 0.5"), "unknown-key", "give 'endFrame'"},
        {EVENT(SPRITE, "frame: 0, endFrame: ^3"), "out-of-range", "from 0 to 2"},
        {EVENT(SPRITE, "frame: 2, endFrame: ^1"), "out-of-range", "may wrap round"},
        {"{ clips: { a: { duration: 1, markers: [{ name: 'm', time: 0, ^end: 1 }] } }, nodes: {} }", "unknown-key",
         NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

#define MOTION(text) "{ variables: { x: 0 }, nodes: { a: { motion: " text " } } }"

Test(gameplay_errors, in_a_random_motion) {
    static const mistake mistakes[] = {
        {MOTION("{ random: ['a'], description: 'only one' }"), "", NULL},
        {MOTION("{ random: ^[] }"), "out-of-range", "at least one motion"},
        {MOTION("{ random: ^'a' }"), "wrong-type", NULL},
        {MOTION("{ random: ['a', ^1] }"), "wrong-type", NULL},
        {MOTION("^{ weights: [1] }"), "missing-key", "'random'"},
        {MOTION("{ random: ['a', 'b'], weights: ^[1] }"), "out-of-range", "there are 1 for 2"},
        {MOTION("{ random: ['a', 'b'], weights: ^[1, 2, 3] }"), "out-of-range", "there are 3 for 2"},
        {MOTION("{ random: ['a', 'b'], weights: [1, ^-1] }"), "out-of-range", NULL},
        {MOTION("{ random: ['a', 'b'], weights: ^[0, 0], repeat: false }"), "out-of-range", "above 0"},
        {MOTION("{ random: ['a', 'b'], weights: [1, 0], repeat: ^false }"), "out-of-range", "at least two"},
        {MOTION("{ random: ['a', ^{ random: ['b'] }] }"), "bad-blend", "only a node's own motion"},
        {MOTION("{ argument: 'x', thresholds: [0], motions: [^{ random: ['b'] }] }"), "bad-blend", NULL},
        {MOTION("{ argument: 'x', thresholds: [0], motions: ['a'], ^weights: [1] }"), "unknown-key", NULL},
        {"{ nodes: { a: { ^random: ['a'] } } }", "unknown-key", "inside 'motion'"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

#define VARIANTS(text) "{ clips: { idle: 1, heavy: 2 }, variants: " text ", nodes: { a: { motion: 'idle' } } }"

Test(gameplay_errors, in_a_variant_or_a_slot) {
    static const mistake mistakes[] = {
        {VARIANTS("{ v: { idle: 'heavy' } }"), "", NULL},
        {VARIANTS("^['v']"), "wrong-type", NULL},
        {VARIANTS("{ v: ^'heavy' }"), "wrong-type", NULL},
        {VARIANTS("{ v: { idle: ^2 } }"), "wrong-type", NULL},
        {VARIANTS("{ v: { ^idel: 'heavy' } }"), "unknown-clip", "did you mean 'idle'?"},
        {VARIANTS("{ v: { idle: ^'haevy' } }"), "unknown-clip", "did you mean 'heavy'?"},
        {"{ nodes: { a: { slot: ^'yes' } } }", "wrong-type", NULL},
        {"{ nodes: { entry: { ^slot: true } } }", "no-effect", "cannot play"},
        {"{ clips: { spare: 1 }, nodes: { a: { slot: true, speed: 2 } } }", "", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

#define TRANSITION(text) \
    "{ nodes: { a: { tags: 'free' }, b: {}, g: { nodes: { c: {} }, tags: 'deep' } }, transitions: [" text "] }"

Test(gameplay_errors, in_after_or_a_source_by_tag) {
    static const mistake mistakes[] = {
        {TRANSITION("{ from: 'a', to: 'b', after: ^-1 }"), "out-of-range", NULL},
        {TRANSITION("{ from: 'a', to: 'b', after: ^[8, 4] }"), "out-of-range", "smaller number comes first"},
        {TRANSITION("{ from: 'a', to: 'b', after: ^[1] }"), "wrong-type", NULL},
        {TRANSITION("{ from: 'a', to: 'b', after: ^1e20 }"), "out-of-range", NULL},
        {TRANSITION("{ from: 'a', to: 'b', ^delay: 1 }"), "unknown-key", "'after'"},
        {TRANSITION("{ from: 'g', to: 'b', ^after: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: { tag: ^'fre' }, to: 'b', after: 1 }"), "unknown-tag", "did you mean 'free'?"},
        {TRANSITION("{ from: { ^tags: 'free' }, to: 'b', after: 1 }"), "unknown-key", NULL},
        {TRANSITION("^{ from: { tag: 'deep' }, to: 'b' }"), "bad-transition", "say when"},
        {"{ nodes: { a: { tags: 'free' }, g: { nodes: { c: {} }, transitions: [{ from: { tag: ^'free' }, to: 'c', "
         "after: 1 }] } } }",
         "unknown-tag", "of this sub-graph"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

#define BAD_WHEN(text)                                                                                           \
    "{ variables: { x: 0, on: true }, nodes: { idle: { motion: 'a', tags: 'free' } },"                           \
    "  clips: { a: { duration: 1, events: [{ time: 0, end: 1, name: 'chain' }, { time: 0, name: 'step' }] } },"  \
    "  layers: [{ name: 'top', nodes: { b: {} }, transitions: [{ from: 'b', to: 'exit', when: ^'" text "' }] }," \
    "           { name: 'later', nodes: { c: {} } }] }"

Test(gameplay_errors, in_a_call) {
    static const mistake mistakes[] = {
        {BAD_WHEN("window(chian)"), "unknown-event", "did you mean 'chain'?"},
        {BAD_WHEN("window(step)"), "unknown-event", "give that event an 'end'"},
        {BAD_WHEN("window()"), "bad-condition", "a window's name"},
        {BAD_WHEN("window(chain, x)"), "bad-condition", "')'"},
        {BAD_WHEN("window(chain) == 1"), "bad-condition", "no number"},
        {BAD_WHEN("in(idle)"), "bad-condition", "a second argument"},
        {BAD_WHEN("in(bsae, idle)"), "unknown-layer", "did you mean 'base'?"},
        {BAD_WHEN("in(top, b)"), "unknown-layer", "only earlier layers"},
        {BAD_WHEN("in(later, c)"), "unknown-layer", "only earlier layers"},
        {BAD_WHEN("in(base, idel)"), "unknown-node", "did you mean 'idle'?"},
        {BAD_WHEN("in(base, any)"), "bad-condition", "never in 'any'"},
        {BAD_WHEN("in(base, idle/"), "bad-condition", "a node's path"},
        {BAD_WHEN("tagged(base, fre)"), "unknown-tag", "did you mean 'free'?"},
        {BAD_WHEN("length(x, x)"), "bad-condition", "compare it"},
        {BAD_WHEN("length(x, y) > 1"), "unknown-variable", NULL},
        {BAD_WHEN("length(x, 1) > 1"), "bad-condition", "a variable"},
        {BAD_WHEN("length(x, on) > 1"), "bad-condition", "'on' is neither"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}
