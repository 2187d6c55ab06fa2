/* The scalar maths that replaces libm. */
#include "base/maths.h"

#include <criterion/criterion.h>

Test(maths, decay_is_exact_at_whole_halvings) {
    for (int halvings = 0; halvings < 150; halvings++) cr_assert_eq(ag_decay(halvings), ldexp(1, -halvings));
}

Test(maths, decay_follows_exp2) {
    for (int i = 0; i < 5000; i++) {
        const double halvings = i * 0.0137;
        cr_assert_lt(fabs(ag_decay(halvings) / exp2(-halvings) - 1), 1e-12, "at %g", halvings);
    }
}

Test(maths, decay_ends_at_zero) {
    cr_assert_eq(ag_decay(1e300), 0);
    cr_assert_eq(ag_decay(HUGE_VAL), 0);
}

Test(maths, a_fraction_counts_up_from_the_floor) {
    cr_assert_eq(ag_fraction(2.25), 0.25);
    cr_assert_eq(ag_fraction(-2.25), 0.75);
    cr_assert_eq(ag_fraction(-3), 0);
}
