/* The warning shadowed-transition. */
#include "check/warnings.h"

#define SUB_GRAPH "nodes: { a: " LOOP ", g: { nodes: { u: " LOOP ", v: " LOOP " } }, b: " LOOP " },\n"

Test(shadowed, by_one_or_by_several) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'x > 2' },\n"
                             "] }",
         .says = "so does the earlier one to 'b'"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'c', when: 'x > 2' },\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 0' },\n"
                             "  { from: 'a', to: 'b', when: 'x <= 0' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'p' },\n"
                             "] }",
         .says = "an earlier one, such as"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 0' },\n"
                             "  { from: 'a', to: 'b', when: 'x < 0' },\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'few < 2' },\n"
                             "  { from: 'a', to: 'b', when: 'few == 2' },\n"
                             "  ^{ from: 'a', to: 'c', exitTime: 1 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'go' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'go && p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'go' },\n"
                             "  { from: 'a', to: 'c', when: 'hit' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x < y' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'x < z && z < y' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p' },\n"
                             "  { from: 'a', to: 'c', when: 'x > 1 && x < 0' },\n"
                             "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, only_if_the_earlier_one_is_due) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', exitTime: 0.5 },\n"
                             "  ^{ from: 'a', to: 'c', exitTime: 1 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', exitTime: 1 },\n"
                             "  { from: 'a', to: 'c', exitTime: 0.5 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', exitTime: 1 },\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p', until: 0.5 },\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p', until: 0.5 },\n"
                             "  ^{ from: 'a', to: 'c', when: 'p', until: 0.4 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', exitTime: 0.5, everyLoop: true },\n"
                             "  { from: 'a', to: 'c', exitTime: 1 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', exitTime: 0.5, everyLoop: true },\n"
                             "  ^{ from: 'a', to: 'c', exitTime: 1.5, everyLoop: true },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { a: { motion: 'pose' }, b: {}, c: {} },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', exitTime: 1 },\n"
                         "  ^{ from: 'a', to: 'c', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: { motion: 'loop', ^next: 'c' }, b: {}, c: {} },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', exitTime: 1 },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, only_if_at_every_source) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "  { from: ['a', 'b'], to: 'exit', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "  { from: 'b', to: 'c', when: 'p' },\n"
                             "  ^{ from: ['a', 'b'], to: 'exit', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p' },\n"
                             "  { from: 'any', to: 'c', when: 'p' },\n"
                             "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, from_any) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'b', when: 'x > 1' },\n"
                             "  ^{ from: 'any', to: 'c', when: 'x > 2' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'b', when: 'go' },\n"
                             "  { from: 'any', to: 'c', when: 'go && p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'b', when: 'p' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'b', when: 'p' },\n"
                             "  { from: 'b', to: 'c', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { a: { motion: 'loop', priority: 1 }, b: {}, c: {} },\n"
                         "transitions: [\n"
                         "  { from: 'any', to: 'b', when: 'p' },\n"
                         "  { from: 'a', to: 'c', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'a', when: 'q' },\n"
                             "  { from: 'any', to: 'b', when: 'p' },\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: ['g/u', 'g/v'], to: 'a', when: 'p' },\n"
                                   "  ^{ from: 'g/any', to: 'b', when: 'p' },\n"
                                   "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'a', to: 'g', when: '!p', duration: 1, interruptible: 'any' },\n"
                                   "  { from: ['g/u', 'g/v'], to: 'a', when: 'p' },\n"
                                   "  { from: 'g/any', to: 'b', when: 'p' },\n"
                                   "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, not_if_the_earlier_one_may_be_skipped_as_a_reentry) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "  { from: 'a', to: 'c', when: 'x > 2' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'x > 2' },\n"
                             "  { from: 'b', to: 'a', when: 'x <= 1' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'x > 2' },\n"
                             "  { from: 'b', to: 'a', exitTime: 1 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "  { from: 'a', to: 'c', when: 'x > 2' },\n"
                             "  { from: 'b', to: 'a', exitTime: 0.5 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 1' },\n"
                             "  ^{ from: 'a', to: 'b', when: 'x > 2' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'a', when: 'p' },\n"
                             "  { from: 'a', to: 'b', when: 'p && q' },\n"
                             "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, on_routes) {
    static const mistake cases[] = {
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'a', to: 'g', when: 'p' },\n"
                                   "  ^{ from: 'a', to: 'b', when: 'p' },\n"
                                   "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'a', to: 'g', when: 'p' },\n"
                                   "  { from: 'a', to: 'b', when: 'p' },\n"
                                   "  { from: 'g/entry', to: 'g/u', when: 'q' },\n"
                                   "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'g/entry', to: 'g/u' },\n"
                                   "  ^{ from: 'g/entry', to: 'g/v', when: 'q' },\n"
                                   "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'g', to: 'a', when: 'x > 0' },\n"
                                   "  ^{ from: 'g', to: 'b', when: 'x > 1' },\n"
                                   "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, behind_a_blocker) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'a', when: 'p' },\n"
                             "  { from: 'any', to: 'b', when: 'n == 1' },\n"
                             "  ^{ from: 'any', to: 'c', when: 'n == 1' },\n"
                             "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'any', to: 'g', when: 'p' },\n"
                                   "  { from: 'any', to: 'a', when: 'n >= 1' },\n"
                                   "  ^{ from: 'any', to: 'b', when: 'n == 2' },\n"
                                   "] }"},
        /* The trigger leads from b back to a, where b has just been entered. */
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'a', when: 'go' },\n"
                             "  { from: 'any', to: 'b', when: 'n == 1' },\n"
                             "  { from: 'any', to: 'c', when: 'n == 1' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'a', when: 'p' },\n"
                             "  { from: 'any', to: 'b', when: 'n == 1' },\n"
                             "  { from: 'any', to: 'c', when: 'n == 1' },\n"
                             "  { from: 'b', to: 'a', when: 'q' },\n"
                             "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, a_blocker_counts_only_in_its_own_list) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " LOOP ", g: { nodes: { u: " LOOP " },\n"
                         "  transitions: [{ from: 'any', to: 'exit', when: '!p' }] } },\n"
                         "transitions: [\n"
                         "  { from: 'any', to: 'g', when: 'p' },\n"
                         "  ^{ from: 'a', to: 'b', when: 'p && go' },\n"
                         "  { from: 'g', to: 'a' },\n"
                         "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'any', to: 'g/exit', when: 'q' },\n"
                                   "  { from: 'any', to: 'g', when: 'p' },\n"
                                   "  { from: 'a', to: 'b', when: 'p && q' },\n"
                                   "  { from: 'g', to: 'a' },\n"
                                   "] }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

