/* The assertion of the property tests. */
#ifndef TESTS_SUPPORT_TRIAL_ASSERT_H
#define TESTS_SUPPORT_TRIAL_ASSERT_H

#include "support/trial.h"

#include <criterion/criterion.h>

/* As cr_assert, but a failure prints the trial's graph and seed. */
#define assert_trial(running, condition, ...) cr_assert(trial_holds(running, condition), __VA_ARGS__)

static inline bool trial_holds(const trial *running, bool condition) {
    if (!condition) trial_print(running);
    return condition;
}

#endif
