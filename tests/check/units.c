/* The warning wrong-unit. */
#include "check/warnings.h"

#define SPRITE(sheet, clip)                                                                   \
    "{ sheets: { s: { size: [64, 32], " sheet " } }, clips: { c: { sheet: 's', " clip " } }," \
    "  nodes: { a: { motion: 'c' } } }"
#define GRID "grid: [4, 1]"
#define FRAMES "frames: [0, 1], frameDuration: 0.1"
#define TIMED(keys) GRAPH ABC "transitions: [{ from: 'a', to: 'b', when: 'p', " keys " }] }"

Test(units, a_pivot_in_pixels) {
    static const mistake cases[] = {
        {.marked = SPRITE(GRID ", pivot: ^[8, 24]", FRAMES), .says = "if these are pixels, write [0.5, 0.75]"},
        {.marked = SPRITE(GRID ", pivot: ^[0, -32]", FRAMES)},
        {.marked = SPRITE(GRID ", pivot: [0.5, 2.5]", FRAMES)},
        {.marked = SPRITE("rects: [[0, 0, 8, 8], { rect: [8, 0, 20, 10], pivot: ^[5, 10] }]", FRAMES),
         .says = "write [0.25, 1]"},
        {.marked = "{ sheets: { s: { grid: [2, 2], pivot: ^[16, 16] } }, nodes: { a: {} } }",
         .says = "divide them by the frame's size"},
    };
    EXPECT_WARNINGS("wrong-unit", cases);
}

Test(units, frames_in_milliseconds) {
    static const mistake cases[] = {
        {.marked = SPRITE(GRID, "frames: [0, 1], frameDuration: ^200"), .says = "for 200 ms, write 0.2"},
        {.marked = SPRITE(GRID, "frames: [0, 1, 2], frameDuration: [0.1, ^50, 50]")},
        {.marked = SPRITE(GRID, "frames: [0, 1], frameDuration: [8, 0.1]")},
        {.marked = SPRITE(GRID, "frames: [0, 1], duration: ^400")},
        {.marked = SPRITE(GRID, "frames: [0, 1], duration: 20")},
        {.marked = SPRITE(GRID, "frames: 0, duration: 400")},
        {.marked = SPRITE(GRID, FRAMES ", fadeIn: ^100, fadeOut: ^250")},
        {.marked = SPRITE(GRID, "frames: [0, 1], frameDuration: 200, allow: 'wrong-unit'")},
    };
    EXPECT_WARNINGS("wrong-unit", cases);
}

Test(units, fades_and_waits) {
    static const mistake cases[] = {
        {.marked = TIMED("duration: ^100"), .says = "a fade of 100 s: for 100 ms, write 0.1"},
        {.marked = TIMED("duration: 10")},
        {.marked = TIMED("duration: ^10, relativeDuration: true"), .says = "for 10% of one, write 0.1"},
        {.marked = TIMED("duration: 2, relativeDuration: true")},
        {.marked = TIMED("after: [^4000, 8000]")},
        {.marked = TIMED("after: 600")},
        {.marked = TIMED("after: 1e9")},
        {.marked = "{ variables: { t: { type: 'trigger', lifetime: ^150 } }, nodes: { a: {} } }"},
        {.marked = "{ variables: { t: { type: 'trigger', lifetime: 'forever' } }, nodes: { a: {} } }"},
    };
    EXPECT_WARNINGS("wrong-unit", cases);
}
