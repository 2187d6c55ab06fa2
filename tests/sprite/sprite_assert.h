/* The sprites of the character in support/character_assert.h. */
#ifndef TESTS_SPRITE_SPRITE_ASSERT_H
#define TESTS_SPRITE_SPRITE_ASSERT_H

#include "support/character_assert.h"

#include <animgraph/sprite.h>

/* A graph that plays the clip `a`, which has these keys. The second also has the sheet `s`. */
#define CLIP_AND(keys, more)                                                 \
    "{ variables: { pace: 1, heading: 0 }, clips: { a: { " keys " } }," more \
    "  nodes: { a: { motion: 'a', speedMultiplier: 'pace' } } }"
#define CLIP(keys) CLIP_AND(keys, "")
#define CLIP_ON(sheet, keys) CLIP_AND("sheet: 's', " keys, " sheets: { s: { " sheet " } },")

/* What the base layer draws, which must be something. */
ag_sprite shown(void);
bool shows_nothing(void);
/* The sprite of the clip's heaviest sample. */
ag_sprite sprite_of(const char *clip);
/* The frames that are shown after each of some updates, such as "0 0 1". A flipped one has a minus before it. */
const char *frames_over(unsigned updates, double dt);

#define assert_frame(expected) cr_assert_eq(shown().frame, expected, "the frame is %u", (unsigned)shown().frame)
#define assert_frames(updates, dt, expected)                 \
    do {                                                     \
        const char *const all = frames_over(updates, dt);    \
        cr_assert_str_eq(all, expected, "it shows %s", all); \
    } while (0)

#endif
