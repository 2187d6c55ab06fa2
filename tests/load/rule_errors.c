/* Mistakes in a graph's rules. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define RULES                                                                                                          \
    "{ allow: ['unused-variable', 'unreachable-node'], variables: { p: false, go: 'trigger' },\n"                      \
    "  nodes: { idle: { tags: 'calm' }, g: { nodes: { deep: {} } } }, layers: [{ name: 'top', nodes: { up: {} } }],\n" \
    "  rules: ["

Test(rule_errors, name_the_place_and_the_cause) {
    static const mistake mistakes[] = {
        {RULES "{ never: ['g', 'exit', { tag: 'calm' }], while: 'in(top, up)', play: true }] }", "", NULL},
        {RULES "^'idle'] }", "wrong-type", "a rule"},
        {RULES "^{ description: 'x' }] }", "missing-key", "'never', 'reachable' or 'reaches'"},
        {RULES "{ never: ^'idel' }] }", "unknown-node", "'idle'"},
        {RULES "{ never: ^'up' }] }", "unknown-node", "'up'"},
        {RULES "{ never: ^'g/exit' }] }", "unknown-node", "never in 'g/exit'"},
        {RULES "{ never: ^[] }] }", "out-of-range", "at least one node"},
        {RULES "{ never: [^3] }] }", "wrong-type", NULL},
        {RULES "{ layer: ^'tpo', never: 'up' }] }", "unknown-layer", "'top'"},
        {RULES "{ layer: 'top', never: { tag: ^'calm' } }] }", "unknown-tag", "the layer 'top'"},
        {RULES "{ never: 'idle', ^when: 'p' }] }", "unknown-key", "'while'"},
        {RULES "{ never: 'idle', while: ^'!go' }] }", "bad-condition", NULL},
        {RULES "{ never: 'idle', while: ^'in(nowhere, up)' }] }", "unknown-layer", NULL},
        {RULES "{ reachable: 'idle', ^within: 1 }] }", "unknown-key", "write 'reaches'"},
        {RULES "{ from: 'idle', ^to: 'g', within: 1 }] }", "unknown-key", "'reaches'"},
        {RULES "^{ from: 'idle', reaches: 'g' }] }", "missing-key", "'within'"},
        {RULES "{ from: 'idle', reaches: 'g', within: ^5000 }] }", "out-of-range", "seconds"},
        {RULES "{ reachable: 'idle', play: ^'wave' }] }", "unknown-node", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}
