/* The warning missed-trigger. */
#include "check/warnings.h"

#define OUT_OF_G "nodes: { g: { nodes: { u: " LOOP " } }, a: " LOOP ", b: " LOOP " },\n"

Test(missed_trigger, with_every_loop) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: ^'go', exitTime: 1, everyLoop: true },\n"
                             "] }",
         .says = "the trigger 'go'"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'soon', exitTime: 1, everyLoop: true },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'go', exitTime: 1 },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'p', exitTime: 1, everyLoop: true },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { a: { motion: 'pose' }, b: {} },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'go', exitTime: 1, everyLoop: true },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("missed-trigger", cases);
}

Test(missed_trigger, on_a_hop_after_an_exit_time) {
    static const mistake cases[] = {
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                                  "  { from: 'g', to: 'a', when: ^'go' },\n"
                                  "  { from: 'g', to: 'b' },\n"
                                  "] }"},
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                                  "  { from: 'g', to: 'a', when: 'soon' },\n"
                                  "  { from: 'g', to: 'b' },\n"
                                  "] }"},
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', when: 'p' },\n"
                                  "  { from: 'g', to: 'a', when: 'go' },\n"
                                  "  { from: 'g', to: 'b' },\n"
                                  "] }"},
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', when: 'go', exitTime: 1 },\n"
                                  "  { from: 'g', to: 'a', when: 'go' },\n"
                                  "  { from: 'g', to: 'b' },\n"
                                  "] }"},
    };
    EXPECT_WARNINGS("missed-trigger", cases);
}

Test(missed_trigger, not_if_the_route_waits_for_it) {
    static const mistake cases[] = {
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                                  "  { from: 'g', to: 'a', when: 'go' },\n"
                                  "] }"},
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1, everyLoop: true },\n"
                                  "  { from: 'g', to: 'a', when: ^'go' },\n"
                                  "] }"},
    };
    EXPECT_WARNINGS("missed-trigger", cases);
}

Test(missed_trigger, not_if_the_other_hops_may_all_fail) {
    static const mistake cases[] = {
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                                  "  { from: 'g', to: 'b', when: 'x <= 0' },\n"
                                  "  { from: 'g', to: 'a', when: 'go' },\n"
                                  "] }"},
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                                  "  { from: 'g', to: 'a', when: ^'go' },\n"
                                  "  { from: 'g', to: 'b', when: 'x <= 0' },\n"
                                  "  { from: 'g', to: 'g', when: 'x > 0' },\n"
                                  "] }"},
        {.marked = GRAPH OUT_OF_G "transitions: [\n"
                                  "  { from: 'g/u', to: 'g/exit', exitTime: 1 },\n"
                                  "  { from: 'g/entry', to: 'g/u', when: 'p' },\n"
                                  "  { from: 'g', to: 'a', when: 'go' },\n"
                                  "  { from: 'g', to: 'g' },\n"
                                  "] }"},
    };
    EXPECT_WARNINGS("missed-trigger", cases);
}

#define HOP_AFTER(motion, keys, when)                                                                                 \
    WINDOW_GRAPH "nodes: { g: { nodes: { u: { motion: '" motion "' } } }, a: " LOOP ", b: " LOOP " }, transitions: [" \
                 "{ from: 'g/u', to: 'g/exit', " keys " }, { from: 'g', to: 'a', when: " when                         \
                 " }, { from: 'g', to: 'b' }] }"

Test(missed_trigger, on_a_hop_after_a_wait_or_a_window) {
    static const mistake cases[] = {
        {.marked = HOP_AFTER("loop", "after: [1, 2]", "^'go'")},
        {.marked = HOP_AFTER("pose", "after: 1", "^'go'")},
        {.marked = HOP_AFTER("loop", "after: 1, when: 'go'", "'go'")},
        {.marked = HOP_AFTER("loop", "after: 0", "'go'")},
        {.marked = HOP_AFTER("swing", "when: 'window(chain)'", "^'go'")},
        {.marked = HOP_AFTER("swing", "when: 'p && window(chain)'", "'go'")},
        {.marked = HOP_AFTER("guard", "when: 'window(hit)'", "'go'")},
    };
    EXPECT_WARNINGS("missed-trigger", cases);
}
