/* The warning unreachable-node. */
#include "check/warnings.h"

Test(unreachable, without_a_transition_that_can_be_taken) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " LOOP ", ^c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'p' },\n"
                         "] }",
         .says = "no transition leads to 'c'"},
        {.marked = GRAPH "nodes: { a: " LOOP ", ^b: " LOOP ", ^c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'false' },\n"
                         "  { from: 'b', to: 'c', when: 'p' },\n"
                         "] }",
         .says = "no values of the variables lead to 'b'"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: " LOOP ", ^c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'b', when: 'x > 0' },\n"
                         "  { from: 'a', to: 'c', when: 'x > 1' },\n"
                         "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'a', to: 'b', when: 'x > 0' },\n"
                             "  { from: 'b', to: 'c', when: 'x < 0' },\n"
                             "] }"},
        {.marked = GRAPH ABC "transitions: [\n"
                             "  { from: 'any', to: 'b', when: 'p' },\n"
                             "  { from: 'b', to: 'c', exitTime: 1 },\n"
                             "] }"},
        {.marked = GRAPH "nodes: { ^a: " LOOP ", b: " LOOP ", ^exit: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'entry', to: 'b' },\n"
                         "  { from: 'b', to: 'b', when: 'go' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}

Test(unreachable, not_if_it_is_meant_for_play) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "}"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { priority: 0 }, c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'b', to: 'c', when: 'p' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { next: 'c' }, c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'a', when: 'go' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", b: { allow: 'unreachable-node' }, c: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'b', to: 'c', when: 'p' },\n"
                         "] }"},
        {.marked =
             GRAPH "nodes: { a: " LOOP ", g: { allow: 'unreachable-node', nodes: { u: " LOOP " } }, c: " LOOP " },\n"
                   "transitions: [\n"
                   "  { from: 'g/u', to: 'c', when: 'p' },\n"
                   "] }"},
        {.marked = GRAPH "nodes: { a: {}, ^b: {} }, transitions: [{ from: 'a', to: 'exit', when: 'p' }], layers: [{ "
                         "name: 'upper', nodes: { a: {}, b: {} } }] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}

Test(unreachable, a_route_sees_one_set_of_values) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { ^u: " LOOP ", v: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'x > 1' },\n"
                         "  { from: 'g/entry', to: 'g/u', when: 'x < 0' },\n"
                         "  { from: 'g/entry', to: 'g/v' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { u: " LOOP ", ^v: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'x > 1' },\n"
                         "  { from: 'g/entry', to: 'g/u', when: 'x > 0' },\n"
                         "  { from: 'g/entry', to: 'g/v' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { u: " LOOP ", v: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'p' },\n"
                         "  { from: 'g/entry', to: 'g/u', when: 'x > 0' },\n"
                         "  { from: 'g/entry', to: 'g/v' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { u: " LOOP " } }, ^b: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'p' },\n"
                         "  { from: 'g', to: 'b' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: {} }, b: " LOOP " },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g', when: 'p' },\n"
                         "  { from: 'g/entry', to: 'g/exit' },\n"
                         "  { from: 'g', to: 'g', when: 'q' },\n"
                         "  { from: 'g', to: 'b' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}

Test(unreachable, a_whole_sub_graph_is_one_mistake) {
    static const mistake cases[] = {
        {.marked = GRAPH "nodes: { a: " LOOP ", ^g: { nodes: { u: " LOOP ", v: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'a', when: 'go' },\n"
                         "] }"},
        {.marked = GRAPH "nodes: { a: " LOOP ", g: { nodes: { ^u: " LOOP ", v: " LOOP " } } },\n"
                         "transitions: [\n"
                         "  { from: 'a', to: 'g/v', when: 'go' },\n"
                         "] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}

Test(unreachable, not_in_a_layer_that_only_says_where_it_starts) {
    static const mistake cases[] = {
        {.marked = GRAPH ABC "transitions: [{ from: 'entry', to: 'b' }] }"},
        {.marked =
             GRAPH "nodes: { a: " LOOP ", ^b: " LOOP " }, transitions: [{ from: 'entry', to: 'a', when: 'p' }] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}

Test(unreachable, behind_a_node_that_an_earlier_layer_never_reaches) {
    static const mistake cases[] = {
        {.marked =
             GRAPH "nodes: { a: {}, ^b: {}, c: { priority: 0 } }, transitions: [{ from: 'a', to: 'exit', after: 1 }],"
                   "layers: [{ name: 'upper', nodes: { u: {}, ^v: {}, w: {}, done: {} }, transitions: ["
                   "  { from: 'u', to: 'v', when: 'in(base, b)' }, { from: 'u', to: 'w', when: 'in(base, c)' },"
                   "  { from: 'u', to: 'done', when: 'in(base, exit)' }] }] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}

Test(unreachable, behind_a_window_that_only_an_unreachable_source_has) {
    static const mistake cases[] = {
        {.marked = WINDOW_GRAPH "nodes: { a: { tags: 't' }, ^b: { motion: 'swing', tags: 't' }, ^c: {} },"
                                "transitions: [{ from: { tag: 't' }, to: 'c', when: 'window(hit)' }] }"},
        {.marked = WINDOW_GRAPH "nodes: { a: { tags: 't' }, b: { slot: true, tags: 't' }, c: {} },"
                                "transitions: [{ from: { tag: 't' }, to: 'c', when: 'window(hit)' }] }"},
    };
    EXPECT_WARNINGS("unreachable-node", cases);
}
