/* The warning dead-end. */
#include "check/warnings.h"

Test(dead_end, a_one_shot_with_no_way_out) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "] }",
         .says = "'b' holds its last frame for good"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'go' },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'a', exitTime: 1 },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'a', when: 'p && !p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { motion: 'once', meta: { final: true } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { ^u: " ONCE " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'go' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { ^u: " ONCE " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'p' },\n"
                         "  { from: 'g/entry', to: 'g/u', when: 'go' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, any_is_a_way_out_unless_it_is_skipped) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'any', to: 'c', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'any', to: 'b', when: 'go', self: true },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: { motion: 'once', priority: 1 }, c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'any', to: 'c', when: 'p' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, an_until_can_be_missed) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'c', when: 'hit', exitTime: 0.4, until: 0.8 },\n"
                         "] }",
         .says = "once each 'until' has passed"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'c', exitTime: 0.4, until: 0.8 },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'c', when: 'x > 0', until: 0.8 },\n"
                         "  { from: 'b', to: 'a', when: 'x <= 0', until: 0.8 },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, an_exit_from_which_nothing_leads_on) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { ^g: { nodes: { u: " LOOP " } }, a: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                         "] }",
         .says = "nothing leads on from the exit of 'g'"},
        {.marked = GRAPH "nodes: { g: { nodes: { u: " LOOP " } }, a: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                         "  { from: 'g', to: 'a', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { ^g: { nodes: { u: " LOOP " } }, a: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'g/u', to: 'g/exit', when: 'p' },\n"
                         "  { from: 'g', to: 'a', when: '!p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { g: { nodes: { u: " LOOP ", v: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'g/v', to: 'g/exit', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { g: { meta: { final: true }, nodes: { u: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'g/u', to: 'g/exit', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { ^g: { nodes: { h: { nodes: { u: " LOOP " } } } } },\n"
                         "transitions: [\n"
                         "  { from: 'g/h/u', to: 'g/h/exit', when: 'p' },\n"
                         "  { from: 'g/h', to: 'g/exit' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, not_if_no_last_frame_is_held) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { motion: 'still' } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'a', when: 'p', until: 0.5 },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'any', to: 'b', exitTime: 1, self: true },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

#define INTO(b, more) "nodes: { a: " LOOP ", " b " }, transitions: [{ from: 'a', to: 'b', when: 'go' }, " more "] }"
#define BACK(keys) "{ from: 'b', to: 'a', " keys " },"

Test(dead_end, a_window_can_be_missed) {
    static const mistake cases[] = {
        {.marked = WINDOW_GRAPH INTO("^b: " SWING, BACK("when: 'go && window(chain)'")),
         .says = "once its windows have closed"},
        {.marked = WINDOW_GRAPH INTO("b: " SWING, BACK("when: 'window(chain)'"))},
        {.marked = WINDOW_GRAPH INTO("b: " SWING, BACK("when: 'p && !window(chain)'"))},
        {.marked = WINDOW_GRAPH INTO("b: " SWING, BACK("when: 'p || window(chain)'"))},
        {.marked =
             WINDOW_GRAPH INTO("b: " SWING, BACK("when: 'p && window(hit)'") BACK("when: '!p && window(chain)'"))},
        {.marked = WINDOW_GRAPH INTO("b: " SWING, BACK("when: 'go && window(chain)'") BACK("after: 3"))},
        {.marked = WINDOW_GRAPH INTO("b: " SWING, "{ from: 'any', to: 'b', when: 'window(chain)', self: true }")},
        {.marked =
             WINDOW_GRAPH INTO("^b: " SWING, "{ from: 'any', to: 'b', when: 'go && window(chain)', self: true }")},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, one_option_or_one_variant_is_enough) {
    static const mistake cases[] = {
        {.marked = WINDOW_GRAPH INTO("^b: { motion: { random: ['loop', 'once'] } }", ""),
         .says = "if it draws option 2 of 2"},
        {.marked = WINDOW_GRAPH INTO("b: { motion: { random: ['loop', 'once'], weights: [1, 0] } }", "")},
        {.marked = WINDOW_GRAPH INTO("^b: { motion: { random: ['swing', 'once'] } }", BACK("when: 'window(chain)'")),
         .says = "if it draws option 2 of 2"},
        {.marked = WINDOW_GRAPH "variants: { u: {}, v: { loop: 'once' } }," INTO("^b: " LOOP, ""),
         .says = "in the variant 'v'"},
        {.marked = WINDOW_GRAPH INTO("b: { slot: true, motion: 'loop' }", "")},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, does_not_count_on_an_earlier_layer_being_elsewhere) {
    static const mistake cases[] = {
        {.marked = LAYERED_GRAPH INTO("b: " ONCE, BACK("when: 'in(base, idle) || y > 1', until: 0.5")) "] }"},
        {.marked = LAYERED_GRAPH INTO("^b: " ONCE, BACK("when: 'in(base, idle) && hit', until: 0.5")) "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}
