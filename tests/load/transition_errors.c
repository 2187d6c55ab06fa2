/* Mistakes in transitions and their conditions. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define TRANSITION(text)                                                                           \
    "{ variables: { speed: 0, n: { type: 'int' }, on: true, go: 'trigger', 'odd one': 0 },\n"      \
    "  nodes: { a: { motion: 'a' }, b: { motion: 'b' }, g: { nodes: { c: { motion: 'c' } } } },\n" \
    "  transitions: [" text "] }"
#define TIMED(text) TRANSITION("{ from: 'a', to: 'b', exitTime: 1, " text " }")
#define BAD_WHEN(text) TRANSITION("{ from: 'a', to: 'b', when: ^'" text "' }")

Test(transition_errors, in_the_ends) {
    static const mistake mistakes[] = {
        {TRANSITION("{ from: ['a', 'g/c', 'g/any'], to: 'exit', when: 'on', description: '', meta: 1 }"), "", NULL},
        {TRANSITION("^'a -> b'"), "wrong-type", NULL},
        {TRANSITION("^{ from: 'a', exitTime: 1 }"), "missing-key", "'to'"},
        {TRANSITION("^{ to: 'a', exitTime: 1 }"), "missing-key", "'from'"},
        {TRANSITION("{ from: ^'A', to: ^'c', exitTime: 1 }"), "unknown-node unknown-node", NULL},
        {TRANSITION("{ from: ['a', ^'g/d'], to: 'b', exitTime: 1 }"), "unknown-node", NULL},
        {TRANSITION("{ from: ['a', ^1], to: 'b', exitTime: 1 }"), "wrong-type", NULL},
        {TRANSITION("{ from: ^[], to: 'b', exitTime: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: 'a', to: ^['b'], exitTime: 1 }"), "wrong-type", NULL},
        {TRANSITION("{ from: 'a', to: ^'entry', exitTime: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: 'a', to: ^'any', exitTime: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: 'a', to: ^'g/any', exitTime: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: ^'exit', to: 'a', when: 'on' }"), "bad-transition", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(transition_errors, in_the_timing) {
    static const mistake mistakes[] = {
        {TRANSITION("{ from: 'entry', to: 'a', duration: 1, offset: 0.5 }, { from: 'g', to: 'a' }"), "", NULL},
        {TRANSITION("^{ from: 'a', to: 'b' }"), "bad-transition", "exitTime"},
        {TRANSITION("^{ from: 'any', to: 'b', duration: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: 'g', to: 'b', ^duration: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: 'g/entry', to: 'g/c', ^exitTime: 1 }"), "bad-transition", NULL},
        {TRANSITION("{ from: 'a', to: 'b', exitTime: ^-1 }"), "out-of-range", NULL},
        {TIMED("duration: ^'fast'"), "wrong-type", NULL},
        {TIMED("duration: ^-0.1"), "out-of-range", NULL},
        {TIMED("offset: ^1"), "out-of-range", NULL},
        {TIMED("curve: ^'cubic'"), "out-of-range", "'smooth'"},
        {TIMED("interruptible: ^'all'"), "wrong-type", "'any'"},
        {TIMED("sync: ^1"), "wrong-type", NULL},
        {TIMED("^self: true"), "bad-transition", NULL},
        {TIMED("sync: true, ^offset: 0.5"), "no-effect", NULL},
        {TRANSITION("{ from: 'a', to: 'b', when: 'on', ^everyLoop: true }"), "no-effect", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(transition_errors, in_the_grammar_of_conditions) {
    static const mistake mistakes[] = {
        {TIMED("when: '!(on || -.5 <= abs(`odd one`)) && (go || n != speed) || true'"), "", NULL},
        {BAD_WHEN(""), "bad-condition", "ends"},
        {BAD_WHEN("speed = 1"), "bad-condition", "'=='"},
        {BAD_WHEN("speed >"), "bad-condition", "ends"},
        {BAD_WHEN("on &&"), "bad-condition", "ends"},
        {BAD_WHEN("on & go"), "bad-condition", "'&&'"},
        {BAD_WHEN("on go"), "bad-condition", "'go'"},
        {BAD_WHEN("(on"), "bad-condition", "')'"},
        {BAD_WHEN("on)"), "bad-condition", "')'"},
        {BAD_WHEN("0 < speed < 1"), "bad-condition", "'<'"},
        {BAD_WHEN("speed + 1 > 2"), "bad-condition", "'+'"},
        {BAD_WHEN("`odd one > 1"), "bad-condition", "never closed"},
        {BAD_WHEN("speed > 1e39"), "bad-condition", "1e39"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(transition_errors, in_the_variables_of_conditions) {
    static const mistake mistakes[] = {
        {BAD_WHEN("Speed > 0"), "unknown-variable", "did you mean 'speed'"},
        {BAD_WHEN("on && abs(turn) > 0"), "unknown-variable", "'turn'"},
        {BAD_WHEN("speed"), "bad-condition", "'speed'"},
        {BAD_WHEN("on == true"), "bad-condition", "on == true"},
        {BAD_WHEN("speed > go"), "bad-condition", "speed > go"},
        {BAD_WHEN("abs(on) > 0"), "bad-condition", "abs(on)"},
        {BAD_WHEN("!go"), "bad-condition", "trigger"},
        {BAD_WHEN("!!go"), "bad-condition", "trigger"},
        {BAD_WHEN("!(on && go)"), "bad-condition", "trigger"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}
