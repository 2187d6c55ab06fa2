/* One mistake gives one error. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define FROM_A(keys) "{ from: 'a', to: 'a', " keys " }"
#define TWICE(keys, again) "nodes: { a: {} }, transitions: [" FROM_A(keys) "," FROM_A(again) "] }"

Test(cascades, a_wrong_declaration_is_reported_at_its_first_use) {
    static const mistake cases[] = {
        {"{ variables: { sped: 0 }," TWICE("when: ^'speed > 0'", "when: 'speed < 0'"), "unknown-variable", "'sped'?"},
        {"{ variables: { on: 1 }," TWICE("when: ^'on'", "when: '!on'"), "bad-condition", NULL},
        {"{ variables: { x: true }," TWICE("when: ^'x > 0'", "when: '1 < abs(x)'"), "bad-condition", NULL},
        {"{ variables: { on: true }," TWICE("when: ^'on == true'", "when: ^'on == false'"),
         "bad-condition bad-condition", NULL},
        {"{ variables: { x: true }, nodes: { a: { speedMultiplier: ^'x' }, b: { speedMultiplier: 'x' } } }",
         "wrong-type", NULL},
        {"{ clips: { wlak: 1 }, nodes: { a: { motion: ^'walk' }, b: { motion: 'walk' } } }", "unknown-clip", NULL},
        {"{ nodes: { a: { next: ^'move' }, b: { next: 'move' }, g: { nodes: { c: { next: ^'move' } } } } }",
         "unknown-node unknown-node", NULL},
        {"{ clips: { a: { frames: 0, duration: 1, sheet: ^'s' }, b: { frames: 0, duration: 1, sheet: 's' } }, nodes: "
         "{} }",
         "unknown-sheet", NULL},
    };
    expect_mistakes(cases, COUNT(cases));
}

Test(cascades, another_word_for_a_key_is_not_missing_too) {
    static const mistake cases[] = {
        {"{ ^states: { a: {} } }", "unknown-key", "has no key 'states', but it needs 'nodes'"},
        {"{ nodes: { a: {} }, transitions: [{ ^target: 'a', from: 'a', exitTime: 1 }] }", "unknown-key",
         "it needs 'to'"},
        {"{ nodes: { a: {} }, transitions: [{ from: 'a', ^too: 'a', exitTime: 1 }] }", "unknown-key",
         "did you mean 'to'?"},
        {"{ nodes: { a: {} }, transitions: [^{ from: 'a', ^blend: 1, exitTime: 1 }] }", "missing-key unknown-key",
         NULL},
        {"{ ^parameters: { x: 0, y: 0 }," TWICE("when: 'x > 0'", "when: 'y > 0'"), "unknown-key", NULL},
        {"{ variables: { x: 0 }, clips: { a: { frames: 0, duration: 1, ^directions: 8, facing: 'x' } }, nodes: {} }",
         "unknown-key", NULL},
    };
    expect_mistakes(cases, COUNT(cases));
}
