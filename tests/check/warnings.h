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

/* Each text gives this warning at its marks and nowhere else, and no error. */
void expect_warnings(const char *code, const mistake *cases, size_t count);
#define EXPECT_WARNINGS(code, cases) expect_warnings(code, cases, COUNT(cases))

#endif
