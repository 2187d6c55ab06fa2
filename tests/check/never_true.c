/* The warning never-true. */
#include "check/warnings.h"

#define FROM_A(keys) GRAPH ABC "transitions: [{ from: 'a', to: 'b', " keys " }] }"
#define NEVER(condition) FROM_A("when: ^'" condition "'")
#define MAY(condition) FROM_A("when: '" condition "'")

Test(never_true, floats_are_intervals_of_32_bits) {
    static const mistake cases[] = {
        {.marked = NEVER("x > 1 && x < 1")},
        {.marked = NEVER("x >= 1 && x < 1")},
        {.marked = MAY("x >= 1 && x <= 1")},
        {.marked = NEVER("x >= 1 && x <= 1 && x != 1")},
        {.marked = NEVER("x > 1 && x < 1.0000001")},
        {.marked = MAY("x > 1 && x < 1.0000002")},
        {.marked = MAY("x > 0 && x < 1e-44")},
        {.marked = NEVER("x > 3.40282346e38")},
        {.marked = MAY("x == 0.1")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, ints_are_whole) {
    static const mistake cases[] = {
        {.marked = NEVER("n > 0 && n < 1")},
        {.marked = NEVER("n == 0.5")},
        {.marked = MAY("n > 0.5 && n < 1.5")},
        {.marked = NEVER("n > 2147483647")},
        {.marked = NEVER("few != 0 && few != 1 && few != 2")},
        {.marked = MAY("few != 0 && few != 2")},
        {.marked = NEVER("n > m && n < 1 && m >= 0")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, ranges_count) {
    static const mistake cases[] = {
        {.marked = NEVER("unit > 1")},
        {.marked = MAY("unit >= 1")},
        {.marked = NEVER("unit < 0 || few > 2")},
        {.marked = NEVER("unit > few && few > 0")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, magnitudes) {
    static const mistake cases[] = {
        {.marked = NEVER("abs(x) < 0")},
        {.marked = MAY("abs(x) <= 0")},
        {.marked = NEVER("abs(x) > 2 && x > -1 && x < 1")},
        {.marked = MAY("abs(x) > 2 && x < 1")},
        {.marked = NEVER("abs(x) < 1 && x < -1")},
        {.marked = NEVER("x > abs(x)")},
        {.marked = NEVER("abs(x) < y && x > y")},
        {.marked = MAY("abs(x) > y && x < y")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, variables_against_each_other) {
    static const mistake cases[] = {
        {.marked = NEVER("x < x")},
        {.marked = NEVER("x < y && y < x")},
        {.marked = MAY("x <= y && y <= x")},
        {.marked = NEVER("x < y && y <= z && z <= x")},
        {.marked = NEVER("x == y && x != y")},
        {.marked = NEVER("x < y && y < 0 && x > 0")},
        {.marked = MAY("x < y && y < z")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, logic) {
    static const mistake cases[] = {
        {.marked = NEVER("false")},
        {.marked = NEVER("p && !p")},
        {.marked = MAY("p || !p")},
        {.marked = NEVER("!(p || !p)")},
        {.marked = NEVER("(p || q) && !p && !q")},
        {.marked = NEVER("(p || q) && (p || !q) && (!p || q) && (!p || !q)")},
        {.marked = MAY("(p || q) && (p || !q) && (!p || q)")},
        {.marked = MAY("go && hit")},
        {.marked = NEVER("1 > 2")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, windows) {
    static const mistake cases[] = {
        {.marked = FROM_A("exitTime: 0.8, until: ^0.5"), .says = "'until' is 0.5 and 'exitTime' is 0.8"},
        {.marked = FROM_A("exitTime: 0.5, until: ^0.5")},
        {.marked = FROM_A("exitTime: 0.5, until: 0.6")},
        {.marked = FROM_A("when: 'p', until: ^0")},
        {.marked = GRAPH
         "nodes: { a: { motion: 'pose' }, b: {} }, transitions: [{ from: 'a', to: 'b', exitTime: 1, until: 0.5 }] }"},
        {.marked = GRAPH ABC "transitions: [{ from: 'any', to: 'b', exitTime: 1, until: ^0.5 }] }",
         .says = "unless the source's cycle is 0"},
    };
    EXPECT_WARNINGS("never-true", cases);
}