#define TWO_FROM_A(earlier, later) "transitions: [{ from: 'a', to: 'b', " earlier " }, " later ", from: 'a', to: 'c' }]"

Test(shadowed, a_wait_must_be_over_whenever_the_later_one_is) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC TWO_FROM_A("after: 1", "^{ after: 2") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("after: 2", "{ after: 1") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("after: 1", "{ when: 'p'") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("after: 0", "^{ when: 'p'") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("after: 1", "{ exitTime: 5") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("after: [1, 2]", "^{ after: [2, 3]") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("after: [1, 2]", "{ after: [1, 2]") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("when: 'p'", "^{ when: 'p', after: 1") " }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

Test(shadowed, calls_imply_each_other) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC TWO_FROM_A("when: 'length(x, y) > 1'", "^{ when: 'x > 2'") " }"},
        {.marked = GRAPH ABC TWO_FROM_A("when: 'x > 1'", "{ when: 'length(x, y) > 2'") " }"},
        {.marked = LAYERED_GRAPH ABC TWO_FROM_A("when: 'in(base, air)'", "^{ when: 'in(base, air/up)'") " }] }"},
        {.marked = LAYERED_GRAPH ABC TWO_FROM_A("when: 'in(base, air/up)'", "{ when: 'in(base, air)'") " }] }"},
        {.marked = LAYERED_GRAPH ABC TWO_FROM_A("when: 'tagged(base, free)'", "^{ when: 'in(base, idle)'") " }] }"},
        {.marked = WINDOW_GRAPH ABC TWO_FROM_A("when: '!window(hit)'", "^{ when: 'p'") " }"},
        {.marked = WINDOW_GRAPH "nodes: { a: " SWING
                                ", b: {}, c: {} }," TWO_FROM_A("when: '!window(hit)'", "{ when: 'p'") " }"},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}

#define BACK_FROM_B(b, keys) \
    WINDOW_GRAPH "nodes: { a: { motion: 'guard' }, b: " b ", c: {} }, transitions: [{ from: 'b', to: 'a', " keys " },"
#define A_TO_B(when) "{ from: 'a', to: 'b', when: '" when "' },"
#define A_TO_C(when) "{ from: 'a', to: 'c', when: '" when "' }] }"

Test(shadowed, not_if_the_layer_can_come_back_at_the_same_instant) {
    static const mistake cases[] = {
        {.marked = BACK_FROM_B(LOOP, "after: 1") A_TO_B("p") "^" A_TO_C("p")},
        {.marked = BACK_FROM_B(LOOP, "after: 0") A_TO_B("p") A_TO_C("p")},
        /* The window is open at a, and closed at b. */
        {.marked = BACK_FROM_B(LOOP, "when: '!window(hit)'") A_TO_B("window(hit)") A_TO_C("window(hit)")},
        /* A request may start b at an offset. */
        {.marked = BACK_FROM_B(ONCE, "exitTime: 0.9") A_TO_B("p") A_TO_C("p")},
        {.marked = BACK_FROM_B(ONCE, "exitTime: 1") A_TO_B("p") "^" A_TO_C("p")},
        /* A request for a may be served in place of the way to the exit. */
        {.marked = BACK_FROM_B("{ motion: 'pose', next: 'exit' }", "after: 1") A_TO_B("p") A_TO_C("p")},
    };
    EXPECT_WARNINGS("shadowed-transition", cases);
}
