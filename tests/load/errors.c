/* Mistakes in the root, variables, clips and layers. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define NODES "nodes: { a: { motion: 'a' } }"
#define VARIABLE(text) "{ variables: { v: " text " }, " NODES " }"
#define CLIP(text) "{ clips: { a: " text " }, " NODES " }"
#define LAYERS(text) "{ variables: { on: true }, " NODES ", layers: [" text "] }"

Test(errors, in_the_root) {
    static const mistake mistakes[] = {
        {"{ $schema: 'x', version: 1, description: 'd', meta: [null], " NODES " }", "", NULL},
        {"{\n  nodes: {\n    a: {} ^b: {}\n  }\n}", "syntax", NULL},
        {"^[]", "wrong-type", NULL},
        {"^{}", "missing-key", "'nodes'"},
        {"{ nodes: ^[] }", "wrong-type", NULL},
        {"{ ^Nodes: { a: {} } }", "unknown-key", "did you mean 'nodes'"},
        {"{ " NODES ", ^" NODES " }", "duplicate-key", NULL},
        {"{ " NODES ", description: ^1, transitions: ^{} }", "wrong-type wrong-type", NULL},
        {"{ " NODES ", variables: ^[], layers: ^{} }", "wrong-type wrong-type", NULL},
        {"{ version: ^2, " NODES " }", "unsupported-version", "version"},
        {"{ " NODES ", sheets: { s: { size: [8, 8], grid: [1, 1], pivot: ^[0, -1e30] } } }", "out-of-range", "-1e15"},
        {"{ version: ^2, machines: [] }", "unsupported-version", NULL},
        {"{ version: ^'1', " NODES " }", "wrong-type", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_variables) {
    static const mistake mistakes[] = {
        {VARIABLE("{ type: 'float', value: 1, min: 1, max: 1, damping: 0.1, description: '', meta: 1 }"), "", NULL},
        {VARIABLE("^[]"), "wrong-type", NULL},
        {VARIABLE("^{ value: 1 }"), "missing-key", "'type'"},
        {VARIABLE("^'triger'"), "out-of-range", "did you mean 'trigger'"},
        {VARIABLE("^1e39"), "out-of-range", NULL},
        {VARIABLE("{ type: ^'double' }"), "out-of-range", "'float'"},
        {VARIABLE("{ type: 'float', ^dampng: 1 }"), "unknown-key", "'damping'"},
        {VARIABLE("{ type: 'float', value: ^true }"), "wrong-type", NULL},
        {VARIABLE("{ type: 'bool', value: ^1 }"), "wrong-type", NULL},
        {VARIABLE("{ type: 'int', value: ^0.5 }"), "wrong-type", NULL},
        {VARIABLE("{ type: 'int', value: ^2147483648 }"), "out-of-range", NULL},
        {VARIABLE("{ type: 'float', min: 1, max: ^0 }"), "out-of-range", NULL},
        {VARIABLE("{ type: 'float', damping: ^-1 }"), "out-of-range", NULL},
        {VARIABLE("{ type: 'trigger', lifetime: ^-1 }"), "out-of-range", NULL},
        {VARIABLE("{ type: 'trigger', lifetime: ^'long' }"), "wrong-type", "'forever'"},
        {VARIABLE("{ type: 'int', ^damping: 1 }"), "unknown-key", NULL},
        {VARIABLE("{ type: 'float', ^lifetime: 1 }"), "unknown-key", NULL},
        {VARIABLE("{ type: 'bool', ^min: 0 }"), "unknown-key", NULL},
        {VARIABLE("0, ^v: true"), "duplicate-key", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_clips) {
    static const mistake mistakes[] = {
        {CLIP("{ duration: 0, loop: false, events: [{ time: 0, name: 'x' }], description: '', meta: {} }"), "", NULL},
        {CLIP("{ duration: 0.7, events: [{ time: 0.7, name: 'x', value: -1 }] }"), "", NULL},
        {CLIP("^-2"), "out-of-range", NULL},
        {CLIP("1e15"), "", NULL},
        {CLIP("^2e15"), "out-of-range", "must be at most 1e15"},
        {CLIP("{ frames: [0, 1], frameDuration: ^6e14 }"), "out-of-range", "all frames together"},
        {CLIP("^'long'"), "wrong-type", NULL},
        {CLIP("^{ loop: false }"), "missing-key", "'duration'"},
        {CLIP("{ duration: 1, loop: ^0 }"), "wrong-type", NULL},
        {CLIP("{ duration: 1, events: [^'step'] }"), "wrong-type", NULL},
        {CLIP("{ duration: 1, events: [^{ time: 0 }, ^{ name: 'x' }] }"), "missing-key missing-key", NULL},
        {CLIP("{ duration: 1, events: [{ time: ^1.5, name: 'x' }] }"), "out-of-range", NULL},
        {CLIP("{ duration: 1, events: [{ time: ^-0.1, name: 'x' }] }"), "out-of-range", NULL},
        {CLIP("{ duration: 1, events: [{ time: 0, name: 'x', value: ^'loud' }] }"), "wrong-type", NULL},
        {CLIP("{ duration: 1, markers: [{ time: ^2, name: 'x' }] }"), "out-of-range", NULL},
        {CLIP("{ duration: 1, markers: [^{ time: 0 }] }"), "missing-key", NULL},
        {CLIP("{ duration: 1, markers: [{ time: 0.5, name: 'x' }, { time: ^0.5, name: 'y' }] }"), "out-of-range", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_layers) {
    static const mistake mistakes[] = {
        {LAYERS("{ name: 'b', " NODES ", weight: 0.5, additive: true, mask: [], description: '', meta: 1 }"), "", NULL},
        {LAYERS("^'upper'"), "wrong-type", NULL},
        {LAYERS("^{ " NODES " }"), "missing-key", "'name'"},
        {LAYERS("^{ name: 'b' }"), "missing-key", "'nodes'"},
        {LAYERS("{ name: ^'base', " NODES " }"), "duplicate-key", NULL},
        {LAYERS("{ name: 'b', " NODES " }, { name: ^'b', " NODES " }"), "duplicate-key", NULL},
        {LAYERS("{ name: 'b', " NODES ", weight: ^'aim' }"), "unknown-variable", NULL},
        {LAYERS("{ name: 'b', " NODES ", weight: ^'on' }"), "wrong-type", NULL},
        {LAYERS("{ name: 'b', " NODES ", mask: ['spine', ^2] }"), "wrong-type", NULL},
        {LAYERS("{ name: 'b', nodes: { own: { next: ^'a' } } }"), "unknown-node", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, all_of_a_file_come_in_one_report_in_order) {
    static const mistake several = {"{\n"
                                    "  transitions: [\n"
                                    "    { from: 'idle', to: ^'wlak', when: ^'sped > 0' },\n"
                                    "    { from: 'walk', to: 'idle', exitTime: 1, ^durration: 0.2 },\n"
                                    "  ],\n"
                                    "  nodes: { idle: { motion: ^'idel' }, walk: { speed: ^'fast' }, ^walk: {} },\n"
                                    "  clips: { idle: 1, 'd\xC3\xA9j\xC3\xA0': ^-1 },\n"
                                    "  variables: { speed: 0 },\n"
                                    "}",
                                    "unknown-node unknown-variable unknown-key unknown-clip wrong-type duplicate-key "
                                    "out-of-range",
                                    "<memory>:3:25: error: "};
    expect_mistakes(&several, 1);
}

Test(errors, one_mistake_causes_no_others) {
    static const mistake mistakes[] = {
        {"{ variables: { go: ^[] }, nodes: { a: {}, b: {} }, transitions: [{ from: 'a', to: 'b', when: 'go' }] }",
         "wrong-type", NULL},
        {"{ nodes: { a: {}, b: ^1 }, transitions: [{ from: 'a', to: 'b', exitTime: 1 }] }", "wrong-type", NULL},
        {"{ nodes: { a: {}, b: {} }, transitions: [{ from: 'a', to: 'b', ^exitTme: 1 }] }", "unknown-key", NULL},
        {"{ nodes: { a: {}, b: {} }, transitions: [{ from: 'a', to: 'b', exitTime: ^'end' }] }", "wrong-type", NULL},
        {CLIP("{ duration: ^'2s', events: [{ time: 1.5, name: 'x' }] }"), "wrong-type", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}
