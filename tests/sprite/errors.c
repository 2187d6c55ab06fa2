/* Mistakes in sheets and sprite clips: each gives one diagnostic, at its place. */
#include "support/report_assert.h"

#include <criterion/criterion.h>

#define GRAPH(sheets, clip)                                                    \
    "{ variables: { heading: 0 }, sheets: " sheets ", clips: { a: " clip " }," \
    "  nodes: { a: { motion: 'a', speedMultiplier: 'heading' } } }"
#define WHOLE_SHEET(text) GRAPH("{ s: " text " }", "{ sheet: 's', frames: 0, duration: 1 }")
#define SHEET(keys) WHOLE_SHEET("{ " keys " }")
#define RECT(text) SHEET("size: [40, 20], rects: [" text "]")
#define WHOLE_CLIP(text) GRAPH("{}", text)
#define CLIP(keys) WHOLE_CLIP("{ " keys " }")
#define CLIP_ON(sheet, keys) GRAPH("{ s: { " sheet " } }", "{ sheet: 's', " keys " }")
#define FRAMES(text) CLIP("duration: 1, frames: " text)
#define THREE(keys) CLIP("frames: [0, 1, 2], " keys)
#define FACED(keys) THREE("duration: 1, facing: 'heading', " keys)

Test(errors, in_sheets) {
    static const mistake mistakes[] = {
        {SHEET(""), "", NULL},
        {GRAPH("^[]", "{ sheet: 's', frames: 0, duration: 1 }"), "wrong-type", NULL},
        {WHOLE_SHEET("^'hero.png'"), "wrong-type", NULL},
        {WHOLE_SHEET("{}, ^s: {}"), "duplicate-key", NULL},
        {SHEET("image: ^1"), "wrong-type", NULL},
        {SHEET("^gird: [4, 2]"), "unknown-key", "did you mean 'grid'"},
        {SHEET("^sise: [40, 20], frameSize: [4, 2]"), "unknown-key", "did you mean 'size'"},
        {SHEET("size: [40, 20], ^framesize: [4, 2], margin: 1"), "unknown-key", "did you mean 'frameSize'"},
        {SHEET("size: ^40, frameSize: [4, 2]"), "wrong-type", NULL},
        {SHEET("size: ^[40], frameSize: [4, 2]"), "wrong-type", "a list of 2 numbers"},
        {SHEET("size: [40, ^0], grid: [4, 2]"), "out-of-range", NULL},
        {SHEET("size: [^'40', 20], rects: [[0, 0, 1, 1]]"), "wrong-type", NULL},
        {SHEET("grid: [^1.5, 2]"), "wrong-type", NULL},
        {SHEET("grid: [4, ^-2]"), "out-of-range", NULL},
        {SHEET("grid: [4, 2], pivot: ^[0.5]"), "wrong-type", NULL},
        {SHEET("size: [40, 20], frameSize: [^0, 2]"), "out-of-range", NULL},
        {SHEET("size: [40, 20], grid: [4, 2], margin: ^-1"), "out-of-range", NULL},
        {SHEET("size: [40, 20], grid: [4, 2], spacing: [1, ^0.5]"), "wrong-type", NULL},
        {WHOLE_SHEET("^{ frameSize: [4, 2] }"), "missing-key", "'size'"},
        {WHOLE_SHEET("^{ grid: [4, 2], spacing: 1 }"), "missing-key", "'size'"},
        {WHOLE_SHEET("^{ rects: [[0, 0, 1, 1]] }"), "missing-key", "'size'"},
        {WHOLE_SHEET("^{ size: [40, 20], margin: 1 }"), "missing-key", "'frameSize'"},
        {SHEET("size: [40, 20], frameSize: [40, 20]"), "", NULL},
        {SHEET("size: [40, 20], frameSize: ^[41, 20]"), "out-of-range", "41 pixels wide"},
        {SHEET("size: [40, 20], frameSize: ^[10, 10], grid: [4, 2], spacing: [0, 1]"), "out-of-range",
         "21 pixels high"},
        {SHEET("size: [40, 20], grid: ^[4, 21]"), "out-of-range", "pixels high"},
        {SHEET("size: [40, 20], grid: ^[1, 1], margin: [0, 10]"), "out-of-range", "21 pixels high"},
        {SHEET("size: [40, 20], grid: [4, 2], ^rects: [[0, 0, 1, 1]]"), "duplicate-key", "not both"},
        {SHEET("size: [40, 20], rects: [[0, 0, 1, 1]], ^margin: 1, spacing: 1"), "duplicate-key", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_rects) {
    static const mistake mistakes[] = {
        {RECT("[30, 10, 10, 10], [0, 0, 0, 0]"), "", NULL},
        {SHEET("size: [40, 20], rects: ^[]"), "out-of-range", "at least one"},
        {RECT("^1"), "wrong-type", NULL},
        {RECT("^[0, 0, 1]"), "wrong-type", "4 numbers"},
        {RECT("[^-1, 0, 1, 1]"), "out-of-range", NULL},
        {RECT("^[30, 0, 11, 1], { rect: ^[0, 20, 1, 1] }"), "out-of-range out-of-range", "41 pixels wide"},
        {RECT("^{ rotated: true }"), "missing-key", "'rect'"},
        {RECT("{ rect: [0, 0, 1, 1], rotated: ^90 }"), "wrong-type", NULL},
        {RECT("{ rect: [0, 0, 1, 1], trim: ^1 }"), "wrong-type", NULL},
        {RECT("{ rect: [0, 0, 1, 1], sourceSize: [^-1, 1] }"), "out-of-range", NULL},
        {RECT("{ rect: [0, 0, 1, 1], ^pivto: [0, 0] }"), "unknown-key", "'pivot'"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_frames) {
    static const mistake mistakes[] = {
        {FRAMES("^'0-3'"), "wrong-type", NULL},
        {FRAMES("^[]"), "out-of-range", "at least one"},
        {FRAMES("^-1"), "out-of-range", NULL},
        {FRAMES("[0, ^1.5, ^[2], ^2147483648]"), "wrong-type wrong-type out-of-range", NULL},
        {FRAMES("^{ start: 1 }"), "missing-key", "'length'"},
        {FRAMES("{ ^lenght: 2 }"), "unknown-key", "'length'"},
        {FRAMES("{ length: ^0 }"), "out-of-range", NULL},
        {FRAMES("{ length: 2, step: ^0.5 }"), "wrong-type", NULL},
        {FRAMES("^{ start: 1, length: 3, step: -1 }"), "out-of-range", "frame -1"},
        {FRAMES("^{ start: 2147483647, length: 2 }"), "out-of-range", NULL},
        {FRAMES("^{ length: 2147483647, step: 2147483647 }"), "limit", NULL},
        {FRAMES("0, sheet: ^'s'"), "unknown-sheet", NULL},
        {CLIP_ON("", "duration: 1, frames: { length: 1, sheet: ^'S' }"), "unknown-sheet", "did you mean 's'"},
        {CLIP_ON("grid: [4, 2]", "duration: 1, frames: [7, ^8, 9]"), "past-sheet", "wraps round to 0"},
        {CLIP_ON("grid: [4, 2]", "duration: 1, frames: ^1, facings: 8, facing: 'heading'"), "past-sheet", "a facing's"},
        {CLIP_ON("size: [4, 2], frameSize: ^[5, 1]", "duration: 1, frames: 9"), "out-of-range", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_a_clip_s_other_keys) {
    static const mistake mistakes[] = {
        {WHOLE_CLIP("^{ frames: 0 }"), "missing-key", "'frameDuration'"},
        {WHOLE_CLIP("^{ frameDuration: 1, pingPong: true }"), "missing-key", "'frames'"},
        {WHOLE_CLIP("^{ duration: 1, fadeIn: 1 }"), "missing-key", "'frames'"},
        {CLIP("duration: 1, ^ofset: 0.5"), "unknown-key", NULL},
        {CLIP("^frame: 0, frameDuration: 1"), "unknown-key", "'frames'"},
        {THREE("^frameduration: 1"), "unknown-key", "'frameDuration'"},
        {THREE("duration: 1, ^frameDuration: 1"), "duplicate-key", "not both"},
        {THREE("frameDuration: ^0"), "out-of-range", NULL},
        {THREE("frameDuration: ^[1, 1]"), "wrong-type", "3 numbers"},
        {THREE("frameDuration: ^[1, 1, 1, 1], pingPong: true"), "wrong-type", "3 numbers"},
        {THREE("frameDuration: [1, ^0, 1], events: [{ time: 9, name: 'e' }]"), "out-of-range", NULL},
        {THREE("frameDuration: ^3e38"), "out-of-range", NULL},
        {THREE("duration: 1, pingPong: ^1, fadeIn: ^-1, fadeOut: ^true"), "wrong-type out-of-range wrong-type", NULL},
        {THREE("duration: 1, flipX: ^'yes', offset: ^[1, 2, 3]"), "wrong-type wrong-type", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_events_and_markers) {
    static const mistake mistakes[] = {
        {THREE("duration: 1, events: [{ frame: ^3, name: 'e' }]"), "out-of-range", "from 0 to 2"},
        {THREE("duration: 1, pingPong: true, markers: [{ frame: ^3, name: 'e' }]"), "out-of-range", NULL},
        {THREE("duration: 1, events: [{ frame: ^0.5, name: 'e' }]"), "wrong-type", NULL},
        {THREE("duration: 1, events: [{ frame: 0, ^time: 0, name: 'e' }]"), "duplicate-key", NULL},
        {THREE("duration: 1, events: [^{ name: 'e' }]"), "missing-key", "'frame'"},
        {THREE("frameDuration: 0.1, events: [{ time: ^0.31, name: 'e' }]"), "out-of-range", "ends at 0.3"},
        {THREE("duration: 3, markers: [{ time: 1, name: 'a' }, { frame: ^1, name: 'b' }]"), "out-of-range", NULL},
        {CLIP("duration: 1, events: [{ ^frame: 0, name: 'e' }]"), "unknown-key", "give a 'time'"},
        {FRAMES("^[], events: [{ frame: 0, name: 'e' }]"), "out-of-range", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_facings) {
    static const mistake mistakes[] = {
        {THREE("duration: 1, facings: 1"), "", NULL},
        {WHOLE_CLIP("^{ frames: 0, duration: 1, facings: 2 }"), "missing-key", "'facing'"},
        {THREE("duration: 1, facings: 2, facing: ^'headng'"), "unknown-variable", "'heading'"},
        {"{ variables: { v: true }, nodes: { a: { motion: 'a' } },"
         "  clips: { a: { frames: 0, duration: 1, facings: 2, facing: ^'v' } } }",
         "wrong-type", "float"},
        {THREE("duration: 1, ^facing: 'heading', ^stride: 2, ^facingLimits: [1]"), "no-effect no-effect no-effect",
         NULL},
        {FACED("^facngs: 2, facingLimits: [1, 2]"), "unknown-key", NULL},
        {FACED("facings: ^0"), "out-of-range", NULL},
        {FACED("facings: ^[]"), "out-of-range", NULL},
        {FACED("facings: ^2.5, facingLimits: [1, 2]"), "wrong-type", NULL},
        {FACED("facings: ^-2147483648"), "limit", NULL},
        {FACED("facings: 3, stride: ^-1"), "out-of-range", "frame -1"},
        {FACED("facings: [{}, {}, {}], stride: ^2147483647"), "out-of-range", NULL},
        {FRAMES("2147483647, facing: 'heading', facings: ^2"), "out-of-range", NULL},
        {FACED("facings: [{}, ^0]"), "wrong-type", NULL},
        {FACED("facings: [{}, { ^miror: 0 }]"), "unknown-key", "'mirror'"},
        {FACED("facings: [{}, { mirror: ^2 }]"), "out-of-range", "from 0 to 1"},
        {FACED("facings: [{}, { mirror: ^1 }]"), "out-of-range", NULL},
        {FACED("facings: [{}, { mirror: 0 }, { mirror: ^1 }]"), "out-of-range", "no mirror itself"},
        {FACED("facings: [{}, { mirror: ^true }]"), "wrong-type", NULL},
        {FACED("facings: [{}, { mirror: 0, ^frames: [0, 1, 2] }]"), "duplicate-key", NULL},
        {FACED("facings: [{ frames: ^[0, 1] }, { mirror: 0 }]"), "out-of-range", "3, not 2"},
        {FACED("facings: [{}, { frames: [0, ^-1, 2] }]"), "out-of-range", NULL},
        {FACED("facings: 2, facingLimits: ^[90]"), "wrong-type", "2 numbers"},
        {FACED("facings: 2, facingLimits: [90, ^90]"), "out-of-range", NULL},
        {FACED("facings: 2, facingLimits: [^-1, 90]"), "out-of-range", NULL},
        {FACED("facings: 2, facingLimits: [90, ^361]"), "out-of-range", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

Test(errors, in_a_length_of_star) {
    static const mistake mistakes[] = {
        {FRAMES("{ length: ^'*' }"), "out-of-range", "needs a 'sheet'"},
        {CLIP_ON("image: 'a.png'", "duration: 1, frames: { length: ^'*' }"), "out-of-range", "needs a 'sheet' with"},
        {CLIP_ON("grid: [2, 1]", "duration: 1, frames: { start: 2, length: ^'*' }"), "out-of-range", "which is 1"},
        {CLIP_ON("grid: [2, 1]", "duration: 1, frames: { step: 0, length: ^'*' }"), "out-of-range", "never end"},
        {CLIP_ON("grid: [2, 1]", "duration: 1, frames: { length: ^'all' }"), "wrong-type", "'*'"},
        {CLIP_ON("grid: [9999, 9999]", "duration: 1, frames: ^{ length: '*' }"), "limit", NULL},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}
