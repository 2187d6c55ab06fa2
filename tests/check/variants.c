/* The warnings about a variant's replacements. */
#include "check/warnings.h"

#define STEP "{ time: 0.1, name: 'step' }"
#define HIT "{ time: 0.2, end: 0.4, name: 'hit' }"
#define REPLACED_BY(original, replacement)                            \
    "{ clips: { a: { duration: 1, " original " }, " replacement " }," \
    "  variants: { v: { a: 'b' } }, nodes: { n: { motion: 'a' } } }"

Test(variants, a_replacement_with_events_of_its_own_needs_all_the_names) {
    static const mistake cases[] = {
        {.marked = REPLACED_BY("events: [" STEP "," HIT "]", "b: 2")},
        {.marked = REPLACED_BY("events: [" STEP "," STEP "]", "b: { duration: 2, events: [" HIT "," STEP "] }")},
        {.marked = REPLACED_BY("events: [" STEP "," HIT "]", "^b: { duration: 2, events: [" HIT "] }"),
         .says = "the variant 'v' loses the event 'step' of 'a', since 'b' has 'events' of its own"},
        {.marked = REPLACED_BY("events: [" STEP "," STEP "," HIT "]", "^b: { duration: 2, events: [] }"),
         .says = "loses the event 'step' and the window 'hit' of 'a'"},
        {.marked = REPLACED_BY("events: [" HIT "]", "^b: { duration: 2, events: [{ time: 0, name: 'hit' }] }"),
         .says = "the window 'hit'"},
        {.marked = REPLACED_BY("events: [" HIT "]", "b: { duration: 2, events: [], allow: 'variant-mismatch' }")},
    };
    EXPECT_WARNINGS("variant-mismatch", cases);
}

Test(variants, a_sprite_clip_needs_sprites_in_its_place) {
    static const mistake cases[] = {
        {.marked = REPLACED_BY("frames: [0, 1]", "^b: 1"),
         .says = "loses the sprites of 'a', since 'b' has no 'frames'"},
        {.marked = REPLACED_BY("frames: [0, 1]", "b: { duration: 1, frames: 2 }")},
        {.marked = REPLACED_BY("loop: false", "b: { duration: 1, frames: 2, loop: true }")},
    };
    EXPECT_WARNINGS("variant-mismatch", cases);
}

#define VARIANT(members, more) "{ clips: { a: 1, b: 1, c: 1 }, variants: { v: { " members " } }, " more " }"
#define PLAYS_A "nodes: { n: { motion: 'a' } }"

Test(variants, a_replacement_needs_an_original_that_is_played) {
    static const mistake cases[] = {
        {.marked = VARIANT("", PLAYS_A)},
        {.marked = VARIANT("b: ^'c'", PLAYS_A), .says = "no motion plays 'b'"},
        {.marked = VARIANT("a: 'b', b: ^'c'", PLAYS_A)},
        {.marked = VARIANT("a: ^'a'", PLAYS_A), .says = "'a' replaces itself"},
        {.marked = VARIANT("b: 'c'", "nodes: { n: { slot: true } }")},
        {.marked = VARIANT(
             "b: 'c'", "nodes: {}, layers: [{ name: 'lean', additive: true, reference: { clip: 'b' }, " PLAYS_A " }]")},
    };
    EXPECT_WARNINGS("no-effect", cases);
}
