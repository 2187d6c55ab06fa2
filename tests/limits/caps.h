/* Each test has a process of its own, so these end with it. */
#ifndef TESTS_LIMITS_CAPS_H
#define TESTS_LIMITS_CAPS_H

#include "../../tools/bench/shapes.h"
#include "support/require.h"

#include <criterion/criterion.h>
#include <sys/resource.h>

/* For what takes too much time or address space under a sanitizer. */
static inline void cap_at_a_gibibyte(void) {
    if (IS_SANITIZED) cr_skip_test("not under a sanitizer");
    REQUIRE(!setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}));
}

/* A backstop against work that grows too fast, far above what any test needs. The benchmark has the times. */
static inline void cap_time(void) { REQUIRE(!setrlimit(RLIMIT_CPU, &(struct rlimit){60, 60})); }

#endif
