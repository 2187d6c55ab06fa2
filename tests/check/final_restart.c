/* The warning instant-loop, for a final node that is left and entered again. */
#include "check/warnings.h"

#define CORPSE(keys, transitions)                                                                          \
    GRAPH "nodes: { a: " LOOP ", b: { motion: 'once', next: 'a' }, die: { motion: 'once', " keys " } },\n" \
          "transitions: [" transitions "] }"
#define FINAL "meta: { final: true }"
#define DIES "{ from: 'any', to: 'die', when: 'p' },"
#define ATTACKS "{ from: 'any', to: 'b', when: 'go' },"

Test(final_restart, by_a_trigger_from_any) {
    static const mistake cases[] = {
        {.marked = CORPSE(FINAL, "^" ATTACKS DIES),
         .says = "with p = true, go = true, die -> b -> die at one instant, so a final node starts again"},
        {.marked = CORPSE(FINAL, DIES ATTACKS)},
        {.marked = CORPSE(FINAL ", priority: 1", ATTACKS DIES)},
        {.marked = CORPSE(FINAL, "{ from: 'any', to: 'b', when: 'go && !p' }," DIES)},
        {.marked = CORPSE("", ATTACKS DIES)},
        {.marked = CORPSE(FINAL, "^{ from: 'any', to: 'b', when: 'go', self: true }," DIES)},
        {.marked = CORPSE(FINAL, "{ from: 'any', to: 'b', when: 'go', duration: 0.1, interruptible: false }," DIES)},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(final_restart, by_a_transition_of_its_own) {
    static const mistake cases[] = {
        {.marked = CORPSE(FINAL, DIES "^{ from: 'die', to: 'a', when: 'hit' }"), .says = "while the way back does"},
        {.marked = CORPSE(FINAL, DIES "{ from: 'die', to: 'a', when: 'hit && !p' }")},
        {.marked = CORPSE(FINAL, DIES "^{ from: 'die', to: 'a', exitTime: 1 }")},
        {.marked = CORPSE(FINAL, DIES "^{ from: 'die', to: 'a', exitTime: 1, everyLoop: true }")},
        {.marked = CORPSE(FINAL, DIES "^{ from: 'die', to: 'a', after: [3, 5] }")},
        {.marked = CORPSE(FINAL ", ^next: 'a'", DIES)},
        {.marked = CORPSE(FINAL, "{ from: 'any', to: 'die', when: 'go' }, { from: 'die', to: 'a', when: 'hit' }")},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(final_restart, straight_into_itself) {
    static const mistake cases[] = {
        {.marked = CORPSE(FINAL, "^{ from: 'any', to: 'die', when: 'hit', self: true }"), .says = "die -> die"},
        {.marked = CORPSE(FINAL, "{ from: 'any', to: 'die', when: 'hit' }")},
        {.marked = CORPSE(FINAL, DIES "{ from: 'die', to: 'die', when: 'hit' }")},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}

Test(final_restart, through_sub_graphs) {
    static const mistake cases[] = {
        {.marked =
             GRAPH "nodes: { a: " LOOP ", b: { nodes: { u: " ONCE " } }, die: { " FINAL ", nodes: { v: " ONCE " } } },"
                   "transitions: [^" ATTACKS DIES "] }",
         .says = "die/v -> b/u -> die/v"},
    };
    EXPECT_WARNINGS("instant-loop", cases);
}
