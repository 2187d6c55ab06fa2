/* Mistakes in nodes and their motions. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define NODES(text) "{ variables: { x: 0, y: 0, n: { type: 'int' }, on: true }, nodes: { " text " } }"
#define MOTION(text) NODES("a: { motion: " text " }")
#define PAIR(text) MOTION("{ motions: ['p', 'q'], " text " }")

Test(node_errors, in_plain_nodes) {
    static const mistake mistakes[] = {
        {NODES("a: { speed: -1, speedMultiplier: 'x', priority: -2, next: 'a', events: 'all', motion: 'p' }"), "",
         NULL},
        {NODES("a: ^[]"), "wrong-type", NULL},
        {NODES("a: { ^moton: 'p' }"), "unknown-key", "'motion'"},
        {NODES("a: {}, ^a: {}"), "duplicate-key", NULL},
        {NODES("^'a/b': {}"), "out-of-range", "/"},
        {NODES("a: { speedMultiplier: ^'pace' }"), "unknown-variable", NULL},
        {NODES("a: { speedMultiplier: ^'n' }"), "wrong-type", NULL},
        {NODES("a: { motion: 'p', position: ^'n' }"), "wrong-type", "float"},
        {NODES("a: { ^position: 'x' }"), "no-effect", "without a 'motion'"},
        {NODES("a: { cycle: ^0 }"), "out-of-range", NULL},
        {NODES("a: { cycle: 1e-15 }, b: { cycle: 1e15 }"), "", NULL},
        {NODES("a: { cycle: ^1e-16 }, b: { cycle: ^2e15 }"), "out-of-range out-of-range", "from 1e-15 to 1e15"},
        {NODES("a: { tags: ['one', ^2, ^'one'] }"), "wrong-type no-effect", NULL},
        {MOTION("{ clip: 'p', cycleOffset: ^1 }"), "out-of-range", NULL},
        {NODES("a: { events: ^'some' }"), "out-of-range", "'all'"},
        {NODES("idle: {}, a: { next: ^'idel' }"), "unknown-node", "did you mean 'idle'"},
        {NODES("a: { next: ^'entry' }"), "bad-transition", NULL},
        {"{ clips: { walk: 1 }, nodes: { a: { motion: ^'wlak' } } }", "unknown-clip", "did you mean 'walk'"},
        {"{ clips: {}, nodes: { a: { motion: { clip: ^'walk' } } } }", "unknown-clip", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(node_errors, in_sub_graphs_and_built_in_nodes) {
    static const mistake mistakes[] = {
        {NODES("a: {}, entry: { motion: 'p' }, exit: { motion: 'q' }"), "", NULL},
        {NODES("g: { nodes: { a: {} }, ^motion: 'p' }"), "unknown-key", NULL},
        {NODES("g: { nodes: { a: {} }, ^priority: 1 }"), "unknown-key", NULL},
        {NODES("a: { ^transitions: [] }"), "unknown-key", "'nodes'"},
        {NODES("a: {}, g: { nodes: { b: { next: ^'a' } } }"), "unknown-node", NULL},
        {NODES("a: {}, any: { ^motion: 'p' }"), "no-effect", NULL},
        {NODES("g: { nodes: { a: {}, entry: { ^motion: 'p' }, exit: { ^motion: 'q' } } }"), "no-effect no-effect",
         NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(node_errors, in_clip_motions) {
    static const mistake mistakes[] = {
        {MOTION("{ clip: 'p', speed: -0.5, description: '', meta: 1 }"), "", NULL},
        {MOTION("^3"), "wrong-type", NULL},
        {MOTION("^{ speed: 2 }"), "missing-key", "'clip'"},
        {MOTION("{ clip: 'p', speed: ^0 }"), "out-of-range", NULL},
        {MOTION("{ clip: 'p', ^sped: 2 }"), "unknown-key", "'speed'"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(node_errors, in_the_arguments_of_trees) {
    static const mistake mistakes[] = {
        {PAIR("argument: 'n', thresholds: [1, 0], description: '', meta: 1"), "", NULL},
        {MOTION("^{ motions: ['p', 'q'], thresholds: [0, 1] }"), "missing-key", "'argument'"},
        {PAIR("argument: ^'z', thresholds: [0, 1]"), "unknown-variable", NULL},
        {PAIR("argument: ^'on', thresholds: [0, 1]"), "wrong-type", NULL},
        {PAIR("argument: ['x', ^'z'], thresholds: [[0, 0], [1, 0]]"), "unknown-variable", NULL},
        {PAIR("algorithm: ^'2d', argument: ['x', 'y'], thresholds: [[0, 0], [1, 0]]"), "out-of-range", NULL},
        {PAIR("algorithm: '1d', argument: ^['x', 'y'], thresholds: [0, 1]"), "bad-blend", NULL},
        {PAIR("algorithm: 'freeform-cartesian', argument: ^'x', thresholds: [[0, 0], [1, 0]]"), "bad-blend", NULL},
        {PAIR("algorithm: 'direct', argument: ^['x', 'y', 'n']"), "bad-blend", NULL},
        {PAIR("argument: ['x', 'y'], thresholds: [[0, 0], [1, 0]], angleScale: ^0"), "out-of-range", NULL},
        {MOTION("{ motions: ^[], argument: 'x', thresholds: [] }"), "bad-blend", NULL},
        {MOTION("{ motions: ['p', ^null], argument: 'x', thresholds: [0, 1] }"), "wrong-type", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(node_errors, in_thresholds) {
    static const mistake mistakes[] = {
        {PAIR("argument: 'x', thresholds: [-1e15, 1e15]"), "", NULL},
        {PAIR("algorithm: 'simple-directional', argument: ['x', 'y'], thresholds: [[1, 2], [-2, -4]]"), "", NULL},
        {MOTION("^{ motions: ['p', 'q'], argument: 'x' }"), "missing-key", "'thresholds'"},
        {PAIR("argument: 'x', thresholds: ^[0, 1, 2]"), "bad-blend", NULL},
        {PAIR("argument: 'x', thresholds: [0.5, ^0.5]"), "bad-blend", NULL},
        {PAIR("argument: 'x', thresholds: [0, ^-0.0]"), "bad-blend", NULL},
        {PAIR("argument: 'x', thresholds: [1, ^1.00000000001]"), "bad-blend", NULL},
        {PAIR("argument: 'x', thresholds: [0, ^1e-30]"), "bad-blend", "too close"},
        {PAIR("argument: 'x', thresholds: [0, ^2e15]"), "out-of-range", NULL},
        {PAIR("argument: 'x', thresholds: [0, ^[1, 0]]"), "wrong-type", NULL},
        {PAIR("argument: ['x', 'y'], thresholds: [[0, 0], ^1]"), "wrong-type", NULL},
        {PAIR("argument: ['x', 'y'], thresholds: [[1, 2], ^[1, 2]]"), "bad-blend", NULL},
        {PAIR("algorithm: 'simple-directional', argument: ['x', 'y'], thresholds: [[1, 2], ^[2, 4]]"), "bad-blend",
         NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}
