/* Tables of graphs, each with a ^ wherever a warning is expected. */
#ifndef TESTS_CHECK_WARNINGS_H
#define TESTS_CHECK_WARNINGS_H

#include "support/report_assert.h"

#include <criterion/criterion.h>

/* The start of a graph with some variables and clips, which need not all be used. */
#define GRAPH                                                                                                         \
    "{ variables: { x: 0, y: 0, z: 0, unit: { type: 'float', min: 0, max: 1 }, n: { type: 'int' }, m: { type: 'int' " \
    "},"                                                                                                              \
    "  few: { type: 'int', min: 0, max: 2 }, p: false, q: false, go: 'trigger', hit: 'trigger',"                      \
    "  soon: { type: 'trigger', lifetime: 0.2 } },\n"                                                                 \
    "  clips: { loop: 1, once: { duration: 1, loop: false }, pose: 0, still: { duration: 0, loop: false } },\n"
#define LOOP "{ motion: 'loop' }"
#define ONCE "{ motion: 'once' }"
#define ABC "nodes: { a: " LOOP ", b: " LOOP ", c: " LOOP " },\n"

/* Likewise, with windows. `swing` has `hit` over [0.2, 0.4) and `chain` over [0.5, 0.7). `guard` starts inside `hit`.
 */
#define WINDOW_GRAPH                                                                           \
    "{ variables: { x: 0, y: 0, p: false, q: false, go: 'trigger' },\n"                        \
    "  clips: { loop: 1, once: { duration: 1, loop: false }, pose: 0,\n"                       \
    "    swing: { duration: 1, loop: false, events: [\n"                                       \
    "      { time: 0.2, end: 0.4, name: 'hit' }, { time: 0.5, end: 0.7, name: 'chain' }] },\n" \
    "    guard: { duration: 1, events: [{ time: 0, end: 0.5, name: 'hit' }] } },\n"
#define SWING "{ motion: 'swing' }"

/* Likewise, as far as the transitions of a second layer with the nodes a, b and c. The base layer has a tag on a node
 * and one on a sub-graph, and nothing leads to its node `lost`. */
#define LAYERED_GRAPH                                                                                                 \
    GRAPH                                                                                                             \
    "nodes: { idle: { tags: 'free' }, air: { tags: 'high', nodes: { up: { tags: 'free' }, down: { allow: 'dead-end' " \
    "} } }, lost: {} "                                                                                                \
    "},\n"                                                                                                            \
    "transitions: [{ from: 'idle', to: 'air', when: 'y > 1' }, { from: 'air/up', to: 'air/down', when: 'go' }],\n"    \
    "layers: [{ name: 'upper', "

/* Each text gives this warning at its marks and nowhere else, and no error. */
void expect_warnings(const char *code, const mistake *cases, size_t count);
#define EXPECT_WARNINGS(code, cases) expect_warnings(code, cases, COUNT(cases))

/* Makes an instance that has had no update start the node's layer there, and not at its entry. */
void start_at(ag_instance *instance, ag_node node);

#endif
