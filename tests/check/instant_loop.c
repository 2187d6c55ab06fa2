/* The warning instant-loop. */
#include "check/warnings.h"

#define SUB_GRAPH "nodes: { a: " LOOP ", g: { nodes: { u: " LOOP ", v: " LOOP " } }, b: " LOOP " },\n"

Test(instant_loop, names_the_nodes_and_the_values) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'x > 0.1' },\n"
                             "  { from: 'b', to: 'a', when: 'x < 0.2' },\n"
                             "] }",
         .says = "with x = 0.15, a -> b -> a at one instant"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'b', to: 'c', when: 'n > 2' },\n"
                             "  { from: 'c', to: 'a', when: 'p' },\n"
                             "  { from: 'a', to: 'b', when: 'abs(x) > 1 && x < 0' },\n"
                             "] }",
         .says = "with x = -2, n = 3, p = true, b -> c -> a -> b at"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'true' },\n"
                             "  { from: 'b', to: 'a', when: 'true' },\n"
                             "] }",
         .says = "warning: a -> b -> a at"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'a', when: 'p' },\n"
                             "] }",
         .says = "with p = true, a -> a at"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'x >= 0.1' },\n"
                             "  { from: 'b', to: 'a', when: 'x <= 0.1' },\n"
                             "] }",
         .says = "with x = 0.1,"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'x < y' },\n"
                             "  { from: 'b', to: 'a', when: 'y < z' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'c', when: '!q' },\n"
                             "  ^{ from: 'a', to: 'b', when: 'p' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }",
         .says = "with p = true, q = true, a"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, not_if_the_conditions_exclude_each_other) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 0.1' },\n"
                             "  { from: 'b', to: 'a', when: 'x <= 0.1' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'n > 0' },\n"
                             "  { from: 'b', to: 'a', when: 'n < 1' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x < y' },\n"
                             "  { from: 'b', to: 'c', when: 'y < z' },\n"
                             "  { from: 'c', to: 'a', when: 'z < x' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'abs(x) > 1' },\n"
                             "  { from: 'b', to: 'a', when: 'abs(x) <= 1' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p' },\n"
                             "  { from: 'b', to: 'c', when: 'q' },\n"
                             "  { from: 'c', to: 'a', when: '!p || !q' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'c', when: 'p' },\n"
                             "  { from: 'a', to: 'b', when: 'p || q' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, not_if_something_stops_it) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'go' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'go || q' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p' },\n"
                             "  { from: 'b', to: 'a', exitTime: 0.1 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'p' },\n"
                             "  { from: 'b', to: 'a', exitTime: 0 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p', duration: 0.2, interruptible: false },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'p', duration: 0.2 },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p', duration: 0.2, interruptible: 'any' },\n"
                             "  { from: 'b', to: 'a', when: 'p' },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { motion: 'pose' } },\n"
                         "transitions: [\n"
                         "  ^{ from: 'a', to: 'b', when: 'p' },\n"
                         "  { from: 'b', to: 'a', exitTime: 1 },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, from_any) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'a', when: 'p' },\n"
                             "  { from: 'any', to: 'b', when: 'q' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'any', to: 'a', when: 'p' },\n"
                             "  { from: 'a', to: 'b', when: 'q' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'any', to: 'a', when: 'p', self: true },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { priority: 1 } },\n"
                         "transitions: [\n"
                         "  { from: 'any', to: 'a', when: 'p' },\n"
                         "  { from: 'a', to: 'b', when: 'q' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, through_sub_graphs) {
    static const mistake cases[] = {
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  ^{ from: 'a', to: 'g', when: 'p' },\n"
                                   "  { from: 'g/u', to: 'g/exit', when: 'q' },\n"
                                   "  { from: 'g', to: 'a' },\n"
                                   "] }",
         .says = "a -> g/u -> a"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'a', to: 'g', when: 'p' },\n"
                                   "  { from: 'g/u', to: 'g/exit', when: 'q' },\n"
                                   "  { from: 'g', to: 'a', when: '!p' },\n"
                                   "  { from: 'g', to: 'b' },\n"
                                   "] }"},
        {.marked = GRAPH SUB_GRAPH "transitions: [\n"
                                   "  { from: 'a', to: 'g', when: 'p' },\n"
                                   "  { from: 'g/entry', to: 'g/exit' },\n"
                                   "  { from: 'g', to: 'g' },\n"
                                   "] }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, each_loop_once) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  ^{ from: 'a', to: 'b', when: 'x > 0.1' },\n"
                             "  { from: 'b', to: 'a', when: 'x < 0.2' },\n"
                             "  ^{ from: 'a', to: 'c', when: 'y > 0.1' },\n"
                             "  { from: 'c', to: 'a', when: 'y < 0.2' },\n"
                             "] }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

#define THERE_AND_BACK(there, back) "transitions: [" there ", from: 'a', to: 'b' }, { from: 'b', to: 'a', " back " }]"

Test(instant_loop, a_wait_ends_it) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC THERE_AND_BACK("{ when: 'p'", "after: 0.1") " }"},
        {.marked = GRAPH ABC THERE_AND_BACK("{ when: 'p'", "after: [0, 1]") " }"},
        {.marked = GRAPH ABC THERE_AND_BACK("^{ when: 'p'", "after: 0") " }"},
        {.marked = GRAPH ABC "transitions: [{ from: 'a', to: 'c', after: 1 }, ^{ from: 'a', to: 'a', when: 'p' }] }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, values_give_the_length) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC THERE_AND_BACK("^{ when: 'length(x, y) > 0.1'", "when: 'length(x, y) < 0.2'") " }",
         .says = "with x = 0, y = 0.15, a -> b -> a"},
        {.marked = GRAPH ABC THERE_AND_BACK("{ when: 'length(x, y) > 0.2'", "when: 'length(y, x) < 0.1'") " }"},
        {.marked = GRAPH ABC THERE_AND_BACK("{ when: 'x > 2'", "when: 'length(x, y) < 1'") " }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, names_the_node_of_an_earlier_layer_that_it_needs) {
    static const mistake cases[] = {
        {.marked = LAYERED_GRAPH ABC THERE_AND_BACK("^{ when: 'tagged(base, free)'", "when: 'in(base, air)'") " }] }",
         .says = "with base in 'air/up', a -> b -> a"},
        {.marked =
             LAYERED_GRAPH ABC THERE_AND_BACK("{ when: 'tagged(base, free)'", "when: 'in(base, air/down)'") " }] }"},
        /* With that value the base layer has left idle by the time that it is seen. */
        {.marked = LAYERED_GRAPH ABC THERE_AND_BACK("{ when: 'y > 1'", "when: 'in(base, idle)'") " }] }"},
        {.marked = LAYERED_GRAPH ABC THERE_AND_BACK("^{ when: 'y > 0.9'", "when: 'in(base, idle)'") " }] }",
         .says = "with base in 'idle', y = 1, a -> b -> a"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

#define A_AND_B(a, b) "nodes: { a: { motion: '" a "' }, b: { motion: '" b "' } },"

Test(instant_loop, each_node_has_its_own_windows) {
    static const mistake cases[] = {
        {.marked = WINDOW_GRAPH A_AND_B("guard", "loop")
             THERE_AND_BACK("^{ when: 'window(hit)'", "when: '!window(hit)'") " }"},
        {.marked = WINDOW_GRAPH A_AND_B("guard", "guard")
             THERE_AND_BACK("{ when: 'window(hit)'", "when: '!window(hit)'") " }"},
        {.marked = WINDOW_GRAPH A_AND_B("swing", "loop") THERE_AND_BACK("{ when: 'window(hit)'", "when: 'p'") " }"},
        {.marked =
             WINDOW_GRAPH A_AND_B("swing", "loop") THERE_AND_BACK("^{ when: 'window(hit) || q'", "when: 'p'") " }",
         .says = "p = true, q = true"},
        {.marked = WINDOW_GRAPH A_AND_B("guard", "loop")
             THERE_AND_BACK("{ when: 'window(hit)'", "when: 'p', offset: 0.6") " }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(instant_loop, may_need_a_variant_or_an_empty_slot) {
    static const mistake cases[] = {
        {.marked = GRAPH "variants: { u: { loop: 'once' }, v: { once: 'pose' } }," A_AND_B("loop", "once")
             THERE_AND_BACK("^{ when: 'p'", "exitTime: 1") " }",
         .says = "with the variant 'v', p = true, a -> b -> a"},
        {.marked =
             GRAPH "nodes: { a: " LOOP ", b: { slot: true } }," THERE_AND_BACK("^{ when: 'p'", "exitTime: 1") " }"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}
