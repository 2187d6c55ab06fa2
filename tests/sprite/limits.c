/* Each limit of sprites can be reached and not passed, and a load survives running out of memory. */
#include "sprite/sprite_assert.h"
#include "support/report_assert.h"

#define ONCE "duration: 1, loop: false, "
#define FACED ONCE "facing: 'heading', "
#define TWO_CLIPS(second)                                                                                  \
    "{ clips: { a: { duration: 1, frames: { length: 524286 } }, b: { duration: 1, frames: " second " } }," \
    "  nodes: { a: { motion: 'a' }, b: { motion: 'b' } } }"

TestSuite(limits, .fini = stop);

static void assert_ends_on(const char *graph, uint32_t frame) {
    start(graph);
    set_float("heading", -0.3);
    step(1);
    assert_frame(frame);
}

Test(limits, frames_and_facings_can_be_reached) {
    assert_ends_on(CLIP(ONCE "frames: { length: 524288 }"), 524287);
    assert_ends_on(CLIP(FACED "frames: { length: 512 }, facings: 1024"), 524287);
    assert_ends_on(CLIP(FACED "frames: { length: 262144 },"
                              "facings: [{ frames: { start: 9000000, length: 262144 } }, {}]"),
                   9262143);
    start(TWO_CLIPS("[0, 1]"));
}

Test(limits, frames_and_facings_cannot_be_passed) {
    static const mistake mistakes[] = {
        {CLIP("duration: 1, frames: ^{ length: 524289 }"), "limit", "524288"},
        {CLIP(FACED "frames: { length: 513 }, facings: ^1024"), "limit", "524288"},
        {CLIP(FACED "frames: 0, facings: ^1025"), "limit", "1024"},
        {TWO_CLIPS("^[0, 1, 2]"), "limit", "524288"},
    };
    expect_mistakes(mistakes, COUNT(mistakes));
}

static buffer with_listed_facings(unsigned count, const char *mark) {
    buffer facings = {0}, text = {0};
    buffer_repeat(&facings, "{ mirror: 1023 }, ", 1023);
    buffer_repeat(&facings, "{}, ", count - 1023);
    buffer_printf(&text, CLIP(FACED "frames: 5, facings: %s[%s]"), mark, facings.bytes);
    buffer_free(&facings);
    return text;
}

static buffer with_sheets(unsigned count, const char *mark) {
    buffer sheets = {0}, text = {0};
    for (unsigned i = 1; i < count; i++) buffer_printf(&sheets, "s%u: {}, ", i);
    buffer_printf(&text, CLIP_AND("frames: 5, duration: 1, sheet: 's'", "sheets: { %s%ss: {} },"), sheets.bytes, mark);
    buffer_free(&sheets);
    return text;
}

static buffer with_a_sheet_s_name(unsigned bytes, const char *mark) {
    buffer text = {0};
    buffer_printf(&text, CLIP_AND("frames: 5, duration: 1", "sheets: { %s'%*s': {} },"), mark, (int)bytes, "s");
    return text;
}

static void check_limit(buffer (*graph_of_size)(unsigned size, const char *mark), unsigned limit) {
    buffer at = graph_of_size(limit, ""), past = graph_of_size(limit + 1, "^");
    start(at.bytes);
    step(0);
    assert_frame(5);
    expect_mistakes(&(mistake){past.bytes, "limit", NULL}, 1);
    buffer_free(&at);
    buffer_free(&past);
}

Test(limits, listed_facings) { check_limit(with_listed_facings, 1024); }
Test(limits, sheets) { check_limit(with_sheets, 16384); }
Test(limits, bytes_of_a_sheet_s_name) { check_limit(with_a_sheet_s_name, 255); }

Test(limits, each_allocation_of_a_load_may_fail) {
    static const char text[] = CLIP_ON(
        "image: 'a.png', meta: 1, size: [40, 20], rects: [[0, 0, 4, 2], { rect: [4, 0, 4, 2], rotated: true }]",
        "frames: [0, { length: 99 }], pingPong: true, duration: 1, events: [{ frame: 1, name: 'e' }],"
        "facing: 'heading', facings: [{}, { frames: { length: 100 } }, { mirror: 1 }], facingLimits: [1, 2, 3] },"
        "b: { frames: [0, 1], frameDuration: [1, 2], markers: [{ frame: 1, name: 'm' }]");
    ag_graph *graph = NULL;
    size_t request = 0;
    while (!graph) {
        ledger memory = {.failing_request = ++request};
        ag_report *report = NULL;
        graph = ag_graph_load_memory(text, sizeof text - 1, &(ag_load_options){.allocator = ledger_allocator(&memory)},
                                     &report);
        cr_assert_eq(!graph, ledger_has_failed(&memory), "request %zu: %s", request, ag_report_text(report));
        cr_assert_eq(count_code(report, "out-of-memory"), !graph, "request %zu: %s", request, ag_report_text(report));
        ag_graph_destroy(graph);
        ag_report_destroy(report);
        cr_assert_eq(memory.live_blocks, 0, "a leak when request %zu fails", request);
    }
    cr_assert_gt(request, 20);
}
