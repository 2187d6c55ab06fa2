/* The warning dead-end. */
#include "check/warnings.h"

/* A loop that the game can play its way out of, if need be. */
#define HAVEN "{ motion: 'loop', allow: 'dead-end' }"

Test(dead_end, a_node_with_no_way_out) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "] }",
         .says = "'b' holds its last frame for good"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: { motion: 'once', speed: 0, next: 'a' } },\n"
                         "transitions: [{ from: 'a', to: 'b', when: 'go' }] }",
         .says = "'b' is never left, since its 'speed' of 0 lets no exit time come: give it a way out"},
        {.marked = GRAPH
         "nodes: { a: " LOOP ", b: { motion: 'once', speed: 0 } },\n"
         "transitions: [{ from: 'a', to: 'b', when: 'go', offset: 0.5 }, { from: 'b', to: 'a', exitTime: 0.5 }] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " LOOP " }, transitions: [{ from: 'a', to: 'b', when: 'go' }] }",
         .says = "'b' is never left: give it a way out"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'a', exitTime: 1 },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " HAVEN " },\n"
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
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'any', to: 'c', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'any', to: 'b', when: 'go', self: true },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: { motion: 'once', priority: 1 }, c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'any', to: 'c', when: 'p' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, an_until_can_be_missed) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'c', when: 'hit', exitTime: 0.4, until: 0.8 },\n"
                         "] }",
         .says = "once each 'until' has passed"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " HAVEN " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'c', exitTime: 0.4, until: 0.8 },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " ONCE ", c: " HAVEN " },\n"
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
        {.marked = GRAPH "nodes: { g: { nodes: { u: " LOOP " } }, a: " HAVEN " },\n"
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

Test(dead_end, a_pose_misses_nothing_and_a_restart_holds_no_frame) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { motion: 'still' } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'b', to: 'a', when: 'p', until: 0.5 },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go' },\n"
                         "  { from: 'any', to: 'b', exitTime: 1, self: true },\n"
                         "] }",
         .says = "'b' is never left"},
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
        {.marked = WINDOW_GRAPH INTO(
             "b: " SWING,
             BACK("when: 'go && window(hit)'") "{ from: 'any', to: 'b', when: 'window(chain)', self: true }")},
        {.marked =
             WINDOW_GRAPH INTO("^b: " SWING, "{ from: 'any', to: 'b', when: 'go && window(chain)', self: true }")},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, not_if_one_of_several_restarts_always_happens) {
    static const mistake cases[] = {
        {.marked =
             GRAPH INTO("b: " ONCE,
                        BACK("when: 'q', until: 0.5") "{ from: 'any', to: 'b', exitTime: 1, when: 'p', self: true },"
                                                      "{ from: 'any', to: 'b', exitTime: 1, when: '!p', self: true }")},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, one_option_or_one_variant_is_enough) {
    static const mistake cases[] = {
        {.marked = WINDOW_GRAPH INTO("^b: { motion: { random: ['loop', 'once'] } }", ""),
         .says = "if it draws option 2 of 2"},
        {.marked = WINDOW_GRAPH INTO("^b: { motion: { random: ['loop', 'once'], weights: [1, 0] } }", ""),
         .says = "'b' is never left"},
        {.marked = WINDOW_GRAPH INTO("^b: { motion: { random: ['swing', 'once'] } }", BACK("when: 'window(chain)'")),
         .says = "if it draws option 2 of 2"},
        {.marked = WINDOW_GRAPH "variants: { u: {}, v: { loop: 'once' } }," INTO("^b: " LOOP, ""),
         .says = "in the variant 'v'"},
        {.marked = WINDOW_GRAPH INTO("^b: { slot: true, motion: 'loop' }", ""), .says = "'b' is never left"},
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

#define DIE "die: { motion: 'once', meta: { final: true } }"
#define ANY_DIE "{ from: 'any', to: 'die', when: 'n <= 0' },"

Test(dead_end, a_final_node_is_no_way_out) {
    static const mistake cases[] = {
        {.marked = GRAPH INTO("^b: " ONCE ", " DIE, ANY_DIE), .says = "for good, unless a final node takes over"},
        {.marked = GRAPH INTO("^b: " LOOP ", " DIE, ANY_DIE)},
        {.marked = GRAPH INTO("^b: " LOOP ", " DIE, ANY_DIE "{ from: 'die', to: 'a', when: 'n > 0' }")},
        {.marked = GRAPH INTO("^b: " LOOP ", " DIE, "{ from: ['a', 'b'], to: 'die', when: 'p' }")},
        {.marked = GRAPH INTO("^b: " LOOP ", die: { meta: { final: true }, nodes: { u: " ONCE " } }", ANY_DIE)},
        {.marked = GRAPH INTO("b: " LOOP ", " DIE, ANY_DIE BACK("when: 'p'"))},
        {.marked = LAYERED_GRAPH INTO("^b: " LOOP ", " DIE, "{ from: 'any', to: 'die', when: 'in(base, air)' }") "] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, not_if_it_ends_whatever_the_game_does) {
    static const mistake cases[] = {
        {.marked = GRAPH INTO("b: { motion: 'once', next: 'die' }, " DIE, "")},
        {.marked = GRAPH INTO("b: " LOOP ", " DIE, "{ from: 'b', to: 'die', after: 3 }")},
        {.marked = GRAPH INTO("b: { motion: 'once', next: 'exit' }", "")},
        {.marked = GRAPH INTO("b: " LOOP, "{ from: 'b', to: 'exit', when: 'p' }")},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, a_restart_is_no_way_out_and_a_route_ends_where_its_hops_do) {
    static const mistake cases[] = {
        {.marked = GRAPH INTO("^b: " ONCE, "{ from: 'b', to: 'b', when: 'go' }")},
        {.marked = GRAPH INTO("b: { nodes: { ^u: { motion: 'once', next: 'exit' } } }", "{ from: 'b', to: 'b' }")},
        {.marked = GRAPH INTO("b: { nodes: { u: { motion: 'once', next: 'exit' } } }", "{ from: 'b', to: 'a' }")},
        {.marked = GRAPH INTO("^b: { motion: 'once', priority: 1 }, g: { nodes: { u: " HAVEN " } }",
                              "{ from: 'any', to: 'g', when: 'p' }")},
        {.marked = GRAPH INTO("^b: " LOOP, BACK("when: 'p', until: 2")),
         .says = "is never left once each 'until' has passed"},
        {.marked = WINDOW_GRAPH INTO("b: { motion: 'guard' }", BACK("when: 'p && window(hit)'"))},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

Test(dead_end, not_if_the_layer_opens_with_it) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", " DIE " }, transitions: [" ANY_DIE "] }"},
        {.marked = GRAPH "nodes: { a: " ONCE ", b: " LOOP " }, transitions: [{ from: 'a', to: 'b', exitTime: 1 }] }"},
        {.marked = GRAPH "nodes: { a: " ONCE ", ^b: " LOOP " }, transitions: [{ from: 'a', to: 'b', when: 'p' }] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " ONCE " }, transitions: [{ from: 'a', to: 'b', after: 5 }] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}

#define PLAYED(b) "nodes: { a: " LOOP ", " b " } }"

Test(dead_end, the_game_plays_its_way_out_unless_a_priority_refuses) {
    static const mistake cases[] = {
        {.marked = GRAPH PLAYED("b: " ONCE)},
        {.marked = GRAPH PLAYED("^b: { motion: 'once', priority: 1 }"),
         .says = "its 'priority' refuses the game's requests"},
        {.marked = GRAPH PLAYED("^b: { slot: true, priority: 1 }")},
        {.marked = GRAPH PLAYED("^b: { motion: 'once', priority: 1 }, c: { motion: 'once', priority: 2, next: 'a' }")},
        {.marked = GRAPH PLAYED("b: { motion: 'once', priority: 1, next: 'a' }")},
        {.marked = GRAPH PLAYED("b: { motion: 'once', priority: 1, meta: { final: true } }")},
        {.marked = GRAPH PLAYED("b: { motion: 'loop', priority: 1 }")},
        {.marked = GRAPH PLAYED("b: " ONCE ", c: { motion: 'once', priority: -1 }")},
        {.marked = GRAPH "nodes: { a: { motion: 'loop', priority: 1 }, b: { motion: 'once', priority: 1 } } }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: { motion: 'once', priority: 1 }, " DIE " }, transitions: [" ANY_DIE
                         "] }"},
        {.marked =
             GRAPH "nodes: { a: " LOOP ", b: { motion: 'once', priority: 0 }, " DIE " }, transitions: [" ANY_DIE "] }"},
        {.marked = GRAPH "nodes: { a: { motion: 'loop', priority: 0 }, b: " ONCE
                         " }, transitions: [{ from: 'a', to: 'b', when: 'p' }] }"},
    };
    EXPECT_WARNINGS("dead-end", cases);
}
