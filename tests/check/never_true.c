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

Test(never_true, until) {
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

Test(never_true, lengths) {
    static const mistake cases[] = {
        {.marked = NEVER("length(x, y) < 0")},
        {.marked = MAY("length(x, y) <= 0")},
        {.marked = NEVER("length(x, y) < 1 && x > 2")},
        {.marked = NEVER("y < -2 && length(x, y) < 1")},
        {.marked = NEVER("length(x, y) < 5 && x >= 3 && y >= 4")},
        {.marked = MAY("length(x, y) <= 5 && x >= 3 && y >= 4")},
        {.marked = NEVER("length(x, y) > 2 && abs(x) < 1 && abs(y) < 1")},
        {.marked = MAY("length(x, y) > 1 && abs(x) < 1 && abs(y) < 1")},
        {.marked = NEVER("length(unit, few) > 2.3")},
        {.marked = NEVER("length(x, y) > 1 && length(y, x) < 1")},
        {.marked = NEVER("length(x, y) < x")},
        {.marked = NEVER("length(x, y) < z && z < abs(y)")},
        {.marked = MAY("length(n, y) < n")}, /* 16777217 is rounded down to a float */
    };
    EXPECT_WARNINGS("never-true", cases);
}

#define UPPER(when) LAYERED_GRAPH ABC "transitions: [{ from: 'a', to: 'b', when: " when " }] }] }"

Test(never_true, a_layer_is_at_one_node) {
    static const mistake cases[] = {
        {.marked = UPPER("^'in(base, idle) && in(base, air)'"), .says = "whichever nodes the earlier layers can be at"},
        {.marked = UPPER("'in(base, air/up) && in(base, air)'")},
        {.marked = UPPER("^'in(base, air/up) && !in(base, air)'")},
        {.marked = UPPER("^'in(base, air) && !in(base, air/up) && !in(base, air/down)'")},
        {.marked = UPPER("^'!in(base, idle) && !in(base, air) && !in(base, lost) && !in(base, exit)'")},
        {.marked = UPPER("^'in(base, entry)'")},
        {.marked = UPPER("'in(base, exit)'")}, /* the game may stop the layer */
        {.marked = UPPER("'in(base, lost)'")}, /* the game may play it */
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, tags_follow_from_nodes) {
    static const mistake cases[] = {
        {.marked = UPPER("^'in(base, idle) && !tagged(base, free)'")},
        {.marked = UPPER("^'in(base, air/down) && !tagged(base, high)'")},
        {.marked = UPPER("'tagged(base, free) && tagged(base, high)'")},
        {.marked = UPPER("^'tagged(base, free) && tagged(base, high) && !in(base, air/up)'")},
        {.marked = LAYERED_GRAPH "nodes: { a: { tags: 'own' } },"
                                 "transitions: [{ from: 'a', to: 'exit', when: ^'tagged(base, own)' }] }] }"},
    };
    EXPECT_WARNINGS("never-true", cases);
}

#define OUT_OF(node, keys) "nodes: { a: " node ", b: " LOOP " }, transitions: [{ to: 'b', " keys " }] }"
#define OUT_OF_A(node, keys) WINDOW_GRAPH OUT_OF(node, "from: 'a', " keys)

Test(never_true, a_source_needs_the_window) {
    static const mistake cases[] = {
        {.marked = OUT_OF_A(LOOP, "when: ^'go && window(hit)'"), .says = "nothing that the source can play"},
        {.marked = OUT_OF_A(LOOP, "when: 'p || window(hit)'")},
        {.marked = OUT_OF_A(LOOP, "when: '!window(hit)'")},
        {.marked = OUT_OF_A(SWING, "when: 'go && window(hit)'")},
        {.marked = OUT_OF_A("{ motion: { random: ['loop', 'swing'] } }", "when: 'window(hit)'")},
        {.marked = OUT_OF_A("{ motion: { random: ['loop', 'swing'], weights: [1, 0] } }", "when: ^'window(hit)'")},
        {.marked = OUT_OF_A("{ slot: true }", "when: 'window(hit)'")},
        {.marked = WINDOW_GRAPH "variants: { v: { loop: 'guard' } }," OUT_OF(LOOP, "from: 'a', when: 'window(hit)'")},
        {.marked = WINDOW_GRAPH OUT_OF(SWING, "from: ['b', 'a'], when: 'window(hit)'")},
        {.marked = WINDOW_GRAPH OUT_OF(SWING, "from: 'any', when: 'window(hit)'")},
        {.marked = WINDOW_GRAPH OUT_OF(LOOP, "from: 'any', when: ^'window(hit)'")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, windows_have_their_times) {
    static const mistake cases[] = {
        {.marked = OUT_OF_A(SWING, "when: ^'window(hit) && window(chain)'")},
        {.marked = OUT_OF_A(SWING, "when: 'window(hit) && !window(chain)'")},
        {.marked = OUT_OF_A("{ motion: { random: ['guard', 'swing'] } }", "when: ^'window(hit) && window(chain)'")},
        {.marked = OUT_OF_A(SWING, "when: ^'window(chain)', exitTime: 1"), .says = "while 'exitTime' and 'until' let"},
        {.marked = OUT_OF_A(SWING, "when: ^'window(chain)', exitTime: 0.8")},
        {.marked = OUT_OF_A(SWING, "when: ^'window(chain)', until: 0.2")},
        {.marked = OUT_OF_A(SWING, "when: 'window(hit)', exitTime: 0.7")}, /* a request may play it backwards */
        {.marked = OUT_OF_A("{ motion: 'guard' }", "when: 'window(hit)', exitTime: 1")},
    };
    EXPECT_WARNINGS("never-true", cases);
}

Test(never_true, each_layer_has_windows_of_its_own) {
    static const mistake cases[] = {
        {.marked =
             WINDOW_GRAPH "nodes: { a: " SWING " }, transitions: [{ from: 'a', to: 'exit', when: 'window(hit)' }],"
                          "layers: [{ name: 'upper', " OUT_OF(LOOP, "from: 'a', when: ^'window(hit)'") "] }"},
    };
    EXPECT_WARNINGS("never-true", cases);
}
